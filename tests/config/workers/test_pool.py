import asyncio
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from fleetline.contracts.errors import Unavailable
from fleetline.runtime.loops import cancel
from fleetline.runtime.settings import Settings
from fleetline_config.domain.errors import RenderStopped
from fleetline_config.domain.releases import ReleaseRef
from fleetline_config.workers import process
from fleetline_config.workers.pool import WorkerPool
from fleetline_config.workers.protocol import Call
from fleetline_config.workers.scheduler import Lane
from tests.config.offline import config_map
from tests.support.machine import eventually
from tests.support.programs import hanging_program

LANE = Lane("shop", is_job=False)
START_A_CHILD = Call(subprocess.run, arguments=(["sleep", "600"],))


@pytest.fixture
def loaded():
    return []


@pytest.fixture
def pool(loaded):
    async def load_files(release):
        loaded.append(release)
        return {"app.yaml": config_map("a: b").encode()}

    return WorkerPool(Settings(render_megabytes=200), load_files)


def has_ended(program):
    try:
        return program.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_a_worker_compiles_a_release_once(pool, loaded):
    release = ReleaseRef("shop", "7.0.0", "compiled-once")
    versions = [await pool.run(LANE, Call(getattr, (release,), ("version",))) for _ in range(2)]

    assert (versions, loaded) == (["7.0.0", "7.0.0"], [release])


async def test_the_time_of_calls_is_kept_for_each_lane(pool):
    await pool.run(LANE, Call(time.sleep, arguments=(0.05,)))

    assert 0.05 <= pool.seconds_per_call(LANE) < pool.seconds_per_call(Lane("blog", is_job=False))


async def test_a_call_and_its_result_may_be_larger_than_a_socket_holds(pool):
    content = os.urandom(5_000_000)

    assert await pool.run(LANE, Call(bytes, arguments=(content,))) == content


async def test_a_render_that_outgrows_its_memory_is_stopped(pool):
    with pytest.raises(RenderStopped, match="FLEETLINE_RENDER_MEGABYTES"):
        await pool.run(LANE, Call(list, arguments=(range(50_000_000),)))


async def test_a_killed_worker_is_replaced_and_input_that_kills_two_is_blamed(pool):
    first = await pool.run(LANE, Call(os.getpid))
    os.kill(first, signal.SIGKILL)
    assert await pool.run(LANE, Call(os.getpid)) != first

    with pytest.raises(RenderStopped, match="crashed"):
        await pool.run(LANE, Call(os._exit, arguments=(1,)))


async def test_a_worker_that_hangs_up_and_lives_on_is_not_waited_for(pool, tmp_path):
    outlived = tmp_path / "outlived"
    program = f"""
import os, socket, sys, time
socket.socket(fileno=int(sys.argv[1])).shutdown(socket.SHUT_RDWR)
time.sleep(5)
os.mkdir({str(outlived)!r})
"""
    with pytest.raises(RenderStopped, match="crashed"):
        await pool.run(LANE, Call(exec, arguments=(program,)))

    assert not outlived.exists()


async def test_a_bug_in_a_worker_is_logged_without_its_message(pool, caplog):
    with pytest.raises(RuntimeError):
        await pool.run(LANE, Call(int, arguments=("hunter2",)))

    assert ("ValueError" in caplog.text, "hunter2" in caplog.text) == (True, False)


async def test_cancelling_a_render_kills_its_worker_and_the_program_that_it_runs(pool):
    worker = psutil.Process(await pool.run(LANE, Call(os.getpid)))
    rendering = asyncio.create_task(pool.run(LANE, START_A_CHILD))
    await eventually(worker.children)
    processes = [worker, *worker.children()]

    rendering.cancel()
    await eventually(lambda: all(map(has_ended, processes)))


async def test_a_busy_worker_dies_with_a_service_that_is_killed():
    program = """
import asyncio, subprocess
from fleetline_config.workers import process, protocol
call = protocol.Call(subprocess.run, arguments=(["sleep", "600"],))
asyncio.run(process.Worker().ask(protocol.Request(call, 600, {}), 1024))
"""
    with psutil.Popen([sys.executable, "-c", program]) as service:
        try:
            await eventually(lambda: len(service.children(recursive=True)) == 2)
            processes = service.children(recursive=True)
        finally:
            service.kill()

    await eventually(lambda: all(map(has_ended, processes)))


async def test_a_worker_that_never_says_that_it_is_ready_is_given_up(pool, monkeypatch, tmp_path):
    process.stop_idle_workers()
    monkeypatch.setattr(sys, "executable", hanging_program(tmp_path / "python"))
    monkeypatch.setattr(process, "MAX_START_SECONDS", 0.1)
    with pytest.raises(Unavailable, match="did not start"):
        await pool.run(LANE, Call(os.getpid))


async def test_a_worker_that_reads_no_request_is_stopped(pool, monkeypatch):
    os.kill(await pool.run(LANE, Call(os.getpid)), signal.SIGSTOP)
    monkeypatch.setattr(process, "MAX_WALL_SECONDS", 0.1)
    with pytest.raises(RenderStopped, match="ran for more than"):
        await pool.run(LANE, Call(len, arguments=(bytes(5_000_000),)))


async def test_another_product_finds_a_worker_started_while_a_backlog_keeps_the_others_busy(pool):
    def workers():
        return {each.pid for each in psutil.Process().children()} - others

    def busy():
        return {pid for pid in workers() if psutil.Process(pid).children()}

    process.stop_idle_workers()
    others, rollout = {each.pid for each in psutil.Process().children()}, Lane("mill", is_job=True)
    calls = [Call(os.getpid)] * 2 + [START_A_CHILD] * 4
    backlog = [asyncio.create_task(pool.run(rollout, call)) for call in calls]
    try:
        await eventually(lambda: len(busy()) == 2)
        spare = workers() - busy()
        assert {await pool.run(LANE, Call(os.getpid))} == spare
    finally:
        await cancel(*backlog)
