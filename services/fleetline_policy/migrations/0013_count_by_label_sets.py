"""Count instances by their sets of labels and by cohort, and index their clusters and namespaces."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

KEY = sa.String().with_variant(sa.String(collation="C"), "postgresql")

_MOST_VALUES, _OTHER = 32, "(other)"
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)
"""What a damaged record raises. It must not stop the migration."""
_TOTALS = ("key", "digest", "code", "product", "version", "status", "health", "drifted", "troubled")
_COMMONEST_LABELS = f"""
    INSERT INTO listed_labels SELECT key, digest FROM (
        SELECT key, digest, row_number() OVER (PARTITION BY key ORDER BY count(*) DESC, digest) AS place
        FROM labels GROUP BY key, digest
    ) ranked WHERE place <= {_MOST_VALUES}
"""

Listed = set[tuple[str, str]]


def upgrade() -> None:
    _create("listed_labels", ["key", "digest"])
    _create("label_sets", ["name", "key"], sa.Column("digest", KEY, nullable=False))
    op.create_index("ix_label_sets_key_digest_name", "label_sets", ["key", "digest", "name"])
    sizes = sa.Column("instances", sa.Integer(), nullable=False)
    _create("cohorts", ["product", "digest"], sa.Column("cohort", sa.Text(), nullable=False), sizes)
    op.drop_index("ix_instances_site_name", "instances")
    op.alter_column("instances", "site", new_column_name="cluster")
    op.execute("UPDATE instances SET cluster = 'site-' || cluster WHERE cluster IS NOT NULL")
    for name in ("namespace", "cohort"):
        op.add_column("instances", sa.Column(name, KEY))
    fill(op.get_bind())
    op.create_index("ix_instances_cluster_name", "instances", ["cluster", "name"])
    columns, only = ["namespace", "cluster", "name"], sa.column("namespace").is_not(None)
    name = f"ix_instances_{'_'.join(columns)}"
    op.create_index(name, "instances", columns, sqlite_where=only, postgresql_where=only)


def fill(db: sa.Connection) -> None:
    db.execute(sa.text(_COMMONEST_LABELS))
    listed = {(key, digest) for key, digest in db.execute(sa.text("SELECT key, digest FROM listed_labels"))}
    _count_label_sets(db, listed)
    _count_cohorts(db, listed)


def _create(table: str, key: Sequence[str], *others: sa.Column[Any]) -> None:
    columns = [sa.Column(name, KEY, nullable=False) for name in key]
    op.create_table(table, *columns, *others, sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{table}")))


def _count_label_sets(db: sa.Connection, listed: Listed) -> None:
    """From the indexes, which also have the instances whose record cannot be read."""
    sets, totals = set[tuple[str, str, str]](), Counter[tuple[Any, ...]]()
    for batch in _batches(db, "product, version, status, health, drifted"):
        labels = _by_instance(db, "key, digest FROM labels", batch)
        codes = _by_instance(db, "code FROM attention", batch)
        for name, *columns, drifted in batch:
            pairs = sorted((k, d if (k, d) in listed else _digest(_OTHER)) for k, d in labels[name])
            label_set = _digest(json.dumps(pairs))
            sets.update((label_set, *pair) for pair in pairs)
            for (code,) in codes[name] or [("",)]:
                totals["", label_set, code, *columns, bool(drifted), bool(codes[name])] += 1
    _insert(db, "label_sets", ["name", "key", "digest"], list(sets))
    _insert(db, "totals", [*_TOTALS, "instances"], [(*group, size) for group, size in totals.items()])


def _count_cohorts(db: sa.Connection, listed: Listed) -> None:
    """It also fills in where each instance is placed, so that its row is written only once."""
    sizes = Counter[tuple[str, str, str]]()
    assignments = "cluster = :cluster, namespace = :namespace, cohort = :cohort"
    for batch in _batches(db, "product, state"):
        rows = []
        for name, product, text in batch:
            with suppress(*_UNREADABLE):
                state = json.loads(text)
                place, cohort = _place(name, state.get("placement", {})), _cohort(state, listed)
                rows.append({"name": name, **place, "cohort": cohort and _digest(cohort)})
                if cohort:
                    sizes[product, _digest(cohort), cohort] += 1
        if rows:
            db.execute(sa.text(f"UPDATE instances SET {assignments} WHERE name = :name"), rows)
    columns = ["product", "digest", "cohort", "instances"]
    _insert(db, "cohorts", columns, [(*group, size) for group, size in sizes.items()])


def _place(name: str, placement: dict[str, Any]) -> dict[str, str | None]:
    target = placement.get("target", "directory")
    within = placement.get("context") or placement.get("name")
    cluster = f"{target}/{within}" if within else target
    if site := placement.get("site"):
        cluster = f"site-{site}"
    namespace = (placement.get("namespace") or name) if target == "kubernetes" else None
    return {"cluster": cluster, "namespace": namespace}


def _cohort(state: dict[str, Any], listed: Listed) -> str | None:
    if not state["version"] or state.get("removal"):
        return None
    finding = (state.get("adoption") or {}).get("finding", "unchecked")
    is_stopped = any(map(state.get, ("held", "failure", "site_silence")))
    under_way = {}
    if taking := state.get("assignment"):
        is_return = taking["revision"] < taking["previous"]
        under_way[taking["profile"]] = "rolling-back" if is_return else "upgrading"
    cohort = {
        "labels": {k: v if (k, _digest(v)) in listed else _OTHER for k, v in state.get("labels", {}).items()},
        "version": state["version"],
        "has_obstacle": is_stopped or finding not in ("unchecked", "pending", "same"),
        "profiles": {k: v | {"wave": None, "outcome": None} for k, v in state.get("profiles", {}).items()},
        "under_way": under_way,
    }
    return json.dumps(cohort, sort_keys=True)


def _batches(db: sa.Connection, columns: str) -> Iterator[Sequence[sa.Row[*tuple[Any, ...]]]]:
    query = sa.text(f"SELECT name, {columns} FROM instances WHERE name > :after ORDER BY name LIMIT 1000")
    after = ""
    while batch := db.execute(query, {"after": after}).all():
        yield batch
        after = batch[-1].name


def _by_instance(
    db: sa.Connection, source: str, batch: Sequence[sa.Row[*tuple[Any, ...]]]
) -> dict[str, list[Any]]:
    query = sa.text(f"SELECT instance, {source} WHERE instance BETWEEN :first AND :last")
    found = defaultdict(list)
    for instance, *row in db.execute(query, {"first": batch[0].name, "last": batch[-1].name}).all():
        found[instance].append(row)
    return found


def _insert(db: sa.Connection, table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        insert = sa.table(table, *map(sa.column, columns)).insert()
        db.execute(insert, [dict(zip(columns, row, strict=True)) for row in rows])


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=12).hexdigest()
