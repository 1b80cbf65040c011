"""Copying every store into one file (`taking`), and back (`restoring`).

Both go by the tables that a store has, and not by those that this release declares. So they serve any
service, in any format, and between SQLite and PostgreSQL.
"""

from collections.abc import Sequence

from fleetline.runtime.service import Service
from fleetline.runtime.settings import Settings

Stack = Sequence[tuple[Service, Settings]]
"""Every service that has a store, with the settings that lead to its store and its keys."""
