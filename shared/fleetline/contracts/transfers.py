"""A request or a reply that is too large for a message. It waits, encrypted, in JetStream's object store."""

from typing import Any

from pydantic import Base64Bytes, Field

from fleetline.contracts.fields import Word
from fleetline.contracts.messages import MAX_MESSAGE_BYTES, Record, Request

TRANSFER_BUCKET = "FLEETLINE_TRANSFERS"
TRANSFER_STREAM = f"OBJ_{TRANSFER_BUCKET}"
TRANSFER_SECONDS = 600
"""How long an object lasts if nobody takes it."""
MAX_TRANSFER_BYTES = 256 * 2**20


def size_limit(contract: type[Request[Any]]) -> int:
    """In bytes, for the request and for its reply."""
    return MAX_TRANSFER_BYTES if contract.bulky else MAX_MESSAGE_BYTES


class Transfer(Record):
    """The object holds a 12-byte nonce, then the body under AES-256-GCM. Its reader deletes it."""

    object: Word
    key: Base64Bytes = Field(repr=False)
    """Made for this one object, and stored nowhere."""


class Envelope(Record):
    """What is sent in place of the body."""

    transfer: Transfer | None = None
