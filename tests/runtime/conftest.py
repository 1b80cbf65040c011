import pytest

from tests.runtime.toy import GetAmounts, Toys


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"poll_interval": 0.3})


@pytest.fixture
def toys(fleet):
    toys = Toys()
    yield toys
    toys.gate.set()


@pytest.fixture
async def till(fleet, toys):
    return await fleet.serve(toys.till)


@pytest.fixture
async def audit(fleet, toys, till):
    return await fleet.serve(toys.audit)


@pytest.fixture
def amounts(fleet):
    async def amounts(service="till", instance=None):
        return (await fleet.send(GetAmounts(instance=instance), to=service)).amounts

    return amounts
