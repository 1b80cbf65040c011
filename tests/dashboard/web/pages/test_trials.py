from fleetline.contracts.policy import (
    GetTrial,
    PatchInstance,
    PatchProduct,
    RequestUpgrade,
    StartTrial,
    StopTrial,
)
from tests.dashboard.visitor import words

TRIALS, TRIAL = "/products/shop/trials", GetTrial(product="shop", version="1.0.1")


async def test_a_trial_is_started_advanced_and_promoted_from_its_page(fleet, site, operator):
    await site.publish("1.0.1")
    await (await operator.open(TRIALS, "save_defaults")).send(default_waves="tier=none\r\n\r\n50%\r\n100%")
    form = await (await operator.open(TRIALS, "start")).send(soak="soon")
    assert (form.page.status_code, form.fields["waves"]) == (400, "tier=none\n50%\n100%")
    await form.send(soak="PT2H")

    stale = await operator.open(TRIALS, "advance")
    await (await operator.open(TRIALS, "advance")).send()
    assert (await stale.send()).page.status_code == 409
    await fleet.settle()
    assert [wave.state for wave in (await fleet.send(TRIAL)).waves] == ["waived", "soaking", "closed"]
    assert "1 unobserved" in words(await operator.get(TRIALS))

    stale = await operator.open(TRIALS, "promote", promote="1.0.1")
    await fleet.do(PatchProduct(product="shop", deprecation_period="P1M"))
    assert (await stale.send()).page.status_code == 409
    await (await operator.open(TRIALS, "promote", promote="1.0.1")).send()
    assert (await fleet.send(TRIAL)).state == "promoted"


async def test_a_stale_page_does_not_act_on_a_trial_that_it_never_showed(fleet, site, operator):
    start = StartTrial(product="shop", version="1.0.1", waves=["tier=none", "100%"])
    await site.publish("1.0.1")
    await fleet.do(start)
    stale = [await operator.open(TRIALS, action) for action in ("advance", "stop")]
    await fleet.do(StopTrial(product="shop", version="1.0.1"))
    await fleet.do(start)
    assert [(await form.send()).page.status_code for form in stale] == [409, 409]
    trial = await fleet.send(TRIAL)
    assert (trial.state, trial.wave) == ("running", 1)


async def test_a_customer_hears_of_a_trial_only_from_inside_it(fleet, site, customer):
    await site.publish("1.0.1")
    await fleet.do(PatchInstance(instance="globex", labels={"tier": "dev"}))
    async with customer.follow() as stream:
        await fleet.do(StartTrial(product="shop", version="1.0.1", waves=["tier=dev", "100%"]))
        await fleet.do(PatchInstance(instance="acme", window="Sat 02:00-04:00"))
        await stream.until_text("InstanceUpdated")
    assert "1.0.1" not in str(stream.events)
    for path in ("/", "/instances/acme", "/instances/acme/config"):
        assert "1.0.1" not in (await customer.get(path)).text
    pending = await customer.call("config/ListVersions", instance="acme")
    assert [each["version"] for each in pending.json()["result"]["items"]] == ["1.0.0", "1.1.0"]
    assert (await customer.call("config/PrepareVersion", instance="acme", version="1.0.1")).status_code == 404
    assert (await customer.call("policy/ListTrials", product="shop")).status_code == 403

    await fleet.advance(hours=1)
    await fleet.do(RequestUpgrade(instance="acme", version="1.0.1"))
    page = words(await customer.get("/instances/acme"))
    assert "1.0.1" in page
    assert "unsupported" not in page
