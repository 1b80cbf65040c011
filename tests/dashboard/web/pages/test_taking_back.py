from fleetline.contracts.config import ListReleases, PublishRelease
from fleetline.contracts.placement import CustomPlacement
from fleetline.contracts.policy import (
    DeleteRelease,
    ListProducts,
    ListWithdrawals,
    RequestUpgrade,
    StartTrial,
)
from fleetline.contracts.stage import GetStage, RollBack
from tests.dashboard.site import MANIFESTS, SCHEMA
from tests.dashboard.visitor import words

TAKE_BACK = "/products/shop/take-back"
MARKUP = "<script>alert(1)</script>"


async def test_a_version_is_withdrawn_after_its_dry_run(fleet, site, operator, customer):
    await fleet.do(RequestUpgrade(instance="acme"))
    preview = await (await operator.open(TAKE_BACK, "preview_withdrawal")).send(
        version="1.1.0", reason=MARKUP
    )
    assert "acme runs To 1.0.0" in words(preview.page)
    assert (await fleet.send(ListWithdrawals(product="shop"))).items == []

    stale = await operator.open(str(preview.page.url), "withdraw")
    await site.support("1.0.1", "1.1.0")
    again = await stale.send()
    assert again.page.status_code == 409
    timeline = (await again.send()).page
    await fleet.settle()
    for page in (timeline, await customer.get("/instances/acme")):
        assert "withdrawn" in words(page)
        assert "&lt;script&gt;" in page.text
        assert MARKUP not in page.text


async def test_the_selected_instances_are_rolled_back(fleet, site, operator):
    await fleet.do(RequestUpgrade(instance="acme"))
    preview = await (await operator.open(TAKE_BACK, "preview_rollbacks")).send(
        selector="tier", leaving="1.1.0"
    )
    await (await operator.open(str(preview.page.url), "roll_back")).send()
    await fleet.settle()
    acme, globex = await site.instance("acme"), await site.instance("globex")
    assert (acme.version, acme.hold_cause, globex.hold_cause) == ("1.0.0", "rollback", None)


async def test_a_customer_reads_the_notes_of_listed_versions_only(fleet, site, customer):
    for version in ("1.2.0", "1.3.0"):
        notes = f"**Notes {version}** {MARKUP} [link](javascript:alert(1))"
        files = {"config.yaml": SCHEMA, "shop.yaml": MANIFESTS}
        await fleet.do(PublishRelease(product="shop", version=version, files=files, notes=notes))
    await site.support("1.0.0", "1.1.0", "1.2.0")
    text = (await customer.get("/instances/acme")).text
    assert "<strong>Notes 1.2.0</strong>" in text
    assert [each for each in ("Notes 1.3.0", MARKUP, 'href="javascript') if each in text] == []


async def test_slips_are_mended(fleet, site, operator):
    await site.publish("10.0.0")
    await (await operator.open("/products/shop/releases?version=10.0.0", "delete_release")).send()
    assert [each.version for each in await fleet.items(ListReleases())] == ["1.0.0", "1.1.0"]

    await site.support("1.0.0", product="shpo")
    form = await (await operator.open("/products/shpo/releases", "delete_product")).send(name="shop")
    assert form.page.status_code == 400
    await form.send(name="shpo")
    assert [each.product for each in await fleet.items(ListProducts())] == ["shop"]

    await site.onboard("initech", placement=CustomPlacement(name="mine"), deploy=False)
    await (await operator.open("/instances/initech", "set_placement")).send(deadline="PT1H")
    assert (await site.instance("initech")).placement.deadline == "PT1H"


async def test_buttons_act_only_on_what_their_pages_showed(fleet, site, operator):
    await fleet.do(RequestUpgrade(instance="acme"))
    rollback = await operator.open(f"{TAKE_BACK}?selector=tier&leaving=1.1.0", "roll_back")
    desired = (await fleet.send(GetStage(instance="acme"))).desired
    await fleet.do(RollBack(instance="acme"))
    await rollback.send()
    assert (await fleet.send(GetStage(instance="acme"))).desired == desired + 1

    await site.publish("10.0.0")
    deletion = await operator.open("/products/shop/releases?version=10.0.0", "delete_release")
    await fleet.do(DeleteRelease(product="shop", version="10.0.0"))
    await fleet.do(
        PublishRelease(
            product="shop", version="10.0.0", files={"config.yaml": SCHEMA, "other.yaml": MANIFESTS}
        )
    )
    assert (await deletion.send()).page.status_code == 409


async def test_the_dry_run_of_an_upgrade_changes_nothing_and_keeps_the_choice(fleet, site, operator):
    form = await operator.open("/instances/acme", "upgrade")
    page = (await form.send(when="now", override="1", dry_run="1")).page
    await fleet.settle()
    acme = await site.instance("acme")
    assert (acme.version, acme.upgrade) == ("1.0.0", None)
    assert dict(page.url.params) == {"when": "now", "override": "1"}


async def test_a_release_on_trial_says_so_and_has_no_delete_button(fleet, site, operator):
    await site.publish("1.2.0")
    await fleet.do(StartTrial(product="shop", version="1.2.0", waves=["tier=nobody"]))
    page = await operator.get("/products/shop/releases?version=1.2.0")
    assert "1.2.0 on trial" in words(page)
    assert "delete_release" not in page.text
