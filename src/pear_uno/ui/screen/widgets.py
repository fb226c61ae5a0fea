"""urwid's widgets in this program's look: text to read, text to type, and rows to pick from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

import urwid
from urwid_readline import ReadlineEdit  # type: ignore[import-untyped]

from pear_uno.text import clean
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, TextLine, cells, line_width, width
from pear_uno.ui.screen.paint.tones import (
    BRIGHT,
    DARK,
    FAINT,
    FIELD,
    GOLD,
    MUTED,
    PANEL,
    PEAR,
    TEXT,
    Style,
    Tone,
)
from pear_uno.ui.words.language import pgettext

_TERMS_BESIDE = 50  # From this width on, a term has a column of its own.
MARGINS = 4  # The columns that a panel's frame and padding take.
_JOINERS = "\u200c\u200d"
T = TypeVar("T")
_MARKER_WIDTH = 2


class Paragraph(NamedTuple):
    text: TextLine
    term: TextLine = ()  # It stands before the text, which wraps beside it.


def markup(line: TextLine, paper: Tone = PANEL) -> Any:
    runs = [((span.ink, span.paper or paper), "".join(cells(span.text))) for span in line]
    return [(style, text) for style, text in runs if text] or ""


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


def rows_of(widgets: Sequence[Any], room: int) -> int:
    return sum(widget.rows((room,)) for widget in widgets)


def panel(body: urwid.Widget, title: str) -> urwid.Widget:
    """The framed box that a dialog lies in."""
    framed = urwid.LineBox(
        urwid.AttrMap(urwid.Padding(body, left=1, right=1), {None: (TEXT, PANEL)}),
        title_align="left",
        tlcorner="╭",
        trcorner="╮",
        blcorner="╰",
        brcorner="╯",
    )
    if title:
        framed.title_widget.set_text(["─", ((BRIGHT, PANEL), f" {title} ")])
    return urwid.AttrMap(framed, {None: (PEAR, PANEL)})


class FieldFull(Exception):
    def __init__(self, limit: int) -> None:
        self.limit = limit


class TextField(urwid.WidgetWrap[Any]):
    """One line, with a shell's keys. Text that was only offered gives way to the first key."""

    def __init__(
        self,
        text: str = "",
        *,
        limit: int,
        blank: str = "",
        secret: bool = False,
        wraps: bool = False,
    ) -> None:
        self.blank = blank  # Shown, faintly, while it is empty.
        self._limit = limit
        self._edit = ReadlineEdit(
            edit_text=text,
            wrap="any" if wraps else "clip",
            mask="•" if secret else None,
            placeholder=((MUTED, FIELD), blank),
            select_attr=(DARK, PEAR),
            max_char=limit,
        )
        self._edit.keymap["ctrl w"] = self._delete_word
        del self._edit.keymap["ctrl t"]  # urwid-readline's raises IndexError in an empty field.
        super().__init__(urwid.AttrMap(self._edit, {None: (BRIGHT, FIELD)}))
        self.select_all()

    @property
    def text(self) -> str:
        return str(self._edit.edit_text)

    def select_all(self) -> None:
        self._edit.edit_pos = len(self.text)
        self._edit.highlight = (0, len(self.text)) if self.text else None

    def move_cursor_to_coords(self, size: Any, col: Any, row: int) -> bool:
        """A list calls this as its focus arrives, and urwid's own would drop the selection."""
        return True

    def type(self, key: str) -> None:
        """A character, or an editing key."""
        key = " " if key.isspace() else key  # A chat app's no-break space is a space too.
        if len(key) == 1 and not (key in " " + _JOINERS or clean(key)):
            return
        if self._edit.highlight and (len(key) == 1 or key in ("backspace", "delete")):
            self._edit.edit_text = ""
        if len(key) == 1 and len(self.text) >= self._limit:
            raise FieldFull(self._limit)
        self._edit.highlight = None
        self._edit.keypress((self._limit * 2 + 1,), key)  # As wide as any text, so one line.

    def _delete_word(self) -> None:
        """Back to a space, as in a shell. urwid-readline would stop at an accented letter."""
        before, after = self.text[: self._edit.edit_pos], self.text[self._edit.edit_pos :]
        kept = before[: before.rstrip().rfind(" ") + 1]
        self._edit.edit_text, self._edit.edit_pos = kept + after, len(kept)


class NumberField(TextField):
    """Left and right count down and up, as they change the rows around it."""

    def type(self, key: str) -> None:
        if key in ("left", "right") and self.text.isdecimal():
            self._edit.edit_text = str(max(int(self.text) + (1 if key == "right" else -1), 1))
            self.select_all()
        else:
            super().type(key)


@dataclass(frozen=True)
class Row:
    """Two rows are equal if they look alike."""

    label: str
    act: Callable[[], None] | None = field(default=None, compare=False)  # Enter.
    note: str = field(default="", compare=False)  # Explains the row while it has the focus.
    value: str = ""
    step: Callable[[int], None] | None = field(default=None, compare=False)  # Left and right.
    entry: TextField | None = None
    keys: tuple[str, ...] = ()  # Each picks it at once.
    heading: str = ""  # Of the group that begins with this row.


def choice(
    label: str,
    values: Sequence[T],
    value: T,
    change: Callable[[T], None],
    note: str = "",
    show: Callable[[T], str] = str,
) -> Row:
    """A row that steps round its values."""

    def step(by: int) -> None:
        place = values.index(value) + by if value in values else 0
        change(values[place % len(values)])

    return Row(label, lambda: step(1), note, show(value), step)


def switch(label: str, on: bool, change: Callable[[bool], None], note: str = "") -> Row:
    return choice(label, (False, True), on, change, note, on_or_off)


def on_or_off(on: bool) -> str:
    return pgettext("setting", "on") if on else pgettext("setting", "off")


class RowList(urwid.ListBox[int]):
    """The focus goes round at the ends, and stays at its place when the rows change."""

    def __init__(self, paper: Tone = PANEL) -> None:
        self.current: Sequence[Row] = ()
        self._paper = paper
        self._labels = 0
        self._walker = urwid.SimpleFocusListWalker[Any]([])
        super().__init__(self._walker)

    @property
    def place(self) -> int:
        return self._walker.focus or 0

    def update(self, rows: Sequence[Row], room: int) -> None:
        """Only the rows that look different get a new widget."""
        values = [width(f"‹ {row.value} ›" if row.step else row.value) for row in rows]
        labels = max((width(row.label) + 4 for row in rows if row.value or row.entry), default=0)
        labels = min(labels, max(room - max(8, *values) - 1, room // 2))  # 1 for a scroll bar.
        known = dict(zip(self.current, self._walker, strict=True)) if labels == self._labels else {}
        changed = labels != self._labels or rows != self.current
        self.current, self._labels, place = rows, labels, self.place
        if changed:
            self._walker[:] = [
                known.get(row) or _RowWidget(self, row, labels, self._paper) for row in rows
            ]
            self._walker.set_focus(min(place, len(rows) - 1))

    def height(self, room: int) -> int:
        return rows_of(self._walker, room)

    def move_to(self, place: int) -> None:
        coming_from = "above" if place > self.place else "below"
        self.set_focus(place % len(self.current), coming_from)  # type: ignore[arg-type]
        if entry := self.current[self.place].entry:
            entry.select_all()


class _RowWidget(urwid.WidgetWrap[Any]):
    """Its actions are looked up when it is clicked, since the widget outlives one frame's rows."""

    def __init__(self, owner: RowList, row: Row, labels: int, paper: Tone) -> None:
        self._owner, self._labels, self._heading = owner, labels, row.heading
        self._marker = urwid.SelectableIcon("", None)
        faint, lit, label = (MUTED, paper), (DARK, PEAR), urwid.Text(row.label)
        columns: list[Any] = [(_MARKER_WIDTH, self._marker), label]
        if row.entry or row.value:
            value: Any = (
                [(faint, "‹ "), row.value, (faint, " ›")] if row.step else (faint, row.value)
            )
            columns[1:] = [(labels - _MARKER_WIDTH, label), row.entry or urwid.Text(value)]
        body = urwid.Columns(columns, focus_column=2 if row.entry else 0)
        is_button = labels and len(columns) == 2  # A row with no value, among rows that have one.
        usual = {None: (PEAR if is_button else TEXT, paper)}
        styled = urwid.AttrMap(body, usual, None if row.entry else {None: lit, faint: lit})
        heading = urwid.Text(((GOLD, paper), row.heading), wrap="clip")
        super().__init__(urwid.Pile([heading, styled]) if row.heading else styled)

    def render(self, size: Any, focus: bool = False) -> Any:
        """Colour is never the only sign of the focus."""
        if self._marker.text != (marker := ">" if focus else " "):
            self._marker.set_text(marker)
        return super().render(size, focus)

    def mouse_event(
        self, size: Any, event: str, button: int, col: int, row: int, focus: bool
    ) -> bool | None:
        now = self._owner.current[self._owner.place]
        if self._heading and row == 0:
            return True
        if now.entry:
            now.entry.select_all()
        elif now.step and 0 <= col - self._labels < 2:
            now.step(-1)
        elif now.act:
            now.act()
        return True
