from pathlib import Path

from fleetline.runtime.service import Handlers, Service
from fleetline_policy import commands, queries, reactions, timers
from fleetline_policy.tables import metadata

MIGRATIONS = Path(__file__).with_name("migrations")

service = Service(
    "policy",
    metadata,
    MIGRATIONS,
    Handlers.joined([commands.handlers, queries.handlers, reactions.handlers, timers.handlers]),
)
