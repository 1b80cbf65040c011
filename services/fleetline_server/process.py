"""A process of services: `fleetline up` has all of them, and `fleetline serve` one."""

import asyncio
import gc
import resource
import shlex
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path

import filelock

from fleetline.client.connection import URL_FILE, latest_stack_link, postgresql_mark
from fleetline.contracts.errors import Unavailable
from fleetline.contracts.messages import SERVICES
from fleetline.runtime.backup import moved
from fleetline.runtime.backup.pause import is_paused
from fleetline.runtime.host import Host, Running
from fleetline.runtime.secrets.files import write_private
from fleetline.runtime.settings import CannotStart, Settings
from fleetline.runtime.transport.http import serving
from fleetline.runtime.transport.ports import listen
from fleetline_server import services
from fleetline_server.lifetime import run_until_signal
from fleetline_server.monitor import monitor
from fleetline_server.nats_server import own_nats_server

_LOCK_SECONDS = 30


def up(settings: Settings, nats_port: int | None) -> None:
    async def work(resources: AsyncExitStack) -> None:
        folder = settings.data_dir.resolve()
        resources.enter_context(_stack_lock(folder))
        url = settings.nats_url or await resources.enter_async_context(
            own_nats_server(folder / "nats", nats_port)
        )
        connected = settings.model_copy(update={"nats_url": url})
        running, pages = await _start(services.NAMES, connected, resources)
        if settings.database_url:  # Also with no SQLite file, for the advice on how to start it again.
            for name in SERVICES:
                postgresql_mark(folder, name).touch()
        _advertise(folder, url)
        _say(f"ready: {', '.join(running)} on {connected.address}", *pages, *_directions(folder))
        await _say_if_paused(running)
        await _watch(running)

    allow_many_open_files()
    run_until_signal(settings, work)


def serve(name: str, settings: Settings) -> None:
    async def work(resources: AsyncExitStack) -> None:
        running, pages = await _start([name], settings, resources)
        _say(f"ready: {name} on {settings.address}", *pages)
        await _say_if_paused(running)
        await _watch(running)

    allow_many_open_files()
    run_until_signal(settings, work)


async def _start(
    names: Sequence[str], settings: Settings, resources: AsyncExitStack
) -> tuple[dict[str, Running], list[str]]:
    """Return the services, and lines that say which pages are served. The monitor is the first to answer."""
    started: dict[str, Running | None] = dict.fromkeys(names)
    pages = []
    if settings.monitor_port is not None:
        listener = listen(settings.monitor_host, settings.monitor_port, "--monitor-port")
        url = await resources.enter_async_context(serving(monitor(started), listener))
        pages.append(f"Health and metrics: {url}/readyz, /livez and /metrics")
    for name in names:
        started[name] = await resources.enter_async_context(services.start(name, settings))
        if name in SERVICES:
            moved.note_start(name, settings)
    if isinstance(dashboard := started.get("dashboard"), Host):
        from fleetline_dashboard.service import welcome

        pages.insert(0, await welcome(dashboard))
    _tune_garbage_collector()
    return {name: service for name, service in started.items() if service}, pages


async def _say_if_paused(running: dict[str, Running]) -> None:
    stores = [service.store for service in running.values() if isinstance(service, Host)]
    with suppress(Unavailable):  # The process must outlast an outage of the database.
        if any([await store.read(is_paused) for store in stores]):
            _say("The stack is paused after a restore. Nothing deploys until `fleetline resume`.")


def allow_many_open_files(wanted: int = 10_240) -> None:
    """The dashboard holds a connection for each agent, and the usual soft limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def _tune_garbage_collector() -> None:
    """Spare the collector from walking, again and again, through the objects that starting has made."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)


async def _watch(running: dict[str, Running]) -> None:
    """The process outlasts outages. It ends only when NATS has closed a connection for good."""
    closings = {asyncio.create_task(service.bus.closed.wait()): name for name, service in running.items()}
    closed, _ = await asyncio.wait(closings, return_when=asyncio.FIRST_COMPLETED)
    raise CannotStart(f"NATS ended the connection of {closings[closed.pop()]}: check its credential")


@contextmanager
def _stack_lock(folder: Path) -> Iterator[None]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held = filelock.FileLock(folder / "up.lock").acquire(blocking=False)
    except filelock.Timeout:
        raise CannotStart(
            f"a stack is already running on {folder}: use that one, stop it, or choose another --data-dir"
        ) from None
    with held:
        yield


def _advertise(folder: Path, url: str) -> None:
    """Leave the address where this user's other commands look for it."""
    write_private(folder / URL_FILE, f"{url}\n")
    link = latest_stack_link()
    link.parent.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(link.with_suffix(".lock"), timeout=_LOCK_SECONDS):
        link.unlink(missing_ok=True)
        link.symlink_to(folder)


def _directions(folder: Path) -> list[str]:
    url = f'"$(cat {shlex.quote(str(folder / URL_FILE))})"'
    return [
        f"Data: {folder}",
        "`fleetline` commands and `fleetline.Client()` find this stack by themselves.",
        "For anything else, the address with its credential is in a file:",
        f"  nats --server {url} req fleetline.query.policy.ListProducts '{{}}'",
        f"  export FLEETLINE_NATS_URL={url}",
        "Stop with Ctrl-C.",
    ]


def _say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)
