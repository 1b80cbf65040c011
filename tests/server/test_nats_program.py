import shutil

import pytest

from fleetline.runtime.settings import CannotStart
from fleetline_server import nats_program, nats_server
from tests.support.programs import hanging_program


def test_with_no_server_and_no_apt_the_command_that_installs_it_is_named(tmp_path, monkeypatch):
    (tmp_path / "dnf").symlink_to(shutil.which("true"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(nats_program, "_SYSTEM_FOLDER", str(tmp_path))

    with pytest.raises(CannotStart, match=r"Install it with: (sudo dnf|brew) install nats-server"):
        nats_program.find_nats_server()


@pytest.mark.parametrize(("name", "said"), [("apt-get", "timed out"), ("nats-server", "was not ready")])
async def test_a_program_that_hangs_does_not_hold_up_the_start_for_ever(tmp_path, monkeypatch, name, said):
    hanging_program(tmp_path / name)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(nats_program, "_SYSTEM_FOLDER", str(tmp_path))
    monkeypatch.setattr(nats_program, "STEP_SECONDS", 0.1)
    monkeypatch.setattr(nats_server, "START_SECONDS", 0.1)

    with pytest.raises(CannotStart, match=said):
        async with nats_server.own_nats_server(tmp_path / "nats", 0):
            pass
