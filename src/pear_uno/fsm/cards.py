"""The cards of every edition. A card is its code: `R10` is a red Skip."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from pear_uno.errors import Refusal
from pear_uno.fsm.editions import EDITIONS
from pear_uno.fsm.editions.edition import Colour as Colour
from pear_uno.fsm.editions.edition import Face as Face
from pear_uno.fsm.reasons import NotACard, NotAColour
from pear_uno.text import clean

ALL_COLOURS: tuple[Colour, ...] = get_args(Colour)
_LETTERS: dict[str, Colour] = {colour: colour for colour in ALL_COLOURS}
_ENGLISH = ("red", "yellow", "green", "blue", "pink", "teal", "orange", "purple")

FACE: dict[str, Face] = {
    card: face
    for edition in EDITIONS.values()
    for side in edition.sides
    for card, face in side.faces.items()
}
COLOUR: dict[str, Colour | None] = {card: _LETTERS.get(card[0]) for card in FACE}

_ANY_CODE = f"({'|'.join(FACE)})"
Card: TypeAlias = Annotated[str, Meta(pattern=rf"\A{_ANY_CODE}\Z")]
Cards: TypeAlias = Annotated[tuple[Card, ...], Meta(max_length=200)]
# In a deck chosen with --deck, a card may have its dark face too: `R5/P3`.
DeckCard: TypeAlias = Annotated[str, Meta(pattern=rf"\A{_ANY_CODE}(/{_ANY_CODE})?\Z")]
Side: TypeAlias = Literal["light", "dark"]

_ORDER = {
    card: 100 * (*ALL_COLOURS, None).index(COLOUR[card]) + face.rank for card, face in FACE.items()
}
_PENALTY_LABELS = {
    f"{card[0]}+{face.penalty}": card
    for card, face in FACE.items()
    if face.penalty and not (face.reverses or face.until_colour)
}
_LABELS = {"W": "W13", **_PENALTY_LABELS}


@cache
def fitting(top: Card, colour: Colour | None) -> frozenset[Card]:
    """The cards that may be played on `top` while `colour` is current."""
    return frozenset(
        card for card, face in FACE.items() if COLOUR[card] in (None, colour) or face is FACE[top]
    )


@cache
def of_colour(colour: Colour | None) -> frozenset[Card]:
    return frozenset(card for card in FACE if COLOUR[card] == colour)


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def parse_card(text: str) -> Card:
    """A code, or a label as the screen writes it."""
    card = _LABELS.get(text.upper(), text.upper())
    if card not in FACE:
        raise Refusal(NotACard(clean(text, 20)))
    return card


def parse_colour(text: str) -> Colour:
    for colour, name in zip(ALL_COLOURS, _ENGLISH, strict=True):
        if text.lower() in (colour.lower(), name):
            return colour
    raise Refusal(NotAColour(clean(text, 20)))
