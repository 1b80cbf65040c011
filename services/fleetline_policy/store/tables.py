"""policy's tables. A product or an instance is stored whole, as JSON, because the rules work on it whole.

The other columns, and the tables of labels, leaders, queue positions and counts, are derived from that JSON
when it is saved.
"""

from sqlalchemy import Boolean, Column, Index, Integer, Table, Text, column, false, true

from fleetline.contracts.causes import Cause
from fleetline.contracts.problems import Problem
from fleetline.runtime.store.columns import Json, Key, Moment, new_metadata
from fleetline.runtime.store.labels import LabelIndex
from fleetline_policy.domain.catalog.products import ProductState
from fleetline_policy.domain.instance_commands import BulkUpdate
from fleetline_policy.domain.instances import InstanceState
from fleetline_policy.domain.profiles.cohorts import Cohort
from fleetline_policy.domain.site_contact import SiteState

NO_VERSION = ""
"""The value of a version column when there is no version."""

ANY_CODE = ""
"""Every instance that needs attention has a row with this code, so that one index finds them all."""

NO_LABEL = ""
"""The key and the digest in the rows of `totals` that count instances whatever their labels.

The rows for a set of labels have this key too, and the set's name as their digest.
"""

metadata = new_metadata()

_IS_MOVING, _IS_ROLLING_BACK = column("moving_to").is_not(None), column("rolling_back") == true()
_HAS_NAMESPACE = column("namespace").is_not(None)

# A release may be published before policy is told of its product. That row is not `declared` yet.
products = Table(
    "products",
    metadata,
    Column("name", Key, primary_key=True),
    Column("declared", Boolean, nullable=False),
    Column("state", Json(ProductState), nullable=False),
)

release_notes = Table(
    "release_notes",
    metadata,
    Column("product", Key, primary_key=True),
    Column("version", Key, primary_key=True),
    Column("notes", Text, nullable=False),
)

instances = Table(
    "instances",
    metadata,
    Column("name", Key, primary_key=True),
    Column("product", Key, nullable=False),
    Column("version", Key, nullable=False),
    Column("status", Key, nullable=False),
    Column("forced_at", Moment),
    Column("state", Json(InstanceState), nullable=False),
    Column("health", Key, nullable=False, server_default="unknown"),
    Column("drifted", Boolean, nullable=False, server_default=false()),
    Column("cluster", Key),  # As `cluster_of` names it.
    Column("namespace", Key),
    Column("helm_address", Key),
    Column("moving_to", Key),  # The desired version without its build, unless that runs already.
    Column("rolling_back", Boolean, nullable=False, server_default=false()),
    Column("cohort", Key),  # Its digest.
    Index(None, "helm_address"),
    Index(None, "cluster", "name"),
    Index(None, "namespace", "cluster", "name", sqlite_where=_HAS_NAMESPACE, postgresql_where=_HAS_NAMESPACE),
    Index(None, "health", "name"),
    Index(None, "drifted", "name"),
    Index(None, "product", "name"),
    Index(None, "product", "version", "name"),
    Index(None, "product", "status", "name"),
    Index(None, "status", "name"),
    Index(None, "forced_at"),
    Index(None, "product", "moving_to", "name", sqlite_where=_IS_MOVING, postgresql_where=_IS_MOVING),
    Index(None, "product", "rolling_back", sqlite_where=_IS_ROLLING_BACK, postgresql_where=_IS_ROLLING_BACK),
)

sites = Table(
    "sites",
    metadata,
    Column("name", Key, primary_key=True),
    Column("state", Json(SiteState), nullable=False),
)

labels = LabelIndex("labels", metadata, owner="instance")

# `selecting/label_sets.py` describes these two.
label_sets = LabelIndex("label_sets", metadata, owner="name")
listed_labels = Table(
    "listed_labels", metadata, Column("key", Key, primary_key=True), Column("digest", Key, primary_key=True)
)

leaders = Table(
    "leaders",
    metadata,
    Column("follower", Key, primary_key=True),
    Column("leader", Key, primary_key=True),
    Index(None, "leader", "follower"),
)

queue_positions = Table(
    "turns",
    metadata,
    Column("instance", Key, primary_key=True),
    Column("product", Key, nullable=False),
    Column("at", Moment, nullable=False),
    Column("unforced", Boolean, nullable=False),
    Index(None, "product", "at", "unforced", "instance"),
)

# Running totals for rollouts. `target` is the instances' next version, or the one that failed.
counts = Table(
    "counts",
    metadata,
    Column("product", Key, primary_key=True),
    Column("version", Key, primary_key=True),
    Column("status", Key, primary_key=True),
    Column("target", Key, primary_key=True),
    Column("instances", Integer, nullable=False),
)

# Running totals for selections. `selecting/totals.py` describes them.
totals = Table(
    "totals",
    metadata,
    Column("key", Key, primary_key=True),
    Column("digest", Key, primary_key=True),
    Column("code", Key, primary_key=True),
    Column("product", Key, primary_key=True),
    Column("version", Key, primary_key=True),
    Column("status", Key, primary_key=True),
    Column("health", Key, primary_key=True),
    Column("drifted", Boolean, primary_key=True),
    Column("troubled", Boolean, primary_key=True),  # Whether they need attention.
    Column("instances", Integer, nullable=False),
)

# What each source, such as stage, last reported to be wrong with an instance. A source with none has no row.
problems = Table(
    "problems",
    metadata,
    Column("instance", Key, primary_key=True),
    Column("source", Key, primary_key=True, index=True),
    Column("problems", Json(tuple[Problem, ...]), nullable=False),
)

# The codes in `problems`, for selecting.
attention = Table(
    "attention",
    metadata,
    Column("instance", Key, primary_key=True),
    Column("code", Key, primary_key=True),
    Column("product", Key, nullable=False),
    Index(None, "code", "instance"),
    Index(None, "product", "code", "instance"),
)

# How each instance stands in the waves of a rollout, so that judging a wave loads no instance.
wave_members = Table(
    "wave_members",
    metadata,
    Column("product", Key, primary_key=True),
    Column("rollout", Key, primary_key=True),
    Column("instance", Key, primary_key=True),
    Column("wave", Integer, nullable=False),
    Column("state", Key, nullable=False),
    Column("reason", Text),
    Column("since", Moment),
    Index(None, "product", "rollout", "wave", "state", "since"),
    Index(None, "product", "rollout", "wave", "state", "instance"),
)

wave_totals = Table(
    "wave_totals",
    metadata,
    Column("product", Key, primary_key=True),
    Column("rollout", Key, primary_key=True),
    Column("wave", Integer, primary_key=True),
    Column("state", Key, primary_key=True),
    Column("instances", Integer, nullable=False),
)

cohorts = Table(
    "cohorts",
    metadata,
    Column("product", Key, primary_key=True),
    Column("digest", Key, primary_key=True),
    Column("cohort", Json(Cohort), nullable=False),
    Column("instances", Integer, nullable=False),
)

hops = Table(
    "hops",
    metadata,
    Column("product", Key, primary_key=True),
    Column("from_version", Key, primary_key=True),
    Column("to_version", Key, primary_key=True),
    Column("unobserved", Boolean, primary_key=True),  # Whether nothing reports on the instance's health.
    Column("instance", Key, primary_key=True),
)

bulk_updates = Table(
    "bulk_updates",
    metadata,
    Column("product", Key, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("state", Json(BulkUpdate), nullable=False),
)

causes = Table(
    "causes",
    metadata,
    Column("product", Key, primary_key=True),
    Column("topic", Key, primary_key=True),
    Column("cause", Json(Cause), nullable=False),
)

# For each era (the time since a restore), whether stage has finished comparing the targets with the record.
restores = Table(
    "restores",
    metadata,
    Column("era", Key, primary_key=True),
    Column("compared", Boolean, nullable=False),
)

# Diverged instances that are not on hold yet. A row outlives its event only if the instance's review fails.
pending_holds = Table("pending_holds", metadata, Column("uid", Key, primary_key=True))
