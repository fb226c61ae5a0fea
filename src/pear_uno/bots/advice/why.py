"""Why `hard` makes a move. `ui/words/advice` has the sentences."""

from msgspec import Struct

from pear_uno.fsm.cards import Card, Colour
from pear_uno.fsm.rules import SeatNumber


class Why(Struct, frozen=True): ...


# Where a fixed rule decided.


class GoesOut(Why, frozen=True): ...


class RunsOut(Why, frozen=True):
    """The card begins a run of action cards that empties the hand."""


class CallsUno(Why, frozen=True): ...


class NamesLongestColour(Why, frozen=True):
    colour: Colour


class NamesLikeliestColour(Why, frozen=True):
    colour: Colour


class NothingFits(Why, frozen=True): ...


class CannotAnswer(Why, frozen=True): ...


class LikelyBluff(Why, frozen=True):
    seat: SeatNumber


class LikelyHonest(Why, frozen=True):
    seat: SeatNumber


class OnlyCardThatFits(Why, frozen=True): ...


class PassesOnPenalty(Why, frozen=True): ...


class TakesSmallerHand(Why, frozen=True):
    seat: SeatNumber


class AvoidsLargerHand(Why, frozen=True): ...


class PilesAreDry(Why, frozen=True): ...


class ShedsCard(Why, frozen=True): ...


# Where the network decided. Each compares the move with one other.


class SavesCard(Why, frozen=True):
    card: Card


class AvoidsBluff(Why, frozen=True): ...


class ShedsSeveral(Why, frozen=True):
    count: int


class FlipHurts(Why, frozen=True):
    """The backs of this rival's cards are weaker than the faces are thought to be."""

    seat: SeatNumber


class KeepsTurn(Why, frozen=True): ...


class HoldsBack(Why, frozen=True):
    seat: SeatNumber


class TurnsAway(Why, frozen=True):
    seat: SeatNumber


class PartnerCanFollow(Why, frozen=True):
    seat: SeatNumber


class RivalMayLack(Why, frozen=True):
    seat: SeatNumber
    colour: Colour


class HoldsMoreOfColour(Why, frozen=True):
    colour: Colour


class LeavesFewerColours(Why, frozen=True): ...


class KeepsMoreMatches(Why, frozen=True): ...


class HarderToFollow(Why, frozen=True): ...


class BestOnBalance(Why, frozen=True):
    """The network prefers the move, and no one thing accounts for it."""
