"""The replay of a game's finished hands."""

from functools import partial

from pear_uno.table.saves.saved_game import FinishedHand
from pear_uno.ui.model.replay import Replay
from pear_uno.ui.screen.draw.replay import draw_replay
from pear_uno.ui.screen.pages.forms import read_sections
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.manual import uno_rules
from pear_uno.ui.words.screen.keys import KeyWords, replay_keys


class ReplayPage(Page):
    def __init__(self, window: Window, hands: list[FinishedHand]) -> None:
        super().__init__(window)
        self._replay = Replay(hands)

    @property
    def presses_add_up(self) -> bool:
        return True

    def draw(self, grid: Grid) -> None:
        draw_replay(grid, self._replay)

    def press(self, key: Press) -> None:
        replay, was_running = self._replay, self._replay.auto.running
        if key not in ("+", "=", "-"):
            replay.auto.stop()
        match key:
            case "a" if not was_running:
                replay.auto.start(
                    self.window.spawn, partial(replay.play_to_end, self.window.redraw)
                )
            case "+" | "=" | "-":
                replay.auto.change_speed(-1 if key == "-" else 1)
            case "right" | "→" | "down" | "enter" | " ":
                replay.go_to(replay.move + 1)
            case "left" | "←" | "up" | "backspace":
                replay.go_to(replay.move - 1)
            case "home" | "end":
                replay.go_to(0 if key == "home" else len(replay.moments))
            case ("move", int(number)):
                replay.go_to(number)
            case "m":
                replay.go_to_next_mark()
            case "n" | "page down":
                replay.turn_to(replay.hand + 1)
            case "p" | "page up":
                replay.turn_to(replay.hand - 1)
            case "?":
                sections = [replay_keys(), *uno_rules(replay.moment.view.rules)]
                self.window.open(read_sections(self.window, KeyWords().help_title, sections))
            case "q" | "esc":
                self.close()
