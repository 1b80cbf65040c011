"""How a narrowed operator could reach beyond their grant through an instance within it, and may not."""

from collections.abc import Iterable, Mapping, Sequence

from fleetline.contracts.config import MASK, Profile
from fleetline.contracts.grants import Grant
from fleetline.contracts.placement import (
    CustomPlacement,
    KubernetesPlacement,
    Placement,
    cluster_of,
    namespace_of,
)
from fleetline.contracts.policy import Instance, PatchInstance, UpdateInstance, UpdateInstances
from fleetline.contracts.selectors import Term, implies, selects, terms_of
from fleetline_dashboard.domain.access.rights import Forbidden

LabelChanges = Mapping[str, str | None]
"""The new value of each key that changes. None removes the key."""


def label_changes(
    request: UpdateInstance | PatchInstance | UpdateInstances, before: Mapping[str, str]
) -> LabelChanges:
    if isinstance(request, UpdateInstances):
        return dict.fromkeys(request.remove_labels or ()) | (request.add_labels or {})
    if request.labels is None:
        return {}
    dropped = dict.fromkeys(before) if isinstance(request, UpdateInstance) else {}
    return {key: value for key, value in {**dropped, **request.labels}.items() if before.get(key) != value}


def check_stays_within(grants: Sequence[Grant], changes: LabelChanges) -> None:
    """Each key is judged alone, so the answer holds whatever others change meanwhile."""
    for grant in grants:
        for term in _terms_about(grant.selector, changes):
            if not _holds_after(term, changes):
                raise Forbidden(
                    f"labels: that change of {term.key} would take an instance out of your grant, "
                    f"{grant.selector}: ask an operator of the whole product"
                )


def check_joins_no_secrets(profiles: Iterable[Profile], changes: LabelChanges) -> None:
    """An operator can reveal an instance's values, and so the secrets of any profile that selects it."""
    for profile in filter(_has_secrets, profiles):
        if any(_holds_after(term, changes) for term in _terms_about(profile.selector, changes)):
            raise _selects_secrets(profile)


def taking_new_instance(grants: Sequence[Grant], product: str, labels: Mapping[str, str]) -> list[Grant]:
    if found := [grant for grant in grants if grant.has_instance(product, labels)]:
        return found
    wanted = " or ".join(str(grant.selector) for grant in grants)
    raise Forbidden(f"labels: the new instance must be within your grant, so they must match {wanted}")


def check_starts_with_no_secrets(
    grants: Sequence[Grant], profiles: Iterable[Profile], labels: Mapping[str, str]
) -> None:
    """A profile that selects the whole grant is theirs already."""
    for profile in filter(_has_secrets, profiles):
        is_theirs = any(implies(grant.selector, profile.selector) for grant in grants)
        if selects(profile.selector, labels) and not is_theirs:
            raise _selects_secrets(profile)


def check_placement(
    grants: Sequence[Grant], product: str, name: str, placement: Placement, neighbours: Iterable[Instance]
) -> None:
    """A new instance goes where their instances already are, or into a new namespace of its product."""
    cluster, namespace = cluster_of(placement), namespace_of(placement, name)
    own: set[str | None] = set()
    others: set[str | None] = set()
    for each in neighbours:
        if cluster_of(each.placement) == cluster:
            is_own = any(grant.has_instance(each.product, each.labels) for grant in grants)
            (own if is_own else others).add(namespace_of(each.placement, each.instance))
    if not own and cluster != cluster_of(KubernetesPlacement()):
        raise Forbidden(
            f"placement: none of your instances is on {cluster}, "
            "so an operator of the whole fleet must onboard the first"
        )
    if isinstance(placement, CustomPlacement) and placement.options:
        raise Forbidden("placement: only an operator of the whole fleet may give an executor options")
    if namespace and (namespace in others or not (namespace in own or namespace.startswith(f"{product}-"))):
        raise Forbidden(
            f"placement: the namespace {namespace} may be somebody else's: "
            f"name one that only your instances use, or a new one that begins with {product}-"
        )


def _terms_about(selector: str | None, changes: LabelChanges) -> list[Term]:
    return [term for term in terms_of(selector) if term.key in changes] if selector else []


def _holds_after(term: Term, changes: LabelChanges) -> bool:
    value = changes[term.key]
    return term.holds_for({} if value is None else {term.key: value})


def _has_secrets(profile: Profile) -> bool:
    return any(MASK in text for text in (*profile.values.values(), profile.values_yaml or ""))


def _selects_secrets(profile: Profile) -> Forbidden:
    return Forbidden(
        f"labels: they could select the profile {profile.profile}, which holds secrets: "
        "ask an operator of the whole product"
    )
