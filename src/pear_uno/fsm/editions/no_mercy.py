"""`no-mercy`: the 168 cards of UNO Show 'Em No Mercy, where 25 in a hand put a player out."""

from pear_uno.fsm.editions.classic import COLOURS, DRAW_TWO, REVERSE, SKIP
from pear_uno.fsm.editions.edition import NUMBERS, Deck, Edition, Face

DRAW_FOUR = Face(15, penalty=4)
SKIP_EVERYONE = Face(16, skips_everyone=True)
DISCARD_ALL = Face(17, discards_colour=True)
WILD_REVERSE_FOUR = Face(18, wild=True, penalty=4, reverses=True)
WILD_DRAW_SIX = Face(19, wild=True, penalty=6)
WILD_DRAW_TEN = Face(20, wild=True, penalty=10)
ROULETTE = Face(21, wild=True, roulette=True)

_ACTIONS = [SKIP, REVERSE, DRAW_TWO, DISCARD_ALL] * 3 + [DRAW_FOUR, SKIP_EVERYONE] * 2
_WILDS = [WILD_REVERSE_FOUR, ROULETTE] * 8 + [WILD_DRAW_SIX, WILD_DRAW_TEN] * 4

NO_MERCY = Edition(
    deck=Deck(COLOURS, in_each_colour=[*NUMBERS * 2, *_ACTIONS], wilds=_WILDS),
    points=dict.fromkeys(_ACTIONS, 20) | dict.fromkeys(_WILDS, 50),
    opens_with=NUMBERS,
    max_players=6,
    usual_target=1000,
    includes=("stacking", "seven-zero", "draw-to-match", "forced-play", "no-challenge"),
    excludes=("mixed-stacking",),
    stacks_upwards=True,
    out_at=25,
    out_points=250,
)
