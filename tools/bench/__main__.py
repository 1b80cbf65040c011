import asyncio
import os
from contextlib import nullcontext
from typing import Annotated

import typer

from tests.support import postgres
from tools.bench import peer
from tools.bench.rows import (
    agents,
    audit,
    charts,
    command_line,
    isolation,
    observing,
    replicas,
    rollouts,
    saves,
    scale,
)

ROWS = {
    "save": saves.save,
    "scale": scale.scale,
    "history": saves.history,
    "cli": command_line.command_line,
    "postgresql": saves.postgresql,
    "rollout": rollouts.rollout,
    "charts": charts.charts,
    "chart-scale": charts.chart_scale,
    "replicas": replicas.replicas,
    "isolation": isolation.isolation,
    "observe": observing.observing,
    "agents": agents.agents,
    "audit": audit.audit,
}
_NEED_THE_PEER = {"save", "rollout", "postgresql"}


def main(rows: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(ROWS)}.")] = None) -> None:
    """Measure the named rows, or all of them. A missed target is reported, and is no failure."""
    if unknown := set(rows or []) - ROWS.keys():
        raise typer.BadParameter(f"no row is named {min(unknown)}: choose from {', '.join(ROWS)}")
    for name in [name for name in os.environ if name.startswith("FLEETLINE_")]:
        del os.environ[name]  # They could point the benchmark at a real fleet.
    asyncio.run(_run(rows or []))


async def _run(rows: list[str]) -> None:
    lacking = peer.lacking()
    if lacking:
        _say(f"Left out: the peer, and the ratios to it, for lack of {', '.join(lacking)} on the PATH.")
        if not rows:
            rows = ["save"]
            _say(f'Left out, unless named in ROWS="…": {", ".join(row for row in ROWS if row not in rows)}.')
    for row in rows or ROWS:
        if row == "postgresql" and not postgres.find_programs():
            _say("Left out: postgresql, for lack of its server.")
            continue
        # A new one for each row: it slows down as it grows, and takes more of the machine when idle.
        needed = row in _NEED_THE_PEER and not lacking
        async with peer.running() if needed else nullcontext(peer.ABSENT) as other:
            async for figure in ROWS[row](other):
                _say(figure)


def _say(line: object) -> None:
    print(line, flush=True)


typer.run(main)
