"""UNO cards. A card is its code: `R10` is a red Skip."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from pear_uno.errors import Refusal
from pear_uno.fsm.reasons import NotACard, NotAColour
from pear_uno.text import clean

Card: TypeAlias = Annotated[str, Meta(pattern=r"\A([RYGB](1[0-2]|[0-9])|W1[34])\Z")]
Colour: TypeAlias = Literal["R", "Y", "G", "B"]

SKIP, REVERSE, DRAW_TWO, WILD, DRAW_FOUR = range(10, 15)

COLOUR_NAMES: dict[Colour, str] = {"R": "red", "Y": "yellow", "G": "green", "B": "blue"}
COLOURS = tuple(COLOUR_NAMES)
RANK_NAMES = (*"0123456789", "Skip", "Reverse", "+2", "Wild", "+4")

_FACES: list[tuple[Colour | None, int]] = [
    *((colour, rank) for colour in COLOURS for rank in range(WILD)),
    (None, WILD),
    (None, DRAW_FOUR),
]
COLOUR: dict[Card, Colour | None] = {f"{colour or 'W'}{rank}": colour for colour, rank in _FACES}
RANK: dict[Card, int] = {card: int(card[1:]) for card in COLOUR}
PENALTY = {DRAW_TWO: 2, DRAW_FOUR: 4}
_FACE_CODES = {"W": "W13", "W+4": "W14", **{f"{colour}+2": f"{colour}12" for colour in COLOURS}}
_ORDER = {card: place for place, card in enumerate(COLOUR)}


def fits(card: Card, top: Card, colour: Colour | None) -> bool:
    return COLOUR[card] in (None, colour) or RANK[card] == RANK[top]


def points(cards: Iterable[Card]) -> int:
    ranks = (RANK[card] for card in cards)
    return sum(rank if rank < SKIP else 20 if rank < WILD else 50 for rank in ranks)


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def parse_card(text: str) -> Card:
    """A code, or a face as the screen writes it."""
    card = _FACE_CODES.get(text.upper(), text.upper())
    if card not in COLOUR:
        raise Refusal(NotACard(clean(text, 20)))
    return card


def parse_colour(text: str) -> Colour:
    for colour, name in COLOUR_NAMES.items():
        if text.lower() in (colour.lower(), name):
            return colour
    raise Refusal(NotAColour(clean(text, 20)))
