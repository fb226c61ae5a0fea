"""WebSockets over any trio stream: TCP, TLS or QUIC.

This is the only module that imports trio-websocket. The library lets a peer's junk escape from
its reader task as any exception at all, and waits for ever on a handshake whose stream has ended.
Here every failure is one `SocketClosed`, raised to whoever uses the socket and never in a nursery.
"""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, cast

import trio
from trio_websocket import WebSocketConnection, wrap_client_stream, wrap_server_stream

log = logging.getLogger(__name__)

HANDSHAKE_SECONDS = 30.0
_READ_SIZE = 64 * 1024


class SocketClosed(Exception):
    """The socket has ended, or never opened, for whatever reason."""


class Socket:
    """An open WebSocket. It owns its stream and closes it when it ends.

    Keep a task in `receive`: pings go unanswered while messages wait unread.
    """

    _connection: WebSocketConnection

    def __init__(self, nursery: trio.Nursery, stream: trio.abc.Stream, limit: int) -> None:
        self._nursery = nursery
        self._stream = _Metered(stream, allowance=2 * limit + 4 * _READ_SIZE)
        self._opening = trio.CancelScope()
        self._reading = trio.CancelScope()
        self._ended = trio.Event()

    async def send(self, message: bytes | str) -> None:
        """Blocks while the peer is not reading. Cancelling it ends the socket."""
        try:
            if self._ended.is_set():
                raise trio.ClosedResourceError
            await self._connection.send_message(message)
        except Exception as error:
            raise SocketClosed from error
        except trio.Cancelled:
            self.abort()  # Half a frame may have been written.
            raise

    async def receive(self) -> bytes | str:
        try:
            message = await self._connection.get_message()
        except Exception as error:
            raise SocketClosed from error
        self._stream.refill()
        return message

    async def ping(self) -> None:
        """Returns when the peer answers. The caller sets the deadline."""
        try:
            await self._connection.ping()
        except Exception as error:
            raise SocketClosed from error

    def header(self, name: bytes) -> str:
        """Of the server's answer, by its name in lower case. Empty if there was none."""
        return dict(self._connection.handshake_headers).get(name, b"").decode("latin-1")

    def abort(self) -> None:
        """Ends the socket now, with no goodbye."""
        self._reading.cancel()

    async def aclose(self, patience: float = 1.0) -> None:
        """Says goodbye, and waits at most `patience` seconds for the peer's."""
        try:
            with trio.move_on_after(patience), suppress(Exception):
                await self._connection.aclose()
        finally:
            self.abort()
        await self._ended.wait()

    def start_soon(self, reader: Callable[[], Awaitable[None]]) -> None:
        """The library takes this socket for a nursery, so that its reader runs behind `_guard`."""
        self._nursery.start_soon(self._guard, reader)

    async def _guard(self, reader: Callable[[], Awaitable[None]]) -> None:
        try:
            with self._reading:
                await reader()
        except Exception as error:
            log.debug("WebSocket ended by %s", type(error).__name__)
        finally:
            self._opening.cancel()
            self._ended.set()
            await trio.aclose_forcefully(self._stream)

    async def _open(self, handshake: Awaitable[WebSocketConnection], timeout: float) -> "Socket":
        try:
            with self._opening, trio.move_on_after(timeout):
                self._connection = await handshake
                return self
        except Exception as error:
            raise SocketClosed from error
        finally:
            if not hasattr(self, "_connection"):
                self.abort()
        raise SocketClosed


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
    """A message longer than `limit` ends the socket."""
    socket = Socket(nursery, stream, limit)
    handshake = wrap_client_stream(
        cast(Any, socket),
        cast(Any, socket._stream),
        host,
        resource,
        extra_headers=list(headers),
        max_message_size=limit,
        receive_buffer_size=_READ_SIZE,
    )
    try:
        return await socket._open(handshake, timeout)
    except SocketClosed:
        await trio.aclose_forcefully(stream)  # A bad host name fails before any reader starts.
        raise


async def ws_server(
    nursery: trio.Nursery,
    stream: trio.abc.Stream,
    *,
    limit: int,
    timeout: float = HANDSHAKE_SECONDS,
) -> Socket:
    """A message longer than `limit` ends the socket."""
    socket = Socket(nursery, stream, limit)

    async def handshake() -> WebSocketConnection:
        request = await wrap_server_stream(
            cast(Any, socket),
            socket._stream,
            max_message_size=limit,
            receive_buffer_size=_READ_SIZE,
        )
        return await request.accept()

    return await socket._open(handshake(), timeout)


class _Metered(trio.abc.Stream):
    """Breaks when too many bytes arrive without making a message.

    The library's own limit misses endless empty fragments and the body of a refusal, and it
    would keep both in memory.
    """

    def __init__(self, stream: trio.abc.Stream, allowance: int) -> None:
        self._stream = stream
        self._allowance = self._left = allowance

    def refill(self) -> None:
        self._left = self._allowance

    async def receive_some(self, max_bytes: int | None = None) -> bytes | bytearray:
        data = await self._stream.receive_some(max_bytes)
        self._left -= len(data)
        if self._left < 0:
            raise trio.BrokenResourceError
        return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self._stream.send_all(data)

    async def wait_send_all_might_not_block(self) -> None:
        await self._stream.wait_send_all_might_not_block()

    async def aclose(self) -> None:
        with suppress(trio.BrokenResourceError):
            await self._stream.aclose()
