"""The row about every query and page, whose cost must not grow with the fleet."""

import shutil
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg

from fleetline.contracts.messages import Request
from fleetline.runtime.settings import Settings
from tests.support import postgres
from tools.bench.figures import Figure, compared
from tools.bench.fleet import Fleet, up
from tools.bench.large_fleet import copies, pages, queries, seeds
from tools.bench.large_fleet.browser import browsing
from tools.bench.load import Call, in_turns
from tools.bench.peer import Peer

SMALL, LARGE = 1_000, 100_000


async def scale(_: Peer) -> AsyncIterator[Figure]:
    left_out = {kind.__name__: reason for kind, reason in queries.NOT_MEASURED.items()} | pages.NOT_MEASURED
    for name, reason in left_out.items():
        yield Figure(f"Not measured: {name}", f"It {reason}.")
    async for figure in side_by_side("SQLite", SMALL, LARGE):
        yield figure
    if not postgres.find_programs():
        yield Figure("Not measured: PostgreSQL", "Its server is not installed.")
        return
    with postgres.Postgres() as server:
        async for figure in side_by_side("PostgreSQL", SMALL, LARGE, server.new_database()):
            yield figure


async def side_by_side(title: str, small: int, large: int, url: str | None = None) -> AsyncIterator[Figure]:
    """A figure for each request, and last how many of them met the target."""
    with TemporaryDirectory(prefix="fleetline-bench-") as folder:
        first = Settings(data_dir=Path(folder, "small", "data"), database_url=url)
        async with up(first.data_dir.parent, **_variables(first)) as fleet:
            known = await seeds.plant(fleet)
        second = _copy_of(first, Path(folder, "large", "data"))
        _grow(first, small)
        _grow(second, large)
        async with started(first, known) as (_, of_small), started(second, known) as (_, of_large):
            met = 0
            for name in of_small:
                figure = compared(name, *await in_turns(of_large[name], of_small[name]), at_most=3)
                met += figure.ratio <= 3
                yield figure
    yield Figure(f"{title}, {large:,} against {small:,}", f"{met} of {len(of_small)} are within 3 times")


def _variables(settings: Settings) -> dict[str, Any]:
    return {"FLEETLINE_DATABASE_URL": settings.database_url or "", "FLEETLINE_HTTP_PORT": 0}


def _copy_of(settings: Settings, data_dir: Path) -> Settings:
    shutil.copytree(settings.data_dir, data_dir, symlinks=True)
    if url := settings.database_url:
        server, _, name = url.rpartition("/")
        _administer(f"{server}/postgres", f"CREATE DATABASE {name}_copy TEMPLATE {name}")
    return Settings(data_dir=data_dir, database_url=url and f"{url}_copy")


def _grow(settings: Settings, instances: int) -> None:
    copies.multiply(settings, instances // seeds.SEEDS)
    if settings.database_url:
        _administer(settings.database_url, "VACUUM ANALYZE")  # As autovacuum would have, long ago.


def _administer(url: str, statement: str) -> None:
    with psycopg.connect(url, autocommit=True) as db:
        db.execute(statement.encode())


@asynccontextmanager
async def started(settings: Settings, known: seeds.Known) -> AsyncIterator[tuple[Fleet, dict[str, Call]]]:
    """Start a stack, and give what is asked of it, by name. The commands come last, as they change it."""
    async with (
        up(settings.data_dir.parent, **_variables(settings)) as fleet,
        browsing(fleet) as browser,
    ):
        await seeds.add_loner(fleet)
        await fleet.client.catch_up()

        async def send(make: Callable[[], Request[Any]]) -> None:
            await fleet.client.send(make())

        def named() -> Iterator[tuple[str, Call]]:
            for label, service, query in queries.queries(known):
                name = f"{type(query).__name__} {label}".strip()
                yield name, partial(fleet.client.send, query, to=service)
            for user, name, path in pages.pages(known):
                yield f"{name} ({user})", partial(browser.view, known.secrets[user], path)
            for name, make in queries.commands().items():
                yield name, partial(send, make)

        yield fleet, dict(named())
