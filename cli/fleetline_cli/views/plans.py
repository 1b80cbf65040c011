"""Shows a fleet file's plan, and the progress of applying it."""

from collections import Counter

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from fleetline.contracts.messages import Record
from fleetline.fleet_files import ManifestDiffs, Plan, Step
from fleetline.notation.text import counted, some_of
from fleetline_cli.views.output import answer, say, say_diff, table

_LONGEST_TABLE = 40
"""Of what was done. A dry run lists everything."""


class Outcome(Record):
    dry_run: bool
    changes: list[Step]
    unchanged: int
    """Instances that already are as the file says."""
    warnings: list[str]
    manifests: ManifestDiffs | None = None


def apply_with_progress(plan: Plan) -> None:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Applying", total=len(plan.steps))
        plan.apply(lambda _: bar.advance(task))


def report(plan: Plan, *, dry_run: bool, manifests: ManifestDiffs | None = None) -> None:
    fields = {"changes": plan.steps, "unchanged": plan.unchanged, "warnings": plan.warnings}
    answer(Outcome.model_validate(fields | {"dry_run": dry_run, "manifests": manifests}), _view)


def _view(outcome: Outcome) -> None:
    if outcome.dry_run or len(outcome.changes) <= _LONGEST_TABLE:
        table(map(dict, outcome.changes))
    if outcome.manifests:
        _view_manifests(outcome.manifests)
    counts = Counter(step.action for step in outcome.changes)
    tally = ", ".join(f"{action} {count:,}" for action, count in counts.items())
    same = f" Instances that already match: {outcome.unchanged:,}." if outcome.unchanged else ""
    if not counts:
        say(f"Nothing to change.{same}")
    elif outcome.dry_run:
        say(f"Dry run, so nothing was changed. Would {tally}.{same}")
    else:
        say(f"Done: {tally}.{same}")


def _view_manifests(manifests: ManifestDiffs) -> None:
    for result in manifests.items:
        when = f", once the profile {result.profile} is deployed" if result.profile else ""
        say(f"\nManifests of {some_of(result.instances)}{when}:")
        if result.problem:
            say(f"They could not take it: {result.problem}", style="red")
        say_diff(result.diff or "No differences.")
    if names := manifests.not_compared:
        say(f"\nNot compared, for {counted(len(names), 'instance')} ({some_of(names)}): raise --diff-limit.")
    if manifests.items or names:
        say("")
