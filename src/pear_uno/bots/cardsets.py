"""Sets of cards as the bits of an integer, one bit for each card of the classic deck.

`hard` counts cards many times for each move, and `(a & b).bit_count()` is the quickest way to.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TypeAlias

from pear_uno.fsm.cards import COLOUR, COLOURS, DRAW_FOUR, RANK, Card, Colour, fits
from pear_uno.fsm.rules import Rules, make_rules

CardSet: TypeAlias = int

_DECK = make_rules("classic").deck


def _where(test: Callable[[Card], bool]) -> CardSet:
    return sum(1 << place for place, card in enumerate(_DECK) if test(card))


def _having(table: Mapping[Card, object], value: object) -> CardSet:
    return _where(lambda card: table[card] == value)


ANY: CardSet = (1 << len(_DECK)) - 1
OF_COLOUR = {colour: _having(COLOUR, colour) for colour in (*COLOURS, None)}
OF_RANK = [_having(RANK, rank) for rank in range(DRAW_FOUR + 13)]
COPIES_OF = {card: OF_COLOUR[COLOUR[card]] & OF_RANK[RANK[card]] for card in _DECK}
WILDS = OF_COLOUR[None]


def card_set(cards: Iterable[Card]) -> CardSet:
    found = 0
    for card in cards:
        free = COPIES_OF[card] & ~found
        found |= free & -free  # The lowest bit.
    return found


@cache
def whole_deck(rules: Rules) -> CardSet:
    return card_set(rules.deck)


@cache
def fitting(top: Card, colour: Colour | None) -> CardSet:
    return _where(lambda card: fits(card, top, colour))


@cache
def stacking_on(rules: Rules, top: Card, colour: Colour | None) -> CardSet:
    return _where(lambda card: rules.stacks_on(card, top, colour))
