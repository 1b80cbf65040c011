"""The config form saves what was edited, where it was shown, and says what runs."""

from base64 import b64encode

from fleetline.contracts.config import (
    GetConfig,
    GetConfigForm,
    ListConfigHistory,
    ListVersions,
    PrepareVersion,
    PublishRelease,
    RestoreConfig,
    RevealConfig,
    SaveConfig,
    ValueFile,
)
from fleetline.contracts.policy import RequestUpgrade
from tests.dashboard.site import SCHEMA, SECRET
from tests.dashboard.visitor import words

CONFIG, HISTORY = "/instances/acme/config", "/instances/acme/history"
LOGO = {"item:logo": ("logo.png", b"\x89PNG")}


def saving(deploy=False, **values):
    return SaveConfig(instance="acme", deployed=True, values=values, deploy=deploy)


async def in_effect(fleet, instance="acme"):
    return (await fleet.send(RevealConfig(instance=instance, deployed=True))).values


async def with_items(site, *items, **options):
    """An instance named initech, whose schema has these items too."""
    schema = SCHEMA + "".join(f"        - {item}\n" for item in items)
    files = {"config.yaml": schema, "app.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app}\n"}
    await site.fleet.send(PublishRelease(product="bank", version="1.0.0", files=files))
    await site.support("1.0.0", product="bank")
    await site.onboard("initech", product="bank", version="1.0.0", **options)
    await site.fleet.settle()
    return "/instances/initech/config"


async def test_it_saves_only_what_was_edited_and_each_kind_of_item_can_be_set_and_unset(fleet, operator):
    await fleet.do(saving(footer="a\r\nb\n", currency="USD"))
    form = await (await operator.open(CONFIG, "save")).send({"item:mail": "1"}, LOGO)
    assert (await fleet.log("config"))[-1].data["changed"] == ["logo", "mail"]
    values = await in_effect(fleet)
    assert (values["api_key"], values["logo"]) == (SECRET, b64encode(b"\x89PNG").decode())
    assert "Remove logo.png" in words(form.page)
    assert '<option value="">' in form.page.text

    form = await form.send({"clear:api_key": "1", "item:api_key": "new", "item:currency": ""})
    values = await in_effect(fleet)
    assert (values["api_key"], values["currency"]) == ("new", "EUR")
    await form.send({"clear:api_key": "1"})
    assert (await in_effect(fleet))["api_key"] == ""


async def test_a_pending_versions_form_keeps_what_is_deployed_meanwhile(fleet, operator):
    form = await operator.open(CONFIG, "save", version="1.1.0")
    await fleet.do(SaveConfig(instance="acme", values={"greeting": "theirs"}, deploy=True))
    assert (await form.send({"item:replicas": "3"})).page.is_success
    await fleet.do(RequestUpgrade(instance="acme"))
    values = await in_effect(fleet)
    assert (values["greeting"], values["replicas"]) == ("theirs", "3")


async def test_a_prepared_version_shows_what_the_upgrade_will_use_and_takes_the_old_value(fleet, operator):
    await fleet.do(saving(deploy=True, greeting="old"))
    await fleet.do(PrepareVersion(instance="acme", version="1.1.0"))
    await fleet.do(saving(deploy=True, greeting="new"))
    form = await operator.open(CONFIG, "save", sequence="1")
    assert form.fields["item:greeting"] == "new"
    assert (await fleet.send(GetConfig(instance="acme", sequence=1))).values["greeting"] == "new"

    await form.send({"item:greeting": "old"})
    await fleet.do(RequestUpgrade(instance="acme"))
    assert (await in_effect(fleet))["greeting"] == "old"


async def test_two_who_edit_a_pending_version_at_once_get_a_conflict(fleet, operator, customer):
    first, second = [await who.open(CONFIG, "save", version="1.1.0") for who in (operator, customer)]
    await first.send({"item:greeting": "first"})
    second = await second.send({"item:greeting": "second"})

    assert (second.page.status_code, second.fields["item:greeting"]) == (409, "second")
    assert "first you changed this too" in words(second.page)
    assert (await fleet.send(GetConfig(instance="acme", sequence=1))).values["greeting"] == "first"


async def test_a_form_left_open_across_an_upgrade_comes_back_on_the_new_version(fleet, operator):
    forms = [await operator.open(CONFIG, "save", **choice) for choice in ({"version": "1.1.0"}, {})]
    await fleet.do(RequestUpgrade(instance="acme"))
    for shown in forms:
        form = await shown.send({"item:greeting": "mine"})
        assert (form.page.status_code, form.fields["sequence"]) == (409, "1")

    await form.send()
    assert (await in_effect(fleet))["greeting"] == "mine"
    assert (await fleet.send(GetConfig(instance="acme", sequence=0))).values["greeting"] == "hello"


async def test_a_conflict_names_the_password_and_the_file_that_the_other_changed(fleet, operator):
    form = await operator.open(CONFIG, "save")
    logo = {"logo": ValueFile(filename="theirs.png", content="x")}
    await fleet.do(saving(api_key="their-secret").model_copy(update={"value_files": logo}))
    page = (await form.send({"item:api_key": "my-secret"})).page

    assert "API key another secret value you changed this too Logo theirs.png" in words(page)
    assert "my-secret" not in page.text
    assert "their-secret" not in page.text


async def test_a_computed_default_still_follows_its_source_after_a_refused_save(fleet, site, operator):
    url = """{name: url, type: text, default: 'postgres://repl{{ ConfigOption "host" }}/shop'}"""
    form = await operator.open(await with_items(site, "{name: host, type: text}", url), "save")
    form = await form.send({"item:host": "one", "item:replicas": "many"})
    assert (form.page.status_code, form.fields["item:url"]) == (400, "postgres://one/shop")

    await (await form.send({"item:replicas": "2"})).send({"item:host": "two"})
    assert (await in_effect(fleet, "initech"))["url"] == "postgres://two/shop"


async def test_a_customer_cannot_deploy_the_operators_undeployed_edit(fleet, customer):
    await fleet.do(saving(internal="not-yet"))
    form = await (await customer.open(CONFIG, "save")).send({"item:greeting": "hi"}, deploy="1")
    assert (form.page.status_code, form.fields["item:greeting"]) == (403, "hi")
    assert "internal" not in (await customer.call("config/GetConfigForm", instance="acme")).text

    await fleet.do(saving(deploy=True))
    form = await (await customer.open(CONFIG, "save")).send({"item:greeting": "hi"}, LOGO, deploy="1")
    assert "Deploying" in form.page.text


async def test_what_runs_is_marked_and_a_saved_revision_is_compared_with_it_and_deployed(fleet, operator):
    async def running():
        await fleet.settle()
        version = (await fleet.items(ListVersions(instance="acme")))[0]
        return version.running_config_sequence, version.undeployed

    await fleet.do(saving(greeting="saved"))
    await fleet.do(saving(replicas="2"))
    assert await running() == (1, True)
    assert (await fleet.send(GetConfigForm(instance="acme"))).undeployed == ["greeting", "replicas"]
    assert 'value="0/1" selected' in (await operator.get(HISTORY)).text
    assert 'id="left-behind"' in (await operator.get("/instances/acme")).text

    outdated = await operator.open(CONFIG, "deploy")
    await fleet.do(saving(replicas="3"))
    current = await outdated.send()
    assert (current.page.status_code, await running()) == (409, (1, True))
    await current.send()
    assert await running() == (4, False)
    assert 'id="left-behind"' not in (await operator.get("/instances/acme")).text


async def test_a_revision_is_compared_with_the_one_that_it_was_made_from(fleet, operator):
    await fleet.do(saving(greeting="abandoned"))
    outdated = await operator.open(HISTORY, "restore")
    await fleet.do(RestoreConfig(instance="acme", deployed=True, config_sequence=1))
    await fleet.do(saving(deploy=True, replicas="2"))

    entries = await fleet.items(ListConfigHistory(instance="acme"))
    assert [each.parent and each.parent.config_sequence for each in entries] == [None, 0, 1, 1]
    assert [each.running for each in entries] == [False, False, False, True]
    assert "abandoned" not in (await operator.get(HISTORY)).text
    assert (await outdated.send()).page.status_code == 409


async def test_an_adopted_instance_has_a_field_for_each_hidden_value_that_it_needs(fleet, site, operator):
    item = "{name: salt, type: password, hidden: true, readonly: true, value: 'repl{{ RandomString 9 }}'}"
    form = await operator.open(await with_items(site, item, adopt=True), "save")
    assert form.fields["item:salt"] == ""

    await form.send({"item:salt": "as-it-runs"})
    assert (await in_effect(fleet, "initech"))["salt"] == "as-it-runs"


async def test_a_form_with_many_switches_or_a_large_value_is_not_lost(fleet, site, operator):
    switches = [f"{{name: s{number}, type: bool}}" for number in range(520)]
    form = await operator.open(await with_items(site, *switches), "save")
    for edits, files in [
        ({}, {"item:logo": ("big.png", b"x" * 2_000_000)}),
        ({"item:footer": "x" * 1_100_000}, LOGO),
    ]:
        refused = await form.send({"item:s519": "1", **edits}, files)
        assert (refused.page.status_code, refused.fields["item:s519"]) == (413, "1")

    await form.send({"item:s519": "1"}, LOGO)
    assert (await in_effect(fleet, "initech"))["s519"] == "1"


async def test_a_repeatable_item_always_has_an_empty_field_that_adds_a_value(fleet, site, operator):
    path = await with_items(site, "{name: port, type: text, repeatable: true}")
    form = await (await operator.open(path, "save")).send({"item:port-1": "80"})
    form = await form.send({"item:port-2": "443"})

    values = await in_effect(fleet, "initech")
    assert {name: text for name, text in values.items() if "port-" in name} == {
        "port-1": "80",
        "port-2": "443",
    }
    assert form.fields["item:port-3"] == ""
