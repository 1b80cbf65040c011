"""The audit trail of a real fleet: on the bus, on its page and in its files."""

import csv
import io

import pytest

from fleetline.contracts.audit import SecretRevealed
from fleetline.contracts.config import (
    MASK,
    DownloadVersion,
    RestoreConfig,
    RevealConfig,
    SaveConfig,
    SaveProfile,
)
from fleetline.contracts.dashboard import IssueToken, ReadTrail, digest_of, new_secret
from fleetline.contracts.deployer import ContainerLog, PodLogs, ReadPodLogs
from fleetline.contracts.errors import Refusal
from fleetline.contracts.grants import FleetPart
from fleetline.contracts.messages import SERVICES
from fleetline.contracts.policy import (
    ConfigureProduct,
    RemoveInstance,
    RequestUpgrade,
    SetSupportedVersions,
    UpdateInstance,
)
from fleetline.contracts.stage import ReportHealth, RevealFailure, RollBack
from fleetline_deployer.handlers.commands import Commands
from tests.dashboard.site import SECRET
from tests.dashboard.visitor import words


async def trail(fleet, **filters):
    return await fleet.items(ReadTrail(**filters))


def changes(act):
    return {each.path: (each.before, each.after) for each in act.changes}


def followed(act):
    return [each.event for each in act.followed]


async def test_a_line_has_who_and_the_values_before_and_after_and_outlives_its_instance(
    fleet, site, operator
):
    await fleet.advance(seconds=1)
    values = {"greeting": "hi", "api_key": "another-secret"}
    await operator.call(
        "config/SaveConfig", instance="acme", deployed=True, values=values, deploy=True, actor="x"
    )
    await fleet.advance(seconds=1)
    await fleet.do(UpdateInstance(instance="acme", hold=True, labels={"tier": "gold"}, actor="the-ceo"))
    await fleet.advance(seconds=1)
    await fleet.do(RollBack(instance="acme"))

    back, update, save = (await trail(fleet, instance="acme"))[:3]
    assert (save.person, save.verified, save.bypassed, save.command) == (
        "platform-team",
        True,
        False,
        "SaveConfig",
    )
    assert changes(save) == {"api_key": (MASK, MASK), "greeting": (None, "hi")}
    assert "StageVersionActivated" in followed(save)
    assert (update.person, update.verified, update.bypassed) == ("the-ceo", False, True)
    assert changes(update) == {"hold": ("false", "true"), "labels.tier": ("operator-label", "gold")}
    assert changes(back) == {"config_sequence": ("2", "1")}

    await fleet.advance(seconds=1)
    await fleet.do(RestoreConfig(instance="acme", deployed=True, config_sequence=2))
    await fleet.do(SaveProfile(product="shop", profile="eu", values={"greeting": "hallo", "api_key": "k"}))
    profile, restore = (await trail(fleet, product="shop"))[:2]
    assert changes(profile) == {"api_key": (None, MASK), "greeting": (None, "hallo")}
    assert changes(restore)["greeting"] == (None, "hi")

    await fleet.do(RemoveInstance(instance="acme"))
    assert await trail(fleet, person="platform-team", product="shop") == [save]
    await fleet.do(RemoveInstance(instance="globex", purge=True))
    (purged,) = [act for act in await trail(fleet, instance="globex") if act.command == "SaveConfig"]
    assert (purged.person, changes(purged)) == ("tester", {"api_key": (None, None)})
    for service in SERVICES:
        logged = "".join(event.model_dump_json() for event in await fleet.log(service))
        assert not [value for value in (SECRET, "another-secret", "hallo") if value in logged]


async def test_an_automatic_upgrade_and_its_rollback_name_whoever_listed_the_version(fleet, site, operator):
    await fleet.do(ConfigureProduct(product="shop", verify_for="PT10M", auto_rollback=True))
    for name in ("acme", "globex"):
        await fleet.do(UpdateInstance(instance=name, window="Sat 02:00-04:00 UTC"))
    await site.publish("1.0.1")
    await operator.call("policy/SetSupportedVersions", product="shop", versions=["1.0.1", "1.1.0"])
    await fleet.do(RequestUpgrade(instance="globex", when="window", actor="support"))
    await fleet.do(UpdateInstance(instance="acme", window="Sat 01:00-04:00 UTC", actor="bystander"))
    await fleet.advance(days=2, hours=3)
    await fleet.do(
        ReportHealth(instance="acme", source="probe", health="unhealthy", reason="500", actor="probe")
    )

    (listing,) = await trail(fleet, instance="acme", person="platform-team")
    assert {"versions.1.0.0", "versions.1.0.1"} <= changes(listing).keys()
    assert {"UpgradeStarted", "AutomaticRollbackStarted", "UpgradeFailed"} <= set(followed(listing))
    assert followed(listing).count("StageVersionActivated") == 2
    (event,) = [each for each in await fleet.log("stage") if each.name == "AutomaticRollbackStarted"]
    assert (event.actor, event.initiator, event.verified) == ("fleetline", "platform-team", True)
    (request,) = await trail(fleet, person="support")
    assert "UpgradeStarted" in followed(request)
    for person in ("bystander", "probe"):
        (act,) = await trail(fleet, person=person)
        assert not {"UpgradeStarted", "AutomaticRollbackStarted"} & set(followed(act))


async def test_each_reading_of_a_secret_is_logged_by_the_time_that_it_is_answered(fleet, site):
    readings = [
        RevealConfig(instance="acme", id="again"),
        RevealConfig(instance="acme", id="again"),
        DownloadVersion(instance="acme", decrypt=True),
        DownloadVersion(instance="acme", for_kots=True),
    ]
    await fleet.send(DownloadVersion(instance="acme"))
    for count, reading in enumerate(readings, 1):
        await fleet.send(reading)
        assert [each.names for each in await fleet.events(SecretRevealed, of="config")] == [
            ["api_key"]
        ] * count
    await fleet.send(RevealFailure(instance="acme"))
    acts = [act for act in await trail(fleet, instance="acme") if act.event == "SecretRevealed"]
    assert sorted(act.command for act in acts) == ["DownloadVersion"] * 2 + ["RevealConfig"] * 2 + [
        "RevealFailure"
    ]


async def test_refusals_by_the_dashboard_and_by_a_service_are_each_one_line(fleet, site, customer):
    await customer.call("policy/RemoveInstance", instance="acme")
    await customer.call("policy/RequestUpgrade", instance="globex")
    await customer.get("/audit")
    await customer.call(
        "policy/RequestUpgrade", instance="acme", version="1.1.0", when="2020-01-01T00:00:00Z"
    )
    acts = [act for act in await trail(fleet, person="acme-admin") if act.refused]
    assert sorted((act.command, act.instance or "", act.verified) for act in acts) == [
        ("GET /audit", "", True),
        ("RemoveInstance", "acme", True),
        ("RequestUpgrade", "acme", True),
        ("RequestUpgrade", "globex", True),
    ]
    with pytest.raises(Refusal):
        await fleet.send(SaveConfig(instance="acme", values={"replicas": "pasted-secret"}, actor="slip"))
    (act,) = await trail(fleet, person="slip", product="shop")
    assert act.what == "Refused SaveConfig (invalid)"


async def test_a_reader_sees_only_their_part_of_the_fleet(fleet, site, visitors):
    await fleet.do(UpdateInstance(instance="acme", labels={"region": "eu"}))
    await fleet.do(SetSupportedVersions(product="blog", versions=["1.0.0"]))

    async def seen(part, **filters):
        return {(act.product, act.instance) for act in await trail(fleet, within=[part], **filters)}

    assert (None, None) in await seen(FleetPart())
    assert await seen(FleetPart(products=["blog"])) == {("blog", None)}
    assert await seen(FleetPart(selector="region=eu")) == {("shop", "acme")}
    assert await seen(FleetPart(selector="region=eu"), instance="globex") == set()
    await fleet.do(RemoveInstance(instance="globex"))
    await site.onboard("globex", labels={"region": "eu"})
    later = await trail(fleet, within=[FleetPart(selector="region=eu")], instance="globex")
    assert [act.command for act in later if act.instance] == ["OnboardInstance"]

    secret = new_secret()
    await fleet.send(IssueToken(name="auditor", role="viewer", products=["blog"], digest=digest_of(secret)))
    auditor = await visitors.sign_in(site.url, secret)
    for path in ("/audit", "/audit.csv", "/audit.json"):
        text = (await auditor.get(path)).text
        assert ("Set supported versions" in text, "acme" in text) == (True, False)


async def test_the_page_and_its_files_keep_text_as_text_and_say_what_is_missing(fleet, site, operator):
    await fleet.do(UpdateInstance(instance="acme", hold=True, actor="=cmd|<b>x</b>"))
    page = await operator.get("/audit", instance="acme")
    assert "=cmd|<b>x</b>" in words(page)
    assert "<b>x</b>" not in page.text
    assert "globex" not in words(page)
    assert (await operator.get("/audit.csv", since="soon")).status_code == 400

    await fleet.stop("routing")
    assert 'id="incomplete"' in (await operator.get("/audit")).text
    *rows, gap = csv.DictReader(io.StringIO((await operator.get("/audit.csv")).content.decode("utf-8-sig")))
    assert "'=cmd|<b>x</b>" in {row["person"] for row in rows}
    assert "routing" in gap["what"]
    exported = (await operator.get("/audit.json")).json()
    assert (len(exported["items"]), exported["unanswered"]) == (len(rows), ["routing"])
    assert "IssueToken" in {act["command"] for act in exported["items"]}
    assert ("SignIn", "platform-team") in {(act["command"], act["person"]) for act in exported["items"]}


async def test_pod_logs_are_logged_once_whether_read_on_the_bus_or_on_a_page(
    fleet, site, visitors, monkeypatch
):
    operator = await visitors.sign_in(site.url, (await site.token("platform-team", reveals=True))[0])

    async def from_the_cluster(self, command):
        return PodLogs(items=[ContainerLog(pod="web-0", container="web", text=SECRET)])

    monkeypatch.setattr(Commands, "_read_logs", from_the_cluster)
    await fleet.send(ReadPodLogs(instance="acme", actor="support"))
    assert SECRET in (await operator.get("/instances/acme/logs")).text
    acts = [act for act in await trail(fleet, product="shop") if act.event == "SecretRevealed"]
    assert sorted((act.person, act.verified, act.what) for act in acts) == [
        ("platform-team", True, "Read Pod logs: web-0"),
        ("support", False, "Read Pod logs: web-0"),
    ]
