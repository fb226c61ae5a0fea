"""With teams: the mark that a pair's players share, and the partner's cards."""

from collections.abc import Sequence

from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.table.log.pairs import pairs_of
from pear_uno.table.log.state import TableState
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import chip_lines
from pear_uno.ui.screen.paint.chrome import paint_panel
from pear_uno.ui.screen.paint.grid import Grid, Look
from pear_uno.ui.screen.paint.spans import Span, TextLine, shorten
from pear_uno.ui.screen.paint.tones import MUTED
from pear_uno.ui.words.language import _

PAIRS_KEY = "g"


def mark(pair: int, look: Look) -> str:
    """Shapes, since letters would read as colours and digits as cards."""
    return ("●■◆▲○" if look.unicode else "@#&%$")[pair]


def pair_mark(state: TableState, seat: SeatNumber, look: Look) -> str:
    """Empty for a seat with no partner."""
    marks = (mark(number, look) for number, pair in enumerate(pairs_of(state)) if seat in pair)
    return next(marks, "")


def marked_name(state: TableState, seat: SeatNumber, look: Look) -> str:
    return f"{pair_mark(state, seat, look)} {state.players[seat].name}".lstrip()


def partner_note(state: TableState, seat: SeatNumber) -> list[str]:
    """In the lobby: "with ann", if the seat has a partner."""
    partners = (other for pair in pairs_of(state) if seat in pair for other in pair)
    note = _("with {name}")
    return [note.format(name=state.players[other].name) for other in partners if other != seat]


def draw_partner_row(grid: Grid, row: Box, view: View) -> None:
    """The cards alone, for beside the partner's name."""
    grid.lines(row, _partner_cards(view, grid.look, row.w, 1))
    grid.spot(row, PAIRS_KEY)


def draw_partner_panel(grid: Grid, column: Box, view: View, name: str) -> Box:
    """At the foot of the column, near the player's own hand. Gives the part that is left."""
    lines = _partner_cards(view, grid.look, column.w - 2, max(column.h // 2 - 3, 1))
    rest, box = column.split_rows(-len(lines) - 2)
    title = _("Partner: {name}").format(name=name)
    grid.lines(paint_panel(grid, box, shorten(title, box.w - 6)).inset(-1), lines)
    grid.spot(box, PAIRS_KEY)
    return rest


def _partner_cards(view: View, look: Look, w: int, h: int) -> Sequence[TextLine]:
    if view.partner is None:  # On a shared keyboard they hide with the player's own.
        return [[Span(shorten(_("Cards hidden"), w), MUTED)]]
    return chip_lines(view.partner.hand, look, w, h)
