"""The YAML editor, and the HTTP API behind the same rights."""

import html
import re

import pytest

from fleetline.contracts.config import DeployVersion, PublishRelease, RevealConfig, SaveConfig
from tests.config.charts import chart_files
from tests.dashboard.site import SECRET, Site
from tests.support.charts import need_helm

PAGE = "/instances/acme/values"


@pytest.fixture
async def site(fleet):
    need_helm()
    site = await Site(fleet).start()
    await fleet.send(PublishRelease(product="shop", version="1.0.0", files=chart_files()))
    await site.support("1.0.0")
    await site.onboard("acme", deploy=False)
    await fleet.send(
        SaveConfig(instance="acme", deployed=True, set_values=[f"db.password={SECRET},quota=4242"])
    )
    return site


def editor(response):
    """The fields that a browser would post from this page."""
    text = re.search(r'name="values_yaml"[^>]*>\n(.*?)</textarea>', response.text, re.DOTALL)[1]
    hidden = re.findall(r'name="(sequence|config_sequence)" value="(\d+)"', response.text)
    return dict(hidden) | {"values_yaml": html.unescape(text)}


def adding(fields, line):
    return fields | {"values_yaml": fields["values_yaml"] + line}


async def saved(fleet):
    return (await fleet.send(RevealConfig(instance="acme"))).values


async def test_the_editor_keeps_secrets_and_comes_back_with_errors_and_conflicts(fleet, operator):
    opened = await operator.get("/instances/acme/config")
    assert SECRET not in opened.text
    await fleet.send(SaveConfig(instance="acme", deployed=True, set_values=["ui.title=Theirs"]))

    mine = adding(editor(opened), "replicas: 10 # </textarea>\n")
    conflict = await operator.submit(PAGE, "save", **mine)
    assert (conflict.status_code, editor(conflict)) == (409, mine | {"config_sequence": "2"})
    assert "+  title: Theirs" in conflict.text

    refused = await operator.submit(PAGE, "save", **editor(conflict))
    assert (refused.is_client_error, editor(refused)) == (True, editor(conflict))
    assert "must be at most 9" in refused.text

    assert (
        await operator.submit(PAGE, "save", **adding(editor(refused), "replicas: 3\n"))
    ).status_code == 200
    values = await saved(fleet)
    assert (values["replicas"], values["db.password"]) == ("3", SECRET)


async def test_a_customer_sees_and_edits_only_the_listed_paths(fleet, operator, customer):
    async def by_api(**fields):
        return (await customer.call("config/SaveConfig", instance="acme", deployed=True, **fields)).is_success

    assert 'name="values_yaml"' not in (await customer.get(PAGE)).text
    assert not await by_api(set_values=["ui.title=Mine"])
    assert (await customer.submit(PAGE, "open_paths", paths="quota")).is_client_error
    await operator.submit(PAGE, "open_paths", paths="ui.title\n")

    opened = await customer.get(PAGE)
    assert (await customer.submit(PAGE, "save", **adding(editor(opened), "quota: 1"))).is_client_error
    assert (await customer.submit(PAGE, "save", **adding(editor(opened), "ui: {title: Mine}"))).is_success
    assert not await by_api(set_values=["quota=1"], restricted=False)
    assert not await by_api(values={"quota": "1"})
    assert await by_api(values={"ui.title": "Ours"})

    await fleet.do(DeployVersion(instance="acme"))
    assert await by_api(set_values=["ui.title=Live"], deploy=True)
    await fleet.send(SaveConfig(instance="acme", deployed=True, set_values=["replicas=2,ui.title=Ours"]))
    assert not await by_api(set_values=["ui.title=Again"], deploy=True)

    values = await saved(fleet)
    assert (values["ui.title"], values["quota"], values["db.password"]) == ("Ours", "4242", SECRET)
    asked = [
        await customer.call(f"config/{name}", instance="acme") for name in ("GetChartValues", "GetConfigForm")
    ]
    assert [each.is_success and "4242" not in each.text for each in (opened, *asked)] == [True] * 3
