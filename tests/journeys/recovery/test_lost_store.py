"""One service's store is lost, and an operator follows the manual."""

import shutil
from contextlib import contextmanager

import psycopg
import pytest

from fleetline.contracts.config import PublishRelease
from fleetline.contracts.policy import ListInstances, OnboardInstance, SetSupportedVersions
from tests.config.shop import files
from tests.support.pgbouncer import pgbouncer
from tests.support.stack import Process, Stack


def publish(fleet):
    fleet.send(PublishRelease(product="shop", version="1.0.0", files=files()))
    fleet.send(SetSupportedVersions(product="shop", versions=["1.0.0"]))


@contextmanager
def running(stack):
    with stack, stack.client() as fleet, pytest.MonkeyPatch.context() as patch:
        patch.setenv("FLEETLINE_NATS_URL", stack.url)
        yield fleet


def install(fleet, cli):
    publish(fleet)
    fleet.send(OnboardInstance(product="shop", instance="acme", window="always"))
    cli("instance wait acme")
    cli("config set acme title=Acme --current --deploy --wait")


def refusal(stack):
    stack.launch()
    try:
        assert stack.process.wait(60) == 1
    finally:
        stack.kill()
    return " ".join(stack.log.split())


def test_a_stack_that_has_lost_a_store_and_has_no_backup_adopts_its_fleet_again(tmp_path, cli, nats_server):
    stack = Stack(tmp_path)
    place, current = ("--data-dir", stack.data_dir), stack.data_dir / "deployed" / "acme" / "current"
    with running(stack) as fleet:
        install(fleet, cli)
    deployed = {file.name: file.read_bytes() for file in current.rglob("*.yaml")}
    (stack.data_dir / "policy.sqlite").unlink()

    assert "the store of policy lacks its event" in refusal(stack)
    shutil.rmtree(stack.data_dir / "nats" / "jetstream")
    assert "which config has seen" in refusal(stack)
    assert "the store of policy lacks" in cli("backup fleet.backup", *place, exits=1).err

    with Process("serve", "config", *place, "--nats-url", nats_server.url):
        cli("download acme --current --decrypt --nats-url", nats_server.url)
    assert "reset every store with --all" in cli("reset policy --yes", *place, exits=1).err
    cli("reset --all --yes", *place)

    with running(stack) as fleet:
        cli("resume --yes")
        assert fleet.send(ListInstances()).items == []
        publish(fleet)
        cli("instance onboard shop acme --window always --adopt --version 1.0.0 --wait")
        assert {file.name: file.read_bytes() for file in current.rglob("*.yaml")} == deployed

        cli("config set acme --current --config-file acme/upstream/userdata/config.yaml --deploy --wait")
        assert {file.name: file.read_bytes() for file in current.rglob("*.yaml")} == deployed
        cli("status")
        cli("backup fleet.backup", *place)


def test_behind_pgbouncer_a_stack_works_and_a_lost_schema_comes_back_from_a_backup(tmp_path, cli, postgres):
    with postgres.empty_database() as direct, pgbouncer(direct) as url:
        stack = Stack(tmp_path, "--database-url", url)
        place = ("--data-dir", stack.data_dir, "--database-url", url)
        with running(stack) as fleet:
            install(fleet, cli)
            cli("status")
            cli("backup fleet.backup", *place)
        with psycopg.connect(direct, autocommit=True) as admin:
            admin.execute("DROP SCHEMA stage CASCADE")
        assert "the store of stage lacks its event" in refusal(stack)

        cli("restore fleet.backup --replace", *place)
        with running(stack):
            assert "Targets: 1 same" in cli("resume --yes").out
            cli("config set acme title=Later --current --deploy --wait")
