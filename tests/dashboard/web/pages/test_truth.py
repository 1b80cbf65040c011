"""The pages show trouble, and promise only what will happen."""

from datetime import UTC, datetime
from importlib import import_module

from alembic.migration import MigrationContext
from alembic.operations import Operations

from fleetline.contracts.config import PublishRelease, ReleasePublished, SaveConfig
from fleetline.contracts.notifier import ListNotices
from fleetline.contracts.policy import (
    GetCalendar,
    GetRollouts,
    PauseVersion,
    RequestUpgrade,
    ScheduleRemoval,
    SetFreeze,
    UpdateInstance,
)
from fleetline.contracts.routing import GetRouting
from fleetline.contracts.stage import ConfirmActivation, GetStage, RetryStage, RollBack
from fleetline_dashboard.web.pages.fleet import overview
from fleetline_dashboard.web.pages.product import rollout
from tests.dashboard.site import MANIFESTS, SCHEMA
from tests.dashboard.visitor import words
from tests.support.machine import eventually

DROP_TABLE = """\
apiVersion: batch/v1
kind: Job
metadata:
  name: drop-table
  annotations: {fleetline/migration: drop-table, fleetline/irreversible: "true"}
"""


async def hand_over(fleet, ok):
    number = (await fleet.send(GetStage(instance="initech"))).desired
    await fleet.do(ConfirmActivation(instance="initech", number=number, ok=ok, reason="operators-detail"))


async def onboard_initech(site):
    await site.onboard("initech", version="1.0.0", placement={"target": "directory", "confirm": True})
    await site.fleet.settle()
    await hand_over(site.fleet, True)


async def newest_notice(fleet, instance):
    return (await fleet.send(ListNotices(instance=instance))).items[0]


async def test_trouble_is_listed_counted_and_never_green(fleet, site, operator, visitors, monkeypatch):
    await onboard_initech(site)
    await site.onboard("umbrella", version="9.0.0", adopt=True)
    await fleet.do(SaveConfig(instance="initech", deployed=True, values={"replicas": "2"}, deploy=True))
    await hand_over(fleet, False)
    for name in ("initech", "umbrella"):
        page = (await operator.get(f"/instances/{name}")).text
        assert ('id="attention"' in page, "is-current" in page) == (True, False)

    customer = await visitors.sign_in(site.url, (await site.token("theirs", "initech"))[0])
    page, reply = await customer.get("/"), await customer.call("policy/GetInstance", instance="initech")
    assert ('id="attention"' in page.text, reply.json()["result"]["needs_attention"]) == (True, True)
    assert "operators-detail" not in page.text + reply.text

    for module, path in [(overview, "/"), (rollout, "/products/shop/rollout")]:
        monkeypatch.setattr(module, "_SHOWN", 1)
        assert "1 of 2 Show all" in words(await operator.get(path))
    for filters, count in [
        ({"attention": "any"}, 2),
        ({"attention": "degraded"}, 1),
        ({"version": "v1.0"}, 3),
    ]:
        assert (await operator.get("/instances", **filters)).text.count('class="name"') == count
        assert len((await operator.get("/instances.csv", **filters)).text.splitlines()) == count + 1
    for path in ("/instances", "/instances.csv", "/products/shop/forecast"):
        assert 'name="selector" value="a=(b"' in (await operator.get(path, selector="a=(b")).text


async def test_health_names_what_is_really_missing(fleet, operator, nats_server):
    await fleet.stop("deployer")
    await fleet.do(RequestUpgrade(instance="acme"))
    await fleet.advance(minutes=1)
    assert "is-no-executor" in (await operator.get("/health")).text
    await fleet.stop("stage")
    assert 'id="incomplete"' in (await operator.get("/")).text

    nats_server.stop()
    await eventually(lambda: not fleet.running["dashboard"].bus.nats.is_connected)
    page = (await operator.get("/health")).text
    assert (page.count("is-unreachable"), page.count("is-unknown")) == (1, 6)
    nats_server.start()
    await fleet.reconnected()
    assert 'id="no-bus"' not in (await operator.get("/health")).text


async def test_a_failed_first_install_keeps_its_console_but_is_not_arriving(fleet, site):
    async def arriving():
        return {each.version: each.arriving for each in (await fleet.send(GetRouting(product="shop"))).kept}

    await site.support("1.0.0", "1.1.0", "1.2.0", "1.3.0")
    await site.onboard("initech", version="1.1.0", placement={"target": "directory", "confirm": True})
    await fleet.settle()
    await hand_over(fleet, False)
    assert (await arriving())["1.1.0"] == 0
    await fleet.do(RetryStage(instance="initech"))
    assert (await arriving())["1.1.0"] == 1


async def test_a_rollout_shows_no_rollback_as_an_upgrade_and_no_trouble_as_green(fleet, site, operator):
    await onboard_initech(site)
    await fleet.do(RequestUpgrade(instance="initech"))
    await hand_over(fleet, False)
    assert "1 on it, needing attention" in words(await operator.get("/products/shop/rollout"))
    await fleet.do(RollBack(instance="initech"))
    rollouts = await fleet.send(GetRollouts(product="shop"))
    assert (rollouts.upgrading, rollouts.rolling_back) == (1, 1)
    assert rollouts.versions[1].pending == {"current": 2, "waiting": 1}
    assert "Upgrading 0 and 1 rolling back" in words(await operator.get("/products/shop/rollout"))


async def test_a_failure_still_counts_once_its_patch_is_replaced(fleet, site):
    await onboard_initech(site)
    await site.publish("1.0.1")
    await site.support("1.0.1", "1.1.0")
    await hand_over(fleet, False)
    await site.support("1.0.2", "1.1.0")
    patch = (await fleet.send(GetRollouts(product="shop"))).versions[0]
    assert (patch.pending, patch.behind, patch.published) == ({"failed": 1, "waiting": 2}, 0, False)
    assert sum(each.arriving for each in (await fleet.send(GetRouting(product="shop"))).kept) == 0

    await fleet.do(RetryStage(instance="initech"))
    await hand_over(fleet, True)
    assert (await newest_notice(fleet, "initech")).subkind == "retry-succeeded"


async def test_a_rollback_names_its_version_and_is_offered_only_if_it_would_be_taken(fleet, site, operator):
    async def page():
        return await operator.get("/instances/acme")

    await fleet.do(UpdateInstance(instance="acme", auto_minor=True))
    assert "Roll back to 1.0.0" in words(await page())
    first = await fleet.do(RollBack(instance="acme"))
    assert (first.version, first.warnings) == ("1.0.0", [])
    assert (await newest_notice(fleet, "acme")).subkind == "rollback-completed"
    assert "Roll back to 1.1.0" not in words(shown := await page())
    assert 'id="hold-warning"' in shown.text
    second = await fleet.do(RollBack(instance="acme"))
    assert (second.version, len(second.warnings)) == ("1.1.0", 1)

    files = {"config.yaml": SCHEMA, "shop.yaml": MANIFESTS, "job.yaml": DROP_TABLE}
    await fleet.send(PublishRelease(product="shop", version="1.2.0", files=files))
    await site.support("1.0.0", "1.1.0", "1.2.0")
    assert 'id="irreversible"' in (await page()).text
    assert len((await fleet.do(RequestUpgrade(instance="acme"))).warnings) == 1
    assert 'value="roll_back"' not in (await page()).text


async def test_freezes_and_missing_values_show_in_what_lies_ahead(fleet, site, operator):
    await fleet.do(SetFreeze(product="shop", name="sale", end=datetime(2026, 1, 17, tzinfo=UTC)))
    await fleet.do(PauseVersion(product="shop", version="1.1.0"))
    resumed = await operator.submit("/products/shop/rollout", "resume", version="1.1.0")
    assert "wait for a freeze: sale" in resumed.text
    forecast = await operator.get("/products/shop/forecast")
    assert forecast.text.count('title="sale:') == 2
    assert "by the end of 15 Feb 2026" in forecast.text

    monday = datetime(2026, 6, 1, tzinfo=UTC)
    await fleet.do(ScheduleRemoval(product="shop", version="1.0.0", at=monday))
    pages = [
        await operator.get("/products/shop/forecast", **{"from": day}) for day in ("2026-04-27", "2026-06-01")
    ]
    assert ["2 instances to 1.1.0" in words(page) for page in pages] == [False, True]

    await site.publish("1.0.1", requires_region=True)
    await site.support("1.0.1", "1.1.0")
    assert (await site.instance("acme")).status == "needs-config"
    assert "-upgrade-1.0.1@" in (await fleet.send(GetCalendar(instance="acme"))).ics.replace("\r\n ", "")


async def test_a_release_from_before_the_irreversible_warning_is_inspected_for_it(fleet, site):
    files = {"config.yaml": SCHEMA, "shop.yaml": MANIFESTS, "job.yaml": DROP_TABLE}
    published = await fleet.do(PublishRelease(product="shop", version="1.0.1", files=files))
    await fleet.emit(ReleasePublished(product="shop", version="1.0.1", digest=published.digest))
    await fleet.do(UpdateInstance(instance="acme", hold=True))
    await site.support("1.0.1", "1.1.0")
    assert not (await site.instance("acme")).path[0].irreversible

    def migrate(tx):
        with Operations.context(MigrationContext.configure(tx.db)):
            import_module("fleetline_config.migrations.0006_inspect_stored_releases").upgrade()

    await fleet.running["config"].store.write(migrate)
    await fleet.settle()
    assert [step.irreversible for step in (await site.instance("acme")).path] == [True, False]
