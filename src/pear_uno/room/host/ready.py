"""Between hands people mark themselves ready, and the host deals once all of them are.

The marks are not in the log, so under a new host everyone is asked again. Someone who has dropped
out is waited for as on their turn: until a bot plays their seat.
"""

from collections.abc import Callable, Hashable
from typing import NoReturn

from pear_uno.errors import Refusal
from pear_uno.fsm.rules import SeatNumber
from pear_uno.room import reasons
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.entries import Covered
from pear_uno.table.table import Refuse, Table


class Readiness:
    def __init__(self, table: Table, deal: Callable[[], None]) -> None:
        self._table, self._deal = table, deal
        self._marks: dict[PeerId | None, Hashable] = {}  # What each person is ready for.

    @property
    def seats(self) -> tuple[SeatNumber, ...]:
        players, next_deal = enumerate(self._table.state.players), self._next_deal()
        return tuple(
            seat for seat, who in players if not who.bot and self._marks.get(who.key) == next_deal
        )

    def mark(self, key: PeerId, on: bool) -> None:
        state = self._table.state
        if (seat := state.seat_of(key)) is None:
            raise Refusal(reasons.Watching())
        if state.as_shown().in_hand:
            raise Refusal(reasons.OnlyBetweenHands())
        if on != (seat in self.seats):
            self._marks[key] = self._next_deal() if on else None
            if state.players[seat].covered:
                self._table.append(Covered(seat, False))
            self._table.update()

    def forget(self, key: PeerId) -> None:
        self._marks.pop(key, None)

    async def deal_when_all_are(self, refuse: Refuse) -> NoReturn:
        """If the table cannot be dealt to, its host is told why, once."""
        changed = self._table.changed
        while True:
            await changed.until(self._all_are)
            try:
                self._deal()
            except Refusal as refusal:
                refuse(refusal.reason)
            await changed.until_different(lambda: (self._all_are(), self._table.state.names))

    def _all_are(self) -> bool:
        state = self._table.state
        people = {
            seat
            for seat, player in enumerate(state.players)
            if not player.bot and (player.presence == "here" or not state.gathering)
        }
        return bool(people) and people <= set(self.seats) and not self._table.paused

    def _next_deal(self) -> Hashable:
        """A mark lapses when this changes: nobody is taken to have agreed to other rules."""
        state = self._table.state
        return state.hand, state.stage, state.options.rules, state.options.target
