"""An index of labels, and selectors as SQL over it."""

from collections.abc import Mapping
from hashlib import blake2b

from sqlalchemy import Column, ColumnElement, Connection, Index, MetaData, Table, bindparam, exists, select

from fleetline.contracts.selectors import Term
from fleetline.runtime.store.columns import Key


def label_digest(value: str) -> str:
    """What a table holds in place of a label's value, which can be longer than PostgreSQL can index."""
    return blake2b(value.encode(), digest_size=12).hexdigest()


class LabelIndex:
    """Declares a table with a row for each label. The column `owner` says whose it is."""

    def __init__(self, name: str, metadata: MetaData, *, owner: str) -> None:
        self.table = Table(
            name,
            metadata,
            Column(owner, Key, primary_key=True),
            Column("key", Key, primary_key=True),
            Column("digest", Key, nullable=False),
            Index(None, "key", "digest", owner),
        )
        self.owner = self.table.c[owner]
        self._insert = self.table.insert()
        self._delete = self.table.delete().where(self.owner == bindparam("owner"))

    def replace(self, db: Connection, owner: str, old: Mapping[str, str], new: Mapping[str, str]) -> None:
        if old == new:
            return
        if old:
            db.execute(self._delete, {"owner": owner})
        if rows := [{self.owner.name: owner, "key": k, "digest": label_digest(v)} for k, v in new.items()]:
            db.execute(self._insert, rows)

    def named_by(self, term: Term) -> ColumnElement[bool]:
        """The rows of the labels that a term asks for or, if it is negated, rules out."""
        rows = self.table.c.key == term.key
        return rows & self.table.c.digest.in_(map(label_digest, term.values)) if term.values else rows

    def holds(self, term: Term, owner: Column[str]) -> ColumnElement[bool]:
        """A condition that is checked for each row of the owners' table."""
        found = exists().where(self.owner == owner, self.named_by(term)).correlate(owner.table)
        return ~found if term.negated else found

    def finds(self, term: Term, owner: Column[str]) -> ColumnElement[bool]:
        """The same condition, but a search can begin with it, and so read only the owners that match."""
        if term.negated:
            return self.holds(term, owner)
        return owner.in_(select(self.owner).where(self.named_by(term)))
