"""One run: load and faults together, then a wait until all is quiet, then the evidence."""

import asyncio
import pickle
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import islice
from time import monotonic

import nats.errors

from fleetline import AsyncClient
from fleetline.contracts.common import QUEUE_STREAM, CatchUp
from fleetline.contracts.errors import Conflict, NotFound, Unavailable
from fleetline.contracts.stage import RetryStage
from fleetline.contracts.work import OWNERS
from tests.faults import checker, happenings
from tests.faults.evidence import Evidence, events_in, gather, read_store
from tests.faults.load import Load, dealt
from tests.faults.rigs.base import TIMEOUT_SECONDS

_FEWEST_BETWEEN = 30
"""Commands that are answered between two faults, so that each one meets a fleet at work."""
_EXTENSION = 200
_MOST_EXTENSIONS = 30


@dataclass
class Run:
    evidence: Evidence
    faults: Counter
    seconds: float

    def figures(self):
        entries, events = self.evidence.record.entries, self.evidence.logs.values()
        names = Counter(event.name for log in events for event in log)
        queued = [entry.command.id for entry in entries if entry.queued]
        outcomes, remembered = self.evidence.outcomes, self.evidence.remembered
        return {
            "seconds": round(self.seconds),
            "faults": self.faults.total(),
            **{f"  {name}": count for name, count in sorted(self.faults.items())},
            "commands": len(entries),
            "  carried out": sum(entry.command.id in remembered for entry in entries),
            "  sent more than once": sum(entry.tries > 1 for entry in entries),
            "  queued": len(queued),
            "  queued, and with no outcome": sum(not outcomes[command] for command in queued),
            "tries that a fault set back": len(self.evidence.record.setbacks),
            "events": names.total(),
            **{f"  {name}": names[name] for name in sorted(names) if name.startswith("Upgrade")},
            "  StageVersionActivated": names["StageVersionActivated"],
            **happenings.count(self.evidence.logs),
        }


def choose_faults(rig, count, only):
    """With no `count`, each kind once. `only` names the kinds to choose from, with commas between them."""
    shares = rig.faults if count else dict.fromkeys(rig.faults, 1)
    if only:
        shares = {getattr(rig, name): shares[getattr(rig, name)] for name in only.split(",")}
    return list(islice(dealt(shares, rig.random), count or len(shares)))


def judge(run, title, folder):
    """Print the figures and return them. If the checker finds anything, keep the evidence and fail."""
    figures = run.figures()
    print(title, *(f"{name:<40}{figure:>8,}" for name, figure in figures.items()), sep="\n")
    if findings := checker.findings(run.evidence):
        (folder / "evidence.pickle").write_bytes(pickle.dumps(run.evidence))
    assert not findings, "\n".join(
        f"{name}: {each}" for name, found in findings.items() for each in found[:20]
    )
    return figures


async def carry_out(rig, faults, commands, seed, thorough=True):
    """A `thorough` run goes on after its last fault until the load has done everything that it is for."""
    began = monotonic()
    async with Load(rig.url, seed, rig.target) as load:
        rig.load = load
        shares = [commands * number // (len(faults) + 1) for number in range(1, len(faults) + 2)]
        await load.rush(max(shares[0], load.record.answered + _FEWEST_BETWEEN))
        for number, fault in enumerate(faults, 1):
            known = len(load.record.setbacks)
            rig.note(
                f"=== {datetime.now(UTC):%T} fault {number}, {fault.__name__}, "
                f"after {load.record.answered} commands"
            )
            await fault()
            await load.rush(max(shares[number], load.record.answered + _FEWEST_BETWEEN))
            rig.note(f"=== the clients were told: {Counter(load.record.setbacks[known:]).most_common(5)}")
        if thorough:
            await _go_on_until_all_has_happened(rig, load)
    left = await _settle(rig)
    rig.note(f"=== left to do: {left}")
    assert [process.arguments for process in rig.processes if process.process.poll() is not None] == []
    evidence = await gather(rig, load.record, left)
    return Run(evidence, Counter(fault.__name__ for fault in faults), monotonic() - began)


async def _go_on_until_all_has_happened(rig, load):
    load.hurry()
    for _ in range(_MOST_EXTENSIONS):
        load.ease()
        logs = {name: events_in(read_store(name, rig.settings, "log")) for name in happenings.SERVICES}
        if not happenings.missing(logs):
            return
        await load.rush(load.record.answered + _EXTENSION)


async def _settle(rig):
    """Wait until nothing is left to do, and no log has grown since the last look. Else say what is."""
    deadline, heads, left = monotonic() + TIMEOUT_SECONDS, None, []
    async with AsyncClient(rig.url) as client:
        while monotonic() < deadline:
            try:
                await _hasten_clean_ups(rig, client)
                before, left = heads, await _left_to_do(rig, client)
                heads = [(await client.send(CatchUp(), to=name)).head for name in rig.services]
                if heads == before and not left:
                    return []
            except (Unavailable, nats.errors.Error) as error:
                left = [repr(error)]
            await asyncio.sleep(0.5)
    return [f"after {TIMEOUT_SECONDS} s: {each}" for each in left or ["the logs still grow"]]


async def _hasten_clean_ups(rig, client):
    """One that a full disk has set back would wait for minutes."""
    for row in read_store("stage", rig.settings, "stages")["stages"]:
        if row.stage.setback:
            with suppress(Conflict, NotFound):
                await client.send(RetryStage(instance=row.instance))


async def _left_to_do(rig, client):
    soon = datetime.now(UTC) + timedelta(seconds=10)
    queue = await client.bus.jetstream().stream_info(QUEUE_STREAM)
    left = [f"{queue.state.messages} queued commands"] if queue.state.messages else []
    for name in rig.services:
        store = read_store(name, rig.settings, "timers", *(["work"] if name in OWNERS else []))
        left += [timer for timer in store["timers"] if timer.due_at < soon] + store.get("work", [])
    return left + read_store("config", rig.settings, "render_jobs")["render_jobs"]
