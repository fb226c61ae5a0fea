"""The keys that let people in: the invitation, listing the room, and answering a knock."""

from collections.abc import Callable
from functools import partial

from pear_uno.table.commands import Admit, Command, ListRoom, MakeRoom, Remove
from pear_uno.ui.invitation import join_line
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.model.news import seatless
from pear_uno.ui.screen.pages.forms import Question
from pear_uno.ui.screen.paint.grid import Press
from pear_uno.ui.screen.window import WARNING_SECONDS, Window
from pear_uno.ui.words.screen.room import LobbyWords, QuestionWords


class AdmissionKeys:
    def __init__(self, window: Window, model: GameModel, send: Callable[[Command], None]) -> None:
        self._window, self._model, self._send = window, model, send

    def press(self, key: Press) -> bool:
        """False if the key is not one of these."""
        scene, status = self._model.scene, self._model.status
        assert scene
        match key:
            case "i" | ("invitation", _):
                self._copy_invitation(is_in_sight=scene.phase == "lobby")
            case "a" | "n" if scene.knocking and scene.in_charge:
                self._send((Admit if key == "a" else Remove)(scene.knocking[0]))
            case "+" if name := seatless(scene):
                self._ask_to_make_room(name)
            case "f" if scene.in_charge and status and status.listed:
                self._send(ListRoom(on=False))
                self._window.say(LobbyWords().unlisted)
            case "f" if scene.in_charge:
                self._ask_to_list()
            case _:
                return False
        return True

    def _copy_invitation(self, is_in_sight: bool) -> None:
        """No terminal says whether it has copied, so the line must be there to be read too."""
        assert self._model.room
        words, line = LobbyWords(), join_line(self._model.room)
        self._window.copy(line)
        told = words.copied if is_in_sight else words.copied_line.format(command=line)
        self._window.say(told, seconds=WARNING_SECONDS)

    def _ask_to_list(self) -> None:
        words, agree = QuestionWords(), partial(self._send, ListRoom(on=True))
        asked = words.list_title, words.list_text
        self._window.open(
            Question(self._window, lambda: asked, words.list_it, words.keep_unlisted, agree)
        )

    def _ask_to_make_room(self, name: str) -> None:
        def is_settled() -> bool:
            return not (self._model.scene and seatless(self._model.scene))

        words, agree = QuestionWords(), partial(self._send, MakeRoom(name))
        asked = words.make_room_title.format(name=name), words.make_room_text
        yes, no = words.make_room, words.keep_rules
        self._window.open(Question(self._window, lambda: asked, yes, no, agree, until=is_settled))
