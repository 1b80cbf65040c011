"""From policy's commands to files, through the real deployer."""

import pytest
import yaml

from fleetline.contracts.policy import OnboardInstance, SetSupportedVersions
from fleetline.contracts.routing import GetRouting, RoutesApplied
from tests.routing.making import configure


@pytest.fixture
def database_url():
    return None


async def test_the_deployer_keeps_a_folder_in_step_with_the_routes(fleet):
    await fleet.start_only("policy", "stage", "routing", "deployer")
    await fleet.send(SetSupportedVersions(product="shop", versions=["1.9.3"]))
    assert (await fleet.do(configure())).consoles == ["1.9.3"]
    await fleet.do(
        OnboardInstance(product="shop", instance="acme", version="1.2.0", window="always", adopt=True)
    )

    routing = await fleet.send(GetRouting(product="shop"))
    written = (fleet.settings.data_dir / "routing" / "shop" / "current" / "manifests.yaml").read_text()
    assert list(yaml.safe_load_all(written)) == routing.manifests
    assert (routing.plan.number, routing.plan.state) == (2, "applied")
    assert [event.consoles for event in await fleet.events(RoutesApplied)] == [["1.9.3"], ["1.2.0", "1.9.3"]]
