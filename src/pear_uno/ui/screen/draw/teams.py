"""With teams: the mark that a pair's players share, and the partner's cards."""

from collections.abc import Sequence

from pear_uno.fsm.cards import COLOUR, Card
from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.log.state import TableState
from pear_uno.table.pairs import pairs_of
from pear_uno.ui.model.controls import Controls
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import chip, label
from pear_uno.ui.screen.paint.chrome import paint_panel
from pear_uno.ui.screen.paint.grid import Grid, Look
from pear_uno.ui.screen.paint.spans import Span, TextLine, line_width, shorten, wrap
from pear_uno.ui.screen.paint.tones import MUTED, SUITS
from pear_uno.ui.words.teams import TeamWords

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
    note = TeamWords().with_partner
    return [note.format(name=state.players[other].name) for other in partners if other != seat]


def partner_cards(controls: Controls, look: Look, w: int, h: int) -> Sequence[TextLine]:
    """At most `h` lines, as tightly packed as they have to be."""
    partner = controls.view.partner
    if not (partner and controls.face_up):  # On a shared keyboard they hide with the player's own.
        return [[Span(shorten(TeamWords().hidden, w), MUTED)]]
    cards = partner.hand
    lines = _spaced([chip(card, look) for card in cards], w)
    shown = len(cards)
    while len(lines) > h and shown:
        more = [Span(f"…{len(cards) - shown}", MUTED)] * (shown < len(cards))
        lines = _spaced([*(_tight_chip(card, look) for card in cards[:shown]), *more], w)
        shown -= 1
    return lines


def draw_partner_row(grid: Grid, row: Box, controls: Controls) -> None:
    """The cards alone, for beside the partner's name."""
    grid.lines(row, partner_cards(controls, grid.look, row.w, 1))
    grid.spot(row, PAIRS_KEY)


def draw_partner_panel(grid: Grid, column: Box, controls: Controls) -> Box:
    """At the foot of the column, near the player's own hand. Gives the part that is left."""
    partner = controls.view.partner
    if partner is None:
        return column
    lines = partner_cards(controls, grid.look, column.w - 2, max(column.h // 2 - 3, 1))
    rest, box = column.split_rows(-len(lines) - 2)
    title = TeamWords().partner.format(name=controls.scene.players[partner.seat].name)
    grid.lines(paint_panel(grid, box, shorten(title, box.w - 6)).inset(-1), lines)
    grid.spot(box, PAIRS_KEY)
    return rest


def _tight_chip(card: Card, look: Look) -> Span:
    suit = SUITS[COLOUR[card]]
    return Span(label(card, look), suit.ink, suit.paper)


def _spaced(chips: Sequence[Span], w: int) -> Sequence[TextLine]:
    line = [span for one in chips for span in (Span(" "), one)][1:]
    return [line] if line_width(line) <= w else wrap(line, w)
