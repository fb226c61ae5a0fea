"""Before there is a table to show: looking for the room, and getting in."""

from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw import words
from pear_uno.ui.screen.draw.room import HINT_AFTER, draw_bars, search_lines
from pear_uno.ui.screen.paint.chrome import paint_panel
from pear_uno.ui.screen.paint.felt import paint_backdrop
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Line, Span, wrap
from pear_uno.ui.screen.paint.tones import BRIGHT, GOLD, MUTED, PEAR

_DOING = {
    "looking": "looking for players…",
    "choosing": "found more than one host…",
    "connecting": "found the host, connecting…",
    "knocking": "knocking…",
    "connected": "taking a seat…",
    "reconnecting": "reconnecting…",
}
_HINT = "No host yet. Check the password, and the name's letter case."
_KNOCK = "The host has been asked to let you in."


def draw_search(grid: Grid, model: GameModel) -> None:
    body = draw_bars(grid, model, [])
    if not model.room:
        return
    paint_backdrop(grid, body)
    status = model.status
    stage = status.stage if status else "looking"
    waited = grid.seconds_since(status.since if status else model.began_at)
    w = min(body.w, 56)
    gap: list[Line] = [[]] * (body.h >= 16)
    locked = Span(" (locked)" * bool(model.room.password), MUTED)
    lines: list[Line] = [
        *gap,
        *wrap([Span("Room "), Span(model.room.room, BRIGHT), locked], w - 4),
    ]
    lines += gap
    if stage == "knocking":
        lines += wrap([Span(_KNOCK)], w - 4)
    else:
        lines += search_lines(model.search)
    if stage == "looking" and waited >= HINT_AFTER:
        lines += [*gap, *wrap([Span(_HINT, GOLD)], w - 4)]
    box = body.centred(w, len(lines) + len(gap) + 2)
    grid.lines(paint_panel(grid, box, _DOING[stage], PEAR), lines)
    grid.write(box.row(-1).inset(2), Span(f" {words.clock(waited)} ", PEAR), "right")
