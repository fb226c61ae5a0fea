"""When bots move, and what they play. The same hand always gives the same move."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random

import trio
from msgspec import Struct

from pear_uno.bots.levels import Level, react, take_turn
from pear_uno.fsm.chart import GRACE, HOLD
from pear_uno.fsm.game import Game
from pear_uno.fsm.legal import legal_moves
from pear_uno.fsm.moves import Catch, Move, Uno, is_turn_action
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.shuffle import derive
from pear_uno.fsm.view import view_of
from pear_uno.table.table import Table

THINKING = 1.2  # Slow enough to follow.
THINKING_AFTER_DRAW = 0.8
SKIPPING = 0.05


@dataclass(frozen=True, order=True)
class BotMove:
    after: float  # Seconds from the last move.
    order: float  # Without pauses, the quickest to notice still goes first.
    seat: SeatNumber
    move: Move = field(compare=False)


class BotPace(Struct, frozen=True):
    """It changes when bots move, and never what they play."""

    thinking: float = 1.0
    held_until: float = -math.inf
    skipping: bool = False

    def time_for(self, planned: BotMove, table: Table) -> float:
        in_window = table.game.phase == "uno_window"
        if in_window and not is_turn_action(planned.move):  # A race, which a setting must not tilt.
            return table.last_move_at + planned.after
        if self.skipping and not in_window:
            return table.last_move_at + SKIPPING
        after = planned.after * (1 if in_window else self.thinking)
        return max(table.last_move_at + after, self.held_until)


async def play_bots(
    table: Table, waiting: Callable[[], bool] = lambda: False, pace: Callable[[], BotPace] = BotPace
) -> None:
    """No bot moves while `waiting` holds."""
    while True:
        with table.changed.cancel_on_change():
            if not waiting() and (planned := next_bot_move(table)):
                await trio.sleep_until(pace().time_for(planned, table))
                # If the UNO window opens at this very moment, its change brings us back here.
                if table.game.offers(planned.move):
                    table.make(planned.seat, planned.move)
            await trio.sleep_forever()


def next_bot_move(table: Table) -> BotMove | None:
    """What the bots will do next, unless somebody moves first."""
    state = table.state
    if table.paused or state.stage != "playing":
        return None
    players = enumerate(state.players)
    bots = {seat: player.level or state.options.level for seat, player in players if player.bot}
    return min(plan_bot_moves(table.game, bots, table.fast), default=None)


def plan_bot_moves(game: Game, bots: dict[SeatNumber, Level], fast: bool) -> Iterator[BotMove]:
    hand, record, pace = game.hand, game.record, 0 if fast else 1
    assert hand
    for seat, level in bots.items():
        if seat != hand.turn and not legal_moves(hand, seat):
            continue
        view, in_window = view_of(hand, seat), hand.exposed is not None
        rng = Random(derive(record.setup.seed, "bot", len(record.steps), seat))
        if (seat != hand.turn or in_window) and (noticed := react(level, view, rng)):
            delay, move = noticed
            yield BotMove(pace * (_opens_after(move) * in_window + delay), delay, seat, move)
        if seat == hand.turn:
            thinking = HOLD if in_window else THINKING_AFTER_DRAW if hand.drawn else THINKING
            yield BotMove(pace * thinking, math.inf, seat, take_turn(level, view, hand.events, rng))


def _opens_after(move: Move) -> float:
    return 0 if isinstance(move, Uno) else GRACE if isinstance(move, Catch) else HOLD
