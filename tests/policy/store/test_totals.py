"""What policy keeps beside the instances says the same as the instances do, after any changes."""

from collections import Counter
from itertools import product

from sqlalchemy import select

from fleetline.contracts.grants import FleetPart
from fleetline.contracts.policy import ListInstances, Selection
from fleetline.contracts.selectors import selects
from fleetline_policy.domain.scheduling.withdrawn_instances import relation_to
from fleetline_policy.domain.trials.reports import hops_of
from fleetline_policy.store import instances, tables
from fleetline_policy.store.rollouts import counts, hops, wave_members
from fleetline_policy.store.selecting import selections
from tests.policy.store.churn import TRIAL, VERSIONS
from tests.policy.store.migrating import run_migration

SELECTORS = [None, "tier=dev", "tier!=dev", "tier in (dev,prod)", "region", "!region", "tier=prod,region=eu"]
GRANTS = [
    None,
    [FleetPart(products=["shop"])],
    [FleetPart(products=["shop"], selector="tier=dev")],
    [FleetPart(products=["blog"]), FleetPart(selector="region=eu")],
]
FILTERS = {
    "none": ({}, lambda each, codes: True),
    "line": ({"version": "1.2"}, lambda each, codes: (each.version or "").startswith("1.2.")),
    "status": ({"status": ["current"]}, lambda each, codes: each.reported.status == "current"),
    "health": (
        {"health": "healthy", "drifted": False},
        lambda each, codes: each.health.state == "healthy" and not each.drift,
    ),
    "name": ({"search": "1"}, lambda each, codes: "1" in each.name),
    "well": ({"attention": False}, lambda each, codes: not codes),
    "troubled": (
        {"product": "shop", "attention": True},
        lambda each, codes: each.product == "shop" and codes,
    ),
    "code and status": (
        {"attention_code": "degraded", "status": ["failed", "current"]},
        lambda each, codes: "degraded" in codes and each.reported.status in ("failed", "current"),
    ),
    "code": ({"attention_code": "parked"}, lambda each, codes: "parked" in codes),
}


def test_every_count_is_that_of_the_selected_instances(store):
    for selector, within, (fields, holds) in product(SELECTORS, GRANTS, FILTERS.values()):
        query = ListInstances(selector=selector, within=within, limit=3, **fields)
        wanted = [
            each
            for name, each in sorted(store.fleet.items())
            if selects(selector, each.labels)
            and query.has_instance(each.product, each.labels)
            and holds(each, store.codes[name])
        ]
        found, total = selections.page_and_total(store.db, query)
        assert (list(found.values()), total) == (wanted[:4], len(wanted)), query
        assert {
            (r.product, r.version, r.status): r.count for r in selections.grouped(store.db, query)
        } == Counter((each.product, each.version, each.reported.status) for each in wanted), query
        by_health = selections.by_health(store.db, query)
        assert {(r.product, r.version, r.health): r.count for r in by_health} == Counter(
            (each.product, each.version, each.health.state) for each in wanted
        ), query
        assert sum(row.drifted for row in by_health) == sum(bool(each.drift) for each in wanted), query
    for within in GRANTS:
        selection = Selection(within=within)
        assert {(name, code): n for name, code, n in selections.by_code(store.db, selection)} == Counter(
            (each.product, code)
            for name, each in store.fleet.items()
            if selection.has_instance(each.product, each.labels) and store.codes[name]
            for code in (tables.ANY_CODE, *store.codes[name])
        )


def test_a_total_stops_where_it_is_asked_to_only_with_a_filter_that_the_contract_names(store):
    def total(**fields):
        return selections.page_and_total(store.db, ListInstances(count_up_to=2, **fields))[1]

    assert (total(), total(selector="tier"), total(attention=True), total(search="n")) == (
        len(store.fleet),
        2,
        2,
        2,
    )


def test_the_indexed_movements_are_those_of_the_instances(store):
    of_shop = [each for _, each in sorted(store.fleet.items()) if each.product == "shop"]
    for version in VERSIONS:
        wanted = [each for each in of_shop if relation_to(each, version)]
        found, total = instances.with_version(store.db, "shop", version, wanted[0].name, 3)
        assert (list(found.values()), total) == (wanted[1:4], len(wanted))
    going_back = sum(each.rolling_back and each.holds_slot for each in of_shop)
    assert counts.rolling_back(store.db, "shop").total() == going_back > 0


def test_the_witness_of_a_step_is_the_first_that_has_made_it_and_an_observed_one_if_there_is_any(store):
    for hop in product(VERSIONS, repeat=2):
        made = [each for each in store.fleet.values() if each.product == "shop" and hop in hops_of(each)]
        first = min(made, key=lambda each: (not each.health.observed, each.name), default=None)
        assert hops.witness(store.db, "shop", hop) == (first and (first.name, first.health.observed))


def test_the_tallies_and_pages_of_waves_are_those_of_their_members(store):
    members = {name: standing for name, standing in sorted(store.standings.items()) if standing}
    for wave, tally in wave_members.tallies(store.db, TRIAL).items():
        own = [each for each in members.values() if each.wave == wave]
        assert tally.instances == Counter(each.state for each in own)
        assert tally.latest == max(each.since for each in own if each.since)
    for wave, states in product([None, 2], [None, ["healthy"]]):
        wanted = [
            n
            for n, each in members.items()
            if wave in (None, each.wave) and each.state in (states or [each.state])
        ]
        page = wave_members.page(store.db, TRIAL, wave, states, wanted[0], 4)
        assert [each.instance for each in page] == wanted[1:5]


def test_the_migration_works_out_the_same_from_what_was_stored_before(store):
    def contents():
        queries = [
            select(tables.totals).where((tables.totals.c.key != "") | (tables.totals.c.digest == "")),
            *map(select, (tables.wave_totals, tables.hops)),
            select(*tables.instances.c["name", "moving_to", "rolling_back"]),
        ]
        return [set(store.db.execute(query)) for query in queries]

    kept = contents()
    for statement in (
        "DROP TABLE totals",
        "DROP TABLE hops",
        "DROP TABLE wave_totals",
        "CREATE TABLE health_counts (instances INTEGER)",
        "DROP INDEX ix_wave_members_product_rollout_wave_state_instance",
        "DROP INDEX ix_instances_product_moving_to_name",
        "DROP INDEX ix_instances_product_rolling_back",
        "ALTER TABLE instances DROP COLUMN moving_to",
        "ALTER TABLE instances DROP COLUMN rolling_back",
    ):
        store.db.exec_driver_sql(statement)
    run_migration(store.db, "keep_totals")
    assert contents() == kept
