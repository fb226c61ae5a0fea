"""`classic`: the 108 cards of Mattel's UNO."""

from pear_uno.fsm.editions.edition import NUMBERS, Colour, Deck, Edition, Face

COLOURS: tuple[Colour, ...] = ("R", "Y", "G", "B")

SKIP = Face(10, skips=True)
REVERSE = Face(11, reverses=True)
DRAW_TWO = Face(12, penalty=2)
WILD = Face(13, wild=True)
WILD_DRAW_FOUR = Face(14, wild=True, penalty=4)

CLASSIC = Edition(
    deck=Deck(
        COLOURS,
        in_each_colour=[NUMBERS[0], *[*NUMBERS[1:], SKIP, REVERSE, DRAW_TWO] * 2],
        wilds=[WILD] * 4 + [WILD_DRAW_FOUR] * 4,
    ),
    points={SKIP: 20, REVERSE: 20, DRAW_TWO: 20, WILD: 50, WILD_DRAW_FOUR: 50},
    opens_with=(*NUMBERS, SKIP, REVERSE, DRAW_TWO, WILD),
)
