"""Runs the searches over UDP, and keeps the addresses in our announcement up to date.

The LAN search hears peers outright. The DHT search, and the announcements that came by a relay or
another player, give only addresses, which go to the puncher.
"""

import trio

from pear_uno.swarm.discovery.dht.wire import is_reply
from pear_uno.swarm.discovery.dht_search import DhtSearch
from pear_uno.swarm.discovery.endpoint import Endpoint
from pear_uno.swarm.discovery.lan import LanSearch
from pear_uno.swarm.discovery.punch import PEER_IS_LEVEL, Puncher, PunchTarget
from pear_uno.swarm.gossip import Gossip
from pear_uno.swarm.machine import Machine
from pear_uno.swarm.network import Address, Network
from pear_uno.swarm.peer import RemotePeer
from pear_uno.swarm.session import LocalSession
from pear_uno.swarm.status import DhtState

_PUNCH_SECONDS = 5.0  # Gossip names a peer again within this time, if it is still indirect.


class Discovery:
    def __init__(
        self,
        machine: Machine,
        network: Network,
        topic: bytes,
        session: LocalSession,
        gossip: Gossip,
    ) -> None:
        self._topic = topic
        self._session = session
        self._gossip = gossip
        self._endpoint = Endpoint(machine, network, session, gossip.receive)
        self._puncher = Puncher(self._endpoint)
        self._lan = LanSearch(self._endpoint)
        self._internet: DhtSearch | None = None
        if network.dht:
            self._internet = DhtSearch(
                network.dht, self._endpoint, self._puncher, gossip, self._on_dht_change
            )
        else:
            self._endpoint.located.set()
        self._searching = trio.CancelScope()
        self._stopped = trio.Event()
        self._announce_addresses()

    @property
    def hears_lan(self) -> bool:
        return self._lan.is_listening

    @property
    def dht_state(self) -> DhtState:
        return self._internet.dht.state if self._internet else "off"

    def announce(self, about: bytes) -> None:
        current, addresses = self._session.announcement, self._endpoint.addresses()
        if (about, addresses) != (current.about, current.addresses):
            self._session.revise(about, addresses)
            self._gossip.spread_announcement()

    def review_interfaces(self) -> bool:
        """Returns whether one of our addresses has gone."""
        has_lost_address = self._endpoint.review_interfaces()
        self._announce_addresses()
        return has_lost_address

    def start_afresh(self) -> None:
        self._lan.start_afresh()
        self._puncher.start_afresh()
        if self._internet:
            self._internet.start_afresh()

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._endpoint.serve, self._sort_datagram)
            nursery.start_soon(self._puncher.run)
            nursery.start_soon(self._search)
            async for peer in self._gossip.indirect:
                self._punch_towards(peer)

    async def stop_searching(self) -> None:
        """Returns when our record is out of the DHT. The ports stay open."""
        self._searching.cancel()
        await self._stopped.wait()

    async def _search(self) -> None:
        with self._searching:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._lan.run)
                if self._internet:
                    nursery.start_soon(self._internet.run, self._topic)
        self._stopped.set()

    def _sort_datagram(self, data: bytes, source: Address) -> None:
        if not is_reply(data):
            self._endpoint.receive(self._endpoint.port, data, source)
        elif self._internet:
            self._internet.dht.receive(data, source)

    def _punch_towards(self, peer: RemotePeer) -> None:
        def is_needed() -> bool:
            return peer.is_sought and not peer.is_direct

        for address in peer.announcement.addresses:
            target = PunchTarget((peer.session_id, peer.returns), address, is_needed, PEER_IS_LEVEL)
            self._puncher.punch(target, _PUNCH_SECONDS)

    def _on_dht_change(self) -> None:
        self._announce_addresses()
        self._gossip.notify()

    def _announce_addresses(self) -> None:
        self.announce(self._session.announcement.about)
