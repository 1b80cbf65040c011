"""Passing a large body through the object store. Clients and services both use this, in both directions."""

import asyncio
import os
from base64 import b64encode, urlsafe_b64encode
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from nats.aio.client import Client as Nats
from nats.js import JetStreamContext
from nats.js.errors import NotFoundError
from pydantic import ValidationError

from fleetline.client.connection import DISCONNECTED, Unreachable
from fleetline.contracts.errors import Invalid, TooLarge, Unavailable
from fleetline.contracts.messages import MAX_MESSAGE_BYTES
from fleetline.contracts.transfers import (
    MAX_TRANSFER_BYTES,
    TRANSFER_BUCKET,
    TRANSFER_STREAM,
    Envelope,
    Transfer,
)

_NONCE_BYTES, _TAG_BYTES = 12, 16
_MAX_ENVELOPE_BYTES = 1024
_TIMEOUT_SECONDS = 30


def fits(bus: Nats, body: bytes) -> bool:
    return len(body) <= min(MAX_MESSAGE_BYTES, bus.max_payload)


def may_be_envelope(body: bytes) -> bool:
    return len(body) <= _MAX_ENVELOPE_BYTES and b'"transfer"' in body


async def put(bus: Nats, body: bytes) -> Transfer:
    name, key, nonce = uuid4().hex, AESGCM.generate_key(256), os.urandom(_NONCE_BYTES)
    sealed = nonce + await asyncio.to_thread(AESGCM(key).encrypt, nonce, body, None)
    with _object_store_errors():
        bucket = await bus.jetstream(timeout=_TIMEOUT_SECONDS).object_store(TRANSFER_BUCKET)
        await bucket.put(name, sealed)
    return Transfer(object=name, key=b64encode(key))


async def opened(bus: Nats, body: bytes) -> bytes:
    """Fetch and decrypt the body that a transfer envelope points to. Any other body is returned as it is."""
    if not may_be_envelope(body):
        return body
    try:
        transfer = Envelope.model_validate_json(body).transfer
    except ValidationError as error:
        raise Invalid.from_validation(error) from None
    if transfer is None:
        return body
    with _object_store_errors():
        sealed = memoryview(
            await _download_and_delete(bus.jetstream(timeout=_TIMEOUT_SECONDS), transfer.object)
        )
    try:
        cipher = AESGCM(transfer.key)
        return await asyncio.to_thread(cipher.decrypt, sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None)
    except (InvalidTag, ValueError):
        raise Invalid("transfer: the key does not open that object: put it again") from None


async def _download_and_delete(js: JetStreamContext, name: str) -> bytearray:
    info = await (await js.object_store(TRANSFER_BUCKET)).get_info(name)
    chunks, sealed = f"$O.{TRANSFER_BUCKET}.C.{info.nuid}", bytearray()
    if not (info.nuid or "").isalnum():
        raise Invalid("transfer: that is not an object with content of its own")
    try:
        async for chunk in _read_chunks(js, chunks, info.chunks or 0):
            sealed += chunk
            if max(len(sealed), info.size or 0) > MAX_TRANSFER_BYTES + _NONCE_BYTES + _TAG_BYTES:
                raise TooLarge(f"transfer: the object is over the limit of {MAX_TRANSFER_BYTES:,} bytes")
    finally:
        for subject in (chunks, f"$O.{TRANSFER_BUCKET}.M.{urlsafe_b64encode(name.encode()).decode()}"):
            with suppress(*DISCONNECTED):  # It expires anyway.
                await js.purge_stream(TRANSFER_STREAM, subject=subject)
    return sealed


async def _read_chunks(js: JetStreamContext, subject: str, count: int) -> AsyncIterator[bytes]:
    """Used in place of nats-py's `get`, which must create a consumer, and hangs if the object expires."""
    seq = 1
    for _ in range(count):
        message = await js.get_msg(TRANSFER_STREAM, seq, subject, next=True)
        seq = (message.seq or 0) + 1
        yield message.data or b""


@contextmanager
def _object_store_errors() -> Iterator[None]:
    try:
        yield
    except NotFoundError:
        raise Unavailable(
            f"the bucket {TRANSFER_BUCKET}, or the object in it, is not there: "
            "see that the config service runs, and send again"
        ) from None
    except DISCONNECTED as error:
        raise Unreachable(f"the object store failed in a large transfer: {error}") from None
