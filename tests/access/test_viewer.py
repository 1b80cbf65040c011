import pytest

from fleetline.client.connection import Unreachable
from fleetline.contracts.cloudevents import EVENT_STREAM
from fleetline.contracts.common import QUEUE_STREAM, ReadEvents
from fleetline.contracts.policy import ConfigureProduct, ListProducts
from tests.support.machine import eventually

GET_EVENT = f"$JS.API.STREAM.MSG.GET.{EVENT_STREAM}"
FIRST = b'{"seq": 1}'
FORGED = "fleetline.evt.policy.InstanceRemoved.shop.acme"


@pytest.fixture
async def operator(site):
    await site.start_services("policy")
    operator = await site.client("operator")
    await operator.send(ConfigureProduct(product="shop"))
    await eventually(lambda: written(operator, EVENT_STREAM))
    return operator


@pytest.fixture
async def viewer(site):
    return await site.peer("viewer")


async def written(operator, stream):
    return (await operator.bus.jetstream().stream_info(stream)).state.last_seq


async def test_a_viewer_who_commands_is_told_why_not(site, operator):
    viewer = await site.client("viewer")
    for deliver in (viewer.send, viewer.enqueue):
        with pytest.raises(Unreachable, match="does not let viewer send"):
            await deliver(ConfigureProduct(product="mill"))
    assert [item.product for item in (await viewer.send(ListProducts())).items] == ["shop"]


async def test_a_viewer_can_neither_change_a_stream_nor_make_a_consumer(viewer):
    of_streams = ("CREATE", "UPDATE", "DELETE", "PURGE", "MSG.DELETE", "SNAPSHOT", "RESTORE")
    of_consumers = ("CREATE", "DURABLE.CREATE", "DELETE", "MSG.NEXT")
    for stream in (EVENT_STREAM, QUEUE_STREAM, "ANOTHER"):
        subjects = [
            *(f"$JS.API.STREAM.{verb}.{stream}" for verb in of_streams),
            *(f"$JS.API.CONSUMER.{verb}.{stream}{name}" for verb in of_consumers for name in ("", ".policy")),
            f"$JS.ACK.{stream}.policy.1.1.1.1.0",
        ]
        assert await viewer.allowed_to_publish(*subjects) == []


async def test_a_viewer_reads_the_events_and_not_the_queued_commands(viewer):
    reads = [
        f"$JS.API.{verb}.{stream}"
        for verb in ("STREAM.MSG.GET", "DIRECT.GET", "STREAM.INFO")
        for stream in (EVENT_STREAM, QUEUE_STREAM)
    ]
    assert await viewer.allowed_to_publish(*reads) == [GET_EVENT]


@pytest.mark.parametrize(
    ("subject", "body"), [(GET_EVENT, FIRST), ("fleetline.query.policy.ListProducts", b"{}")]
)
async def test_a_reply_subject_of_a_viewers_choosing_reaches_no_stream_or_user(
    site, operator, viewer, subject, body
):
    before = await written(operator, EVENT_STREAM)
    inbox = await operator.bus.subscribe("_INBOX_operator.chosen")
    await operator.bus.flush()
    at_home = await viewer.bus.subscribe(FORGED)
    for reply in (
        "fleetline.cmd.policy.RemoveInstance",
        "fleetline.queue.policy.RemoveInstance",
        f"$JS.API.STREAM.PURGE.{EVENT_STREAM}",
        inbox.subject,
        FORGED,
    ):
        await viewer.bus.publish(subject, body, reply=reply)
    await at_home.next_msg(10)  # The answers did come, but inside the viewers' account.
    await operator.send(ConfigureProduct(product="shop"))  # It changes nothing, and waits its turn.

    assert (await operator.send(ReadEvents(), to="policy")).head == before
    assert await written(operator, EVENT_STREAM) == before
    assert await written(operator, QUEUE_STREAM) == 0
    assert await viewer.bus.jetstream().get_msg(EVENT_STREAM, 1)
    assert inbox.pending_msgs == 0


async def test_in_the_services_account_such_a_reply_is_stored_and_readers_skip_it(operator, site):
    """The limit that docs/access.md states, and the reason for the viewers' own account."""
    before = await written(operator, EVENT_STREAM)
    await operator.bus.publish(GET_EVENT, FIRST, reply=FORGED)

    async def grown():
        return await written(operator, EVENT_STREAM) > before

    await eventually(grown)
    async with (await site.client("viewer")).events(since="start", follow=False) as events:
        assert len([event async for event in events]) == before
