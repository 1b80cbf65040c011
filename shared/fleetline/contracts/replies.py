"""The reply on the wire: `{"ok": true, "result": ...}` or `{"ok": false, "error": ...}`."""

from typing import Any

from fleetline.contracts.errors import Error, Refusal
from fleetline.contracts.messages import Record, T
from fleetline.contracts.transfers import Transfer


class _Reply(Record):
    ok: bool
    result: dict[str, Any] | None = None
    error: Error | None = None


def read(body: bytes, result_type: type[T]) -> T:
    """Return a reply's result, or raise its refusal."""
    reply = _Reply.model_validate_json(body)
    if reply.error:
        raise Refusal.from_error(reply.error)
    return result_type.model_validate(reply.result)


def success(result_json: str) -> bytes:
    return b'{"ok":true,"result":%b}' % result_json.encode()


def transferred(transfer: Transfer) -> bytes:
    return b'{"ok":true,"transfer":%b}' % transfer.model_dump_json().encode()


def failure(refusal: Refusal) -> bytes:
    return b'{"ok":false,"error":%b}' % refusal.to_error().model_dump_json(exclude_none=True).encode()
