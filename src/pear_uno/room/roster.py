"""Who else is in the room, as their announcements say, and links to them."""

import math
from collections.abc import Iterator

import trio

from pear_uno.room.wire import About, MessageLink, read_about
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.swarm import Swarm
from pear_uno.table.log.state import TableState
from pear_uno.waiting import Broadcast

SHUNNED_FOR = 30.0


class Roster:
    def __init__(self, swarm: Swarm, changed: Broadcast) -> None:
        self.swarm = swarm
        self.changed = changed
        self.others: dict[PeerId, About] = {}
        self.near: set[PeerId] = set()  # On this machine or LAN.
        self.other_version = False  # Somebody here runs a version that cannot play with ours.
        self._chosen: PeerId | None = None
        self._shunned: dict[PeerId, float] = {}

    async def follow_swarm(self) -> None:
        while True:
            peers = self.swarm.peers()
            self.others = {peer.id: read_about(peer.about) for peer in peers if peer.compatible}
            self.near = {peer.id for peer in peers if peer.near}
            self.other_version = len(self.others) < len(peers)
            self.changed.notify()
            await self.swarm.changed()

    async def connect(self, peer: PeerId) -> MessageLink:
        """Raises `Unreachable`."""
        return MessageLink(await self.swarm.connect(peer))

    def at(self, table: bytes) -> Iterator[tuple[PeerId, About]]:
        return ((peer, about) for peer, about in self.others.items() if about.table == table)

    def objectors(self, era: bytes) -> list[PeerId]:
        """Those who ask for the host of that era to be replaced."""
        return [peer for peer, about in self.others.items() if about.objects_to == era]

    def choose(self, peer: PeerId) -> None:
        """We came to its table by choice, so it is trusted even if our copy does not know it."""
        self._chosen = peer

    def trusts(self, peer: PeerId, state: TableState, stranded: bool) -> bool:
        """A table's id is no secret, so its log is taken only from people who sit or sat at it.

        Someone who sat down while we were away counts too, if one of those people follows them.
        A peer that is `stranded`, with no majority to be found, has nobody better to listen to.
        And before the first deal, anyone could take a seat just by asking.
        """
        followers = [other for other, about in self.others.items() if about.follows == peer]
        known = any(state.person(key) or key in state.voters for key in (peer, *followers))
        open_lobby = not (state.hand or state.removed)
        welcome = known or stranded or open_lobby or peer in (*state.admitted, self._chosen)
        # Our copy may hold a removal that no majority saw, of someone who has since been elected.
        is_followed = any(key in state.voters and key not in state.removed for key in followers)
        return welcome and (is_followed or peer not in state.removed)

    def shun(self, peer: PeerId) -> None:
        """For a while it is not followed."""
        now = trio.current_time()
        self._shunned = {other: until for other, until in self._shunned.items() if until > now}
        self._shunned[peer] = now + SHUNNED_FOR

    def shuns(self, peer: PeerId) -> bool:
        return self._shunned.get(peer, -math.inf) > trio.current_time()
