"""What a bot is told, and the plain facts about it that every level uses."""

from collections.abc import Sequence
from typing import NamedTuple

from pear_uno.fsm.cards import (
    COLOUR,
    COLOURS,
    DRAW_FOUR,
    PENALTY,
    RANK,
    REVERSE,
    SKIP,
    Card,
    Colour,
)
from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import Draw, Move, Pass, Play
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View


class Position(NamedTuple):
    view: View
    events: Sequence[Event]
    in_match: bool = False  # Points count, and not only who goes out.


def seat_after(view: View, steps: int) -> SeatNumber:
    assert view.seat is not None
    return (view.seat + steps * view.direction) % len(view.counts)


def rivals(view: View) -> list[SeatNumber]:
    side = (view.seat, view.partner and view.partner.seat)
    return [seat for seat in range(len(view.counts)) if seat not in side]


def leader(view: View) -> SeatNumber:
    """The rival with the fewest cards."""
    return min(rivals(view), key=view.counts.__getitem__)


def without(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]


def longest_colours(view: View) -> list[Colour]:
    held = [COLOUR[card] for card in view.hand]
    most = max(map(held.count, COLOURS))
    return [colour for colour in COLOURS if held.count(colour) == most]


def colour_after(view: View, move: Move) -> Colour:
    colour = (COLOUR[move.card] or move.colour) if isinstance(move, Play) else view.colour
    assert colour
    return colour


def instead_of_playing(view: View) -> Move:
    return Draw() if Draw() in view.legal else Pass()


def is_bluff(view: View, card: Card) -> bool:
    """A +4 from a hand that holds the current colour."""
    return RANK[card] == DRAW_FOUR and any(COLOUR[held] == view.colour for held in view.hand)


def skips_next(view: View, card: Card) -> bool:
    """Whether the next player loses their turn, unless they stack or challenge."""
    rank = RANK[card]
    return rank == SKIP or rank in PENALTY or (rank == REVERSE and len(view.counts) == 2)


def giver(view: View, play: Play) -> SeatNumber | None:
    """Whose hand the player gets, if the card is a 7 or a 0 that moves hands."""
    return seat_after(view, -1) if view.rules.rotates_hands(play.card) else play.target


def call_is_due(view: View, play: Play) -> bool:
    """A single card that a swap hands to the player needs no call."""
    return len(view.hand) == 2 and view.rules.calls and giver(view, play) is None


def cards_shed_by_swap(view: View, play: Play) -> int:
    """How much smaller the hand gets by a swap. One between partners gains the pair nothing."""
    other = giver(view, play)
    if other is None or other not in rivals(view):
        return 0
    return len(view.hand) - 1 - view.counts[other]
