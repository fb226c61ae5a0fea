"""The bootstrap peer behind `pear-uno seed --listen`.

It passes each ephemeral event to those who asked for its tag, and keeps nothing. It holds no
room's key, so it cannot read what it carries.
"""

import logging
import socket as sockets
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NoReturn

import msgspec
import trio

from pear_uno.errors import Failure
from pear_uno.swarm.network import Address
from pear_uno.swarm.open_files import allow_open_files
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.reasons import CannotListen, UnknownListenHost
from pear_uno.swarm.relay.events import (
    EPHEMERAL,
    FRAME_LIMIT,
    KIND,
    SEED_GREETING,
    NostrEvent,
    frame,
    parse_frame,
)
from pear_uno.swarm.relay.subscriptions import VALUE_LIMIT, WORD_LIMIT, Subscriptions, parse_filter
from pear_uno.swarm.websocket import Socket, SocketClosed, ws_server

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limits:
    connections: int = 4096
    connections_per_address: int = 64  # Or per IPv6 /64. Loopback is exempt: it may be a proxy.
    subscriptions: int = 4  # For each connection, as are the next four.
    burst: int = 400
    messages_per_second: int = 100
    refusals: int = 200  # In a minute: whoever goes on and on is dropped.
    backlog: int = 512 * 1024
    total_backlog: int = 32 * 1024 * 1024
    handshake_seconds: float = 10.0
    ping_every_seconds: float = 60.0
    ping_patience_seconds: float = 20.0


class _Client:
    def __init__(self, socket: Socket, limits: Limits) -> None:
        self.socket = socket
        self.messages = RateLimit(limits.burst, 1 / limits.messages_per_second)
        self.refusals = RateLimit(limits.refusals, 60 / limits.refusals)
        self.outbox, self.waiting = trio.open_memory_channel[bytes](float("inf"))
        self.backlog = 0
        self.life = trio.CancelScope()


class RelayServer:
    def __init__(self, limits: Limits | None = None) -> None:
        self._limits = limits or Limits()
        self._origins = Counter[str | None]()
        self._connections = 0
        self._clients: set[_Client] = set()
        self._subscriptions = Subscriptions[_Client]()
        self._backlog = 0

    async def serve(self, stream: trio.abc.Stream, host: str = "127.0.0.1") -> None:
        """Serves one connection from `host` until it ends."""
        origin = _origin(host)
        if self._connections >= self._limits.connections or (
            origin and self._origins[origin] >= self._limits.connections_per_address
        ):
            await trio.aclose_forcefully(stream)
            return
        self._connections += 1
        self._origins[origin] += 1
        try:
            async with trio.open_nursery() as nursery:
                with suppress(SocketClosed):
                    timeout = self._limits.handshake_seconds
                    socket = await ws_server(nursery, stream, limit=FRAME_LIMIT, timeout=timeout)
                    await self._attend(_Client(socket, self._limits), nursery)
                nursery.cancel_scope.cancel()
        finally:
            self._connections -= 1
            self._origins[origin] -= 1
            if not self._origins[origin]:
                del self._origins[origin]

    async def _attend(self, client: _Client, nursery: trio.Nursery) -> None:
        self._clients.add(client)
        try:
            with client.life:
                nursery.start_soon(self._write, client)
                nursery.start_soon(self._watch, client)
                self._send(client, "NOTICE", SEED_GREETING)
                while True:
                    self._handle(client, await client.socket.receive())
        finally:
            self._drop(client)

    async def _write(self, client: _Client) -> None:
        with suppress(SocketClosed):
            async for message in client.waiting:
                await client.socket.send(message.decode())
                self._count(client, -sys.getsizeof(message))
        self._drop(client)

    async def _watch(self, client: _Client) -> None:
        """Whoever has vanished, or has stopped reading, answers no ping."""
        with suppress(SocketClosed, trio.TooSlowError):
            while True:
                await trio.sleep(self._limits.ping_every_seconds)
                with trio.fail_after(self._limits.ping_patience_seconds):
                    await client.socket.ping()
        self._drop(client)

    def _handle(self, client: _Client, message: bytes | str) -> None:
        allowed = client.messages.spend(trio.current_time())
        match parse_frame(message):
            case ["EVENT", NostrEvent() as event] if not allowed:
                self._refuse(client, "OK", event.id, False, "rate-limited: slow down")
            case _ if not allowed:
                self._refuse(client, "NOTICE", "rate-limited: slow down")
            case ["EVENT", NostrEvent() as event]:
                self._forward(client, event)
            case ["REQ", str(name), *filters] if len(name) <= WORD_LIMIT:
                self._subscribe(client, name, filters)
            case ["CLOSE", str(name)]:
                self._subscriptions.remove(client, name)
            case _:
                self._refuse(client, "NOTICE", "invalid: not an EVENT, a REQ or a CLOSE")

    def _forward(self, sender: _Client, event: NostrEvent) -> None:
        if event.kind not in EPHEMERAL:
            self._refuse(sender, "OK", event.id, False, "blocked: ephemeral events only")
            return
        self._send(sender, "OK", event.id, True, "")
        encoded = msgspec.Raw(msgspec.json.encode(event))
        for client, name in self._subscriptions.matching(event):
            if client is not sender or event.kind != KIND:  # Ours need no echo from a seed.
                self._send(client, "EVENT", name, encoded)

    def _subscribe(self, client: _Client, name: str, wanted: list[object]) -> None:
        self._subscriptions.remove(client, name)
        filters = [parsed for each in wanted[:VALUE_LIMIT] if (parsed := parse_filter(each))]
        if not filters or len(filters) < len(wanted):
            self._refuse(client, "CLOSED", name, "restricted: ask for a few values of one tag")
        elif len(self._subscriptions.names(client)) >= self._limits.subscriptions:
            self._refuse(client, "CLOSED", name, "restricted: too many subscriptions")
        else:
            self._subscriptions.add(client, name, filters)
            self._send(client, "EOSE", name)

    def _refuse(self, client: _Client, *answer: object) -> None:
        if client.refusals.spend(trio.current_time()):
            self._send(client, *answer)
        else:
            self._drop(client)

    def _send(self, client: _Client, *items: object) -> None:
        if client not in self._clients:
            return
        message = frame(*items).encode()
        client.outbox.send_nowait(message)
        self._count(client, sys.getsizeof(message))
        if client.backlog > self._limits.backlog:
            self._drop(client)
        while self._backlog > self._limits.total_backlog:
            self._drop(max(self._clients, key=lambda slow: slow.backlog))

    def _count(self, client: _Client, size: int) -> None:
        if client in self._clients:
            client.backlog += size
            self._backlog += size

    def _drop(self, client: _Client) -> None:
        self._count(client, -client.backlog)
        self._clients.discard(client)
        self._subscriptions.forget(client)
        client.life.cancel()


def _origin(host: str) -> str | None:
    address = ip_address(host.partition("%")[0])
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if address.is_loopback:
        return None
    return str(address if address.version == 4 else ip_network((address, 64), strict=False))


async def serve_relay(
    host: str, port: int, *, task_status: trio.TaskStatus[Address] = trio.TASK_STATUS_IGNORED
) -> NoReturn:
    """Port 0 picks a free one. An empty host means every address of this machine."""
    server = RelayServer()

    async def handle(stream: trio.SocketStream) -> None:
        try:
            peer = stream.socket.getpeername()[0]
        except OSError:
            return  # It has hung up already.
        try:
            await server.serve(stream, peer)
        except Exception:
            # A bug that one stranger's message sets off must not end every room on this seed.
            log.exception("A connection failed")

    try:
        listeners = await trio.open_tcp_listeners(port, host=host or None)
    except (sockets.gaierror, UnicodeError) as error:
        raise Failure(UnknownListenHost(host)) from error
    except OSError as error:
        raise Failure(CannotListen(host, port, error.strerror or "")) from error
    allow_open_files(Limits.connections + 256)
    task_status.started(listeners[0].socket.getsockname()[:2])
    await trio.serve_listeners(handle, listeners)
