"""A hand in play and the scores that follow it: their keys, and the cursor in the hand."""

import math
from collections.abc import Hashable

from pear_uno.fsm.cards import Card
from pear_uno.fsm.moves import Catch, Challenge, Draw, Move, Pass, Play, Uno
from pear_uno.table.commands import HoldBots
from pear_uno.table.updates import Hinted, Scene
from pear_uno.ui.model.keyboard import Change, Keyboard
from pear_uno.ui.model.offers import Action
from pear_uno.ui.screen.draw.bars import draw_bars
from pear_uno.ui.screen.draw.table import draw_table
from pear_uno.ui.screen.draw.teams import PAIRS_KEY
from pear_uno.ui.screen.pages.pickers import EvidencePage, backs_page, open_picker
from pear_uno.ui.screen.pages.scores import Scores
from pear_uno.ui.screen.paint.chrome import Tip
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.window import CONFIRM, Window
from pear_uno.ui.words.advice import hint
from pear_uno.ui.words.language import pgettext

# Offline, the seconds that bots wait for news to be read: a penalty on a person, and any other.
READING_OWN, READING_OTHERS = 3.5, 2.2

_ACTIONS: dict[Press, Action] = {"d": "draw", "k": "keep", "x": "challenge"}
_KEYS: dict[type[Move], str] = {Draw: "d", Pass: "k", Challenge: "x", Catch: "c", Uno: "u"}


class CardTable:
    """The part of a game's page that lasts from each deal until the next, or the lobby."""

    def __init__(self, window: Window, keyboard: Keyboard) -> None:
        self._window, self._keyboard = window, keyboard
        self._scores = Scores(keyboard)
        self.cursor = 0
        # What the cursor was last placed among.
        self._cards: tuple[Card, ...] = ()
        self._playable: set[Card] = set()

    @property
    def is_up(self) -> bool:
        return self._keyboard.seat.view is not None

    @property
    def in_play(self) -> bool:
        me = self._keyboard.seat
        return bool(me.scene and me.view and me.view.turn is not None)

    @property
    def situation(self) -> Hashable:
        """Differs once a move that was meant for it could turn out as another move."""
        me = self._keyboard.seat
        return me.scene and self.in_play and (me.scene.stamp, me.number, me.cards, me.sent)

    def follow(self, change: Change) -> None:
        match change.update:
            case Scene() as scene:
                self._follow_scene(scene, change)
            case Hinted(move=move, why=why) if (me := self._keyboard.seat).scene and me.my_turn:
                self._window.say(hint(move, why, me.scene.state.names))
                self._point_at(move)

    def draw(self, grid: Grid) -> None:
        if self.in_play:
            body = draw_bars(grid, self._keyboard, self._tips(grid), steady=True)
            draw_table(grid, body, self._keyboard, self.cursor)
        else:
            self._scores.draw(grid)

    def press(self, key: Press) -> None:
        if not self.in_play:
            self._scores.press(key)
            return
        keyboard, cards = self._keyboard, self._keyboard.seat.cards
        match key:
            case "u":
                keyboard.call()
            case "c":
                keyboard.catch()
            case ("seat", int(seat)):
                self._click_seat(seat)
            case "r" if (view := keyboard.seat.view) and view.backs:
                self._window.open(backs_page(self._window, keyboard))
            case "f" if "skip_ahead" in keyboard.offers:
                keyboard.do("skip_ahead")
            case _ if key in CONFIRM and keyboard.lingering:
                keyboard.hide()
            case _ if key in CONFIRM and not cards:
                keyboard.turn_up()
            case _ if cards:
                self._press_with_cards(key, cards)
        self._place_cursor()

    def _press_with_cards(self, key: Press, cards: tuple[Card, ...]) -> None:
        me = self._keyboard.seat
        match key:
            case _ if key in CONFIRM:
                self._play(self.cursor)
            case ("card", int(number)) if number < len(cards):
                self._play(number)
            case "left" | "right":
                self.cursor = (self.cursor + (1 if key == "right" else -1)) % len(cards)
            case "up" | "down" | "tab" | "shift tab":
                by = 1 if key in ("down", "tab") else -1
                places = [(self.cursor + by * n) % len(cards) for n in range(1, len(cards) + 1)]
                self.cursor = next((at for at in places if cards[at] in me.playable), places[0])
            case "home" | "end":
                self.cursor = 0 if key == "home" else len(cards) - 1
            case "h" if "hint" in me.offers:
                me.do("hint")
            case _ if key in _ACTIONS:
                me.do(_ACTIONS[key])

    def _play(self, number: int) -> None:
        me, self.cursor = self._keyboard.seat, number
        me.choose(Play(me.cards[number]))
        if me.choice and me.lesson and me.lesson.move not in me.choice.moves.values():
            # The lesson wants another move, so any answer would be refused. Send one unasked,
            # and the learner is told so at once.
            me.act(next(iter(me.choice.moves.values())))
        elif me.choice:
            open_picker(self._window, self._keyboard, me.choice)

    def _click_seat(self, seat: int) -> None:
        view = self._keyboard.seat.view
        assert view
        if view.counts[seat] == 1:
            self._keyboard.catch(seat)
        else:
            self.press("r")

    def _follow_scene(self, scene: Scene, change: Change) -> None:
        keyboard, before = self._keyboard, change.before
        if not (before and before.state.hand == scene.state.hand):
            self._scores, self._cards, self._playable = Scores(keyboard), (), set()
        elif before.stamp != scene.stamp:
            self._window.clear_fleeting_message()
        self._place_cursor()
        if lesson := keyboard.seat.lesson:
            self._point_at(lesson.move)
        latest = keyboard.seat.moments.announcement
        if latest and not scene.in_room and any(news is latest.news for news in change.news):
            hits_person = latest.victim is not None and not scene.players[latest.victim].bot
            keyboard.send(HoldBots(READING_OWN if hits_person else READING_OTHERS))
        shown = scene.view and scene.view.shown
        if shown and before and before.view and before.view.shown != shown:
            self._window.open(EvidencePage(self._window, keyboard, shown))
            if not scene.in_room:
                keyboard.send(HoldBots(math.inf))

    def _place_cursor(self) -> None:
        """It stays with its card, and goes to one that can be played when there are new ones."""
        cards, playable = self._keyboard.seat.cards, self._keyboard.seat.playable
        if cards != self._cards:
            chosen = self._cards[self.cursor] if self._cards else None
            kept = min(self.cursor, len(cards) - 1) if chosen and cards else 0
            self.cursor = cards.index(chosen) if chosen and chosen in cards else kept
        if playable and playable != self._playable and cards[self.cursor] not in playable:
            self.cursor = min(map(cards.index, playable))
        self._cards, self._playable = cards, playable

    def _point_at(self, move: Move) -> None:
        if isinstance(move, Play) and move.card in self._cards:
            self.cursor = self._cards.index(move.card)

    def _tips(self, grid: Grid) -> list[Tip]:
        keyboard, me = self._keyboard, self._keyboard.seat
        offers, tips = keyboard.offers, []
        if keyboard.awaited and grid.now >= keyboard.hidden_until:
            tips.append(Tip("enter", pgettext("footer", "show cards")))
        if keyboard.lingering:
            tips.append(Tip("enter", pgettext("footer", "hide cards")))
        by_action: dict[Action, Tip] = {
            "name_colour": Tip("enter", pgettext("footer", "colour")),
            "play": Tip("enter", pgettext("footer", "play")),
            "keep": Tip("k", pgettext("footer", "keep"), 5),
            "draw": Tip("d", pgettext("footer", "draw"), 5),
            "challenge": Tip("x", pgettext("footer", "challenge"), 4),
            "hint": Tip("h", pgettext("footer", "hint"), 0),
            "skip_ahead": Tip("f", pgettext("footer", "skip ahead"), 3),
            "catch": Tip("c", pgettext("footer", "catch"), 5),
            "call": Tip("u", "UNO", 5),
        }
        if me.view and me.view.multiple:
            by_action["keep"] = Tip("k", pgettext("footer", "end turn"), 5)
        tips += [tip for action, tip in by_action.items() if action in offers]
        if lesson := me.lesson:
            key = None if lesson.done else _KEYS.get(type(lesson.move), "enter")
            return [tip for tip in tips if tip.key == key]
        if me.view and me.view.backs:
            tips.append(Tip("r", pgettext("footer", "backs"), 4))
        if me.view and me.view.rules.teams:
            tips.append(Tip(PAIRS_KEY, pgettext("footer", "pairs"), 0))
        if "pause" in offers:
            tips.append(Tip("p", pgettext("footer", "pause"), 0))
        return tips
