from runpy import run_path

from alembic.migration import MigrationContext
from alembic.operations import Operations

from fleetline_policy.service import MIGRATIONS


def run_migration(db, name):
    """Run one of policy's migrations alone, whichever revision the store has."""
    (migration,) = MIGRATIONS.glob(f"*_{name}.py")
    with Operations.context(MigrationContext.configure(db)):
        run_path(str(migration))["upgrade"]()
