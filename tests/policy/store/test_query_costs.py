"""Costs are counted in steps of SQLite's virtual machine, which a busy computer does not change."""

from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import create_engine
from sqlalchemy.schema import CreateTable

from fleetline.contracts.grants import FleetPart
from fleetline.contracts.placement import KubernetesPlacement
from fleetline.contracts.policy import ListInstances, Selection
from fleetline.contracts.selectors import terms_of
from fleetline_policy.domain.instances import QueuePosition
from fleetline_policy.domain.waves import Standing
from fleetline_policy.store import instances, tables
from fleetline_policy.store.rollouts import cohorts, counts, upgrade_queue, wave_members
from fleetline_policy.store.selecting import label_sets, problems, selections
from tests.policy.cases import START, Life, S

LIMITED, POSITION = replace(S, max_concurrent_upgrades=3), QueuePosition(START, forced=False, closes=None)
SOON, LATER = START + timedelta(days=1), START + timedelta(days=100)
TRIAL, PRODUCTION = wave_members.RolloutKey("shop", "trial/1"), [FleetPart(selector="tier=production")]
OWN = [FleetPart(products=["shop"], selector="region=eu")]


def listing(**fields):
    return lambda db: selections.page_and_total(db, ListInstances(limit=5, **fields))


def page(after="", **selection):
    return lambda db: selections.page(db, Selection(**selection), after, 5)


def short_total(**selection):
    return lambda db: selections.total(db, Selection(**selection), up_to=10)


LOOKUPS = {
    "an instance": lambda db: instances.get(db, "n0007"),
    "a page": page("n0003", product="shop"),
    "a page of all products": page("n0003"),
    "a page of a rare version": page(product="shop", version="1.2.3"),
    "a page of a rare status": page(product="shop", status=["waiting"]),
    "a page of a rare status in all products": page(status=["waiting", "failed"]),
    "a page of a rare label": page(product="shop", selector="tier=dev,!canary"),
    "a page of a common label": page("n0003", product="shop", selector="tier=production"),
    "a page of a rare version in all products": page(version="1.2.3"),
    "a page of a common version in all products": page(version="1.4.1"),
    "a page of two rare statuses": page(product="shop", status=["waiting", "failed"]),
    "a page of a rare prefix": page(starts_with="Zen"),
    "a page of a common prefix": page("n0003", product="shop", starts_with="n"),
    "a page of a rare deadline": page(forced_before=SOON),
    "a page of a rare deadline in one product": page(product="shop", forced_before=SOON),
    "a page of a common deadline": page(forced_before=LATER),
    "a page of a rare line": page(product="shop", version="1.2"),
    "a page of a common problem": page("n0003", product="shop", attention=True),
    "a page of a common problem in all products": page(attention=True),
    "a page of a rare problem": page(product="shop", attention_code="degraded"),
    "a short total of a common problem": short_total(product="shop", attention=True),
    "a short total of a common label": short_total(selector="tier=production"),
    "a short total of a common prefix": short_total(starts_with="n"),
    "a short total of a rare deadline": short_total(product="shop", forced_before=SOON),
    "a short total of a common deadline": short_total(forced_before=LATER),
    "a total": lambda db: selections.total(db, Selection(product="shop")),
    "a total of one version": lambda db: selections.total(db, Selection(version="1.4.1")),
    "a total of a rare label": lambda db: selections.total(
        db, Selection(product="shop", selector="tier=dev")
    ),
    "the counts": lambda db: selections.grouped(db, Selection()),
    "a list of a common label": listing(product="shop", selector="tier=production"),
    "a list of a common problem": listing(attention=True),
    "a list of a label that none lacks": listing(selector="!tier"),
    "a list of a common and a rare label": listing(selector="region=eu,tier=dev"),
    "a list of rare values": listing(product="shop", selector="tier in (dev,test)"),
    "a list of common values": listing(product="shop", selector="tier in (dev,production)"),
    "a list of a common label and a rare version": listing(selector="region=eu", version="1.2.3"),
    "a list of a common label and a rare problem": listing(selector="region=eu", attention_code="degraded"),
    "a list of a common problem within a wide grant": listing(within=PRODUCTION, attention=True),
    "a list of a rare label and a common problem": listing(
        product="shop", selector="tier=dev", attention=True
    ),
    "a list of a rare label and a common status": listing(
        product="shop", selector="tier=dev", status=["waiting", "current"]
    ),
    "a list of a common problem within a product's grant": listing(
        within=[FleetPart(products=["shop"], selector="region=eu")], attention=True
    ),
    "a list of two common labels": listing(selector="tier=production,region=eu"),
    "a list within two grants": listing(within=[*PRODUCTION, FleetPart(selector="region=us")]),
    "a list of a common label and a unique one": listing(selector="tier=production,customer=n0007"),
    "one of a grant's on a large cluster": listing(cluster="kubernetes", within=OWN, count_up_to=1),
    "one of a grant's on a small cluster": listing(cluster="directory", within=OWN, count_up_to=1),
    "a list of a namespace": listing(cluster="kubernetes", namespace="n0007"),
    "the counts by two labels": lambda db: selections.grouped(db, Selection(selector="tier,region=eu")),
    "the problems within a grant of two terms": lambda db: selections.by_code(
        db, Selection(within=[FleetPart(selector="tier=production,region=eu")])
    ),
    "the problems within a grant with a unique label": lambda db: selections.by_code(
        db, Selection(within=[FleetPart(selector="tier=production,customer=n0007")])
    ),
    "the cohorts, with one customer apart": lambda db: cohorts.groups(
        db, "shop", terms_of("customer=n0007"), with_names=False
    ),
    "a list within a wide grant": listing(within=PRODUCTION),
    "a list within a narrow grant": listing(within=[FleetPart(products=["shop"], selector="tier=dev")]),
    "the counts within a grant": lambda db: selections.grouped(
        db, Selection(within=PRODUCTION, attention=True)
    ),
    "the health within a grant": lambda db: selections.by_health(db, Selection(within=PRODUCTION)),
    "the problems within a grant": lambda db: selections.by_code(db, Selection(within=PRODUCTION)),
    "those with a common version": lambda db: instances.with_version(db, "shop", "1.4.1", "", 5),
    "those with a rare version": lambda db: instances.with_version(db, "shop", "1.2.3", "", 5),
    "those that are rolling back": lambda db: not counts.rolling_back(db, "shop"),
    "the tallies of waves": lambda db: wave_members.tallies(db, TRIAL),
    "a page of a small wave": lambda db: wave_members.page(db, TRIAL, 1, None, "", 5),
    "a page of a large wave": lambda db: wave_members.page(db, TRIAL, 2, None, "", 5),
    "a page of a rare standing": lambda db: wave_members.page(db, TRIAL, None, ["failed"], "", 5),
    "a rollout": lambda db: counts.of_product(db, "shop"),
    "some followers": lambda db: instances.followers(db, "zenith", "n0003", 5),
    "the head of the queue": lambda db: upgrade_queue.head(db, "shop", START, 3),
    "a position at the head": lambda db: upgrade_queue.admits(db, LIMITED, None, "n0002", POSITION),
    "a position at the back": lambda db: not upgrade_queue.admits(db, LIMITED, None, "zenith", POSITION),
}


def create_tables(db, reverse):
    """Between two indexes that look equally good, SQLite chooses by the order in which they were made."""
    for table in tables.metadata.sorted_tables:
        db.execute(CreateTable(table))
        for index in sorted(table.indexes, key=lambda index: index.name, reverse=reverse):
            index.create(db)


def costs_at(size, reverse):
    common = Life(S, "1.4.1", labels={"tier": "production", "region": "eu"}).state
    common = replace(common, follows=("zenith",), queue_position=POSITION, placement=KubernetesPlacement())
    rare = replace(Life(S, "1.2.3", labels={"tier": "dev", "region": "eu"}).state, name="zenith")
    steps, costs = [], {}
    engine = create_engine("sqlite://")
    with engine.begin() as db:
        create_tables(db, reverse)
        for number in range(size):
            name = f"n{number:04}"
            instance = replace(common, name=name, labels=common.labels | {"customer": name})
            instances.save(db, None, instance)
            problems.index(db, instance, ["parked"])
            wave_members.save(db, TRIAL, instance.name, Standing(2, "healthy", since=START))
        instances.save(db, None, rare)
        problems.index(db, rare, ["degraded"])
        wave_members.save(db, TRIAL, rare.name, Standing(1, "failed"))
        db.execute(tables.instances.update().values(forced_at=SOON))
        db.execute(tables.instances.update().values(forced_at=START).filter_by(name="zenith"))
        db.connection.driver_connection.set_progress_handler(lambda: steps.append(1), 1)
        for name, look_up in LOOKUPS.items():
            steps.clear()
            assert look_up(db), name
            costs[name] = len(steps)
    engine.dispose()
    return costs


@pytest.mark.parametrize("reverse", [False, True])
def test_no_lookup_costs_more_in_a_larger_fleet(monkeypatch, reverse):
    monkeypatch.setattr(selections, "_FEW", 10)
    monkeypatch.setattr(label_sets, "MOST_VALUES", 5)
    assert costs_at(500, reverse) == pytest.approx(costs_at(20, reverse), rel=0.1)
