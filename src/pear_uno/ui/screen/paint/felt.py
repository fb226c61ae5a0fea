"""The table top: felt within a wooden rim, or just its outline on a plainer terminal."""

import math
from functools import lru_cache
from itertools import groupby

from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.tones import BACKDROP, FELT, RIM, Tone


def paint_felt(grid: Grid, box: Box) -> None:
    if not grid.look.rich:
        grid.frame(box, FELT)
        return
    for x, y, text, ink, paper in _runs(box.w, box.h):
        grid.text(box.x + x, box.y + y, text, ink, paper)


def paint_backdrop(grid: Grid, room: Box) -> None:
    """A table for a lone panel to lie on, where there is the space and the colour for one."""
    if grid.look.rich and room.w >= 76 and room.h >= 20:
        paint_felt(grid, room.centred(min(room.w - 2, 110), min(room.h - 3, 28)))


@lru_cache(8)
def _runs(w: int, h: int) -> list[tuple[int, int, str, Tone, Tone]]:
    radius = min(w / 2, h) * 0.85
    rim = 1.1 if h < 20 else 2.1

    def pixel(x: int, y: int) -> Tone:
        across = max(abs(x + 0.5 - w / 2) - (w / 2 - radius), 0)
        down = max(abs(y + 0.5 - h) - (h - radius), 0)
        depth = radius - math.hypot(across, down)
        return BACKDROP if depth < 0 else RIM if depth < rim else FELT

    runs = []
    for y in range(h):
        x = 0
        for (upper, lower), run in groupby(
            (pixel(x, 2 * y), pixel(x, 2 * y + 1)) for x in range(w)
        ):
            size = len(list(run))
            runs.append((x, y, (" " if upper is lower else "▀") * size, upper, lower))
            x += size
    return runs
