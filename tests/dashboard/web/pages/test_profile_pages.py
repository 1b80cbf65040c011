"""The pages about profiles, and what operators and customers see of them in an instance's config."""

from fleetline.contracts.config import (
    MASK,
    GetConfig,
    GetProfile,
    PublishRelease,
    SaveConfig,
    SaveProfile,
    SetEditablePaths,
)
from fleetline.contracts.policy import ProfileDeployed
from tests.config.charts import chart_files
from tests.dashboard.site import SECRET
from tests.dashboard.visitor import words
from tests.support.charts import need_helm

PROFILES, NAME = "/products/shop/profiles", "bargain-tier"


async def submit(visitor, path, action, edits=None, **params):
    return (await (await visitor.open(path, action, **params)).send(edits)).page


async def test_an_operator_creates_edits_restores_extracts_and_removes(fleet, operator):
    await submit(operator, PROFILES, "create", edits={"profile": NAME, "selector": "tier"})
    edits = {"values": "greeting=hallo", "secret_name": "api_key", "secret_value": "another-secret"}
    page = await submit(operator, PROFILES, "save", profile=NAME, edits=edits)
    assert "globex" in words(page)
    assert "another-secret" not in page.text
    profile = await fleet.send(GetProfile(product="shop", profile=NAME))
    assert (profile.selector, profile.values) == ("tier", {"api_key": MASK, "greeting": "hallo"})

    refused = await submit(operator, PROFILES, "save", profile=NAME, edits={"values": "replicas=many"})
    assert (refused.status_code, "replicas=many" in refused.text) == (400, True)
    await submit(operator, PROFILES, "restore", profile=NAME)
    assert (await fleet.send(GetProfile(product="shop", profile=NAME))).values == {}
    await submit(operator, PROFILES, "remove", profile=NAME)

    page = await submit(operator, PROFILES, "extract", common=1, edits={"profile": "all"})
    assert SECRET not in page.text
    assert (await fleet.send(GetProfile(product="shop", profile="all"))).values["api_key"] == MASK
    assert NAME not in (await operator.get(PROFILES)).text


async def deploy_profile(fleet, product, values):
    await fleet.do(SaveProfile(product=product, profile=NAME, values=values))
    await fleet.emit(ProfileDeployed(product=product, profile=NAME, revision=1))


async def test_the_form_gives_sources_to_operators_and_no_name_or_secret_to_customers(
    site, operator, visitors
):
    fleet, config = site.fleet, "/instances/acme/config"
    await deploy_profile(fleet, "shop", {"greeting": "hallo", "api_key": "shared-secret"})
    assert 'id="pending"' in (await operator.get(config)).text
    assert "hallo" in (await operator.get("/instances/acme/history", next=1)).text
    await fleet.do(
        SaveConfig(instance="acme", deployed=True, values={"greeting": "mine", "api_key": ""}, deploy=True)
    )
    assert NAME in words(await operator.get(config))

    customer = await visitors.sign_in(site.url, (await site.token("acme-admin", "acme"))[0])
    page = await submit(customer, config, "save", edits={"clear:greeting": "1"})
    assert (await fleet.send(GetConfig(instance="acme"))).values["greeting"] == "hallo"
    form = await customer.call("config/GetConfigForm", instance="acme")
    for reply in (page, form):
        assert ("hallo" in reply.text, NAME in reply.text, "shared-secret" in reply.text) == (
            True,
            False,
            False,
        )
    assert (await customer.call("config/ExplainConfig", instance="acme")).status_code == 403
    assert (await customer.get(PROFILES)).status_code == 403


async def test_the_values_editor_drops_an_override(site, operator, visitors):
    need_helm()
    fleet, editor = site.fleet, "/instances/initech/values"
    await fleet.send(PublishRelease(product="store", version="1.0.0", files=chart_files()))
    await site.support("1.0.0", product="store")
    await fleet.do(SetEditablePaths(product="store", paths=["db"]))
    await deploy_profile(fleet, "store", {"replicas": "3", "db.password": "shared-secret"})
    await site.onboard("initech", product="store", deploy=False)
    await fleet.do(SaveConfig(instance="initech", deployed=True, set_values=["replicas=5"]))

    assert NAME in words(await submit(operator, editor, "drop_override"))
    assert (await fleet.send(GetConfig(instance="initech"))).values["replicas"] == "3"
    page = await submit(operator, "/products/store/profiles", "save", profile=NAME, edits={"priority": "2"})
    assert "shared-secret" not in page.text
    assert (await fleet.send(GetProfile(product="store", profile=NAME))).changed == []

    customer = await visitors.sign_in(site.url, (await site.token("initech-admin", "initech"))[0])
    text = (await customer.get(editor)).text
    assert (MASK in text, NAME in text, "shared-secret" in text) == (True, False, False)
