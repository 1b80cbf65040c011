"""Lookups that take as many steps of SQLite's virtual machine in a large fleet as in a small one.

policy's are in `tests/policy/store/test_query_costs.py`.
"""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import MetaData, create_engine

from fleetline.contracts.dashboard import Issuer, Token
from fleetline.contracts.notifier import ListNotices
from fleetline.runtime.store import tables as runtime_tables
from fleetline.runtime.store.labels import label_digest
from fleetline_config.store import instances, releases
from fleetline_config.store import tables as config_tables
from fleetline_dashboard.store import repository
from fleetline_dashboard.store import tables as dashboard_tables
from fleetline_notifier.store import notices
from fleetline_notifier.store import tables as notifier_tables
from fleetline_stage.store import sites
from fleetline_stage.store import tables as stage_tables
from tests.policy.cases import START

BLANKS = {str: "", int: 0, bool: False, bytes: b""}


def config_rows(name, kind):
    yield "instances", {"uid": name, "name": name, "product": "shop"}
    yield "labels", {"uid": name, "key": "tier", "digest": label_digest(kind)}
    yield "app_versions", {"uid": name, "version": kind}


def stage_rows(name, kind):
    yield "sites", {"site": name, "state": kind, "record": "null"}
    yield "work", {"key": name, "target": "directory", "claimable_at": START}
    yield "work", {"key": f"{name}-remote", "target": f"site-{name}", "claimable_at": START}
    if kind == "rare":
        yield "work", {"key": "stuck", "target": "terraform", "claimable_at": START}
        yield "last_claims", {"target": "directory", "at": START + timedelta(days=1)}


def notifier_rows(name, kind):
    kind = "upgrade-failed" if kind == "rare" else "upgrade-scheduled"
    yield "notices", {"product": "shop", "instance": name, "kind": kind, "time": START}


def dashboard_rows(name, kind):
    issued = {"issued_by": kind, "issued_at": START, "expires_at": START, "issuer": Issuer(identities=[kind])}
    token = Token(token_id=name, name=name, role="customer", instances={}, **issued)
    yield "tokens", {"token_id": name, "digest": name, "token": token.model_dump_json()}
    yield "token_issuers", {"person": kind, "token_id": name}


CONFIG, STAGE = (config_tables, config_rows), (stage_tables, stage_rows)
NOTIFIER, DASHBOARD = (notifier_tables, notifier_rows), (dashboard_tables, dashboard_rows)
LOOKUPS = {
    "who pins a common release": (
        CONFIG,
        lambda view: len(releases.pinned_by(view, "shop", "common", 5)) == 5,
    ),
    "who pins a rare release": (
        CONFIG,
        lambda view: releases.pinned_by(view, "shop", "rare", 5) == ["zenith"],
    ),
    "a rare label": (CONFIG, lambda view: [*instances.selected(view, "shop", "tier=rare", 5)] == ["zenith"]),
    "sites in no such state": (STAGE, lambda view: sites.page(view, "silent", "", 5) == ([], 0)),
    "unclaimed work": (
        STAGE,
        lambda view: (
            [(w.target, w.count) for w in stage_tables.work_queue.unclaimed(view)] == [("terraform", 1)]
        ),
    ),
    "notices of no such kind": (
        NOTIFIER,
        lambda view: not notices.newest(view.db, ListNotices(product="shop", kind="upgrade-missed")),
    ),
    "an instance's notices of a common kind": (
        NOTIFIER,
        lambda view: (
            len(notices.newest(view.db, ListNotices(instance="n0003", kind="upgrade-scheduled"))) == 1
        ),
    ),
    "one issuer's tokens": (
        DASHBOARD,
        lambda view: [token.name for token in repository.tokens_after(view, "", "rare")] == ["zenith"],
    ),
}


def steps_among(size, tables, rows_of, look_up):
    """The tables are reflected, so that a row can leave blank what the lookup does not read."""
    steps, engine, plain = [], create_engine("sqlite://"), MetaData()
    with engine.begin() as db:
        tables.metadata.create_all(db)
        runtime_tables.last_claims.create(db)
        plain.reflect(db)
        for name, kind in [*((f"n{number:04}", "common") for number in range(size)), ("zenith", "rare")]:
            for table, row in rows_of(name, kind):
                required = (
                    each for each in plain.tables[table].c if not each.nullable and each.name != "number"
                )
                blank = {each.name: BLANKS.get(each.type.python_type) for each in required}
                db.execute(plain.tables[table].insert(), blank | row)
        db.connection.driver_connection.set_progress_handler(lambda: steps.append(1), 1)
        assert look_up(SimpleNamespace(db=db, now=START + timedelta(days=1)))
    engine.dispose()
    return len(steps)


@pytest.mark.parametrize("name", LOOKUPS)
def test_a_lookup_costs_no_more_in_a_larger_fleet(name):
    store, look_up = LOOKUPS[name]
    assert steps_among(200, *store, look_up) == pytest.approx(steps_among(20, *store, look_up), rel=0.1)
