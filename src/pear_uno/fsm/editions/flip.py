"""`flip`: the 112 cards of UNO Flip, each with a light face and a dark one."""

from pear_uno.fsm.editions.classic import COLOURS, REVERSE, SKIP, WILD
from pear_uno.fsm.editions.edition import NUMBERS, Deck, Edition, Face
from pear_uno.fsm.editions.no_mercy import SKIP_EVERYONE

DRAW_ONE = Face(22, penalty=1)
FLIP_OVER = Face(23, flips=True)
WILD_DRAW_TWO = Face(24, wild=True, penalty=2)
DRAW_FIVE = Face(25, penalty=5)
WILD_DRAW_COLOUR = Face(26, wild=True, penalty=1, until_colour=True)

FLIP = Edition(
    deck=Deck(
        COLOURS,
        in_each_colour=[*NUMBERS[1:], DRAW_ONE, SKIP, REVERSE, FLIP_OVER] * 2,
        wilds=[WILD, WILD_DRAW_TWO] * 4,
    ),
    dark_side=Deck(
        ("P", "T", "O", "V"),
        in_each_colour=[*NUMBERS[1:], DRAW_FIVE, SKIP_EVERYONE, REVERSE, FLIP_OVER] * 2,
        wilds=[WILD, WILD_DRAW_COLOUR] * 4,
    ),
    points={
        DRAW_ONE: 10,
        DRAW_FIVE: 20,
        SKIP: 20,
        REVERSE: 20,
        FLIP_OVER: 20,
        SKIP_EVERYONE: 30,
        WILD: 40,
        WILD_DRAW_TWO: 50,
        WILD_DRAW_COLOUR: 60,
    },
    opens_with=(*NUMBERS, DRAW_ONE, SKIP, REVERSE, WILD),
)
