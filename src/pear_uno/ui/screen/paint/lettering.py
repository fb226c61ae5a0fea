"""Words in big letters."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import pyfiglet

from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.tones import FAINT, Tone

HEIGHT = 6


def paint_lettering(grid: Grid, box: Box, parts: Sequence[tuple[str, Tone]]) -> bool:
    """In the middle of the box. False, with nothing painted, if it does not fit."""
    font = "ansi_shadow" if grid.look.unicode else "standard"
    blocks = [(_rows(text, font), ink) for text, ink in parts]
    size = sum(len(rows[0]) for rows, _ in blocks)
    if size > box.w or box.h < HEIGHT:
        return False
    x, top, _, _ = box.centred(size, HEIGHT)
    for rows, ink in blocks:
        for y, row in enumerate(rows, top):
            grid.text(x, y, row, ink)
            for shadow in re.finditer("[═║╔╗╚╝]+", row):
                grid.text(x + shadow.start(), y, shadow[0], FAINT)
        x += len(rows[0])
    return True


@lru_cache(64)
def _rows(text: str, font: str) -> list[str]:
    rows = _font(font).renderText(text).split("\n")[:HEIGHT]
    return [row.ljust(max(map(len, rows))) for row in rows]


@cache
def _font(name: str) -> pyfiglet.Figlet:
    return pyfiglet.Figlet(name, width=1000)
