"""The pages that need no session: War and replays."""

import trio

from pear_uno.fsm.record import Record
from pear_uno.fsm.shuffle import derive
from pear_uno.fsm.war import play_war
from pear_uno.ui.model.replay import Replay
from pear_uno.ui.model.war import WarGame
from pear_uno.ui.screen.draw.manual import replay_help, war_help
from pear_uno.ui.screen.draw.replay import draw_replay
from pear_uno.ui.screen.draw.war import draw_war
from pear_uno.ui.screen.pages.forms import Reader, ask
from pear_uno.ui.screen.pages.shell import Page, Shell
from pear_uno.ui.screen.paint.grid import Grid, Key


class WarPage(Page):
    def __init__(self, shell: Shell, names: tuple[str, str], seed: bytes) -> None:
        super().__init__(shell)
        self._seed = seed
        self._game = WarGame(names, play_war(names, seed))

    def tick(self, now: float) -> float:
        return self._game.tick(now)

    def draw(self, grid: Grid) -> None:
        draw_war(grid, self._game)

    def press(self, key: Key) -> None:
        game, shell = self._game, self.shell
        match key:
            case "enter" | " " | "right":
                game.step()
            case "a" | "p":
                game.start_or_stop(trio.current_time())
            case "+" | "=" | "up":
                game.change_speed(1)
            case "-" | "down":
                game.change_speed(-1)
            case "e" | "end":
                game.skip_to_end()
            case "r" if game.over:
                self._seed = derive(self._seed, "again")
                self._game = WarGame(game.names, play_war(game.names, self._seed))
            case "?":
                shell.open(Reader(shell, "Help", war_help()))
            case "q" | "esc" if game.over:
                shell.come_home()
            case "q" | "esc":
                ask(shell, "Quit?", "War is not saved.", "Quit", "Keep playing", shell.come_home)


class ReplayPage(Page):
    def __init__(self, shell: Shell, records: list[Record]) -> None:
        super().__init__(shell)
        self._replay = Replay(records)

    def draw(self, grid: Grid) -> None:
        draw_replay(grid, self._replay)

    def press(self, key: Key) -> None:
        replay = self._replay
        match key:
            case "right" | "→" | "down" | "enter" | " ":
                replay.go_to(replay.move + 1)
            case "left" | "←" | "up" | "backspace":
                replay.go_to(replay.move - 1)
            case "home" | "end":
                replay.go_to(0 if key == "home" else len(replay.moments))
            case ("move", int(number)):
                replay.go_to(number)
            case "n" | "page down":
                replay.turn_to(replay.hand + 1)
            case "p" | "page up":
                replay.turn_to(replay.hand - 1)
            case "?":
                self.shell.open(Reader(self.shell, "Help", replay_help(replay.moment.view.rules)))
            case "q" | "esc":
                self.shell.come_home()
