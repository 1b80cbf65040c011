"""Column types and statements that mean the same on SQLite and on PostgreSQL."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import accumulate
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    DateTime,
    Dialect,
    Label,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    func,
    select,
    type_coerce,
)

from fleetline.contracts.errors import Invalid
from fleetline.contracts.messages import MAX_MESSAGE_BYTES, Page, T
from fleetline.runtime.store.bulk import BulkInsert

_PAGE_BYTES = MAX_MESSAGE_BYTES - 1000

Key = String().with_variant(String(collation="C"), "postgresql")
"""Text that is looked up or sorted. It sorts by byte, whatever the database's locale."""


def new_metadata() -> MetaData:
    """Constraints get predictable names, which a later migration needs in order to change them."""
    return MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        }
    )


class Moment(TypeDecorator[datetime]):
    """A time, in UTC."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class Json(TypeDecorator[Any]):
    """A value of any type that pydantic can read back, as JSON text."""

    impl = Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self._adapter: TypeAdapter[Any] = TypeAdapter(shape)
        self.shape = repr(shape)  # SQLAlchemy keys its statement cache on this.

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else self._adapter.dump_json(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else self._adapter.validate_json(value)


class _JsonOrNone(TypeDecorator[Any]):
    impl = Text
    cache_ok = True

    def __init__(self, strict: Json) -> None:
        super().__init__()
        self.strict = strict

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        try:
            return self.strict.process_result_value(value, dialect)
        except ValidationError:
            return None


def or_none(column: Column[Any]) -> Label[Any]:
    """A `Json` column for a query over many rows: a value that cannot be read is None, and fails no other."""
    assert isinstance(column.type, Json)
    return type_coerce(column, _JsonOrNone(column.type)).label(column.name)


def unindexed(column: Column[str]) -> ColumnElement[str]:
    """The same text, but no index can find it. SQLite has no statistics by which to choose a better one."""
    return column.concat("")


def sealed_column(name: str, context: str, *, nullable: bool = False) -> Column[bytes]:
    """For what `Keyring.encrypt` returns. A rotation fills `context`, as `blob/{digest}`, from the row."""
    return Column(name, LargeBinary, nullable=nullable, info={"context": context})


def upsert(db: Connection, table: Table, /, **row: Any) -> None:
    """Insert a row or, if its primary key is taken, overwrite the given columns."""
    _overwriting(table, tuple(row)).execute(db, [row])


@cache
def _overwriting(table: Table, columns: tuple[str, ...]) -> BulkInsert:
    changed = [name for name in columns if name not in table.primary_key.columns]
    return BulkInsert(table, on_conflict=lambda new: {name: new[name] for name in changed})


def execute_together(db: Connection, statements: Sequence[str]) -> None:
    """Run statements that have no parameters and no result. PostgreSQL takes them in one round trip."""
    for script in statements if db.dialect.name == "sqlite" else ["; ".join(statements)]:
        db.exec_driver_sql(script)


def resume_numbering(db: Connection, table: Table) -> None:
    """Move a sequence past rows that were inserted with their numbers. SQLite does so by itself."""
    if db.dialect.name == "postgresql" and (column := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        db.execute(select(func.setval(sequence, func.greatest(func.max(column), 1))))


def page_of(items: Sequence[T], limit: int, cursor: Callable[[T], object]) -> Page[T]:
    """Cut a page from `limit + 1` items: the extra one shows that there is another page.

    A page ends early, with a cursor, where a full one would be too large to send.
    """
    sizes = accumulate(len(item.model_dump_json().encode()) + 1 for item in items[:limit])
    count = max(1, sum(size <= _PAGE_BYTES for size in sizes))
    more = len(items) > count
    return Page(items=list(items[:count]), next_cursor=str(cursor(items[count - 1])) if more else None)


def number_after(cursor: str | None) -> int:
    """The number that a list in numeric order goes on after."""
    if cursor is None:
        return -1
    if not (cursor.isdecimal() and int(cursor) < 2**31):
        raise Invalid("cursor: not one that this list returned")
    return int(cursor)
