"""What only a room has: the lobby's keys, chat, the list of players, and its questions."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from pear_uno.fsm.rules import make_rules
from pear_uno.swarm.status import fingerprint
from pear_uno.table import commands
from pear_uno.table.commands import Command
from pear_uno.table.state import Options
from pear_uno.table.updates import Scene
from pear_uno.text import CHAT_LIMIT
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw import words
from pear_uno.ui.screen.draw.form import draw_chat
from pear_uno.ui.screen.draw.manual import rules_in_play
from pear_uno.ui.screen.draw.roster import roles
from pear_uno.ui.screen.pages.forms import Form, Reader, ask
from pear_uno.ui.screen.pages.options import option_rows
from pear_uno.ui.screen.pages.shell import Page, Shell
from pear_uno.ui.screen.paint.grid import Grid, Key
from pear_uno.ui.screen.state.rows import Field, Row, choice

_TIMERS = (None, 10, 15, 30, 60, 120)


class Company:
    def __init__(self, shell: Shell, model: GameModel, send: Callable[[Command], None]) -> None:
        self._shell = shell
        self._model = model
        self._send = send
        self._asked_to_choose = self._asked_to_wait = False

    @property
    def _scene(self) -> Scene:
        assert self._model.scene
        return self._model.scene

    @property
    def _missing(self) -> tuple[str, ...]:
        return self._model.status.missing if self._model.status else ()

    def follow(self) -> None:
        """Put each of the connection's questions once, when it arises."""
        status = self._model.status
        choosing, missing = bool(status and status.hosts), bool(self._missing)
        if choosing and not self._asked_to_choose:
            self._choose_host()
        if missing and not self._asked_to_wait:
            self._ask_to_carry_on()
        self._asked_to_choose, self._asked_to_wait = choosing, missing

    def press(self, key: Key) -> bool:
        """False if the key is not one of a room's."""
        scene, model, shell = self._scene, self._model, self._shell
        in_lobby = scene.phase == "lobby"
        match key:
            case "t" | "/":
                shell.open(_Chat(shell, self._send))
            case "m":
                model.muted = not model.muted
                shell.say("Chat is muted: m brings it back" if model.muted else "Chat is on")
            case "a" | "n" if scene.knocking and scene.in_charge:
                self._send((commands.Admit if key == "a" else commands.Remove)(scene.knocking[0]))
            case "o" if model.failed_audit:
                model.failed_audit = None
            case "w" if self._missing:
                self._ask_to_carry_on()
            case ("invitation", _):  # They are trying to select it, and the game has the mouse.
                shell.say("Hold Shift to select text (Option in iTerm2)")
            case "p":
                self._list_players()
            case ("seat", int(seat)) if in_lobby and scene.in_charge and seat != scene.host:
                if seat < len(scene.players):  # They may have left since the last frame.
                    self._manage(scene.players[seat].name)
            case "x" | ("seat", _) if in_lobby:
                self._list_players()
            case "enter" if in_lobby:
                self._send(commands.Deal())
            case "b" if in_lobby:
                self._send(commands.AddBot(self._options().level))
            case "b":
                self._send(commands.Back())
            case "r" if in_lobby and scene.in_charge:
                self._choose_rules()
            case "r" if in_lobby:
                shell.open(Reader(shell, "Rules", rules_in_play(scene.state.options.rules)))
            case _:
                return False
        return True

    def _options(self) -> Options:
        """The room's, but with the level that the next bot would get."""
        level = self._shell.launch.level or self._shell.settings.level
        return replace(self._scene.state.options, level=level)

    def _choose_rules(self) -> None:
        def change(**changes: Any) -> None:
            options = self._options()
            name = changes.get("rules", options.rules.name)
            cards = options.rules.cards if name == options.rules.name else self._shell.launch.cards
            rules = make_rules(name, changes.get("house", options.rules.house), cards)
            rules.check_players(max(len(self._scene.players), 2))
            self._send(commands.SetRules(rules, changes.get("target", options.target)))
            self._shell.choose(**changes)

        def rows() -> list[Row]:
            shared = option_rows(self._shell, self._options, change)
            return [*shared, self._timer_row(), Row("Done", form.close)]

        form = self._float("Rules", rows, lambda: self._scene.phase != "lobby")

    def _timer_row(self) -> Row:
        return choice(
            "Turn timer",
            _TIMERS,
            self._scene.state.options.turn_timer,
            lambda seconds: self._send(commands.SetTimer(seconds)),
            "A bot moves for whoever takes longer",
            lambda seconds: f"{seconds} s" if seconds else "off",
        )

    def _list_players(self) -> None:
        def rows() -> list[Row]:
            scene = self._scene
            listed = [self._player_row(scene, seat) for seat in range(len(scene.players))]
            listed += [
                Row(name, partial(self._manage, name), value="watching") for name in scene.watchers
            ]
            return [*listed, *[self._timer_row()] * scene.in_charge, Row("Done", form.close)]

        cover = "" if self._scene.phase == "lobby" else ", or to cover with a bot"
        intro = f"Pick a player to remove{cover}." * self._scene.in_charge
        form = self._float("Players", rows, intro=intro)

    def _player_row(self, scene: Scene, seat: int) -> Row:
        player = scene.players[seat]
        link = self._model.link_to(player.name)
        facts = [fingerprint(player.key) if player.key else "", words.path(link) if link else ""]
        note = " · ".join(filter(None, facts))
        manage = None if seat in scene.mine else partial(self._manage, player.name)
        return Row(player.name, manage, note, ", ".join(roles(self._model, scene, seat)))

    def _manage(self, name: str) -> None:
        def do(command: Command) -> None:
            form.close()
            self._send(command)

        scene = self._scene
        if not scene.in_charge:
            return
        player = next((player for player in scene.players if player.name == name), None)
        if player and player.level:
            self._send(commands.Remove(name))
            return
        rows = [Row("Leave them be", lambda: form.close())]
        if player and not player.covered and scene.phase != "lobby":
            cover = partial(do, commands.Cover(name))
            rows.append(Row("Give the seat to a bot", cover, "They can take it back at any time"))
        rows.append(Row("Remove", partial(do, commands.Remove(name)), "They cannot come back"))
        form: Form = self._float(name, lambda: rows)

    def _choose_host(self) -> None:
        def rows() -> list[Row]:
            hosts = self._model.status.hosts if self._model.status else ()
            return [
                Row(name, partial(self._send, commands.Choose(key)), print_, print_)
                for name, key, print_ in ((h.name, h.key, fingerprint(h.key)) for h in hosts)
            ]

        intro = "More than one room has this name. Ask your friend for the words in their lobby."
        self._shell.open(_Choosing(self._shell, rows, intro, partial(self._send, commands.Quit())))

    def _ask_to_carry_on(self) -> None:
        names = ", ".join(self._missing)
        ask(
            self._shell,
            "Too few are left",
            f"No word from {names}. They may be playing on without you.",
            "Carry on with bots",
            "Wait for them",
            partial(self._send, commands.CarryOn()),
            until=lambda: not self._missing,
        )

    def _float(
        self,
        title: str,
        rows: Callable[[], list[Row]],
        until: Callable[[], bool] = lambda: False,
        intro: str = "",
    ) -> Form:
        form = Form(self._shell, title, rows, intro, floats=True, until=until)
        self._shell.open(form)
        return form


class _Choosing(Form):
    """There is no way on without an answer, so going back means leaving."""

    def __init__(
        self, shell: Shell, rows: Callable[[], list[Row]], intro: str, leave: Callable[[], None]
    ) -> None:
        super().__init__(shell, "Which host?", rows, intro, until=lambda: not rows())
        self._leave = leave

    def close(self) -> None:
        self._leave()


class _Chat(Page):
    floats = True

    def __init__(self, shell: Shell, send: Callable[[Command], None]) -> None:
        super().__init__(shell)
        self._send = send
        self._field = Field(limit=CHAT_LIMIT, blank="Enter sends, Esc cancels")

    @property
    def typing(self) -> bool:
        return True

    def draw(self, grid: Grid) -> None:
        draw_chat(grid, self._field)

    def press(self, key: Key) -> None:
        if key in ("enter", "esc"):
            self.close()
            if key == "enter" and self._field.text.strip():
                self._send(commands.Say(self._field.text))
        elif isinstance(key, str):
            self._field.edit(key)
