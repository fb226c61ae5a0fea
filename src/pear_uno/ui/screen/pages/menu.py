"""The start menu. What it leads to is imported when it is picked, so the first frame is quick."""

from collections.abc import Callable
from functools import partial

from pear_uno.ui.launch import Mode
from pear_uno.ui.screen.draw.manual import all_rules
from pear_uno.ui.screen.draw.menu import draw_menu
from pear_uno.ui.screen.pages.forms import Form, Reader
from pear_uno.ui.screen.pages.options import open_settings
from pear_uno.ui.screen.pages.shell import Shell
from pear_uno.ui.screen.paint.grid import Grid, Key
from pear_uno.ui.screen.state.rows import Row

_GAMES: list[tuple[str, Mode, str]] = [
    ("Create room", "host", "Open a table for friends, wherever they are"),
    ("Join room", "join", "Sit down at a friend's table"),
    ("Play the bots", "solo", "Just you and the machine"),
    ("Create a Session", "hotseat", "Hot-seat: take turns at this keyboard"),
    ("War", "war", "Two players, 52 cards and no decisions"),
    ("Resume", "resume", "Carry on the last unfinished game"),
    ("Replay", "replay", "Step through the last game, all cards open"),
]


def begin(shell: Shell, mode: Mode) -> None:
    from pear_uno.ui.screen.pages import starts

    starts.begin(shell, mode)


class Menu(Form):
    def __init__(self, shell: Shell) -> None:
        rows = [Row(label, partial(begin, shell, mode), note) for label, mode, note in _GAMES]
        rows += [
            Row("Rules", self._show_rules, "How each game is played", key="?"),
            Row("Settings", partial(open_settings, shell), "Name, rules, bots, bell and cards"),
            Row("Quit", self.close, "See you soon", key="q"),
        ]
        super().__init__(shell, "", lambda: rows)
        self._update: tuple[str, Callable[[], str]] | None = None

    def offer_update(self, version: str, switch: Callable[[], str]) -> None:
        self._update = version, switch
        if self.shell.pages != [self]:
            how = "u at the start menu" if self in self.shell.pages else "pear-uno update"
            self.shell.say(f"Version {version} is ready: {how} switches to it", seconds=5)
        self.shell.changed.set()

    def draw(self, grid: Grid) -> None:
        draw_menu(grid, self.rows(), self.cursor, self._update[0] if self._update else None)

    def press(self, key: Key) -> None:
        if key == "u" and self._update:
            self.shell.say(self._update[1](), seconds=60)
            self._update = None
        elif key != "esc":  # One press too many on the way back must not end the program.
            super().press(key)

    def _show_rules(self) -> None:
        self.shell.open(Reader(self.shell, "Rules", all_rules()))
