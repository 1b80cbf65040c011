"""The Helm chart's hook before an upgrade or a rollback: stop every service that runs another image.

Two releases must not run side by side. An old service passes over the events that it does not know, and an
old replica cannot use a store that a new one has migrated. Helm creates the StatefulSets again once this has
ended, and their Pods find the same volumes.
"""

import time
from http import HTTPStatus

import typer
from kubernetes import client, config

_REQUEST_SECONDS = 30


def stop_old_services(namespace: str, image: str, stateful_sets: list[str]) -> None:
    """Return once none of these StatefulSets has a Pod of another image left."""
    config.load_incluster_config()
    apps = client.AppsV1Api()
    while stateful_sets := [name for name in stateful_sets if _stop_if_old(apps, namespace, name, image)]:
        typer.echo(f"waiting for {', '.join(stateful_sets)} to stop")
        time.sleep(1)


def _stop_if_old(apps: client.AppsV1Api, namespace: str, name: str, image: str) -> bool:
    """Return whether it is yet to go. One that is deleted in the foreground goes only after its Pods."""
    try:
        found = apps.read_namespaced_stateful_set(name, namespace, _request_timeout=_REQUEST_SECONDS)
        assert found.metadata, "the API server sets it"
        assert found.spec.template.spec, "the API server requires it"
        if found.metadata.deletion_timestamp:
            return True
        if found.spec.template.spec.containers[0].image == image:
            return False
        apps.delete_namespaced_stateful_set(
            name, namespace, propagation_policy="Foreground", _request_timeout=_REQUEST_SECONDS
        )
    except client.ApiException as error:
        if error.status == HTTPStatus.NOT_FOUND:
            return False
        raise
    return True


if __name__ == "__main__":
    typer.run(stop_old_services)
