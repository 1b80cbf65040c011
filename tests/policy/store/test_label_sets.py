"""What is counted by set of labels and by cohort is what a walk through the instances finds."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

from fleetline.contracts.grants import FleetPart
from fleetline.contracts.placement import cluster_of, namespace_of
from fleetline.contracts.policy import ListInstances, PreviewProfileRollout, Selection
from fleetline.contracts.profiles import ProfileScope
from fleetline.contracts.selectors import selects, terms_of
from fleetline_policy.domain.catalog.profile_state import ProfileState, Revision, RolloutState
from fleetline_policy.domain.profiles import assignments, lifecycle, standings
from fleetline_policy.domain.profiles.cohorts import foresee, terms_in
from fleetline_policy.domain.waves import Waves, WaveState
from fleetline_policy.store import instances, tables
from fleetline_policy.store.rollouts import cohorts
from fleetline_policy.store.selecting import label_sets, selections
from tests.policy.cases import START, S
from tests.policy.store.churn import CUSTOMERS, PLACEMENTS
from tests.policy.store.migrating import run_migration

HALF = f"customer in ({','.join(CUSTOMERS[::2])})"
SCOPES = [ProfileScope(), ProfileScope(selector="region=eu", max_version="1.2"), ProfileScope(removed=True)]
WAVES = [None, ["tier=dev", "!region"], [HALF], ["10%", "region=eu", f"{HALF},50%", "80%"]]


def check_counts(store):
    selectors = [f"customer{sign}{each},tier" for each in CUSTOMERS[:12] for sign in ("=", "!=")]
    for selector in [
        *selectors,
        "customer,!region",
        "!customer,tier!=dev",
        "tier=none,region",
        f"{HALF},tier",
    ]:
        either = [FleetPart(selector=selector), FleetPart(products=["shop"], selector="region=us")]
        for selection in (Selection(selector=selector), Selection(within=either, attention_code="parked")):
            assert selections.total(store.db, selection) == sum(
                selects(selection.selector, each.labels)
                and selection.has_instance(each.product, each.labels)
                and selection.attention_code in (None, *store.codes[name])
                for name, each in store.fleet.items()
            ), selection


def check_dry_runs(store):
    fleet, seen = [each for each in store.fleet.values() if each.product == "shop"], set()
    deployed = Revision(1, ProfileScope(selector=HALF))
    earlier = RolloutState(1, deployed, Waves((WaveState("100%"),), "PT0S"), START, "ci", "deployed")
    for scope, waves in product(SCOPES, WAVES):
        shop = replace(S, profiles={"eu": ProfileState("eu", Revision(3, scope), deployed, earlier)})
        plan = PreviewProfileRollout(product="shop", profile="eu", waves=waves)
        shop = lifecycle.start(shop, plan, partial(selections.names, store.db, "shop"), "ci", START).product
        profile = shop.profiles["eu"]
        found = (standings.of_instance(assignments.place(each, shop), shop, profile, START) for each in fleet)
        wanted = Counter((each.wave, each.state) for each in found if each)
        groups = cohorts.groups(
            store.db, "shop", terms_in(profile), with_names=profile.rollout.waves.have_shares
        )
        tallies = foresee(groups, profile).items()
        assert {(wave, state): n for wave, tally in tallies for state, n in tally.instances.items()} == wanted
        seen |= {state for _, state in wanted}
    assert seen == {"waiting", "skipped", "upgrading", "rolling-back"}


def check_places(store):
    for placement in PLACEMENTS:
        cluster = cluster_of(placement)
        there = [each for _, each in sorted(store.fleet.items()) if cluster_of(each.placement) == cluster]
        namespace = namespace_of(placement, there[0].name)
        sharing = [each for each in there if namespace_of(each.placement, each.name) == namespace]
        for fields, wanted in (({}, there), ({"namespace": namespace}, sharing)):
            found, total = selections.page_and_total(store.db, ListInstances(cluster=cluster, **fields))
            assert (list(found.values()), total) == (wanted, len(wanted))


def test_counts_and_dry_runs_are_exact_with_listed_and_unlisted_values_until_the_last_instance_is_gone(store):
    assert 0 < len(label_sets.unlisted(store.db, terms_of(HALF))) < len(CUSTOMERS[::2])
    for check in (check_counts, check_dry_runs, check_places):
        check(store)
    for instance in store.fleet.values():
        instances.delete(store.db, instance)
    assert [store.db.execute(each.select()).all() for each in (tables.totals, tables.cohorts)] == [[], []]


def test_the_migration_counts_what_was_stored_before_and_later_changes_add_to_that(store):
    at_site = instances.at_site(store.db, "north", "", 100)
    damaged = replace(store.fleet[at_site[0][1]], name="zz", product="other", labels={"own": "x"})
    instances.save(store.db, None, damaged)
    for statement in (
        "UPDATE instances SET state = '{' WHERE name = 'zz'",
        *(f"DROP TABLE {name}" for name in ("listed_labels", "label_sets", "cohorts")),
        "DELETE FROM totals WHERE key = '' AND digest != ''",
        "DROP INDEX ix_instances_cluster_name",
        "DROP INDEX ix_instances_namespace_cluster_name",
        "ALTER TABLE instances ADD COLUMN site VARCHAR",
        "UPDATE instances SET site = 'north' WHERE cluster = 'site-north'",
        *(f"ALTER TABLE instances DROP COLUMN {name}" for name in ("cluster", "namespace", "cohort")),
        "CREATE INDEX ix_instances_site_name ON instances (site, name)",
    ):
        store.db.exec_driver_sql(statement)
    run_migration(store.db, "count_by_label_sets")

    assert instances.at_site(store.db, "north", "", 100) == [*at_site, ("other", "zz")]
    assert selections.total(store.db, Selection(selector="own=x,!tier")) == 1
    instances.delete(store.db, damaged)
    store.churn(Random(1), 20)
    for check in (check_counts, check_dry_runs, check_places):
        check(store)
