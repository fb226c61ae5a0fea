"""The swarm as its users see it: who is in the room, and links to them.

Its tasks, which all end when the swarm is closed:

    Discovery.run       the UDP ports, hellos on the LAN, the DHT, and hole punching
    RelayPool.run       one connection for each relay
    Gossip.run          turns the packets from both of those into peers
      RemotePeer.run      one for each peer: whether it is alive
        Paths.run           pings on each path to it
        Multiplexer.run     one Link.run for each link with it
    _watch_machine      notices a sleep or a change of network
"""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial

import trio

from pear_uno.swarm.discovery.discovery import Discovery
from pear_uno.swarm.gossip import Gossip
from pear_uno.swarm.keys import Identity, RoomKey
from pear_uno.swarm.listing import Listing, send_listing
from pear_uno.swarm.machine import Machine, ThisMachine
from pear_uno.swarm.network import Network
from pear_uno.swarm.relay.pool import RelayPool
from pear_uno.swarm.session import LocalSession
from pear_uno.swarm.status import Peer, PeerId, Search
from pear_uno.swarm.transport.link import Link, Unreachable

CONNECT_SECONDS = 20.0
LEAVING_SECONDS = 1.0
_RETRY_SECONDS = 0.1
_WATCH_SECONDS = 2.0
_SLEEP_SECONDS = 8.0  # After a longer gap in time, peers have given us up.


class Swarm:
    def __init__(
        self, machine: Machine, key: RoomKey, session: LocalSession, network: Network, bulk: bool
    ) -> None:
        self._machine = machine
        self._bulk = bulk
        self.wakings = 0  # How often the machine has been found to have slept.
        self._relays = RelayPool(network.relays, key.topic, session, machine.dial)
        self._gossip = Gossip(session, self._relays, bulk=bulk)
        self._discovery = Discovery(machine, network, key.topic, session, self._gossip)

    def announce(self, about: bytes) -> None:
        """Tells the room, in at most 512 bytes that mean nothing to the swarm."""
        self._discovery.announce(about)

    async def list_on_lan(self, listing: Callable[[], Listing]) -> None:
        """Until cancelled, tells the whole LAN what `listing` gives."""
        await send_listing(self._machine, listing)

    def time_of_day(self) -> float:
        return self._machine.time_of_day()

    def peers(self) -> list[Peer]:
        return [peer.describe() for peer in self._gossip.present()]

    def twins(self) -> list[Peer]:
        """Other running programs that have our own key. They are not among `peers`."""
        return [peer.describe() for peer in self._gossip.twins()]

    def search(self) -> Search:
        discovery, relays = self._discovery, self._relays
        up, named = relays.count_delivering(), len(relays.relays)
        obstacle = self._gossip.obstacle
        if obstacle == "no_path" and up:
            obstacle = None  # A live peer would be heard on the relays, so the record is stale.
        lan, dht = discovery.hears_lan, discovery.dht_state
        return Search(lan, dht, up, named, relays.trouble(), obstacle)

    async def changed(self) -> None:
        """Returns when `peers`, `search` or a link's path may have changed."""
        await self._gossip.changed.wait()

    async def connect(self, peer: PeerId) -> Link:
        """Raises Unreachable after 20 seconds, or later if a slow handshake is still advancing."""
        deadline = trio.current_time() + CONNECT_SECONDS
        # An attempt ends early if the peer restarts, and the next goes to its new session.
        while remote := next((other for other in self._gossip.present() if other.id == peer), None):
            if not remote.links.is_compatible:
                raise Unreachable("other_version")
            if trio.current_time() >= deadline:
                raise Unreachable(remote.obstacle())
            if self._bulk and not remote.is_direct:
                with trio.move_on_at(deadline):
                    await remote.paths.changed.wait()
            elif link := await remote.links.connect(deadline):
                return link
            else:
                await trio.sleep(_RETRY_SECONDS)
        raise Unreachable("gone")

    async def accept(self) -> Link:
        return await self._gossip.accepted.receive()

    async def run_until(self, closing: trio.Event) -> None:
        """Shielded, because even a cancelled swarm needs all its tasks to say goodbye."""
        gossip = self._gossip
        with trio.CancelScope(shield=True):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._discovery.run)
                nursery.start_soon(
                    partial(
                        self._relays.run,
                        receive=gossip.receive_relayed,
                        top_up=gossip.add_keep_alives,
                        on_change=gossip.notify,
                    )
                )
                nursery.start_soon(gossip.run)
                nursery.start_soon(self._watch_machine)
                await closing.wait()
                with trio.move_on_after(LEAVING_SECONDS):
                    await self._leave()
                nursery.cancel_scope.cancel()

    async def _leave(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._discovery.stop_searching)
            with trio.move_on_after(0.7 * LEAVING_SECONDS):
                await self._gossip.close_links()
            self._gossip.say_goodbye()
            await self._relays.flush()

    async def _watch_machine(self) -> None:
        """Connections do not say when they are dead, so after either event all are made anew."""
        while True:
            # Trio's clock stands still while a laptop sleeps, but the time of day goes on.
            before = self._machine.time_of_day()
            await trio.sleep(_WATCH_SECONDS)
            has_slept = self._machine.time_of_day() - before > _WATCH_SECONDS + _SLEEP_SECONDS
            has_lost_address = self._discovery.review_interfaces()
            if has_slept or has_lost_address:
                self._relays.redial()
            if has_slept:
                self.wakings += 1
                self._gossip.notify()
                self._gossip.search_again()
                self._discovery.start_afresh()


@asynccontextmanager
async def open_swarm_on(
    machine: Machine,
    key: RoomKey,
    identity: Identity,
    network: Network,
    about: bytes,
    *,
    bulk: bool = False,
    version: int = 1,
) -> AsyncIterator[Swarm]:
    swarm = Swarm(machine, key, LocalSession(key, identity, about, version), network, bulk)
    closing = trio.Event()
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(swarm.run_until, closing)
            try:
                yield swarm
            finally:
                closing.set()
    except ExceptionGroup as group:
        raise _sole(group) from _sole(group).__cause__  # Callers expect their own error back.


def _sole(error: Exception) -> Exception:
    while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
        error = error.exceptions[0]
    return error


def open_swarm(
    key: RoomKey,
    identity: Identity,
    network: Network,
    about: bytes,
    *,
    bulk: bool = False,
    version: int = 1,
) -> AbstractAsyncContextManager[Swarm]:
    """Opens at once and searches in the background. On the way out, even if cancelled, it takes
    up to a second to deliver what was sent and say goodbye.

    `bulk` is for large transfers: its links only ever take a direct path. `version` is that of the
    messages on its links: a peer with another is seen, but is not `compatible`.
    """
    machine = ThisMachine(network.scope)
    return open_swarm_on(machine, key, identity, network, about, bulk=bulk, version=version)
