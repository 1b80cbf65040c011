from pathlib import Path

from fleetline.runtime.service import Handlers, Service
from fleetline_routing import commands, planning, queries, reactions
from fleetline_routing.tables import metadata

MIGRATIONS = Path(__file__).with_name("migrations")

service = Service(
    "routing",
    metadata,
    MIGRATIONS,
    Handlers.joined([commands.handlers, queries.handlers, reactions.handlers, planning.handlers]),
)
