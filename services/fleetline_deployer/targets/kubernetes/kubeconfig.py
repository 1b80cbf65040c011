"""Which clusters the deployer has a way to reach. This does not import the Kubernetes client."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import yaml

from fleetline.contracts.placement import KubernetesPlacement, cluster_of
from fleetline_deployer.domain.objects.manifests import at


def files() -> list[Path]:
    """The kubeconfig files that exist, as kubectl finds them."""
    names = (os.environ.get("KUBECONFIG") or "~/.kube/config").split(os.pathsep)
    return [path for name in names if (path := Path(name).expanduser()).is_file()]


def contents() -> list[bytes]:
    """A file that is in the middle of being replaced is left out. It is read again for the next claim."""
    found = []
    for path in files():
        with suppress(OSError):
            found.append(path.read_bytes())
    return found


def is_in_cluster() -> bool:
    return "KUBERNETES_SERVICE_HOST" in os.environ


def clusters() -> list[str]:
    """Each context, under the name by which its work is claimed."""
    return sorted(cluster_of(KubernetesPlacement.model_construct(context=name)) for name in _contexts())


def _contexts() -> set[str | None]:
    """The names of the contexts. None stands for the current one, or for the Pod's own service account."""
    if not files():
        return {None} if is_in_cluster() else set()
    found: set[str | None] = set()
    for content in contents():
        with suppress(yaml.YAMLError):
            found |= _contexts_in(content)
    return found


@lru_cache(maxsize=16)
def _contexts_in(content: bytes) -> frozenset[str | None]:
    document = yaml.load(content, yaml.CBaseLoader)
    names = {name for each in at(document, "contexts") or [] if isinstance(name := at(each, "name"), str)}
    return frozenset(names | {None} if at(document, "current-context") else names)
