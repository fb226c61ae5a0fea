"""Cards as pictures. The page holds each suit and each face once, and a card refers to two of them.

Signs are strokes from `art.svg` and never text, since fonts differ from phone to phone.
"""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from htpy import Element, Node, g, span, svg, use
from markupsafe import Markup

from pear_uno.fsm.cards import ALL_COLOURS, COLOUR, FACE, Card, Colour, Side
from pear_uno.fsm.editions.edition import NUMBERS
from pear_uno.fsm.rules import Rules
from pear_uno.ui.words.cards import FACES, card_name, sample_cards
from pear_uno.ui.words.sentence import all_of

_CARD_BOX = "-50 -72 100 144"
_SQUARE = "-50 -50 100 100"
_SIGN_WIDTH = 54


@cache
def card(code: Card, side: Side = "light") -> Markup:
    """Whatever holds it says its name."""
    suit = COLOUR[code] or "W"
    picture = svg(class_=["card", suit, {"dark": side == "dark"}], viewBox=_CARD_BOX)
    return Markup(picture[use(href=f"#suit-{suit}"), use(href=f"#face-{FACE[code].rank}")])


@cache
def card_back() -> Markup:
    return Markup(svg(".card.back", viewBox=_CARD_BOX)[use(href="#pear")])


@cache
def icon(name: str, kind: str = "icon") -> Markup:
    return Markup(svg(class_=kind, viewBox=_SQUARE, aria_hidden="true")[use(href=f"#{name}")])


def shape(colour: Colour) -> Markup:
    return icon(f"shape-{colour}", "shape")


def other_side(side: Side) -> Side:
    return "light" if side == "dark" else "dark"


def strip(cards: Iterable[Card], side: Side) -> Node:
    """Small cards in a row."""
    if not (cards := tuple(cards)):
        return None
    row = span(".strip", role="img", aria_label=all_of(map(card_name, cards)))
    return row[(card(code, side) for code in cards)]


def fan(rules: Rules, waiting: bool = False) -> Element:
    """Five cards that show what a game is like."""
    light = rules.edition.deck
    numbers = (NUMBERS[2 * place + 1].card(colour) for place, colour in enumerate(light.colours))
    shown = [*sample_cards(rules), *numbers][:5]
    return span(class_=["fan", {"waiting": waiting}], aria_hidden="true")[
        (card(code, "light" if code in light.faces else "dark") for code in shown)
    ]


@cache
def art() -> Markup:
    drawn = files("pear_uno.ui.phone").joinpath("static", "art.svg").read_text("utf-8")
    signs = set(re.findall(r'id="sign-(.+?)"', drawn))
    return Markup(
        svg("#art", aria_hidden="true")[
            Markup(re.sub(r"<!--.*?-->|</?svg.*?>|\n", "", drawn)),
            Element("defs")[
                map(_suit, (*ALL_COLOURS, "W")),
                (_face(face.rank, look.figure, signs) for face, look in FACES.items()),
            ],
        ]
    )


def _suit(suit: str) -> Element:
    return g(id=f"suit-{suit}")[
        use(".mark", href=f"#shape-{suit}", transform="translate(0 9)scale(.92)"),
        use(".pip", href=f"#shape-{suit}", transform="translate(34 56)scale(.2)"),
    ]


def _face(rank: int, figure: str, signs: set[str]) -> Node:
    """The figure is drawn large in the middle, and again in the corner."""
    inked = f"#inked-{rank}"
    return [
        g(id=f"figure-{rank}")[_figure(figure, signs)],
        g(id=inked[1:])[
            use(".edge", href=f"#figure-{rank}", y=2), use(".ink", href=f"#figure-{rank}")
        ],
        g(id=f"face-{rank}")[
            use(href=inked, transform="translate(0 9)scale(.72)"),
            use(href=inked, transform="translate(-27 -50)scale(.35)"),
        ],
    ]


def _figure(figure: str, signs: set[str]) -> Node:
    """One sign, or a row of them as in "+10", or one row over another as in "reverse +4"."""
    if (whole := figure.replace(" ", "-")) in signs:
        return use(href=f"#sign-{whole}")
    upper, _, lower = figure.partition(" ")
    if lower:
        return [
            g(transform="translate(0 -30)scale(.75)")[_figure(upper, signs)],
            g(transform="translate(0 36)scale(.8)")[_figure(lower, signs)],
        ]
    return g(transform="scale(.88)" if len(figure) < 3 else "scale(.72)")[
        (
            use(href=f"#sign-{sign}", x=(2 * place + 1 - len(figure)) * _SIGN_WIDTH // 2)
            for place, sign in enumerate(figure)
        )
    ]
