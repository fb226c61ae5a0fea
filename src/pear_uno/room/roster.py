"""Who else is in the room, as their announcements say, and links to them."""

import math

import trio
from msgspec.structs import replace

from pear_uno.errors import Failure
from pear_uno.room.reasons import SeatTakenElsewhere
from pear_uno.room.wire import About, MessageLink, encode, read_about
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.swarm import Swarm
from pear_uno.table.log.history import MAX_PEERS, NOBODY, Company, short_key
from pear_uno.table.log.state import TableState
from pear_uno.waiting import Broadcast

SHUNNED_FOR = 30.0


def about_table(about: About, state: TableState) -> About:
    """Adds what a host, or a peer that has none, announces of its log."""
    former = (who.key for who in reversed(state.former) if who.key and not who.served_by)
    return replace(
        about,
        term=state.history.term,
        era=state.history.era.id,
        people=tuple(map(short_key, (*state.peers, *former)))[:MAX_PEERS],
        dealt=state.hand > 0,
    )


class Roster:
    def __init__(self, swarm: Swarm, me: PeerId) -> None:
        self.swarm = swarm
        self.changed = Broadcast()
        self.others: dict[PeerId, About] = {}
        self.ours = About()  # As last announced.
        self.near: set[PeerId] = set()  # On this machine or LAN.
        self.other_version = False  # Somebody here runs a version that cannot play with ours.
        self._me, self._started = me, swarm.time_of_day()
        self._shunned: PeerId | None = None
        self._shunned_until = -math.inf

    async def follow_swarm(self) -> None:
        while True:
            # Of two computers with one key, the one that was started last keeps the seat.
            if any(read_about(twin.about).started > self._started for twin in self.swarm.twins()):
                raise Failure(SeatTakenElsewhere())
            peers = self.swarm.peers()
            self.others = {peer.id: read_about(peer.about) for peer in peers if peer.compatible}
            self.near = {peer.id for peer in peers if peer.near}
            self.other_version = len(self.others) < len(peers)
            self.changed.notify()
            await self.swarm.changed()

    def announce(self, about: About) -> None:
        about = replace(about, started=self._started)
        if about != self.ours:
            self.ours = about
            self.swarm.announce(encode(about))
            self.changed.notify()

    async def connect(self, peer: PeerId) -> MessageLink:
        """Raises `Unreachable`."""
        return MessageLink(await self.swarm.connect(peer))

    def at(self, table: bytes) -> dict[PeerId, About]:
        return {peer: about for peer, about in self.others.items() if about.table == table}

    def objectors(self, era: bytes) -> list[PeerId]:
        """Those who ask for the host of that era to be replaced."""
        return [peer for peer, about in self.others.items() if about.objects_to == era]

    def company_of(self, peer: PeerId) -> Company:
        """Each follower announces for itself, so a host cannot claim people who are not with it."""
        about = self.ours if peer == self._me else self.others.get(peer)
        if about is None or about.role != "host" or about.would_vote:
            return NOBODY
        seated = [key for key in self._followers(peer) if short_key(key) in about.people]
        return Company(1 + len(seated), is_playing=about.dealt and not about.opener)

    def plays_with_friends(self, host: PeerId, state: TableState) -> bool:
        """Whether it is playing right now, with another who has had a seat in that copy."""
        return self.company_of(host).is_playing and any(map(state.person, self._followers(host)))

    def knows(self, peer: PeerId, state: TableState) -> bool:
        """Whether it has had a seat at this table, or is the host of someone who has."""

        def has_sat(key: PeerId) -> bool:
            return bool(state.person(key) or key in state.voters) and key not in state.removed

        # A follower also outweighs a removal, which no majority may have seen.
        return has_sat(peer) or any(map(has_sat, self._followers(peer)))

    def shun(self, peer: PeerId) -> None:
        """For a while it is not followed or voted for. One at a time, so that some can host."""
        self._shunned, self._shunned_until = peer, trio.current_time() + SHUNNED_FOR

    def shuns(self, peer: PeerId) -> bool:
        return peer == self._shunned and trio.current_time() < self._shunned_until

    async def wake_when_shunning_ends(self) -> None:
        await trio.sleep_until(self._shunned_until)
        self.changed.notify()

    def _followers(self, peer: PeerId) -> list[PeerId]:
        return [other for other, about in self.others.items() if about.follows == peer]
