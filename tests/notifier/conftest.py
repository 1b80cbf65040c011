import pytest

from tests.support.network.inboxes import Mailbox, Webhooks


@pytest.fixture
def mailbox():
    with Mailbox() as mailbox:
        yield mailbox


@pytest.fixture
def hooks():
    with Webhooks() as hooks:
        yield hooks
