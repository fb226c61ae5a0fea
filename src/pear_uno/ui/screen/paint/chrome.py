"""What every page is made of: a title bar, a bar of keys, panels, buttons and the table's felt."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid, Look, Press
from pear_uno.ui.screen.paint.spans import Span, TextLine, line_width, width
from pear_uno.ui.screen.paint.tones import (
    BACKDROP,
    BRIGHT,
    DARK,
    FAINT,
    GREEN_CLOTH,
    MUTED,
    PANEL,
    PEAR,
    TEXT,
    Cloth,
    Tone,
)
from pear_uno.ui.words.language import pgettext

SMALLEST = (39, 11)
_STEADY_WIDTH = 78


class Tip(NamedTuple):
    """One entry in the bar of keys. A click on it presses the key."""

    key: str
    does: str
    need: int = 1  # When the bar is too narrow, the least needed go first.

    def line(self, look: Look) -> TextLine:
        return [Span(key_name(self.key, look.unicode), PEAR), Span(f" {self.does}", TEXT)]


def key_name(key: str, unicode: bool) -> str:
    """In ASCII, ^v would read as Ctrl-V, and < > as keys of their own."""
    match key:
        case "enter":
            return pgettext("key", "Enter")
        case "esc":
            return pgettext("key", "Esc")
        case "home":
            return pgettext("key", "Home")
        case "end":
            return pgettext("key", "End")
        case "↑↓" if not unicode:
            return pgettext("key", "Up/Down")
        case "←→" if not unicode:
            return pgettext("key", "Left/Right")
        case "←" if not unicode:
            return pgettext("key", "Left")
        case "→" if not unicode:
            return pgettext("key", "Right")
    return key


def help_and_quit() -> list[Tip]:
    return [Tip("?", pgettext("footer", "help"), 3), Tip("q", pgettext("footer", "quit"), 2)]


def back_tip() -> Tip:
    return Tip("esc", pgettext("footer", "back"), 2)


def is_compact(grid: Grid) -> bool:
    return grid.box.w < 58 or grid.box.h < 21


def has_title_bar(grid: Grid) -> bool:
    return grid.box.h >= 14


def paint_bars(
    grid: Grid, title: str, tips: Sequence[Tip], aside: TextLine = (), steady: bool = False
) -> Box:
    """Gives the room between them. A short screen does without the title bar."""
    paint_keys(grid, tips, steady)
    body = grid.box.split_rows(-1)[0]
    if not has_title_bar(grid):
        return body
    bar, body = body.split_rows(1)
    grid.fill(bar, PANEL)
    taken = grid.write(bar.inset(1), aside, "right") if line_width(aside) < bar.w // 2 else None
    room = bar.split_columns(taken.x - 1)[0] if taken else bar
    grid.write(room, [Span(" pear-uno ", DARK, PEAR), Span(f" {title}", TEXT)])
    return body


def paint_keys(grid: Grid, tips: Sequence[Tip], steady: bool = False, row: int = -1) -> None:
    """`steady` keeps the last tips in their places while those before them come and go."""
    bar = grid.box.row(row)
    grid.fill(bar, PANEL)
    grid.spot(bar, "")
    kept, lines = list(tips), {tip: tip.line(grid.look) for tip in tips}
    while (spare := bar.w - sum(line_width(lines[tip]) for tip in kept)) < 2 * len(kept) - 2:
        kept.remove(min(reversed(kept), key=lambda tip: tip.need))
    gap = 2 if steady else min(spare // max(len(kept) - 1, 1), 3)
    spare -= gap * (len(kept) - 1)
    x = max(spare - max(bar.w - _STEADY_WIDTH, 0) // 2, 0) if steady else spare // 2
    for tip in kept:
        place = grid.write(bar.split_columns(x)[1], lines[tip])
        grid.spot(place, tip.key)
        x = place.right + gap


def paint_panel(grid: Grid, box: Box, title: str, edge: Tone = FAINT) -> Box:
    """Gives the room inside."""
    grid.fill(box, PANEL)
    grid.frame(box, edge)
    if title:
        grid.write(box.inset(2), Span(f" {title} ", BRIGHT))
    return box.inset(2, 1)


def paint_button(grid: Grid, row: Box, text: str, key: Press, paper: Tone = PEAR) -> None:
    padding = " " * max(min((row.w - width(text)) // 2, 2), 0)
    if row.h:
        grid.spot(grid.write(row, Span(padding + text + padding, DARK, paper), "centre"), key)


def paint_meter(grid: Grid, row: Box, share: float, ink: Tone = PEAR) -> None:
    filled = round(row.w * min(share, 1))
    grid.write(row, [Span("━" * filled, ink), Span("─" * (row.w - filled), FAINT)])


def dotted(*parts: str, ink: Tone = MUTED) -> Span:
    return Span(" · ".join(part for part in parts if part), ink)


def paint_felt(grid: Grid, box: Box, cloth: Cloth = GREEN_CLOTH) -> None:
    """Felt within a wooden rim, or just its outline on a plainer terminal."""
    if not grid.look.rich:
        grid.frame(box, cloth.felt, heavy=cloth is not GREEN_CLOTH)
        return
    for x, y, text, ink, paper in _felt_runs(box.w, box.h, cloth):
        grid.text(box.x + x, box.y + y, text, ink, paper)


def paint_backdrop(grid: Grid, room: Box) -> None:
    """A table for a lone panel to lie on, where there is the space and the colour for one."""
    if grid.look.rich and room.w >= 76 and room.h >= 20:
        paint_felt(grid, room.centred(min(room.w - 2, 110), min(room.h - 3, 28)))


@lru_cache(32)
def _felt_runs(w: int, h: int, cloth: Cloth) -> list[tuple[int, int, str, Tone, Tone]]:
    radius = min(w / 2, h) * 0.85
    rim = 1.1 if h < 20 else 2.1

    def pixel(x: int, y: int) -> Tone:
        across = max(abs(x + 0.5 - w / 2) - (w / 2 - radius), 0)
        down = max(abs(y + 0.5 - h) - (h - radius), 0)
        depth = radius - math.hypot(across, down)
        return BACKDROP if depth < 0 else cloth.rim if depth < rim else cloth.felt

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
