"""config's tables."""

from sqlalchemy import Column, Index, Integer, Table, Text

from fleetline.contracts.causes import Cause
from fleetline.contracts.config import ProfileRevision, RevisionRef
from fleetline.contracts.work import ClusterFacts
from fleetline.runtime.store.columns import Json, Key, Moment, new_metadata, sealed_column
from fleetline.runtime.store.labels import LabelIndex
from fleetline_config.domain.instances import Instance
from fleetline_config.domain.jobs import Job
from fleetline_config.store.deltas import Chain

metadata = new_metadata()

blobs = Table(
    "blobs",
    metadata,
    Column("digest", Key, primary_key=True),
    sealed_column("sealed", "blob/{digest}"),
)

releases = Table(
    "releases",
    metadata,
    Column("product", Key, primary_key=True),
    Column("version", Key, primary_key=True),
    Column("digest", Key, nullable=False),
    Column("files", Json(dict[str, str]), nullable=False),  # From path to blob.
    Column("published_at", Moment, nullable=False),
    Column("notes", Text),
    Column("sort_key", Key, nullable=False, server_default=""),
    Index(None, "product", "sort_key"),
)

withdrawn_versions = Table(
    "withdrawn_versions",
    metadata,
    Column("product", Key, primary_key=True),
    Column("version", Key, primary_key=True),
)

instances = Table(
    "instances",
    metadata,
    Column("uid", Key, primary_key=True),
    Column("name", Key, unique=True),  # Null once removed: the history stays, and the name is free.
    Column("state", Json(Instance), nullable=False),
    sealed_column("sealed", "values/{uid}", nullable=True),  # Its generated values.
    Column("product", Key),  # This and `version` are copied from the state, and are null once removed.
    Column("version", Key),
    Index(None, "product", "name"),
    Index(None, "product", "version"),
)

# Copied from the instances' states. A value can be too long to index, so this has its digest.
labels = LabelIndex("labels", metadata, owner="uid")

site_clusters = Table(
    "site_clusters",
    metadata,
    Column("site", Key, primary_key=True),
    Column("cluster", Json(ClusterFacts), nullable=False),
)

site_waiters = Table(
    "site_waiters",  # The instances to look at again when a site's agent first describes its cluster.
    metadata,
    Column("site", Key, primary_key=True),
    Column("uid", Key, primary_key=True),
)

waiters = Table(
    "waiters",  # The instances to look at again when a release is published.
    metadata,
    Column("product", Key, primary_key=True),
    Column("version", Key, primary_key=True),
    Column("uid", Key, primary_key=True, index=True),
)

app_versions = Table(
    "app_versions",
    metadata,
    Column("uid", Key, primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("version", Key, nullable=False),
    Column("current", Integer, nullable=False),
    Column("highest", Integer, nullable=False),
    Index(None, "uid", "version", "sequence"),
    Index(None, "version", "uid"),
)

revisions = Table(
    "revisions",
    metadata,
    Column("uid", Key, primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("config_sequence", Integer, primary_key=True),
    sealed_column("sealed", "values/{uid}"),
    Column("edited", Json(list[str]), nullable=False),
    Column("changed", Json(list[str]), nullable=False),
    Column("actor", Text, nullable=False),
    Column("time", Moment, nullable=False),
    Column("message", Text),
    Column("parent", Json(RevisionRef)),  # Null in revisions from before migration 0003.
    Column("chain", Json(Chain)),  # Null if `sealed` holds all the values, and not a delta.
    sealed_column("seeds", "values/{uid}", nullable=True),  # Added later. No delta is based on them.
    Column("pins", Json(list[tuple[str, int, bool]])),
)

bundles = Table(
    "bundles",
    metadata,
    Column("digest", Key, primary_key=True),
    Column("uid", Key, nullable=False, index=True),
    sealed_column("sealed", "bundle/{digest}"),
    Column("settings", Json(dict[str, str])),  # What it was rendered with. Null if that was not recorded.
)

render_jobs = Table(
    "render_jobs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("uid", Key, nullable=False),
    Column("product", Key, nullable=False),
    Column("job", Json(Job), nullable=False),
    Column("actor", Text, nullable=False),
    Column("correlation_id", Text, nullable=False),
    Column("leased_until", Moment),  # Null until a replica takes the job.
    Column("cause", Json(Cause)),  # Null in a job that an earlier release queued.
    Index(None, "uid", "id"),
    Index(None, "product", "id"),
    sqlite_autoincrement=True,  # Otherwise SQLite reuses the id of a finished job.
)

editable_paths = Table(
    "editable_paths",
    metadata,
    Column("product", Key, primary_key=True),
    Column("paths", Json(list[str]), nullable=False),
)

profiles = Table(
    "profiles",
    metadata,
    Column("product", Key, primary_key=True),
    Column("profile", Key, primary_key=True),
    Column("newest", Integer, nullable=False),
    Column("deployed", Integer),
)

profile_revisions = Table(
    "profile_revisions",
    metadata,
    Column("product", Key, primary_key=True),
    Column("profile", Key, primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("summary", Json(ProfileRevision), nullable=False),
    Column("absorbs", Json(list[str]), nullable=False),
    Column("chain", Json(Chain)),
    sealed_column("sealed", "profile/{product}/{profile}"),
)
