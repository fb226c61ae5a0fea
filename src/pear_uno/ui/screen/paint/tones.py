"""Every colour, as it is shown in 256 colours, in 16 and in none.

In colour the screen paints its own background, so a light terminal and a dark one look alike.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

from pear_uno.fsm.cards import Colour


@dataclass(frozen=True, eq=False)
class Tone:
    """Serves as ink or as paper."""

    high: int  # Its number among the 256.
    ink: str = "light gray"  # Its stand-ins among the 16.
    paper: str = "black"
    bold: bool = False  # As ink.
    loud: bool = False  # As paper, without colour: reverse video.
    lined: bool = False  # As paper, where there is no grey to set it off: underlined.


Style: TypeAlias = tuple[Tone, Tone]  # Ink and paper: what urwid calls a display attribute.

BACKDROP = Tone(233, "black")
PANEL = Tone(235, "black")
RAISED = Tone(238, "dark gray")
FIELD = Tone(238, lined=True)

BRIGHT = Tone(231, "white", "light gray", bold=True, loud=True)
TEXT = Tone(253)
MUTED = Tone(246)
FAINT = Tone(240, "dark gray")
DARK = Tone(16, "black", bold=True)
CHALK = Tone(152)  # Writing on the felt.

PEAR = Tone(149, "light green", "light green", bold=True, loud=True)
GOLD = Tone(221, "yellow", "yellow", bold=True, loud=True)
SILVER = Tone(251, "light gray", "light gray", loud=True)
BRONZE = Tone(173, "brown", "brown", loud=True)
WARNING = Tone(210, "light red", bold=True)
ALARM = Tone(161, "light magenta", "dark magenta", bold=True, loud=True)
TALK = Tone(117, "light cyan", "light cyan", loud=True)
IVORY = Tone(255, "white", "white")
CRIMSON = Tone(160, "dark red", bold=True)


class Cloth(NamedTuple):
    """The tones of a table top."""

    felt: Tone
    rim: Tone


GREEN_CLOTH = Cloth(Tone(23, "dark green"), Tone(94, "brown"))
NIGHT_CLOTH = Cloth(Tone(17, "light magenta"), Tone(93))  # For the dark side.
HOT_CLOTH = Cloth(Tone(52, "light red"), Tone(202))  # Under a very large stack.


@dataclass(frozen=True)
class Suit:
    """The tones of one colour of card."""

    paper: Tone
    ink: Tone
    dull_paper: Tone  # While the card cannot be played.
    dull_ink: Tone
    word: Tone  # The colour's name on a dark ground.
    small_print: Tone  # On the card's own paper.


def _suit(name: str, paper: int, dull_paper: int, dull_ink: int, word: int) -> Suit:
    light, dark = (name, name) if name == "yellow" else (f"light {name}", f"dark {name}")
    return Suit(
        paper=Tone(paper, light, dark),
        ink=DARK if name == "yellow" else BRIGHT,
        dull_paper=Tone(dull_paper),
        dull_ink=Tone(dull_ink, light),
        word=Tone(word, light, bold=True),
        small_print=Tone(16, "black") if name == "yellow" else Tone(231, "white"),
    )


def _dark_suit(
    basic: str, basic_ink: str, paper: int, dull_paper: int, dull_ink: int, word: int
) -> Suit:
    """Printed in black, except on the dark magenta that stands for purple among 16 colours."""
    ink = Tone(16, "white", bold=True) if basic == "dark magenta" else DARK
    return Suit(
        paper=Tone(paper, basic_ink, basic),
        ink=ink,
        dull_paper=Tone(dull_paper),
        dull_ink=Tone(dull_ink, basic_ink),
        word=Tone(word, basic_ink, bold=True),
        small_print=ink,
    )


SUITS: dict[Colour | None, Suit] = {
    "R": _suit("red", 160, 52, 174, 203),
    "Y": _suit("yellow", 220, 136, 222, 220),
    "G": _suit("green", 28, 22, 108, 77),
    "B": _suit("blue", 26, 17, 104, 75),
    "P": _dark_suit("light red", "light magenta", 205, 89, 175, 212),
    "T": _dark_suit("dark cyan", "light cyan", 44, 23, 73, 44),
    "O": _dark_suit("brown", "brown", 208, 94, 179, 208),
    "V": _dark_suit("dark magenta", "dark magenta", 135, 54, 140, 141),
    None: Suit(Tone(236), BRIGHT, Tone(234), MUTED, BRIGHT, TEXT),
}
BACK = Tone(16, "black")


@cache
def in_shadow(tone: Tone) -> Tone:
    """A dark grey, as light as the tone was: for what lies behind a dialog."""
    if tone.high >= 232:
        light = (tone.high - 232) / 23
    else:
        cube = tone.high - 16
        light = (0.3 * (cube // 36) + 0.55 * (cube // 6 % 6) + 0.15 * (cube % 6)) / 5
    return Tone(232 + round(9 * light**0.8), "dark gray")
