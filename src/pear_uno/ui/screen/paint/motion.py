"""Things that move or pass. Each asks for its next frame, so a still screen draws none."""

from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid

FRAME_SECONDS = 1 / 30


def progress(grid: Grid, start: float, seconds: float) -> float:
    """From 0 to 1. For a player who wants less motion, everything has already arrived."""
    if not grid.look.motion or grid.now >= start + seconds:
        return 1.0
    grid.redraw_at(max(start, grid.now + FRAME_SECONDS))
    return max(grid.now - start, 0) / seconds


def lasts(grid: Grid, start: float, seconds: float) -> bool:
    """Whether something that stands still for `seconds` is still to be shown."""
    if showing := grid.now < start + seconds:
        grid.redraw_at(start + seconds)
    return showing


def along(source: Box, target: Box, share: float, w: int, h: int) -> Box:
    """A box on its way from the middle of one to the middle of the other. It slows as it lands."""
    left = (1 - share) ** 2
    x, y = target.x + (target.w - w) / 2, target.y + (target.h - h) / 2
    from_x, from_y = source.x + (source.w - w) / 2, source.y + (source.h - h) / 2
    return Box(round(x + (from_x - x) * left), round(y + (from_y - y) * left), w, h)
