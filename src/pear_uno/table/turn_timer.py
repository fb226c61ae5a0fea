"""The turn timer: a bot takes one turn for a person who is too slow, and gives the seat back."""

import math

import trio

from pear_uno.table.log.entries import Covered
from pear_uno.table.table import Table


def turn_deadline(table: Table) -> float:
    """When the timer takes the turn that is being waited for."""
    state, hand = table.state, table.game.hand
    if not (state.options.turn_timer and hand and state.stage == "playing") or table.paused:
        return math.inf
    player = state.players[hand.turn]
    if player.bot or player.presence != "here":
        return math.inf
    return table.last_move_at + state.options.turn_timer


async def time_turns(table: Table) -> None:
    while True:
        with table.changed.cancel_on_change() as waiting:
            await trio.sleep_until(turn_deadline(table))
        if not waiting.cancelled_caught:
            await _cover_one_turn(table)


async def _cover_one_turn(table: Table) -> None:
    hand, stamp = table.game.hand, table.stamp
    assert hand
    seat = hand.turn
    key = table.state.players[seat].key

    def still_covered() -> bool:
        state = table.state
        return state.seat_of(key) == seat and state.players[seat].covered

    def same_turn() -> bool:
        return table.stamp == stamp or bool(hand.drawn and hand.turn == seat)

    table.update(Covered(seat, True))
    await table.changed.until(lambda: not (still_covered() and same_turn()))
    if still_covered() and table.state.players[seat].presence == "here":
        table.update(Covered(seat, False))
