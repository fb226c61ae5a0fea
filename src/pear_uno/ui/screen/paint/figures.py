"""Big figures and big letters. A cell holds two square pixels, one above the other."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import pyfiglet

from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.tones import FAINT, Tone

LETTER_HEIGHT = 6

_SHEETS = {
    "0 1 2 3 4 5 6 7 8 9": """
        .###. ..##. ####. ####. ##.## ##### .###. ##### .###. .###.
        ##.## .###. ...## ...## ##.## ##... ##... ...## ##.## ##.##
        ##.## ..##. ..##. .###. ##.## ####. ####. ..##. .###. ##.##
        ##.## ..##. .##.. ...## ##### ...## ##.## .##.. ##.## .####
        ##.## ..##. ##... ...## ...## ...## ##.## .##.. ##.## ...##
        .###. .#### ##### ####. ...## ####. .###. .##.. .###. .###.
    """,
    "+ +2 +4 Skip": """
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
# Six rows of pixels cannot hold two arrows, so at the usual size they are drawn with lines.
_DRAWN = {"Reverse": ("┏━━━▶", "┃   ┃", "◀━━━┛")}
# At twice the size, for those whose curves and slopes doubling would spoil.
_FINE_SHEETS = {
    "Skip Reverse wheel": """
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
        name: [row.split()[place] for row in sheet.strip().splitlines()]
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
    if scale == 2 and names[0] in _FINE:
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
    rows = figure(names, 2)
    if len(rows) > box.h or len(rows[0]) > box.w:
        rows = figure(names, 1)
    place = box.centred(len(rows[0]), len(rows))
    for y, row in enumerate(rows, place.y):
        grid.text(place.x, y, row, ink)


def paint_lettering(grid: Grid, box: Box, parts: Sequence[tuple[str, Tone]]) -> bool:
    """In the middle of the box. False, with nothing painted, if it does not fit."""
    font = "ansi_shadow" if grid.look.unicode else "standard"
    blocks = [(_letter_rows(text, font), ink) for text, ink in parts]
    size = sum(len(rows[0]) for rows, _ in blocks)
    if size > box.w or box.h < LETTER_HEIGHT:
        return False
    x, top, _, _ = box.centred(size, LETTER_HEIGHT)
    for rows, ink in blocks:
        for y, row in enumerate(rows, top):
            grid.text(x, y, row, ink)
            for shadow in re.finditer("[═║╔╗╚╝]+", row):
                grid.text(x + shadow.start(), y, shadow[0], FAINT)
        x += len(rows[0])
    return True


@lru_cache(64)
def _letter_rows(text: str, font: str) -> list[str]:
    rows = _font(font).renderText(text).split("\n")[:LETTER_HEIGHT]
    return [row.ljust(max(map(len, rows))) for row in rows]


@cache
def _font(name: str) -> pyfiglet.Figlet:
    return pyfiglet.Figlet(name, width=1000)
