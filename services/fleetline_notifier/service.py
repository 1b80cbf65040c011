from pathlib import Path

from fleetline.runtime.service import Handlers, Service
from fleetline_notifier import commands, courier, queries, reactions, timers
from fleetline_notifier.tables import metadata

MIGRATIONS = Path(__file__).with_name("migrations")

service = Service(
    "notifier",
    metadata,
    MIGRATIONS,
    Handlers.joined(
        [commands.handlers, queries.handlers, reactions.handlers, timers.handlers, courier.handlers]
    ),
    keeps_secrets=True,
)
