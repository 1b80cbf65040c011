"""Reading many objects with few requests."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from fleetline_deployer.domain.faults import Rejected
from fleetline_deployer.domain.objects.manifests import Manifest, Ref, at
from fleetline_deployer.targets.kubernetes.api import Cluster

_WORTH_A_LIST = 3
"""A list costs the server more than a read, since it looks at every object of the kind in the namespace."""


async def read_together(cluster: Cluster, manifests: Iterable[Manifest]) -> dict[Ref, Manifest]:
    """Those of the live objects that one list of each kind finds, by the labels that its manifests share.

    One that is not among them may still exist, with other labels, so the caller reads it by its name.
    """
    groups: defaultdict[tuple[str, Ref], list[Manifest]] = defaultdict(list)
    for manifest in manifests:
        groups[manifest["apiVersion"], replace(Ref.of(manifest), name="")].append(manifest)
    found: dict[Ref, Manifest] = {}
    for (_, like), group in groups.items():
        labels = _shared_labels(group)
        if len(group) >= _WORTH_A_LIST and like.namespace and labels and await cluster.resource(like):
            with suppress(Rejected):  # The deployer's rights may be for named objects only.
                listed = {Ref.of(live): live for live in await cluster.find(like, labels)}
                found |= {ref: listed[ref] for ref in map(Ref.of, group) if ref in listed}
    return found


def _shared_labels(manifests: Sequence[Manifest]) -> dict[str, str]:
    first, *others = (at(each, "metadata", "labels") or {} for each in manifests)
    return {key: value for key, value in first.items() if all(each.get(key) == value for each in others)}
