"""What commands print. Results go to stdout, as JSON or for people, and all else goes to stderr.

Everything for people passes through `plain`, and reaches Rich only as `Text`. So what a user once typed is
never read as markup, and never as a terminal's escape sequence.
"""

import json
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

import typer
from pydantic_core import to_jsonable_python

from fleetline.contracts.messages import Page, PageQuery, Record
from fleetline_cli.invocation import fleet, wants_json

if TYPE_CHECKING:
    from rich.console import Console

T = TypeVar("T", bound=Record)
Row = Mapping[str, object]

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STATE_COLUMNS = {"status", "state", "deployment", "migration", "activation"}
_COLOURS = {
    **dict.fromkeys(["current", "active", "deployed", "succeeded", "applied", "supported", "ok"], "green"),
    **dict.fromkeys(["waiting", "pending", "needs-config", "deprecated"], "yellow"),
    **dict.fromkeys(["failed", "blocked", "unreachable", "parked"], "red"),
}


def answer(result: T, view: Callable[[T], None] | str) -> None:
    """Print a command's result: whole as JSON or, for people, through `view` or as that sentence."""
    if wants_json():
        print_json(result)
    else:
        present(result, view)


def present(result: T, view: Callable[[T], None] | str) -> None:
    if isinstance(view, str):
        say(view)
    else:
        view(result)
    for warning in getattr(result, "warnings", ()):
        note(f"warning: {warning}", style="yellow")


def listing(
    query: PageQuery[Page[T]], row: Callable[[T], Row], *, empty: str, limit: int | None = None
) -> None:
    """Print every page of a list, or its first `limit` items."""
    items = list(islice(fleet().items(query.model_copy(update={"limit": min(limit or 1000, 1000)})), limit))
    answer(Page[Any](items=items), lambda page: table(map(row, page.items), empty=empty))


def print_json(value: object, *, indent: int | None = 2) -> None:
    typer.echo(json.dumps(to_jsonable_python(value, by_alias=True), indent=indent))


def say(text: str, *, style: str | None = None) -> None:
    typer.secho(plain(text), fg=style)


def note(text: str, *, style: str | None = None) -> None:
    typer.secho(plain(text), fg=style, file=sys.stderr)


def table(rows: Iterable[Row], *, empty: str = "") -> None:
    """Rows that have the same keys, which become the header."""
    if rows := list(rows):
        _print_grid([list(row.items()) for row in rows], header=[name.upper() for name in rows[0]])
    elif empty:
        say(empty)


def facts(row: Row) -> None:
    """One thing's fields, a line each. Those with no value are left out."""
    known = {name: value for name, value in row.items() if value not in (None, "", [], {})}
    _print_grid([[("", f"{name.capitalize()}:"), (name, value)] for name, value in known.items()])


def plain(value: object) -> str:
    """A value as people read it, with control characters spelled out."""
    match value:
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case datetime():
            return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
        case dict():
            return plain([f"{name}={item}" for name, item in value.items()])
        case list():
            return ", ".join(map(plain, value)) or "-"
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], str(value))


def console(*, stderr: bool = False) -> "Console":
    """Rich is imported only by a run that draws something. In a pipe, lines are never folded."""
    from rich.console import Console

    piped = not (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, width=100_000 if piped else None)


def _print_grid(rows: list[list[tuple[str, object]]], header: list[str] | None = None) -> None:
    from rich.table import Table
    from rich.text import Text

    def cell(column: str, value: object) -> Text:
        text = plain(value)
        return Text(text, style=_COLOURS.get(text, "") if column in _STATE_COLUMNS else "")

    grid = Table(box=None, pad_edge=False, show_header=bool(header))
    for title in header or [""] * len(rows[0]):
        grid.add_column(Text(title), overflow="fold")
    for row in rows:
        grid.add_row(*(cell(column, value) for column, value in row))
    screen = console()
    with screen.capture() as drawn:
        screen.print(grid)
    typer.echo("\n".join(line.rstrip(" ") for line in drawn.get().splitlines()))
