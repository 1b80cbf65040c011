from pathlib import Path

from fleetline.runtime.service import Handlers, Service
from fleetline_policy.handlers import commands, forecasts, queries, reactions, rollouts, timers
from fleetline_policy.handlers.catalog import deletions, profiles, trials, withdrawals
from fleetline_policy.handlers.committing import attention
from fleetline_policy.handlers.fleet import bulk, health, labels, restores, sites
from fleetline_policy.store.tables import metadata

MIGRATIONS = Path(__file__).with_name("migrations")

service = Service(
    "policy",
    metadata,
    MIGRATIONS,
    Handlers.joined(
        part.handlers
        for part in (
            bulk,
            commands,
            deletions,
            forecasts,
            health,
            labels,
            profiles,
            queries,
            reactions,
            restores,
            rollouts,
            sites,
            timers,
            trials,
            withdrawals,
        )
    ),
    before_resume=restores.remember_comparison,
    replan=timers.replan,
    on_parked=attention.note_parked,
    witnesses=("routing", "notifier", "dashboard"),
)
