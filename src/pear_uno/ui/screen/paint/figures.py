"""Big figures and big letters. A cell holds two square pixels, one above the other."""

import math
import re
import string
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

import pyfiglet

from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid, Look
from pear_uno.ui.screen.paint.tones import FAINT, Tone

LETTER_HEIGHT = 6

_LETTERS = {*string.ascii_letters, *string.digits, *" !#&,-.?"}
_ACCENTS = {
    "\N{COMBINING ACUTE ACCENT}": "▄▀",
    "\N{COMBINING GRAVE ACCENT}": "▀▄",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "▄▀▀▄",
    "\N{COMBINING CARON}": "▀▄▄▀",
    "\N{COMBINING TILDE}": "▄▀▀▄▄▀",
    "\N{COMBINING DIAERESIS}": "▀  ▀",
}

_SHEETS = {
    "0 1 2 3 4 5 6 7 8 9": """
        .###. ..##. ####. ####. ##.## ##### .###. ##### .###. .###.
        ##.## .###. ...## ...## ##.## ##... ##... ...## ##.## ##.##
        ##.## ..##. ..##. .###. ##.## ####. ####. ..##. .###. ##.##
        ##.## ..##. .##.. ...## ##### ...## ##.## .##.. ##.## .####
        ##.## ..##. ##... ...## ...## ...## ##.## .##.. ##.## ...##
        .###. .#### ##### ####. ...## ####. .###. .##.. .###. .###.
    """,
    "+1 +5 +6 draw_colour skip_all discard roulette": """
        .....#. ....### ....### ....### .####.# ####### .####.
        .#..##. .#..#.. .#..#.. .#....# ##..### ....... ##..##
        ###..#. ###.### ###.### ###..## #...### ####### ...##.
        .#...#. .#....# .#..#.# .#...#. #...... ....... ..##..
        .....#. ......# ....#.# ....... ##...## ####### ......
        ....### ....### ....### .....#. .#####. ....... ..##..
    """,
    "+ +2 +4 skip": """
        ... ....### ....#.# #...#..
        .#. .#....# .#..#.# ##..##.
        ### ###.### ###.#.# .##..##
        .#. .#..#.. .#..### .##..##
        ... ....#.. ......# ##..##.
        ... ....### ......# #...#..
    """,
    "wheel": """
        .####.
        ######
        ######
        ######
        ######
        .####.
    """,
    "pear": """
        ....##.
        ...#...
        ..###..
        ..###..
        .#####.
        .#####.
        .#####.
        ..###..
    """,
    "person": """
        .........
        ...###...
        ..#####..
        ..#####..
        ...###...
        ..#####..
        .#######.
        .#######.
    """,
    "10 J Q K A": """
        ##..##. ..### .###. ##..# .###.
        ##.#..# ...## ##.## ##.## ##.##
        ##.#..# ...## ##.## ####. ##.##
        ##.#..# ...## ##.## ####. #####
        ##.#..# ##.## .###. ##.## ##.##
        ##..##. .###. ...## ##..# ##.##
    """,
}
# Six rows of pixels cannot hold these, so at the usual size they are drawn with characters.
_DRAWN = {
    "reverse": ("┏━━━▶", "┃   ┃", "◀━━━┛"),
    "flip": ("▲ ┃", "┃ ┃", "┃ ▼"),
    "+10": ("  █ █▀█", "+ █ █ █", "  █ █▄█"),
    "reverse +4": ("━━▶ █ █", " +  ▀▀█", "◀━━   █"),
}
# At twice the size, for those whose curves and slopes doubling would spoil.
_FINE_SHEETS = {
    "flip +10 reverse_+4": """
        ..##.....##.. ......##..#####. ...#......##..##
        .####....##.. .....###..##.##. ...##.....##..##
        ######...##.. ......##..##.##. ######....##..##
        ..##.....##.. ......##..##.##. ...##.....##..##
        ..##.....##.. ..#...##..##.##. ...#......##..##
        ..##.....##.. ..#...##..##.##. ..........######
        ..##.....##.. #####.##..##.##. ..........######
        ..##.....##.. ..#...##..##.##. ..#...........##
        ..##.....##.. ..#...##..##.##. .##.....#.....##
        ..##...###### ......##..##.##. ######.###....##
        ..##....####. ......##..##.##. .##.....#.....##
        ..##.....##.. ......##..#####. ..#...........##
    """,
    "skip reverse wheel": """
        #.....#..... .........#.. ....####....
        ##....##.... .........##. ..########..
        ###...###... ############ .##########.
        .###...###.. ############ .##########.
        ..###...###. .........##. ############
        ...###...### .........#.. ############
        ...###...### ..#......... ############
        ..###...###. .##......... ############
        .###...###.. ############ .##########.
        ###...###... ############ .##########.
        ##....##.... .##......... ..########..
        #.....#..... ..#......... ....####....
    """,
}
_FIGURES, _FINE = (
    {
        name.replace("_", " "): [row.split()[place] for row in sheet.strip().splitlines()]
        for names, sheet in sheets.items()
        for place, name in enumerate(names.split())
    }
    for sheets in (_SHEETS, _FINE_SHEETS)
)
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@cache
def figure(names: tuple[str, ...], scale: int) -> tuple[str, ...]:
    """The named figures side by side, as rows of text."""
    if scale == 1 and names[0] in _DRAWN:
        return _DRAWN[names[0]]
    if scale > 1 and names[0] in _FINE:
        rows = _FINE[names[0]]
    else:
        joined = map(".".join, zip(*(_FIGURES[name] for name in names), strict=True))
        rows = ["".join(pixel * scale for pixel in row) for row in joined for _ in range(scale)]
    return tuple(
        "".join(_HALVES[upper + lower] for upper, lower in zip(*rows[y : y + 2], strict=True))
        for y in range(0, len(rows), 2)
    )


def paint_figure(grid: Grid, box: Box, names: tuple[str, ...], ink: Tone) -> None:
    """In the middle of the box, as large as fits."""
    for scale in (3, 2, 1):
        rows = figure(names, scale)
        if len(rows) <= box.h and len(rows[0]) <= box.w:
            break
    place = box.centred(len(rows[0]), len(rows))
    for y, row in enumerate(rows, place.y):
        grid.text(place.x, y, row, ink)


def lettering_width(text: str, look: Look) -> float:
    """Infinite for text that the font cannot spell."""
    letters = unicodedata.normalize("NFD", text)
    if not all(char in _LETTERS or char in _ACCENTS for char in letters):
        return math.inf
    return len(_letter_rows(text, look.unicode)[0])


def paint_lettering(grid: Grid, box: Box, parts: Sequence[tuple[str, Tone]]) -> bool:
    """In the middle of the box. False, with nothing painted, if it does not fit.

    Accents stand in the row above the letters.
    """
    size = sum(lettering_width(text, grid.look) for text, _ in parts)
    if size > box.w or box.h < LETTER_HEIGHT:
        return False
    x, top, _, _ = box.centred(int(size), LETTER_HEIGHT)
    for text, ink in parts:
        rows = _letter_rows(text, grid.look.unicode)
        for y, row in enumerate(rows, top):
            grid.text(x, y, row, ink)
            for shadow in re.finditer("[═║╔╗╚╝]+", row):
                grid.text(x + shadow.start(), y, shadow[0], FAINT)
        if grid.look.unicode:
            _paint_accents(grid, x, top - 1, text, ink)
        x += len(rows[0])
    return True


def _paint_accents(grid: Grid, x: int, y: int, text: str, ink: Tone) -> None:
    letters = unicodedata.normalize("NFD", text)
    for place, char in enumerate(letters):
        if place and (accent := _ACCENTS.get(char)):
            end = len(_letter_rows(letters[:place], True)[0])
            w = len(_letter_rows(letters[place - 1], True)[0])
            grid.text(x + end - (w + len(accent) + 1) // 2, y, accent, ink)


@lru_cache(64)
def _letter_rows(text: str, unicode: bool) -> list[str]:
    plain = "".join(char for char in unicodedata.normalize("NFD", text) if char not in _ACCENTS)
    font = _font("ansi_shadow" if unicode else "standard")
    rows = font.renderText(plain).split("\n")[:LETTER_HEIGHT]
    return [row.ljust(max(map(len, rows))) for row in rows]


@cache
def _font(name: str) -> pyfiglet.Figlet:
    return pyfiglet.Figlet(name, width=1000)
