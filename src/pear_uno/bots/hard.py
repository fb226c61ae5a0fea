"""`hard`: it plays out a winning run if it has one, and otherwise asks its network."""

from functools import cached_property
from random import Random

from pear_uno.bots.doubt import readiness_to_challenge, suspicion
from pear_uno.bots.features import describe
from pear_uno.bots.network import Judgement, network_for
from pear_uno.bots.position import Position, instead_of_playing, leader, longest_colours
from pear_uno.bots.reading import Reading
from pear_uno.bots.runs import ways_out
from pear_uno.bots.shortlist import plays, shortlist
from pear_uno.fsm.cards import points
from pear_uno.fsm.moves import Challenge, Move, NameColour, Play

# In a match, a hand counts as lost when a rival holds at most this many cards, and the chance of
# winning it is below this share of an even chance.
NEARLY_OUT = 2
HOPELESS = 0.6


def hard(position: Position, rng: Random) -> Move:
    return Decision(position).move(luck=rng.random())


class Decision:
    """One turn's thinking, kept in steps so that `advice` can say what decided it."""

    def __init__(self, position: Position) -> None:
        self.position, self.view = position, position.view
        self.network = network_for(self.view.rules, len(self.view.counts))

    def move(self, luck: float) -> Move:
        """`luck`, from 0 to 1, only settles whether to challenge."""
        view = self.view
        if view.colour is None:
            return NameColour(longest_colours(view)[0])
        if not plays(view):
            doubts = Challenge() in view.legal and luck < readiness_to_challenge(self.suspicion)
            return Challenge() if doubts else instead_of_playing(view)
        if self.ways_out:
            return self.ways_out[0]
        if len(self.shortlist) == 1:
            return self.shortlist[0]
        return max(self.shortlist, key=self.rank)

    def rank(self, move: Move) -> tuple[int, float]:
        """Points shed come first, but only once the hand is lost."""
        shed = points([move.card]) if self.is_lost and isinstance(move, Play) else 0
        return shed, self.judgements[move].preference

    @cached_property
    def ways_out(self) -> list[Play]:
        return ways_out(self.view)

    @cached_property
    def shortlist(self) -> list[Move]:
        return shortlist(self.view)

    @cached_property
    def reading(self) -> Reading:
        return Reading(self.view, self.position.events)

    @cached_property
    def suspicion(self) -> float:
        return suspicion(self.view, self.reading)

    @cached_property
    def judgements(self) -> dict[Move, Judgement]:
        return {
            move: self.network.judge(describe(self.view, self.reading, move).numbers())
            for move in self.shortlist
        }

    @cached_property
    def is_lost(self) -> bool:
        view = self.view
        if not self.position.in_match or view.counts[leader(view)] > NEARLY_OUT:
            return False
        even_chance = (2 if view.partner else 1) / len(view.counts)
        return max(judged.chance for judged in self.judgements.values()) < HOPELESS * even_chance
