"""What becomes of a seat whose person is absent: it waits, a bot covers it, or it is freed."""

import math
from collections.abc import Collection

import trio
from msgspec.structs import replace

from pear_uno.room.consensus.voting import is_majority
from pear_uno.room.host.guest_list import GuestList
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.entries import Covered, Departed, Unseated
from pear_uno.table.table import Table

PATIENCE = 20.0  # From their last sign of life.
LAST_CHANCE = 10.0  # At least this much from when we notice, which takes longer over a relay.
TIME_TO_LINK = 20.0  # For someone in the room to find a new host.


class Absence:
    """Its methods log their changes, and leave it to the caller to show them."""

    def __init__(self, nursery: trio.Nursery, table: Table, guests: GuestList) -> None:
        self._nursery, self._table, self._guests = nursery, table, guests
        self._cover_at: dict[PeerId | None, float] = {}

    def turn_deadline(self) -> float:
        """When a bot takes the turn, if it is that of somebody who is away."""
        hand = self._table.game.hand
        if hand is None or hand.outcome or self._table.paused:
            return math.inf
        player = self._table.state.players[hand.turn]
        waited_for = player.presence == "away" and not player.covered
        return self._cover_at.get(player.key, math.inf) if waited_for else math.inf

    def note_who_is_absent(
        self, in_room: Collection[PeerId], cover_now: Collection[PeerId | None]
    ) -> None:
        """A new host is linked to nobody yet. Those who are in the room get time to call it."""
        for player in self._table.state.players:
            if player.key is None or player.key == self._table.state.host:
                continue
            if player.presence == "here" and player.peer in (*in_room, self._table.state.host):
                self._nursery.start_soon(self._expect, player.key)
            elif player.presence != "left":
                self.missed(player.key, cover_now=player.peer in cover_now)

    def missed(self, key: PeerId, cover_now: bool) -> None:
        self.went_away(key, trio.current_time())
        if cover_now and (seat := self._table.state.seat_of(key)) is not None:
            self._table.append(Covered(seat, True))

    def went_away(self, key: PeerId, last_heard: float) -> None:
        table = self._table
        if (seat := table.state.seat_of(key)) is None:
            return
        table.append(Departed(seat, "away"))
        self._cover_at[key] = max(last_heard + PATIENCE, trio.current_time() + LAST_CHANCE)
        self._nursery.start_soon(self._cover_unless_back, key, self._cover_at[key])

    def quit(self, key: PeerId) -> None:
        """A peer's phones go with it. At a table that is gathering, they are only absent again."""
        table = self._table
        for seat, player in enumerate(table.state.players):
            if key not in (player.key, player.served_by):
                continue
            if table.state.gathering:
                table.append(Departed(seat, "away"))
            else:
                table.append(Departed(seat, "left"), Covered(seat, True))

    def free_seats(self) -> None:
        """In the lobby. Someone who only dropped out keeps their seat if they have points."""
        table = self._table
        for player in () if table.state.gathering else reversed(table.state.players):
            dropped_out = player.presence == "away" and not player.score
            gone = player.presence == "left" or (dropped_out and self._majority_without(player.key))
            if gone and table.state.stage == "lobby" and player.key != table.state.host:
                table.append(Unseated(table.state.players.index(player)))

    def _majority_without(self, key: PeerId | None) -> bool:
        """If those here are no majority, the absent ones may be playing on across a split."""
        state = self._table.state
        assert state.room
        staying = tuple(voter for voter in state.voters if voter != key)
        here = [player.key or "" for player in state.players if player.presence == "here"]
        return is_majority(replace(state, room=replace(state.room, voters=staying)), here)

    async def _expect(self, key: PeerId) -> None:
        table = self._table
        with trio.move_on_after(TIME_TO_LINK):
            await table.changed.until(lambda: self._guests.has(key))
            return
        self.went_away(key, -math.inf)
        self.free_seats()
        table.update()

    async def _cover_unless_back(self, key: PeerId, deadline: float) -> None:
        table = self._table

        def is_waited_for() -> bool:
            seat = table.state.seat_of(key)
            if seat is None or self._cover_at[key] != deadline or table.state.gathering:
                return False
            return (
                table.state.players[seat].presence == "away" and not table.state.players[seat].bot
            )

        with trio.move_on_at(deadline):
            await table.changed.until(lambda: not is_waited_for())
        await table.changed.until(lambda: not (is_waited_for() and table.paused))
        if is_waited_for():
            table.update(Covered(table.state.seat_of(key) or 0, True))
