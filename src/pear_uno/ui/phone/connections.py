"""Accepts connections and hands each to Hypercorn, within limits that its own loop does not have.

Whatever one client does, only its own connections end: never the server, and never the game.
"""

import logging
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, cast

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from starlette.types import ASGIApp, Receive, Scope, Send

from pear_uno.swarm.rate_limit import RateLimit

log = logging.getLogger(__name__)

MAX_CONNECTIONS = 96
MAX_HEAD = 16 * 1024  # Bytes. Every other site on this address adds its cookies.
CONNECTION_BURST, CONNECTION_INTERVAL = 100, 0.05  # For each address.
PATIENCE = 15.0  # Seconds from one request's head to the next, with the answer between them.


@dataclass(eq=False)
class Connection:
    """The application finds it in `scope["connection"]`."""

    scope: trio.CancelScope = field(default_factory=trio.CancelScope)
    owner: object = None  # Set once a request has shown whose it is.


async def serve(app: ASGIApp, listener: trio.SocketListener) -> None:
    """Until the listener is closed."""
    config = Config()
    config.errorlog = log  # There is no access log, since the paths are secrets.
    config.h11_max_incomplete_size = MAX_HEAD
    config.keep_alive_timeout = PATIENCE
    config.include_server_header = False
    connections: list[Connection] = []

    @lru_cache(256)
    def rate_of(address: str) -> RateLimit:
        return RateLimit(CONNECTION_BURST, CONNECTION_INTERVAL)

    async def handle(stream: trio.SocketStream) -> None:
        connection = Connection()
        try:
            if rate_of(stream.socket.getpeername()[0]).spend(trio.current_time()):
                _make_room(connections)
                connections.append(connection)
                await _converse(app, config, stream, connection)
        except Exception as error:  # Hypercorn lets some through for junk.
            log.debug("a connection failed: %s", type(error).__name__)
        finally:
            if connection in connections:
                connections.remove(connection)

    try:
        await trio.serve_listeners(handle, [listener])
    except* trio.ClosedResourceError:
        pass


def _make_room(connections: list[Connection]) -> None:
    """Whoever holds the most connections loses their oldest. All strangers count as one."""
    if len(connections) >= MAX_CONNECTIONS:
        [(greediest, _)] = Counter(connection.owner for connection in connections).most_common(1)
        oldest = next(connection for connection in connections if connection.owner is greediest)
        connections.remove(oldest)
        oldest.scope.cancel()


async def _converse(
    app: ASGIApp, config: Config, stream: trio.SocketStream, connection: Connection
) -> None:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["http_version"] != "2":
            connection.scope.relative_deadline = PATIENCE
            await app({**scope, "connection": connection}, receive, send)
        else:  # WebSockets and HTTP/2 would let one connection do the work of many.
            connection.scope.cancel()

    async def close_when_cancelled() -> None:
        """Hypercorn shields its writes, so only this ends one that the client never reads."""
        async with stream:
            await trio.sleep_forever()

    wrapped = ASGIWrapper(cast(Any, answer))
    with connection.scope:
        connection.scope.relative_deadline = PATIENCE
        async with trio.open_nursery() as nursery:
            nursery.start_soon(close_when_cancelled)
            await TCPServer(wrapped, config, WorkerContext(None), {}, cast(Any, stream)).run()
            nursery.cancel_scope.cancel()
