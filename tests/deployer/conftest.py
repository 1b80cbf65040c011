import pytest


@pytest.fixture
def database_url():
    """The deployer has no store."""
