"""config: what each version of an instance is configured with, and what changed."""

from pathlib import Path

from fleetline.runtime.service import Handlers, Service
from fleetline_config.handlers import (
    adoption,
    commands,
    drafts,
    executor_access,
    queries,
    reactions,
    releases,
    retention,
    sites,
    timers,
)
from fleetline_config.handlers.editing import chart_values, declared, downloads, previews, value_changes
from fleetline_config.handlers.profiles import commands as profile_commands
from fleetline_config.handlers.profiles import previews as profile_previews
from fleetline_config.handlers.profiles import queries as profile_queries
from fleetline_config.handlers.profiles import reactions as profile_reactions
from fleetline_config.handlers.runner import JobRunner
from fleetline_config.store.tables import metadata

MIGRATIONS = Path(__file__).with_name("migrations")

service = Service(
    "config",
    metadata,
    MIGRATIONS,
    Handlers.joined(
        part.handlers
        for part in (
            *(adoption, commands, drafts, queries, reactions, releases, retention, sites, timers),
            *(chart_values, declared, downloads, previews, value_changes),
            *(profile_commands, profile_previews, profile_queries, profile_reactions),
        )
    ),
    keeps_secrets=True,
    serial_per_instance=True,
    jobs=JobRunner,
    authorize=executor_access.authorize,
)
