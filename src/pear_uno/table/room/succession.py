"""When the host is gone: who takes over, and whether they may do so unasked.

Each guest that has lost the host for long enough says so in its announcement. That is its vote.
The next in line takes over once more than half of the people have voted. Everyone later in line
waits a little longer than the one before, so a lost heir costs seconds and no further round.
"""

import math

from msgspec.structs import replace

from pear_uno.errors import Failure
from pear_uno.swarm.status import PeerId
from pear_uno.table.proof import Opening
from pear_uno.table.room.absence import alone, excusing, has_majority, missing
from pear_uno.table.room.role import Lead, Venue
from pear_uno.table.seating import without_absent
from pear_uno.table.state import TableState
from pear_uno.table.updates import Scene

HOST_PATIENCE = 30.0
STAGGER = 4.0
SEQ_MARGIN = 1000  # Clears any scene that only others were shown.


class Succession:
    def __init__(
        self, venue: Venue, scene: Scene, opening: Opening | None, since: float, host_quit: bool
    ) -> None:
        self.since = since
        self.vote_at = since if host_quit else since + HOST_PATIENCE
        self.voting = False
        self.missing: tuple[str, ...] = ()  # Set while the player is being asked.
        self.due = self.vote_at
        self.progress = 2 * scene.state.hand + scene.state.scored
        self._venue = venue
        self._scene = scene
        self._opening = opening
        self._term = scene.state.room.term
        self._state = alone(scene.state, venue.me)
        if scene.host is not None:
            presence = "left" if host_quit else "away"
            self._state = self._state.with_player(scene.host, presence=presence, covered=True)

    def review(self, now: float) -> Lead | None:
        venue, state = self._venue, self._state
        for peer, about in venue.hosts.items():
            # An heir gets as long to be reached as its forerunner.
            if venue.carries_on(peer, state) and about.term > self._term:
                self._term, self.vote_at = about.term, now + HOST_PATIENCE
        if all(player.presence == "left" for player in state.players if player.key):
            raise Failure("Everyone has left the table")  # Only a watcher can find it so.
        self.voting = bool(self._scene.mine) and now >= self.vote_at
        self.missing = ()
        if not self.voting:
            self.due = self.vote_at if self._scene.mine else math.inf
            return None
        side = self._side()
        turn_at = self.vote_at + STAGGER * self._place_in_line(side)
        if has_majority(state.players, side):
            self.due = turn_at
            return self._take_over(state) if now >= turn_at else None
        self.due = self.vote_at + STAGGER
        if now >= self.due:
            self.due = math.inf
            self.missing = tuple(p.name for p in missing(state) if p.key not in side)
        return None

    def carry_on(self) -> Lead:
        side = self._side()
        absent = [player for player in missing(self._state) if player.key not in side]
        return self._take_over(excusing(self._state, absent))

    def _side(self) -> set[PeerId]:
        table, others = self._state.room.id, self._venue.others.items()
        voters = {peer for peer, about in others if about.orphaned and about.table == table}
        return {self._venue.me, *(p for p in voters if self._state.seat_of(p) is not None)}

    def _place_in_line(self, side: set[PeerId]) -> int:
        """Round the table from the host; but last if we missed scores that another voter has."""
        venue, players, host = self._venue, self._state.players, self._scene.host or 0
        line = [player.key for player in players[host + 1 :] + players[:host]] + [venue.me]
        ahead = sum(key in venue.others for key in line[: line.index(venue.me)])
        behind = any(venue.others[peer].progress > self.progress for peer in side - {venue.me})
        return ahead + len(players) * behind

    def _take_over(self, state: TableState) -> Lead:
        scene, me = self._scene, self._venue.me
        followers = frozenset(self._side() - {me})
        state = replace(state, charter=replace(state.room, host=me, term=self._term + 1))
        if scene.phase == "lobby":
            state = without_absent(state, followers)
        redeal = scene.phase not in ("lobby", "scoring")
        notice = "You are now the host" + (": the hand is dealt again" if redeal else "")
        return Lead(state, scene.seq + SEQ_MARGIN, self._opening, redeal, followers, None, notice)
