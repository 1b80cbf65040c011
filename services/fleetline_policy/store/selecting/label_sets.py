"""Sets of labels. A fleet has few, so instances can be counted by set, for a selector of any length.

A label such as `customer` would give each instance a set of its own. So only the first `MOST_VALUES` values
of a key are listed, and a set has `OTHER` in place of any later one. A value is listed or not from when it is
first seen, and for good, so an instance's set changes only with its labels.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import Connection, bindparam, select

from fleetline.contracts.selectors import Term
from fleetline.runtime.store.labels import label_digest
from fleetline_policy.store.tables import label_sets, listed_labels

MOST_VALUES = 32
OTHER = "(other)"
"""No selector can name it, because of the brackets."""

_LISTED = select(listed_labels).where(listed_labels.c.key.in_(bindparam("keys", expanding=True)))
_IS_KNOWN = select(label_sets.owner).where(label_sets.owner == bindparam("name")).limit(1)


def add(db: Connection, labels: Mapping[str, str]) -> None:
    """Call it before an instance is counted with labels that are new to it."""
    listed = _listed(db, labels)
    full, pairs = _full_keys(listed), {(key, label_digest(value)) for key, value in labels.items()}
    if new := {(key, digest) for key, digest in pairs - listed if key not in full}:
        db.execute(listed_labels.insert(), [{"key": key, "digest": digest} for key, digest in new])
    label_set = _set_of(labels, listed | new)
    if label_set and not db.scalar(_IS_KNOWN, {"name": name_of(label_set)}):
        label_sets.replace(db, name_of(label_set), {}, label_set)


def set_of(db: Connection, labels: Mapping[str, str]) -> dict[str, str]:
    return _set_of(labels, _listed(db, labels))


def name_of(label_set: Mapping[str, str]) -> str:
    return label_digest(json.dumps(sorted((key, label_digest(value)) for key, value in label_set.items())))


def unlisted(db: Connection, terms: Iterable[Term]) -> set[tuple[str, str]]:
    """The keys and values that the terms name, but that the sets cannot tell from others."""
    named = {(term.key, value) for term in terms for value in term.values or ()}
    listed = _listed(db, {key for key, _ in named})
    full = _full_keys(listed)
    return {(key, value) for key, value in named if key in full and (key, label_digest(value)) not in listed}


def _listed(db: Connection, keys: Collection[str]) -> set[tuple[str, str]]:
    return {(key, digest) for key, digest in db.execute(_LISTED, {"keys": [*keys]}).all()} if keys else set()


def _full_keys(listed: set[tuple[str, str]]) -> set[str]:
    return {key for key, values in Counter(key for key, _ in listed).items() if values >= MOST_VALUES}


def _set_of(labels: Mapping[str, str], listed: set[tuple[str, str]]) -> dict[str, str]:
    return {key: value if (key, label_digest(value)) in listed else OTHER for key, value in labels.items()}
