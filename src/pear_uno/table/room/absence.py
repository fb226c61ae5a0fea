"""When a bot plays for a person: they are away, they quit, or their time ran out."""

import math

from pear_uno.errors import Refusal
from pear_uno.fsm.rules import Seat
from pear_uno.swarm.status import PeerId
from pear_uno.table.commands import Stamp
from pear_uno.table.state import Player, TableState
from pear_uno.table.table import Table

PATIENCE = 20.0  # From their last sign of life.
LAST_CHANCE = 10.0  # At least this much from when we notice, which takes longer over a relay.


def has_majority(players: tuple[Player, ...], side: set[PeerId]) -> bool:
    voters = [player.key for player in players if player.votes]
    return 2 * len(side.intersection(voters)) > len(voters)


def present(state: TableState) -> set[PeerId]:
    return {p.key for p in state.players if p.key and p.presence == "here"}


def missing(state: TableState) -> list[Player]:
    return [player for player in state.players if player.votes and player.presence == "away"]


def alone(state: TableState, host: PeerId) -> TableState:
    """As a new host finds it: nobody is linked yet."""
    for seat, player in enumerate(state.players):
        if player.key == host:
            state = state.with_player(seat, presence="here", covered=False)
        elif player.key and player.presence == "here":
            state = state.with_player(seat, presence="away")
    return state


def excusing(state: TableState, absent: list[Player]) -> TableState:
    for player in absent:
        state = state.with_player(state.players.index(player), excused=True, covered=True)
    return state


class Absence:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._cover_at: dict[PeerId | None, float] = {}
        self._timed_out: tuple[Seat, Stamp] | None = None
        self._reviewed = -math.inf

    def fell_silent(self, seat: Seat, last_heard: float, now: float) -> None:
        state = self._table.state
        self._cover_at[state.players[seat].key] = max(last_heard + PATIENCE, now + LAST_CHANCE)
        self._table.update(state.with_player(seat, presence="away"), now)

    def quit(self, seat: Seat, now: float) -> None:
        self._table.update(self._table.state.with_player(seat, presence="left", covered=True), now)

    def returned(self, seat: Seat, now: float) -> None:
        state = self._table.state
        self._cover_at.pop(state.players[seat].key, None)
        self._stop_timing(seat)
        back = state.with_player(seat, presence="here", covered=False, excused=False)
        self._table.update(back, now)

    def cover(self, seat: Seat, now: float) -> None:
        state = self._table.state
        if state.players[seat].bot and not self._stop_timing(seat):
            raise Refusal("A bot plays that seat already")
        self._table.update(state.with_player(seat, covered=True), now)

    def deadline(self) -> float | None:
        """When a bot takes the turn that is being waited for."""
        table, hand = self._table, self._table.game.hand
        if hand is None or hand.outcome or table.paused:
            return None
        player, timer = table.state.players[hand.turn], table.state.options.turn_timer
        if player.bot:
            return None
        if player.presence == "away":
            return self._cover_at.get(player.key)
        return table.last_move_at + timer if timer else None

    def due(self) -> float:
        times = (*self._cover_at.values(), self.deadline() or math.inf)
        return min((time for time in times if time > self._reviewed), default=math.inf)

    def review(self, now: float) -> None:
        self._reviewed = now
        self._cover_the_absent(now)
        self._keep_turn_timer(now)

    def _stop_timing(self, seat: Seat) -> bool:
        """True if a bot had the seat only for a turn that timed out."""
        timed_out = self._timed_out is not None and self._timed_out[0] == seat
        if timed_out:
            self._timed_out = None
        return timed_out

    def _cover_the_absent(self, now: float) -> None:
        """Only with a majority: the silent ones may be playing on together, beyond a split."""
        table, state = self._table, self._table.state
        absent = missing(state)
        self._cover_at = {p.key: self._cover_at.get(p.key, now + PATIENCE) for p in absent}
        overdue = [player for player in absent if self._cover_at[player.key] <= now]
        paused = bool(overdue) and not has_majority(state.players, present(state))
        if paused != table.paused:
            table.pause(paused, now)
        for player in overdue:
            if not (paused or player.covered):
                seat = state.players.index(player)
                table.update(table.state.with_player(seat, covered=True), now)

    def _keep_turn_timer(self, now: float) -> None:
        table, hand = self._table, self._table.game.hand
        if self._timed_out:
            seat, stamp = self._timed_out
            if hand and (table.stamp == stamp or (hand.drawn and hand.turn == seat)):
                return
            self._timed_out = None
            player = table.state.players[seat]
            if player.presence == "here" and player.covered:
                self.returned(seat, now)
        deadline = self.deadline()
        if hand and deadline is not None and deadline <= now:
            self._timed_out = hand.turn, table.stamp
            table.update(table.state.with_player(hand.turn, covered=True), now)
