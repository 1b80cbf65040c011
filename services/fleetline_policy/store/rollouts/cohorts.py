"""The size of each cohort. A stored cohort has a set of labels in place of its instances' own."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace

from sqlalchemy import Connection, bindparam, select

from fleetline.contracts.selectors import Term
from fleetline.runtime.store.columns import or_none, unindexed
from fleetline.runtime.store.labels import label_digest
from fleetline_policy.domain.instances import InstanceState
from fleetline_policy.domain.profiles.cohorts import Cohort, Group
from fleetline_policy.store.running_totals import RunningTotals
from fleetline_policy.store.selecting import label_sets
from fleetline_policy.store.tables import cohorts, instances, labels

_SIZES = RunningTotals(cohorts)
_COHORTS = select(*cohorts.c["digest", "instances"], or_none(cohorts.c.cohort))
"""A damaged record may have left one that cannot be read."""
_MEMBERS = select(instances.c.name, instances.c.cohort).where(instances.c.cohort.is_not(None))
_OF_INSTANCE = _MEMBERS.with_only_columns(instances.c.product, instances.c.cohort).where(
    instances.c.name == bindparam("name")
)


def move(db: Connection, before: InstanceState | None, after: InstanceState | None) -> dict[str, str | None]:
    """Call it before the instance's row is written. Return the columns to change there."""
    was, cohort = (Cohort.of(each) if each else None for each in (before, after))
    if cohort == was:
        return {}
    old = [tuple(row) for row in db.execute(_OF_INSTANCE, {"name": before.name})] if before else []
    if not (after and cohort):
        _SIZES.move(db, old, [], cohort=was)
        return {"cohort": None}
    cohort = replace(cohort, labels=label_sets.set_of(db, cohort.labels))
    digest = label_digest(json.dumps(asdict(cohort), sort_keys=True))
    _SIZES.move(db, old, [(after.product, digest)], cohort=cohort)
    return {"cohort": digest}


def groups(db: Connection, product: str, terms: Iterable[Term], *, with_names: bool) -> list[Group]:
    """A product's instances, in groups whose labels are exact as far as the terms can tell.

    This reads the instances that have an unlisted value which a term names and, `with_names`, every name.
    """
    rows = [row for row in db.execute(_COHORTS.where(cohorts.c.product == product)) if row.cohort]
    stored = {row.digest: row.cohort for row in rows}
    digests = dict(db.execute(_MEMBERS.filter_by(product=product)).all()) if with_names else {}
    own_labels: dict[str, dict[str, str]] = defaultdict(dict)
    for key, value in label_sets.unlisted(db, terms):
        labelled = labels.finds(Term(key, (value,), negated=False), instances.c.name)
        for name, digest in db.execute(_MEMBERS.where(labelled, unindexed(instances.c.product) == product)):
            digests[name], own_labels[name][key] = digest, value
    apart, names = Counter(digests[name] for name in own_labels), defaultdict(list)
    for name in digests.keys() - own_labels.keys():
        names[digests[name]].append(name)
    found = [Group(row.cohort, row.instances - apart[row.digest], names[row.digest]) for row in rows]
    for name, own in own_labels.items():
        if cohort := stored.get(digests[name]):
            found.append(Group(replace(cohort, labels=cohort.labels | own), 1, [name]))
    return found
