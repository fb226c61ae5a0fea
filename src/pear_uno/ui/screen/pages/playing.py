"""The keys of a hand in play, and the pickers that finish a move."""

from collections.abc import Callable, Sequence
from functools import partial

import trio

from pear_uno.fsm.cards import COLOUR, COLOURS, Card, Colour
from pear_uno.fsm.hand import Evidence
from pear_uno.fsm.moves import Challenge, Draw, Move, NameColour, Pass, Play
from pear_uno.table.commands import Command, Hint
from pear_uno.table.updates import Scene
from pear_uno.text import counted
from pear_uno.ui.model.controls import Controls
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw import words
from pear_uno.ui.screen.draw.form import draw_form
from pear_uno.ui.screen.draw.pickers import draw_colours, draw_evidence
from pear_uno.ui.screen.draw.prompt import draw_prompt
from pear_uno.ui.screen.pages.forms import Form
from pear_uno.ui.screen.pages.shell import Page, Shell
from pear_uno.ui.screen.paint.chrome import BACK, Tip, is_compact, paint_keys
from pear_uno.ui.screen.paint.grid import Grid, Key
from pear_uno.ui.screen.state.rows import Row

_MOVES: dict[Key, Move] = {"d": Draw(), "k": Pass(), "x": Challenge()}


class Playing:
    def __init__(
        self, shell: Shell, model: GameModel, send: Callable[[Command], None], now: float
    ) -> None:
        assert model.scene
        self.shell = shell
        self.controls = Controls(send, model.scene, now)
        self._model = model
        self._send = send
        if self.controls.view.turn in model.scene.mine and not self.controls.shared:
            shell.ring()

    @property
    def moment(self) -> object:
        """Differs once a move that was begun could no longer be finished."""
        scene = self._model.scene
        return scene and (scene.stamp, scene.phase == "scoring", self.controls.face_up)

    def follow(self, scene: Scene, now: float) -> None:
        controls, before = self.controls, self.controls.view
        controls.follow(scene, now)
        view = controls.view
        if view.actions != before.actions:
            self.shell.move_on()
        if view.turn in scene.mine and before.turn not in scene.mine:
            self.shell.ring()
        if view.shown and view.shown != before.shown and controls.face_up:
            self.shell.open(_Evidence(self, view.shown))

    def show_hint(self, move: Move) -> None:
        if self.controls.my_turn:
            self.shell.say(f"Hint: {words.advice(move, self.controls.scene.state.names)}")
            if isinstance(move, Play):
                self.controls.point_at(move.card)

    def ask(self, grid: Grid, question: str) -> None:
        """A picker's, in place of the table's own prompt."""
        draw_prompt(grid, grid.message_row, self._model, self.controls, question)

    def press(self, key: Key) -> None:
        controls, confirm = self.controls, key in ("enter", " ")
        match key:
            case "u":
                controls.call()
            case "c":
                controls.catch()
            case ("seat", int(seat)) if controls.view.counts[seat] == 1:
                controls.catch(seat)
            case _ if not controls.face_up:
                if confirm:
                    controls.turn_up(trio.current_time())
            case _ if confirm and controls.lingering:
                controls.hide(trio.current_time())
            case _ if confirm:
                self._play(controls.cards[controls.cursor])
            case ("card", int(number)) if number < len(controls.cards):
                controls.cursor = number
                self._play(controls.cards[number])
            case "left" | "right":
                controls.step(1 if key == "right" else -1)
            case "up" | "down" | "tab" | "shift tab":
                controls.step(1 if key in ("down", "tab") else -1, playable=True)
            case "home" | "end":
                controls.cursor = 0 if key == "home" else len(controls.cards) - 1
            case "h" if controls.seat is not None and not self._model.room:
                self._send(Hint(controls.seat))
            case _ if key in _MOVES:
                controls.act(_MOVES[key])

    def _play(self, card: Card) -> None:
        controls = self.controls
        ways = controls.ways_to_play(card)
        if any(isinstance(move, NameColour) for move in controls.moves):
            self.shell.open(_ColourPicker(self, NameColour))
        elif ways and ways[0].colour:
            self.shell.open(_ColourPicker(self, partial(Play, card)))
        elif len(ways) > 1:
            self.shell.open(_SwapPicker(self, ways))
        else:  # If it does not fit, the table says why.
            controls.act(ways[0] if ways else Play(card))


class _ColourPicker(Page):
    floats = True

    def __init__(self, playing: Playing, move: Callable[[Colour], Move]) -> None:
        super().__init__(playing.shell)
        self._playing, self._move, self._moment = playing, move, playing.moment
        held = [COLOUR[card] for card in playing.controls.cards]
        self._cursor = COLOURS.index(max(COLOURS, key=held.count))

    @property
    def outdated(self) -> bool:
        return self._playing.moment != self._moment

    def draw(self, grid: Grid) -> None:
        controls = self._playing.controls
        self._playing.ask(grid, "Press r, y, g or b")
        draw_colours(grid, self._cursor, controls.cards, controls.armed)
        if is_compact(grid):
            grid.message_row = grid.box.row(-1)
        paint_keys(grid, [Tip("←→", "move"), Tip("enter", "pick", 2), *_call_tip(controls), BACK])

    def press(self, key: Key) -> None:
        match key:
            case "left" | "up" | "right" | "down" | "tab":
                self._cursor = (self._cursor + (-1 if key in ("left", "up") else 1)) % len(COLOURS)
            case "r" | "y" | "g" | "b":
                self._name(COLOURS["rygb".index(key)])
            case "enter" | " ":
                self._name(COLOURS[self._cursor])
            case "u" | "c":
                self._playing.press(key)
            case "esc":
                self.close()

    def _name(self, colour: Colour) -> None:
        self.close()
        self._playing.controls.act(self._move(colour))


class _SwapPicker(Form):
    def __init__(self, playing: Playing, ways: Sequence[Play]) -> None:
        self._playing, self._ways, moment = playing, ways, playing.moment
        super().__init__(
            playing.shell, "", self._rows, floats=True, until=lambda: playing.moment != moment
        )

    def tips(self) -> list[Tip]:
        return [*_call_tip(self._playing.controls), *super().tips()]

    def draw(self, grid: Grid) -> None:
        title = "Swap hands with" + " · UNO!" * self._playing.controls.armed
        self._playing.ask(grid, "Pick a player")
        paint_keys(grid, self.tips())
        room = grid.box.split_rows(-1)[0] if is_compact(grid) else grid.table_top
        draw_form(grid, room, title, [], self.rows(), self.cursor)

    def press(self, key: Key) -> None:
        if key in ("u", "c"):
            self._playing.press(key)
        else:
            super().press(key)

    def _rows(self) -> list[Row]:
        controls = self._playing.controls
        names, counts = controls.scene.state.names, controls.view.counts
        return [
            Row(names[seat], partial(self._swap, way), value=counted(counts[seat], "card"))
            for way in self._ways
            if (seat := way.target) is not None
        ]

    def _swap(self, way: Play) -> None:
        self.close()
        self._playing.controls.act(way)


class _Evidence(Page):
    """The hand that a challenge uncovered, for the challenger alone."""

    floats = True

    def __init__(self, playing: Playing, shown: Evidence) -> None:
        super().__init__(playing.shell)
        self._shown = shown
        self._name = playing.controls.scene.players[shown.seat].name
        self._playing = playing

    def draw(self, grid: Grid) -> None:
        draw_evidence(grid, self._name, self._shown)
        grid.spot(grid.box, "enter")
        paint_keys(grid, [Tip("enter", "close")])

    def press(self, key: Key) -> None:
        self.close()
        if key in ("u", "c"):
            self._playing.press(key)


def _call_tip(controls: Controls) -> list[Tip]:
    return [Tip("u", "UNO", 3)] * ("no-call" not in controls.view.rules.house)
