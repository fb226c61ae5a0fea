"""Hands of cards: the player's own, as large as they fit, and everyone's face up in rows."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pear_uno.fsm.cards import COLOUR, Card
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.screen.paint.box import Box, visible_range
from pear_uno.ui.screen.paint.cards import (
    CHIP,
    HUGE,
    LABEL_WIDTH,
    LARGE,
    MEDIUM,
    SMALL,
    Size,
    chip_lines,
    paint_back,
    paint_card,
    paint_shadow,
    paint_tile,
    paint_turning,
)
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, TextLine, line_width, shorten, width
from pear_uno.ui.screen.paint.tones import BRIGHT, DARK, GOLD, MUTED, PEAR
from pear_uno.ui.words.language import pgettext

_SIZES = (HUGE, LARGE, MEDIUM, SMALL)


class _Slot(NamedTuple):
    number: int
    card: Card
    chosen: bool
    playable: bool
    dull: bool
    fresh: bool


def draw_hand(grid: Grid, box: Box, me: Seat, cursor: int, turned: float) -> list[Box]:
    """Gives the places of the cards that were just drawn. `turned` is below 1 during a flip.

    A playable card stands higher than the rest, with a dot beneath it. The chosen one has an arrow.
    """
    slots = list(_slots(me, cursor))
    if not slots:
        return []
    for size in _SIZES:
        # The largest cards are worth their room only while their figures show.
        showing = size.w * 2 // 3 if size is HUGE else LABEL_WIDTH
        across = (box.w - size.w) // showing + 1
        rows = math.ceil(len(slots) / across)
        if rows * (size.h + 1) <= box.h:
            return _draw_fans(grid, box, slots, size, rows, turned)
    _draw_chips(grid, box, slots, cursor)
    return []


def draw_face_down(grid: Grid, box: Box, count: int) -> None:
    size = next((size for size in _SIZES if size.h < box.h), None)
    if size and count:
        for x in _columns(grid, box, size, min(count, (box.w - size.w) // 2 + 1)):
            paint_back(grid, size.at(x, box.centred(box.w, size.h).y))


def _slots(me: Seat, cursor: int) -> Iterator[_Slot]:
    assert me.view
    playable, fresh = me.playable, Counter(me.view.fresh)
    for number, card in enumerate(me.cards):
        fits = card in playable
        dull = me.my_turn and not me.view.naming and not fits
        yield _Slot(number, card, number == cursor, fits, dull, fresh[card] > 0)
        fresh[card] -= 1


def _columns(grid: Grid, box: Box, size: Size, count: int) -> range:
    step = min(size.w + 1, (box.w - size.w) // max(count - 1, 1))
    start = box.in_line_with(grid.table_top, size.w + step * (count - 1)).x
    return range(start, start + step * count, step)


def _draw_fans(
    grid: Grid, box: Box, slots: list[_Slot], size: Size, rows: int, turned: float
) -> list[Box]:
    fresh = []
    lift = 1 if rows * (size.h + 2) <= box.h else 0
    pitch = size.h + 1 + lift
    across = math.ceil(len(slots) / rows)
    top = box.centred(box.w, rows * pitch).y + lift
    for row in range(rows):
        fan = slots[row * across : (row + 1) * across]
        columns = _columns(grid, box, size, across)
        for x, slot in zip(columns, fan, strict=False):
            rest = size.at(x, top + row * pitch)
            place = rest.moved(0, -lift) if slot.playable else rest
            showing = size.w if slot is fan[-1] else min(columns.step, size.w)
            covered = size.w - showing
            grid.spot(Box(x, place.y, size.w, rest.bottom - place.y + 1), ("card", slot.number))
            # They turn one after another, from the left.
            if (own_turn := max(2 * turned - slot.number / len(slots), 0)) < 1:
                paint_turning(grid, place, slot.card, own_turn)
                continue
            paint_card(grid, place, slot.card, dull=slot.dull, chosen=slot.chosen, covered=covered)
            if columns.step <= size.w and slot is not fan[0]:
                paint_shadow(grid, place)
            if slot.fresh:
                fresh.append(place)
                grid.text(x + 1, place.y, pgettext("a card just drawn", "new"), DARK, BRIGHT)
            mark = "▲".center(showing, "━") if slot.chosen else "•" if slot.playable else ""
            under = Box(x, place.bottom, showing)
            grid.write(under, Span(mark, PEAR if slot.playable else MUTED), "centre")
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


class OpenHand(NamedTuple):
    name: Span
    cards: Sequence[Card]
    instead: Sequence[TextLine] = ((),)  # If there are no cards: the first of these that fits.
    figures: TextLine = ()  # On the right.


def row_height(players: int, room: int) -> int:
    return next((h for h in (LARGE.h + 1, SMALL.h) if h * players <= room), 1)


def draw_open_hands(
    grid: Grid, box: Box, hands: Sequence[OpenHand], focus: int = 0
) -> dict[int, Box]:
    """Gives the space that is left beside each hand that is in sight."""
    free = {}
    h = row_height(len(hands), box.h)
    names = min(max(width(hand.name.text) for hand in hands), box.w // 4) + 1
    figures = max(line_width(hand.figures) for hand in hands)
    shown = visible_range(len(hands), box.h // h, focus)
    for place, number in enumerate(shown):
        hand, strip = hands[number], Box(box.x, box.y + place * h, box.w, h)
        middle = strip.row((h - 1) // 2)
        grid.write(middle, hand.name._replace(text=shorten(hand.name.text, names - 1)))
        grid.write(middle, hand.figures, "right")
        room = Box(box.x + names, strip.y, box.w - names - figures - 1, h)
        if hand.cards:
            end = draw_cards(grid, room, hand.cards)
        else:
            fitting = (line for line in hand.instead if line_width(line) <= room.w)
            end = grid.write(room.row((h - 1) // 2), next(fitting, hand.instead[-1])).right
        free[number] = room.split_columns(end + 1 - room.x)[1]
    if len(shown) < len(hands):
        edge = box.row(-1 if shown.stop < len(hands) else 0)
        grid.text(box.x + names - 1, edge.y, "↓" if shown.stop < len(hands) else "↑", MUTED)
    return free


def draw_cards(grid: Grid, box: Box, cards: Sequence[Card]) -> int:
    """Gives the column after the last."""
    for size, least in ((LARGE, LABEL_WIDTH), (SMALL, SMALL.w)):
        step = min((box.w - size.w) // max(len(cards) - 1, 1), size.w + 1)
        tiles = size is SMALL and grid.look.unicode and grid.look.colours > 1
        if size.h <= box.h and step >= least:
            for place, card in enumerate(cards):
                spot = size.at(box.x + place * step, box.y + (box.h - size.h) // 2)
                if tiles and (grid.look.rich or COLOUR[card]):
                    paint_tile(grid, spot._replace(w=step - 1), card)
                else:
                    covered = max(size.w - step, 0) if place < len(cards) - 1 else 0
                    paint_card(grid, spot, card, covered=covered)
                    if place and step <= size.w:
                        paint_shadow(grid, spot)
            return box.x + (len(cards) - 1) * step + size.w
    lines = chip_lines(cards, grid.look, box.w, box.h)
    grid.lines(box.centred(box.w, len(lines)), lines)
    return box.x + max(map(line_width, lines))
