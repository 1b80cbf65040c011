"""A TCP proxy on loopback that stalls connections while it keeps them open, and counts their round trips."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    """Stands in front of the server of a URL. `url` is the same one, through the proxy."""

    def __init__(self, url):
        parts = urlsplit(url)
        self._server = (parts.hostname, parts.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{parts.port}", f":{self._listener.getsockname()[1]}")
        self.round_trips = 0
        self.has_stalled = threading.Event()
        self._links = []
        self._trap = None
        self._stalls_new_links = False

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        for each in [self._listener, *(end for link in self._links for end in (link.client, link.server))]:
            _hang_up(each)
            each.close()

    def stall_at(self, text, passing=lambda data: b""):
        """Stall the next connection that sends `text`. The server still gets `passing(data)` of that."""
        self._trap = (text, passing)

    def stall_all(self):
        self._stalls_new_links = True
        for link in self._links:
            link.stalled = True

    def serve_new_connections(self):
        """Those that are stalled stay so."""
        self._stalls_new_links = False

    def _accept(self):
        with suppress(OSError):
            while True:
                link = _Link(self._listener.accept()[0], socket.create_connection(self._server))
                link.stalled = self._stalls_new_links
                self._links.append(link)
                for pump in (self._pass_requests, self._pass_answers):
                    threading.Thread(target=pump, args=[link], daemon=True).start()

    def _pass_requests(self, link):
        for data in link.passing(link.client, link.server):
            self.round_trips += link.is_answered
            link.is_answered = False
            if (trap := self._trap) and trap[0] in data:
                self._trap, link.stalled, data = None, True, trap[1](data)
                self.has_stalled.set()
            with suppress(OSError):
                link.server.sendall(data)

    def _pass_answers(self, link):
        for data in link.passing(link.server, link.client):
            link.is_answered = True
            with suppress(OSError):
                link.client.sendall(data)


class _Link:
    def __init__(self, client, server):
        self.client, self.server = client, server
        self.stalled, self.is_answered = False, True
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def passing(self, source, destination):
        """What `source` sends. Once the link is stalled, not even a close gets through."""
        with suppress(OSError):
            while data := source.recv(65536):
                if not self.stalled:
                    yield data
        if not self.stalled:
            _hang_up(destination)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
