"""The yardsticks that the levels are measured against."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from pear_uno.bots.levels import hard
from pear_uno.bots.position import instead_of_playing, is_bluff, longest_colours, plays
from pear_uno.fsm.cards import COLOUR, FACE, Card, Colour
from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import Move, NameColour, Play
from pear_uno.fsm.rules import make_rules
from pear_uno.fsm.view import View


def random(view: View, events: Sequence[Event], rng: Random) -> Move:
    """Any card that fits, with any colour. Draws only when stuck."""
    cards = _honest_cards(view)
    if not cards:
        return _stuck(view, rng)
    card = rng.choice(cards)
    return _play(view, card, None if COLOUR[card] else rng.choice(view.colours), rng)


def simple(view: View, events: Sequence[Event], rng: Random) -> Move:
    """The policy of RLCard's rule agent: holds wilds, and names its longest colour on a +4."""
    cards = _honest_cards(view)
    if not cards:
        return _stuck(view, rng)
    card = rng.choice([card for card in cards if COLOUR[card]] or cards)
    colour = rng.choice(longest_colours(view) if FACE[card].can_bluff else view.colours)
    return _play(view, card, colour, rng)


def loner(view: View, events: Sequence[Event], rng: Random) -> Move:
    """`hard`, but it plays as if it had no partner."""
    rules = make_rules(view.rules.name, set(view.rules.house) - {"teams"}, view.rules.cards)
    return hard(replace(view, rules=rules, partner=None), events, rng)


def _play(view: View, card: Card, colour: Colour | None, rng: Random) -> Play:
    """`colour` is named if the card needs one. A 7 that swaps hands picks anybody."""
    if colour and FACE[card].names_colour:
        return Play(card, colour)
    if view.rules.seven_zero and view.rules.swaps_hands(card):
        return rng.choice([play for play in plays(view) if play.card == card])
    return Play(card)


def _honest_cards(view: View) -> list[Card]:
    """A card that is held twice is listed twice."""
    cards = []
    last = None
    for move in view.turn_moves:
        if type(move) is Play and (card := move.card) != last:  # A card's plays lie together.
            last = card
            if COLOUR[card] or not is_bluff(view, card):
                cards += [card] * view.hand.count(card)
    return cards


def _stuck(view: View, rng: Random) -> Move:
    return NameColour(rng.choice(view.colours)) if view.naming else instead_of_playing(view)
