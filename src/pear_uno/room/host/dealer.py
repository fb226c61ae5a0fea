"""The host's side of a checked deal, in which nobody can choose the shuffle.

1. The host logs a commitment to a secret of its own.
2. Each guest sends a commitment to a fresh secret, and the host logs them all at once. A guest
   shuffles for its phones too, so a locked phone delays nothing.
3. Only then does each guest reveal its secret, so that nobody has the last word.
4. The seed is the hash of all the secrets. The host deals, and logs them in a box (`deck_key.py`).

When the hand is scored, the secrets are revealed, and every peer checks it (`audit.py`).
"""

import secrets
from collections.abc import Callable
from typing import NoReturn

import trio

from pear_uno.errors import Refusal
from pear_uno.fsm.rules import SeatNumber
from pear_uno.room import reasons, wire
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.deal.audit import new_secret
from pear_uno.room.deal.deck_key import new_deck_key, seal_box, split_key
from pear_uno.room.host.admission import Admission
from pear_uno.room.host.guest_list import GuestList
from pear_uno.swarm.keys import Identity
from pear_uno.table.log.deal_secrets import Commitments, Secrets, guest_commitment, host_commitment
from pear_uno.table.log.entries import Cleared, Committed, DealBegun, Dealt
from pear_uno.table.reasons import HandInProgress
from pear_uno.table.seating import next_dealer, seats_after_watchers
from pear_uno.table.table import Refuse, Table

PATIENCE = 20.0  # For each of a guest's two steps.


class Dealer:
    def __init__(
        self,
        replica: Replica,
        table: Table,
        guests: GuestList,
        admission: Admission,
        identity: Identity,
    ) -> None:
        self._replica, self._table, self._guests = replica, table, guests
        self._admission, self._identity = admission, identity
        self.requested = self._same_dealer = False
        self._commitments: Commitments = {}
        self._secrets: dict[SeatNumber, bytes] = {}

    def request(self, again: bool = False) -> None:
        """`again` is for a hand that was abandoned, whose dealer deals once more."""
        if self._table.state.in_hand:
            raise Refusal(HandInProgress())
        if self._table.paused:
            raise Refusal(reasons.TooFewHere())
        self._check_seats()
        self.requested, self._same_dealer = True, again
        self._table.changed.notify()

    def take(self, seat: SeatNumber, message: wire.Commit | wire.Reveal) -> None:
        deal = self._table.state.deal
        if isinstance(message, wire.Commit):
            if message.deal == deal.commitment:
                self._commitments[seat] = message.commitment
        else:
            opened = guest_commitment(deal.commitment or b"", seat, message.secret)
            if opened == (deal.commitments or {}).get(seat):
                self._secrets[seat] = message.secret
        self._table.changed.notify()

    async def deal_when_asked(self, refuse: Refuse) -> NoReturn:
        while True:
            await self._table.changed.until(lambda: self.requested and not self._table.paused)
            try:
                self._check_seats()  # People may have come or gone while we waited.
                await self._deal()
            except Refusal as refusal:
                refuse(refusal.reason)
            self.requested = False
            await self._replica.persist()

    def _check_seats(self) -> None:
        state = self._table.state
        seats = seats_after_watchers(state, len(self._guests.watching))
        if seats < 2:
            raise Refusal(reasons.NeedsTwoPlayers())
        state.options.rules.check_players(seats)

    async def _deal(self) -> None:
        table = self._table
        if table.state.stage != "lobby":
            table.append(Cleared())
        self._admission.seat_watchers(seats_after_watchers(table.state, len(self._guests.watching)))
        dealer = next_dealer(table.state, secrets.randbelow(len(table.state.players)))
        if self._same_dealer:
            dealer = table.state.dealer or 0
        while not (deal_secrets := await self._gather_secrets(dealer)):
            table.append(Cleared())
        key = self._replica.deck_key = new_deck_key()
        await self._replica.persist()  # A lone voter stores the key before any card is seen.
        shares = split_key(key, table.state, table.state.voters) or {}
        table.deal(Dealt(box=seal_box(deal_secrets, key), shares=shares), deal_secrets)

    async def _gather_secrets(self, dealer: SeatNumber) -> Secrets | None:
        """None if a secret never came. To deal without it would be to choose between shuffles."""
        table = self._table
        ours = new_secret(self._identity, table.state.hand + 1)
        self._commitments, self._secrets = {}, {}
        table.update(DealBegun(dealer, host_commitment(ours)))

        # A linked guest is always in the shuffle, so one that does not commit is dropped.
        await self._wait_or_drop(lambda: self._guests_here() - self._commitments.keys())
        committed = {seat: self._commitments[seat] for seat in sorted(self._guests_here())}
        table.update(Committed(committed))

        await self._wait_or_drop(lambda: (committed.keys() - self._secrets) & self._guests_here())
        return Secrets(ours, dict(self._secrets)) if len(self._secrets) == len(committed) else None

    async def _wait_or_drop(self, awaited: Callable[[], set[SeatNumber]]) -> None:
        table = self._table
        while awaited():
            with trio.move_on_after(PATIENCE):
                await table.changed.until(lambda: not awaited())
            for seat in awaited():
                if guest := self._guests.linked.get(table.state.players[seat].peer or ""):
                    guest.drop()

    def _guests_here(self) -> set[SeatNumber]:
        """Each by the first of its seats."""
        state = self._table.state
        return {state.seats_of(peer)[0] for peer in state.peers_here if peer != state.host}
