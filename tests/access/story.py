"""A short story in which every service has a part, for whatever stack the client reaches."""

import asyncio

from fleetline.contracts.common import CommandSucceeded
from fleetline.contracts.config import PublishRelease
from fleetline.contracts.deployer import PreviewDeployment
from fleetline.contracts.messages import MAX_MESSAGE_BYTES
from fleetline.contracts.policy import GetInstance, OnboardInstance, SetSupportedVersions
from fleetline.contracts.routing import ConfigureRouting, RoutesApplied
from fleetline.contracts.stage import StageVersionActivated

MANIFEST = "{apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {version: '%s'}}"


async def release(operator, product, version):
    """It is too large for a message, and so is its bundle."""
    files = {"app.yaml": f"{MANIFEST % version} #{'.' * MAX_MESSAGE_BYTES}"}
    await operator.send(PublishRelease(product=product, version=version, files=files))
    await operator.send(SetSupportedVersions(product=product, versions=[version]))


async def install_acme(operator, watcher):
    """The operator commands, by request and by queue. The watcher follows events, and queries."""
    console = {"namespace": "shop", "host": "shop.example", "name": "console", "port": 80}
    async with asyncio.timeout(30), watcher.events(product="shop") as events:
        await release(operator, "shop", "1.0.0")
        await operator.send(ConfigureRouting(product="shop", image="console:{version}", **console))
        await operator.enqueue(OnboardInstance(product="shop", instance="acme", window="always"))
        awaited = {kind.__name__ for kind in (CommandSucceeded, StageVersionActivated, RoutesApplied)}
        while awaited:
            awaited.discard((await anext(events)).name)
    assert (await operator.send(PreviewDeployment(instance="acme"))).objects[0].action == "none"
    await watcher.catch_up()
    return await watcher.send(GetInstance(instance="acme"))
