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
