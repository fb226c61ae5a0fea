"""Cards and colours by name."""

from pear_uno.fsm.cards import COLOUR, DRAW_FOUR, DRAW_TWO, RANK, REVERSE, SKIP, WILD, Card, Colour
from pear_uno.ui.words.language import _


def colour_name(colour: Colour) -> str:
    return {"R": _("red"), "Y": _("yellow"), "G": _("green"), "B": _("blue")}[colour]


def rank_name(card: Card) -> str:
    names = {
        SKIP: _("Skip"),
        REVERSE: _("Reverse"),
        DRAW_TWO: "+2",
        WILD: _("Wild"),
        DRAW_FOUR: "+4",
    }
    return names.get(RANK[card], str(RANK[card]))


def card_name(card: Card) -> str:
    """`R10` is "Red Skip"."""
    rank = rank_name(card)
    match COLOUR[card]:
        case "R" if RANK[card] == REVERSE:  # In some languages the colour agrees with the noun.
            return _("Red Reverse")
        case "Y" if RANK[card] == REVERSE:
            return _("Yellow Reverse")
        case "R":
            return _("Red {rank}").format(rank=rank)
        case "Y":
            return _("Yellow {rank}").format(rank=rank)
        case "G":
            return _("Green {rank}").format(rank=rank)
        case "B":
            return _("Blue {rank}").format(rank=rank)
        case None:
            return rank if RANK[card] == WILD else _("Wild +4")
