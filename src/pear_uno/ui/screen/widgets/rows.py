"""A list of rows to pick from or fill in: the menu, and the body of every form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import urwid

from pear_uno.ui.screen.paint.spans import width
from pear_uno.ui.screen.paint.tones import DARK, MUTED, PANEL, PEAR, TEXT, Tone
from pear_uno.ui.screen.widgets.field import TextField
from pear_uno.ui.screen.widgets.text import rows_of
from pear_uno.ui.words.screen.menus import FormWords

T = TypeVar("T")
_MARKER_WIDTH = 2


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
    words = FormWords()
    return choice(label, (False, True), on, change, note, lambda on: words.on if on else words.off)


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
        values = [width(row.value) + 4 * bool(row.step) for row in rows]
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
        self._owner, self._labels = owner, labels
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
        super().__init__(urwid.AttrMap(body, usual, None if row.entry else {None: lit, faint: lit}))

    def render(self, size: Any, focus: bool = False) -> Any:
        """Colour is never the only sign of the focus."""
        if self._marker.text != (marker := ">" if focus else " "):
            self._marker.set_text(marker)
        return super().render(size, focus)

    def mouse_event(
        self, size: Any, event: str, button: int, col: int, row: int, focus: bool
    ) -> bool | None:
        now = self._owner.current[self._owner.place]
        if now.entry:
            now.entry.select_all()
        elif now.step and 0 <= col - self._labels < 2:
            now.step(-1)
        elif now.act:
            now.act()
        return True
