from fleetline.contracts.config import SaveProfile
from fleetline.contracts.policy import DeployProfile, GetProfileRollout

PROFILES, EU = "/products/shop/profiles", {"product": "shop", "profile": "eu"}


async def test_a_profile_is_deployed_advanced_and_stopped_from_its_page(fleet, site, operator, customer):
    await fleet.do(SaveProfile(**EU))
    form = await (await operator.open(PROFILES, "deploy", profile="eu")).send(soak="soon")
    assert form.page.status_code == 400
    await form.send(soak="PT2H", waves="tier=none\r\ntier=other")
    await fleet.settle()

    stale = await operator.open(PROFILES, "advance", profile="eu")
    await (await operator.open(PROFILES, "advance", profile="eu")).send()
    assert (await stale.send()).page.status_code == 409
    await (await operator.open(PROFILES, "stop", profile="eu")).send()
    rollout = await fleet.send(GetProfileRollout(**EU))
    assert (rollout.state, rollout.wave, rollout.soak) == ("stopped", 2, "PT2H")
    assert (await customer.call("policy/GetProfileRollout", **EU)).status_code == 403


async def test_a_stale_page_does_not_act_on_a_rollout_that_it_never_showed(fleet, site, operator):
    await fleet.do(SaveProfile(**EU))
    await fleet.do(DeployProfile(**EU, waves=["tier=none"]))
    stale = [await operator.open(PROFILES, action, profile="eu") for action in ("advance", "stop")]
    await fleet.do(SaveProfile(**EU, priority=1))
    await fleet.do(DeployProfile(**EU, waves=["tier=none"]))
    assert [(await form.send()).page.status_code for form in stale] == [409, 409]
    assert (await fleet.send(GetProfileRollout(**EU))).wave == 1


async def test_waves_typed_on_the_page_get_the_products_soak(fleet, site, operator):
    await fleet.do(SaveProfile(**EU))
    await (await operator.open(PROFILES, "deploy", profile="eu")).send(waves="tier=none")
    assert (await fleet.send(GetProfileRollout(**EU))).soak == "PT1H"
