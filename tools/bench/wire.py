"""A client for each side, equally lean: one socket, one request at a time, and no library in the way."""

import asyncio
import json
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from fleetline.client.connection import Address


@dataclass(frozen=True)
class Https:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    token: str

    async def create(self, path: str, resource: object) -> None:
        body = json.dumps(resource)
        self.writer.write(
            f"POST {path} HTTP/1.1\r\nHost: peer\r\nAuthorization: Bearer {self.token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        if length := head.partition(b"Content-Length:")[2].partition(b"\r\n")[0]:
            reply = await self.reader.readexactly(int(length))
        else:
            reply = await self.reader.readuntil(b"\r\n0\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 201"):
            raise RuntimeError(f"the peer refused: {reply.decode()}")


@dataclass(frozen=True)
class Nats:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    inbox: str

    async def ask(self, subject: str, request: object, *, until_event_of: str | None = None) -> None:
        """Wait for the reply and, given the command's `id`, until an event of it is heard."""
        body = json.dumps(request)
        self.writer.write(f"PUB {subject} {self.inbox} {len(body)}\r\n{body}\r\n".encode())
        answered, heard = False, until_event_of is None
        while not (answered and heard):
            while (head := await self.reader.readline()).startswith((b"PING", b"INFO")):
                self.writer.write(b"PONG\r\n")
            message = (await self.reader.readexactly(int(head.rpartition(b" ")[2]) + 2)).decode()
            if message.startswith('{"ok":false'):
                raise RuntimeError(f"{subject} was refused: {message}")
            answered |= message.startswith('{"ok":true')
            heard |= f'"correlationid":"{until_event_of}"' in message


@asynccontextmanager
async def https(port: int, certificate: Path, token: str) -> AsyncIterator[Https]:
    tls = ssl.create_default_context(cafile=certificate)
    reader, writer = await asyncio.open_connection("127.0.0.1", port, ssl=tls)
    with closing(writer):
        yield Https(reader, writer, token)


@asynccontextmanager
async def nats(url: str, *listen_to: str) -> AsyncIterator[Nats]:
    address, inbox = Address(url), f"_INBOX.{uuid4().hex}"
    reader, writer = await asyncio.open_connection("127.0.0.1", int(str(address).rpartition(":")[2]))
    with closing(writer):
        writer.write(f"CONNECT {json.dumps({'verbose': False, 'auth_token': address.token})}\r\n".encode())
        for number, subject in enumerate([inbox, *listen_to]):
            writer.write(f"SUB {subject} {number}\r\n".encode())
        yield Nats(reader, writer, inbox)
