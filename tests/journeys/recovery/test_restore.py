"""A fleet goes on after a backup, and is then put back to it, as an operator would do it."""

import gzip
import json
import subprocess

from fleetline.contracts.config import DownloadVersion, GetConfig, PublishRelease, SaveConfig
from fleetline.contracts.messages import FOLLOWERS, SERVICES
from fleetline.contracts.policy import GetInstance, OnboardInstance, SetSupportedVersions
from fleetline.contracts.stage import GetStage, ListMigrations
from fleetline.runtime.secrets.files import write_private
from fleetline_cli.main import run
from tests.config.shop import files, job
from tests.support.postgres import sqlite_only
from tests.support.stack import FLEETLINE, Stack


def test_an_old_backup_from_sqlite_into_postgresql_sets_no_instance_back(
    tmp_path, postgres, cli, monkeypatch
):
    def release(fleet, version, **more):
        fleet.send(PublishRelease(product="shop", version=version, files=files() | more))

    stack, backup = Stack(tmp_path), tmp_path / "fleet.backup"
    deployed, place = stack.data_dir / "deployed" / "acme", ("--data-dir", stack.data_dir)
    with stack, stack.client() as fleet:
        monkeypatch.setenv("FLEETLINE_NATS_URL", stack.url)
        release(fleet, "1.0.0")
        release(fleet, "1.1.0", **{"jobs/currency.yaml": job("currency")})
        fleet.send(SetSupportedVersions(product="shop", versions=["1.0.0", "1.1.0"]))
        for name in ("acme", "globex"):
            fleet.send(OnboardInstance(product="shop", instance=name, window="always", version="1.0.0"))
            cli("instance wait", name)
        fleet.send(SaveConfig(instance="globex", deployed=True, values={"password": "hunter2"}))
        assert "not over NATS" in cli("backup", backup, exits=2).err
        cli("backup", backup, *place)
        assert "add --overwrite" in cli("backup", backup, *place, exits=2).err
        assert "stop every service" in cli("restore", backup, *place, "--replace", exits=1).err
        cli("instance upgrade acme --wait")
        cli("config set acme title=Later --current --deploy --wait")
    assert b"hunter2" not in gzip.decompress(backup.read_bytes())
    assert (backup.stat().st_mode & 0o777, (deployed / "current").readlink().name) == (0o600, "3")

    monkeypatch.delenv("FLEETLINE_NATS_URL")
    with postgres.empty_database() as url:
        piped = [FLEETLINE, "restore", "-", *place, "--database-url", url, "-o", "json"]
        restored = subprocess.run(piped, input=backup.read_bytes(), stdout=subprocess.PIPE, check=True)
        assert tuple(json.loads(restored.stdout)["stores"]) == SERVICES
        with Stack(tmp_path, "--database-url", url) as stack, stack.client() as fleet:
            monkeypatch.setenv("FLEETLINE_NATS_URL", stack.url)
            assert "The stack is paused" in cli("status").err
            assert fleet.send(GetConfig(instance="globex", deployed=True)).config_sequence == 1
            cli("deploy globex --current")
            shown = cli("compare").out
            assert "acme ahead 1.0.0 (#1) 1.1.0 (#3)" in " ".join(shown.split())
            assert "will not run again: currency" in shown
            assert "paused after a restore" in fleet.send(GetStage(instance="globex")).reason

            assert "Targets: 1 ahead, 1 same" in cli("resume --yes").out
            cli("instance wait globex")
            assert "paused" not in cli("status").out
            assert [fleet.send(GetInstance(instance=name)).hold for name in ("acme", "globex")] == [
                True,
                False,
            ]
            assert "would downgrade acme" in cli("deploy acme --current --wait", exits=1).err
            assert (deployed / "current").readlink().name == "3"

            cli("instance upgrade acme --wait")
            assert (deployed / "current").readlink().name == "5"
            assert not (deployed / "5" / ".migrations").exists()
            assert [entry.done for entry in fleet.items(ListMigrations(instance="acme"))] == [True, True]


@sqlite_only
async def test_services_with_a_database_and_a_key_file_each_are_restored_into_an_empty_stack(
    fleet, tmp_path, monkeypatch
):
    """As in Compose, where each service's folder of secrets names its database."""

    async def start_in(place):
        for name in FOLLOWERS:
            own = {"data_dir": place / name, "database_url": f"sqlite:///{place}/{name}.db"}
            fleet.settings = fleet.settings.model_copy(update=own)
            await fleet.start(name)

    def run_in(place, command):
        for name in SERVICES:
            write_private(place / "secrets" / name / "fleetline_database_url", f"sqlite:///{place}/{name}.db")
        monkeypatch.setenv("FLEETLINE_SECRETS_DIR", f"{place}/secrets/{{service}}")
        monkeypatch.setenv("FLEETLINE_DATA_DIR", f"{place}/{{service}}")
        return run([command, str(tmp_path / "fleet.backup")])

    old, new = tmp_path / "old", tmp_path / "new"
    await start_in(old)
    await fleet.do(PublishRelease(product="shop", version="1.0.0", files=files()))
    await fleet.do(SetSupportedVersions(product="shop", versions=["1.0.0"]))
    await fleet.do(OnboardInstance(product="shop", instance="acme", window="always"))
    await fleet.do(SaveConfig(instance="acme", deployed=True, values={"password": "hunter2"}))
    assert run_in(old, "backup") == 0
    await fleet.stop(*FOLLOWERS)

    for key_file in old.glob("*/keys.json"):
        assert run_in(new, "restore") == 1
        write_private(new / key_file.relative_to(old), key_file.read_text())
    assert run_in(new, "restore") == 0
    await start_in(new)
    download = await fleet.send(DownloadVersion(instance="acme", deployed=True, decrypt=True))
    assert "hunter2" in download.files["upstream/userdata/config.yaml"]
