"""UDP sockets, for IPv4 or IPv6. Multicast and short-lived packets are for IPv4 only."""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import trio

from pear_uno.swarm.addresses import is_ipv6
from pear_uno.swarm.network import Address

BEACON: Address = ("239.255.80.85", 21780)  # Where hellos are multicast.
DATAGRAM_LIMIT = 2048

Deliver = Callable[[bytes, Address], None]


class Port(Protocol):
    """A UDP socket. What cannot be sent is dropped, as the network might have done."""

    number: int

    def send(self, data: bytes, address: Address, ttl: int | None = None) -> None: ...

    def multicast(self, data: bytes, interface: str) -> int | None:
        """Gives the number of the error, if the system refused."""

    def join(self, interface: str) -> None:
        """Hear what is multicast there."""

    async def serve(self, deliver: Deliver) -> None:
        """Until cancelled, which closes the port."""


class UdpSocket:
    """A plain non-blocking socket, because trio's cannot send from synchronous code."""

    def __init__(self, address: Address, *, shared: bool) -> None:
        family = socket.AF_INET6 if is_ipv6(address[0]) else socket.AF_INET
        self._socket = socket.socket(family, socket.SOCK_DGRAM)
        try:
            if family == socket.AF_INET6:
                self._socket.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, True)
            self._socket.setblocking(False)
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, shared)
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**20)
            self._socket.bind(address)
        except OSError:
            self._socket.close()
            raise
        self.number: int = self._socket.getsockname()[1]

    def send(self, data: bytes, address: Address, ttl: int | None = None) -> None:
        with suppress(OSError):
            if ttl is None:
                self._socket.sendto(data, address)
                return
            usual = self._socket.getsockopt(socket.IPPROTO_IP, socket.IP_TTL)
            self._socket.setsockopt(socket.IPPROTO_IP, socket.IP_TTL, ttl)
            self.send(data, address)
            self._socket.setsockopt(socket.IPPROTO_IP, socket.IP_TTL, usual)

    def multicast(self, data: bytes, interface: str) -> int | None:
        try:
            chosen = socket.inet_aton(interface)
            self._socket.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, chosen)
            self._socket.sendto(data, BEACON)
        except OSError as error:
            return error.errno
        return None

    def join(self, interface: str) -> None:
        with suppress(OSError):  # Joined already, or an interface with no multicast.
            request = socket.inet_aton(BEACON[0]) + socket.inet_aton(interface)
            self._socket.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, request)

    async def serve(self, deliver: Deliver) -> None:
        with self._socket:
            while True:
                await trio.lowlevel.wait_readable(self._socket)
                for _ in range(32):  # Then other tasks get their turn, even in a flood.
                    try:
                        data, source = self._socket.recvfrom(DATAGRAM_LIMIT)
                    except OSError:  # Nothing more, or Windows reporting an earlier send.
                        break
                    deliver(data, source[:2])
