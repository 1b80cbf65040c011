from sqlalchemy import Column, Integer, Table

from fleetline.contracts.consoles import RoutingSettings
from fleetline.runtime.columns import Json, Key, new_metadata
from fleetline_routing.consoles import Lineup

metadata = new_metadata()

products = Table(
    "products",
    metadata,
    Column("product", Key, primary_key=True),
    Column("lineup", Json(Lineup), nullable=False),
    Column("settings", Json(RoutingSettings)),
)

instances = Table(
    "instances",
    metadata,
    Column("instance", Key, primary_key=True),
    Column("uid", Key, nullable=False),
    Column("product", Key, nullable=False),
    Column("version", Key),
    Column("desired_version", Key, nullable=False),
)

# Kept in step with `instances`, so that nothing has to count the fleet. A row goes when both reach zero.
demands = Table(
    "demands",
    metadata,
    Column("product", Key, primary_key=True),
    Column("version", Key, primary_key=True),
    Column("running", Integer, nullable=False),
    Column("arriving", Integer, nullable=False),
)
