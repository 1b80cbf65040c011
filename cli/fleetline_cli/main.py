"""The `fleetline` command: what it offers, and how a run ends."""

import gc
import io
import sys
from collections.abc import Sequence

from fleetline_cli.invocation import Invocation
from fleetline_cli.menu import Menu, MenuItem

ABOUT = """Run one product as many customer instances, on many versions at once.

Exits with 0 on success, 1 on a refusal, 2 on wrong usage and 3 when the stack is out of reach.

$ fleetline demo
$ fleetline instance show acme -o json
"""

MENU = {
    "Run Fleetline": [
        MenuItem("demo", "operations.demo", "Walk through an example fleet, on a stack of its own."),
        MenuItem("up", "operations.stack", "Run every service in one process.", client=False),
        MenuItem("serve", "operations.stack", "Run one service.", client=False),
        MenuItem("agent", "operations.agent", "Run a site's agent, in the customer's cluster.", client=False),
        MenuItem("status", "operations.status", "Check that every service answers."),
    ],
    "Ship versions": [
        MenuItem("product", "catalog.product", "Products and their settings."),
        MenuItem("release", "catalog.release", "Publish a chart or manifests as a version."),
        MenuItem("versions", "catalog.versions", "Set, pause and withdraw a product's supported versions."),
        MenuItem("trial", "catalog.trial", "Try a version on waves of instances, then promote it."),
        MenuItem("forecast", "scheduling.forecast", "List the upgrades to come."),
        MenuItem("freeze", "scheduling.freeze", "Periods in which no upgrade starts."),
        MenuItem("window", "scheduling.window", "Preview a maintenance window."),
    ],
    "Manage instances": [
        MenuItem("instance", "instances.instance", "Onboard, upgrade and remove instances."),
        MenuItem("site", "instances.site", "Clusters that are reached through an agent."),
        MenuItem("discover", "instances.discover", "Print a cluster's Helm releases as a fleet file."),
        MenuItem("apply", "instances.fleet", "Create or update what a fleet file declares."),
        MenuItem("export", "instances.fleet", "Print the fleet as a fleet file."),
    ],
    "Configure and deploy": [
        MenuItem("config", "configuration.config", "An instance's values, and their history."),
        MenuItem("profile", "configuration.profile", "Values that many instances share."),
        MenuItem("download", "configuration.archive", "Write an instance's release and values to a folder."),
        MenuItem("upload", "configuration.archive", "Save the values of a downloaded folder."),
        MenuItem("deploy", "deployments.deploy", "Deploy an instance's saved values."),
        MenuItem("rollback", "deployments.rollback", "Go back to an earlier deployment."),
        MenuItem("stage", "deployments.stage", "What runs on an instance, and what ran before."),
        MenuItem("health", "deployments.health", "Health, drift and repair."),
        MenuItem("routing", "deployments.routing", "Which admin console serves which version."),
    ],
    "Follow what happens": [
        MenuItem("notices", "notifications.notices", "What customers were told."),
        MenuItem("destination", "notifications.destination", "Where notices are sent."),
        MenuItem("events", "operations.events", "Read or follow the events."),
        MenuItem("search", "operations.search", "Search the services' logs, newest first."),
        MenuItem("audit", "security.audit", "Who did what, who approved it, and what followed."),
    ],
    "Control access": [
        MenuItem("login", "security.login", "Sign in to a dashboard, and send commands there."),
        MenuItem("logout", "security.login", "Sign out of the dashboard."),
        MenuItem("whoami", "security.login", "Show your name and roles."),
        MenuItem("token", "security.token", "Tokens for the dashboard and the HTTP API."),
        MenuItem("session", "security.session", "Who is signed in."),
        MenuItem("protection", "security.protection", "Which instances need a second person."),
        MenuItem("approval", "security.approval", "Requests that wait for a second person."),
        MenuItem("keys", "security.keys", "The keys that secrets are encrypted with."),
    ],
    "Back up and recover": [
        MenuItem("backup", "operations.backup", "Copy every store into one file, while the services run."),
        MenuItem("restore", "operations.backup", "Replace every store with a backup, and pause."),
        MenuItem("compare", "operations.resume", "After a restore: how each target differs from the record."),
        MenuItem("resume", "operations.resume", "End the pause that follows a restore."),
        MenuItem("reset", "operations.backup", "Go on without a store that is lost and has no backup."),
        MenuItem("parked", "operations.parked", "Events that a service could not act on."),
    ],
}
MENU_ITEMS = [item for section in MENU.values() for item in section]


def run(args: Sequence[str]) -> int:
    """Carry out one command line, and return its exit code."""
    with Invocation(args):
        try:
            return Menu(MENU, ABOUT).main(args, prog_name="fleetline", standalone_mode=False) or 0
        except Exception as error:
            from fleetline_cli.failures import report

            return report(error)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A terminal may lack some of the letters in users' text.
        sys.stdout.reconfigure(errors="backslashreplace")
    # Most of a short command is importing, which makes many lasting objects and little garbage. By default
    # the collector would walk through them again and again, and once more on the way out.
    gc.set_threshold(50_000)
    code = run(sys.argv[1:])
    gc.freeze()
    sys.exit(code)
