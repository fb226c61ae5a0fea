"""The yardsticks that the levels are measured against."""

from random import Random

from msgspec.structs import replace

from pear_uno.bots.hard import hard
from pear_uno.bots.position import Position, instead_of_playing, is_bluff, longest_colours
from pear_uno.bots.shortlist import plays
from pear_uno.fsm.cards import COLOUR, COLOURS, DRAW_FOUR, RANK, Card, Colour
from pear_uno.fsm.moves import Move, NameColour, Play
from pear_uno.fsm.rules import make_rules
from pear_uno.fsm.view import View


def random(position: Position, rng: Random) -> Move:
    """Any card that fits, with any colour. Draws only when stuck."""
    view = position.view
    cards = _honest_cards(view)
    if not cards:
        return _stuck(view, rng)
    card = rng.choice(cards)
    return _play(view, card, None if COLOUR[card] else rng.choice(COLOURS), rng)


def simple(position: Position, rng: Random) -> Move:
    """The policy of RLCard's rule agent: holds wilds, and names its longest colour on a +4."""
    view = position.view
    cards = _honest_cards(view)
    if not cards:
        return _stuck(view, rng)
    card = rng.choice([card for card in cards if COLOUR[card]] or cards)
    colour = rng.choice(longest_colours(view) if RANK[card] == DRAW_FOUR else COLOURS)
    return _play(view, card, colour, rng)


def loner(position: Position, rng: Random) -> Move:
    """`hard`, but it plays as if it had no partner."""
    view = position.view
    rules = make_rules(view.rules.name, set(view.rules.house) - {"teams"}, view.rules.cards)
    return hard(position._replace(view=replace(view, rules=rules, partner=None)), rng)


def _play(view: View, card: Card, colour: Colour | None, rng: Random) -> Play:
    """`colour` is named if the card is a wild. A 7 that swaps hands picks anybody."""
    if COLOUR[card] is None:
        return Play(card, colour)
    if view.rules.swaps_hands(card):
        return rng.choice([play for play in plays(view) if play.card == card])
    return Play(card)


def _honest_cards(view: View) -> list[Card]:
    """A card that is held twice is listed twice."""
    playable = {play.card for play in plays(view)}
    if "W14" in playable and view.rules.classic and is_bluff(view, "W14"):
        playable.remove("W14")
    return [card for card in view.hand if card in playable]


def _stuck(view: View, rng: Random) -> Move:
    return instead_of_playing(view) if view.colour else NameColour(rng.choice(COLOURS))
