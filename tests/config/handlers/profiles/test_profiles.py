"""Profiles over a real bus, with the test in the parts of policy and stage."""

import pytest
import yaml
from sqlalchemy import text

from fleetline.contracts.common import RotateKey
from fleetline.contracts.config import (
    MASK,
    DeploymentRequested,
    DeployVersion,
    DiffConfig,
    DiffProfile,
    DownloadVersion,
    ExplainConfig,
    ExtractProfile,
    FetchBundle,
    FindCommonValues,
    GetChartValues,
    GetConfig,
    GetConfigForm,
    GetProfile,
    ListConfigHistory,
    ListProfiles,
    PreviewProfile,
    ProfileRefused,
    ProfileSaved,
    ProfileUnchanged,
    RemoveProfile,
    RestoreProfile,
    RevealConfig,
    SaveConfig,
    SaveProfile,
    ValuesYaml,
)
from fleetline.contracts.errors import Conflict, Invalid
from fleetline.contracts.policy import (
    InstanceRemoved,
    InstanceUpdated,
    LabelsAnnounced,
    ProfileAssigned,
    ProfileDeployed,
)
from fleetline.contracts.stage import StageVersionCreated, StageVersionFailed
from fleetline.runtime.secrets.keyring import Keyring
from fleetline_config.store.tables import revisions
from tests.config.charts import chart_files
from tests.config.shop import ACME, APP, REGION, files
from tests.runtime.scheduling.test_rotation import add_key
from tests.support.charts import need_helm

EU = {"product": "shop", "profile": "eu"}


async def save(shop, values=None, **fields):
    return await shop.fleet.do(SaveProfile(**EU | fields, values=values))


async def assign(shop, revision, **instance):
    event = ProfileAssigned(
        **ACME | instance, profile="eu", revision=revision, assignment_id=f"as-{revision}"
    )
    await shop.fleet.emit(event)


async def roll_out(shop, revision):
    await assign(shop, revision)
    await shop.report()
    await shop.fleet.emit(ProfileDeployed(**EU, revision=revision))


async def update(shop, labels=(), settings=()):
    fields = {"window": "always", "hold": False, "auto_minor": False}
    await shop.fleet.emit(InstanceUpdated(**ACME, **fields, labels=dict(labels), settings=dict(settings)))


async def explained(shop):
    found = await shop.fleet.send(ExplainConfig(instance="acme", deployed=True))
    return {
        item.name: [(each.kind, each.value) for each in (item.source, *item.overrides)]
        for item in found.items
    }


async def test_a_saved_revision_reaches_no_instance_not_even_at_an_upgrade(fleet, shop):
    await shop.install()
    await save(shop, {"title": "Europe", "password": "hunter2"}, priority=3, min_version="1.0")
    [event] = await fleet.events(ProfileSaved)
    assert (event.revision, event.priority, event.min_version) == (1, 3, "1.0")
    assert "Europe" not in event.model_dump_json()
    assert (await fleet.send(GetProfile(**EU))).values == {"title": "Europe", "password": MASK}
    assert not (await save(shop, {"password": MASK})).is_new

    await shop.publish("1.1.0")
    await shop.upgrade("1.1.0")
    assert (await shop.data())["title"] == "Shop"


async def test_an_assignment_deploys_only_the_profile_and_the_override_outlasts_an_upgrade(fleet, shop):
    await shop.publish("1.0.0", files() | {"app.yaml": APP + '  zone: z-repl{{ Setting "zone" }}\n'})
    await shop.onboard(settings={"zone": "a"})
    await shop.save({"replicas": "7"}, deployed=True, deploy=True)
    await shop.report()
    await shop.save({"password": "held-back"}, deployed=True)
    await update(shop, settings={"zone": "b"})
    await save(shop, {"title": "Europe", "replicas": "2"})

    await assign(shop, 1)
    request, data = await shop.requested(), await shop.data()
    assert (request.purpose, request.upgrade_id, request.config_sequence) == ("config", "as-1", 3)
    assert (data["title"], data["replicas"], data["password"], data["zone"]) == ("Europe", "7", "", "z-a")
    await shop.report()
    history = (await fleet.send(ListConfigHistory(instance="acme"))).items
    assert [(len(each.profiles), each.current) for each in history[2:]] == [(0, True), (1, False)]
    assert (await explained(shop))["replicas"] == [("instance", "7"), ("profile", "2"), ("default", "1")]

    diff = await fleet.send(
        DiffConfig(instance="acme", from_={"sequence": 0, "config_sequence": 3}, to={"sequence": 0})
    )
    assert (diff.settings, diff.profiles) == (["zone"], [])
    assert "-  zone: z-a\n+  zone: z-b\n" in diff.rendered

    deployed = await fleet.do(DeployVersion(instance="acme", deployed=True))
    assert deployed.config_sequence == (await shop.requested()).config_sequence == 4
    assert (await shop.data())["title"] == "Europe"
    await shop.report()
    assert (await fleet.send(ExplainConfig(instance="acme"))).pending.settings == []

    await shop.publish("1.1.0")
    await shop.upgrade("1.1.0")
    assert [(await shop.data())[name] for name in ("title", "replicas")] == ["Europe", "7"]
    await shop.report()
    await shop.save(unset=["replicas"], deployed=True, deploy=True)
    assert (await shop.data())["replicas"] == "2"


async def test_each_assignment_has_one_answer(fleet, shop):
    await shop.publish("1.0.0", files(REGION))
    await shop.onboard()
    await save(shop, {"region": "eu"})
    assert await fleet.events(DeploymentRequested) == []
    await fleet.emit(ProfileDeployed(**EU, revision=1))
    await fleet.settle()
    assert (await shop.requested()).purpose == "install"

    await save(shop, {"title": "Shop"})
    await assign(shop, 2)
    await shop.report()
    await assign(shop, 2)
    await fleet.do(RemoveProfile(**EU))
    await assign(shop, 3)

    refusals = [(each.revision, each.busy, each.missing) for each in await fleet.events(ProfileRefused)]
    assert refusals == [(2, True, []), (3, False, ["region"])]
    assert [each.assignment_id for each in await fleet.events(ProfileUnchanged)] == ["as-2"]
    assert len(await fleet.events(DeploymentRequested)) == 1


async def test_a_rollback_restores_the_earlier_pins_and_a_failure_is_mended_by_a_deployment(fleet, shop):
    await shop.install()
    await save(shop, {"title": "good"})
    await roll_out(shop, 1)
    good = await shop.requested()
    await save(shop, {"title": "bad"})
    await assign(shop, 2)
    await shop.report()

    await shop.report(StageVersionCreated, good, purpose="rollback", upgrade_id=None)
    await shop.report(request=good, purpose="rollback", upgrade_id=None)
    await shop.save({"replicas": "3"}, deployed=True, deploy=True)
    assert (await shop.data())["title"] == "good"
    await shop.report()

    await assign(shop, 2)
    await shop.report(StageVersionFailed, reason="it broke")
    assert (await fleet.do(RestoreProfile(**EU, revision=1))).revision == 3
    await assign(shop, 3)
    assert ((await shop.requested()).upgrade_id, (await shop.data())["title"]) == ("as-3", "good")
    assert '-title: "bad"\n+title: "good"' in (await fleet.send(DiffProfile(**EU, from_revision=2))).values


async def test_labels_show_their_effect_before_a_deployment_and_a_removal_takes_the_values_away(fleet, shop):
    await shop.install()
    await save(shop, {"title": "Europe"}, selector="region=eu")
    await fleet.emit(ProfileDeployed(**EU, revision=1))
    await update(shop, labels={"region": "eu"})
    pending = (await fleet.send(ExplainConfig(instance="acme"))).pending
    assert (pending.values, pending.profiles, (await shop.data())["title"]) == (["title"], ["eu"], "Shop")
    await fleet.do(DeployVersion(instance="acme"))
    assert (await shop.data())["title"] == "Europe"
    await shop.report()

    await fleet.do(RemoveProfile(**EU))
    await assign(shop, 2)
    await shop.report()
    await shop.save({"replicas": "2"}, deployed=True, deploy=True)
    assert (await shop.data())["title"] == "Shop"
    assert len((await fleet.send(ListProfiles(product="shop"))).items) == 1
    await fleet.emit(ProfileDeployed(**EU, revision=2))
    assert (await fleet.send(ListProfiles(product="shop"))).items == []


async def test_a_profile_is_checked_against_the_releases_that_run_and_keeps_to_its_range(fleet, shop):
    await shop.install()
    await shop.publish("1.1.0", files(REGION))
    for values in ({"replicas": "many"}, {"titel": "x"}):
        with pytest.raises(Invalid) as refused:
            await save(shop, values)
        assert refused.value.details[0].field in values
    with pytest.raises(Invalid):
        await save(shop, {"title": "x"}, min_version="1.1", max_version="1.0.9")
    assert len((await save(shop, {"region": "eu", "title": "New"})).warnings) == 1
    assert (await save(shop, min_version="1.1")).warnings == []
    with pytest.raises(Conflict):
        await save(shop, {"title": "x"}, expected_revision=1)

    await fleet.emit(ProfileDeployed(**EU, revision=2))
    assert (await fleet.send(GetConfig(instance="acme"))).values["title"] == "Shop"
    await shop.upgrade("1.1.0")
    assert ((await shop.requested()).version, (await shop.data())["title"]) == ("1.1.0", "New")
    assert len((await save(shop, merge=False)).warnings) == 1


async def test_a_profile_wins_over_the_schemas_initial_value_but_not_over_a_generated_one(fleet, shop):
    await shop.publish("1.0.0", files({"name": "mode", "value": "slow"}))
    await shop.onboard()
    await shop.report()
    token = (await shop.data())["token"]
    await save(shop, {"mode": "fast", "token": "shared"})
    await roll_out(shop, 1)
    assert ((await explained(shop))["mode"][0], (await shop.data())["token"]) == (("profile", "fast"), token)
    await shop.save({"mode": "slow"}, deployed=True, deploy=True)
    assert (await explained(shop))["mode"][0] == ("instance", "slow")


async def test_a_form_cannot_be_used_to_guess_a_profiles_secret(fleet, shop):
    probe = {"name": "probe", "when": 'repl{{ eq (ConfigOption "password") (ConfigOption "title") }}'}
    await shop.publish("1.0.0", files(probe))
    await save(shop, {"password": "hunter2"})
    await fleet.emit(ProfileDeployed(**EU, revision=1))
    await shop.onboard()
    form = await fleet.send(GetConfigForm(instance="acme", values={"title": "hunter2"}))
    items = {item.name: item for item in form.groups[0].items}
    assert (items["probe"].applies, items["password"].default, items["password"].is_set) == (
        False,
        MASK,
        False,
    )


async def test_common_values_move_into_a_profile_with_no_change_to_a_manifest(fleet, shop):
    await shop.publish("1.0.0")
    for name, replicas in (("globex", "5"), ("initech", "5"), ("acme", "6")):
        await shop.onboard(**{"instance": name, "uid": name} if name != "acme" else {})
        values = {"title": "Same", "password": "hunter2", "replicas": replicas}
        await fleet.do(SaveConfig(instance=name, deployed=True, deploy=True, values=values))
        await shop.report()
    before = await shop.requested()
    common = await fleet.send(FindCommonValues(product="shop"))
    assert (common.instances, common.values) == (3, {"password": MASK, "title": "Same"})

    await fleet.do(ExtractProfile(**EU))
    [effect] = (await fleet.send(PreviewProfile(**EU))).effects
    assert (len(effect.instances), effect.changed, effect.overridden) == (3, [], [])
    await roll_out(shop, 1)
    assert (await shop.requested()).digest == before.digest
    assert (await explained(shop))["password"] == [("profile", MASK)]

    await assign(shop, 1, instance="initech", uid="initech")
    await fleet.do(SaveConfig(instance="globex", deployed=True, deploy=True, values={"title": "Mine"}))
    await save(shop, {"title": "Next"})
    effects = (await fleet.send(PreviewProfile(**EU))).effects
    assert [(each.instances, each.changed, each.overridden) for each in effects] == [
        (["acme", "initech"], ["title"], []),
        (["globex"], [], ["title"]),
    ]
    assert '+  title: "Next"' in effects[0].diff.rendered


async def test_common_values_follow_the_labels_and_a_preview_names_an_unreadable_instance(fleet, shop):
    async def selected(selector):
        return (await fleet.send(FindCommonValues(product="shop", selector=selector))).instances

    await shop.publish("1.0.0")
    await shop.onboard(labels={"tier": "dev"})
    await shop.onboard(instance="globex", uid="globex", labels={"tier": "prod"})
    assert [await selected(each) for each in ("tier", "tier=prod", "tier!=prod", "!region")] == [2, 1, 1, 2]
    await fleet.emit(LabelsAnnounced(**ACME, labels={"tier": "prod", "region": "eu"}))
    assert [await selected(each) for each in ("tier=prod", "!region")] == [2, 1]

    await save(shop, {"title": "Shared"})
    damage = text("UPDATE instances SET state = '{}' WHERE name = 'acme'")
    await fleet.running["config"].store.write(lambda tx: tx.db.execute(damage).rowcount)
    preview = await fleet.send(PreviewProfile(**EU))
    assert ([effect.instances for effect in preview.effects], preview.unreadable) == ([["globex"]], ["acme"])
    assert await selected("!region") == 1
    with pytest.raises(Conflict, match="acme"):
        await selected("tier=prod")


async def test_a_charts_tree_is_layered_by_priority_and_its_secrets_stay_masked(fleet, shop):
    need_helm()
    await shop.publish("1.0.0", chart_files())
    await save(shop, values_yaml=[ValuesYaml(text="replicas: 4\nquota: 4\ndb: {password: hunter2}")])
    await save(shop, {"replicas": "2", "ui.title": "Base"}, profile="zone", priority=-1)
    with pytest.raises(Invalid):
        await save(shop, {"replicas": "10"})
    for name in ("eu", "zone"):
        await fleet.emit(ProfileDeployed(product="shop", profile=name, revision=1))
    await shop.onboard()
    await shop.save(set_values=["quota=9"], deployed=True, deploy=True)

    bundle = await fleet.send(FetchBundle(digest=(await shop.requested()).digest))
    data = yaml.safe_load(bundle.files["chart.yaml"])["data"]
    assert [data[name] for name in ("replicas", "quota", "title", "password")] == [
        "4",
        "9",
        "Base",
        "aHVudGVyMg==",
    ]
    assert (await explained(shop))["replicas"] == [("profile", "4"), ("profile", "2"), ("default", "1")]
    assert (await fleet.send(GetChartValues(instance="acme"))).values_yaml == "quota: 9\n"
    archive = str((await fleet.send(DownloadVersion(instance="acme"))).files)
    assert ("hunter2" in archive, "aHVudGVyMg" in archive, "Base" in archive) == (False, False, True)


async def test_an_adopted_instance_moves_its_values_into_a_profile_without_a_deployment(fleet, shop):
    await shop.publish("1.0.0")
    await shop.onboard(adopt=True)
    await shop.save({"title": "Live", "token": "theirs"}, deployed=True)
    await fleet.do(ExtractProfile(**EU))
    assert (await fleet.send(GetProfile(**EU))).values == {"title": "Live"}
    await assign(shop, 1)
    assert (await shop.requested()).purpose == "adoption"
    assert (await explained(shop))["title"][0] == ("profile", "Live")

    await save(shop, {"title": "Next"})
    await assign(shop, 2)
    assert [(await shop.data())[name] for name in ("title", "token")] == ["Next", "theirs"]


async def test_deltas_and_profiles_outlast_a_key_rotation_and_a_purge_leaves_the_profile(fleet, shop):
    await shop.install()
    for number in "23":
        await save(shop, {"password": "p" * 3_000, "replicas": number})
        await shop.save({"title": "t" * 3_000, "token": number}, deployed=True, deploy=True)
        await shop.report()
    await roll_out(shop, 2)
    before = (await fleet.send(RevealConfig(instance="acme"))).values
    assert (before["replicas"], before["token"], len(before["password"])) == ("3", "3", 3_000)

    key = add_key(path := fleet.settings.key_path)
    await fleet.do(RotateKey(key=key), to="config")
    await fleet.stop("config")
    Keyring.load(path).back_to({key}).save(path)
    await fleet.start("config")
    assert (await fleet.send(RevealConfig(instance="acme"))).values == before

    await fleet.emit(InstanceRemoved(**ACME, purge=True, left=[]))
    left = await fleet.running["config"].store.read(lambda view: view.db.execute(revisions.select()).all())
    assert (left, (await fleet.send(GetProfile(**EU))).values["replicas"]) == ([], "3")
