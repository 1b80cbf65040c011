import pytest

from tests.runtime.toy import Toys


@pytest.fixture
def database_url():
    return None


@pytest.fixture
async def till(fleet):
    fleet.settings = fleet.settings.model_copy(update={"poll_interval": 0.3})
    return await fleet.serve(Toys().till)
