"""The host's side of a checked deal: pledge, gather the shares, deal, open, hear the verdicts."""

import math
import secrets

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.rules import Seat
from pear_uno.swarm.keys import verify
from pear_uno.swarm.status import PeerId
from pear_uno.table.journal import Journal, Stood
from pear_uno.table.proof import Opening, Shares, make_pledge, to_sign
from pear_uno.table.room.door import Door
from pear_uno.table.room.jury import Jury, record_hash
from pear_uno.table.room.reception import Reception
from pear_uno.table.room.role import Lead, Venue
from pear_uno.table.seating import without_absent
from pear_uno.table.standing import Standing
from pear_uno.table.table import Table

SHARE_PATIENCE = 20.0


class Dealer:
    def __init__(self, venue: Venue, table: Table, door: Door, reception: Reception) -> None:
        self._venue = venue
        self._table = table
        self._door = door
        self._reception = reception
        self._shares: Shares | None = None
        self._expected: frozenset[PeerId] = frozenset()  # About to link to a new host.
        self._deadline = math.inf
        self._requested = False
        self._jury: Jury | None = None
        self._judged = 0

    @property
    def pledge(self) -> bytes | None:
        return self._shares.pledge if self._shares else None

    @property
    def opening(self) -> Opening | None:
        game = self._table.game
        return (
            Opening(self._shares, game.record) if self._shares and game.phase == "scoring" else None
        )

    def begin(self, lead: Lead, journal: Journal, now: float) -> None:
        table, standing = self._table, lead.standing
        if lead.hand:
            self._shares = lead.hand.shares
            table.restore(lead.hand.record, now)
            if not lead.path:
                journal.write(Stood(lead.seq, "deal", standing))
                journal.write_hand(lead.seq, lead.hand)
        if lead.redeal:
            self._expected = lead.followers
            dealer = ((standing.dealer or 0) - 1) % len(standing.players)  # The same one again.
            self._start(replace(standing, dealer=dealer, abandoned=standing.abandoned + 1), now)
        else:
            table.update(table.standing, now)

    def request(self) -> None:
        """The deal follows as soon as the last hand's result is in."""
        table = self._table
        table.check_between_hands()
        if table.paused:
            raise Refusal("Too few are here: wait for them, or carry on with bots")
        if len(self._door.seat_watchers(table.standing).players) < 2:
            raise Refusal("A hand needs two players: wait for a friend, or add a bot")
        self._requested = True

    def regroup(self, now: float) -> None:
        if self._table.game.phase != "scoring" or (self._jury and self._jury.out):
            raise Refusal("The lobby opens again once a hand is scored")
        self._shares = None
        self._table.regroup(self._door.seat_watchers(without_absent(self._table.standing)), now)

    def add_share(self, seat: Seat, key: PeerId, signature: bytes) -> None:
        shares, dealing = self._shares, self._table.game.phase == "deal"
        if shares and dealing and verify(key, to_sign(shares.pledge), signature):
            shares.guests.setdefault(seat, signature)

    def due(self) -> float:
        return min(self._deadline, self._jury.deadline if self._jury else math.inf)

    def review(self, now: float) -> None:
        table = self._table
        if table.game.phase == "scoring" and self._judged != table.standing.hand:
            self._call_jury(now)
        if self._jury:
            self._jury.review(now)
        if self._requested and not (self._jury and self._jury.out):
            self._requested = False
            self._start(self._door.seat_watchers(table.standing), now)
        if table.game.phase == "deal":
            self._gather(now)

    def _start(self, standing: Standing, now: float) -> None:
        standing = standing.for_next_hand(secrets.randbelow(len(standing.players)))
        secret = secrets.token_bytes(32)
        self._shares = Shares(make_pledge(standing, secret), secret, {})
        self._deadline = now + SHARE_PATIENCE
        self._table.start(standing, now)

    def _gather(self, now: float) -> None:
        """A linked guest always has its share in the seed, so one that sends none is dropped."""
        assert self._shares
        awaited = [
            player.key
            for seat, player in enumerate(self._table.standing.players)
            if player.key and player.key != self._venue.me and seat not in self._shares.guests
            if player.presence == "here" or player.key in self._expected
        ]
        if awaited and now < self._deadline:
            return
        for key in awaited:
            if visitor := self._door.visitors.get(key):
                self._reception.depart(visitor, now)
        self._deadline, self._expected = math.inf, frozenset()
        self._table.deal(self._shares.seed, now, shares=self._shares)

    def _call_jury(self, now: float) -> None:
        venue, scene = self._venue, self._table.scene(())
        self._judged, record = scene.standing.hand, record_hash(scene, self.opening)
        if not (venue.finding and venue.finding.record == record):  # Or we judged it as a guest.
            self._jury = Jury(venue, scene, record, "verified", "", now)
