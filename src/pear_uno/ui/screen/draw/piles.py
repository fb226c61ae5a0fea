"""The middle of the table: the two piles, the colour, the direction and a pending stack."""

from collections.abc import Sequence
from typing import NamedTuple

from pear_uno.fsm.cards import COLOUR_NAMES, Card
from pear_uno.fsm.view import View
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import HUGE, LARGE, MEDIUM, SMALL, paint_back, paint_card
from pear_uno.ui.screen.paint.grid import Grid, Look
from pear_uno.ui.screen.paint.pixels import paint_figure
from pear_uno.ui.screen.paint.spans import Line, Span
from pear_uno.ui.screen.paint.tones import ALARM, BACK, BRIGHT, CHALK, MUTED, PEAR, SUITS


class Flight(NamedTuple):
    """The top card, on its way from a player."""

    source: Box
    flown: float  # From 0 to 1.


def draw_piles(
    grid: Grid, felt: Box, view: View, pile: Sequence[Card] = (), flight: Flight | None = None
) -> None:
    """`pile` is the last few cards that went down, for those that peep from under the top one."""
    size = HUGE if felt.h >= 20 and felt.w >= 80 else LARGE if felt.h >= 9 else MEDIUM
    gap = max(size.w // 3, 12 - size.w)  # The words beneath need twelve columns.
    middle = felt.centred(2 * size.w + gap, size.h + 2)
    stock = size.at(middle.x, middle.y + 1)
    top = stock.moved(size.w + gap, 0)

    way = "clockwise ›" if view.direction == 1 else "‹ anticlockwise "
    grid.write(stock.moved(0, -1).inset(-4), Span(way, CHALK), "centre")
    grid.write(top.moved(0, -1).inset(-1), colour_tag(view, grid.look), "centre")

    if view.pending:
        _draw_stack(grid, stock, view.pending)
    elif view.draw_pile:
        paint_back(grid, stock)
    else:
        grid.frame(stock, CHALK)
    grid.spot(stock, "d")
    grid.write(stock.row(size.h).inset(-2), Span(f"{view.draw_pile} to draw", CHALK), "centre")

    for shift, card in list(enumerate(reversed(pile)))[:0:-1]:
        paint_card(grid, top.moved(shift, 0), card, dull=True)
    grid.write(top.row(size.h).inset(-1), Span(f"{view.discard_pile} played", CHALK), "centre")
    if flight:
        source, left = flight.source, (1 - flight.flown) ** 2  # It slows as it lands.
        x, y = source.x + (source.w - top.w) / 2, source.y + (source.h - top.h) / 2
        top = top.moved(round((x - top.x) * left), round((y - top.y) * left))
    paint_card(grid, top, view.top, named=view.colour)


def draw_small_piles(grid: Grid, box: Box, view: View, last: Line) -> None:
    size = MEDIUM if box.h >= MEDIUM.h else SMALL
    box = box.centred(54, size.h)
    stock, top = size.at(box.x, box.y), size.at(box.x + size.w + 1, box.y)
    grid.spot(stock, "d")
    if view.pending:
        grid.fill(stock, ALARM)
        grid.frame(stock, BRIGHT, heavy=True)
    else:
        grid.fill(stock, BACK)
        grid.frame(stock, MUTED)
    count = Span(f"+{view.pending}", BRIGHT) if view.pending else Span(str(view.draw_pile), PEAR)
    grid.write(stock.centred(size.w - 2, 1), count, "centre")
    paint_card(grid, top, view.top, named=view.colour)
    words = box.split_columns(2 * size.w + 2)[1]
    words = words.centred(words.w, 3)
    way = "›› clockwise" if view.direction == 1 else "‹‹ anticlockwise"
    grid.write(words, [colour_tag(view, grid.look), Span(f" {way}", MUTED)])
    grid.write(words.row(1), Span(f"{view.draw_pile} to draw, {view.discard_pile} played", MUTED))
    grid.write(words.row(2), last)


def colour_tag(view: View, look: Look) -> Span:
    suit = SUITS[view.colour]
    name = COLOUR_NAMES[view.colour].upper() if view.colour else "ANY"
    return Span(f" {name} " if look.colours > 1 else f"[{name}]", suit.ink, suit.paper)


def _draw_stack(grid: Grid, stock: Box, pending: int) -> None:
    """It takes the draw pile's place, since that is what drawing now means."""
    figures = ("+", str(pending)) if pending < 10 else tuple(str(pending))
    extra = (2 if pending < 10 else 4) * (stock.w // LARGE.w)
    box = Box(stock.x - extra, stock.y, stock.w + extra, stock.h)
    grid.fill(box, ALARM)
    grid.frame(box, BRIGHT, heavy=True)
    inside = box.inset(1, 1)
    grid.write(inside, Span("STACK", BRIGHT), "centre")
    if grid.look.unicode and box.h >= LARGE.h:
        paint_figure(grid, inside.inset(0, 1), figures, BRIGHT)
    grid.write(inside.row(-1), Span(f"take {pending}", BRIGHT), "centre")
    if not (grid.look.unicode and box.h >= LARGE.h):
        grid.write(inside.centred(inside.w, 1), Span(f"+{pending}", BRIGHT), "centre")
