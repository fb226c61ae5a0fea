"""The host's side of a checked deal: pledge, gather seals and shares, deal, open, hear verdicts."""

import math
import secrets

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.rules import Seat
from pear_uno.swarm.status import PeerId
from pear_uno.table.journal import Journal, Stood
from pear_uno.table.proof import Opening, Seals, Shares, make_pledge, make_seal
from pear_uno.table.room.door import Door
from pear_uno.table.room.jury import Jury, record_hash
from pear_uno.table.room.reception import Reception
from pear_uno.table.room.role import Lead, Venue
from pear_uno.table.seating import without_absent
from pear_uno.table.state import Player, TableState
from pear_uno.table.table import Table

SHARE_PATIENCE = 20.0


class Dealer:
    def __init__(self, venue: Venue, table: Table, door: Door, reception: Reception) -> None:
        self._venue = venue
        self._table = table
        self._door = door
        self._reception = reception
        self._shares: Shares | None = None
        self._seals: Seals = {}
        self._sealed = False  # No seal is added or changed any more.
        self._expected: frozenset[PeerId] = frozenset()  # About to link to a new host.
        self._deadline = math.inf
        self._requested = False
        self._jury: Jury | None = None
        self._judged = 0

    @property
    def pledge(self) -> bytes | None:
        return self._shares.pledge if self._shares else None

    @property
    def seals(self) -> Seals | None:
        return self._seals if self._sealed and self._table.game.phase == "deal" else None

    @property
    def opening(self) -> Opening | None:
        game = self._table.game
        return (
            Opening(self._shares, game.record) if self._shares and game.phase == "scoring" else None
        )

    def begin(self, lead: Lead, journal: Journal, now: float) -> None:
        table, state = self._table, lead.state
        if lead.hand:
            self._shares = lead.hand.shares
            table.restore(lead.hand.record, now)
            if not lead.path:
                journal.write(Stood(lead.seq, "deal", state))
                journal.write_hand(lead.seq, lead.hand)
        if lead.redeal:
            self._expected = lead.followers
            self._start_again(state, now)
        else:
            table.update(table.state, now)

    def request(self) -> None:
        """The deal follows as soon as the last hand's result is in."""
        table = self._table
        table.check_between_hands()
        if table.paused:
            raise Refusal("Too few are here: wait for them, or carry on with bots")
        if len(self._door.seat_watchers(table.state).players) < 2:
            raise Refusal("A hand needs two players: wait for a friend, or add a bot")
        self._requested = True

    def regroup(self, now: float) -> None:
        if self._table.game.phase != "scoring" or (self._jury and self._jury.out):
            raise Refusal("The lobby opens again once a hand is scored")
        self._shares = None
        self._table.regroup(self._door.seat_watchers(without_absent(self._table.state)), now)

    def add_seal(self, seat: Seat, seal: bytes) -> None:
        if not self._sealed:
            self._seals[seat] = seal

    def add_share(self, seat: Seat, share: bytes) -> None:
        shares, seals = self._shares, self.seals
        if shares and seals and seals.get(seat) == make_seal(shares.pledge, seat, share):
            shares.guests[seat] = share

    def due(self) -> float:
        return min(self._deadline, self._jury.deadline if self._jury else math.inf)

    def review(self, now: float) -> None:
        table = self._table
        if table.game.phase == "scoring" and self._judged != table.state.hand:
            self._call_jury(now)
        if self._jury:
            self._jury.review(now)
        if self._requested and not (self._jury and self._jury.out):
            self._requested = False
            self._start(self._door.seat_watchers(table.state), now)
        if table.game.phase == "deal":
            (self._gather_shares if self._sealed else self._gather_seals)(now)

    def _start(self, state: TableState, now: float) -> None:
        state = state.for_next_hand(secrets.randbelow(len(state.players)))
        secret = secrets.token_bytes(32)
        self._shares = Shares(make_pledge(state, secret), secret, {})
        self._seals, self._sealed, self._deadline = {}, False, now + SHARE_PATIENCE
        self._table.start(state, now)

    def _start_again(self, state: TableState, now: float) -> None:
        dealer = ((state.dealer or 0) - 1) % len(state.players)  # The same one again.
        self._start(replace(state, dealer=dealer, abandoned=state.abandoned + 1), now)

    def _gather_seals(self, now: float) -> None:
        """A linked guest always has its share in the seed, so one that sends no seal is dropped."""
        awaited = [
            player
            for seat, player in enumerate(self._table.state.players)
            if player.key and player.key != self._venue.me and seat not in self._seals
            if player.presence == "here" or player.key in self._expected
        ]
        if awaited and now < self._deadline:
            return
        self._drop(awaited, now)
        self._sealed, self._expected, self._deadline = True, frozenset(), now + SHARE_PATIENCE
        self._table.update(self._table.state, now)
        self._gather_shares(now)

    def _gather_shares(self, now: float) -> None:
        """Dealing without a sealed share would be a choice between shuffles, so we start again."""
        table, shares = self._table, self._shares
        assert shares
        awaited = [table.state.players[seat] for seat in self._seals.keys() - shares.guests]
        if not awaited:
            self._deadline = math.inf
            table.deal(shares.seed, now, shares=shares)
        elif now >= self._deadline or any(player.presence != "here" for player in awaited):
            self._drop(awaited if now >= self._deadline else [], now)
            self._start_again(table.state, now)
            self._gather_seals(now)

    def _drop(self, players: list[Player], now: float) -> None:
        for player in players:
            if visitor := self._door.visitors.get(player.key or ""):
                self._reception.depart(visitor, now)

    def _call_jury(self, now: float) -> None:
        venue, scene = self._venue, self._table.scene(())
        self._judged, record = scene.state.hand, record_hash(scene, self.opening)
        if not (venue.ballot and venue.ballot.record == record):  # Or we judged it as a guest.
            self._jury = Jury(venue, scene, record, "verified", "", now)
