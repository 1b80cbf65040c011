"""Fleetline's public Python interface: the clients here, and the messages in `fleetline.contracts`."""

from fleetline.client.asynchronous import AsyncClient
from fleetline.client.connection import Unreachable
from fleetline.client.synchronous import Client
from fleetline.contracts.errors import Refusal

__all__ = ["AsyncClient", "Client", "Refusal", "Unreachable"]
