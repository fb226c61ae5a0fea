"""The ways that a packet can take to one peer, and the pace that each can bear."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Protocol
from urllib.parse import urlsplit

import trio

from pear_uno.swarm.network import Address
from pear_uno.swarm.packets import Note, Packet
from pear_uno.swarm.reach import Distance
from pear_uno.swarm.relay.client import Relay
from pear_uno.swarm.relay.pool import HELLO_SECONDS, RelayPool
from pear_uno.swarm.udp import Port


@dataclass(frozen=True)
class Pace:
    """All in seconds."""

    keep_alive: float | None  # Send something this often. None: only answered pings are proof.
    ping_after: float  # Since the last proof that the route works.
    dead_after: float
    retry: float  # Between pings that get no answer...
    slowest: float  # ...growing to this on a route that seems dead. Links resend this often too.
    silence: float  # A peer last heard this way is gone after so long.
    ack_delay: float  # QUIC waits so long for a reply to carry its acknowledgement.


UDP = Pace(None, ping_after=2.5, dead_after=5, retry=0.25, slowest=4, silence=8, ack_delay=0.02)
SEED = Pace(3, ping_after=4.5, dead_after=7, retry=1, slowest=5, silence=10, ack_delay=0.05)
PUBLIC = Pace(10, ping_after=14, dead_after=35, retry=2, slowest=10, silence=35, ack_delay=0.3)
# Relays that refuse us are refusing the peer too, and may do so for the rest of their minute.
STINTED = replace(PUBLIC, ping_after=30, dead_after=90, retry=10, silence=90)


class Route(Protocol):
    @property
    def distance(self) -> Distance: ...

    @property
    def pace(self) -> Pace: ...

    @property
    def via(self) -> str:
        """In words for players."""

    @property
    def is_open(self) -> bool:
        """Whether our own end of it works."""

    def send(self, packet: Packet) -> None: ...


@dataclass(frozen=True)
class Direct:
    port: Port
    address: Address
    distance: Distance = field(compare=False)
    seal: Callable[[Packet], bytes] = field(compare=False)
    pace = UDP
    is_open = True

    @property
    def via(self) -> str:
        return ("this machine", "LAN", "internet")[self.distance]

    def send(self, packet: Packet) -> None:
        self.port.send(self.seal(packet), self.address)


class Forwarder(Protocol):
    @property
    def can_forward(self) -> bool: ...

    def send(self, note: Note) -> None: ...


@dataclass(frozen=True)
class Hop:
    """Through another player, who cannot open the letters."""

    player: Forwarder
    distance = Distance.HOP
    pace = UDP
    via = "another player"

    @property
    def is_open(self) -> bool:
        return self.player.can_forward

    def send(self, packet: Packet) -> None:
        if self.is_open:
            self.player.send(Note(please_forward=packet))


class Relayed:
    """Through one seed, or by turns through all the public relays that the peer was heard on."""

    def __init__(self, pool: RelayPool, *, seed: bool) -> None:
        self.distance = Distance.SEED if seed else Distance.PUBLIC_RELAY
        self._pool = pool
        self._heard: dict[Relay, float] = {}

    @property
    def pace(self) -> Pace:
        if self.distance == Distance.SEED:
            return SEED
        up = [relay for relay in self._heard if relay.up]
        return STINTED if up and all(relay.is_stingy for relay in up) else PUBLIC

    @property
    def via(self) -> str:
        hosts = (urlsplit(relay.url).hostname or "" for relay in self._relays() or self._heard)
        return f"relay {min(hosts)}"

    @property
    def is_open(self) -> bool:
        return any(relay.up for relay in self._heard)

    def heard_on(self, relay: Relay) -> bool:
        """Whether that is news."""
        news = not self._is_fresh(relay)
        self._heard[relay] = trio.current_time()
        return news

    def send(self, packet: Packet) -> None:
        self._pool.send(packet, self._relays())

    def _relays(self) -> list[Relay]:
        up = [relay for relay in self._heard if relay.up]
        return [relay for relay in up if self._is_fresh(relay)] or up

    def _is_fresh(self, relay: Relay) -> bool:
        last = self._heard.get(relay)
        return last is not None and trio.current_time() < last + 1.25 * HELLO_SECONDS
