"""`pear`: a quick game of 88 cards, in which penalties stack."""

from pear_uno.fsm.editions.classic import COLOURS, DRAW_TWO, WILD_DRAW_FOUR
from pear_uno.fsm.editions.edition import NUMBERS, Deck, Edition

PEAR = Edition(
    deck=Deck(
        COLOURS,
        in_each_colour=[NUMBERS[0], *[*NUMBERS[1:], DRAW_TWO] * 2],
        wilds=[WILD_DRAW_FOUR] * 4,
    ),
    points={DRAW_TWO: 20, WILD_DRAW_FOUR: 50},
    opens_with=NUMBERS,
    cards=5,
    max_players=4,
    includes=("stacking", "no-challenge"),
)
