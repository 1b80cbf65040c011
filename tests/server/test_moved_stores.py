"""`backup` refuses the SQLite files that a move to PostgreSQL leaves behind, and no others."""

from contextlib import closing

import pytest

from fleetline.client.connection import latest_stack_link
from fleetline.contracts.policy import ConfigureProduct
from fleetline.runtime.backup import moved
from fleetline.runtime.store.database import Database
from fleetline_cli.main import run
from tests.support.postgres import sqlite_only
from tests.support.stack import Process

pytestmark = sqlite_only


@pytest.fixture
async def folder(fleet, tmp_path, monkeypatch):
    """The data folder of the stack that was started last. It has stopped, and was backed up to `moving`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FLEETLINE_POLL_INTERVAL", "0.01")
    await fleet.start("policy", "config", "stage")
    await fleet.do(ConfigureProduct(product="shop"))
    await fleet.stop(*fleet.running)
    latest_stack_link().parent.mkdir(parents=True)
    latest_stack_link().symlink_to(fleet.settings.data_dir)
    assert run(["backup", "moving"]) == 0
    return fleet.settings.data_dir


def test_the_files_are_refused_once_they_are_restored_into_postgresql(folder, settings, postgres, capsys):
    there = ["--database-url", postgres.new_database(), "--key-file", str(folder / "keys.json")]
    with closing(Database("policy", settings)):  # As the running service holds it.
        assert run(["restore", "moving", *there]) == 0
    assert run(["backup", "during-a-rehearsal"]) == 0

    assert run(["restore", "moving", "--replace", *there]) == 0
    capsys.readouterr()
    assert (run(["backup", "stale"]), run(["reset", "--all", "--yes"])) == (2, 2)
    assert "--database-url" in capsys.readouterr().err
    assert run(["backup", "fresh", *there]) == 0


def test_the_files_are_refused_once_a_service_is_served_on_postgresql(
    folder, settings, postgres, nats_server
):
    nats_server.wipe()
    where = ["--data-dir", folder, "--nats-url", nats_server.url, "--database-url", postgres.new_database()]
    with Process("serve", "policy", *where):
        assert run(["backup", "stale"]) == 2

    moved.note_start("policy", settings)
    assert run(["backup", "moved-back"]) == 0
