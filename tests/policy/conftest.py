import pytest

from tests.policy.shop import publish, support


@pytest.fixture
async def shop(fleet):
    await fleet.start_only("policy")
    await publish(fleet, "1.2.5", "1.4.1", "3.0.2")
    await support(fleet, "1.2.5 1.4.1 3.0.2")
    return fleet
