"""Our own place on the network: our UDP ports, and the addresses at which others may reach them."""

import logging
from collections.abc import Callable
from functools import partial

import trio

from pear_uno.errors import Failure
from pear_uno.swarm.addresses import Distance, Reach, is_ipv6
from pear_uno.swarm.machine import Machine
from pear_uno.swarm.network import Address, Network
from pear_uno.swarm.packets import ADDRESS_LIMIT, Packet
from pear_uno.swarm.reasons import NoUdpPort
from pear_uno.swarm.session import LocalSession
from pear_uno.swarm.transport.routes import Direct, Route
from pear_uno.swarm.transport.udp import Deliver, Port

log = logging.getLogger(__name__)


class Endpoint:
    def __init__(
        self,
        machine: Machine,
        network: Network,
        session: LocalSession,
        on_packet: Callable[[Packet, Route], None],
    ) -> None:
        self.machine = machine
        self.session = session
        self.reach = Reach(network, machine.interfaces())
        self.public: Address | None = None  # Where the DHT's nodes see our IPv4 port.
        self.located = trio.Event()  # Peers can learn our public address, or we cannot ourselves.
        try:
            self.port = machine.open_port()
        except OSError as error:
            raise Failure(NoUdpPort(error.strerror or "")) from None
        self._network = network
        self._on_packet = on_packet
        self._ipv6_port = self._open_ipv6_port()
        self._ipv6_host = self._ipv6_port and machine.ipv6_host()

    async def serve(self, deliver_ipv4: Deliver) -> None:
        """The caller sorts what comes over IPv4, since the DHT shares that port."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.port.serve, deliver_ipv4)
            if port := self._ipv6_port:
                nursery.start_soon(port.serve, partial(self.receive, port))

    def receive(self, port: Port, data: bytes, source: Address) -> None:
        """Answers will be sent from `port`."""
        if packet := self.session.open(data):
            distance = self.reach.distance(source[0])
            if distance is not None:
                self._on_packet(packet, Direct(port, source, distance, self.session.seal))

    def port_towards(self, host: str) -> Port | None:
        if is_ipv6(host):
            return self._ipv6_port if self._ipv6_host else None
        return self.port

    def addresses(self) -> tuple[Address, ...]:
        """To announce. Those that work from afar come first, in case not all fit."""
        addresses = [self.public] if self.public else []
        if self._ipv6_port and self._ipv6_host:
            addresses.append((self._ipv6_host, self._ipv6_port.number))
        addresses += [(host, self.port.number) for host in self.reach.own_hosts()]
        return tuple(dict.fromkeys(addresses))[:ADDRESS_LIMIT]

    def review_interfaces(self) -> bool:
        """Returns whether one of our IPv4 addresses has gone."""
        before, interfaces = self.reach.interfaces, self.machine.interfaces()
        if interfaces != before:
            self.reach = Reach(self._network, interfaces)
        self._ipv6_host = self._ipv6_port and self.machine.ipv6_host()
        return any(interface not in interfaces for interface in before)

    def _open_ipv6_port(self) -> Port | None:
        if self.reach.limit < Distance.INTERNET:
            return None
        try:
            return self.machine.open_port(ipv6=True)
        except OSError as error:
            log.info("No IPv6: %s", error)
            return None
