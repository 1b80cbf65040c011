import html
import re

import yaml

from fleetline.contracts.dashboard import digest_of, new_secret
from fleetline.contracts.notifier import ListNotices
from fleetline.contracts.stage import GetSite, IdentifySite, ListSites, RevokeSiteToken, SiteTokenRotated
from tests.dashboard.visitor import words


def file_in(page, name):
    text = re.search(rf'<textarea id="copy-{name}"[^>]*>(.*?)</textarea>', page.text, re.DOTALL)[1]
    return list(yaml.safe_load_all(html.unescape(text)))


async def owner_of(fleet, token):
    return (await fleet.send(IdentifySite(digest=digest_of(token)))).site


async def test_an_operator_adds_a_site_rotates_its_token_and_removes_it(site, fleet, operator, visitors):
    form = await operator.open("/sites", "add")
    assert (await form.send(site="plant", namespaces="Not_A_Name")).page.status_code == 400
    added = await form.send(site="plant", namespaces="shop", send_logs="0")
    (values,) = file_in(added.page, "values")
    assert (values["namespaces"], values["sendLogs"]) == (["shop"], False)
    assert await owner_of(fleet, values["token"]) == "plant"
    later = (await operator.get("/sites/plant")).text
    assert values["token"] not in later
    assert "data-shown-once" not in later

    assert (await operator.submit("/sites/plant", "rotate")).status_code == 403
    operator = await visitors.sign_in(site.url, (await site.token("on-call", reveals=True))[0])
    rotation = await operator.open("/sites/plant", "rotate")
    rotated = (await rotation.send(self_service="1")).page
    (secret,) = file_in(rotated, "secret")
    assert f'value="{secret["stringData"]["token"]}"' in rotated.text
    assert (await rotation.send(self_service="1")).page.status_code == 409
    assert await owner_of(fleet, secret["stringData"]["token"]) == "plant"
    assert await owner_of(fleet, values["token"]) is None
    assert (await fleet.send(GetSite(site="plant"))).self_service

    await (await operator.open("/sites/plant", "remove")).send()
    assert (await fleet.send(ListSites())).total == 0


async def test_a_silent_site_is_on_the_overview_and_on_its_customers_page(site, fleet, operator, visitors):
    await site.connect("plant", "initech-dev")
    onboarding = await operator.open("/products/shop/onboard", "onboard")
    await onboarding.send(instance="initech", window="always", target="kubernetes", site="plant")
    assert (await site.instance("initech")).site == "plant"
    assert 'id="silent-sites"' not in (await operator.get("/")).text

    await site.lose_sites()
    assert 'href="/sites/plant"' in (await operator.get("/")).text.partition('id="silent-sites"')[2]
    customer = await visitors.sign_in(site.url, (await site.token("initech-admin", "initech"))[0])
    assert "State silent" in words(await customer.get("/instances/initech"))
    assert [each.subkind for each in await fleet.items(ListNotices()) if each.subkind] == ["site-silent"]


async def test_a_customer_gets_a_token_only_for_a_site_that_is_wholly_theirs(site, fleet, visitors):
    await site.connect("own", "own-1", self_service=True)
    await site.connect("managed", "managed-1")
    await site.connect("shared", "shared-1", "rival", self_service=True, namespaces=["shared-1", "rival"])
    await site.connect("foreign", "foreign-1", self_service=True)
    await site.connect("revoked", "revoked-1", self_service=True)
    await fleet.do(RevokeSiteToken(site="revoked"))
    secret, _ = await site.token("admin", "own-1", "managed-1", "shared-1", "revoked-1")
    customer = await visitors.sign_in(site.url, secret)

    for name, status in {"managed": 403, "shared": 403, "revoked": 403, "foreign": 404, "none": 404}.items():
        assert (await customer.submit(f"/sites/{name}", "rotate")).status_code == status
        assert (
            await customer.call("stage/RotateSiteToken", site=name, digest="a" * 64)
        ).status_code == status
    for action in ("revoke", "remove"):
        assert (await customer.submit("/sites/own", action)).status_code == 403
    assert (await customer.get("/sites")).status_code == 403
    assert await fleet.events(SiteTokenRotated) == []

    shared = await customer.get("/sites/shared")
    assert file_in(shared, "values")[0]["namespaces"] == ["shared-1"]
    assert "rival" not in shared.text + (await customer.call("stage/GetSite", site="shared")).text

    chosen = await (await customer.open("/sites/own", "write_files")).send(send_logs="0")
    assert file_in(chosen.page, "values")[0]["sendLogs"] is False
    assert chosen.fields["send_logs"] == "0"
    (secret,) = file_in((await (await customer.open("/sites/own", "rotate")).send()).page, "secret")
    assert await owner_of(fleet, secret["stringData"]["token"]) == "own"


async def test_a_narrowed_operator_gets_no_sites_token_by_way_of_a_customers(site, fleet, visitors):
    await site.connect("own", "own-1", self_service=True)
    scope = {"own-1": (await site.instance("own-1")).uid}
    for name, products, status in [("lead", ["shop"], 403), ("platform", None, 200)]:
        secret, _ = await site.token(name, products=products)
        issuer, theirs = await visitors.sign_in(site.url, secret), new_secret()
        fields = {"name": "admin", "role": "customer", "instances": scope, "digest": digest_of(theirs)}
        assert (await issuer.call("dashboard/IssueToken", **fields)).is_success
        customer = await visitors.sign_in(site.url, theirs)
        answer = await customer.call("stage/RotateSiteToken", site="own", digest="a" * 64)
        assert answer.status_code == status
