"""SQL statements that are compiled once for all tests, though each test has engines of its own."""

from functools import cache

from sqlalchemy import create_engine

_statements = {}


def create_sqlite_engine(url, **options):
    engine = create_engine(url, execution_options={"compiled_cache": _statements}, **options)
    engine.dialect = _sqlite_dialect()  # A compiled statement is found only under the one that compiled it.
    return engine


@cache
def _sqlite_dialect():
    engine = create_engine("sqlite://")
    engine.connect().close()  # The first connection tells it what this SQLite can do.
    engine.dispose()
    return engine.dialect
