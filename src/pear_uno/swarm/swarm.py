"""The swarm as its users see it: who is in the room, and links to them.

finder.py, relay/pool.py   bring packets, over UDP and from relays
gossip.py                  turns them into contacts, one for each peer
contact.py, paths.py       keep the best route to that peer alive
switchboard.py, link.py    run links over whichever route that is
"""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial

import trio

from pear_uno.swarm.alarm import Alarm
from pear_uno.swarm.discovery.finder import Finder
from pear_uno.swarm.gossip import Gossip
from pear_uno.swarm.keys import Identity, RoomKey
from pear_uno.swarm.machine import Machine, ThisMachine
from pear_uno.swarm.network import Network
from pear_uno.swarm.packets import PEER_LIMIT
from pear_uno.swarm.peer import Contact
from pear_uno.swarm.relay.pool import RelayPool
from pear_uno.swarm.session import LocalSession
from pear_uno.swarm.status import Peer, PeerId, Search
from pear_uno.swarm.transport.link import HANDSHAKE_SECONDS, Link, Unreachable

LEAVING_SECONDS = 1.0
_BULK_CALL_SECONDS = 20.0  # Its callers have other peers to try.


class Swarm:
    def __init__(
        self,
        machine: Machine,
        nursery: trio.Nursery,
        key: RoomKey,
        session: LocalSession,
        network: Network,
        bulk: bool,
    ) -> None:
        self._bulk = bulk
        self._changed = Alarm()
        self._calls, self._callers = trio.open_memory_channel[Link](PEER_LIMIT)
        self._relays = RelayPool(network.relays, key.topic, session, machine.dial)
        self._gossip: Gossip = Gossip(
            session,
            self._relays,
            nursery,
            bulk,
            on_change=self._changed.set,
            on_call=self._on_call,
            on_indirect=lambda contact: self._finder.seek_direct_route(contact),
        )
        self._finder: Finder = Finder(machine, network, key.topic, self._gossip)
        nursery.start_soon(
            partial(
                self._relays.run,
                receive=self._gossip.receive_relayed,
                top_up=self._add_keep_alives,
                on_change=self._changed.set,
            )
        )

    def announce(self, about: bytes) -> None:
        """Tells the room, in at most 512 bytes that mean nothing to the swarm."""
        self._finder.revise_card(about)

    def peers(self) -> list[Peer]:
        return [contact.as_peer() for contact in self._gossip.present()]

    def search(self) -> Search:
        dht, relays = self._finder.dht, self._relays.relays
        up = sum(relay.up for relay in relays)
        return Search(self._finder.hears_lan, dht.state if dht else "off", up, len(relays))

    async def changed(self) -> None:
        """Returns when `peers`, `search` or a link's path may have changed. For one task only."""
        await self._changed.wait()

    async def connect(self, peer: PeerId) -> Link:
        with trio.move_on_after(_BULK_CALL_SECONDS if self._bulk else HANDSHAKE_SECONDS):
            # An attempt ends early if the peer restarts, and then its new session is called.
            while (contact := self._contact(peer)) and contact.as_peer().compatible:
                if (contact.is_direct or not self._bulk) and (link := await contact.links.call()):
                    return link
                await trio.sleep(0.1)
        raise Unreachable("no_answer" if contact else "gone")

    async def accept(self) -> Link:
        return await self._callers.receive()

    def _contact(self, peer: PeerId) -> Contact | None:
        return next((contact for contact in self._gossip.present() if contact.id == peer), None)

    def _on_call(self, link: Link) -> None:
        try:
            self._calls.send_nowait(link)
        except trio.WouldBlock:
            link.close()

    def _add_keep_alives(self) -> None:
        for contact in self._gossip.present():
            contact.keep_alive(earliness=0.5)

    async def _leave(self) -> None:
        with trio.move_on_after(LEAVING_SECONDS):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._finder.stop)
                with trio.move_on_after(0.7 * LEAVING_SECONDS):
                    contacts = self._gossip.present()
                    for ended in [end for c in contacts for end in c.links.close_all()]:
                        await ended.wait()
                self._gossip.say_goodbye()
                await self._relays.flush()


@asynccontextmanager
async def open_swarm_on(
    machine: Machine,
    key: RoomKey,
    identity: Identity,
    network: Network,
    about: bytes,
    *,
    bulk: bool = False,
) -> AsyncIterator[Swarm]:
    session = LocalSession(key, identity, about)
    opened, done = trio.Event(), trio.Event()
    swarms: list[Swarm] = []

    async def run() -> None:
        with trio.CancelScope(shield=True):  # Leaving takes all the swarm's tasks.
            async with trio.open_nursery() as tasks:
                swarms.append(Swarm(machine, tasks, key, session, network, bulk))
                opened.set()
                await done.wait()
                await swarms[0]._leave()
                tasks.cancel_scope.cancel()

    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(run)
            try:
                await opened.wait()
                yield swarms[0]
            finally:
                done.set()
    except ExceptionGroup as group:
        raise _sole(group) from _sole(group).__cause__  # Callers expect their own error back.


def _sole(error: Exception) -> Exception:
    while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
        error = error.exceptions[0]
    return error


def open_swarm(
    key: RoomKey, identity: Identity, network: Network, about: bytes, *, bulk: bool = False
) -> AbstractAsyncContextManager[Swarm]:
    """Opens at once and searches in the background. On the way out, even if cancelled, it takes
    up to a second to deliver what was sent and say goodbye.

    `bulk` is for large transfers: its links only ever take a direct route.
    """
    return open_swarm_on(ThisMachine(network.scope), key, identity, network, about, bulk=bulk)
