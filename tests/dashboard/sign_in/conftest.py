import pytest

from tests.dashboard.site import Site
from tests.support.network.identity_provider import IdentityProvider, adapt_to_authlib


@pytest.fixture
def provider(request, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    adapt_to_authlib(monkeypatch)
    with IdentityProvider(**getattr(request, "param", {})) as provider:
        yield provider


@pytest.fixture
def start(fleet):
    """Start the dashboard and policy, with these settings."""

    async def start(**settings):
        fleet.settings = fleet.settings.model_copy(update=settings)
        await fleet.start_only("policy")
        return await Site(fleet).start_dashboard()

    return start
