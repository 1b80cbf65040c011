"""Copying the seeds' rows in every store of a stopped stack, with one statement for each row.

A copy has another customer in each name, and in each ID that has to be unique. Logs are not copied, since
the `audit` row measures those, and nor are bundles, which only an executor reads.
"""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from runpy import run_path
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Integer,
    MetaData,
    Table,
    Text,
    func,
    literal,
    null,
    select,
)

from fleetline.contracts.messages import SERVICES
from fleetline.runtime.secrets.keyring import Keyring
from fleetline.runtime.settings import Settings
from fleetline.runtime.store import tables as runtime_tables
from fleetline.runtime.store.columns import resume_numbering
from fleetline.runtime.store.database import Database
from fleetline.runtime.store.labels import label_digest
from fleetline_policy.service import MIGRATIONS
from fleetline_policy.store.tables import NO_LABEL
from tools.bench.large_fleet.seeds import CUSTOMER

_RECOUNTED = ("listed_labels", "label_sets", "cohorts")
_NOT_COPIED = {*runtime_tables.metadata.tables, *_RECOUNTED, "bundles", "approval_alerts"} - {"timers"}
_UNIQUE = {
    "config": ["instances.uid"],
    "stage": ["sites.digest"],
    "dashboard": ["tokens.token_id", "tokens.digest", "approvals.approval_id"],
}
_TOTALS = {
    **dict.fromkeys(["counts", "totals", "wave_totals"], ("instances",)),
    "demands": ("running", "arriving", "failed"),
}
_NUMBERED = ("number", "notice", "destination")
"""The columns that number a table's rows, or refer to those of another."""
_ROWS_PER_CUSTOMER = 1_000
_DECRYPTABLE = 60
"""Values are encrypted anew for so many copies, which is more than a preview reads. Others fail loudly."""

_copies = Table(
    "copies",
    MetaData(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("customer", Text),
    Column("digest", Text),
    prefixes=["TEMPORARY"],
)


def multiply(settings: Settings, customers: int) -> None:
    """Make it a fleet of so many customers, of whom the seeds' own is one."""
    stand_ins = dict(_stand_ins(settings))
    names = [_customer(number) for number in range(1, customers)]
    copies = [
        {"number": n, "customer": name, "digest": label_digest(name)} for n, name in enumerate(names, 1)
    ]
    for service in SERVICES:
        with _opened(service, settings) as (db, tables):
            _copies.create(db)
            db.execute(_copies.insert(), copies)
            for name in tables.keys() - _NOT_COPIED:
                _multiply_totals(db, tables[name], customers)
                _copy_rows(db, tables[name], stand_ins)
            if service == "policy":
                _recount(db, tables)
            if service == "config":
                _encrypt_anew(db, tables, Keyring.load(settings.key_path), stand_ins)


def _customer(number: int) -> str:
    return f"c{number:06}"


@contextmanager
def _opened(service: str, settings: Settings) -> Iterator[tuple[Connection, Mapping[str, Table]]]:
    """The tables are reflected, so that a column of JSON is plain text."""
    with closing(Database(service, settings)) as database, database.migrating() as db:
        if db.dialect.name == "sqlite":
            db.exec_driver_sql("PRAGMA cache_size=-1000000")
        metadata = MetaData()
        metadata.reflect(db)
        yield db, metadata.tables


def _stand_ins(settings: Settings) -> Iterator[tuple[str, str]]:
    """For each unique ID, one that ends in the customer's name, and so differs in each copy."""
    for service, columns in _UNIQUE.items():
        with _opened(service, settings) as (db, tables):
            for table, column in (each.split(".") for each in columns):
                for row in db.execute(select(tables[table])).mappings():
                    if CUSTOMER in str(row):
                        yield row[column], row[column][: -len(CUSTOMER)] + CUSTOMER


def _multiply_totals(db: Connection, table: Table, customers: int) -> None:
    """The totals of the customer's own label are copied like any other row."""
    if columns := _TOTALS.get(table.name):
        shared = [table.c.digest != label_digest(CUSTOMER)] if "digest" in table.c else []
        db.execute(table.update().where(*shared).values({c: table.c[c] * customers for c in columns}))


def _recount(db: Connection, tables: Mapping[str, Table]) -> None:
    """Sets of labels tell only some customers apart, so the migration that introduced them counts anew."""
    totals = tables["totals"]
    db.execute(totals.delete().where(totals.c.key == NO_LABEL, totals.c.digest != NO_LABEL))
    for name in _RECOUNTED:
        db.execute(tables[name].delete())
    (migration,) = MIGRATIONS.glob("*_count_by_label_sets.py")
    run_path(str(migration))["fill"](db)


def _copy_rows(db: Connection, table: Table, stand_ins: Mapping[str, str]) -> None:
    seeds = select(table)
    if table.name == "timers":  # The copies must not set the services to work.
        seeds = seeds.where(table.c.due_at > datetime.now(UTC) + timedelta(hours=1))
    is_numbered = table.primary_key.columns.keys() == ["number"]
    identifying = table.c if is_numbered else table.primary_key.columns
    for stored in db.execute(seeds).mappings().all():
        row = {name: _replaced(value, stand_ins) for name, value in stored.items()}
        if any(_is_the_customers(row[column.name]) for column in identifying):
            values = [_copied(column, row[column.name]) for column in table.c]
            if is_numbered:
                values = _renumbered(table, row, values)
            db.execute(table.insert().from_select(table.c.keys(), select(*values).select_from(_copies)))
    if is_numbered:
        resume_numbering(db, table)


def _replaced(value: Any, stand_ins: Mapping[str, str]) -> Any:
    for real, stand_in in stand_ins.items() if isinstance(value, str) else ():
        value = value.replace(real, stand_in)
    return value


def _is_the_customers(value: object) -> bool:
    return isinstance(value, str) and (CUSTOMER in value or value == label_digest(CUSTOMER))


def _copied(column: Column[Any], value: Any) -> ColumnElement[Any]:
    if value == label_digest(CUSTOMER):
        return _copies.c.digest
    if _is_the_customers(value):
        return func.replace(value, CUSTOMER, _copies.c.customer)
    return null() if value is None else literal(value, column.type)


def _renumbered(table: Table, row: Mapping[str, Any], values: list[Any]) -> list[Any]:
    """The product's own destination is the first, and is not copied."""
    return [
        _copies.c.number * _ROWS_PER_CUSTOMER + row[name]
        if name in _NUMBERED and (name, row[name]) != ("destination", 1)
        else value
        for name, value in zip(table.c.keys(), values, strict=True)
    ]


def _encrypt_anew(
    db: Connection, tables: Mapping[str, Table], keyring: Keyring, stand_ins: Mapping[str, str]
) -> None:
    """Values open only under their own instance's `uid`."""
    instances, kept = tables["instances"], -len(CUSTOMER)
    seed_of = {real[:kept]: real for real in stand_ins}
    first = select(instances.c.uid).where(instances.c.name < _customer(_DECRYPTABLE))
    for table in (instances, tables["revisions"]):
        for row in db.execute(select(table).where(table.c.uid.in_(first))).mappings().all():
            old, new = f"values/{seed_of[row['uid'][:kept]]}", f"values/{row['uid']}"
            secrets = {name: value for name, value in row.items() if isinstance(value, bytes)}
            if changes := {n: keyring.encrypt(keyring.decrypt(v, old), new) for n, v in secrets.items()}:
                db.execute(table.update().where(*(c == row[c.name] for c in table.primary_key)), changes)
