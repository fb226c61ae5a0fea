"""The game of War, which needs no session."""

from collections.abc import Hashable, Sequence
from functools import partial

from pear_uno.ui.model.war import new_war
from pear_uno.ui.screen.draw.war import draw_war
from pear_uno.ui.screen.pages.forms import Question, read_sections
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.manual import war_rules
from pear_uno.ui.words.screen.keys import KeyWords, war_keys
from pear_uno.ui.words.screen.table import GameWords
from pear_uno.ui.words.screen.war import WarWords


class WarPage(Page):
    def __init__(self, window: Window, names: Sequence[str]) -> None:
        super().__init__(window)
        self._seed = window.launch.seed
        self._game = new_war(names, self._seed)

    @property
    def situation(self) -> Hashable:
        return self._game.over

    @property
    def presses_add_up(self) -> bool:
        return True

    def decides(self, key: str) -> bool:
        return key == "r" or super().decides(key)

    def draw(self, grid: Grid) -> None:
        draw_war(grid, self._game)

    def press(self, key: Press) -> None:
        game, window = self._game, self.window
        was_running = game.auto.running
        if key not in ("+", "=", "up", "-", "down"):
            game.auto.stop()
        match key:
            case "enter" | " " | "right":
                game.step()
            case "a" | "p" if not (was_running or game.over):
                game.auto.start(window.spawn, partial(game.play_to_end, window.redraw))
            case "+" | "=" | "up":
                game.auto.change_speed(1)
            case "-" | "down":
                game.auto.change_speed(-1)
            case "e" | "end":
                game.skip_to_end()
            case "r" if game.over:
                self._seed = None if self._seed is None else self._seed + 1
                self._game = new_war(game.names, self._seed)
            case "?":
                window.open(read_sections(window, KeyWords().help_title, [war_keys(), war_rules()]))
            case "q" | "esc" if game.over:
                window.end_game()
            case "q" | "esc":
                words = GameWords()
                asked = words.quit_title, WarWords().not_saved
                window.open(
                    Question(window, lambda: asked, words.quit, words.keep_playing, window.end_game)
                )
