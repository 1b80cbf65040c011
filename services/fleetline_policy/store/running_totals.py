"""Tables that keep a count, so that no query has to count rows."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Table, bindparam

from fleetline.runtime.store.bulk import BulkInsert

Group = tuple[Any, ...]
"""The values of a table's primary key."""


class RunningTotals:
    """The column `instances` has the size of each group. An empty group has no row."""

    def __init__(self, table: Table) -> None:
        self._key = table.primary_key.columns.keys()
        self._add = BulkInsert(table, lambda new: {"instances": table.c.instances + new.instances})
        self._drop_empty = table.delete().filter_by(
            instances=0, **{each: bindparam(each) for each in self._key}
        )

    def move(self, db: Connection, old: Iterable[Group], new: Iterable[Group], **columns: Any) -> None:
        """Take one instance out of some groups and put it in others, in two statements at most.

        `columns` gives the table's other columns. They are set only in the row of a group that had none.
        """
        changes = Counter(new)
        changes.subtract(old)
        if added := [self._row(group) | {"instances": by, **columns} for group, by in changes.items() if by]:
            self._add.execute(db, added)
        if left := [self._row(group) for group, by in changes.items() if by < 0]:
            db.execute(self._drop_empty, left)

    def _row(self, group: Group) -> dict[str, Any]:
        return dict(zip(self._key, group, strict=True))
