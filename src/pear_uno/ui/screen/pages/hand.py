"""The keys of a hand in play, and the pickers that finish a move."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import partial

import trio

from pear_uno.bots.why import Why
from pear_uno.fsm.cards import COLOUR, COLOURS, Card, Colour
from pear_uno.fsm.events import Drew
from pear_uno.fsm.hand import Evidence
from pear_uno.fsm.moves import Challenge, Draw, Move, NameColour, Pass, Play
from pear_uno.table.commands import Command, Hint, HoldBots
from pear_uno.table.updates import Scene
from pear_uno.ui.model.controls import Controls
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.model.news import Happened
from pear_uno.ui.screen.draw.feed import tell
from pear_uno.ui.screen.draw.pickers import draw_colours, draw_evidence
from pear_uno.ui.screen.draw.prompt import draw_prompt
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.paint.chrome import Tip, back_tip, is_compact, paint_keys
from pear_uno.ui.screen.paint.grid import Grid, Look, Press
from pear_uno.ui.screen.paint.spans import TextLine
from pear_uno.ui.screen.widgets import Row
from pear_uno.ui.screen.window import CONFIRM, Page, Window
from pear_uno.ui.words.hints import hint
from pear_uno.ui.words.screen.keys import KeyWords
from pear_uno.ui.words.screen.table import PickerWords, SeatWords, card_count

AFTER_EVIDENCE = 0.8  # For the eye to find the table again.

_MOVES: dict[Press, Move] = {"d": Draw(), "k": Pass(), "x": Challenge()}


class HandKeys:
    def __init__(
        self, window: Window, model: GameModel, send: Callable[[Command], None], now: float
    ) -> None:
        assert model.scene
        self.window = window
        self.controls = Controls(send, model.scene, now)
        self._model = model
        self._send = send
        if self.controls.view.turn in model.scene.mine and not self.controls.shared:
            window.ring()

    @property
    def situation(self) -> Hashable:
        """Differs once a move that was meant for it could turn out as another move."""
        scene, controls = self._model.scene, self.controls
        return scene and (scene.stamp, scene.phase == "scoring", controls.seat, controls.cards)

    def follow(self, scene: Scene, now: float) -> None:
        controls, before = self.controls, self.controls.view
        controls.follow(scene, now)
        view = controls.view
        if view.actions != before.actions:
            self.window.clear_fleeting_message()
        if view.turn in scene.mine and before.turn not in scene.mine:
            self.window.ring()
        if view.shown and view.shown != before.shown and controls.face_up:
            self.window.open(_EvidencePage(self, view.shown))
            self.hold_bots(math.inf)

    def hold_bots(self, seconds: float) -> None:
        if not self._model.room:
            self._send(HoldBots(seconds))

    def verdict(self, look: Look) -> TextLine:
        """Who draws for the last challenge, and why."""
        for news in reversed(self._model.feed):
            match news:
                case Happened(Drew(reason="challenge")):
                    return tell(news, look)
        return []

    def show_hint(self, move: Move, why: Why) -> None:
        if self.controls.my_turn:
            self.window.say(hint(move, why, self.controls.scene.state.names))
            if isinstance(move, Play):
                self.controls.point_at(move.card)

    def ask(self, grid: Grid, question: str) -> None:
        """A picker's, in place of the table's own prompt."""
        draw_prompt(grid, grid.message_row, self._model, self.controls, question)

    def press(self, key: Press) -> None:
        controls, confirm = self.controls, key in CONFIRM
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
            self.window.open(_ColourPicker(self, NameColour))
        elif ways and ways[0].colour:
            self.window.open(_ColourPicker(self, partial(Play, card)))
        elif len(ways) > 1:
            self.window.open(_SwapPicker(self, ways))
        else:  # If it does not fit, the table says why.
            controls.act(ways[0] if ways else Play(card))


class _ColourPicker(Page):
    floats = True

    def __init__(self, hand: HandKeys, move: Callable[[Colour], Move]) -> None:
        super().__init__(hand.window)
        self._hand, self._move, self._situation = hand, move, hand.situation
        held = [COLOUR[card] for card in hand.controls.cards]
        self._cursor = COLOURS.index(max(COLOURS, key=held.count))

    @property
    def outdated(self) -> bool:
        return self._hand.situation != self._situation

    def draw(self, grid: Grid) -> None:
        controls = self._hand.controls
        self._hand.ask(grid, PickerWords().colour_prompt)
        draw_colours(grid, self._cursor, controls.cards, controls.armed)
        if is_compact(grid):
            grid.message_row = grid.box.row(-1)
        tips = [Tip("←→", KeyWords().move), Tip("enter", KeyWords().pick, 2)]
        paint_keys(grid, [*tips, *_call_tip(controls), back_tip()])

    def press(self, key: Press) -> None:
        match key:
            case "left" | "up" | "right" | "down" | "tab":
                self._cursor = (self._cursor + (-1 if key in ("left", "up") else 1)) % len(COLOURS)
            case "r" | "y" | "g" | "b":
                self._name(COLOURS["rygb".index(key)])
            case "enter" | " ":
                self._name(COLOURS[self._cursor])
            case "u" | "c":
                self._hand.press(key)
            case "esc":
                self.close()

    def _name(self, colour: Colour) -> None:
        self.close()
        self._hand.controls.act(self._move(colour))


class _SwapPicker(Form):
    def __init__(self, hand: HandKeys, ways: Sequence[Play]) -> None:
        self._hand, self._ways, situation = hand, ways, hand.situation
        super().__init__(
            hand.window, self._content, floats=True, until=lambda: hand.situation != situation
        )

    def tips(self) -> list[Tip]:
        return [*_call_tip(self._hand.controls), *super().tips()]

    def draw(self, grid: Grid) -> None:
        self._hand.ask(grid, PickerWords().swap_prompt)
        paint_keys(grid, self.tips())
        room = grid.box.split_rows(-1)[0] if is_compact(grid) else grid.table_top
        self.place_panel(grid, room)

    def press(self, key: Press) -> None:
        if key in ("u", "c"):
            self._hand.press(key)
        else:
            super().press(key)

    def _content(self) -> FormContent:
        controls = self._hand.controls
        names, counts = controls.scene.state.names, controls.view.counts
        rows = [
            Row(names[seat], partial(self._swap, way), value=card_count(counts[seat]))
            for way in self._ways
            if (seat := way.target) is not None
        ]
        title = PickerWords().swap_title + f" · {SeatWords().called}" * controls.armed
        return FormContent(title, rows)

    def _swap(self, way: Play) -> None:
        self.close()
        self._hand.controls.act(way)


class _EvidencePage(Page):
    """The hand that a challenge uncovered, for the challenger alone."""

    floats = True

    def __init__(self, hand: HandKeys, shown: Evidence) -> None:
        super().__init__(hand.window)
        self._shown = shown
        self._name = hand.controls.scene.players[shown.seat].name
        self._hand = hand

    def draw(self, grid: Grid) -> None:
        draw_evidence(grid, self._name, self._shown, self._hand.verdict(grid.look))
        grid.spot(grid.box, "enter")
        paint_keys(grid, [Tip("enter", KeyWords().close)])

    def decides(self, key: str) -> bool:
        """Any key closes it for good. Only a call or a catch may come before it has been seen."""
        return key not in ("u", "c")

    def press(self, key: Press) -> None:
        self.close()
        self._hand.hold_bots(AFTER_EVIDENCE)
        if key in ("u", "c"):
            self._hand.press(key)


def _call_tip(controls: Controls) -> list[Tip]:
    return [Tip("u", "UNO", 3)] * controls.view.rules.calls
