"""The big figures on the cards. A cell holds two square pixels, one above the other."""

from functools import cache

from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.tones import Tone

_SHEETS = {
    "0 1 2 3 4 5 6 7 8 9": """
        .###. ..##. ####. ####. ##.## ##### .###. ##### .###. .###.
        ##.## .###. ...## ...## ##.## ##... ##... ...## ##.## ##.##
        ##.## ..##. ..##. .###. ##.## ####. ####. ..##. .###. ##.##
        ##.## ..##. .##.. ...## ##### ...## ##.## .##.. ##.## .####
        ##.## ..##. ##... ...## ...## ...## ##.## .##.. ##.## ...##
        .###. .#### ##### ####. ...## ####. .###. .##.. .###. .###.
    """,
    "+ +2 +4 Skip Reverse": """
        ... ....### ....#.# .#####. .#...#.
        .#. .#....# .#..#.# #...### ###..#.
        ### ###...# ###.#.# #..##.# .#...#.
        .#. .#..### .#..### #.##..# .#...#.
        ... ....#.. ......# ###...# .#..###
        ... ....### ......# .#####. .#...#.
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
    "10 J Q K A": """
        ##..##. ..### .###. ##..# .###.
        ##.#..# ...## ##.## ##.## ##.##
        ##.#..# ...## ##.## ####. ##.##
        ##.#..# ...## ##.## ####. #####
        ##.#..# ##.## .###. ##.## ##.##
        ##..##. .###. ...## ##..# ##.##
    """,
}
_FIGURES = {
    name: [row.split()[place] for row in sheet.strip().splitlines()]
    for names, sheet in _SHEETS.items()
    for place, name in enumerate(names.split())
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@cache
def figure(names: tuple[str, ...], scale: int) -> tuple[str, ...]:
    """The named figures side by side, as rows of text."""
    joined = (".".join(parts) for parts in zip(*(_FIGURES[name] for name in names), strict=True))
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
