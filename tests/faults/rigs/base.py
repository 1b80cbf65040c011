"""What every rig has. A rig is a way to run Fleetline, with its faults. A fault returns once it is over."""

import asyncio
from contextlib import AsyncExitStack, closing, suppress
from random import Random
from time import monotonic

from sqlalchemy import func, select

from fleetline.contracts.errors import Unavailable
from fleetline.runtime.clock import TOLERANCE_SECONDS
from fleetline.runtime.store.database import Database
from fleetline.runtime.store.tables import log
from tests.faults.directory_target import DirectoryTarget
from tests.faults.disk import ballast
from tests.faults.evidence import read_stream
from tests.faults.load import CLIENTS
from tests.faults.rigs.clock import Clock
from tests.support.machine import eventually

TIMEOUT_SECONDS = 180

_JUMPS = (120, 3600, 30 * 86_400, 400 * 86_400)
_STEP = 0.75 * TOLERANCE_SECONDS
_LATEST_TIME = select(func.max(log.c.microseconds))
_LAST_TIME = select(log.c.microseconds).order_by(log.c.position.desc()).limit(1)


class Rig:
    """`logs` is a file that gets all that the services say, since a restart begins their logs anew.

    A rig whose clock jumps gives its processes the clock's variables, and lists its `_timekeepers`: those
    that run a service with a store.
    """

    target = DirectoryTarget()

    def __init__(self, disk, logs, seed):
        self.random = Random(f"faults {seed}")
        self.load = None
        self.wipes = []
        """From when until when a NATS store was being lost."""
        self.wiped_streams = []
        self._disk = disk
        self._logs = logs
        self._stack = AsyncExitStack()
        self._clock = Clock(logs.with_name("clock"))

    async def __aenter__(self):
        async with self._stack:
            await self._start()
            self._stack = self._stack.pop_all()
        return self

    async def __aexit__(self, *exception):
        await self._stack.aclose()

    def note(self, line):
        with self._logs.open("a") as logs:
            print(line, file=logs)

    async def wipe_nats(self):
        """What the stream held is evidence too, so it is read first."""
        self.wiped_streams.append(await read_stream(self.url))
        began = monotonic()
        await self._wipe()
        self.wipes.append((began, monotonic()))

    async def fill_disk(self):
        """Files have room to spare inside, so it stays full until the clients have felt it.

        If it is NATS that first lacks room, it hangs, and they get no word of the database.
        """
        setbacks = self.load.record.setbacks

        def felt(known):
            return len(new := setbacks[known:]) > 2 * CLIENTS or any("database is" in why for why in new)

        with ballast(self._disk) as fill:
            await asyncio.to_thread(fill)
            known = len(setbacks)  # Those until now are of an earlier fault.
            async with asyncio.timeout(TIMEOUT_SECONDS):
                while not felt(known):
                    await asyncio.to_thread(fill)
                    await self.load.rush(0)
                    await asyncio.sleep(0.05)

    async def jump_clock_ahead(self):
        await self._jump_clock(self.random.choice(_JUMPS))

    async def jump_clock_back(self):
        await self._jump_clock(-self.random.choice(_JUMPS))

    async def step_clock(self):
        """Back and then forward, by so little that the services follow, as their events must show."""

        def last_event_is(backdated):
            with suppress(Unavailable), config.reading() as db:
                return (db.scalar(_LAST_TIME) < db.scalar(_LATEST_TIME)) == backdated
            return False

        with closing(Database("config", self.settings, "backup")) as config:
            with self._clock.moved(-_STEP):
                await self._until(lambda: last_event_is(backdated=True))
                await self.load.rush(self.load.record.answered + CLIENTS)
            await self._until(lambda: last_event_is(backdated=False))

    async def _jump_clock(self, seconds):
        """It stays wrong until every process has noticed, and the clients have had answers since."""

        async def until_all_say(words, known):
            await self._until(lambda: all(words in each.log[length:] for each, length in known.items()))

        known = {process: len(process.log) for process in self._timekeepers}
        with self._clock.moved(seconds):
            await until_all_say("clock has jumped by", known)
            await self.load.rush(self.load.record.answered + 2 * CLIENTS)
        await until_all_say("clock is right again", known)

    async def _until(self, check):
        return await eventually(check, TIMEOUT_SECONDS, pause=0.25)

    def _launch(self, process):
        self._stack.callback(self._kill, process.launch())
        return process

    def _kill(self, process):
        process.kill()
        self._clock.clean_up_after(process.process.pid)
        self.note(f"--- {' '.join(map(str, process.arguments))}\n{process.log}")

    async def _restart(self, *processes):
        for process in processes:
            assert process.process.poll() is None, f"{process.arguments} ended by itself:\n{process.log}"
            self._kill(process)
        self.load.ease()
        await ready([process.launch() for process in processes])


async def ready(processes):
    async with asyncio.timeout(TIMEOUT_SECONDS):
        for process in processes:
            await asyncio.to_thread(process.until_ready)
