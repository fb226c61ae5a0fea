"""The yardsticks that the levels are measured against. They never catch or challenge."""

from collections.abc import Sequence
from random import Random

from pear_uno.bots.features import is_bluff
from pear_uno.fsm.cards import COLOUR, COLOURS, DRAW_FOUR, RANK, Card, Colour
from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import Draw, Move, NameColour, Pass, Play
from pear_uno.fsm.view import View


def random(view: View, events: Sequence[Event], rng: Random) -> Move:
    """Any card that fits, with any colour. Draws only when stuck."""
    cards = _honest_cards(view)
    if not cards:
        return _stuck(view, rng)
    card = rng.choice(cards)
    return play(view, card, None if COLOUR[card] else rng.choice(COLOURS), rng)


def simple(view: View, events: Sequence[Event], rng: Random) -> Move:
    """The policy of RLCard's rule agent: holds wilds, and names its longest colour on a +4."""
    cards = _honest_cards(view)
    if not cards:
        return _stuck(view, rng)
    card = rng.choice([card for card in cards if COLOUR[card]] or cards)
    colour = longest_colour(view, rng) if RANK[card] == DRAW_FOUR else rng.choice(COLOURS)
    return play(view, card, colour, rng)


def fitting_cards(view: View) -> list[Card]:
    """A card that is held twice is listed twice."""
    playable = {move.card for move in view.legal if isinstance(move, Play)}
    return [card for card in view.hand if card in playable]


def play(view: View, card: Card, colour: Colour | None, rng: Random) -> Play:
    """`colour` is named if the card is a wild. A 7 that swaps hands picks anybody."""
    if COLOUR[card] is None:
        return Play(card, colour)
    if view.rules.swaps_hands(card):
        return rng.choice([m for m in view.legal if isinstance(m, Play) and m.card == card])
    return Play(card)


def instead_of_playing(view: View) -> Move:
    return Draw() if Draw() in view.legal else Pass()


def longest_colour(view: View, rng: Random) -> Colour:
    held = [COLOUR[card] for card in view.hand]
    most = max(map(held.count, COLOURS))
    return rng.choice([colour for colour in COLOURS if held.count(colour) == most])


def _honest_cards(view: View) -> list[Card]:
    cards = fitting_cards(view)
    if "W14" in cards and view.rules.classic and is_bluff(view, "W14"):
        return [card for card in cards if card != "W14"]
    return cards


def _stuck(view: View, rng: Random) -> Move:
    return instead_of_playing(view) if view.colour else NameColour(rng.choice(COLOURS))
