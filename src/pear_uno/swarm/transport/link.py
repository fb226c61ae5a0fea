"""A private, ordered flow of messages between two peers: a WebSocket over QUIC.

TLS proves the id of the peer that accepts. The peer that connects proves its own with its first
message: a signature that is good for this one link, and that only the accepting peer gets to see.

Two tasks then move the messages, one from the outbox to the socket and one from the socket to the
inbox. The inbox is short, so a slow reader slows the sender down.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Self

import trio

from pear_uno.swarm.keys import Identity, verify
from pear_uno.swarm.status import LinkStatus, Obstacle, PeerId
from pear_uno.swarm.transport.paths import Paths
from pear_uno.swarm.transport.quic import QuicStream
from pear_uno.swarm.websocket import Socket, SocketClosed, ws_client, ws_server
from pear_uno.waiting import Broadcast

MESSAGE_LIMIT = 256 * 1024
OUTBOX_LIMIT = 4 * 2**20
HANDSHAKE_SECONDS = 90.0  # Enough for four trips over the slowest relay that still works.
CLOSING_SECONDS = 30.0
_INBOX_MESSAGES = 2
_MESSAGE_COST = 64  # Empty messages take memory too.


class Unreachable(Exception):
    """No link to that peer could be opened."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle


class Link:
    """Iterating over it gives the peer's messages, until the link ends."""

    def __init__(self, peer: PeerId, paths: Paths, stream: QuicStream) -> None:
        self.peer = peer
        self._paths = paths
        self._stream = stream
        self._outbox, self._unsent = trio.open_memory_channel[bytes](math.inf)
        self._inbox, self._unread = trio.open_memory_channel[bytes](_INBOX_MESSAGES)
        self._unsent_bytes = 0
        self._drained = Broadcast()
        self._is_closed = False
        self._lifetime = trio.CancelScope()

    @property
    def last_heard(self) -> float:
        return self._paths.heard_at

    def status(self) -> LinkStatus:
        return self._paths.status()

    def send(self, message: bytes) -> None:
        """Ends the link if the message is too long, or the peer has stopped reading."""
        if self._is_over():
            return
        if len(message) > MESSAGE_LIMIT or self._unsent_bytes > OUTBOX_LIMIT:
            self._stream.abort()
        else:
            self._unsent_bytes += len(message) + _MESSAGE_COST
            self._outbox.send_nowait(message)

    async def drain(self) -> None:
        """Returns when there is room for more, or the link has ended."""
        await self._drained.until(lambda: not self._unsent_bytes or self._is_over())

    def close(self) -> None:
        """What was sent is still delivered. Nothing more is received."""
        self._is_closed = True
        self._unread.close()
        self._wind_down()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        try:
            return await self._unread.receive()
        except (trio.EndOfChannel, trio.ClosedResourceError):
            raise StopAsyncIteration from None

    async def run(
        self, challenge: bytes, connecting_as: Identity | None, on_open: Callable[[Self], None]
    ) -> None:
        """The link's whole life. `connecting_as` is None on the side that accepts."""
        try:
            with self._lifetime, self._inbox:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._run_stream)
                    if socket := await self._shake_hands(nursery, challenge, connecting_as):
                        on_open(self)
                        nursery.start_soon(self._write, socket)
                        await self._read(socket)
                    nursery.cancel_scope.cancel()
        finally:
            self._stream.abort()
            self._drained.notify()

    async def _run_stream(self) -> None:
        await self._stream.run()
        self._wind_down()

    async def _shake_hands(
        self, nursery: trio.Nursery, challenge: bytes, connecting_as: Identity | None
    ) -> Socket | None:
        stream = self._stream
        with trio.move_on_after(HANDSHAKE_SECONDS), suppress(SocketClosed):
            if connecting_as:
                socket = await ws_client(
                    nursery, stream, "peer", "/", limit=MESSAGE_LIMIT, timeout=math.inf
                )
                await socket.send(connecting_as.sign(challenge))
                return socket
            socket = await ws_server(nursery, stream, limit=MESSAGE_LIMIT, timeout=math.inf)
            proof = await socket.receive()
            if isinstance(proof, bytes) and verify(self.peer, challenge, proof):
                return socket
        return None

    async def _read(self, socket: Socket) -> None:
        with suppress(SocketClosed):
            while isinstance(message := await socket.receive(), bytes):
                with suppress(trio.BrokenResourceError):  # We have closed, and read no more.
                    await self._inbox.send(message)

    async def _write(self, socket: Socket) -> None:
        with suppress(SocketClosed):
            async for message in self._unsent:
                self._unsent_bytes -= len(message) + _MESSAGE_COST
                await socket.send(message)
                self._drained.notify()
            self._stream.send_eof()

    def _wind_down(self) -> None:
        """What is left to deliver or to read gets a limited time."""
        self._outbox.close()
        self._drained.notify()
        deadline = trio.current_time() + CLOSING_SECONDS
        self._lifetime.deadline = min(self._lifetime.deadline, deadline)

    def _is_over(self) -> bool:
        return self._is_closed or self._stream.ended.is_set()
