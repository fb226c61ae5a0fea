"""Text to read: a passing message, and a scrolling list of paragraphs."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import urwid

from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, TextLine, line_width
from pear_uno.ui.screen.paint.tones import FAINT, PANEL, PEAR, TEXT, Style, Tone

_TERMS_BESIDE = 50  # From this width on, a term has a column of its own.


class Paragraph(NamedTuple):
    text: TextLine
    term: TextLine = ()  # It stands before the text, which wraps beside it.


def markup(line: TextLine, paper: Tone = PANEL) -> Any:
    return [((span.ink, span.paper or paper), span.text) for span in line if span.text] or ""


def place_text(
    grid: Grid, room: Box, text: str, style: Style, valign: Literal["middle", "bottom"]
) -> None:
    """Centred and wrapped. At the bottom, it grows upwards out of `room` as far as it needs."""
    widget = urwid.Text(text, "center")
    if valign == "bottom":
        rows = min(widget.rows((room.w,)), grid.box.h)
        room = Box(room.x, max(room.bottom - rows, 0), room.w, rows)
    grid.place(room, urwid.AttrMap(urwid.Filler(widget, "middle"), {None: style}))


def paragraph_widget(paragraph: Paragraph, room: int) -> urwid.Widget:
    text, term = paragraph
    if term and room >= _TERMS_BESIDE:
        column = (line_width(term), urwid.Text(markup(term), wrap="clip"))
        return urwid.Columns([column, urwid.Text(markup(text))])
    lead = [Span(span.text.rstrip() + "  ", span.ink) for span in term]
    return urwid.Text(markup([*lead, *text]))


def scrolling(listbox: urwid.ListBox[Any]) -> urwid.Widget:
    """With a scroll bar for as long as there is more than fits."""
    return urwid.ScrollBar(
        listbox, thumb_char="┃", trough_char="│", attr=(FAINT, PANEL), thumb_attr=(PEAR, PANEL)
    )


def on_panel(widget: urwid.Widget) -> urwid.Widget:
    return urwid.AttrMap(widget, {None: (TEXT, PANEL)})


def rows_of(widgets: Sequence[Any], room: int) -> int:
    return sum(widget.rows((room,)) for widget in widgets)
