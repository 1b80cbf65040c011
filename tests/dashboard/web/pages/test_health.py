import re

from fleetline.contracts.changes import FieldChange, ObjectChange
from fleetline.contracts.policy import GetRollouts, RepairRequested
from fleetline.contracts.stage import ReportDrift, ReportHealth


def badges(page):
    heading = page.text.partition('class="titled"')[2].partition("</div>")[0]
    return re.findall(r'class="badge is-([\w-]+)"', heading)


async def test_an_instance_is_green_only_while_it_is_known_to_be_well(site, fleet, operator):
    await fleet.do(ReportHealth(instance="acme", source="probe", health="healthy"))
    assert "healthy" in badges(await operator.get("/instances/acme"))
    assert 'aria-label="Health: 1 healthy' in (await operator.get("/")).text

    await fleet.advance(minutes=6)
    shown = badges(await operator.get("/instances/acme"))
    assert "unknown" in shown
    assert not {"healthy", "current"} & set(shown)


async def test_drift_shows_as_text_and_can_be_repaired(site, fleet, operator):
    field = FieldChange(path="data.title", before='"<b>"', after='"Shop"')
    edit = ObjectChange(kind="ConfigMap", namespace="acme", name="settings", action="update", fields=[field])
    await fleet.do(ReportDrift(instance="acme", number=1, drift=[edit], repairable=True))

    assert '<td class="removed">&#34;&lt;b&gt;&#34;</td>' in (await operator.get("/instances/acme")).text
    listed = (await operator.get("/instances?health=drifted")).text
    assert re.findall(r'class="name" href="/instances/([\w-]+)"', listed) == ["acme"]
    await (await operator.open("/instances/acme", "repair")).send()
    assert len(await fleet.events(RepairRequested)) == 1


async def test_the_rollout_page_sets_verification_rollback_and_repair(site, fleet, operator):
    form = await operator.open("/products/shop/rollout", "configure")
    await form.send(verify_for="PT10M", auto_rollback="1", drift="repair")
    product = await fleet.send(GetRollouts(product="shop"))
    assert (product.verify_for, product.auto_rollback, product.drift) == ("PT10M", True, "repair")


async def test_only_an_operator_who_may_reveal_secrets_opens_the_logs(site, visitors, operator, customer):
    revealing = await visitors.sign_in(site.url, (await site.token("on-call", reveals=True))[0])
    assert (await revealing.get("/instances/acme/logs")).status_code == 200
    assert (await operator.get("/instances/acme/logs")).status_code == 403
    assert (await customer.get("/instances/acme/logs")).status_code == 403
