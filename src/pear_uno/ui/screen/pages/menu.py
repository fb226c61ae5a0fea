"""The start menu. What it leads to is imported when it is picked, so the first frame is quick."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import urwid

from pear_uno.table.saves.archive.rooms import Visit, interrupted_visit
from pear_uno.ui.launch import Launch, Mode
from pear_uno.ui.screen.draw.menu import LIST_WIDTH, draw_menu, fits_headings
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import shorten
from pear_uno.ui.screen.paint.tones import BACKDROP, TEXT
from pear_uno.ui.screen.widgets import Row, RowList, scrolling
from pear_uno.ui.screen.window import Window
from pear_uno.ui.words.language import _


def begin(window: Window, launch: Launch) -> None:
    from pear_uno.ui.screen.pages.start import go_on

    go_on(window, launch)


class Menu(Form):
    def __init__(self, window: Window) -> None:
        super().__init__(window, self._content, rows=RowList(BACKDROP))
        self._list = urwid.AttrMap(scrolling(self.rows), {None: (TEXT, BACKDROP)})
        self._update: tuple[str, Callable[[], str]] | None = None
        self._interrupted: Visit | None = None
        self._has_headings = True

    def offer_update(self, version: str, switch: Callable[[], str]) -> None:
        self._update, window = (version, switch), self.window
        if window.pages != [self]:
            how = _("Version {version} is ready: pear-uno update switches to it")
            if self in window.pages:
                how = _("Version {version} is ready: u at the start menu switches to it")
            window.say(how.format(version=version), seconds=5)
        window.redraw()

    def before_frame(self) -> None:
        window = self.window
        if window.frame and window.frame.page is self:
            return
        # The offer of the guided hand stays until a hand is dealt, and is in no later run.
        if not window.settings.guide_offered:
            window.store_settings(quietly=True, guide_offered=True)
        # No session is live at the menu, and Rejoin must be there before the first key.
        before, self._interrupted = self._interrupted, interrupted_visit(window.launch.visits())
        if before != self._interrupted:
            self.move_to(0)

    def draw(self, grid: Grid) -> None:
        self._has_headings = fits_headings(grid)
        self.rows.update(self.content().rows, LIST_WIDTH)
        version = self._update[0] if self._update else None
        height, offers_guide = self.rows.height(LIST_WIDTH), not self.window.settings.guide_offered
        grid.place(draw_menu(grid, height, self.row.note, version, offers_guide), self._list)

    def press(self, key: Press) -> None:
        match key:
            case "u" if self._update:
                self.window.say(self._update[1](), seconds=60)
                self._update = None
            case "g":
                self._begin("learn")
            case "?":
                from pear_uno.ui.screen.pages.help import menu_help

                self.window.open(menu_help(self.window))
            case "q":
                self.close()
            case "esc":  # One press too many on the way back must not end the program.
                pass
            case _:
                super().press(key)

    def _content(self) -> FormContent:
        def game(mode: Mode, label: str, note: str) -> Row:
            return Row(label, partial(self._begin, mode), note)

        groups = {
            _("With friends"): [
                game("host", _("Create room"), _("Open a table for friends, wherever they are")),
                game("join", _("Join room"), _("Sit down at a friend's table")),
                game("hotseat", _("Create a Session (hot-seat)"), _("Take turns at this keyboard")),
            ],
            _("On your own"): [
                game("solo", _("Play the bots"), _("Just you and the machine")),
                game("learn", _("Learn to play"), _("A guided hand of two minutes")),
            ],
            _("Your games"): [
                game("resume", _("Resume"), _("Carry on an unfinished game")),
                game("replay", _("Replay"), _("Step through a past game, all cards open")),
                game("stats", _("Stats"), _("Wins, streaks and records, from all your games")),
            ],
            _("More"): [
                game("war", _("War"), _("Two players, 52 cards and no decisions")),
                Row(
                    _("Settings"), self._settings, _("Name, language, rules, bots, bell and cards")
                ),
            ],
        }
        rows = []
        if visit := self._interrupted:
            label = shorten(_("Rejoin {room}").format(room=visit.room), LIST_WIDTH - 4)
            note = _("You were cut off. Take your seat again.")
            rows.append(Row(label, partial(self._rejoin, visit), note))
        for heading, (first, *others) in groups.items():
            rows += [replace(first, heading=heading) if self._has_headings else first, *others]
        return FormContent("", rows)

    def _begin(self, mode: Mode) -> None:
        begin(self.window, self.window.launch.choose(mode))

    def _rejoin(self, visit: Visit) -> None:
        from pear_uno.ui.model.start import rejoin

        begin(self.window, rejoin(self.window.launch, visit))

    def _settings(self) -> None:
        from pear_uno.ui.screen.pages.settings import SettingsPage

        self.window.open(SettingsPage(self.window))
