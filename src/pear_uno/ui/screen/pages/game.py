"""A session on screen. It runs the session, and shows whichever stage the game is at."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any

import trio

from pear_uno.errors import Problem, Refusal, ungrouped
from pear_uno.table.commands import Pause, Quit
from pear_uno.table.plans import Plan, RoomPlan
from pear_uno.table.session import Session
from pear_uno.table.updates import Notice, Nudged, Refused, RoomStatus, Scene
from pear_uno.ui.launch import Launch
from pear_uno.ui.model.keyboard import Change, Keyboard
from pear_uno.ui.model.seat import Preferences
from pear_uno.ui.model.start import (
    AskPassword,
    ask_again,
    next_step,
    open_session,
    plan_to_correct,
    suggestion,
)
from pear_uno.ui.model.stats import enters_lobby, read_all_time
from pear_uno.ui.phone.phones import Phones
from pear_uno.ui.reasons import PhoneAsksForSeat, TooLateToCorrect
from pear_uno.ui.screen.draw.feed import tell
from pear_uno.ui.screen.draw.lobby import draw_lobby
from pear_uno.ui.screen.draw.search import draw_search
from pear_uno.ui.screen.draw.teams import PAIRS_KEY
from pear_uno.ui.screen.pages.forms import Form, FormContent, Question, Reader
from pear_uno.ui.screen.pages.hand import CardTable
from pear_uno.ui.screen.pages.help import game_help
from pear_uno.ui.screen.pages.options import pace_row
from pear_uno.ui.screen.pages.players import Standings
from pear_uno.ui.screen.pages.room import RoomKeys
from pear_uno.ui.screen.pages.room_form import RoomForm, password_form
from pear_uno.ui.screen.pages.scores import score_sheet
from pear_uno.ui.screen.pages.teams import pairs_page
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import Span
from pear_uno.ui.screen.widgets import Paragraph, Row
from pear_uno.ui.screen.window import CONFIRM, Alert, Page, Window
from pear_uno.ui.words.language import _
from pear_uno.ui.words.network import explain_obstacle
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.talk import nudged
from pear_uno.ui.words.visits import leaving

SCORES_STAY = 0.7  # An Enter that was meant for a card must not sweep the scores away.

# Play, draw, keep, challenge, catch, and deal again. Not the call, which a quick player makes
# before their play has been drawn.
_DECIDING_KEYS = {*CONFIRM, *"dkxcr"}


def play(window: Window, plan: Plan) -> None:
    page = GamePage(window, plan, open_session(plan))
    window.open(page)
    window.leave_session = page.leave
    window.last_game = page.keyboard.holder
    window.spawn(page.run)


class GamePage(Page):
    def __init__(self, window: Window, plan: Plan, session: Session) -> None:
        super().__init__(window)
        settings = window.settings
        preferences = Preferences(remind=settings.remind, muted=settings.muted)
        self.keyboard = Keyboard(plan, session, preferences)
        self.card_table = CardTable(window, self.keyboard)
        self.phones = Phones(self.keyboard)
        self._room = (
            RoomKeys(window, self.keyboard, self.phones) if isinstance(plan, RoomPlan) else None
        )
        self._next_plan: Plan | None = None  # What to play once this session has ended.
        self._paused = False
        self._obstacle: str | None = None  # The last that was reported.
        if not self._room:
            self.keyboard.holder.set_pace(settings.pace)

    async def run(self) -> None:
        failure, seat = None, self.keyboard.holder
        try:
            with ungrouped():
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._follow_phones)
                    async with self.phones.serving():
                        await self.keyboard.run(self._show)
                    nursery.cancel_scope.cancel()
        except Problem as problem:
            failure = problem
        self.window.leave_session = None
        if self._next_plan:
            self.close()
            play(self.window, self._next_plan)
        elif seat.ended and seat.scene and not self.window.is_leaving:
            self.close()
            self.window.open(Standings(self.window, seat.ended, seat.scene))
        else:
            self.window.end_game(failure)

    def leave(self) -> None:
        self._next_plan = None
        self.keyboard.send(Quit())

    async def _show(self, change: Change) -> None:
        if self in self.window.pages:
            self.follow(change)

    async def _follow_phones(self) -> None:
        while True:
            await self.phones.changed.wait()
            self.window.redraw()

    def follow(self, change: Change) -> None:
        window, seat = self.window, self.keyboard.seat
        self.card_table.follow(change)
        if change.rings:
            window.ring()
        match change.update:
            case Scene() as scene if seat.room and enters_lobby(change.before, scene):
                window.spawn(self._read_all_time)
            case Scene() as scene if scene.view and not window.settings.guide_offered:
                window.change_settings(quietly=True, guide_offered=True)
            case Refused(reason):
                window.say(explain(reason), warning=True)
            case Notice(PhoneAsksForSeat()):  # The alert says it.
                window.ring()
            case Notice(reason, warning=True):
                window.warn(explain(reason))
            case RoomStatus(obstacle=obstacle):
                if obstacle and seat.scene and obstacle != self._obstacle:
                    window.warn(explain_obstacle(obstacle))
                self._obstacle = obstacle
            case Nudged() as nudge if change.rings:
                window.say(nudged(nudge, self.keyboard.holder.name))
        window.redraw()

    @property
    def situation(self) -> Hashable:
        scene = self.keyboard.seat.scene
        return scene and (scene.state.hand, scene.phase, self.card_table.situation)

    @property
    def reading_time(self) -> float:
        scene = self.keyboard.seat.scene
        scored = scene and scene.phase == "scoring" and not scene.state.options.fast
        return SCORES_STAY if scored else 0.0

    def decides(self, key: str) -> bool:
        return key in _DECIDING_KEYS

    @property
    def awaits_player(self) -> bool:
        scene = self.keyboard.seat.scene
        if not scene or self.card_table.in_play:
            return self.keyboard.seat.my_turn or self.keyboard.awaited is not None
        is_last = bool(scene.ready) and scene.awaited == (scene.seat,)
        return is_last or (scene.in_charge and scene.phase == "scoring")

    @property
    def alert(self) -> Alert | None:
        return self._room.alert if self._room else None

    def before_frame(self) -> None:
        self._unpause()
        if self._room:  # Never over a chat line or a picker, whose keys would answer.
            self._room.raise_question()

    def draw(self, grid: Grid) -> None:
        if self.card_table.is_up:
            self.card_table.draw(grid)
        elif self._room and self.keyboard.seat.scene:
            draw_lobby(grid, self.keyboard)
        else:
            draw_search(grid, self.keyboard)

    def press(self, key: Press) -> None:
        self._unpause()
        window, keyboard, seat = self.window, self.keyboard, self.keyboard.seat
        if key == "q" or (key == "esc" and not self.card_table.is_up):
            self._ask_to_leave()
        elif key == "?":
            self._pause_for(game_help(window, seat))
        elif key == "e" and (plan := plan_to_correct(seat)):
            self._correct(plan)
        elif self._room and self._room.press(key):
            pass
        elif seat.scene is None:
            if key == "enter" and seat.room and (meant := suggestion(seat, trio.current_time())):
                self._start_over(replace(seat.room, room=meant))
        elif key == "s":
            self._pause_for(score_sheet(window, keyboard))
        elif key == "v":
            self._pause_for(self._recent_moves())
        elif key == PAIRS_KEY and seat.scene.state.options.rules.teams:
            self._pause_for(pairs_page(window, keyboard))
        elif key == "p" and "pause" in keyboard.offers and not seat.guided:
            # The guided hand waits at every step, and has no pace to change or save to keep.
            self._pause_for(self._pause_form())
        elif self.card_table.is_up:
            self.card_table.press(key)

    def _correct(self, plan: RoomPlan) -> None:
        """The search goes on behind the form, which closes if somebody is found after all.

        It stays once it has been typed in, or the rest of a password would become chat and keys.
        """
        window, seat = self.window, self.keyboard.seat

        def submit(launch: Launch) -> None:
            step = next_step(launch)
            if isinstance(step, AskPassword):
                window.open(password_form(window, step, submit))
                return
            form.close()
            if isinstance(step, RoomPlan) and step != plan:
                if not plan_to_correct(seat):
                    raise Refusal(TooLateToCorrect())
                self._start_over(step)

        def is_needless() -> bool:
            return not (plan_to_correct(seat) or form.is_edited)

        question = ask_again(window.launch, plan)
        form = RoomForm(window, question, submit, floats=True, until=is_needless)
        window.open(form)

    def _start_over(self, plan: Plan) -> None:
        self.leave()
        self._next_plan = plan

    async def _read_all_time(self) -> None:
        seat = self.keyboard.holder
        seat.all_time = await read_all_time(seat)
        self.window.redraw()

    def _pause_for(self, page: Page) -> None:
        """Offline, the bots wait while the player reads."""
        self.window.open(page)
        if "pause" in self.keyboard.offers:
            self._paused = True
            self.keyboard.send(Pause(True))

    def _unpause(self) -> None:
        """This page is on top again, so what paused the game has been closed."""
        if self._paused:
            self._paused = False
            self.keyboard.send(Pause(False))

    def _recent_moves(self) -> Page:
        """The latest first, for when the table has no room to show them."""

        def text(grid: Grid) -> list[Paragraph]:
            told = [Paragraph(tell(news, grid.look)) for news in reversed(self.keyboard.seat.feed)]
            return told or [Paragraph([Span(_("Nothing yet"))])]

        title = _("Moves and chat, latest first") if self._room else _("Moves, latest first")
        return Reader(self.window, title, text)

    def _pause_form(self) -> Page:
        window = self.window

        def change(**changes: Any) -> None:
            window.change_settings(**changes)
            self.keyboard.holder.set_pace(window.settings.pace)

        def content() -> FormContent:
            rows = [
                Row(_("Carry on"), form.close, _("Nobody moves until you do"), keys=("p",)),
                pace_row(window.settings.pace, change),
                Row(_("Quit"), self.leave, self._after_leaving()),
            ]
            return FormContent(_("Paused"), rows)

        form = Form(window, content, floats=True)
        return form

    def _ask_to_leave(self) -> None:
        seat, scene = self.keyboard.seat, self.keyboard.seat.scene
        mid_match = scene and scene.state.options.target and not scene.state.champion
        if not scene or seat.guided or not (self._room or self.card_table.in_play or mid_match):
            self.leave()
            return
        if self._room:
            title, yes, no = _("Leave this room?"), _("Leave"), _("Stay")
        else:
            title, yes, no = _("Quit this game?"), _("Quit"), _("Keep playing")
        more = []
        if "end_evening" in self.keyboard.offers and not plan_to_correct(seat):
            note = _("Everyone sees the standings, and the table is kept")
            end = partial(seat.do, "end_evening")
            more.append(Row("e  " + _("End the evening for everyone"), end, note, keys=("e",)))

        def content() -> tuple[str, str]:
            return title, self._after_leaving()

        self._pause_for(Question(self.window, content, yes, no, self.leave, more=more))

    def _after_leaving(self) -> str:
        seat = self.keyboard.seat
        if seat.room:
            return leaving(seat.status) if seat.status else ""
        if seat.is_saved:
            return _("The game is saved: Resume carries it on.")
        return _("The game could not be saved, so it ends here.")
