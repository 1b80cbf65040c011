"""Render jobs: what a slow or runaway render does to its own instance, and to nobody else."""

import asyncio
import io

import pytest
from sqlalchemy import text

from fleetline.contracts.common import CatchUp, GetStatus
from fleetline.contracts.config import (
    DeploymentRefused,
    DeploymentRequested,
    GetConfig,
    MigrationsAdopted,
    PublishRelease,
    SaveConfig,
)
from fleetline.contracts.errors import Invalid, Unavailable
from fleetline.contracts.policy import (
    GetInstance,
    InstanceOnboarded,
    InstanceRemovalStarted,
    InstanceUpdated,
    OnboardInstance,
    SetSupportedVersions,
    UpdateInstance,
    UpgradeCancelled,
    UpgradeStarted,
)
from fleetline.contracts.stage import StageVersionCreated
from fleetline.runtime.backup.restoring import restore_backup
from fleetline.runtime.backup.taking import take_backup
from fleetline.runtime.store.transaction import Cause
from fleetline.runtime.transport import admission
from fleetline_config.handlers.steps import deploying
from fleetline_config.service import service
from fleetline_config.store import jobs
from fleetline_config.workers.pool import WorkerPool
from tests.config.offline import config_map
from tests.config.shop import ACME, files, job, schema
from tests.support.machine import eventually
from tests.support.postgres import postgresql_only, sqlite_only

DOUBLING = (
    'repl{{ if eq (Setting "big") "yes" }}repl{{ $a := list 1 }}'
    + "repl{{ $a = list $a $a }}" * 32
    + "repl{{ toJson $a | len }}repl{{ end }}"
)
APPENDING = (
    'repl{{ $all := list }}repl{{ range splitList "," (ConfigOption "hosts") }}'
    "repl{{ $all = append $all . }}repl{{ end }}repl{{ len $all }}"
)
PER_NODE = {"name": "nodes", "default": "repl{{ range until NodeCount }}nrepl{{ end }}"}
STEP = {**ACME, "from_version": "1.0.0", "to_version": "1.1.0", "kind": "minor", "upgrade_id": "up-1"}


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"render_cpu_seconds": 0.3, "render_workers": 2})


class Gate:
    """Holds back the results of the shop's render jobs, as if its chart were slow."""

    def __init__(self):
        self.open = asyncio.Event()
        self.open.set()
        self.held = 0

    async def pass_through(self):
        self.held += not self.open.is_set()
        await self.open.wait()


@pytest.fixture
def gate(monkeypatch):
    gate, run = Gate(), WorkerPool.run

    async def gated(pool, lane, call):
        result = await run(pool, lane, call)
        if lane == ("shop", True):
            await gate.pass_through()
        return result

    monkeypatch.setattr(WorkerPool, "run", gated)
    return gate


async def log(fleet, *events):
    """Unlike `fleet.emit`, this waits only until config has reacted, and not for its render jobs."""
    for event in events:
        await fleet.running[event.service].store.write(lambda tx, event=event: tx.emit(event))
    await fleet.send(CatchUp(instance="nobody"), to="config")


def onboarded(product, name, **fields):
    return InstanceOnboarded(
        product=product, instance=name, uid=name, version="1.0.0", window="always", **fields
    )


def updated(**settings):
    return InstanceUpdated.model_validate(onboarded("shop", "acme", settings=settings).model_dump() | ACME)


async def held_upgrade(fleet, shop, gate, release=None):
    await shop.install()
    await shop.publish("1.1.0", release)
    gate.open.clear()
    await log(fleet, UpgradeStarted(**STEP))
    await eventually(lambda: gate.held)


async def test_an_install_and_a_save_do_not_wait_for_the_renders_of_another_product(fleet, shop, gate):
    await shop.publish("1.0.0")
    await fleet.do(PublishRelease(product="blog", version="1.0.0", files=files()))
    gate.open.clear()
    await log(fleet, *(onboarded("shop", f"shop-{n}") for n in range(12)), onboarded("blog", "blog-0"))

    await fleet.send(SaveConfig(instance="blog-0", deployed=True, values={"title": "Blog"}))
    await fleet.send(CatchUp(instance="blog-0"), to="config")
    assert [(e.instance, e.config_sequence) for e in await fleet.events(DeploymentRequested)] == [
        ("blog-0", 0)
    ]

    gate.open.set()
    await fleet.settle()
    assert len(await fleet.events(DeploymentRequested, product="shop")) == 12


@sqlite_only
@pytest.mark.parametrize(
    ("release", "bad", "good"),
    [
        ({"app.yaml": config_map(f"a: '{DOUBLING}'")}, {"big": "yes"}, {"big": "no"}),
        (files(PER_NODE), {"node_count": "30000000"}, {"node_count": "3"}),
    ],
    ids=["doubling", "node-count"],
)
async def test_a_runaway_render_fails_its_instance_until_the_setting_is_corrected(fleet, release, bad, good):
    await fleet.start("policy", "config", "stage", "deployer")
    await fleet.send(PublishRelease(product="shop", version="1.0.0", files=release))
    await fleet.send(SetSupportedVersions(product="shop", versions=["1.0.0"]))
    await fleet.do(OnboardInstance(product="shop", instance="acme", window="always", settings=bad))
    (refusal,) = await fleet.events(DeploymentRefused)
    failed = await fleet.send(GetInstance(instance="acme"))
    assert failed.status == "failed"
    assert refusal.reason in failed.reason

    await fleet.do(UpdateInstance(instance="acme", settings=good))
    mended = await fleet.send(GetInstance(instance="acme"))
    assert (mended.status, mended.version) == ("current", "1.0.0")


@sqlite_only
async def test_saves_that_run_out_of_time_are_refused_and_leave_a_worker_for_other_products(fleet, shop):
    await shop.publish(
        "1.0.0", {"config.yaml": schema({"name": "hosts"}), "app.yaml": config_map(f"a: '{APPENDING}'")}
    )
    await fleet.do(PublishRelease(product="blog", version="1.0.0", files=files()))
    names = ["shop-0", "shop-1"]
    await fleet.emit(onboarded("blog", "blog-0"), *(onboarded("shop", name) for name in names))

    slow = [
        fleet.send(SaveConfig(instance=name, deployed=True, values={"hosts": "a," * 49_000}))
        for name in names
    ]
    quick = fleet.send(SaveConfig(instance="blog-0", deployed=True, values={"title": "Blog"}))
    *refusals, saved = await asyncio.gather(*slow, quick, return_exceptions=True)

    assert [type(refusal) for refusal in refusals] == [Invalid, Invalid]
    assert all("FLEETLINE_RENDER_CPU_SECONDS" in refusal.message for refusal in refusals)
    assert saved.config_sequence == 1
    assert (await fleet.send(GetConfig(instance="shop-0"))).config_sequence == 0


@sqlite_only
async def test_an_adopted_instance_whose_release_does_not_render_gets_its_migrations_once_it_does(
    fleet, shop
):
    await shop.publish("1.0.0", files(PER_NODE) | {"more.yaml": job("more")})
    await shop.onboard(adopt=True, settings={"node_count": "30000000"})
    assert (await shop.requested()).migrations == []

    await fleet.emit(updated(node_count="3"))
    (adopted,) = await fleet.events(MigrationsAdopted)
    assert sorted(migration.id for migration in adopted.migrations) == ["more", "tables"]


@sqlite_only
async def test_a_result_is_not_recorded_if_its_input_changed_while_it_rendered(fleet, shop, gate):
    await shop.publish("1.0.0", {"app.yaml": config_map('zone: repl{{ Setting "zone" | quote }}')})
    gate.open.clear()
    await log(fleet, onboarded("shop", "acme", settings={"zone": "old"}).model_copy(update=ACME))
    await eventually(lambda: gate.held)
    await log(fleet, updated(zone="new"))

    gate.open.set()
    await fleet.settle()
    assert len(await fleet.events(DeploymentRequested)) == 1
    assert await shop.data() == {"zone": "new"}


@sqlite_only
@pytest.mark.parametrize("ending", ["cancel", "removal", "rollback"])
async def test_an_upgrade_that_ends_while_it_renders_is_neither_deployed_nor_refused(
    fleet, shop, gate, ending
):
    await held_upgrade(fleet, shop, gate)
    install = (await shop.requested()).model_dump()
    endings = {
        "cancel": lambda: UpgradeCancelled(**STEP),
        "removal": lambda: InstanceRemovalStarted(**ACME, resources="keep", purge=False),
        "rollback": lambda: StageVersionCreated.model_validate(
            install | {"number": 2, "purpose": "rollback"}
        ),
    }
    await log(fleet, endings[ending]())

    gate.open.set()
    await fleet.settle()
    assert not await fleet.events(DeploymentRequested, upgrade_id="up-1")
    assert not await fleet.events(DeploymentRefused)


async def test_a_job_that_a_stop_interrupts_is_done_after_the_next_start(fleet, shop, gate):
    await held_upgrade(fleet, shop, gate)
    await fleet.stop("config")
    gate.open.set()
    await fleet.start("config")

    await eventually(lambda: fleet.events(DeploymentRequested, upgrade_id="up-1"))
    assert await fleet.running["config"].store.read(jobs.last_id) == 0


async def test_a_job_is_in_a_backup_and_runs_during_the_pause_after_the_restore(fleet, shop, gate):
    await held_upgrade(fleet, shop, gate)
    stack, backup = [(host.service, host.store.settings) for host in fleet.running.values()], io.BytesIO()
    await fleet.stop(*reversed(fleet.running))
    await asyncio.to_thread(take_backup, stack, backup)
    backup.seek(0)
    await asyncio.to_thread(restore_backup, stack, backup, Cause("tester"), replace=True)
    gate.open.set()
    await fleet.start_only("config")
    await fleet.settle()

    assert (await fleet.send(GetStatus(), to="config")).paused
    assert len(await fleet.events(DeploymentRequested, upgrade_id="up-1")) == 1


async def test_a_job_that_two_replicas_run_takes_effect_once(fleet, shop, gate):
    if fleet.settings.database_url is None:
        runners = [service.jobs(service, fleet.running["config"].store)]  # SQLite allows only one replica.
    else:
        runners = [(await fleet.serve(service, alias="replica")).store.jobs]
    await held_upgrade(fleet, shop, gate)
    runners.append(fleet.running["config"].store.jobs)
    both = asyncio.gather(*(runner.catch_up("acme") for runner in runners))
    await eventually(lambda: gate.held == 2)

    gate.open.set()
    await both
    assert len(await fleet.events(DeploymentRequested, upgrade_id="up-1")) == 1


@postgresql_only
async def test_a_replica_that_did_not_record_the_jobs_takes_its_share_without_polling(fleet, shop, gate):
    await shop.publish("1.0.0")
    fleet.settings = fleet.settings.model_copy(update={"poll_interval": 3600})
    await fleet.restart("config")
    await fleet.serve(service, alias="replica")
    gate.open.clear()
    events = [onboarded("shop", f"shop-{n}") for n in range(12)]
    await fleet.running["policy"].store.write(lambda tx: [tx.emit(event) for event in events])

    await eventually(lambda: gate.held == 8)  # Each holds twice as many jobs as it has workers.
    gate.open.set()


@sqlite_only
async def test_jobs_whose_instances_cannot_be_read_keep_no_other_waiting(fleet, shop, gate):
    await shop.publish("1.0.0")
    gate.open.clear()
    await log(fleet, *(onboarded("shop", f"shop-{n}") for n in range(5)))
    await eventually(lambda: gate.held == 4)
    damage = text("UPDATE instances SET state = '{}' WHERE name != 'shop-4'")
    await fleet.running["config"].store.write(lambda tx: tx.db.execute(damage))
    gate.open.set()

    await eventually(lambda: fleet.events(DeploymentRequested, instance="shop-4"))
    assert (await fleet.send(GetStatus(), to="config")).jobs == 4


@sqlite_only
async def test_a_bug_in_a_job_still_gives_the_upgrade_its_outcome(fleet, shop, monkeypatch):
    await shop.install()
    await shop.publish("1.1.0")
    monkeypatch.setattr(deploying, "carried_to", None)
    await shop.upgrade("1.1.0")

    assert [refusal.upgrade_id for refusal in await fleet.events(DeploymentRefused)] == ["up-1"]


@sqlite_only
async def test_a_stop_refuses_a_save_that_renders_for_too_long(fleet, shop, monkeypatch):
    await shop.install()
    rendering = asyncio.Event()

    async def endless(pool, lane, call):
        rendering.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(WorkerPool, "run", endless)
    monkeypatch.setattr(admission, "DRAIN_SECONDS", 0.05)
    saving = asyncio.ensure_future(fleet.send(SaveConfig(instance="acme", values={"title": "Late"})))
    await rendering.wait()
    await asyncio.wait_for(fleet.stop("config"), 20)

    with pytest.raises(Unavailable) as refused:
        await saving
    assert type(refused.value) is Unavailable  # A client that gets no reply raises a subclass.
