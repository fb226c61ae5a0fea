"""A session on screen. It runs the session, and shows whichever stage the game is at."""

from collections.abc import Hashable
from dataclasses import replace

import trio

from pear_uno.errors import Problem, Refusal
from pear_uno.table.commands import Deal, HoldBots, Pause, Quit, Regroup, SetPace
from pear_uno.table.plans import Plan, RoomPlan
from pear_uno.table.session import Session
from pear_uno.table.updates import Hinted, Notice, Nudged, Refused, RoomStatus, Scene, Update
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.model.stats import enters_lobby, read_all_time
from pear_uno.ui.model.waiting import plan_to_correct, suggestion
from pear_uno.ui.reasons import TooLateToCorrect
from pear_uno.ui.screen.draw.bars import draw_alert
from pear_uno.ui.screen.draw.lobby import draw_lobby
from pear_uno.ui.screen.draw.scores import draw_scores
from pear_uno.ui.screen.draw.search import draw_search
from pear_uno.ui.screen.draw.table import draw_table
from pear_uno.ui.screen.draw.teams import PAIRS_KEY
from pear_uno.ui.screen.pages import game_dialogs as dialogs
from pear_uno.ui.screen.pages.hand import HandKeys
from pear_uno.ui.screen.pages.room import RoomKeys
from pear_uno.ui.screen.pages.room_entry import RoomForm
from pear_uno.ui.screen.pages.teams import pairs_page
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.window import CONFIRM, WARNING_SECONDS, Page, Window
from pear_uno.ui.sessions import open_session
from pear_uno.ui.words.obstacles import explain_obstacle
from pear_uno.ui.words.reasons import explain

SCORES_STAY = 0.7  # An Enter that was meant for a card must not sweep the scores away.

# Offline, how long the bots wait while a penalty is read: a person's, and another bot's.
READING_OWN, READING_OTHERS = 3.5, 2.2
PACES = {"slow": 1.75, "normal": 1.0, "quick": 0.5}

# Play, draw, keep, challenge, catch; deal again; admit, or say no. Not the call, which a quick
# player makes before their play has been drawn.
_DECIDING_KEYS = {*CONFIRM, *"dkxc", "r", *"an"}


def play(window: Window, plan: Plan) -> None:
    page = GamePage(window, plan, open_session(plan))
    window.open(page)
    window.leave_session = page.leave
    window.last_game = page.model
    window.spawn(page.run_session)
    window.spawn(page.follow_session)


class GamePage(Page):
    def __init__(self, window: Window, plan: Plan, session: Session) -> None:
        super().__init__(window)
        self.model = GameModel(plan, trio.current_time())
        self.hand: HandKeys | None = None  # While one is being played.
        self._session = session
        self._room = RoomKeys(window, self.model, session.send)
        self._next_plan: Plan | None = None  # What to play once this session has ended.
        self._paused = False
        self._focus = 0  # The player to keep in sight, when the scores need scrolling.
        self._last_hand = False  # It is shown in place of a won match's podium.
        self.model.reminds = window.settings.remind and not self.model.guided
        if not self.model.room:
            session.send(SetPace(PACES[window.settings.pace]))

    async def run_session(self) -> None:
        failure = None
        try:
            await self._session.run()
        except Problem as problem:
            failure = problem
        self.window.leave_session = None
        if self._next_plan:
            self.close()
            play(self.window, self._next_plan)
        else:
            self.window.end_game(failure)

    async def follow_session(self) -> None:
        async for update in self._session.updates:
            if self in self.window.pages:
                self.take(update)

    def leave(self) -> None:
        self._next_plan = None
        self._session.send(Quit())

    def take(self, update: Update) -> None:
        window, now, before = self.window, trio.current_time(), self.model.scene
        obstacle_before = self.model.status and self.model.status.obstacle
        penalty_before = self.model.moments.penalty
        self.model.take(update, now)
        if self.model.moments.penalty is not penalty_before:
            self._wait_for_reading()
        if isinstance(update, Scene) and before and {*update.knocking} - {*before.knocking}:
            window.ring()  # They are turned away if the host has not noticed in a minute.
        if self.model.room and isinstance(update, Scene) and enters_lobby(before, update):
            window.spawn(self._read_all_time)
        match update:
            case Scene() if not update.views or update.phase == "scoring":
                self.hand = None
            case Scene() if self.hand and before and _same_hand(before, update):
                self.hand.follow(update, now)
            case Scene():
                self._last_hand = False
                self.hand = HandKeys(window, self.model, self._session.send, now)
            case Refused(reason):
                window.say(explain(reason), warning=True)
                if self.hand:
                    self.hand.controls.sent = None
            case Notice(reason, warning) if warning:
                window.say(explain(reason), warning=True, seconds=WARNING_SECONDS)
            case RoomStatus(obstacle=str(obstacle)) if before and obstacle != obstacle_before:
                window.say(explain_obstacle(obstacle), warning=True, seconds=WARNING_SECONDS)
            case Nudged():
                self._room.talk.show_nudge(update)
            case Hinted(move=move, why=why) if self.hand:
                self.hand.show_hint(move, why)
        window.redraw()

    @property
    def situation(self) -> Hashable:
        if not (scene := self.model.scene):
            return None
        turn = self.hand and (self.hand.situation, self.hand.controls.sent)
        return scene.state.hand, scene.phase, scene.knocking[:1], turn

    @property
    def reading_time(self) -> float:
        scene = self.model.scene
        scored = scene and scene.phase == "scoring" and not scene.state.options.fast
        return SCORES_STAY if scored else 0.0

    def decides(self, key: str) -> bool:
        return key in _DECIDING_KEYS

    @property
    def awaits_player(self) -> bool:
        scene = self.model.scene
        if scene and self.hand:
            return self.hand.controls.view.turn in scene.mine
        is_last = bool(scene and scene.ready and scene.awaited == scene.mine)
        return is_last or bool(scene and scene.in_charge and scene.phase == "scoring")

    def before_frame(self) -> None:
        self._unpause()
        self._room.raise_questions()  # Never over a chat line or a picker, whose keys would answer.

    def draw(self, grid: Grid) -> None:
        scene = self.model.scene
        if self.hand:
            draw_table(grid, self.model, self.hand.controls)
        elif scene is None:
            draw_search(grid, self.model)
        elif scene.phase == "scoring":
            draw_scores(grid, self.model, self._focus, self._last_hand)
        else:
            draw_lobby(grid, self.model)
        draw_alert(grid, self.model)

    def press(self, key: Press) -> None:
        self._unpause()
        window, model, scene = self.window, self.model, self.model.scene
        if key == "q" or (key == "esc" and (scene is None or scene.phase == "lobby")):
            self._ask_to_leave()
        elif key == "?":
            self._pause_for(dialogs.help_page(window, model))
        elif key == "e" and (plan := plan_to_correct(model)):
            self._correct(plan)
        elif model.room and self._room.press(key):
            pass
        elif scene is None:
            self._press_while_searching(key)
        elif key == "s":
            self._pause_for(dialogs.score_sheet(window, scene.state))
        elif key == "v":
            self._pause_for(dialogs.recent_moves(window, model))
        elif key == PAIRS_KEY and scene.state.options.rules.teams:
            controls = self.hand.controls if self.hand else None
            self._pause_for(pairs_page(window, model, controls, self._session.send))
        elif key == "p" and self.hand and not model.guided:
            self._pause_for(dialogs.pause(window, self.leave))
        elif self.hand:
            self.hand.press(key)
        elif scene.phase == "scoring":
            self._press_at_scores(key, scene)

    def _press_while_searching(self, key: Press) -> None:
        meant = suggestion(self.model, trio.current_time())
        if key == "enter" and self.model.room and meant:
            self._start_over(replace(self.model.room, room=meant))

    def _correct(self, plan: RoomPlan) -> None:
        """The search goes on behind the form, which closes if somebody is found after all.

        It stays once it has been typed in, or the rest of a password would become chat and keys.
        """

        def submit(corrected: RoomPlan) -> None:
            form.close()
            if corrected != plan:
                if not plan_to_correct(self.model):
                    raise Refusal(TooLateToCorrect())
                self._start_over(corrected)

        def is_needless() -> bool:
            return not (plan_to_correct(self.model) or form.is_edited)

        form = RoomForm(self.window, plan, submit, floats=True, until=is_needless)
        self.window.open(form)

    def _start_over(self, plan: Plan) -> None:
        self.leave()
        self._next_plan = plan

    def _press_at_scores(self, key: Press, scene: Scene) -> None:
        if key in ("enter", "r"):
            self._session.send(Deal())
        elif key == "l" and self.model.room:
            self._session.send(Regroup())
        elif key == "h":
            self._last_hand = not self._last_hand
        elif key in ("up", "down"):
            self._focus = 0 if key == "up" else len(scene.players)

    def _wait_for_reading(self) -> None:
        scene, penalty = self.model.scene, self.model.moments.penalty
        if scene and penalty and not self.model.room:
            seconds = READING_OWN if penalty.seat in scene.mine else READING_OTHERS
            self._session.send(HoldBots(seconds))

    async def _read_all_time(self) -> None:
        self.model.all_time = await read_all_time(self.model)
        self.window.redraw()

    def _pause_for(self, page: Page) -> None:
        """Offline, the bots wait while the player reads."""
        self.window.open(page)
        if self.hand and not self.model.room:
            self._paused = True
            self._session.send(Pause(True))

    def _unpause(self) -> None:
        """This page is on top again, so what paused the game has been closed."""
        if self._paused:
            self._paused = False
            self._session.send(Pause(False))

    def _ask_to_leave(self) -> None:
        scene = self.model.scene
        mid_match = scene and scene.state.options.target and not scene.state.champion
        if scene and (self.model.room or self.hand or mid_match) and not self.model.guided:
            self._pause_for(dialogs.quit_question(self.window, self.model, self.leave))
        else:
            self.leave()


def _same_hand(before: Scene, scene: Scene) -> bool:
    return (before.state.hand, before.mine) == (scene.state.hand, scene.mine)
