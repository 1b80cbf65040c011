from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import typer

from fleetline import Client
from fleetline.contracts.common import GetStatus, ServiceStatus, UnclaimedWork
from fleetline.contracts.errors import Refusal, Unavailable
from fleetline.contracts.messages import SERVICES, Record
from fleetline.contracts.stage import ListSites, SitePage
from fleetline_cli.failures import OUT_OF_REACH, Failure
from fleetline_cli.invocation import fleet, send, wants_json
from fleetline_cli.views.output import answer, counted, note, plain, table

app = typer.Typer()


class Health(Record):
    service: str
    state: str
    """`unreachable`, or else `ServiceStatus.state`."""
    status: ServiceStatus | None = None
    error: str | None = None


class Report(Record):
    items: list[Health]
    silent_sites: SitePage | None = None
    """The first few. Null if stage did not say."""


@app.command()
def status() -> None:
    """Ask every service how far behind it is, whether work is stuck, and which sites are silent.

    Exits with 3 if a service does not answer, and with 1 if one cannot write or publish, its clock is
    off, or work has no executor.

    $ fleetline status
    """
    with ThreadPoolExecutor() as askers:
        items = list(askers.map(partial(_health, fleet()), SERVICES))
    report = Report(items=items, silent_sites=_silent_sites(items))
    failure = _failure(report)
    if not (failure and wants_json()):
        answer(report, _view)
    if failure:
        raise failure


def _failure(report: Report) -> Failure | None:
    """The most pressing trouble."""
    if errors := [health.error for health in report.items if health.error]:
        return Failure("unavailable", "; ".join(errors), exit_code=OUT_OF_REACH, result=report)
    statuses = {health.service: health.status for health in report.items if health.status}
    if faults := {each.write_fault: each.state for each in statuses.values() if each.write_fault}:
        return Failure(next(iter(faults.values())), "; ".join(faults), result=report)
    if outage := next((each.publish_fault for each in statuses.values() if each.publish_fault), None):
        return Failure("cannot-publish", f"{outage}: see the log of nats-server", result=report)
    if stuck := [_stuck(name, work) for name, each in statuses.items() for work in each.unclaimed]:
        return Failure("no-executor", f"{'; '.join(stuck)}: check that the deployer runs", result=report)
    if jumps := [f"{name} ({each.clock_jump:+,} s)" for name, each in statuses.items() if each.clock_jump]:
        advice = "if it is wrong, set it right now, since it is accepted after 15 minutes"
        message = f"the clock seems to be off under {', '.join(jumps)}: {advice}"
        return Failure("clock-jump", message, result=report)
    return None


def _silent_sites(services: list[Health]) -> SitePage | None:
    if any(health.service == ListSites.service and health.status for health in services):
        with suppress(Refusal):
            return send(ListSites(state="silent", limit=10))
    return None


def _stuck(service: str, work: UnclaimedWork) -> str:
    waiting = f"{service} has {counted(work.count, 'task')} waiting since {plain(work.since)}"
    return f"{waiting}, with no executor for the target {work.target}"


def _health(client: Client, service: str) -> Health:
    try:
        status = client.send(GetStatus(), to=service)
    except Unavailable as outage:
        return Health(service=service, state="unreachable", error=outage.message)
    return Health(service=service, state=status.state, status=status)


def _view(report: Report) -> None:
    table(
        {
            "service": health.service,
            "state": health.state,
            "events": health.status and health.status.head,
            "unpublished": health.status and health.status.relay_lag,
            "behind": health.status
            and {name: "?" if lag is None else lag for name, lag in health.status.consumer_lag.items()},
            "jobs": health.status and health.status.jobs,
            "parked": health.status and health.status.parked,
            "held": health.status and health.status.held,
        }
        for health in report.items
    )
    if any(health.state == "paused" for health in report.items):
        note("The stack is paused after a restore. Nothing deploys until `fleetline resume`.", style="yellow")
    if any(health.status and health.status.parked for health in report.items):
        note("Parked events hold back later ones: see `fleetline parked list`.", style="yellow")
    if (silent := report.silent_sites) and silent.total:
        names = ", ".join(site.name for site in silent.items)
        note(f"{counted(silent.total, 'silent site')}: {names}. See `fleetline site list`.", style="yellow")
    if unwatched := [name for health in report.items if health.status for name in health.status.unwatched]:
        note(
            f"policy cannot read what is parked in {', '.join(unwatched)}, so `attention` may be incomplete. "
            "If they are running, give NATS this release's roles.conf and restart it.",
            style="yellow",
        )
