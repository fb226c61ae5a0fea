"""What a host does about other hosts of the same room name."""

from msgspec.structs import replace

from pear_uno.errors import Failure
from pear_uno.swarm.status import PeerId
from pear_uno.table.room.absence import present
from pear_uno.table.room.role import Change, Follow, Venue, reopening
from pear_uno.table.room.wire import About, short
from pear_uno.table.table import Table
from pear_uno.text import clean_name

NEWLY_OPENED = 10.0


def already_hosted(room: str, host: About) -> str:
    return (
        f"'{room}' is already hosted on this machine or network, by {clean_name(host.name)}:"
        " join it, or choose another name"
    )


class Rivals:
    def __init__(self, venue: Venue, table: Table, opened: float, now: float) -> None:
        self._venue = venue
        self._table = table
        self._opened = opened
        self._new_until = now + NEWLY_OPENED
        self._outbid: set[PeerId] = set()

    def review(self, now: float) -> Change | None:
        """A namesake far away is nobody's rival."""
        state, past = self._table.state, self._venue.past
        if (
            past
            and state.hand == 0
            and self._venue.is_awaited()
            and all(past.state.seat_of(key) is not None for key in present(state))
        ):
            return reopening(past)  # We opened a new table too soon.
        for peer, about in self._venue.hosts.items():
            if about.table == state.room.id:
                change = self._contest(peer, about, now)
            elif state.hand == 0:
                change = self._give_way(peer, about, now)
            else:
                continue
            if change:
                return change
        return None

    def _contest(self, peer: PeerId, about: About, now: float) -> Follow | None:
        """Two hosts of one table, as after a split: the higher term wins."""
        table, state, me = self._table, self._table.state, self._venue.me
        if not self._venue.carries_on(peer, state):
            return None
        if (about.term, peer) < (state.room.term, me):
            return None
        people = sum(p.key is not None and p.presence != "left" for p in state.players)
        if 2 * len(present(state)) <= people:
            charter = replace(state.room, host=peer, term=about.term)
            scene = table.scene((state.seat_of(me) or 0,))
            return Follow(replace(scene, state=replace(state, charter=charter)))
        # Most of the people are playing here, so this is the game to keep. Once is enough to make
        # an honest rival yield, and a dishonest one cannot take the table.
        if peer not in self._outbid:
            self._outbid.add(peer)
            table.update(replace(state, charter=replace(state.room, term=about.term + 1)), now)
        return None

    def _give_way(self, peer: PeerId, about: About, now: float) -> Follow | None:
        """We have not dealt yet, and hear what we missed while looking around."""
        venue, near = self._venue, peer in self._venue.near
        if venue.hosted(about.table) or (near and about.dealt and short(venue.me) in about.seats):
            return Follow()
        alone = len(present(self._table.state)) == 1
        first = len(about.seats) > 1 or (about.opened, peer) < (self._opened, venue.me)
        if near and alone and first and now < self._new_until:
            raise Failure(already_hosted(venue.plan.room, about))
        return None
