"""The general pages: a form to pick from or fill in, a question, and text to read."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import urwid

from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import (
    Tip,
    back_tip,
    has_title_bar,
    paint_backdrop,
    paint_bars,
    paint_keys,
)
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import Span, line_width, width
from pear_uno.ui.screen.paint.tones import GOLD, MUTED, PANEL, PEAR
from pear_uno.ui.screen.widgets import (
    MARGINS,
    Paragraph,
    Row,
    RowList,
    panel,
    paragraph_widget,
    rows_of,
    scrolling,
)
from pear_uno.ui.screen.window import CONFIRM, Page, Window, yes_key
from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.manual import Section

NARROW, WIDE, WIDEST = 46, 60, 78


class FormContent(NamedTuple):
    title: str
    rows: Sequence[Row]
    intro: str = ""


class Form(Page):
    """Its content is asked for afresh each time, so it shows what is true now, in today's language.

    It closes by itself once `until` is true.
    """

    def __init__(
        self,
        window: Window,
        content: Callable[[], FormContent],
        *,
        floats: bool = False,
        until: Callable[[], bool] = lambda: False,
        rows: RowList | None = None,
    ) -> None:
        super().__init__(window)
        self.content = content
        self.floats = floats
        self.rows = RowList() if rows is None else rows
        self._until = until
        self._size = (WIDE - MARGINS, 10)  # Of the list, in the latest frame.
        self._panel: tuple[Hashable, Box, urwid.Widget] | None = None
        self._note = urwid.Text("")

    @property
    def row(self) -> Row:
        """The one with the focus."""
        rows = self.content().rows
        return rows[min(self.rows.place, len(rows) - 1)]

    @property
    def typing(self) -> bool:
        return self.row.entry is not None

    @property
    def situation(self) -> Hashable:
        return tuple(row.label for row in self.content().rows)

    @property
    def presses_add_up(self) -> bool:
        return self.row.step is not None

    @property
    def outdated(self) -> bool:
        return self._until()

    def tips(self) -> list[Tip]:
        row, tips = self.row, []
        if len(self.content().rows) > 1:
            tips.append(Tip("↑↓", pgettext("footer", "move")))
        if row.step:
            tips.append(Tip("←→", pgettext("footer", "change"), 2))
        elif row.act and row.entry:
            tips.append(Tip("enter", pgettext("footer", "go on"), 2))
        elif row.act:
            tips.append(Tip("enter", pgettext("footer", "pick"), 2))
        return [*tips, back_tip()]

    def done_row(self, note: str = "") -> Row:
        return Row(_("Done"), self.close, note)

    def move_to(self, place: int) -> None:
        self.rows.update(self.content().rows, self._size[0])
        self.rows.move_to(place)

    def draw(self, grid: Grid) -> None:
        grid.message_row = grid.box.row(-2)
        self.place_panel(grid, draw_background(grid, self.floats, self.tips()))

    def place_panel(self, grid: Grid, room: Box) -> None:
        content = title, rows, intro = self.content()
        plain = not any(row.value or row.entry for row in rows)
        widest = max(width(row.label) for row in rows) + 2 + MARGINS
        w = min(NARROW if plain and widest <= NARROW else WIDE, room.w)
        self.rows.update(rows, w - MARGINS)
        listed = self.rows.height(w - MARGINS)
        layout = (room, w, title, intro, tuple(rows), tuple(row.note for row in rows), listed)
        if not self._panel or self._panel[0] != layout:
            self._panel = layout, *self._lay_out(content, room, w, listed)
        self._note.set_text(((MUTED, PANEL), rows[self.rows.place].note))
        grid.place(*self._panel[1:])

    def press(self, key: Press) -> None:
        row, rows = self.row, self.rows
        rows.update(self.content().rows, self._size[0])
        shortcuts = {key: row for row in rows.current for key in row.keys}
        match key:
            case "esc":
                self.close()
            case "up" | "shift tab":
                rows.move_to(rows.place - 1)
            case "down" | "tab":
                rows.move_to(rows.place + 1)
            case str() if row.entry and key != "enter":
                row.entry.type(key)
            case _ if key in CONFIRM and row.act:
                row.act()
            case "left" | "right" | "-" | "+" if row.step:
                row.step(1 if key in ("right", "+") else -1)
            case "home" | "end":
                rows.move_to(0 if key == "home" else -1)
            case "page up" | "page down":
                rows.keypress(self._size, key)
            case str() if key in shortcuts and (act := shortcuts[key].act):
                act()

    def _lay_out(
        self, content: FormContent, room: Box, w: int, listed: int
    ) -> tuple[Box, urwid.Widget]:
        """On a short screen the blank lines go first, and then the list scrolls."""
        inner, intro = w - MARGINS, urwid.Text(content.intro)
        above = intro.rows((inner,)) if content.intro else 0
        notes = [urwid.Text(row.note).rows((inner,)) for row in content.rows if row.note]
        below = max(notes, default=0)
        gap = 1 if room.h >= above + listed + below + 6 else 0
        if room.h - 2 - above - below < min(listed, 2):
            below = 0
        fixed = 2 + 2 * gap + sum(rows + gap for rows in (above, below) if rows)
        box = room.centred(w, fixed + listed)
        self._size = inner, max(box.h - fixed, 1)
        parts: list[Any] = [scrolling(self.rows)]
        if above:
            above = min(above, box.h - 3)
            parts.insert(0, (above + gap, urwid.Filler(intro, "top")))
        if below:
            parts.append((below + gap, urwid.Filler(self._note, "top", top=gap)))
        body = urwid.Filler(
            urwid.Pile(parts, focus_item=1 if above else 0),
            height=("relative", 100),
            top=gap,
            bottom=gap,
        )
        return box, panel(body, content.title)


class Question(Form):
    """Yes or no, over the page. The answer that changes nothing is the one with the focus."""

    def __init__(
        self,
        window: Window,
        content: Callable[[], tuple[str, str]],
        yes: str,
        no: str,
        act: Callable[[], None],
        *,
        until: Callable[[], bool] = lambda: False,
        unasked: bool = False,
        more: Sequence[Row] = (),
    ) -> None:
        """`content` gives the title and the text. An `unasked` question comes up by itself."""

        def agree() -> None:
            self.close()
            act()

        def form() -> FormContent:
            title, intro = content()
            rows = [
                Row(f"n  {no}", self.close, keys=("n",)),
                Row(f"{yes_key()}  {yes}", agree, keys=("y", yes_key())),
                *more,
            ]
            return FormContent(title, rows, intro)

        super().__init__(window, form, floats=True, until=until)
        self._unasked = unasked

    @property
    def needs_letters(self) -> bool:
        return True

    @property
    def reading_time(self) -> float:
        """A key that is already on its way down was meant for the page beneath."""
        return 0.4 if self._unasked else 0.0

    def decides(self, key: str) -> bool:
        return self._unasked or super().decides(key)


class Reader(Page):
    def __init__(
        self,
        window: Window,
        title: str,
        text: Callable[[Grid], Sequence[Paragraph]],
        *,
        floats: bool = True,
    ) -> None:
        super().__init__(window)
        self.floats = floats
        self._text = text
        self._walker = urwid.SimpleFocusListWalker[Any]([])
        self._list = urwid.ListBox[int](self._walker)
        self._panel = panel(scrolling(self._list), title)
        self._shown: tuple[Sequence[Paragraph], int] = ((), 0)
        self._rows = 0
        self._size = (NARROW, 1)  # Of the list, in the latest frame.

    def draw(self, grid: Grid) -> None:
        text = self._text(grid)
        longest = max(line_width(one.term) + line_width(one.text) for one in text)
        w = min(max(longest + MARGINS + 1, NARROW), WIDEST, grid.box.w)
        inner = w - MARGINS - 1  # One column is the scroll bar's.
        if self._shown != (text, w):
            self._shown = text, w
            widgets = [paragraph_widget(paragraph, inner) for paragraph in text]
            place = self._walker.focus or 0
            self._walker[:] = widgets
            self._walker.set_focus(min(place, len(widgets) - 1))
            self._rows = rows_of(widgets, inner)
        bars, tips = 2 if has_title_bar(grid) and not self.floats else 1, [back_tip()]
        if self._rows + 2 > grid.box.h - bars:
            tips.insert(0, Tip("↑↓", pgettext("footer", "scroll")))
        room = draw_background(grid, self.floats, tips)
        grid.spot(room, "esc")
        box = room.centred(w, self._rows + 2)
        self._size = inner, box.h - 2
        grid.place(box, self._panel)

    def press(self, key: Press) -> None:
        if key in ("esc", "enter", "q", "?"):
            self.close()
        elif isinstance(key, str) and self._rows:
            self._list.keypress(self._size, "page down" if key == " " else key)


def read_sections(window: Window, title: str, sections: list[Section], floats: bool = True) -> Page:
    text: list[Paragraph] = []
    for heading, entries in sections:
        column = max(9, *map(width, entries)) + 2
        text.append(Paragraph([Span(heading, GOLD)]))
        for term, meaning in entries.items():
            padded = term + " " * (column - width(term))
            text.append(Paragraph([Span(meaning)], [Span(padded, PEAR)]))
        text.append(Paragraph([]))
    return Reader(window, title, lambda grid: text[:-1], floats=floats)


def draw_background(grid: Grid, floats: bool, tips: Sequence[Tip]) -> Box:
    """What lies behind a dialog: the dimmed page beneath, or a table. Gives the dialog's room."""
    if floats:
        grid.dim()
        paint_keys(grid, tips)
        return grid.box.split_rows(-1)[0]
    room = paint_bars(grid, "", tips)
    paint_backdrop(grid, room)
    return room
