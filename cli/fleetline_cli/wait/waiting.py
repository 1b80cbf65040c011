"""`--wait`: progress comes from the instance's events, and the outcome from querying the services.

The subscription starts before the command is sent, so no event is missed. The outcome is queried whenever the
events go quiet, so it also arrives after a restart or if the stream was lost.
"""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar, cast

from fleetline.contracts.cloudevents import CloudEvent
from fleetline.contracts.dashboard import ApprovalDetails, awaited_approval
from fleetline.contracts.errors import PolicyViolation, Unavailable
from fleetline.contracts.messages import Record, Request
from fleetline.contracts.stage import GetHealth
from fleetline_cli.failures import OUT_OF_REACH, REFUSED, STILL_GOING, Failure
from fleetline_cli.inputs.arguments import waits
from fleetline_cli.invocation import fleet, send, wants_json
from fleetline_cli.views.event_lines import progress_line
from fleetline_cli.views.output import answer, note, plain, present, print_json, say
from fleetline_cli.wait import approvals

R = TypeVar("R", bound=Record)

DEFAULT_TIMEOUT = 600
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0


@dataclass(frozen=True)
class Watch:
    instance: str
    events: list[CloudEvent] = field(default_factory=list)
    """The instance's events since just before the command."""


@dataclass(frozen=True)
class Reached:
    summary: str
    result: Record | None = None
    """A newer form of the command's result, if waiting has changed it."""


Goal = Callable[[Watch, R], Reached | str]
"""Given the command's result, returns `Reached` or what is still awaited, or raises a `Failure`."""


def send_and_wait(
    command: Request[R], view: Callable[[R], None] | str, goal: Goal[R], wait: bool, timeout: float | None
) -> R:
    """Send a command about an instance, print its result and, if asked, wait for its goal."""
    if not waits(wait, timeout):
        answer(result := send(command), view)
        return result
    watch = Watch(dict(command)["instance"])
    with fleet().events(instance=watch.instance) as events:
        result = send_approved(command, True, DEFAULT_TIMEOUT if timeout is None else timeout)
        if not wants_json():
            present(result, view)
        try:
            reached = _follow(events, watch, lambda: goal(watch, result), timeout)
        except Failure as failure:
            failure.result = result
            raise
    _conclude(reached, result)
    return result


def send_approved(command: Request[R], wait: bool, timeout: float | None) -> R:
    """Send a command. If it is held for a second person, `--wait` waits until it is carried out."""
    try:
        return send(command)
    except PolicyViolation as refusal:
        if not (waits(wait, timeout) and (approval_id := awaited_approval(refusal))):
            raise
        note(refusal.message, style="yellow")
    return command.result_type().model_validate(until_approved(approval_id, timeout).result)


def until_approved(approval_id: str, timeout: float | None) -> ApprovalDetails:
    def check() -> Reached | str:
        state = approvals.decided(approval_id)
        return state if isinstance(state, str) else Reached("", state)

    reached = _until(check, time.sleep, math.inf if timeout is None else timeout, STILL_GOING)
    return cast(ApprovalDetails, reached.result)


def answer_and_poll(
    result: R,
    view: Callable[[R], None] | str,
    check: Callable[[], Reached | str],
    wait: bool,
    timeout: float | None,
) -> None:
    """Print a result and, if asked, wait for a goal of many instances, whose events are too many to show."""
    if not waits(wait, timeout):
        answer(result, view)
        return
    if not wants_json():
        present(result, view)
    try:
        reached = _until(check, time.sleep, math.inf if timeout is None else timeout, STILL_GOING)
    except Failure as failure:
        failure.result = failure.result or result
        raise
    _conclude(reached, result)


def _conclude(reached: Reached, result: Record) -> None:
    if wants_json():
        print_json(reached.result or result)
    else:
        say(reached.summary, style="green")


def _follow(
    events: Iterator[CloudEvent], watch: Watch, check: Callable[[], Reached | str], limit: float | None
) -> Reached:
    """With no `limit` given, the default one does not cut short a verification that is going well."""
    timeout = DEFAULT_TIMEOUT if limit is None else limit
    with _event_reader(events) as arrival:

        def take_event(seconds: float) -> bool:
            if event := arrival(seconds):
                watch.events.append(event)
                if line := progress_line(event):
                    note(line)
            return event is not None

        reached = _until(check, take_event, timeout, REFUSED, lambda: limit is None and _is_verifying(watch))
        deadline = time.monotonic() + _LONGEST_PAUSE
        while time.monotonic() < deadline and take_event(_SHORTEST_PAUSE):
            pass  # These came during the last check.
        return reached


def _until(
    check: Callable[[], Reached | str],
    idle: Callable[[float], bool | None],
    timeout: float,
    timeout_code: int,
    may_go_on: Callable[[], bool] = lambda: False,
) -> Reached:
    """`idle` passes the time between checks. If it returns true, something happened, and no check is made."""
    deadline, pause = time.monotonic() + timeout, _SHORTEST_PAUSE
    with _progress() as show:
        while True:
            left = deadline - time.monotonic()
            if left > 0 and idle(min(pause, left)):
                pause = _SHORTEST_PAUSE
                continue
            try:
                state, exit_code = check(), timeout_code
            except Unavailable as outage:
                state, exit_code = outage.message, OUT_OF_REACH
            if isinstance(state, Reached):
                return state
            if not left > 0 and exit_code == timeout_code and may_go_on():
                deadline += timeout
            elif not left > 0:
                message = f"gave up waiting after {timeout:g} s, which cancels nothing: {state}"
                raise Failure("timeout", message, exit_code=exit_code)
            show(state)
            pause = min(pause * 2, _LONGEST_PAUSE)


def _is_verifying(watch: Watch) -> bool:
    verification = send(GetHealth(instance=watch.instance)).verification
    return verification is not None and verification.state == "verifying"


@contextmanager
def _event_reader(events: Iterator[CloudEvent]) -> Iterator[Callable[[float], CloudEvent | None]]:
    """Read events with a timeout. The last read stays pending until the client closes."""
    reader = ThreadPoolExecutor(1)
    pending = reader.submit(next, events)

    def arrival(seconds: float) -> CloudEvent | None:
        nonlocal pending
        try:
            event = pending.result(seconds)
        except TimeoutError:
            return None
        pending = reader.submit(next, events)
        return event

    try:
        yield arrival
    finally:
        reader.shutdown(wait=False)


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    """Show what is awaited: beside a spinner on a terminal, and else on a line whenever it changes."""
    from rich.console import Console
    from rich.text import Text

    screen, shown = Console(stderr=True, soft_wrap=True), ""

    def show(state: str) -> None:
        nonlocal shown
        if screen.is_terminal:
            spinner.update(Text(plain(state)))
        elif state != shown:
            note(f"waiting: {state}")
        shown = state

    with screen.status("waiting") as spinner:
        yield show
