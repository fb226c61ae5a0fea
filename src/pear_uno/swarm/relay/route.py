"""The route to one peer through relays, and the pace that each kind of relay can bear."""

from functools import cache
from urllib.parse import urlsplit

import trio

from pear_uno.swarm.addresses import Distance
from pear_uno.swarm.packets import Packet
from pear_uno.swarm.relay.client import Relay
from pear_uno.swarm.relay.pool import RelayPool
from pear_uno.swarm.transport.routes import RouteTimings

SEED = RouteTimings(3, ping_after=4.5, dead_after=7, retry=1, slowest=5, silence=10, ack_delay=0.05)


@cache
def public_timings(peers: int, ack_delay: float, rate_limited: bool) -> RouteTimings:
    """Public relays ration events, so an acknowledgement waits for an event that goes anyway: our
    own move, or a keep-alive. The more peers share the ration, the longer both wait.
    """
    interval = max(10, 2.5 * peers)
    # Relays that refuse us are refusing the peer too, and may do so for the rest of their minute.
    silence = 3.5 * interval + (55 if rate_limited else 0)
    return RouteTimings(
        keep_alive=interval,
        ping_after=1.4 * interval + (16 if rate_limited else 0),
        dead_after=silence,
        retry=10 if rate_limited else 2,
        slowest=interval,
        silence=silence,
        ack_delay=ack_delay,
    )


class Relayed:
    """Through one seed, or through the best of the public relays that the peer was heard on."""

    def __init__(self, pool: RelayPool, *, seed: bool) -> None:
        self.distance = Distance.SEED if seed else Distance.PUBLIC_RELAY
        self._pool = pool
        self._heard: dict[Relay, float] = {}
        # Our waiting packets share this list, so they can take a relay that is heard later.
        self._carriers: list[Relay] = []

    @property
    def pace(self) -> RouteTimings:
        if self.distance == Distance.SEED:
            return SEED
        return public_timings(
            self._pool.peers, self._pool.ack_delay, self._best().allowance.is_reduced
        )

    @property
    def relay(self) -> str:
        return urlsplit(self._best().url).hostname or ""

    @property
    def is_open(self) -> bool:
        return any(relay.is_connected for relay in self._heard)

    def heard_on(self, relay: Relay) -> bool:
        """Whether that is news."""
        news = not self._is_fresh(relay)
        self._heard[relay] = trio.current_time()
        if news:
            self._carriers[:] = self._relays()
        return news

    def send(self, packet: Packet) -> None:
        self._carriers[:] = self._relays()
        self._pool.send(packet, self._carriers)

    def _best(self) -> Relay:
        return self._pool.best(self._relays() or self._heard)

    def _relays(self) -> list[Relay]:
        connected = [relay for relay in self._heard if relay.is_connected]
        return [relay for relay in connected if self._is_fresh(relay)] or connected

    def _is_fresh(self, relay: Relay) -> bool:
        last = self._heard.get(relay)
        return last is not None and trio.current_time() < last + 1.25 * self._pool.public_interval
