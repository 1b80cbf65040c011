"""Says what the queue stream still holds, and whether that is work undone or only litter."""

import json
from collections import Counter
from contextlib import suppress

from nats.js.errors import NotFoundError

from fleetline.contracts.common import QUEUE_STREAM


async def describe_queue(js, logs):
    """`logs` has each service's events. Messages are read by number, which needs no index or consumer."""
    state = (await js.stream_info(QUEUE_STREAM)).state
    outcomes = Counter(event.data.get("command_id") for log in logs.values() for event in log)
    lines = []
    for number in range(state.first_seq, state.last_seq + 1) if state.messages else []:
        with suppress(NotFoundError):
            message = await js.get_msg(QUEUE_STREAM, number)
            command = json.loads(message.data)["id"]
            lines.append(
                f"queued as {number}: {message.subject} {command}, with {outcomes[command]} outcomes"
            )
    if unreadable := state.messages - len(lines):
        lines.append(f"{unreadable} of the {state.messages} messages that the queue counts cannot be read")
    consumers = [
        f"{each.name} is at {each.delivered.stream_seq} with {each.num_ack_pending} unacknowledged"
        for each in await js.consumers_info(QUEUE_STREAM)
    ]
    return [f"the queue ends at {state.last_seq}; {', '.join(consumers)}", *lines] if lines else []
