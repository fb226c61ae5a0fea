"""WebSockets over any trio stream: TCP, TLS or QUIC.

This is the only module that imports trio-websocket. The library lets a peer's junk escape from
its reader task as an exception, and waits for ever on a handshake whose stream has ended. So each
connection's reader runs in a nursery of its own, and whatever the peer does wrong becomes one
`SocketClosed`, raised to whoever uses the socket.
"""

import logging
import math
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import cast

import trio
from trio_websocket import (
    ConnectionClosed,
    WebSocketConnection,
    wrap_client_stream,
    wrap_server_stream,
)
from wsproto.utilities import ProtocolError

log = logging.getLogger(__name__)

HANDSHAKE_SECONDS = 30.0
_READ_SIZE = 64 * 1024

_Handshake = Callable[[trio.Nursery, trio.abc.Stream], Awaitable[WebSocketConnection]]


class SocketClosed(Exception):
    """The socket has ended, or never opened."""


class Socket:
    """An open WebSocket. It owns its stream and closes it when it ends.

    Keep a task in `receive`: pings go unanswered while messages wait unread.
    """

    def __init__(
        self, connection: WebSocketConnection, stream: "_Metered", reading: trio.CancelScope
    ) -> None:
        self._connection = connection
        self._stream = stream
        self._reading = reading

    async def send(self, message: bytes | str) -> None:
        """Blocks while the peer is not reading. Cancelling it ends the socket."""
        if self._reading.cancel_called:
            raise SocketClosed
        try:
            await self._connection.send_message(message)
        except (ConnectionClosed, ProtocolError) as error:
            raise SocketClosed from error
        except trio.Cancelled:
            self.abort()  # Half a frame may have been written.
            raise

    async def receive(self) -> bytes | str:
        try:
            message = await self._connection.get_message()
        except ConnectionClosed as error:
            raise SocketClosed from error
        self._stream.refill()
        return message

    async def ping(self) -> None:
        """Returns when the peer answers. The caller sets the deadline."""
        try:
            await self._connection.ping()
        except (ConnectionClosed, ProtocolError) as error:
            raise SocketClosed from error

    def header(self, name: bytes) -> str:
        """Of the server's answer, by its name in lower case. Empty if there was none."""
        return dict(self._connection.handshake_headers).get(name, b"").decode("latin-1")

    def abort(self) -> None:
        """Ends the socket now, with no goodbye."""
        self._reading.cancel()


async def ws_client(
    nursery: trio.Nursery,
    stream: trio.abc.Stream,
    host: str,
    resource: str,
    *,
    limit: int,
    headers: Sequence[tuple[bytes, bytes]] = (),
    timeout: float = HANDSHAKE_SECONDS,
) -> Socket:
    """The socket lasts no longer than `nursery`. A message longer than `limit` ends it."""

    async def handshake(reader: trio.Nursery, metered: trio.abc.Stream) -> WebSocketConnection:
        return await wrap_client_stream(
            reader,
            cast(trio.SocketStream, metered),  # It works on any stream, whatever its types say.
            host,
            resource,
            extra_headers=list(headers),
            max_message_size=limit,
            receive_buffer_size=_READ_SIZE,
        )

    return cast(Socket, await nursery.start(_run, stream, limit, handshake, timeout))


async def ws_server(
    nursery: trio.Nursery,
    stream: trio.abc.Stream,
    *,
    limit: int,
    timeout: float = HANDSHAKE_SECONDS,
) -> Socket:
    """The socket lasts no longer than `nursery`. A message longer than `limit` ends it."""

    async def handshake(reader: trio.Nursery, metered: trio.abc.Stream) -> WebSocketConnection:
        request = await wrap_server_stream(
            reader, metered, max_message_size=limit, receive_buffer_size=_READ_SIZE
        )
        return await request.accept()

    return cast(Socket, await nursery.start(_run, stream, limit, handshake, timeout))


async def _run(
    stream: trio.abc.Stream,
    limit: int,
    handshake: _Handshake,
    timeout: float,
    *,
    task_status: trio.TaskStatus[Socket],
) -> None:
    """One connection's whole life. Until it has started, an error goes to the caller of `start`."""
    socket = None
    metered = _Metered(stream, allowance=2 * limit + 4 * _READ_SIZE)
    reading = trio.CancelScope(relative_deadline=timeout)
    try:
        with reading:
            async with trio.open_nursery() as reader:
                with metered.until_it_ends:
                    socket = Socket(await handshake(reader, metered), metered, reading)
                if socket:
                    reading.deadline = math.inf
                    task_status.started(socket)
                else:
                    reading.cancel()
    except* Exception as faults:
        # Junk makes the library raise errors of all kinds, so any error that did not come from
        # our stream is blamed on the peer.
        if metered.has_crashed:
            raise
        log.debug("WebSocket ended by %s", type(faults.exceptions[0]).__name__)
    finally:
        reading.cancel()
        await trio.aclose_forcefully(metered)
    if not socket:
        raise SocketClosed


class _Metered(trio.abc.Stream):
    """Breaks when too many bytes arrive without making a message.

    The library's own limit misses endless empty fragments and the body of a refusal, and it
    would keep both in memory.
    """

    def __init__(self, stream: trio.abc.Stream, allowance: int) -> None:
        self.has_crashed = False  # It raised something that no stream should.
        self.until_it_ends = trio.CancelScope()  # Cancelled when no more can be read.
        self._stream = stream
        self._allowance = self._left = allowance

    def refill(self) -> None:
        self._left = self._allowance

    async def receive_some(self, max_bytes: int | None = None) -> bytes | bytearray:
        with self._noting_errors():
            data = await self._stream.receive_some(max_bytes)
            self._left -= len(data)
            if not data or self._left < 0:
                raise trio.BrokenResourceError
            return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        with self._noting_errors():
            await self._stream.send_all(data)

    async def wait_send_all_might_not_block(self) -> None:
        await self._stream.wait_send_all_might_not_block()

    async def aclose(self) -> None:
        self.until_it_ends.cancel()
        with suppress(trio.BrokenResourceError):
            await self._stream.aclose()

    @contextmanager
    def _noting_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.until_it_ends.cancel()
            if not isinstance(error, trio.BrokenResourceError | trio.ClosedResourceError):
                self.has_crashed = True
            raise
