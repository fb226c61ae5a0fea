"""The start menu. What it leads to is imported when it is picked, so the first frame is quick."""

from collections.abc import Callable
from functools import partial

import urwid
from msgspec.structs import replace

from pear_uno.table.saves.archive.rooms import Visit, interrupted_visit
from pear_uno.ui.launch import Mode
from pear_uno.ui.screen.draw.menu import LIST_WIDTH, draw_menu
from pear_uno.ui.screen.pages.forms import Form, FormContent, read_sections
from pear_uno.ui.screen.pages.settings import SettingsPage
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import shorten
from pear_uno.ui.screen.paint.tones import BACKDROP, TEXT
from pear_uno.ui.screen.widgets import Row, RowList, scrolling
from pear_uno.ui.screen.window import Window
from pear_uno.ui.settings import remember
from pear_uno.ui.words.manual import all_rules
from pear_uno.ui.words.screen.keys import table_keys
from pear_uno.ui.words.screen.menus import MenuWords


def begin(window: Window, mode: Mode) -> None:
    from pear_uno.ui.screen.pages import starts

    starts.begin(window, mode)


def _rejoin(window: Window, visit: Visit) -> None:
    from pear_uno.ui.screen.pages.room_forms import rejoin

    rejoin(window, visit)


class Menu(Form):
    def __init__(self, window: Window) -> None:
        super().__init__(window, self._content, rows=RowList(BACKDROP))
        self._list = urwid.AttrMap(scrolling(self.rows), {None: (TEXT, BACKDROP)})
        self._update: tuple[str, Callable[[], str]] | None = None
        self._offers_guide = not window.settings.guide_offered
        self._interrupted: Visit | None = None

    def offer_update(self, version: str, switch: Callable[[], str]) -> None:
        self._update = version, switch
        window, words = self.window, MenuWords()
        if window.pages != [self]:
            how = words.update_at_menu if self in window.pages else words.update_by_command
            window.say(how.format(version=version), seconds=5)
        window.redraw()

    def before_frame(self) -> None:
        if not self.window.settings.guide_offered:  # It stays for this run, and for no later one.
            self.window.settings = replace(self.window.settings, guide_offered=True)
            remember(guide_offered=True)
        if not (self.window.frame and self.window.frame.page is self):  # It has just come on top.
            before, self._interrupted = self._interrupted, interrupted_visit()
            if before != self._interrupted:
                self.rows.update(self.content().rows, LIST_WIDTH)
                self.rows.move_to(0)

    def draw(self, grid: Grid) -> None:
        self.rows.update(self.content().rows, LIST_WIDTH)
        version = self._update[0] if self._update else None
        grid.place(
            draw_menu(grid, len(self.rows.current), self.row.note, version, self._offers_guide),
            self._list,
        )

    def press(self, key: Press) -> None:
        if key == "u" and self._update:
            self.window.say(self._update[1](), seconds=60)
            self._update = None
        elif key != "esc":  # One press too many on the way back must not end the program.
            super().press(key)

    def _content(self) -> FormContent:
        def row(entry: tuple[str, str], act: Callable[[], None], *keys: str) -> Row:
            return Row(entry[0], act, entry[1], keys=keys)

        window, words = self.window, MenuWords()
        rows = [
            row(words.host, partial(begin, window, "host")),
            row(words.join, partial(begin, window, "join")),
            row(words.solo, partial(begin, window, "solo")),
            row(words.hotseat, partial(begin, window, "hotseat")),
            row(words.war, partial(begin, window, "war")),
            row(words.resume, partial(begin, window, "resume")),
            row(words.replay, partial(begin, window, "replay")),
            row(words.stats, partial(begin, window, "stats")),
            row(words.learn, self._learn, "g"),
            row(words.rules, self._show_rules, "?"),
            row(words.settings, lambda: window.open(SettingsPage(window))),
            row(words.quit, self.close, "q"),
        ]
        if visit := self._interrupted:
            label, note = words.rejoin
            label = shorten(label.format(room=visit.room), LIST_WIDTH - 4)
            rows.insert(0, Row(label, partial(_rejoin, window, visit), note))
        return FormContent("", rows)

    def _learn(self) -> None:
        self._offers_guide = False
        begin(self.window, "learn")

    def _show_rules(self) -> None:
        sections = [*all_rules(), *table_keys(in_room=False)]
        self.window.open(read_sections(self.window, MenuWords().rules[0], sections, floats=False))
