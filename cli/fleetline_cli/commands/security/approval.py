from typing import Annotated

import typer

from fleetline.contracts.dashboard import (
    Approval,
    ApprovalDetails,
    ApproveRequest,
    GetApproval,
    ListApprovals,
    OverrideApproval,
    RejectRequest,
    WithdrawRequest,
)
from fleetline_cli.inputs.arguments import AnyProduct, LongTimeout
from fleetline_cli.invocation import send
from fleetline_cli.views.output import Row, answer, facts, listing, say, say_diff, table
from fleetline_cli.wait.waiting import until_approved

app = typer.Typer()

RequestId = Annotated[str, typer.Argument(metavar="ID", help="As in `approval list`.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why. It goes into the audit trail.")]
Note = Annotated[str | None, typer.Option("--reason", metavar="TEXT", help="Why, for the audit trail.")]


@app.command("list")
def list_approvals(
    product: AnyProduct = None,
    instance: Annotated[str | None, typer.Option(metavar="NAME", help="Only this instance's.")] = None,
    ended: Annotated[bool, typer.Option("--all", help="Those that have ended too.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="At most this many.")] = None,
) -> None:
    """List the requests that wait for a second person, newest first.

    $ fleetline approval list
    $ fleetline approval list shop --all --limit 20
    """
    query = ListApprovals(product=product, instance=instance, open_only=not ended)
    listing(query, _row, empty="No requests." if ended else "Nothing waits for approval.", limit=limit)


@app.command()
def show(request: RequestId) -> None:
    """Show what a request would change, with secrets masked.

    $ fleetline approval show 6f1c0e52a7
    """
    answer(send(GetApproval(approval_id=request)), _view)


@app.command()
def approve(request: RequestId, reason: Note = None) -> None:
    """Approve somebody else's request, which carries it out. This needs `fleetline login`.

    $ fleetline approval approve 6f1c0e52a7 --reason "CHG-1042"
    """
    answer(send(ApproveRequest(approval_id=request, reason=reason)), _view_outcome)


@app.command()
def reject(request: RequestId, reason: Reason) -> None:
    """Turn a request down.

    $ fleetline approval reject 6f1c0e52a7 --reason "Not during the sale"
    """
    answer(send(RejectRequest(approval_id=request, reason=reason)), _view_outcome)


@app.command()
def withdraw(request: RequestId, reason: Note = None) -> None:
    """Take back a request of your own.

    $ fleetline approval withdraw 6f1c0e52a7
    """
    answer(send(WithdrawRequest(approval_id=request, reason=reason)), _view_outcome)


@app.command()
def override(request: RequestId, reason: Reason) -> None:
    """In an emergency, carry a request out with no second person. The product's operators are told.

    $ fleetline approval override 6f1c0e52a7 --reason "Checkout is down, INC-311"
    """
    answer(send(OverrideApproval(approval_id=request, reason=reason)), _view_outcome)


@app.command()
def wait(request: RequestId, timeout: LongTimeout = None) -> None:
    """Wait until a request is carried out, and fail if it ends in any other way.

    $ fleetline approval wait 6f1c0e52a7 --timeout 2h
    """
    answer(until_approved(request, timeout), _view_outcome)


def _row(approval: Approval) -> Row:
    return {
        "id": approval.approval_id,
        "state": _state(approval),
        "asked by": approval.requested_by,
        "expires": approval.expires_at if approval.state == "waiting" else None,
        "request": approval.summary,
    }


def _view(approval: ApprovalDetails) -> None:
    more = approval.reached - len(approval.reaches)
    reaches = [*approval.reaches, f"and {more:,} more"] if more else approval.reaches
    facts(
        {
            **_row(approval),
            "protected": reaches,
            "decided by": approval.decided_by,
            "reason": approval.reason,
            "failure": approval.failure,
        }
    )
    if approval.changes:
        say("")
        table(map(dict, approval.changes))
    for diff in approval.diffs:
        say(f"\n# {diff.title}")
        say_diff(diff.text)


def _view_outcome(approval: Approval) -> None:
    say(f"Request {approval.approval_id} is {_state(approval).replace('-', ' ')}: {approval.summary}.")
    if approval.is_open:
        say("Its service has not answered yet, so Fleetline keeps sending it: see `fleetline approval wait`.")


def _state(approval: Approval) -> str:
    return f"{approval.state} by override" if approval.overridden else approval.state
