"""config: what each version of an instance is configured with, and what changed."""

from pathlib import Path

from fleetline.runtime.service import Handlers, Service
from fleetline_config import commands, drafts, queries, reactions, timers
from fleetline_config.tables import metadata

MIGRATIONS = Path(__file__).with_name("migrations")

service = Service(
    "config",
    metadata,
    MIGRATIONS,
    Handlers.joined(
        [commands.handlers, drafts.handlers, queries.handlers, reactions.handlers, timers.handlers]
    ),
    keeps_secrets=True,
)
