"""How each face and each colour is named, drawn and typed, in every front end."""

from itertools import cycle
from typing import NamedTuple

from pear_uno.fsm.cards import COLOUR, FACE, Card, Colour, Face
from pear_uno.fsm.editions import EDITIONS, classic, flip, no_mercy
from pear_uno.fsm.editions.edition import NUMBERS
from pear_uno.fsm.rules import Rules
from pear_uno.ui.words.language import N_, NP_, _, pgettext


class FaceLook(NamedTuple):
    """The words are in English. The functions below translate them."""

    name: str  # Without its colour.
    sign: str  # For a corner, after the colour's letter: at most three cells.
    ascii_sign: str
    figure: str  # The name of the picture in the middle of the card.
    typed: str  # The ways to type it, with commas between them.
    does: str = ""
    wild_name: str = ""  # In full, if `name` does not say that it is a wild.


class ColourLook(NamedTuple):
    """A colour's letter is its code, and serves as its shape in ASCII."""

    name: str
    card_name: str
    shape: str
    typed: str


def _draw(count: int, typed: str, does: str, wild_name: str = "") -> FaceLook:
    sign = f"+{count}"
    return FaceLook(sign, sign, sign, sign, typed, does, wild_name)


_NUMBER_WORDS = NP_("typed", "zero, one, two, three, four, five, six, seven, eight, nine")

FACES: dict[Face, FaceLook] = {
    **{face: FaceLook(*(str(face.rank),) * 5) for face in NUMBERS},
    classic.SKIP: FaceLook(
        name=N_("Skip"),
        sign="»",  # Not ⊘, which most fonts draw as a zero.
        ascii_sign="sk",
        figure="skip",
        typed=NP_("typed", "skip"),
        does=N_("The next player misses a turn."),
    ),
    classic.REVERSE: FaceLook(
        name=N_("Reverse"),
        sign="⇄",
        ascii_sign="rv",
        figure="reverse",
        typed=NP_("typed", "reverse"),
        does=N_("Play turns round. Between two players it is a Skip."),
    ),
    classic.DRAW_TWO: _draw(
        2,
        typed=NP_("typed", "+2, plus 2, plus two, draw 2, draw two"),
        does=N_("The next player draws two and misses a turn."),
    ),
    classic.WILD: FaceLook(
        name=N_("Wild"),
        sign="",
        ascii_sign="",
        figure="wheel",
        typed=NP_("typed", "wild"),
        does=N_("You name the colour."),
    ),
    classic.WILD_DRAW_FOUR: _draw(
        4,
        typed=NP_(
            "typed",
            "+4, plus 4, plus four, draw 4, draw four, wild +4, wild 4, wild four, wild plus 4,"
            " wild plus four, wild draw 4, wild draw four",
        ),
        does=N_("You name the colour. The next player draws four and misses a turn."),
        wild_name=N_("Wild +4"),
    ),
    no_mercy.DRAW_FOUR: _draw(
        4,
        typed=NP_("typed", "+4, plus 4, plus four, draw 4, draw four"),
        does=N_("The next player draws four and misses a turn."),
    ),
    no_mercy.SKIP_EVERYONE: FaceLook(
        name=N_("Skip Everyone"),
        sign="»»",
        ascii_sign="sa",
        figure="skip all",
        typed=NP_("typed", "skip everyone, skip all"),
        does=N_("You play again."),
    ),
    no_mercy.DISCARD_ALL: FaceLook(
        name=N_("Discard All"),
        sign="≡",
        ascii_sign="da",
        figure="discard",
        typed=NP_("typed", "discard all, discard"),
        does=N_("All your cards of its colour go with it."),
    ),
    no_mercy.WILD_REVERSE_FOUR: FaceLook(
        name=N_("Reverse +4"),
        sign="⇄4",
        ascii_sign="r4",
        figure="reverse +4",
        typed=NP_("typed", "reverse +4, reverse 4, wild reverse, wild reverse +4, wild +4"),
        does=N_(
            "You name the colour. Play turns round, and the next player owes four."
            " Between two players, you owe them."
        ),
        wild_name=N_("Wild Reverse +4"),
    ),
    no_mercy.WILD_DRAW_SIX: _draw(
        6,
        typed=NP_("typed", "+6, plus 6, plus six, draw 6, draw six, wild +6, wild 6, wild six"),
        does=N_("You name the colour. The next player draws six and misses a turn."),
        wild_name=N_("Wild +6"),
    ),
    no_mercy.WILD_DRAW_TEN: _draw(
        10,
        typed=NP_("typed", "+10, plus 10, plus ten, draw 10, draw ten, wild +10, wild 10"),
        does=N_("You name the colour. The next player draws ten and misses a turn."),
        wild_name=N_("Wild +10"),
    ),
    no_mercy.ROULETTE: FaceLook(
        name=N_("Colour Roulette"),
        sign="?",
        ascii_sign="?",
        figure="roulette",
        typed=NP_("typed", "roulette, colour roulette, color roulette, wild roulette"),
        does=N_("The next player names a colour, draws face up until it comes, and misses a turn."),
    ),
    flip.DRAW_ONE: _draw(
        1,
        typed=NP_("typed", "+1, plus 1, plus one, draw 1, draw one"),
        does=N_("The next player draws one and misses a turn."),
    ),
    flip.FLIP_OVER: FaceLook(
        # Translators: the card that turns every card over.
        name=N_("Flip"),
        sign="↕",
        ascii_sign="fl",
        figure="flip",
        typed=NP_("typed", "flip"),
        does=N_("Both piles and every hand turn over."),
    ),
    flip.WILD_DRAW_TWO: _draw(
        2,
        typed=NP_("typed", "+2, plus 2, plus two, draw 2, draw two, wild +2, wild 2, wild two"),
        does=N_("You name the colour. The next player draws two and misses a turn."),
        wild_name=N_("Wild +2"),
    ),
    flip.DRAW_FIVE: _draw(
        5,
        typed=NP_("typed", "+5, plus 5, plus five, draw 5, draw five"),
        does=N_("The next player draws five and misses a turn."),
    ),
    flip.WILD_DRAW_COLOUR: FaceLook(
        name=N_("Draw Colour"),
        sign="+?",
        ascii_sign="+?",
        figure="draw colour",
        typed=NP_("typed", "draw colour, draw color, wild draw colour, wild draw color"),
        does=N_("You name a colour. The next player draws until it comes, and misses a turn."),
        wild_name=N_("Wild Draw Colour"),
    ),
}

# Pink and teal cannot be typed as a letter, since `p` and `t` are commands.
COLOURS: dict[Colour, ColourLook] = {
    "R": ColourLook(N_("red"), N_("Red {rank}"), "●", NP_("typed", "red, r")),
    "Y": ColourLook(N_("yellow"), N_("Yellow {rank}"), "★", NP_("typed", "yellow, y")),
    "G": ColourLook(N_("green"), N_("Green {rank}"), "▲", NP_("typed", "green, g")),
    "B": ColourLook(N_("blue"), N_("Blue {rank}"), "■", NP_("typed", "blue, b")),
    "P": ColourLook(N_("pink"), N_("Pink {rank}"), "♥", NP_("typed", "pink")),
    "T": ColourLook(N_("teal"), N_("Teal {rank}"), "▼", NP_("typed", "teal")),
    "O": ColourLook(N_("orange"), N_("Orange {rank}"), "◆", NP_("typed", "orange, o")),
    "V": ColourLook(N_("purple"), N_("Purple {rank}"), "✚", NP_("typed", "purple, violet, v")),
}

# Translators: these stand apart for languages in which the colour agrees with the noun.
_WHOLE_NAMES = {"R11": N_("Red Reverse"), "Y11": N_("Yellow Reverse")}


def look_of(card: Card) -> FaceLook:
    return FACES[FACE[card]]


def label(card: Card, unicode: bool = True) -> str:
    """At most four cells: `R5`, `G+2`, `B»`, `W+10`."""
    look = look_of(card)
    return card[0] + (look.sign if unicode else look.ascii_sign)


def colour_name(colour: Colour) -> str:
    return _(COLOURS[colour].name)


def rank_name(card: Card) -> str:
    """`R10` is "Skip"."""
    return _(look_of(card).name)


def face_name(face: Face) -> str:
    """As `rank_name`, but it says that a wild is one."""
    return _(FACES[face].wild_name or FACES[face].name)


def card_name(card: Card) -> str:
    """`R10` is "Red Skip"."""
    if card in _WHOLE_NAMES:
        return _(_WHOLE_NAMES[card])
    if colour := COLOUR[card]:
        return _(COLOURS[colour].card_name).format(rank=rank_name(card))
    return face_name(FACE[card])


def sample_cards(rules: Rules) -> tuple[Card, ...]:
    """One card of each face but the numbers, to show what a game is like. Its own faces lead."""
    samples: dict[Face, Card] = {}
    for side in rules.edition.sides:
        colours = cycle(side.colours)
        for face in dict.fromkeys(side.faces.values()):
            if not face.is_number:
                samples.setdefault(face, face.card(next(colours)))
    shared = classic.CLASSIC.faces
    return tuple(samples[face] for face in sorted(samples, key=shared.__contains__))


def typed_colours() -> dict[str, Colour]:
    """Each way to type a colour, in English and in the language in use."""
    return {way: colour for colour, look in COLOURS.items() for way in _ways(look.typed)}


def typed_faces(rules: Rules | None) -> dict[str, Face]:
    """Each way to type a face. `face.card(colour)` is then its card.

    "+4" is a wild in one game and a coloured card in another, so the game in play comes first.
    """
    editions = [*reversed(EDITIONS.values()), rules.edition if rules else classic.CLASSIC]
    faces = (face for edition in editions for face in edition.faces)
    typed = {way: face for face in faces for way in _ways(FACES[face].typed)}
    return typed | dict(zip(_ways(_NUMBER_WORDS), cycle(NUMBERS)))


def _ways(typed: str) -> list[str]:
    return [way.strip() for way in f"{typed},{pgettext('typed', typed)}".split(",")]
