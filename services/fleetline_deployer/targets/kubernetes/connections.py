"""Pieces of work that overlap share their connection to a cluster.

A rollout would otherwise run the credential plugin, shake hands and ask for the served kinds three times for
each instance. A connection closes with its last user, so none is left idle.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from time import monotonic

from fleetline.runtime.loops import cancel
from fleetline_deployer.domain.faults import TransientFault
from fleetline_deployer.targets.kubernetes import kubeconfig
from fleetline_deployer.targets.kubernetes.api import Cluster, connect

JOINABLE_SECONDS = 30.0
"""Later work gets a new connection, and with it a new credential."""


class _Connection:
    def __init__(self, context: str | None, kubeconfigs: list[bytes]) -> None:
        self.users = 0
        self._kubeconfigs = kubeconfigs
        self._joinable_until = monotonic() + JOINABLE_SECONDS
        self._stack = AsyncExitStack()
        self._opening = asyncio.create_task(self._stack.enter_async_context(connect(context)))

    def is_current(self, kubeconfigs: list[bytes]) -> bool:
        return kubeconfigs == self._kubeconfigs and monotonic() < self._joinable_until

    async def cluster(self) -> Cluster:
        return await asyncio.shield(self._opening)

    async def close(self) -> None:
        async with self._stack:
            await cancel(self._opening)


_joinable: dict[str | None, _Connection] = {}
"""By context."""


@asynccontextmanager
async def shared_connection(context: str | None) -> AsyncIterator[Cluster]:
    """Like `connect`. No more work joins a connection that has met a transient fault."""
    connection, kubeconfigs = _joinable.get(context), kubeconfig.contents()
    if not (connection and connection.is_current(kubeconfigs)):
        connection = _joinable[context] = _Connection(context, kubeconfigs)
    connection.users += 1
    try:
        with closing((await connection.cluster()).without_custom_kinds()) as cluster:
            yield cluster
    except TransientFault:
        _retire(context, connection)
        raise
    finally:
        connection.users -= 1
        if not connection.users:
            _retire(context, connection)
            await connection.close()


def _retire(context: str | None, connection: _Connection) -> None:
    if _joinable.get(context) is connection:
        del _joinable[context]
