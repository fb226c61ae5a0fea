"""Sets of cards as the bits of an integer, one bit for each card of a deck.

`hard` counts cards many times for each move, and `(a & b).bit_count()` is the quickest way to.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import TypeAlias

from pear_uno.bots.position import cost
from pear_uno.fsm.cards import COLOUR, FACE, Card, Colour, Face, Side, fitting
from pear_uno.fsm.rules import Rules

CardSet: TypeAlias = int


class CardSets:
    """The kinds of card on one side of one deck."""

    def __init__(self, rules: Rules, side: Side) -> None:
        deck = rules.deck_on(side)
        self._rules, self.colours = rules, deck.colours
        self.copies_of = dict.fromkeys(deck.faces, 0)
        for place, card in enumerate(deck.cards):
            self.copies_of[card] |= 1 << place
        self.all = sum(self.copies_of.values())
        self.of_colour = {colour: self._coloured(colour) for colour in (*deck.colours, None)}
        self.same_face = {card: self._alike(face) for card, face in deck.faces.items()}
        self.wilds = self.of_colour[None]
        draws = self._with_face(cost)
        self.wild_draws, self.coloured_draws = draws & self.wilds, draws & ~self.wilds
        self.turners = self._with_face(lambda f: f.skips or f.skips_everyone or f.reverses) & ~draws
        self.flips = self._with_face(lambda face: face.flips)
        self.roulettes = self._with_face(lambda face: face.roulette)
        self.discarders = self._with_face(lambda face: face.discards_colour)
        self.swappers = self._where(rules.moves_hands)
        self.fitting = cache(self._fitting)
        self.stacking_on = cache(self._stacking_on)

    def of(self, cards: Iterable[Card], besides: CardSet = 0) -> CardSet:
        """A copy of each card, added to `besides`."""
        found, copies_of = besides, self.copies_of
        for card in cards:
            free = copies_of[card] & ~found
            found |= free & -free  # The lowest bit.
        return found

    def _fitting(self, top: Card, colour: Colour | None) -> CardSet:
        return self._where(fitting(top, colour).__contains__)

    def _stacking_on(self, top: Card, colour: Colour | None) -> CardSet:
        return self._where(lambda card: self._rules.stacks_on(card, top, colour))

    def _coloured(self, colour: Colour | None) -> CardSet:
        return self._where(lambda card: COLOUR[card] == colour)

    def _alike(self, face: Face) -> CardSet:
        return self._with_face(lambda other: other is face)

    def _with_face(self, test: Callable[[Face], object]) -> CardSet:
        return self._where(lambda card: test(FACE[card]))

    def _where(self, test: Callable[[Card], object]) -> CardSet:
        return sum(copies for card, copies in self.copies_of.items() if test(card))


card_sets = lru_cache(maxsize=32)(CardSets)
