"""What an instance does next, and when. It reads no clock and no store, so it can be asked about any time."""

from dataclasses import dataclass, replace
from datetime import datetime

from fleetline.contracts.policy import Status, Step
from fleetline_policy.instances import Attempt, Failure, InstanceState
from fleetline_policy.paths import next_step, path_from
from fleetline_policy.products import ProductState
from fleetline_policy.versions import line_of, rank
from fleetline_policy.window_text import read_window
from fleetline_policy.wording import listing, stamp


@dataclass(frozen=True)
class Plan:
    status: Status
    reason: str
    step: Step | None = None
    """The step that starts `at` a time, or is `blocked`."""
    at: datetime | None = None
    requested: bool = False
    blocked: bool = False
    lapse: str | None = None
    """Why the requested upgrade is to be cancelled. The rest of the plan already leaves it out."""

    def is_due(self, now: datetime) -> bool:
        return self.at is not None and self.at <= now


def decide(instance: InstanceState, product: ProductState, now: datetime) -> Plan:
    if instance.removal:
        return Plan("removing", "its stage is being wound down")
    if instance.version is None:
        return _first_install(instance, product)
    if running := instance.running:
        return Plan("upgrading", f"upgrading from {running.from_version} to {running.to_version}")
    if instance.rolling_back:
        return Plan("upgrading", f"rolling back from {instance.version} to {instance.desired_version}")
    step = next_step(product, instance.version, instance.auto_minor)
    plan = _automatic(instance, instance.version, step, product, now)
    if request := instance.requested:
        return _with_request(instance, instance.version, request, plan, product, now)
    return plan


def requested_start(instance: InstanceState, request: Attempt, now: datetime) -> datetime:
    if isinstance(request.when, datetime):
        return max(request.when, now)
    return read_window(instance.window).next_start(now)


def forced_upgrade_at(instance: InstanceState, product: ProductState, plan: Plan) -> datetime | None:
    """The first moment in its window at which its line is, or may be, gone."""
    if instance.removal:
        return None
    if entry := product.entry_for(instance.version or instance.desired_version):
        deadline = entry.removal_at or entry.removable_from
        return deadline and read_window(instance.window).next_start(deadline, instance.last_hop)
    return plan.at if plan.step and plan.step.forced else None


def _first_install(instance: InstanceState, product: ProductState) -> Plan:
    version = instance.desired_version
    if instance.failure and not instance.failure.retrying:
        return Plan("failed", f"installing {version} failed: {instance.failure.reason}")
    if missing := instance.missing_for(version):
        return _needs_values(version, missing, "it can be installed once they are saved")
    if version not in product.releases:
        return Plan("onboarding", f"the release {version} is not published: it can be installed once it is")
    if instance.awaits_deploy:
        return Plan("onboarding", f"{version} is installed when DeployVersion is sent")
    return Plan("onboarding", f"installing {version}")


def _automatic(
    instance: InstanceState, version: str, step: Step | None, product: ProductState, now: datetime
) -> Plan:
    """What happens if nobody asks for anything."""
    must_leave = step is not None and product.entry_for(version) is None
    if instance.failure:
        plan = _after_failure(instance.failure)
        return (
            replace(_blocked(version, step, plan.reason), status=plan.status) if step and must_leave else plan
        )
    if step is None or not (step.automatic or must_leave):
        hold = f"; it is also on hold ({instance.held})" if instance.held else ""
        return Plan("current", _at_rest(version, step, product) + hold)
    if not step.automatic:
        cause = f"{step.version} is a new major, which is never automatic: request that upgrade"
        return _blocked(version, step, cause)
    if instance.held:
        cause = f"it is on hold ({instance.held}): lift the hold, or request the upgrade to {step.version}"
        return _blocked(version, step, cause) if must_leave else Plan("waiting", cause)
    if waiting := _not_ready(instance, step.version, product, _in_window(instance)):
        return waiting
    window = read_window(instance.window)
    at = window.next_start(now, instance.last_hop)
    reason = f"the {'forced' if step.forced else step.kind} upgrade to {step.version} starts "
    if at <= now:
        reason += "now"
    elif at == window.next_start(now):
        reason += f"when its window opens, at {stamp(at)}"
    else:
        reason += f"at {stamp(at)}, as it has had this opening's one automatic upgrade"
    if must_leave:
        reason = f"{line_of(version)} is not supported: {reason}"
    return Plan("waiting", reason, step, at)


def _with_request(
    instance: InstanceState,
    version: str,
    request: Attempt,
    automatic: Plan,
    product: ProductState,
    now: datetime,
) -> Plan:
    """A request sets the time of its own step. It puts off neither a forced upgrade nor an earlier step."""
    target, at = request.to_version, requested_start(instance, request, now)
    path = path_from(product, version, instance.auto_minor)
    if rank(version) >= rank(target):
        return replace(automatic, lapse=f"the instance already runs {version}")
    if target not in [step.version for step in path]:
        return replace(automatic, lapse=f"{target} is no longer supported: request the upgrade again")
    if (step := path[0]).version != target:
        if at <= now and not automatic.is_due(now):
            return replace(automatic, lapse=f"{version} now has to go to {step.version} before {target}")
        return automatic
    if step.forced and automatic.at and automatic.at < at:
        return automatic
    timing = f"at {stamp(at)}" if at > now else "now"
    then = _in_window(instance) if request.when == "window" else timing
    if waiting := _not_ready(instance, target, product, "at once" if then == "now" else then):
        return waiting
    return Plan("waiting", f"the requested upgrade to {target} starts {timing}", step, at, requested=True)


def _not_ready(instance: InstanceState, target: str, product: ProductState, then: str) -> Plan | None:
    release, missing = product.releases.get(target), instance.missing_for(target)
    if release is None:
        return Plan(
            "waiting", f"the release {target} is not published: once it is, the upgrade starts {then}"
        )
    if missing:
        return _needs_values(target, missing, f"once they are saved, the upgrade starts {then}")
    if missing is None and release.requires_values:
        return Plan("waiting", f"its values are being checked for {target}: the upgrade then starts {then}")
    return None


def _in_window(instance: InstanceState) -> str:
    return "at once" if instance.window == "always" else f"in its window ({instance.window})"


def _needs_values(version: str, missing: tuple[str, ...], then: str) -> Plan:
    return Plan("needs-config", f"{version} requires values that are missing ({listing(missing)}): {then}")


def _after_failure(failure: Failure) -> Plan:
    if failure.retrying:
        return Plan("upgrading", f"it is trying {failure.version} again, which failed: {failure.reason}")
    advice = "it is on hold until a later try succeeds or the hold is lifted"
    return Plan("failed", f"the upgrade to {failure.version} failed: {failure.reason}; {advice}")


def _blocked(version: str, step: Step, cause: str) -> Plan:
    return Plan("blocked", f"{line_of(version)} is not supported, but {cause}", step, blocked=True)


def _at_rest(version: str, step: Step | None, product: ProductState) -> str:
    if step:
        rule = "a major upgrade is never automatic" if step.kind == "major" else "auto_minor is off"
        return f"{step.version} is available on request: {rule}"
    if product.supported and rank(version) == rank(product.supported[-1].version):
        return f"{version} is the latest supported version"
    return f"no version above {version} is supported"
