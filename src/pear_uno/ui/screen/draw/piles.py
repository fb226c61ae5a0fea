"""The middle of the table: the two piles, the colour, the direction and a pending stack."""

from collections.abc import Sequence
from typing import NamedTuple

from pear_uno.fsm.cards import COLOUR, Card
from pear_uno.fsm.view import View
from pear_uno.ui.screen.paint.box import Box, along
from pear_uno.ui.screen.paint.cards import (
    GIANT,
    HUGE,
    LARGE,
    MEDIUM,
    SMALL,
    Size,
    paint_back,
    paint_card,
    paint_weave,
)
from pear_uno.ui.screen.paint.figures import paint_figure
from pear_uno.ui.screen.paint.grid import Grid, Look
from pear_uno.ui.screen.paint.spans import (
    Span,
    TextLine,
    first_that_fits,
    fit,
    joined,
    line_width,
    width,
    wrap,
)
from pear_uno.ui.screen.paint.tones import (
    ALARM,
    BACK,
    BRIGHT,
    CHALK,
    GREEN_CLOTH,
    HOT_CLOTH,
    MUTED,
    NIGHT_CLOTH,
    PEAR,
    SUITS,
    Cloth,
)
from pear_uno.ui.words.cards import colour_name
from pear_uno.ui.words.language import _, ngettext, pgettext

_HOT_STACK = 10


class Landing(NamedTuple):
    """The top card, on its way from a player."""

    source: Box
    flown: float  # From 0 to 1.


def draw_piles(
    grid: Grid,
    felt: Box,
    view: View,
    pile: Sequence[Card] = (),
    landing: Landing | None = None,
    large: bool = False,
) -> Box:
    """Gives the draw pile's place. `pile` is the last few cards, which peep from under the top."""
    size = _size(felt, large)
    gap = max(size.w // 3, 12 - size.w)  # The words beneath need twelve columns.
    middle = felt.centred(2 * size.w + gap, size.h + 2)
    stock = size.at(middle.x, middle.y + 1)
    top = stock.moved(size.w + gap, 0)

    way = _("clockwise ›") if view.direction == 1 else _("‹ anticlockwise") + " "
    above = stock.row(0).moved(0, -1).inset(-4)
    grid.write(above, Span(first_that_fits([way, way.rstrip()], above.w), CHALK), "centre")
    grid.write(top.moved(0, -1).inset(-2), colour_tag(view, grid.look), "centre")

    if view.pending:
        _draw_penalty(grid, stock, view)
    elif view.draw_back:
        _draw_other_face(grid, stock, view, view.draw_back)
    elif view.draw_pile:
        paint_back(grid, stock)
    else:
        grid.frame(stock, CHALK)
    grid.spot(stock, "d")
    grid.write(stock.row(size.h).inset(-2), Span(to_draw(view), CHALK), "centre")

    for shift, card in list(enumerate(reversed(pile)))[:0:-1]:
        if card in view.rules.deck_on(view.side).faces:  # Or else it has been turned over since.
            paint_card(grid, top.moved(shift, 0), card, dull=True)
    grid.write(top.row(size.h).inset(-2), Span(_played(view), CHALK), "centre")
    if landing:
        top = along(landing.source, top, landing.flown, *size)
    paint_card(grid, top, view.top, named=view.colour)
    return stock


def _size(felt: Box, large: bool) -> Size:
    if large and felt.w >= 84 and felt.h >= 24:
        return GIANT
    least_w, least_h = (64, HUGE.h + 2) if large else (80, 20)
    if felt.w >= least_w and felt.h >= least_h:
        return HUGE
    return LARGE if felt.h >= 9 else MEDIUM


def draw_small_piles(
    grid: Grid, box: Box, view: View, notes: tuple[TextLine, TextLine, TextLine]
) -> Box:
    """Gives the draw pile's place. The notes stand by the colour, by the counts, and beneath."""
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
    count = Span(owed(view), BRIGHT) if view.pending else Span(str(view.draw_pile), PEAR)
    grid.write(stock.centred(size.w - 2, 1), count, "centre")
    if view.draw_back and not view.pending:
        _draw_other_face(grid, stock, view, view.draw_back)
    paint_card(grid, top, view.top, named=view.colour)
    side = box.split_columns(2 * size.w + 2)[1]
    side, (beside, own, last) = side.centred(side.w, 3), notes
    told, first = wrap(last, side.w, indent=1), side.row(0)
    if len(told) > 1 and len(own) > 1:  # The points stay in sight when the move needs their row.
        first, corner = first.split_columns(-min(line_width(own), side.w // 2))
        grid.spot(grid.write(corner, [*fit(own[:1], corner.w - width(own[1].text)), own[1]]), "s")
    grid.write(first, fit([colour_tag(view, grid.look), Span(" "), *beside], first.w))
    if len(told) > 1:
        grid.lines(side.split_rows(1)[1], [told[0], fit(joined(told[1:], Span(" ")), side.w)])
        return stock
    name = grid.write(side.row(1), fit(own, side.w))
    grid.spot(name, "s")
    rest = side.row(1).split_columns(name.w + 1 if own else 0)[1]
    counts = first_that_fits([f"{to_draw(view)}, {_played(view)}", to_draw(view), ""], rest.w)
    grid.write(rest, Span(counts, MUTED))
    grid.write(side.row(2), last)
    return stock


def to_draw(view: View) -> str:
    count = view.draw_pile
    return ngettext("{count} to draw", "{count} to draw", count).format(count=count)


def _played(view: View) -> str:
    count = view.discard_pile
    return ngettext("{count} played", "{count} played", count).format(count=count)


def colour_tag(view: View, look: Look) -> Span:
    suit = SUITS[view.colour]
    name = colour_name(view.colour).upper() if view.colour else pgettext("colour", "ANY")
    return Span(f" {name} " if look.colours > 1 else f"[{name}]", suit.ink, suit.paper)


def owed(view: View) -> str:
    return "+?" if view.draw_until else f"+{view.pending}"


def cloth_of(view: View) -> Cloth:
    if view.pending >= _HOT_STACK:
        return HOT_CLOTH
    return NIGHT_CLOTH if view.side == "dark" else GREEN_CLOTH


def _draw_other_face(grid: Grid, stock: Box, view: View, card: Card) -> None:
    """It is dull and has a back's weave at its foot, so it is not taken for the card to match."""
    grid.wild_colours = view.rules.deck_on("light" if view.side == "dark" else "dark").colours
    paint_card(grid, stock, card, dull=True)
    grid.wild_colours = view.colours
    if stock.h > SMALL.h:
        paint_weave(grid, stock.inset(1, 1).row(-1), SUITS[COLOUR[card]].dull_ink)


def _draw_penalty(grid: Grid, stock: Box, view: View) -> None:
    """It takes the draw pile's place, since that is what drawing now means."""
    pending = view.pending
    extra = (2 if pending < 10 else 4) * max(stock.w // LARGE.w, 1)
    box = Box(stock.x - extra, stock.y, stock.w + extra, stock.h)
    for depth in range(min(pending // 6, stock.w // 4), 0, -1):  # The cards beneath it.
        grid.fill(box.moved(depth, 0), ALARM)
        grid.frame(box.moved(depth, 0), BRIGHT)
    grid.fill(box, ALARM)
    grid.frame(box, BRIGHT, heavy=True)
    inside = box.inset(1, 1)
    grid.write(inside, Span(_("STACK") if view.rules.stacking else _("PENALTY"), BRIGHT), "centre")
    if view.draw_until:
        figures: tuple[str, ...] = ("draw colour",)
        foot = colour_tag(view, grid.look)
        foot = foot._replace(text=first_that_fits([foot.text, foot.text[1:-1]], inside.w))
    else:
        figures = ("+", str(pending)) if pending < 10 else tuple(str(pending))
        foot = Span(_("take {count}").format(count=pending), BRIGHT)
    grid.write(inside.row(-1), foot, "centre")
    if grid.look.unicode and box.h >= LARGE.h and pending < 100:
        paint_figure(grid, inside.inset(0, 1), figures, BRIGHT)
    else:
        grid.write(inside.centred(inside.w, 1), Span(owed(view), BRIGHT), "centre")
