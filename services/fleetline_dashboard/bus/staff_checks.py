"""Holds a request of a member of staff to their grants, and looks up what that takes."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from fleetline.contracts.config import (
    GetConfigForm,
    GetProfile,
    ListProfileHistory,
    ListProfiles,
    Profile,
    RestoreConfig,
    SaveConfig,
    UploadVersion,
)
from fleetline.contracts.dashboard import IssueToken, ListTokens, RevokeToken
from fleetline.contracts.errors import no_instance
from fleetline.contracts.grants import Grant, Narrowable
from fleetline.contracts.messages import R, Request
from fleetline.contracts.placement import (
    ACCESS_FIELDS,
    DirectoryPlacement,
    Placement,
    cluster_of,
    namespace_of,
)
from fleetline.contracts.policy import (
    GetInstance,
    Instance,
    ListInstances,
    OnboardInstance,
    PatchInstance,
    PatchPlacement,
    UpdateInstance,
    UpdateInstances,
)
from fleetline.contracts.stage import PreviewRollbacks
from fleetline.runtime.store.transaction import View
from fleetline_dashboard.bus.backend import Backend
from fleetline_dashboard.bus.narrowing import check_all_within
from fleetline_dashboard.domain import tokens
from fleetline_dashboard.domain.access import confinement, staff
from fleetline_dashboard.domain.access.principals import Principal
from fleetline_dashboard.domain.access.rights import Forbidden
from fleetline_dashboard.domain.access.staff import Subject
from fleetline_dashboard.store import repository, sessions


async def authorized(backend: Backend, principal: Principal, request: Request[R]) -> Request[R]:
    """The request as it may be sent, which can be narrower than it was. Otherwise it is refused."""
    kind, fields = type(request), staff.fields_set_in(request)
    grants, subject = staff.by_role(principal.grants, kind, fields), Subject()
    if not _holds_everywhere(grants):
        subject = await _subject_of(backend, request)
        grants = staff.allowing(principal.grants, kind, fields, subject)
    changes: dict[str, Any] = {}
    if isinstance(request, IssueToken):
        changes["issuer"] = tokens.issuer_of(request, principal, grants)
        if request.grant:
            tokens.check_no_wider(request.grant, grants)
        await backend.store.read(partial(_check_name_is_free, name=request.name, issuer=principal))
    if isinstance(request, SaveConfig | RestoreConfig | UploadVersion) and not staff.edits_any_path(grants):
        changes |= await _kept_to_listed_paths(backend, request)
    if not _holds_everywhere(grants):
        await _check_confined(backend, grants, request, subject)
    if isinstance(request, Narrowable) and (within := staff.parts_within(grants, request.within)):
        changes["within"] = within
    if isinstance(request, ListTokens | RevokeToken) and not any(grant.is_whole_fleet for grant in grants):
        changes["issued_by_person"] = principal.person
    return request.model_copy(update=changes)


def _holds_everywhere(grants: Sequence[Grant]) -> bool:
    """Whether what they may do is the same throughout the fleet, so that nothing has to be looked up."""
    strongest = [grant for grant in grants if grant.role == "operator"] or grants
    return any(grant.is_whole_fleet for grant in strongest)


def _check_name_is_free(view: View, name: str, issuer: Principal) -> None:
    tokens.check_name_is_free(name, issuer, sessions.names_of_people(view), repository.tokens_after(view, ""))


async def _subject_of(backend: Backend, request: Request[Any]) -> Subject:
    """An instance is looked up only where it decides, since the look-up tells whether it exists."""
    product, name = getattr(request, "product", None), getattr(request, "instance", None)
    if name is None or staff.access_to(type(request)).reach not in ("instance", "nothing"):
        return Subject(product)
    instance = await backend.ask(GetInstance(instance=name))
    if product not in (None, instance.product):
        raise no_instance(name)
    return Subject(instance.product, name, instance.labels)


async def _kept_to_listed_paths(
    backend: Backend, command: SaveConfig | RestoreConfig | UploadVersion
) -> dict[str, bool]:
    form = await backend.ask(
        GetConfigForm(**command.model_dump(include={"instance", "sequence", "deployed"}))
    )
    if form.has_schema and not form.is_chart:
        return {}
    if isinstance(command, SaveConfig) and not command.declared:
        return {"restricted": True}
    raise Forbidden(
        "this would replace all the values, and you may edit only the paths that the product lists: "
        "save those, or roll back"
    )


async def _check_confined(
    backend: Backend, grants: Sequence[Grant], request: Request[Any], subject: Subject
) -> None:
    """Refuse what reaches beyond the grants by way of something within them."""
    await check_all_within(backend, grants, getattr(request, "follows", None) or ())
    match request:
        case PreviewRollbacks():
            await check_all_within(backend, grants, request.instances)
        case IssueToken():
            await check_all_within(backend, grants, list(request.instances))
        case PatchPlacement() if closed := request.model_fields_set.intersection(ACCESS_FIELDS):
            raise Forbidden(f"only an operator of the whole fleet may change {' or '.join(sorted(closed))}")
        case OnboardInstance():
            await _check_onboarding(backend, grants, request)
        case UpdateInstance() | PatchInstance() | UpdateInstances() if subject.product:
            changes = confinement.label_changes(request, subject.labels)
            if changes and not staff.edits_any_path(grants):
                confinement.check_stays_within([each for each in grants if each.role == "operator"], changes)
                confinement.check_joins_no_secrets(await _profiles(backend, subject.product), changes)


async def _check_onboarding(backend: Backend, grants: Sequence[Grant], command: OnboardInstance) -> None:
    product, labels, placement = command.product, command.labels or {}, command.placement
    taking = confinement.taking_new_instance(grants, product, labels)
    if all(grant.selector for grant in taking):
        confinement.check_starts_with_no_secrets(taking, await _profiles(backend, product), labels)
    if placement and not isinstance(placement, DirectoryPlacement):
        neighbours = await _neighbours(backend, taking, command.instance, placement)
        confinement.check_placement(taking, product, command.instance, placement, neighbours)


async def _neighbours(
    backend: Backend, grants: Sequence[Grant], name: str, placement: Placement
) -> list[Instance]:
    """A page of their own instances on the placement's cluster, and everybody's in its namespace."""
    cluster, namespace = cluster_of(placement), namespace_of(placement, name)
    within = staff.parts_within(grants, None)
    own = await backend.ask(ListInstances(cluster=cluster, within=within, count_up_to=1))
    sharing = await backend.items(ListInstances(cluster=cluster, namespace=namespace)) if namespace else []
    return own.items + sharing


async def _profiles(backend: Backend, product: str) -> list[Profile]:
    """Every revision that an instance could still be given: the deployed one, and all after it."""
    return [
        await backend.ask(GetProfile(product=product, profile=newest.profile, revision=each.revision))
        for newest in await backend.items(ListProfiles(product=product))
        for each in await backend.items(ListProfileHistory(product=product, profile=newest.profile))
        if each.revision >= (newest.deployed_revision or 0)
    ]
