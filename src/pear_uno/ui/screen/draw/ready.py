"""Who is ready for the next deal."""

from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.updates import Scene
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import paint_button
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, first_that_fits, shorten, width
from pear_uno.ui.screen.paint.tones import GOLD, MUTED
from pear_uno.ui.words.screen.room import ReadyWords


def ready_mark(scene: Scene, seat: SeatNumber) -> str:
    return "✓ " * (seat in scene.ready)


def draw_readiness(grid: Grid, row: Box, scene: Scene, deal: str) -> None:
    """The button that Enter presses, if there is one, and beside it whom the deal waits for."""
    words, is_ready = ReadyWords(), bool(set(scene.mine) & set(scene.ready))
    others = [
        shorten(scene.state.names[seat], 12) for seat in scene.awaited if seat not in scene.mine
    ]
    button = deal if scene.in_charge else "" if is_ready else words.button
    room = row.w - (width(button) + 6) * bool(button)
    if not scene.ready:
        told = Span("")
    elif others:
        told = Span(first_that_fits([*words.waiting_for(others), ""], room), MUTED)
    else:
        told = Span(first_that_fits([words.others_are_ready, ""], room), GOLD)
    if button:
        row = row.centred(width(button) + 4 + (width(told.text) + 2) * bool(told.text), 1)
        place, row = row.split_columns(width(button) + 4)
        paint_button(grid, place, button, "enter")
    grid.write(row, told, "right" if button else "centre")
