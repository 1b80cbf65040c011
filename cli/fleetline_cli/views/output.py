"""What commands print. Results go to stdout, as JSON or for people, and all else goes to stderr.

Everything for people passes through `plain`, and nothing here reads markup. So what a user once typed is
shown as it is, and never acts as a terminal's escape sequence.
"""

import json
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

import typer
from pydantic_core import to_jsonable_python
from rich.cells import cell_len

from fleetline.contracts.messages import Page, PageQuery, Record
from fleetline.notation.text import counted as counted
from fleetline.notation.text import plain as plain
from fleetline_cli.invocation import send, wants_json

T = TypeVar("T", bound=Record)
P = TypeVar("P", bound=Page[Any])
Row = Mapping[str, object]

_GAP, _NARROWEST_FOLD = 2, 24
_STATE_COLUMNS = {"status", "health", "state", "deployment", "migration", "activation"}
_COLOURS = {
    **dict.fromkeys(
        ["current", "active", "deployed", "succeeded", "applied", "supported", "ok", "healthy"], "green"
    ),
    "connected": "green",
    "never-heard": "yellow",
    "silent": "red",
    **dict.fromkeys(["waiting", "pending", "needs-config", "deprecated", "paused"], "yellow"),
    **dict.fromkeys(["failed", "blocked", "unreachable", "unhealthy", "parked", "stopped"], "red"),
}
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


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
        warn(warning)


def all_pages(query: PageQuery[P], most: int | None = None) -> P:
    """A list as one page: with all its items, or with the first `most`."""
    return joined(list(pages(query, most)), most)


def pages(query: PageQuery[P], most: int | None = None) -> Iterator[P]:
    """As many as it takes to hold `most` items."""
    query = query.model_copy(update={"limit": 1000 if most is None else min(max(most, 1), 1000)})
    yield (page := send(query))
    count = len(page.items)
    while page.next_cursor and (most is None or count < most):
        yield (page := send(query.model_copy(update={"cursor": page.next_cursor})))
        count += len(page.items)


def joined(parts: list[P], most: int | None = None) -> P:
    items = [item for page in parts for item in page.items]
    return parts[-1].model_copy(update={"items": items[:most], "next_cursor": None})


def warn_of_unreadable(instances: list[str]) -> None:
    if instances:
        warn(f"left out, since the stored record cannot be read: {', '.join(instances)}")


def listing(
    query: PageQuery[Page[T]], row: Callable[[T], Row], *, empty: str, limit: int | None = None
) -> None:
    """Print every page of a list, or its first `limit` items."""
    items = all_pages(query, limit).items
    answer(Page[Any](items=items), lambda page: table(map(row, page.items), empty=empty))


def print_json(value: object, *, indent: int | None = 2) -> None:
    typer.echo(json.dumps(to_jsonable_python(value, by_alias=True), indent=indent))


def say(text: str, *, style: str | None = None) -> None:
    typer.secho(plain(text), fg=style)


def say_diff(diff: str) -> None:
    for line in diff.removesuffix("\n").split("\n"):
        say(line, style=_DIFF_COLOURS.get(line[:1]))


def note(text: str, *, style: str | None = None) -> None:
    typer.secho(plain(text), fg=style, file=sys.stderr)


def warn(text: str) -> None:
    note(f"warning: {text}", style="yellow")


def table(rows: Iterable[Row], *, empty: str = "") -> None:
    """Rows that have the same keys, which become the header."""
    if rows := list(rows):
        header: list[tuple[str, object]] = [("", name.upper()) for name in rows[0]]
        _print_grid([header, *(list(row.items()) for row in rows)])
    elif empty:
        say(empty)


def facts(row: Row) -> None:
    """One thing's fields, a line each. Those with no value are left out."""
    known = {name.replace("_", " "): value for name, value in row.items() if value not in (None, "", [], {})}
    _print_grid([[("", f"{name.capitalize()}:"), (name, value)] for name, value in known.items()])


def _print_grid(rows: list[list[tuple[str, object]]]) -> None:
    """Align cells, each given with its column's name. Only the last column is ever folded.

    Rich's own tables break words apart in a narrow terminal, and take seconds over a large fleet.
    """
    texts = [
        [*(plain(value).replace("\n", "\\n") for _, value in row[:-1]), plain(row[-1][1])] for row in rows
    ]
    *columns, _ = zip(*texts, strict=True)
    widths = [max(map(cell_len, column)) + _GAP for column in columns]
    margin = sum(widths)
    room = shutil.get_terminal_size().columns - margin if sys.stdout.isatty() else 0
    lines = []
    for row, (*cells, last) in zip(rows, texts, strict=True):
        if room >= _NARROWEST_FOLD and "\n" not in last:
            last = textwrap.fill(last, room, break_long_words=False, break_on_hyphens=False)
        padded = [text + " " * (width - cell_len(text)) for text, width in zip(cells, widths, strict=True)]
        padded.append(last.replace("\n", "\n" + " " * margin))
        lines.append("".join(map(_coloured, (column for column, _ in row), padded)).rstrip())
    typer.echo("\n".join(lines))


def _coloured(column: str, text: str) -> str:
    colour = _COLOURS.get(text.rstrip()) if column in _STATE_COLUMNS else None
    return typer.style(text, fg=colour) if colour else text
