"""Deleting what was published or listed by mistake, changing a placement, and release notes."""

import pytest

from fleetline.contracts.config import (
    DownloadVersion,
    GetEditablePaths,
    GetRelease,
    ListReleases,
    PrepareVersion,
    PublishRelease,
    ReleaseDeletionRefused,
    SetEditablePaths,
)
from fleetline.contracts.errors import Conflict, Invalid, NotFound
from fleetline.contracts.notifier import ListDestinations, ListNotices, SetDestination
from fleetline.contracts.placement import CustomPlacement, KubernetesPlacement
from fleetline.contracts.policy import (
    DeleteProduct,
    DeleteRelease,
    GetSupportedVersions,
    GetUpgradeGraph,
    ListProducts,
    ListWithdrawals,
    PatchPlacement,
    RemoveInstance,
    RequestUpgrade,
    ScheduleRemoval,
    SetSupportedVersions,
    UpgradeStarted,
    WithdrawVersion,
)
from fleetline.contracts.routing import ConfigureRouting, GetRouting, RoutesApplied
from fleetline.contracts.stage import GetStage, ListStageVersions
from fleetline.contracts.work import ClaimWork, Outcome, ReportWork, Sighting
from fleetline_config.store.tables import blobs, instances
from tests.dashboard.site import Site
from tests.support.postgres import sqlite_only

NOTED = (
    "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: n}\ndata:\n  notes: repl{{ ReleaseNotes | toJson }}\n"
)


@pytest.fixture
async def site(fleet):
    await fleet.start()
    return await Site(fleet).populate()


async def rows(fleet, table):
    return await fleet.running["config"].store.read(lambda view: len(view.db.execute(table.select()).all()))


async def test_a_release_is_deleted_only_if_nothing_uses_or_pins_it(fleet, site):
    files_before = await rows(fleet, blobs)
    await site.publish("1.2.0")
    await site.publish("12.0.0", requires_region=True)
    await fleet.do(PrepareVersion(instance="acme", version="1.2.0"))
    await site.support("1.0.1", "1.1.0")
    for in_use in ("1.0.0", "1.1.0"):
        with pytest.raises(Conflict):
            await fleet.send(DeleteRelease(product="shop", version=in_use))

    await fleet.do(DeleteRelease(product="shop", version="1.2.0"))
    assert [each.version for each in await fleet.events(ReleaseDeletionRefused)] == ["1.2.0"]
    assert (await fleet.send(GetRelease(product="shop", version="1.2.0"))).pinned_by == ["acme"]

    await fleet.send(DeleteRelease(product="shop", version="12.0.0"))
    await site.support("1.0.1", "1.1.0", "1.2.0", "12.0.0")
    steps = (await fleet.send(GetUpgradeGraph(instance="acme"))).steps
    assert [step.version for step in steps if step.published] == ["1.1.0", "1.2.0"]
    assert await rows(fleet, blobs) == files_before
    await site.publish("12.0.0")


async def test_a_deleted_product_leaves_nothing_to_the_next_of_its_name(fleet, site):
    routing = {
        "namespace": "consoles",
        "host": "shop.test",
        "name": "console",
        "image": "c:{version}",
        "port": 80,
    }
    await fleet.do(ConfigureRouting(product="shop", **routing))
    await fleet.do(SetEditablePaths(product="shop", paths=["replicas"]))
    await fleet.do(ScheduleRemoval(product="shop", version="1.0.0", at="2026-06-01T00:00Z"))
    await site.publish("1.2.0")
    await fleet.do(WithdrawVersion(product="shop", version="1.2.0", reason="bad"))
    with pytest.raises(Conflict):
        await fleet.send(DeleteProduct(product="shop"))
    for name in ("acme", "globex"):
        await fleet.do(RemoveInstance(instance=name))
    await fleet.do(SetDestination(product="shop", name="team", url="json://localhost/unused"))

    await fleet.do(DeleteProduct(product="shop"))
    await fleet.advance(days=200)
    assert (await fleet.items(ListProducts()), await fleet.items(ListReleases())) == ([], [])
    assert (await rows(fleet, blobs), await rows(fleet, instances)) == (0, 0)
    assert (await fleet.events(RoutesApplied))[-1].consoles == []
    for query in (GetRouting(product="shop"), ListDestinations(product="shop")):
        with pytest.raises(NotFound):
            await fleet.send(query)

    await site.publish("1.2.0")
    await site.support("1.2.0")
    await site.onboard("acme")
    await fleet.settle()
    assert (await site.instance("acme")).version == "1.2.0"
    reused = await fleet.send(GetRouting(product="shop"))
    assert (reused.consoles, reused.settings, reused.plan) == (["1.2.0"], None, None)
    assert (await fleet.send(GetEditablePaths(product="shop"))).paths == []
    assert await fleet.items(ListDestinations(product="shop")) == []
    assert (await fleet.send(ListWithdrawals(product="shop"))).items == []


@sqlite_only
async def test_what_is_published_straight_after_a_deletion_stays(fleet):
    await fleet.start()
    site = Site(fleet)
    await site.publish("1.0.0", product="shpo")
    await fleet.stop("policy")
    await site.publish("1.1.0", product="shpo")
    await fleet.start("policy")
    assert (await fleet.send(DeleteProduct(product="shpo"))).releases == ["1.0.0", "1.1.0"]
    await site.publish("1.0.0", product="shpo")
    await fleet.do(SetSupportedVersions(product="shpo", versions=["1.0.0"]))
    assert [each.version for each in await fleet.items(ListReleases())] == ["1.0.0"]
    assert len((await fleet.send(GetSupportedVersions(product="shpo"))).versions) == 1


@sqlite_only
async def test_release_notes_reach_offers_paths_and_templates(fleet, site):
    release = PublishRelease(
        product="shop", version="1.0.1", files={"n.yaml": NOTED}, notes="Faster.\nSafer."
    )
    await fleet.send(release)
    await fleet.send(release.model_copy(update={"notes": None}))
    with pytest.raises(Conflict):
        await fleet.send(release.model_copy(update={"notes": "Other."}))
    await site.onboard("initech", version="1.0.0", window="Sat 02:00-03:00")
    await fleet.settle()
    await site.support("1.0.1", "1.1.0")

    (offer,) = await fleet.items(ListNotices(instance="initech", kind="version-supported"))
    assert offer.body.endswith("> Faster.\n> Safer.")
    steps = (await fleet.send(GetUpgradeGraph(instance="initech"))).steps
    assert [step.notes for step in steps] == ["Faster.\nSafer.", None]
    files = (await fleet.send(DownloadVersion(instance="acme", deployed=True))).files
    assert r"Faster.\nSafer." in files["base/n.yaml"]


@sqlite_only
async def test_dry_runs_of_an_upgrade_and_a_removal_change_nothing(fleet, site):
    before = await site.instance("acme")
    assert (await fleet.do(RequestUpgrade(instance="acme", dry_run=True))).upgrade.started
    await fleet.do(RemoveInstance(instance="acme", resources="delete", dry_run=True))
    assert (await site.instance("acme"), await fleet.events(UpgradeStarted)) == (before, [])


@sqlite_only
async def test_deadlines_change_with_no_deployment(fleet, site):
    await site.onboard("initech", placement=CustomPlacement(name="mine"), deploy=False)
    await fleet.do(PatchPlacement(instance="initech", deadline="PT1H"))
    for refusal, patch in [
        (Conflict, PatchPlacement(instance="initech", deadline="PT2H", expected={"deadline": "PT15M"})),
        (Invalid, PatchPlacement(instance="initech", context="other")),
        (Invalid, PatchPlacement(instance="acme", deadline="PT1H")),
    ]:
        with pytest.raises(refusal):
            await fleet.send(patch)
    assert (await site.instance("initech")).placement.deadline == "PT1H"
    assert (await fleet.send(GetStage(instance="initech"))).desired is None


@sqlite_only
async def test_a_context_changes_only_if_the_cluster_is_the_same(fleet):
    """The test is the executor."""
    await fleet.start("policy", "config", "stage")
    site = Site(fleet)
    await site.publish("1.0.0")
    await site.support("1.0.0")
    await site.onboard("acme", placement=KubernetesPlacement(context="prdo", helm="template"))
    await fleet.settle()

    async def report(**outcome):
        claim = ClaimWork(target="kubernetes", executor="test")
        (work,) = (await fleet.send(claim, to="stage")).items
        await fleet.do(
            ReportWork(token=work.token, outcome=Outcome(state="succeeded", **outcome)), to="stage"
        )
        return work.placement.context

    await fleet.do(PatchPlacement(instance="acme", context="prod"))
    assert [await report(), await report()] == ["prod", "prod"]
    uid = (await site.instance("acme")).uid

    for found in (Sighting(), Sighting(uid=uid), None):
        await fleet.do(PatchPlacement(instance="acme", context="other"))
        await (report(found=found) if found else fleet.advance(minutes=2))
        acme = await site.instance("acme")
        assert (acme.placement.context, bool(acme.placement_check.refusal)) == ("prod", True)

    await fleet.do(PatchPlacement(instance="acme", context="renamed"))
    assert await report(found=Sighting(uid=uid, is_original=True)) == "renamed"
    acme = await site.instance("acme")
    assert (acme.placement.context, acme.placement_check) == ("renamed", None)
    assert [each.state for each in await fleet.items(ListStageVersions(instance="acme"))] == ["active"]
