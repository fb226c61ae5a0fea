"""A bot is a way of choosing its turn action, and the reflexes for all that is not one."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from pear_uno.bots.position import Position, call_is_due, cards_shed_by_swap
from pear_uno.fsm.moves import Catch, Move, Play, Uno
from pear_uno.fsm.view import View

Strategy: TypeAlias = Callable[[Position, Random], Move]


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

    def take_turn(self, position: Position, rng: Random) -> Move:
        return self._with_call(position.view, self.strategy(position, rng), rng)

    def react(self, view: View, rng: Random) -> tuple[float, Move] | None:
        for move in view.legal:
            if isinstance(move, Uno | Catch):
                reflex = self.late_call if isinstance(move, Uno) else self.catch
                if seen := reflex.fire(move, rng):
                    return seen
        jumps = [move for move in view.legal if isinstance(move, Play) and view.seat != view.turn]
        if not jumps:
            return None
        jump = max(jumps, key=lambda play: cards_shed_by_swap(view, play))
        if len(view.hand) > 1 and cards_shed_by_swap(view, jump) < 0:
            return None
        return self.jump_in.fire(self._with_call(view, jump, rng), rng)

    def _with_call(self, view: View, move: Move, rng: Random) -> Move:
        if isinstance(move, Play) and call_is_due(view, move) and rng.random() >= self.forgets:
            return replace(move, uno=True)
        return move
