"""Which messages each service has, read off the contract modules."""

from importlib import import_module
from typing import TypeVar

from fleetline.contracts.messages import Message

M = TypeVar("M", bound=Message)


def messages_of(service: str, kind: type[M]) -> list[type[M]]:
    """The service's own messages of one kind, then those that every service has."""
    modules = [import_module(f"fleetline.contracts.{name}") for name in (service, "common")]
    return [
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type) and issubclass(member, kind) and _is_sent(member)
        if member.service in (service, None)
    ]


def _is_sent(message: type[Message]) -> bool:
    """A class that others extend only lends them its fields."""
    return not message.__subclasses__() and message.__module__ != Message.__module__
