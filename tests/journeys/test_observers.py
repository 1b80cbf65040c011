"""The observer protocol and repairs, with the test as the cluster's executor and observer."""

import pytest

from fleetline.contracts.changes import FieldChange, ObjectChange
from fleetline.contracts.errors import Conflict, Invalid, PolicyViolation
from fleetline.contracts.health import PrometheusCheck, Reading
from fleetline.contracts.policy import (
    OnboardInstance,
    OperatorsAlerted,
    RemoveInstance,
    RepairDrift,
    SetFreeze,
    UpdateInstance,
    UpgradeCancelled,
    UpgradeCompleted,
    UpgradeFailed,
)
from fleetline.contracts.stage import (
    ClusterWentDark,
    DriftDetected,
    DriftResolved,
    FetchHealthChecks,
    GetHealth,
    GetStage,
    ListHealthChecks,
    Observation,
    ObserveCluster,
    RemoveHealthCheck,
    ReportObservations,
    ReportProgress,
    SetHealthCheck,
)
from fleetline.contracts.work import Outcome, ReportWork, claim_for
from tests.journeys.releases.test_health import Shop
from tests.support.postgres import sqlite_only

WHERE = {"target": "kubernetes", "cluster": "kubernetes/eu"}
EDIT = ObjectChange(
    kind="ConfigMap",
    namespace="acme",
    name="web",
    action="update",
    fields=[FieldChange(path="data.colour", before='"red"', after='"blue"')],
)
CHECK = PrometheusCheck(name="errors", url="http://127.0.0.1:9090", query="errors", max=1)


class Cluster(Shop):
    token, after = None, 0

    async def open(self, *names, **settings):
        self.known = {}
        await self.fleet.start("policy", "config", "stage")
        await self.release("1.0.0")
        assert (await self.renew()).state == "idle"
        placement = {"target": "kubernetes", "context": "eu", "helm": "template"}
        for name in names:
            await self.fleet.do(
                OnboardInstance(product="shop", instance=name, window="always", placement=placement)
            )
        await self.work()
        await self.see(*names)
        await self.configure(**settings)

    async def claim(self, target="kubernetes"):
        request = claim_for(target)(executor="test", target=target, limit=10, lease_seconds=3600)
        return (await self.fleet.send(request, to="stage")).items

    async def finish(self, work, state="succeeded", **outcome):
        await self.fleet.do(ReportWork(token=work.token, outcome=Outcome(state=state, **outcome)), to="stage")

    async def work(self, **outcome):
        while claimed := await self.claim():
            for work in claimed:
                await self.finish(work, changed=work.task.kind == "activate", **outcome)

    async def renew(self, **fields):
        lease = await self.fleet.do(
            ObserveCluster(**WHERE, observer="one", token=self.token, after=self.after, **fields)
        )
        self.token, self.after = lease.token, lease.revision
        self.known |= {each.instance: each for each in lease.changed}
        return lease

    async def see(self, *names, health="healthy", source="cluster", drift=None):
        await self.renew()
        seen = [
            Observation(
                **self.known[name].model_dump(include={"instance", "uid", "number"}),
                readings={source: Reading(health=health)},
                drift=drift,
            )
            for name in names
        ]
        assert (
            await self.fleet.do(ReportObservations(**WHERE, token=self.token, observations=seen))
        ).accepted


@pytest.fixture
def cluster(fleet):
    return Cluster(fleet)


async def test_one_observer_learns_only_changes_and_another_takes_over_without_an_event(fleet, cluster):
    await cluster.open("acme", "globex")
    other = ObserveCluster(**WHERE, observer="two")
    assert (await fleet.send(other)).state == "standby"
    await fleet.do(UpdateInstance(instance="acme", labels={"tier": "gold"}))
    await fleet.do(RemoveInstance(instance="globex"))
    lease = await cluster.renew()
    assert ([each.labels for each in lease.changed], lease.removed) == ([{"tier": "gold"}], ["globex"])

    logged = len(await fleet.log("stage"))
    await fleet.advance(seconds=20)
    assert (await cluster.renew()).changed == []
    await cluster.see("acme")
    await fleet.advance(seconds=31)
    taken = await fleet.do(other)
    assert ([each.instance for each in taken.changed], taken.removed) == (["acme"], [])
    assert not (await fleet.send(ReportObservations(**WHERE, token=cluster.token, observations=[]))).accepted
    assert len(await fleet.log("stage")) == logged
    with pytest.raises(Invalid):
        await fleet.send(ObserveCluster(target="other", cluster="kubernetes/eu", observer="three"))


@sqlite_only
@pytest.mark.parametrize("cause", ["silent", "blind", "stage was down"])
async def test_a_dark_cluster_is_one_alarm_and_no_rollback(fleet, cluster, cause):
    await cluster.open("acme", "globex", verify_for="PT5M", auto_rollback=True)
    await cluster.release("1.0.1")
    await cluster.work()
    await cluster.see("acme", "globex")
    if cause == "blind":
        await cluster.renew(blind="the API server does not answer")
    elif cause == "stage was down":
        await fleet.advance(hours=1)
        assert await fleet.events(ClusterWentDark) == []
    await fleet.advance(seconds=60)
    await fleet.advance(hours=1)
    acme = await cluster.get("acme")
    assert (acme.version, acme.health, acme.status) == ("1.0.1", "unknown", "waiting")
    assert [each.topic for each in await fleet.events(OperatorsAlerted)] == ["cluster-dark"]
    assert await cluster.outcomes() == {("1.0.1", None): 2}

    earlier = cluster.token
    await cluster.see("acme", "globex")
    assert cluster.token > earlier
    await cluster.renew(lease_seconds=3600)
    await fleet.advance(minutes=5)
    assert await cluster.outcomes() == {("1.0.1", UpgradeCompleted): 2}


async def test_a_prometheus_check_counts_and_its_credentials_reach_only_the_observer(fleet, cluster):
    await cluster.open("acme")
    revision = (await cluster.renew()).checks_revision
    await fleet.do(SetHealthCheck(product="shop", check=CHECK, credentials={"token": "hunter2"}))
    assert (await cluster.renew()).checks_revision > revision
    fetch = FetchHealthChecks(**WHERE, token=cluster.token)
    assert [each.credentials.token for each in (await fleet.send(fetch)).items] == ["hunter2"]
    listed = await fleet.send(ListHealthChecks(product="shop"))
    assert "hunter2" not in "".join(each.model_dump_json() for each in [listed, *await fleet.log("stage")])
    assert (await cluster.get("acme")).health == "unknown"
    await cluster.see("acme", source=CHECK.source, health="unhealthy")
    assert (await cluster.get("acme")).health == "unhealthy"

    await fleet.do(
        SetHealthCheck(product="shop", check=CHECK.model_copy(update={"url": "http://127.0.0.1:1"}))
    )
    assert [each.credentials for each in (await fleet.send(fetch)).items] == [None]
    await fleet.do(RemoveHealthCheck(product="shop", name="errors"))
    assert (await cluster.get("acme")).health == "healthy"


@sqlite_only
async def test_a_check_that_fails_after_a_deployment_fails_the_upgrade(fleet, cluster):
    await cluster.open("acme", verify_for="PT5M")
    await cluster.release("1.0.1")
    await cluster.work(has_checks=True)
    await cluster.see("acme")
    assert (await cluster.get("acme")).health == "unknown"
    (work,) = await cluster.claim("health")
    await cluster.finish(work, "failed", reason="the Job smoke failed")
    assert await cluster.outcomes() == {("1.0.1", UpgradeFailed): 1}


@sqlite_only
async def test_a_repair_waits_for_a_hold_and_a_freeze_and_stops_for_a_hold(fleet, cluster):
    await cluster.open("acme", drift="repair")
    with pytest.raises(Conflict):
        await fleet.send(RepairDrift(instance="acme"))
    await cluster.see("acme", drift=[EDIT])
    assert (await fleet.send(GetHealth(instance="acme"))).drift == [EDIT]
    await fleet.do(UpdateInstance(instance="acme", hold=True))
    with pytest.raises(PolicyViolation):
        await fleet.send(RepairDrift(instance="acme"))
    await fleet.do(SetFreeze(product="shop", name="sale", end=fleet.clock.now.replace(second=20)))
    await fleet.do(UpdateInstance(instance="acme", hold=False))
    assert await cluster.claim("health") == []

    await fleet.advance(seconds=20)
    assert await cluster.claim() == []
    (work,) = await cluster.claim("health")
    assert (work.task.kind, work.task.number) == ("repair", 1)
    await cluster.finish(work)
    assert await cluster.claim("health") == []
    await cluster.see("acme", drift=[])
    assert ((await cluster.get("acme")).drifted, await cluster.codes("acme")) == (False, [])
    assert [len(await fleet.events(kind)) for kind in (DriftDetected, DriftResolved)] == [1, 1]


@sqlite_only
async def test_a_stuck_deployment_says_why_and_gives_way_to_its_patch(fleet, cluster):
    await cluster.open("acme")
    await cluster.release("1.0.1")
    while (work := (await cluster.claim())[0]).task.kind != "activate":
        await cluster.finish(work, changed=False)
    await fleet.do(ReportProgress(token=work.token, reason="the image cannot be pulled"))
    assert (await fleet.send(GetStage(instance="acme"))).reason == "the image cannot be pulled"
    assert await cluster.codes("acme") == ["deployment-stuck"]
    await cluster.release("1.0.2")
    await cluster.finish(work, "failed")
    await cluster.work()
    assert await cluster.outcomes() == {("1.0.1", UpgradeCancelled): 1, ("1.0.2", UpgradeCompleted): 1}


@sqlite_only
async def test_a_failed_step_is_rolled_back_once(fleet, cluster):
    await cluster.open("acme", auto_rollback=True)
    await cluster.release("1.0.1")
    await cluster.work(state="failed")
    stage = await fleet.send(GetStage(instance="acme"))
    assert (stage.desired, stage.state) == (3, "failed")
    assert (await cluster.get("acme")).hold_cause == "rollback"
    assert await cluster.outcomes() == {("1.0.1", UpgradeFailed): 1}
