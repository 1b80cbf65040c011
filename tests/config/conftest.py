import pytest

from tests.config.shop import Shop


@pytest.fixture
async def shop(fleet):
    await fleet.start_only("config")
    return Shop(fleet)
