"""A private, ordered flow of messages between two peers: a WebSocket over QUIC.

TLS proves the id of the peer that was called. The caller proves its own with its first message,
a signature that is good for this one link and that only the called peer gets to see.
"""

import math
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, Self

import trio

from pear_uno.swarm.alarm import Alarm
from pear_uno.swarm.keys import Identity, verify
from pear_uno.swarm.status import LinkStatus, Obstacle, PeerId
from pear_uno.swarm.transport.quic import QuicStream
from pear_uno.swarm.websocket import Socket, SocketClosed, ws_client, ws_server

MESSAGE_LIMIT = 256 * 1024
OUTBOX_LIMIT = 4 * 2**20
HANDSHAKE_SECONDS = 90.0  # Four trips over a relay with nothing to spare. Silence ends it sooner.
CLOSING_SECONDS = 30.0
_INBOX_LIMIT = 512 * 1024
_MESSAGE_COST = 64  # Empty messages take memory too.


class Unreachable(Exception):
    """No link to that peer could be opened."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle


class Other(Protocol):
    """The peer at the far end."""

    id: PeerId
    heard: float

    def status(self) -> LinkStatus: ...


class _Queue:
    def __init__(self) -> None:
        self.size = 0
        self.filled = Alarm()
        self._messages: deque[bytes] = deque()

    def put(self, message: bytes) -> None:
        self._messages.append(message)
        self.size += len(message) + _MESSAGE_COST
        self.filled.set()

    def take(self) -> bytes:
        message = self._messages.popleft()
        self.size -= len(message) + _MESSAGE_COST
        return message


class Link:
    def __init__(self, other: Other, stream: QuicStream) -> None:
        self.peer = other.id
        self.opened = False
        self._other = other
        self._stream = stream
        self._inbox, self._outbox = _Queue(), _Queue()
        self._inbox_has_room = Alarm()
        self._draining = trio.lowlevel.ParkingLot()
        self._closed = False
        self._exhausted = False
        self._lifetime = trio.CancelScope()

    @property
    def last_heard(self) -> float:
        return self._other.heard

    def status(self) -> LinkStatus:
        return self._other.status()

    def send(self, message: bytes) -> None:
        """Ends the link if the message is too long, or the peer has stopped reading."""
        if self._is_over():
            return
        if len(message) > MESSAGE_LIMIT or self._outbox.size > OUTBOX_LIMIT:
            self._stream.abort()
        else:
            self._outbox.put(message)

    async def drain(self) -> None:
        """Returns when there is room for more, or the link has ended."""
        await trio.lowlevel.checkpoint()
        while self._outbox.size and not self._is_over():
            await self._draining.park()

    def close(self) -> None:
        """What was sent is still delivered. Nothing more is received."""
        if not self._closed:
            self._closed = True
            self._lifetime.deadline = trio.current_time() + CLOSING_SECONDS
            self._wake_all()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes:
        if self._inbox.size or self._exhausted or self._closed:
            await trio.lowlevel.checkpoint()
        while not self._closed:
            if self._inbox.size:
                self._inbox_has_room.set()
                return self._inbox.take()
            if self._exhausted:
                break
            await self._inbox.filled.wait()
        raise StopAsyncIteration

    async def run(
        self, challenge: bytes, caller: Identity | None, on_open: Callable[[Self], None]
    ) -> None:
        """The link's whole life. `caller` is our identity if we opened it."""
        try:
            with self._lifetime:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._run_stream)
                    if socket := await self._shake_hands(nursery, challenge, caller):
                        nursery.start_soon(self._write, socket)
                        self.opened = True
                        on_open(self)
                        await self._read(socket)
                    nursery.cancel_scope.cancel()
        finally:
            self._exhausted = True
            self._stream.abort()
            self._wake_all()

    async def _run_stream(self) -> None:
        await self._stream.run()
        self._wake_all()

    async def _shake_hands(
        self, nursery: trio.Nursery, challenge: bytes, caller: Identity | None
    ) -> Socket | None:
        stream = self._stream
        with trio.move_on_after(HANDSHAKE_SECONDS), suppress(SocketClosed):
            if caller:
                socket = await ws_client(
                    nursery, stream, "peer", "/", limit=MESSAGE_LIMIT, timeout=math.inf
                )
                await socket.send(caller.sign(challenge))
                return socket
            socket = await ws_server(nursery, stream, limit=MESSAGE_LIMIT, timeout=math.inf)
            proof = await socket.receive()
            if isinstance(proof, bytes) and verify(self.peer, challenge, proof):
                return socket
        return None

    async def _read(self, socket: Socket) -> None:
        with suppress(SocketClosed):
            while isinstance(message := await socket.receive(), bytes):
                if not self._closed:
                    self._inbox.put(message)
                while self._inbox.size > _INBOX_LIMIT and not self._is_over():
                    await self._inbox_has_room.wait()

    async def _write(self, socket: Socket) -> None:
        with suppress(SocketClosed):
            while not self._stream.ended.is_set():
                if self._outbox.size:
                    await socket.send(self._outbox.take())
                    self._draining.unpark_all()
                elif self._closed:
                    self._stream.send_eof()  # The peer ends the link once it has all before this.
                    return
                else:
                    await self._outbox.filled.wait()

    def _is_over(self) -> bool:
        return self._closed or self._stream.ended.is_set()

    def _wake_all(self) -> None:
        self._draining.unpark_all()
        for alarm in self._inbox.filled, self._outbox.filled, self._inbox_has_room:
            alarm.set()
