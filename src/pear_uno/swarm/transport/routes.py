"""The ways that a packet can take to one peer, and the pace that each can bear."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from pear_uno.swarm.addresses import Distance
from pear_uno.swarm.network import Address
from pear_uno.swarm.packets import Frame, Packet
from pear_uno.swarm.transport.udp import Port


@dataclass(frozen=True)
class RouteTimings:
    """All in seconds."""

    keep_alive: float | None  # Send something this often. None: only answered pings are proof.
    ping_after: float  # Since the last proof that the route works.
    dead_after: float
    retry: float  # Between pings that get no answer...
    slowest: float  # ...growing to this on a route that seems dead. Links resend this often too.
    silence: float  # A peer last heard this way is gone after so long.
    ack_delay: float  # QUIC waits so long for a reply to carry its acknowledgement.


UDP = RouteTimings(
    None, ping_after=2.5, dead_after=5, retry=0.25, slowest=4, silence=8, ack_delay=0.02
)


class Route(Protocol):
    @property
    def distance(self) -> Distance: ...

    @property
    def pace(self) -> RouteTimings: ...

    @property
    def relay(self) -> str:
        """The host name of the relay that it goes through, if any."""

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
    relay = ""
    is_open = True

    def send(self, packet: Packet) -> None:
        self.port.send(self.seal(packet), self.address)


class Forwarder(Protocol):
    @property
    def can_forward(self) -> bool: ...

    def send(self, frame: Frame) -> None: ...


@dataclass(frozen=True)
class Hop:
    """Through another player, who cannot decrypt the frames."""

    player: Forwarder
    distance = Distance.HOP
    pace = UDP
    relay = ""

    @property
    def is_open(self) -> bool:
        return self.player.can_forward

    def send(self, packet: Packet) -> None:
        if self.is_open:
            self.player.send(Frame(please_forward=packet))
