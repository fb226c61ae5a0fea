"""The line for typing chat. It takes the footer's place, so that the table stays in sight."""

from collections.abc import Callable

import urwid

from pear_uno.table.commands import Command, Say
from pear_uno.text import CHAT_LIMIT
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import Span
from pear_uno.ui.screen.paint.tones import DARK, PEAR, RAISED
from pear_uno.ui.screen.widgets.field import TextField
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.screen.room import ChatWords


class ChatPage(Page):
    floats = True

    def __init__(self, window: Window, send: Callable[[Command], None]) -> None:
        super().__init__(window)
        self._send = send
        self._field = TextField(limit=CHAT_LIMIT, blank=ChatWords().blank)

    @property
    def typing(self) -> bool:
        return True

    def draw(self, grid: Grid) -> None:
        above, row = grid.box.split_rows(-1)
        grid.spot(above, "esc")
        grid.fill(row, RAISED)
        label = grid.write(row, Span(f" {ChatWords().say} ", DARK, PEAR))
        grid.place(row.split_columns(label.w + 1)[1], urwid.Filler(self._field))

    def press(self, key: Press) -> None:
        if key in ("enter", "esc"):
            self.close()
            if key == "enter" and self._field.text.strip():
                self._send(Say(self._field.text))
        elif isinstance(key, str):
            self._field.type(key)
