"""Statements that serve many changes at once. A statement costs far more than another row in it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Any

from pydantic_core import to_json
from sqlalchemy import (
    BindParameter,
    Connection,
    Insert,
    Integer,
    LargeBinary,
    Row,
    Select,
    Table,
    Text,
    TypeDecorator,
    bindparam,
    cast,
    column,
    func,
    literal_column,
    select,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql import visitors

Fields = Mapping[str, Any]
Rows = Sequence[Row[*tuple[Any, ...]]]


class Lookup:
    """A query that can also run for many keys at once. A key gives text or a number for each parameter.

    It has no grouping, order or limit. A row may have one more column than it selects.
    """

    def __init__(self, query: Select[*tuple[Any, ...]]) -> None:
        self._query = query

    def one(self, db: Connection, key: Fields) -> Rows:
        return db.execute(self._query, key).all()

    def many(self, db: Connection, keys: Sequence[Fields]) -> list[Rows]:
        """The rows of each key."""
        found: list[list[Any]] = [[] for _ in keys]
        numbered = to_json(dict(enumerate(keys))).decode()
        for row in db.execute(_for_each_key(self._query, db.dialect.name), {"keys": numbered}).all():
            found[int(row[-1])].append(row)
        return list(found)


@cache
def _for_each_key(query: Select[*tuple[Any, ...]], dialect: str) -> Select[*tuple[Any, ...]]:
    """Join the query to a JSON object of keys, whose fields take the place of its parameters."""

    def field_for(element: Any, **_: Any) -> Any:
        if not (isinstance(element, BindParameter) and element.required):
            return None
        if dialect == "sqlite":
            return literal_column(f"json_extract(wanted.value, '$.{element.key}')")
        field = literal_column(f"(wanted.value ->> '{element.key}')", Text)
        return cast(field, Integer) if isinstance(element.type, Integer) else field

    each: Any = visitors.replacement_traverse(query, {}, field_for)
    number = literal_column("wanted.key", Text)
    if dialect == "sqlite":
        tables = text("json_each(:keys) AS wanted"), *each.get_final_froms()
        return select(*each.selected_columns, number).select_from(*tables).where(each.whereclause)
    # OFFSET keeps the planner from merging the two, after which it might scan a table instead of seeking.
    rows = each.offset(literal_column("0")).lateral()
    return select(rows, number).select_from(text("json_each(CAST(:keys AS json)) AS wanted"), rows)


@dataclass(frozen=True, eq=False)
class BulkInsert:
    """How rows with the same columns go into a table. `insert_all` takes only one of these for a table."""

    table: Table
    on_conflict: Callable[[Any], Fields] | None = None
    """For a row whose primary key is taken: is given its columns, and returns those to set.

    Of several new rows with one key, only the last then counts.
    """

    def execute(self, db: Connection, rows: Sequence[Fields]) -> None:
        db.execute(_insert_rows(self, db.dialect.name), rows)


def insert_all(db: Connection, inserts: Iterable[tuple[BulkInsert, Fields]]) -> None:
    """PostgreSQL gets one statement, with each table's rows as JSON. It would plan each row's own anew."""
    grouped = defaultdict[BulkInsert, list[Fields]](list)
    for bulk, row in inserts:
        grouped[bulk].append(row)
    tables = {
        bulk: _last_of_each_key(bulk.table, rows) if bulk.on_conflict else rows
        for bulk, rows in grouped.items()
    }
    if db.dialect.name == "sqlite":
        for bulk, rows in tables.items():
            bulk.execute(db, rows)
    else:
        statement = _insert_json(*((bulk, tuple(rows[0])) for bulk, rows in tables.items()))
        db.execute(
            statement,
            {f"{bulk.table.name}_rows": _as_json(db, bulk.table, rows) for bulk, rows in tables.items()},
        )


def _last_of_each_key(table: Table, rows: list[Fields]) -> list[Fields]:
    key_of = itemgetter(*table.primary_key.columns.keys())
    return list({key_of(row): row for row in rows}.values())


def _as_json(db: Connection, table: Table, rows: list[Fields]) -> str:
    plain = list(map(dict, rows))
    for name in rows[0]:
        if isinstance(kind := table.c[name].type, TypeDecorator):
            for row in plain:
                row[name] = kind.process_bind_param(row[name], db.dialect)
        elif isinstance(kind, LargeBinary):
            for row in plain:
                row[name] = None if row[name] is None else f"\\x{row[name].hex()}"
    return to_json(plain).decode()


@cache
def _insert_rows(bulk: BulkInsert, dialect: str) -> Insert:
    insert = sqlite.insert(bulk.table) if dialect == "sqlite" else postgresql.insert(bulk.table)
    return _with_conflict_clause(bulk, insert)


@cache
def _insert_json(*tables: tuple[BulkInsert, tuple[str, ...]]) -> Insert:
    inserts = []
    for bulk, names in tables:
        rows = cast(bindparam(f"{bulk.table.name}_rows", type_=Text), postgresql.JSON)
        typed = func.json_to_recordset(rows).table_valued(*(column(n, bulk.table.c[n].type) for n in names))
        insert = postgresql.insert(bulk.table).from_select(
            names, select(typed.render_derived(with_types=True))
        )
        inserts.append(_with_conflict_clause(bulk, insert))
    *others, last = inserts
    return last.add_cte(*(each.cte() for each in others))


def _with_conflict_clause(bulk: BulkInsert, insert: sqlite.Insert | postgresql.Insert) -> Insert:
    if bulk.on_conflict is None:
        return insert
    if changes := bulk.on_conflict(insert.excluded):
        return insert.on_conflict_do_update(index_elements=list(bulk.table.primary_key), set_=changes)
    return insert.on_conflict_do_nothing()


class SharedReads:
    """The rows that lookups have found, for a run of changes that cannot affect each other's reads."""

    def __init__(self, connection: Callable[[], Connection]) -> None:
        self._connection = connection
        self._found: dict[tuple[Lookup, frozenset[tuple[str, Any]]], Rows] = {}

    def preload(self, lookup: Lookup, keys: Sequence[Fields]) -> list[Rows]:
        found = lookup.many(self._connection(), keys) if keys else []
        for key, rows in zip(keys, found, strict=True):
            self._found[lookup, frozenset(key.items())] = rows
        return found

    def look_up(self, lookup: Lookup, key: Fields) -> Rows:
        if (entry := (lookup, frozenset(key.items()))) not in self._found:
            self._found[entry] = lookup.one(self._connection(), key)
        return self._found[entry]
