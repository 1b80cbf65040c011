"""That the `scale` row leaves no query and no page out, and that its fleet is a real one."""

import pytest

from fleetline.contracts.catalog import messages_of
from fleetline.contracts.messages import SERVICES, Query
from fleetline.contracts.policy import CountInstances, ListInstances
from fleetline.contracts.stage import GetStage, ListSites
from fleetline.runtime.settings import Settings
from fleetline_dashboard.web.pages import PAGES
from tools.bench.fleet import up
from tools.bench.large_fleet import copies, pages, queries, seeds
from tools.bench.rows import scale

KNOWN = seeds.Known({}, approval_id="any", save_position=1)


def test_every_query_of_every_service_is_measured_or_named_with_a_reason():
    measured = {(service, type(query)) for _, service, query in queries.queries(KNOWN)}
    offered = {(service, kind) for service in (*SERVICES, "deployer") for kind in messages_of(service, Query)}
    assert {kind for _, kind in offered - measured} == queries.NOT_MEASURED.keys()


def test_no_two_requests_share_a_name_and_each_page_that_is_left_out_exists():
    names = [(label, type(query)) for label, _, query in queries.queries(KNOWN)]
    assert len(names) == len(set(names))
    assert pages.NOT_MEASURED.keys() < {page.path for page in PAGES}


@pytest.mark.slow
async def test_the_copies_agree_with_the_totals_and_every_request_is_answered(tmp_path):
    settings = Settings(data_dir=tmp_path / "data")
    async with up(tmp_path) as fleet:
        known = await seeds.plant(fleet)
    copies.multiply(settings, 3)
    async with scale.started(settings, known) as (fleet, calls):
        listed = (await fleet.client.send(ListInstances(selector="tier=prod"))).items
        counted = (await fleet.client.send(CountInstances(selector="tier=prod"))).items
        by_set = (await fleet.client.send(CountInstances(selector="tier=prod,customer"))).items
        copied = await fleet.client.send(GetStage(instance="c000002-failed"))
        sites = await fleet.client.send(ListSites())
        for call in calls.values():
            await call()

    assert len({each.uid for each in listed}) == sum(each.count for each in counted) == 3 * 18 + 1
    assert sum(each.count for each in by_set) == 3 * 18
    assert (copied.state, [site.instances for site in sites.items]) == ("failed", [1, 1, 1])
