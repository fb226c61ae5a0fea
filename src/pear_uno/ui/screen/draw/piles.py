"""The middle of the table: the two piles, the colour, the direction and a pending stack."""

from collections.abc import Sequence
from typing import NamedTuple

from pear_uno.fsm.cards import Card
from pear_uno.fsm.view import View
from pear_uno.ui.screen.paint.box import Box, along
from pear_uno.ui.screen.paint.cards import HUGE, LARGE, MEDIUM, SMALL, paint_back, paint_card
from pear_uno.ui.screen.paint.figures import paint_figure
from pear_uno.ui.screen.paint.grid import Grid, Look
from pear_uno.ui.screen.paint.spans import (
    Span,
    TextLine,
    first_that_fits,
    fit,
    line_width,
    shorten,
    wrap,
)
from pear_uno.ui.screen.paint.tones import ALARM, BACK, BRIGHT, CHALK, MUTED, PEAR, RAISED, SUITS
from pear_uno.ui.words.cards import colour_name
from pear_uno.ui.words.screen.table import PileWords


class Landing(NamedTuple):
    """The top card, on its way from a player."""

    source: Box
    flown: float  # From 0 to 1.


def draw_piles(
    grid: Grid, felt: Box, view: View, pile: Sequence[Card] = (), landing: Landing | None = None
) -> Box:
    """Gives the draw pile's place. `pile` is the last few cards, which peep from under the top."""
    size = HUGE if felt.h >= 20 and felt.w >= 80 else LARGE if felt.h >= 9 else MEDIUM
    gap = max(size.w // 3, 12 - size.w)  # The words beneath need twelve columns.
    middle = felt.centred(2 * size.w + gap, size.h + 2)
    stock = size.at(middle.x, middle.y + 1)
    top = stock.moved(size.w + gap, 0)

    words = PileWords()
    way = words.clockwise if view.direction == 1 else f"{words.anticlockwise} "
    grid.write(stock.moved(0, -1).inset(-4), Span(way, CHALK), "centre")
    grid.write(top.moved(0, -1).inset(-2), colour_tag(view, grid.look), "centre")

    if view.pending:
        _draw_penalty(grid, stock, view)
    elif view.draw_pile:
        paint_back(grid, stock)
    else:
        grid.frame(stock, CHALK)
    grid.spot(stock, "d")
    grid.write(stock.row(size.h).inset(-2), Span(words.to_draw(view.draw_pile), CHALK), "centre")

    for shift, card in list(enumerate(reversed(pile)))[:0:-1]:
        paint_card(grid, top.moved(shift, 0), card, dull=True)
    grid.write(top.row(size.h).inset(-2), Span(words.played(view.discard_pile), CHALK), "centre")
    if landing:
        top = along(landing.source, top, landing.flown, *size)
    paint_card(grid, top, view.top, named=view.colour)
    return stock


def draw_small_piles(
    grid: Grid, box: Box, view: View, names: Sequence[str], last: TextLine, badge: TextLine
) -> Box:
    """Gives the draw pile's place. The seats are no ring, so it says who is next, or `badge`."""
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
    side = box.split_columns(2 * size.w + 2)[1]
    side, words, tag = side.centred(side.w, 3), PileWords(), colour_tag(view, grid.look)
    after = names[((view.turn or 0) + view.direction) % len(names)]
    beside = badge or [Span(words.next.format(name=after), MUTED)]
    grid.write(side, fit([tag, Span(" "), *beside], side.w))
    told = wrap(last, side.w, indent=1)
    if len(told) > 1:
        rest = [span for line in told[1:] for span in (*line, Span(" "))][:-1]
        grid.lines(side.split_rows(1)[1], [told[0], fit(rest, side.w)])
        return stock
    name = "" if view.seat is None else f" {shorten(names[view.seat], 10)} "
    own = [Span(name, BRIGHT, RAISED), Span(" ")] * bool(name)
    counts = [words.to_draw(view.draw_pile), words.played(view.discard_pile)]
    text = first_that_fits([", ".join(counts), counts[0]], side.w - line_width(own))
    grid.lines(side.split_rows(1)[1], [[*own, Span(text, MUTED)], last])
    return stock


def colour_tag(view: View, look: Look) -> Span:
    suit = SUITS[view.colour]
    name = colour_name(view.colour).upper() if view.colour else PileWords().any_colour
    return Span(f" {name} " if look.colours > 1 else f"[{name}]", suit.ink, suit.paper)


def _draw_penalty(grid: Grid, stock: Box, view: View) -> None:
    """It takes the draw pile's place, since that is what drawing now means."""
    pending, words = view.pending, PileWords()
    figures = ("+", str(pending)) if pending < 10 else tuple(str(pending))
    extra = (2 if pending < 10 else 4) * max(stock.w // LARGE.w, 1)
    box = Box(stock.x - extra, stock.y, stock.w + extra, stock.h)
    grid.fill(box, ALARM)
    grid.frame(box, BRIGHT, heavy=True)
    inside = box.inset(1, 1)
    grid.write(
        inside, Span(words.stack if view.rules.stacking else words.penalty, BRIGHT), "centre"
    )
    if grid.look.unicode and box.h >= LARGE.h:
        paint_figure(grid, inside.inset(0, 1), figures, BRIGHT)
    grid.write(inside.row(-1), Span(words.take.format(count=pending), BRIGHT), "centre")
    if not (grid.look.unicode and box.h >= LARGE.h):
        grid.write(inside.centred(inside.w, 1), Span(f"+{pending}", BRIGHT), "centre")
