"""Setting the shop up over the bus."""

from fleetline.contracts import policy
from fleetline.contracts.config import ReleasePublished
from tests.policy.cases import NIGHTLY


async def publish(fleet, *versions, **fields):
    await fleet.emit(*(ReleasePublished(product="shop", version=v, digest="d", **fields) for v in versions))


async def support(fleet, versions, **fields):
    return await fleet.do(policy.SetSupportedVersions(product="shop", versions=versions.split(), **fields))


def adoption(version, instance="acme", window=NIGHTLY, **fields):
    return policy.OnboardInstance(
        product="shop", instance=instance, window=window, version=version, adopt=True, hold=False, **fields
    )
