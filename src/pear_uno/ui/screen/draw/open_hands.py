"""Everyone's cards face up, a row to a player: for the scores and for replays."""

from collections.abc import Sequence
from typing import NamedTuple

from pear_uno.fsm.cards import COLOUR, Card
from pear_uno.ui.screen.paint.box import Box, visible_range
from pear_uno.ui.screen.paint.cards import (
    LABEL_WIDTH,
    LARGE,
    SMALL,
    chip,
    paint_card,
    paint_shadow,
    paint_tile,
)
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, TextLine, line_width, shorten, width
from pear_uno.ui.screen.paint.tones import MUTED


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
    rows: list[list[Span]] = [[]]
    for place, card in enumerate(cards):
        label, last = chip(card, grid.look), len(rows) == box.h
        if line_width([*rows[-1], label]) > box.w - 4 * (last and place < len(cards) - 1):
            if last:
                rows[-1].append(Span(f" …{len(cards) - place}", MUTED))
                break
            rows.append([])
        rows[-1].append(label)
    grid.lines(box.centred(box.w, len(rows)), rows)
    return box.x + max(map(line_width, rows))
