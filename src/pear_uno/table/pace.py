"""When things may happen in a hand: the UNO window's waits, held moves, and the bots' pauses."""

import math
from dataclasses import dataclass
from random import Random

from pear_uno.bots.levels import Level, react, take_turn
from pear_uno.fsm import chart as window
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.legal import legal_moves
from pear_uno.fsm.moves import Catch, Move, Uno
from pear_uno.fsm.record import Record
from pear_uno.fsm.rules import Seat
from pear_uno.fsm.shuffle import derive
from pear_uno.fsm.view import view_of

THINKING = 1.2  # Slow enough to follow.
THINKING_AFTER_DRAW = 0.8


class Waits:
    """The UNO window's clock."""

    def __init__(self, fast: bool) -> None:
        self._scale = 0 if fast else 1
        self._lapse: float | None = None
        self._missed: dict[Seat, float] = {}

    def note(self, hand: Hand, now: float) -> None:
        """After every move: any move ends the lapse before it, so a lapse seen now is new."""
        self._lapse = None if hand.exposed is None else now

    def miss(self, seat: Seat, now: float) -> None:
        if self._missed.get(seat, -math.inf) <= now:
            self._missed[seat] = now + 1.0 * self._scale

    def opens_at(self, seat: Seat, move: Move) -> float:
        if self._lapse is None:
            return -math.inf
        opens = (
            self._lapse
            + (
                0.0
                if isinstance(move, Uno)
                else window.GRACE
                if isinstance(move, Catch)
                else window.HOLD
            )
            * self._scale
        )
        return max(opens, self._missed.get(seat, opens)) if isinstance(move, Catch) else opens

    def next_opening(self, after: float) -> float:
        """When some seat's list of legal moves next grows."""
        if self._lapse is None or not self._scale:
            return math.inf
        times = (self._lapse + window.GRACE, self._lapse + window.HOLD, *self._missed.values())
        return min((time for time in times if time > after), default=math.inf)


@dataclass(frozen=True, order=True)
class BotMove:
    at: float
    order: float  # Without pauses, the quickest to notice still goes first.
    seat: Seat
    move: Move


def next_bot_move(
    hand: Hand, record: Record, bots: dict[Seat, Level], waits: Waits, fast: bool, since: float
) -> BotMove | None:
    """What the bots will do next unless somebody moves first. The same hand gives the same move."""
    plans = []
    for seat, level in bots.items():
        if seat != hand.turn and not legal_moves(hand, seat):
            continue
        view = view_of(hand, seat)
        rng = Random(derive(record.setup.seed, "bot", len(record.steps), seat))
        if (seat != hand.turn or hand.exposed is not None) and (seen := react(level, view, rng)):
            delay, move = seen
            start = max(since, waits.opens_at(seat, move))
            plans.append(BotMove(start if fast else start + delay, delay, seat, move))
        if seat == hand.turn:
            move = take_turn(level, view, hand.events, rng)
            thinking = 0 if fast else THINKING_AFTER_DRAW if hand.drawn else THINKING
            at = max(since + thinking, waits.opens_at(seat, move))
            plans.append(BotMove(at, math.inf, seat, move))
    return min(plans, default=None)
