"""Forms and pages of text, each in a panel."""

from collections.abc import Sequence

from pear_uno.ui.screen.paint.box import Box, window
from pear_uno.ui.screen.paint.chrome import paint_panel
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Line, Span, line_width, width, wrap
from pear_uno.ui.screen.paint.tones import BRIGHT, DARK, FAINT, MUTED, PEAR, RAISED, TEXT
from pear_uno.ui.screen.state.rows import Field, Row

WIDTH, NARROW = 60, 46


def draw_form(
    grid: Grid, room: Box, title: str, intro: Sequence[Line], rows: Sequence[Row], cursor: int
) -> None:
    plain = not any(row.step or row.field or row.value for row in rows)
    w = NARROW if plain and max(width(row.label) for row in rows) < NARROW - 6 else WIDTH
    inner = min(room.w, w) - 4
    above = [part for line in intro for part in wrap(line, inner)]
    notes = [wrap([Span(row.note, MUTED)], inner) if row.note else [] for row in rows]
    below = max(map(len, notes))
    bare = 2 + len(above) + len(rows) + below
    airy = room.h >= bare + 4
    height = bare + airy * (2 + bool(above) + bool(below))
    inside = paint_panel(grid, room.centred(w, height), title, PEAR).inset(0, airy)
    above = above[: inside.h - min(len(rows), 2)]
    inside = grid.lines(inside, [*above, []] if above and airy else above)
    if below and inside.h - below >= min(len(rows), 3):
        inside, foot = inside.split_rows(-below)
        grid.lines(foot, notes[cursor])
    draw_rows(grid, inside, rows, cursor)


def draw_rows(grid: Grid, box: Box, rows: Sequence[Row], cursor: int) -> None:
    labels = max((width(row.label) for row in rows if row.value or row.field), default=0)
    shown = window(len(rows), box.h, cursor)
    for y, number in enumerate(shown):
        _draw_row(grid, box.row(y), rows[number], number, number == cursor, labels)
    if shown.start > 0:
        grid.text(box.right, box.y, "↑", MUTED)
    if shown.stop < len(rows):
        grid.text(box.right, box.bottom - 1, "↓", MUTED)


def _draw_row(grid: Grid, box: Box, row: Row, number: int, chosen: bool, labels: int) -> None:
    lit = chosen and not row.field
    ink = DARK if lit else BRIGHT if chosen else TEXT
    if lit:
        grid.fill(box, PEAR)
    grid.spot(box, ("row", number))
    marked = Span(("> " if chosen else "  ") + row.label, ink)
    if not (row.value or row.field):  # Among rows with values, it is the button.
        grid.write(box, marked._replace(ink=PEAR) if labels and not chosen else marked)
        return
    name, rest = box.split_columns(min(labels + 4, box.w * 3 // 5))
    grid.write(name.split_columns(-1)[0], marked)
    if row.field:
        draw_field(grid, rest, row.field, chosen)
    elif row.step:
        arrows = DARK if lit else MUTED
        value = [Span("‹ ", arrows), Span(row.value, ink), Span(" ›", arrows)]
        grid.spot(grid.write(rest, value)._replace(w=2), ("less", number))
    else:
        grid.write(rest, Span(row.value, DARK if lit else MUTED))


def draw_field(grid: Grid, box: Box, field: Field, chosen: bool) -> None:
    text = "•" * len(field.text) if field.secret else field.text
    start = 0
    while width(text[start : field.caret]) >= box.w:
        start += 1
    grid.fill(box, RAISED)
    if grid.look.colours < 256:  # There is no grey to set it off.
        grid.write(box, Span("_" * box.w, FAINT))
    if field.offered and chosen:
        grid.write(box, Span(text[start:], DARK, PEAR))
    else:
        grid.write(box, Span(text[start:], BRIGHT) if text else Span(field.blank, MUTED))
    if chosen:
        grid.caret = box.x + width(text[start : field.caret]), box.y


def draw_chat(grid: Grid, field: Field) -> None:
    """In place of the bar of keys, so that the table stays in sight."""
    grid.spot(grid.box.split_rows(-1)[0], "esc")
    grid.fill(grid.box.row(-1), RAISED)
    label, rest = grid.box.row(-1).split_columns(6)
    grid.write(label, Span(" Say ", DARK, PEAR))
    draw_field(grid, rest, field, chosen=True)


def draw_text(grid: Grid, room: Box, title: str, text: Sequence[Line], top: int) -> tuple[int, int]:
    """From line `top` on. Gives the last line that is worth starting from, and the lines shown."""
    w = max(min(max(map(line_width, text)) + 4, 78), NARROW)
    inner = min(room.w, w) - 4
    lines = [part for line in text for part in wrap(line, inner, _hanging(line, inner))]
    box = room.centred(w, len(lines) + 2)
    inside = paint_panel(grid, box, title, PEAR)
    last = len(lines) - inside.h
    grid.lines(inside, lines[min(top, last) :])
    if top > 0 and last:
        grid.spot(grid.write(box.inset(2), Span(" ↑ more ", PEAR), "right"), "page up")
    if top < last:
        grid.spot(grid.write(box.row(-1).inset(2), Span(" ↓ more ", PEAR), "right"), "page down")
    return last, inside.h


def _hanging(line: Line, room: int) -> int:
    """A term and its meaning: the meaning wraps beneath itself, where there is room."""
    return 0 if len(line) < 2 else width(line[0].text) if room > 50 else 2
