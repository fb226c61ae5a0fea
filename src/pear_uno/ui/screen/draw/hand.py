"""The player's own cards, as large as they fit.

A playable card stands higher than the rest, with a dot beneath it; the chosen one has an arrow.
"""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pear_uno.fsm.cards import Card
from pear_uno.ui.model.controls import Controls
from pear_uno.ui.screen.paint import cards
from pear_uno.ui.screen.paint.box import Box, visible_range
from pear_uno.ui.screen.paint.cards import (
    CHIP,
    LABEL_WIDTH,
    SMALL,
    Size,
    paint_back,
    paint_card,
    paint_shadow,
)
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span
from pear_uno.ui.screen.paint.tones import BRIGHT, DARK, GOLD, MUTED, PEAR
from pear_uno.ui.words.screen.table import SeatWords

_SIZES = (cards.HUGE, cards.LARGE, cards.MEDIUM, SMALL)


class _Slot(NamedTuple):
    number: int
    card: Card
    chosen: bool
    playable: bool
    dull: bool
    fresh: bool


def draw_hand(grid: Grid, box: Box, controls: Controls) -> list[Box]:
    """Gives the places of the cards that were just drawn."""
    slots = list(_slots(controls))
    if not slots:
        return []
    for size in _SIZES:
        across = (box.w - size.w) // LABEL_WIDTH + 1
        rows = math.ceil(len(slots) / across)
        if rows * (size.h + 1) <= box.h:
            return _draw_fans(grid, box, slots, size, rows)
    _draw_chips(grid, box, slots, controls.cursor)
    return []


def draw_face_down(grid: Grid, box: Box, count: int) -> None:
    size = next((size for size in _SIZES if size.h < box.h), None)
    if size and count:
        count = min(count, (box.w - size.w) // 2 + 1)
        for x in _columns(grid, box, size, count):
            paint_back(grid, size.at(x, box.centred(box.w, size.h).y))


def _slots(controls: Controls) -> Iterator[_Slot]:
    playable, fresh = controls.playable, Counter(controls.view.fresh)
    for number, card in enumerate(controls.cards):
        fits = card in playable
        dull = controls.my_turn and controls.view.colour is not None and not fits
        yield _Slot(number, card, number == controls.cursor, fits, dull, fresh[card] > 0)
        fresh[card] -= 1


def _columns(grid: Grid, box: Box, size: Size, count: int) -> range:
    step = min(size.w + 1, (box.w - size.w) // max(count - 1, 1))
    start = box.in_line_with(grid.table_top, size.w + step * (count - 1)).x
    return range(start, start + step * count, step)


def _draw_fans(grid: Grid, box: Box, slots: list[_Slot], size: Size, rows: int) -> list[Box]:
    fresh = []
    lift = rows * (size.h + 2) <= box.h
    pitch = size.h + 1 + lift
    across = math.ceil(len(slots) / rows)
    top = box.centred(box.w, rows * pitch).y + lift
    for row in range(rows):
        fan = slots[row * across : (row + 1) * across]
        columns = _columns(grid, box, size, across)
        for x, slot in zip(columns, fan, strict=False):
            rest = size.at(x, top + row * pitch)
            place = rest.moved(0, -(lift and slot.playable))
            showing = size.w if slot is fan[-1] else min(columns.step, size.w)
            covered = size.w - showing
            paint_card(grid, place, slot.card, dull=slot.dull, chosen=slot.chosen, covered=covered)
            if columns.step <= size.w and slot is not fan[0]:
                paint_shadow(grid, place)
            if slot.fresh:
                fresh.append(place)
                grid.text(x + 1, place.y, SeatWords().new_card, DARK, BRIGHT)
            mark = "▲".center(showing, "━") if slot.chosen else "•" * slot.playable
            under = Box(x, place.bottom, showing)
            grid.write(under, Span(mark, PEAR if slot.playable else MUTED), "centre")
            grid.spot(Box(x, place.y, size.w, rest.bottom - place.y + 1), ("card", slot.number))
    return fresh


def _draw_chips(grid: Grid, box: Box, slots: list[_Slot], cursor: int) -> None:
    """The last resort: a card to five cells, and rows that scroll."""
    across = (box.w - 1) // CHIP.w
    rows = math.ceil(len(slots) / across)
    shown = visible_range(rows, box.h, cursor // across)
    place = box.centred(across * CHIP.w + 1, len(shown))
    for y, row in enumerate(shown, place.y):
        for column, slot in enumerate(slots[row * across : (row + 1) * across]):
            x = place.x + column * CHIP.w
            paint_card(grid, Box(x + 1, y, CHIP.w - 1), slot.card, dull=slot.dull)
            mark = "▶" if slot.chosen else "•" if slot.playable else "+" if slot.fresh else " "
            grid.text(x, y, mark, PEAR if slot.playable else GOLD if slot.fresh else MUTED)
            grid.spot(CHIP.at(x, y), ("card", slot.number))
    for more, arrow, y in ((shown.start, "↑", 0), (rows - shown.stop, "↓", -1)):
        if more:
            edge = Box(box.right - 2 - y, place.row(y).y, 1)
            grid.spot(grid.write(edge, Span(arrow, PEAR)), "right" if y else "left")
