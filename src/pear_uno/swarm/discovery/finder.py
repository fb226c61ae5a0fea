"""Looking for the room's peers over UDP: hellos on the LAN, records in the DHT, and knocks."""

import logging
import math
from functools import partial
from itertools import chain, repeat

import trio

from pear_uno.errors import Failure
from pear_uno.swarm.addresses import Reach, realm
from pear_uno.swarm.discovery.dht.client import REPEAT_SECONDS, Dht
from pear_uno.swarm.discovery.dht.wire import REPLY
from pear_uno.swarm.discovery.punch import ANY_PORT, Puncher
from pear_uno.swarm.gossip import Gossip
from pear_uno.swarm.machine import Machine
from pear_uno.swarm.network import Address, Network
from pear_uno.swarm.packets import ADDRESS_LIMIT, Packet
from pear_uno.swarm.peer import Contact
from pear_uno.swarm.transport.routes import Direct
from pear_uno.swarm.transport.udp import Port

log = logging.getLogger(__name__)

HELLO_SECONDS = 5.0
_FIRST_PAUSES = (0.1, 0.15, 0.25, 0.5, 1, 2)  # Wi-Fi loses many multicasts.
_EAGER_SECONDS = 300.0  # Friends come within minutes of each other.

# How long a peer may take to learn our address: see punch.py.
_WAIT_IN_TOUCH = 0.5
_WAIT_TO_BE_FOUND = 3.0


class Finder:
    def __init__(self, machine: Machine, network: Network, topic: bytes, gossip: Gossip) -> None:
        self.machine = machine
        self.reach = Reach(network, machine.interfaces())
        try:
            self.port = machine.open_port()
        except OSError as error:
            raise Failure(f"Cannot open a UDP port: {error.strerror}") from None
        self.dht = Dht(self.port.send, network.dht, self._on_dht_change) if network.dht else None
        self.hears_lan = False
        self.located = trio.Event()
        if not self.dht:
            self.located.set()
        self._network = network
        self._topic = topic
        self._gossip = gossip
        self._session = gossip.session
        self._puncher = Puncher(self, gossip.nursery)
        self._public: Address | None = None
        self._announced_at = math.inf
        self._company: set[bytes] = set()
        self._eager_until = -math.inf
        self._searching = trio.CancelScope()
        self._stopped = trio.Event()
        gossip.nursery.start_soon(self.port.serve, partial(self.receive, self.port))
        gossip.nursery.start_soon(self._search, self._open_beacon())
        self.revise_card(self._session.announcement.about)

    async def stop(self) -> None:
        """Returns when our record is out of the DHT."""
        self._searching.cancel()
        await self._stopped.wait()

    def revise_card(self, about: bytes) -> None:
        public = self.public_address()
        own = [(host, self.port.number) for host in self.reach.own_hosts()]
        addresses = tuple(dict.fromkeys([public, *own] if public else own))[:ADDRESS_LIMIT]
        if (about, addresses) != (
            self._session.announcement.about,
            self._session.announcement.addresses,
        ):
            self._session.revise(about, addresses)
            for contact in self._gossip.present():
                contact.show_card()

    def seek_direct_route(self, contact: Contact) -> None:
        """Called every few seconds for as long as it has none."""
        for address in contact.announcement.addresses:
            self._puncher.knock(
                (contact.session, contact.returns),
                address,
                lambda: contact.is_sought and not contact.is_direct,
                seconds=5,
                wait=_WAIT_IN_TOUCH,
            )

    def hello(self) -> bytes:
        return self._session.seal(Packet(self._session.signed_announcement))

    def public_address(self) -> Address | None:
        """None while UDP is down too: its return is then news, on which both sides knock."""
        dht = self.dht
        if not dht or dht.state == "unreachable" or dht.nat() == "unknown":
            return None
        seen = dht.public_address()
        return (seen[0], ANY_PORT) if seen and dht.nat() == "symmetric" else seen

    def receive(self, port: Port, data: bytes, source: Address) -> None:
        if data.startswith(bytes([REPLY])):
            if self.dht:
                self.dht.receive(data, source)
        elif packet := self._session.open(data):
            distance = self.reach.distance(source[0])
            if distance is not None:
                self._gossip.receive(packet, Direct(port, source, distance, self._session.seal))

    def _open_beacon(self) -> Port | None:
        try:
            beacon = self.machine.open_beacon()
        except OSError as error:  # Others still hear our hellos, and answer on our own port.
            log.warning("Cannot listen for hellos: %s", error)
            return None
        self.hears_lan = True
        return beacon

    async def _search(self, beacon: Port | None) -> None:
        with self._searching:
            async with trio.open_nursery() as nursery:
                if beacon:
                    nursery.start_soon(beacon.serve, partial(self.receive, self.port))
                if self.dht:
                    meet = self.dht.meet
                    nursery.start_soon(meet, self._topic, self._record, self._found, self._is_eager)
                await self._say_hello(beacon)
        self._stopped.set()

    async def _say_hello(self, beacon: Port | None) -> None:
        for pause in chain(_FIRST_PAUSES, repeat(HELLO_SECONDS)):
            for interface in self.reach.interfaces:
                if beacon:
                    beacon.join(str(interface.ip))
                self.port.multicast(self.hello(), str(interface.ip))
            await trio.sleep(pause)
            if (interfaces := self.machine.interfaces()) != self.reach.interfaces:
                if set(self.reach.interfaces) - set(interfaces):
                    self._gossip.relays.redial()
                self.reach = Reach(self._network, interfaces)
                self.revise_card(self._session.announcement.about)

    def _on_dht_change(self) -> None:
        if self.dht and self.dht.state == "unreachable":
            self.located.set()
            self.dht.renew()
        before, self._public = self._public, self.public_address()
        if self._public not in (None, before) and self.located.is_set():
            self._puncher.start_afresh()
        self.revise_card(self._session.announcement.about)
        self._gossip.on_change()

    def _record(self) -> list[Address]:
        """Anybody can read it, so it leaves out our addresses on the LAN."""
        address = self.public_address() or (self.dht and self.dht.public_address())
        if not address:
            return []
        self._announced_at = min(self._announced_at, trio.current_time())
        self.located.set()
        return [address]

    def _found(self, key: bytes, addresses: list[Address]) -> None:
        def is_unmet(address: Address) -> bool:
            present = self._gossip.present()
            return not any(c.is_direct and address in c.announcement.addresses for c in present)

        # Whoever announces after us has seen our record first. The others have yet to look.
        we_came_later = trio.current_time() < self._announced_at + 1
        wait = _WAIT_TO_BE_FOUND if we_came_later else _WAIT_IN_TOUCH / 2
        seen = self.dht and self.dht.public_address()
        for address in addresses:
            # Anybody can write a record, so one from the internet must not aim us at our LAN.
            if seen and realm(address[0]) == realm(seen[0]):
                needed = partial(is_unmet, address)
                self._puncher.knock(
                    key, address, needed, seconds=2 * REPEAT_SECONDS, wait=wait, hearsay=True
                )

    def _is_eager(self) -> bool:
        """While alone, and for a while after anybody has come or gone."""
        now, company = trio.current_time(), {c.session for c in self._gossip.present()}
        if self.dht and self._company - company:
            self.dht.renew()  # If it was we who slept, they have given up knocking by now.
        if company != self._company:
            self._company, self._eager_until = company, now + _EAGER_SECONDS
        return not company or now < self._eager_until
