"""The row about how soon the command line answers."""

import subprocess
import sys
from collections.abc import AsyncIterator
from statistics import median
from time import perf_counter

from tests.support.stack import FLEETLINE
from tools.bench.figures import Figure, compared
from tools.bench.fleet import instance_name, up
from tools.bench.peer import Peer

_TIMES = 9


async def command_line(_: Peer) -> AsyncIterator[Figure]:
    async with up() as fleet:
        await fleet.install(1)
        commands = [
            [sys.executable, "-c", "import typer, pydantic, nats"],
            [FLEETLINE, "--help"],
            [FLEETLINE, "instance", "show", instance_name(0), "--nats-url", fleet.url],
        ]
        rounds = [[_seconds(command) for command in commands] for _round in range(_TIMES)]
    imports, usage, query = map(median, zip(*rounds, strict=True))
    yield compared("fleetline --help, against three imports", usage, imports, at_most=1.5)
    yield compared("fleetline instance show, against the same", query, imports, at_most=2.5)


def _seconds(command: list[str]) -> float:
    began = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - began
