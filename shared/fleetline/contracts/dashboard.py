"""dashboard: who may use the pages and the HTTP API."""

import hashlib
import secrets
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from fleetline.contracts.fields import Duration, Name, Time, Word
from fleetline.contracts.messages import Command, Event, Page, PageQuery, Record

Role = Literal["operator", "customer"]
Scope = Annotated[dict[Name, Word], Field(max_length=100)]
"""Each instance's name and `uid`. The `uid` keeps a token from a later instance of the same name."""


def new_secret() -> str:
    """What the holder of a token presents. Whoever issues the token makes it, so it never crosses the bus."""
    return f"flt_{secrets.token_urlsafe(32)}"


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def sign_in_link(dashboard_url: str, secret: str) -> str:
    return f"{dashboard_url}/sign-in?token={secret}"


class Token(Record):
    token_id: str
    name: str
    role: Role
    instances: Scope
    issued_by: str
    issued_at: Time
    expires_at: Time


class IssuedToken(Token):
    dashboard_url: str


class IssueToken(Command[IssuedToken]):
    """Admit whoever presents the secret with this SHA-256 `digest`. `name` is the `actor` of all they do."""

    name: Word
    role: Role
    digest: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    instances: Scope = Field(default_factory=dict)
    ttl: Duration = "P30D"

    @model_validator(mode="after")
    def _scope_fits_role(self) -> Self:
        if self.role == "customer" and not self.instances:
            raise ValueError("a customer's token covers at least one instance: name theirs")
        if self.role == "operator" and self.instances:
            raise ValueError("an operator's token covers the whole fleet: name no instances")
        return self


class RevokeToken(Command[Token]):
    """End a token now, with its sessions, event streams and calendar feeds."""

    token_id: Word


class ListTokens(PageQuery[Page[Token]]):
    """The tokens that are in force, by ID."""


class TokenIssued(Token, Event):
    """Somebody may now sign in."""


class TokenEnded(Event):
    token_id: str
    name: str


class TokenRevoked(TokenEnded):
    """A token was ended early."""


class TokenExpired(TokenEnded):
    """A token's time ran out."""
