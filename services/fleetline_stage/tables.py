from sqlalchemy import Column, Integer, LargeBinary, Table

from fleetline.contracts.stage import StageVersion
from fleetline.runtime.columns import Json, Key, new_metadata
from fleetline.runtime.work import WorkBoard
from fleetline_stage.stages import Stage

metadata = new_metadata()

board = WorkBoard(metadata)

stages = Table(
    "stages",
    metadata,
    Column("instance", Key, primary_key=True),
    Column("stage", Json(Stage), nullable=False),
)

collected_versions = Table(
    "collected_versions",
    metadata,
    Column("instance", Key, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("version", Json(StageVersion), nullable=False),
)

failure_outputs = Table(
    "failure_outputs",
    metadata,
    Column("instance", Key, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("sealed", LargeBinary, nullable=False),
)
