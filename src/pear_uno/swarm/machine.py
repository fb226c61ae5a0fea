"""The swarm reaches the world through `Machine` and nothing else, so tests can replace it."""

import socket
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Interface
from typing import Protocol

import ifaddr
import trio

from pear_uno.swarm import node_cache
from pear_uno.swarm.addresses import realm
from pear_uno.swarm.network import Address, Scope
from pear_uno.swarm.open_files import allow_open_files
from pear_uno.swarm.relay.dial import dial
from pear_uno.swarm.transport.udp import BEACON, Port, UdpSocket

LOOPBACK = IPv4Interface("127.0.0.1/8")
_ANY_IPV6_DESTINATION = ("2001:db8:ffff::1", 9)  # Reserved for documentation.


class Machine(Protocol):
    def interfaces(self) -> list[IPv4Interface]: ...

    def ipv6_host(self) -> str | None:
        """The public IPv6 address that our packets come from."""

    def open_port(self, *, ipv6: bool = False) -> Port: ...

    def open_beacon(self) -> Port:
        """A port that every peer on this machine shares."""

    async def dial(self, url: str) -> trio.abc.Stream: ...

    def time_of_day(self) -> float: ...

    def recall_nodes(self, bootstrap: Sequence[Address]) -> list[Address]: ...

    async def remember_nodes(self, bootstrap: Sequence[Address], nodes: list[Address]) -> None: ...


class ThisMachine:
    def __init__(self, scope: Scope) -> None:
        self._host = str(LOOPBACK.ip) if scope == "local" else ""
        self._interfaces = [LOOPBACK]
        if scope != "local":
            allow_open_files(1024)  # A symmetric NAT takes more sockets than macOS starts with.

    def interfaces(self) -> list[IPv4Interface]:
        if not self._host:
            with suppress(OSError):  # A sandbox may forbid it, and the internet works without.
                self._interfaces = [
                    IPv4Interface((ip.ip, min(ip.network_prefix, 32)))  # Windows may say 255.
                    for adapter in ifaddr.get_adapters()
                    for ip in adapter.ips
                    if ip.is_IPv4
                ]
        return self._interfaces

    def ipv6_host(self) -> str | None:
        """A machine often has several, and a peer's firewall must expect the one that is used.
        Connecting a UDP socket makes the system choose, and sends nothing.
        """
        with suppress(OSError), socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as probe:
            probe.connect(_ANY_IPV6_DESTINATION)
            host: str = probe.getsockname()[0]
            return host if realm(host) == "public" else None
        return None

    def open_port(self, *, ipv6: bool = False) -> Port:
        return UdpSocket(("::" if ipv6 else self._host, 0), shared=False)

    def open_beacon(self) -> Port:
        # Windows cannot bind to a group; elsewhere doing so keeps all other traffic out.
        return UdpSocket(
            (self._host, BEACON[1]) if sys.platform == "win32" else BEACON, shared=True
        )

    async def dial(self, url: str) -> trio.abc.Stream:
        return await dial(url)

    def time_of_day(self) -> float:
        return time.time()

    def recall_nodes(self, bootstrap: Sequence[Address]) -> list[Address]:
        return node_cache.load(bootstrap)

    async def remember_nodes(self, bootstrap: Sequence[Address], nodes: list[Address]) -> None:
        await trio.to_thread.run_sync(node_cache.save, bootstrap, nodes)
