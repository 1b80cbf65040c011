"""policy's tables. The rules work on a whole product or instance, so each is kept as one value."""

from sqlalchemy import Boolean, Column, Index, Integer, Table

from fleetline.runtime.columns import Json, Key, new_metadata
from fleetline_policy.instances import InstanceState
from fleetline_policy.products import ProductState

NO_VERSION = ""
"""In a `version` column, stands for an instance that runs nothing yet."""

metadata = new_metadata()

# A release may be published before policy is told of its product. That row is not `declared` yet.
products = Table(
    "products",
    metadata,
    Column("name", Key, primary_key=True),
    Column("declared", Boolean, nullable=False),
    Column("state", Json(ProductState), nullable=False),
)

instances = Table(
    "instances",
    metadata,
    Column("name", Key, primary_key=True),
    Column("product", Key, nullable=False),
    Column("version", Key, nullable=False),
    Column("state", Json(InstanceState), nullable=False),
    Index(None, "product", "name"),
    Index(None, "product", "version", "name"),
)

# Kept in step with `instances`, so that no total has to count them.
counts = Table(
    "counts",
    metadata,
    Column("product", Key, primary_key=True),
    Column("version", Key, primary_key=True),
    Column("status", Key, primary_key=True),
    Column("instances", Integer, nullable=False),
)
