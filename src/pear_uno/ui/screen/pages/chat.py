"""The keys of table talk. Its pages take the footer's place, so that the table stays in sight."""

from collections.abc import Callable

import trio
import urwid

from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.table.commands import REACTIONS, Command, Nudge, React, Ready, Say
from pear_uno.table.updates import NUDGE_AFTER, Nudged
from pear_uno.text import CHAT_LIMIT
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.paint.chrome import Tip, back_tip, paint_keys
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import Span, line_width
from pear_uno.ui.screen.paint.tones import DARK, PEAR, RAISED
from pear_uno.ui.screen.widgets import TextField
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.screen.room import ChatWords
from pear_uno.ui.words.talk import nudged, reaction_words

_REACTION_KEYS: dict[Press, React] = {
    str(number): React(reaction) for number, reaction in enumerate(REACTIONS, 1)
}


class TalkKeys:
    def __init__(self, window: Window, model: GameModel, send: Callable[[Command], None]) -> None:
        self._window, self._model, self._send = window, model, send
        self._bell = RateLimit(1, NUDGE_AFTER / 2)  # An honest host keeps well within it.

    def press(self, key: Press) -> bool:
        """False if the key is not one of these."""
        window, model, scene = self._window, self._model, self._model.scene
        assert scene
        match key:
            case "t" | "/":
                window.open(ChatPage(window, self._send))
            case "e":
                window.open(ReactionPage(window, self._send))
            case _ if key in _REACTION_KEYS:
                self._send(_REACTION_KEYS[key])
            case "z":
                self._send(Nudge())
            case "y" if not scene.state.in_hand:
                self._send(Ready(on=model.you not in scene.ready))
            case "enter" if not (scene.state.in_hand or scene.in_charge):
                self._send(Ready())
            case "m":
                model.muted = not model.muted
                window.say(ChatWords().muted if model.muted else ChatWords().unmuted)
            case _:
                return False
        return True

    def show_nudge(self, nudge: Nudged) -> None:
        you = self._model.your_name
        if you in nudge.targets and not self._model.muted and self._bell.spend(trio.current_time()):
            self._window.ring()
            self._window.say(nudged(nudge, you))


class ReactionPage(Page):
    """Shows which key says what. The keys work without it too."""

    floats = True

    def __init__(self, window: Window, send: Callable[[Command], None]) -> None:
        super().__init__(window)
        self._send = send

    def draw(self, grid: Grid) -> None:
        tips = [Tip(str(key), reaction_words(act.reaction)) for key, act in _REACTION_KEYS.items()]
        tips.append(back_tip())
        grid.spot(grid.box, "esc")
        if sum(line_width(tip.line(grid.look)) + 2 for tip in tips) - 2 > grid.box.w:
            paint_keys(grid, tips[:4], row=-2)
            tips = tips[4:]
        paint_keys(grid, tips)

    def press(self, key: Press) -> None:
        self.close()
        if key in _REACTION_KEYS:
            self._send(_REACTION_KEYS[key])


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
