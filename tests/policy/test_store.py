"""Costs are counted in steps of SQLite's virtual machine, which a busy computer does not change."""

from dataclasses import replace

import pytest
from sqlalchemy import create_engine

from fleetline_policy import store
from fleetline_policy.tables import metadata
from tests.policy.cases import Life, S

LOOKUPS = {
    "an instance": lambda db: store.instance(db, "n0007"),
    "a page": lambda db: store.instances_after(db, "shop", "n0003", 5),
    "a page of a rare version": lambda db: store.instances_after(db, "shop", "", 5, "1.2.5"),
    "a total": lambda db: store.total(db, "shop", None),
    "a total of one version": lambda db: store.total(db, "shop", "1.4.1"),
    "the counts": lambda db: store.instance_counts(db, None),
}


def costs_at(size):
    common, rare, steps, costs = Life(S, "1.4.1").state, Life(S, "1.2.5").state, [], {}
    engine = create_engine("sqlite://")
    with engine.begin() as db:
        metadata.create_all(db)
        for number in range(size):
            store.save_instance(db, None, replace(common, name=f"n{number:04}"))
        store.save_instance(db, None, replace(rare, name="zenith"))
        db.connection.driver_connection.set_progress_handler(lambda: steps.append(1), 1)
        for name, look_up in LOOKUPS.items():
            steps.clear()
            assert look_up(db)
            costs[name] = len(steps)
    engine.dispose()
    return costs


def test_no_lookup_costs_more_in_a_larger_fleet():
    assert costs_at(500) == pytest.approx(costs_at(20), rel=0.1)
