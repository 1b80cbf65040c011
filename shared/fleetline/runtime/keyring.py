"""The keys that keep secrets out of the stores. They live in a file, outside every database."""

import hmac
import os
from functools import cached_property
from pathlib import Path
from typing import Annotated

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from fleetline.runtime.files import write_private
from fleetline.runtime.settings import CannotStart

_ID_BYTES, _NONCE_BYTES = 4, 12

_Key = Annotated[bytes, Field(min_length=32, max_length=32)]


class Undecryptable(Exception):
    """The data was altered, belongs to another context, or needs a key that the ring lacks."""


class Keyring(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    digest_key: _Key = Field(repr=False)
    """Never changes, since digests are the names of what is stored."""
    keys: list[_Key] = Field(repr=False, min_length=1)
    """The first one encrypts. Any of them decrypts."""

    @classmethod
    def generate(cls) -> "Keyring":
        return cls(digest_key=os.urandom(32), keys=[os.urandom(32)])

    @classmethod
    def load(cls, path: Path) -> "Keyring":
        try:
            return cls.model_validate_json(path.read_bytes())
        except ValidationError:
            raise CannotStart(f"{path} is not a Fleetline key file: put the right one back") from None
        except OSError as error:
            raise CannotStart(f"cannot read the key file {path}: {error.strerror}") from None

    @classmethod
    def create(cls, path: Path) -> None:
        """Make a key file, unless another process has just done so: its keys may be in use already."""
        try:
            write_private(path, cls.generate().model_dump_json(indent=2), overwrite=False)
        except OSError as error:
            raise CannotStart(f"cannot create the key file {path}: {error.strerror}") from None

    def save(self, path: Path) -> None:
        write_private(path, self.model_dump_json(indent=2))

    @property
    def fingerprint(self) -> str:
        return self.digest(b"fingerprint")

    @property
    def key_ids(self) -> list[str]:
        return [key_id.hex() for key_id in self._ciphers]

    @staticmethod
    def id_in(sealed: bytes) -> str:
        """Which key encrypted this."""
        return sealed[:_ID_BYTES].hex()

    def digest(self, data: bytes) -> str:
        """A hash that is no help in guessing the data without the key."""
        return hmac.digest(self.digest_key, data, "sha256").hex()

    def encrypt(self, data: bytes, context: str) -> bytes:
        """AES-256-GCM. The result opens only with the same `context`, so it cannot be moved elsewhere."""
        key_id, cipher = next(iter(self._ciphers.items()))
        nonce = os.urandom(_NONCE_BYTES)
        return key_id + nonce + cipher.encrypt(nonce, data, context.encode())

    def decrypt(self, sealed: bytes, context: str) -> bytes:
        key_id, rest = sealed[:_ID_BYTES], sealed[_ID_BYTES:]
        try:
            return self._ciphers[key_id].decrypt(rest[:_NONCE_BYTES], rest[_NONCE_BYTES:], context.encode())
        except (KeyError, ValueError, InvalidTag):
            raise Undecryptable(f"cannot decrypt data of {context} with the keys at hand") from None

    @cached_property
    def _ciphers(self) -> dict[bytes, AESGCM]:
        return {hmac.digest(key, b"key id", "sha256")[:_ID_BYTES]: AESGCM(key) for key in self.keys}
