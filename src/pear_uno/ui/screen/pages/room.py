"""The keys that only a room has, and the questions that its connection raises."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from pear_uno.fsm.rules import make_rules
from pear_uno.swarm.status import fingerprint
from pear_uno.table import commands
from pear_uno.table.commands import Command
from pear_uno.table.log.state import Options
from pear_uno.table.updates import Scene
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.pages.admission import AdmissionKeys
from pear_uno.ui.screen.pages.chat import TalkKeys
from pear_uno.ui.screen.pages.forms import Form, FormContent, Question, read_sections
from pear_uno.ui.screen.pages.options import option_rows
from pear_uno.ui.screen.pages.players import PlayersPage, open_player, timer_row
from pear_uno.ui.screen.paint.grid import Press
from pear_uno.ui.screen.widgets import Row
from pear_uno.ui.screen.window import Window
from pear_uno.ui.words.manual import uno_rules
from pear_uno.ui.words.screen.menus import FormWords, OptionWords
from pear_uno.ui.words.screen.room import QuestionWords, saved_table


class RoomKeys:
    def __init__(self, window: Window, model: GameModel, send: Callable[[Command], None]) -> None:
        self._window = window
        self._model = model
        self._send = send
        self.talk = TalkKeys(window, model, send)
        self._door = AdmissionKeys(window, model, send)
        self._asked: set[Callable[[], None]] = set()

    @property
    def _scene(self) -> Scene:
        assert self._model.scene
        return self._model.scene

    @property
    def _missing(self) -> tuple[str, ...]:
        return self._model.status.missing if self._model.status else ()

    def raise_questions(self) -> None:
        """Puts each of the connection's questions once, when it arises."""
        status = self._model.status
        arisen = {
            self._choose_host: status and status.hosts,
            self._ask_to_reopen: status and status.saved,
            self._ask_to_carry_on: self._missing and self._model.scene,
        }
        asked, self._asked = self._asked, {ask for ask, due in arisen.items() if due}
        for ask in self._asked - asked:
            ask()

    def press(self, key: Press) -> bool:
        """False if the key is not one of a room's."""
        model, window, scene = self._model, self._window, self._model.scene
        if key == "w" and self._missing:
            self._ask_to_carry_on(unasked=False)
            return True
        if scene is None:
            return False
        in_lobby = scene.phase == "lobby"
        match key:
            case _ if self.talk.press(key) or self._door.press(key):
                pass
            case "o" if model.failed_audit:
                model.failed_audit = None
            case ("seat", int(seat)) if in_lobby and scene.in_charge and seat != scene.host:
                if seat < len(scene.players):  # They may have left since the last frame.
                    open_player(window, scene, scene.players[seat].name, self._send)
            case "p" | "x" | ("seat", _) if in_lobby or key == "p":
                window.open(PlayersPage(window, model, self._send))
            case "enter" if in_lobby:
                self._send(commands.Deal())
            case "b":
                self._send(commands.AddBot(self._options().level) if in_lobby else commands.Back())
            case "r" if in_lobby and scene.in_charge:
                self._choose_rules()
            case "r" if in_lobby:
                rules = uno_rules(scene.state.options.rules)
                window.open(read_sections(window, OptionWords().rules, rules))
            case _:
                return False
        return True

    def _options(self) -> Options:
        """The room's, but with the level that the next bot would get."""
        level = self._window.launch.level or self._window.settings.level
        return replace(self._scene.state.options, level=level)

    def _choose_rules(self) -> None:
        def change(**changes: Any) -> None:
            options = self._options()
            name = changes.get("rules", options.rules.name)
            cards = options.rules.cards if name == options.rules.name else window.launch.cards
            rules = make_rules(name, changes.get("house", options.rules.house), cards)
            rules.check_room_for(max(len(self._scene.players), 2))
            self._send(commands.SetRules(rules, changes.get("target", options.target)))
            window.change_settings(**changes)

        def content() -> FormContent:
            rows = [*option_rows(window, self._options, change), timer_row(self._scene, self._send)]
            return FormContent(OptionWords().rules, [*rows, Row(FormWords().done, form.close)])

        window = self._window
        form = Form(window, content, floats=True, until=lambda: self._scene.phase != "lobby")
        window.open(form)

    def _choose_host(self) -> None:
        def content() -> FormContent:
            words, hosts = QuestionWords(), self._model.status.hosts if self._model.status else ()
            rows = [
                Row(f"{name}: {fingerprint(key)}", partial(self._send, commands.Choose(key)))
                for name, key in ((host.name, host.key) for host in hosts)
            ]
            return FormContent(words.which_host, rows, words.which_host_intro)

        self._window.open(_RequiredChoice(self._window, content, self._send))

    def _ask_to_reopen(self) -> None:
        def content() -> FormContent:
            words, saved = QuestionWords(), self._model.status and self._model.status.saved
            if not saved:
                return FormContent("", [])
            rows = [
                Row(words.reopen, partial(self._send, commands.Reopen(True)), words.reopen_note),
                Row(words.anew, partial(self._send, commands.Reopen(False)), words.anew_note),
            ]
            return FormContent(words.saved_title, rows, saved_table(saved))

        self._window.open(_RequiredChoice(self._window, content, self._send))

    def _ask_to_carry_on(self, unasked: bool = True) -> None:
        words = QuestionWords()
        question = Question(
            self._window,
            lambda: (words.too_few, words.no_word.format(names=", ".join(self._missing))),
            words.carry_on,
            words.wait,
            partial(self._send, commands.CarryOn()),
            until=lambda: not self._missing,
            unasked=unasked,
        )
        self._window.open(question)


class _RequiredChoice(Form):
    """Open for as long as it has rows. There is no way on without an answer, so Esc leaves."""

    def __init__(
        self, window: Window, content: Callable[[], FormContent], send: Callable[[Command], None]
    ) -> None:
        super().__init__(window, content, until=lambda: not content().rows)
        self._send = send

    def close(self) -> None:
        self._send(commands.Quit())
