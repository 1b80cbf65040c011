"""The forms, without a browser. The main tasks are in `tests/browser`."""

from fleetline.contracts.config import FindReleaseOfChart, ReleaseOfChart, SaveConfig
from fleetline.contracts.deployer import FindHelmReleases, LiveRelease, LiveReleases
from fleetline.contracts.errors import Internal
from fleetline.contracts.policy import ConfigureProduct, GetInstance, GetRollouts, GetSupportedVersions
from fleetline_dashboard.bus.backend import Backend
from fleetline_dashboard.web.pages.fleet import instances
from tests.dashboard.visitor import words


async def test_the_onboarding_form_offers_the_built_in_targets(operator):
    page = (await operator.get("/products/shop/onboard")).text
    assert '<option value="directory">' in page
    assert '<option value="kubernetes" data-cluster>' in page
    assert 'value="custom"' not in page


async def test_the_overview_is_shown_when_one_product_cannot_be_read(fleet, operator, monkeypatch):
    await fleet.do(ConfigureProduct(product="broken"))
    ask = Backend.ask

    async def fail_for_broken(backend, request, *arguments):
        if request == GetSupportedVersions(product="broken"):
            raise Internal("its row is damaged")
        return await ask(backend, request, *arguments)

    monkeypatch.setattr(Backend, "ask", fail_for_broken)
    page = await operator.get("/")
    assert (page.status_code, page.text.count("its row is damaged")) == (200, 1)
    assert "product=shop" in page.text


async def test_the_history_opens_on_the_last_change_even_across_app_versions(fleet, operator):
    await fleet.do(SaveConfig(instance="acme", values={"greeting": "howdy"}, deploy=True))
    opened = await operator.get("/instances/acme/history")
    linked = await operator.get("/instances/acme/history", **{"from": "0.1", "to": "1.0"})

    for page in (opened, linked):
        assert 'value="0/1" selected' in page.text
        assert "howdy" in page.text.partition("<ins>")[2]


async def test_the_products_brakes_and_dates_are_set_from_its_pages(fleet, operator):
    rollout = "/products/shop/rollout"
    form = await operator.open(rollout, "configure")
    await form.send(max_concurrent_upgrades="5", force_major="1")
    await form.send(pause_after_failures="2")
    frozen = await operator.submit(rollout, "freeze", name="sale", end="2026-02-01T10:00")
    lifted = await operator.submit(rollout, "lift_freeze", name="sale")
    early = await operator.submit(
        "/products/shop", "schedule_removal", version="1.0.0", at="2026-02-01T10:00"
    )
    await operator.submit("/products/shop", "schedule_removal", version="1.0.0", at="2026-05-01T10:00")
    again = await operator.submit("/", "add_product", product="shop")
    product = await fleet.send(GetRollouts(product="shop"))

    assert (product.max_concurrent_upgrades, product.pause_after_failures, product.force_major) == (
        5,
        2,
        True,
    )
    assert ["1 Feb 2026, 10:00 UTC" in page.text for page in (frozen, lifted)] == [True, False]
    assert (early.status_code, again.status_code) == (422, 409)
    assert (await fleet.send(GetSupportedVersions(product="shop"))).versions[0].removal_at.hour == 10
    await fleet.settle()
    forecast = await operator.get("/products/shop/forecast", **{"from": "2026-04-27", "day": "2026-05-01"})
    assert "1 May 2026: 2 upgrades, 2 forced" in forecast.text
    assert "1 May 2026, 10:00 UTC acme 1.0.0 → 1.1.0 minor forced" in words(forecast)


async def test_the_table_seeks_a_name_by_its_beginning_and_stops_counting(operator, monkeypatch):
    async def table(**filters):
        return words(await operator.get("/instances", **filters))

    assert "1 instance Instances" in await table(search="Glob")
    assert "Look for it anywhere in the name" in await table(search="lobe")
    assert "globex shop" in await table(search="*lobe")
    assert "2 instances Instances" in await table(selector="tier")
    monkeypatch.setattr(instances, "_PAGE", 1)
    monkeypatch.setattr(instances, "MOST_COUNTED", 1)
    assert "1 instance or more" in await table(selector="tier")
    assert "2 instances Instances" in await table(version="1.0.0")


async def test_a_page_shows_what_it_can_while_a_service_is_away(fleet, operator):
    await fleet.stop("stage")
    page = await operator.get("/instances/acme")
    assert page.is_success
    assert "Upgrade to 1.1.0" in page.text
    assert "the stage service is not running" in page.text
    assert "stage unreachable" in words(await operator.get("/health"))

    await fleet.stop("policy")
    assert (await operator.get("/")).status_code == 503


async def test_the_onboarding_form_adopts_a_helm_release_where_the_deployer_finds_it(
    fleet, operator, monkeypatch
):
    live = LiveRelease(name="mine", namespace="prod", revision=4, chart="store", chart_version="1.0.0")
    answers = {
        FindHelmReleases: LiveReleases(items=[live]),
        FindReleaseOfChart: ReleaseOfChart(version="0.9.0", published=False),
    }
    ask_as = Backend.ask_as

    async def with_a_cluster(backend, voucher, request, *arguments):
        return answers.get(type(request)) or await ask_as(backend, voucher, request, *arguments)

    monkeypatch.setattr(Backend, "ask_as", with_a_cluster)
    where = {"target": "kubernetes", "helm_release": "mine", "adopt_release": "1"}
    await operator.submit("/products/shop/onboard", "onboard", instance="initech", window="always", **where)
    adopted = await fleet.send(GetInstance(instance="initech"))
    assert (adopted.version, adopted.hold, adopted.placement.namespace) == ("0.9.0", True, "prod")


async def test_an_instance_in_template_mode_is_moved_from_its_page(fleet, operator):
    where = {"target": "kubernetes", "helm": "template"}
    await operator.submit(
        "/products/shop/onboard", "onboard", instance="initech", window="always", running="1.0.0", **where
    )
    assert 'value="move_to_helm"' in (await operator.get("/instances/initech")).text
    assert 'value="move_to_helm"' not in (await operator.submit("/instances/initech", "move_to_helm")).text
    assert (await fleet.send(GetInstance(instance="initech"))).placement.helm == "release"
