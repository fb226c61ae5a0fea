"""The three levels."""

from collections.abc import Sequence
from random import Random
from typing import Literal, TypeAlias

from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import Move, is_turn_action
from pear_uno.fsm.view import View

Level: TypeAlias = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")


def take_turn(level: Level, view: View, events: Sequence[Event], rng: Random) -> Move:
    """The turn action of the seat whose turn it is. A play may carry the UNO call."""
    return rng.choice([move for move in view.legal if is_turn_action(move)])


def react(level: Level, view: View, rng: Random) -> tuple[float, Move] | None:
    """A catch, late call or jump-in, and the seconds taken to notice it. Asked once per chance."""
    return None
