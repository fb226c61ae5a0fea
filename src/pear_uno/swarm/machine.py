"""This machine's sockets. The swarm reaches the world through `Machine` and nothing else."""

import sys
from contextlib import suppress
from ipaddress import IPv4Interface
from typing import Protocol

import ifaddr
import trio

from pear_uno.swarm.network import Scope
from pear_uno.swarm.open_files import allow_open_files
from pear_uno.swarm.relay.client import dial
from pear_uno.swarm.transport.udp import BEACON, Port, UdpSocket

LOOPBACK = IPv4Interface("127.0.0.1/8")


class Machine(Protocol):
    def interfaces(self) -> list[IPv4Interface]: ...

    def open_port(self) -> Port: ...

    def open_beacon(self) -> Port:
        """A port that every peer on this machine shares."""

    async def dial(self, url: str) -> trio.abc.Stream: ...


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

    def open_port(self) -> Port:
        return UdpSocket((self._host, 0), shared=False)

    def open_beacon(self) -> Port:
        # Windows cannot bind to a group; elsewhere doing so keeps all other traffic out.
        return UdpSocket(
            (self._host, BEACON[1]) if sys.platform == "win32" else BEACON, shared=True
        )

    async def dial(self, url: str) -> trio.abc.Stream:
        return await dial(url)
