"""The three levels. Each is a way to choose a turn action, and reflexes for all that is not one."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from pear_uno.bots.casual import easy, normal
from pear_uno.bots.position import cards_shed_by_swap, plays
from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import Catch, Move, Play, Uno
from pear_uno.fsm.view import View

Level: TypeAlias = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")

Strategy: TypeAlias = Callable[[View, Sequence[Event], Random], Move]


class Reflex(NamedTuple):
    """How often a chance is noticed, and within what span of seconds."""

    chance: float = 0
    quickest: float = 0
    slowest: float = 0

    def fire(self, move: Move, rng: Random) -> tuple[float, Move] | None:
        if rng.random() < self.chance:
            return rng.uniform(self.quickest, self.slowest), move
        return None


class Bot(NamedTuple):
    strategy: Strategy
    forgets: float = 0  # How often it plays down to one card without calling.
    late_call: Reflex = Reflex()
    catch: Reflex = Reflex()
    jump_in: Reflex = Reflex()

    def take_turn(self, view: View, events: Sequence[Event], rng: Random) -> Move:
        return self._with_call(view, self.strategy(view, events, rng), rng)

    def react(self, view: View, rng: Random) -> tuple[float, Move] | None:
        for move in view.legal:
            if isinstance(move, Uno | Catch):
                reflex = self.late_call if isinstance(move, Uno) else self.catch
                if seen := reflex.fire(move, rng):
                    return seen
        if view.seat == view.turn or not (jumps := plays(view)):
            return None
        jump = max(jumps, key=lambda play: cards_shed_by_swap(view, play))
        if len(view.hand) > 1 and cards_shed_by_swap(view, jump) < 0:
            return None
        return self.jump_in.fire(self._with_call(view, jump, rng), rng)

    def _with_call(self, view: View, move: Move, rng: Random) -> Move:
        if type(move) is Play and view.needs_call(move.card) and rng.random() >= self.forgets:
            return Play(move.card, move.colour, uno=True)
        return move


def hard(view: View, events: Sequence[Event], rng: Random) -> Move:
    from pear_uno.bots.hard.decision import Decision  # Most commands need only the levels' names.

    return Decision(view, events).move(luck=rng.random())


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


def take_turn(level: Level, view: View, events: Sequence[Event], rng: Random) -> Move:
    """The turn action of the seat whose turn it is. A play may carry the UNO call."""
    return BOTS[level].take_turn(view, events, rng)


def react(level: Level, view: View, rng: Random) -> tuple[float, Move] | None:
    """A catch, late call or jump-in, and the seconds taken to notice it. Asked once per chance."""
    return BOTS[level].react(view, rng)
