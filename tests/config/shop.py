"""A small product, and the parts of policy and stage that config's tests play."""

import yaml

from fleetline.contracts.config import DeploymentRequested, FetchBundle, PublishRelease, SaveConfig
from fleetline.contracts.policy import InstanceOnboarded, UpgradeStarted
from fleetline.contracts.stage import StageVersionActivated

ACME = {"product": "shop", "instance": "acme", "uid": "uid-1"}

ITEMS = [
    {"name": "title", "type": "text", "default": "Shop"},
    {"name": "replicas", "type": "text", "default": "1", "validation": {"regex": {"pattern": "^[0-9]+$"}}},
    {"name": "password", "type": "password"},
    {"name": "token", "type": "password", "hidden": True, "value": "repl{{ RandomString 24 }}"},
]
REGION = {"name": "region", "type": "text", "required": True}

APP = """\
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  title: repl{{ ConfigOption "title" | quote }}
  replicas: '{{repl ConfigOption "replicas" }}'
  password: repl{{ ConfigOption "password" | Base64Encode | quote }}
  token: repl{{ ConfigOption "token" | quote }}
"""


def schema(*items):
    groups = [{"name": "all", "items": list(items)}]
    return yaml.safe_dump({"apiVersion": "kots.io/v1beta1", "kind": "Config", "spec": {"groups": groups}})


def job(id, **annotations):
    annotations = {f"fleetline/{key.replace('_', '-')}": text for key, text in annotations.items()}
    metadata = {"name": id, "annotations": {"fleetline/migration": id} | annotations}
    return yaml.safe_dump({"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata})


def values_file(**values):
    return yaml.safe_dump(
        {"apiVersion": "kots.io/v1beta1", "kind": "ConfigValues", "spec": {"values": values}}
    )


def files(*more_items):
    return {"config.yaml": schema(*ITEMS, *more_items), "app.yaml": APP, "jobs/tables.yaml": job("tables")}


class Shop:
    def __init__(self, fleet):
        self.fleet = fleet

    async def publish(self, version, release=None):
        return await self.fleet.do(PublishRelease(product="shop", version=version, files=release or files()))

    async def onboard(self, version="1.0.0", **fields):
        await self.fleet.emit(InstanceOnboarded(**ACME | fields, version=version, window="always"))

    async def install(self):
        await self.publish("1.0.0")
        await self.onboard()
        await self.report()

    async def save(self, values=None, **fields):
        return await self.fleet.do(SaveConfig(instance="acme", values=values, **fields))

    async def upgrade(self, version, upgrade_id="up-1"):
        step = {"from_version": "1.0.0", "to_version": version, "kind": "minor"}
        await self.fleet.emit(UpgradeStarted(**ACME, **step, upgrade_id=upgrade_id))

    async def requested(self):
        return (await self.fleet.events(DeploymentRequested))[-1]

    async def report(self, kind=StageVersionActivated, request=None, **fields):
        """Say, as stage, how a deployment went: by default the last one, and well."""
        request = request or await self.requested()
        await self.fleet.emit(kind.model_validate(request.model_dump() | {"number": 1} | fields))

    async def data(self):
        """The ConfigMap's data, as last deployed."""
        bundle = await self.fleet.send(FetchBundle(digest=(await self.requested()).digest))
        return yaml.safe_load(bundle.files["app.yaml"])["data"]
