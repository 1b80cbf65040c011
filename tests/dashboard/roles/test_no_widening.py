"""Nobody gets more rights than they were granted."""

import pytest

from fleetline.contracts.config import (
    PublishRelease,
    RevealConfig,
    SaveConfig,
    SaveProfile,
    SetEditablePaths,
)
from fleetline.contracts.dashboard import ListTokens, RevokeToken, digest_of, new_secret
from fleetline.contracts.policy import OnboardInstance
from tests.config.charts import chart_files
from tests.dashboard.site import SECRET
from tests.support.charts import need_helm


async def issue(visitors, issuer, /, **fields):
    """The answer, and a visitor who holds the token."""
    holder = await visitors.anonymous(str(issuer.http.base_url))
    holder.secret = new_secret()
    body = {"name": "bot", "digest": digest_of(holder.secret), "ttl": "P1Y"} | fields
    return await issuer.call("dashboard/IssueToken", **body), holder


@pytest.mark.slow
async def test_a_token_is_no_wider_than_its_issuer_and_ends_with_it(fleet, site, staff, visitors):
    grant = {"products": ["shop"], "selector": "team in (a,c)"}
    lead, released = await staff("operator", ttl="P7D", **grant), await staff("operator", ttl="PT1H")
    for issuer, fields, status in [
        (lead, {"role": "viewer"}, 403),
        (lead, {"role": "viewer", "products": ["shop"]}, 403),
        (lead, grant | {"role": "viewer", "products": ["shop", "warehouse"]}, 403),
        (lead, grant | {"role": "viewer", "selector": "team in (a,b)"}, 403),
        (lead, grant | {"role": "operator", "reveals": True}, 403),
        (lead, {"role": "customer", "instances": {"globex": "x"}}, 404),
        (lead, grant | {"role": "operator", "name": " Platform-Team"}, 403),
        (lead, grant | {"role": "operator", "name": "fleetline"}, 403),
        (released, {"role": "operator", "reveals": True}, 403),
        (released, {"role": "viewer", "name": "platform-team"}, 200),
    ]:
        assert (await issue(visitors, issuer, **fields))[0].status_code == status, fields

    forged = {"issuer": {"identities": ["name:somebody"]}}
    answer, child = await issue(visitors, lead, role="operator", **grant | forged | {"selector": "team=a,eu"})
    _, grandchild = await issue(visitors, child, role="viewer", products=["shop"], selector="team=a,eu")
    lasting, _ = await issue(visitors, released, role="viewer")
    tokens = {each.token_id: each for each in await fleet.items(ListTokens())}
    made, outlasting = (tokens[each.json()["result"]["token_id"]] for each in (answer, lasting))
    assert (made.expires_at, made.issuer.identities) == (lead.token.expires_at, ["name:operator@example.com"])
    assert outlasting.expires_at > released.token.expires_at
    assert (made.role, made.instances) == ("customer", {})  # What the first release's client makes of it.

    assert len((await child.call("dashboard/ListTokens")).json()["result"]["items"]) == 1
    assert (await child.call("dashboard/RevokeToken", token_id=lead.token.token_id)).status_code == 404
    assert (await grandchild.call("policy/ListInstances")).status_code == 200
    await fleet.send(RevokeToken(token_id=lead.token.token_id))
    assert [(await each.call("policy/ListInstances")).status_code for each in (child, grandchild)] == [
        401,
        401,
    ]


async def test_a_new_instance_goes_only_where_those_of_the_grant_are(fleet, site, staff):
    def onboarding(name, team, context, namespace):
        placement = {"target": "kubernetes", "context": context, "namespace": namespace}
        fields = {"product": "shop", "instance": name, "window": "always", "deploy": False}
        return fields | {"labels": {"team": team}, "placement": placement}

    for existing in [("own", "a", "eu", "ours"), ("near", "b", "eu", "shop-b"), ("far", "b", "us", "shop-c")]:
        await fleet.do(OnboardInstance(**onboarding(*existing)))
    lead = await staff("operator", selector="team=a")
    wanted = {("us", "shop-new"): 403, ("eu", "shop-b"): 403, ("eu", "shop-c"): 200, ("eu", "ours"): 200}

    for number, (place, status) in enumerate(wanted.items()):
        reply = await lead.call("policy/OnboardInstance", **onboarding(f"new-{number}", "a", *place))
        assert reply.status_code == status, (place, reply.text)


async def test_labels_leaders_and_fields_do_not_lead_out_of_a_grant(fleet, site, staff):
    await fleet.do(
        SaveProfile(product="shop", profile="gold", selector="plan=gold", values={"api_key": "k3y"})
    )
    await fleet.do(SaveProfile(product="shop", profile="eu", selector="region=eu", values={"greeting": "hi"}))
    lead, support = await staff("operator", selector="team=a", reveals=True), await staff("support")
    acme, new = (
        {"instance": "acme"},
        {"product": "shop", "instance": "new", "window": "always", "deploy": False},
    )
    elsewhere = {"labels": {"team": "a"}, "placement": {"target": "kubernetes", "namespace": "kube-system"}}
    freeze = {"name": "x", "end": "2999-01-01T00:00:00Z"}

    for visitor, path, fields, status in [
        (lead, "policy/PatchInstance", acme | {"labels": {"team": "b"}}, 403),
        (lead, "policy/UpdateInstance", acme | {"labels": {}}, 403),
        (lead, "policy/PatchInstance", {"instance": "globex", "labels": {"team": "a"}}, 404),
        (lead, "policy/UpdateInstances", {"product": "shop", "remove_labels": ["team"]}, 403),
        (lead, "policy/UpdateInstances", {"product": "shop", "add_labels": {"plan": "gold"}}, 403),
        (lead, "policy/PatchInstance", acme | {"labels": {"plan": "gold"}}, 403),
        (lead, "policy/PatchInstance", acme | {"labels": {"region": "eu", "plan": "basic"}}, 200),
        (lead, "policy/PatchInstance", acme | {"follows": ["globex"]}, 404),
        (lead, "policy/PatchPlacement", acme | {"context": "admin"}, 403),
        (lead, "policy/OnboardInstance", new | {"labels": {"team": "b"}}, 403),
        (lead, "policy/OnboardInstance", new | {"labels": {"team": "a", "plan": "gold"}}, 403),
        (lead, "policy/OnboardInstance", new | elsewhere, 403),
        (lead, "policy/OnboardInstance", new | {"labels": {"team": "a"}}, 200),
        (lead, "policy/SetFreeze", freeze | {"product": "shop"}, 403),
        (lead, "notifier/SetDestination", {"product": "shop", "name": "x", "url": "x"}, 403),
        (lead, "notifier/ListNotices", {"product": "shop"}, 403),
        (lead, "notifier/ListNotices", {}, 403),
        (support, "policy/PatchInstance", acme | {"labels": {"team": "b"}}, 403),
        (support, "policy/UpdateInstances", {"product": "shop", "window": "always"}, 403),
        (support, "policy/RequestUpgrade", acme | {"override": True}, 403),
        (support, "config/DeployVersion", acme | {"allow_empty": True}, 403),
        (support, "config/DownloadVersion", acme | {"decrypt": True}, 403),
        (support, "config/DownloadVersion", acme | {"for_kots": True}, 403),
        (support, "config/SaveConfig", acme | {"values": {"greeting": "mended"}}, 200),
    ]:
        answer = await visitor.call(path, **fields)
        assert answer.status_code == status, (path, fields, answer.text)

    assert SECRET in (await lead.call("config/RevealConfig", **acme)).text
    assert (await site.instance("acme")).labels == {"team": "a", "region": "eu", "plan": "basic"}


@pytest.mark.slow
async def test_a_charts_other_paths_are_for_operators_of_the_whole_product(fleet, site, staff):
    need_helm()
    await fleet.send(PublishRelease(product="blog", version="1.0.0", files=chart_files()))
    await site.support("1.0.0", product="blog")
    await site.onboard("news", product="blog", deploy=False, labels={"team": "a"})
    await fleet.do(SaveConfig(instance="news", deployed=True, set_values=["quota=4242"]))
    await fleet.do(SetEditablePaths(product="blog", paths=["ui"]))
    news, page = {"instance": "news", "deployed": True}, "/instances/news/values"

    for visitor in (await staff("support"), await staff("operator", selector="team=a")):
        assert (await visitor.call("config/SaveConfig", **news, set_values=["quota=1"])).status_code == 422
        assert (await visitor.call("config/RestoreConfig", **news, config_sequence=0)).status_code == 403
        form = await visitor.open(page, "save")
        assert "4242" not in form.fields["values_yaml"]
        await form.send(values_yaml=f"ui:\n  title: from {visitor.token.grant.role}\n")
    assert (await visitor.call("config/UploadVersion", **news, files={})).status_code == 403
    saved = (await fleet.send(RevealConfig(**news))).values
    assert (saved["quota"], saved["ui.title"]) == ("4242", "from operator")

    assert "quota: 4242" in (await (await staff("viewer")).get(page)).text
    owner = await staff("operator", products=["blog"])
    assert (await owner.call("config/SaveConfig", **news, set_values=["quota=1"])).is_success
