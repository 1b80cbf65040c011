"""A whole executor, for instances placed at `{target: custom, name: table}`.

It publishes each instance's manifests in a SQLite table, for agents at the customers' sites to fetch.

    python examples/executor/executor.py manifests.db
"""

import json
import sqlite3
import sys
import time

from fleetline import Client
from fleetline.contracts.config import FetchBundle
from fleetline.contracts.work import Activate, ClaimWork, Inspect, Migrate, Outcome, Remove, ReportWork, Work

TABLE = "CREATE TABLE IF NOT EXISTS manifests (instance PRIMARY KEY, token, files)"

# The condition is the fence: an executor that froze, and lost its claim, cannot undo a later one's work.
PUBLISH = """
    INSERT INTO manifests VALUES (:instance, :token, :files)
    ON CONFLICT DO UPDATE SET token = :token, files = :files WHERE token <= :token
"""


def carry_out(fleet: Client, db: sqlite3.Connection, work: Work) -> Outcome:
    """Every task here ends well within its lease. A longer one would send `ExtendLease` meanwhile."""
    files: str | None
    match task := work.task:
        case Activate():
            files = json.dumps(fleet.send(FetchBundle(digest=task.digest)).files)
        case Remove():
            files = None  # The row stays, and with it the token.
        case Migrate():
            return Outcome(state="exported", changed=False)
        case Inspect():
            return Outcome(state="failed", reason="the table keeps no history", changed=False)
        case _:
            return Outcome(state="succeeded", changed=False)
    with db:
        written = db.execute(
            PUBLISH, {"instance": task.instance, "token": work.token, "files": files}
        ).rowcount
    if not written:
        return Outcome(state="failed", reason="a later claim has written the row", changed=False)
    return Outcome(state="succeeded", location=f"the row {task.instance} of the table manifests")


def main(path: str) -> None:
    db = sqlite3.connect(path)
    db.execute(TABLE)
    with Client(retry_for=3600) as fleet:
        while True:
            claimed = fleet.send(ClaimWork(executor="table", target="custom/table"), to="stage").items
            for work in claimed:
                fleet.send(ReportWork(token=work.token, outcome=carry_out(fleet, db, work)), to="stage")
            if not claimed:
                time.sleep(0.5)


if __name__ == "__main__":
    main(sys.argv[1])
