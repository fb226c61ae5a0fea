"""The three levels."""

from collections.abc import Sequence
from random import Random
from typing import Literal, TypeAlias

from pear_uno.bots.bot import Bot, Reflex
from pear_uno.bots.casual import easy, normal
from pear_uno.bots.hard import hard
from pear_uno.bots.position import Position
from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import Move
from pear_uno.fsm.view import View

Level: TypeAlias = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")

# A catch has 1.5 s before play goes on, and a jump-in the time that the next bot takes to think.
# Even `hard` leaves a person the time to get there first.
BOTS: dict[Level, Bot] = {
    "easy": Bot(
        easy,
        forgets=0.3,
        late_call=Reflex(0.3, 1.5, 2.8),
        catch=Reflex(0.25, 1.0, 1.4),
        jump_in=Reflex(0.25, 1.0, 1.15),
    ),
    "normal": Bot(
        normal,
        forgets=0.1,
        late_call=Reflex(0.6, 1.0, 2.5),
        catch=Reflex(0.6, 0.6, 1.2),
        jump_in=Reflex(0.6, 0.8, 1.1),
    ),
    "hard": Bot(
        hard,
        late_call=Reflex(1, 0.3, 0.6),  # For a seat taken over in the middle of a lapse.
        catch=Reflex(0.95, 0.3, 0.7),
        jump_in=Reflex(0.95, 0.6, 0.9),
    ),
}


def take_turn(
    level: Level, view: View, events: Sequence[Event], rng: Random, in_match: bool = False
) -> Move:
    """The turn action of the seat whose turn it is. A play may carry the UNO call."""
    return BOTS[level].take_turn(Position(view, events, in_match), rng)


def react(level: Level, view: View, rng: Random) -> tuple[float, Move] | None:
    """A catch, late call or jump-in, and the seconds taken to notice it. Asked once per chance."""
    return BOTS[level].react(view, rng)
