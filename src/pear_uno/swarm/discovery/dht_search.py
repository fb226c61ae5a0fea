"""Finding peers across the internet.

Each peer learns its public address from the DHT's nodes, and stores it with them under the room's
topic. It reads the others' records there and punches towards each, as they do towards it.
"""

import math
from collections import deque
from collections.abc import Callable
from functools import partial

import trio

from pear_uno.swarm.addresses import realm
from pear_uno.swarm.discovery import punch
from pear_uno.swarm.discovery.dht.client import REPEAT_SECONDS, Dht
from pear_uno.swarm.discovery.endpoint import Endpoint
from pear_uno.swarm.discovery.punch import Puncher, PunchTarget
from pear_uno.swarm.gossip import Gossip
from pear_uno.swarm.network import Address

_EAGER_SECONDS = 300.0  # Friends come within minutes of each other.
_REMEMBER_AFTER = 3.0  # By then the lookup has reached the nodes around the topic.


class DhtSearch:
    """`on_change` is called when the DHT's state or our public address changes."""

    def __init__(
        self,
        bootstrap: tuple[Address, ...],
        endpoint: Endpoint,
        puncher: Puncher,
        gossip: Gossip,
        on_change: Callable[[], None],
    ) -> None:
        known = endpoint.machine.recall_nodes(bootstrap)
        self.dht = Dht(endpoint.port.send, bootstrap, self._on_dht_change, known)
        self._bootstrap = bootstrap
        self._endpoint = endpoint
        self._puncher = puncher
        self._gossip = gossip
        self._on_change = on_change
        self._announced_at = math.inf
        self._company: set[bytes] = set()
        self._eager_until = -math.inf
        self._tried = deque[PunchTarget](maxlen=punch.DHT_TARGET_LIMIT)

    async def run(self, topic: bytes) -> None:
        """When cancelled, it takes our record back."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._remember_nodes)
            await self.dht.meet(topic, self._own_record, self._found, self._review_peers)

    def start_afresh(self) -> None:
        """The others may have given up probing, and a new record sets them off again."""
        self._eager_until = trio.current_time() + _EAGER_SECONDS
        self.dht.renew()

    async def _remember_nodes(self) -> None:
        """They are a way in on a later day, when the bootstrap nodes cannot be reached."""
        nodes: list[Address] = []
        while not nodes:
            await trio.sleep(_REMEMBER_AFTER)
            nodes = self.dht.nodes()
        await self._endpoint.machine.remember_nodes(self._bootstrap, nodes)

    def _public_address(self) -> Address | None:
        """None while the DHT is unreachable, so that it is announced anew when UDP works again."""
        seen, nat = self.dht.public_address(), self.dht.nat()
        if not seen or nat == "unknown" or self.dht.state == "unreachable":
            return None
        return (seen[0], punch.ANY_PORT) if nat == "symmetric" else seen

    def _on_dht_change(self) -> None:
        endpoint = self._endpoint
        if self.dht.state == "unreachable":
            endpoint.located.set()
            self.dht.renew()
        before, endpoint.public = endpoint.public, self._public_address()
        if endpoint.public not in (None, before) and endpoint.located.is_set():
            self._puncher.start_afresh()
        self._on_change()

    def _own_record(self) -> list[Address]:
        """Anybody can read it, so it leaves out our addresses on the LAN."""
        address = self._endpoint.public or self.dht.public_address()
        if not address:
            return []
        self._announced_at = min(self._announced_at, trio.current_time())
        self._endpoint.located.set()
        return [address]

    def _found(self, key: bytes, addresses: list[Address]) -> None:
        # Whoever announces after us has seen our record first. The others have yet to look.
        we_came_later = trio.current_time() < self._announced_at + 1
        schedule = punch.PEER_IS_BEHIND if we_came_later else punch.PEER_IS_AHEAD
        seen = self.dht.public_address()
        for address in addresses:
            # Anybody can write a record, so one from the internet must not aim us at our LAN.
            if seen and realm(address[0]) == realm(seen[0]):
                target = PunchTarget(key, address, partial(self._is_unmet, address), schedule)
                self._puncher.punch(target, 2 * REPEAT_SECONDS, punch.DHT_TARGET_LIMIT)
                if target in self._tried:  # So it has had REPEAT_SECONDS to answer.
                    self._gossip.report("no_path")
                elif not self._gossip.present():
                    self._tried.append(target)

    def _is_unmet(self, address: Address) -> bool:
        present = self._gossip.present()
        return not any(p.is_direct and address in p.announcement.addresses for p in present)

    def _review_peers(self) -> bool:
        """While alone, and for a while after anybody has come or gone."""
        company = {peer.session_id for peer in self._gossip.present()}
        if company:
            self._tried.clear()
        if self._company - company:
            self.start_afresh()  # It may have been we who were cut off.
        elif company != self._company:
            self._eager_until = trio.current_time() + _EAGER_SECONDS
        self._company = company
        return not company or trio.current_time() < self._eager_until
