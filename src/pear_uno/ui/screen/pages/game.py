"""A session on screen. It runs the session, and shows whichever stage the game is at."""

import trio

from pear_uno.errors import Failure, Refusal, ungrouped
from pear_uno.table.commands import Deal, Pause, Quit, Regroup
from pear_uno.table.plans import Plan
from pear_uno.table.start import AnySession, open_session
from pear_uno.table.updates import Hinted, Notice, Refused, Scene, Update
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw import words
from pear_uno.ui.screen.draw.lobby import draw_lobby
from pear_uno.ui.screen.draw.manual import table_help
from pear_uno.ui.screen.draw.room import draw_alert
from pear_uno.ui.screen.draw.scores import draw_scores, sheet_lines
from pear_uno.ui.screen.draw.search import draw_search
from pear_uno.ui.screen.draw.table import draw_table
from pear_uno.ui.screen.pages.company import Company
from pear_uno.ui.screen.pages.forms import Form, Reader, ask
from pear_uno.ui.screen.pages.playing import Playing
from pear_uno.ui.screen.pages.shell import WARNING_SECONDS, Page, Shell
from pear_uno.ui.screen.paint.grid import Grid, Key
from pear_uno.ui.screen.paint.spans import Span
from pear_uno.ui.screen.state.rows import Row
from pear_uno.ui.words.reasons import explain

SCORES_STAY = 0.7  # An Enter that was meant for a card must not sweep the scores away.


def play(shell: Shell, plan: Plan) -> None:
    page = GamePage(shell, plan, open_session(plan))
    shell.open(page)
    shell.hang_up = page.leave
    shell.spawn(page.run_session)
    shell.spawn(page.follow_session)


class GamePage(Page):
    def __init__(self, shell: Shell, plan: Plan, session: AnySession) -> None:
        super().__init__(shell)
        self._session = session
        self._model = GameModel(plan, trio.current_time())
        self._company = Company(shell, self._model, session.send)
        self._playing: Playing | None = None
        self._paused = False
        self._focus = 0  # The player to keep in sight, when the scores need scrolling.

    async def run_session(self) -> None:
        failure = None
        try:
            with ungrouped():
                await self._session.run()
        except (Failure, Refusal) as problem:
            failure = problem
        self.shell.hang_up = None
        self.shell.come_home(failure)

    async def follow_session(self) -> None:
        async for update in self._session.updates:
            if self in self.shell.pages:
                self.take(update)

    def leave(self) -> None:
        self._session.send(Quit())

    def take(self, update: Update) -> None:
        now, before = trio.current_time(), self._model.scene
        self._model.take(update, now)
        if isinstance(update, Scene) and before and {*update.knocking} - {*before.knocking}:
            self.shell.ring()  # They are turned away if the host has not noticed in a minute.
        match update:
            case Scene() if not update.views or update.phase == "scoring":
                self._playing = None
            case Scene() if self._playing and before and _same_hand(before, update):
                self._playing.follow(update, now)
            case Scene():
                self._playing = Playing(self.shell, self._model, self._session.send, now)
            case Refused(reason):
                self.shell.say(explain(reason), warning=True)
                if self._playing:
                    self._playing.controls.sent = None
            case Notice(reason, warning) if warning:
                self.shell.say(explain(reason), warning=True, seconds=WARNING_SECONDS)
            case Hinted(move) if self._playing:
                self._playing.show_hint(move)
        self.shell.changed.set()

    def tick(self, now: float) -> float:
        self._unpause()
        self._company.follow()  # Never over a chat line or a picker, whose keys would answer.
        return super().tick(now)

    def _unpause(self) -> None:
        """This page is on top again, so what paused the game has been closed."""
        if self._paused:
            self._paused = False
            self._session.send(Pause(False))

    def draw(self, grid: Grid) -> None:
        scene = self._model.scene
        if self._playing:
            draw_table(grid, self._model, self._playing.controls)
        elif scene is None:
            draw_search(grid, self._model)
        elif scene.phase == "scoring":
            draw_scores(grid, self._model, self._focus)
        else:
            draw_lobby(grid, self._model)
        draw_alert(grid, self._model)

    def press(self, key: Key) -> None:
        self._unpause()
        shell, scene, room = self.shell, self._model.scene, self._model.room
        if key == "q" or (key == "esc" and (scene is None or scene.phase == "lobby")):
            self._ask_to_leave()
        elif key == "?":
            text = table_help(scene.state.options.rules if scene else None, bool(room))
            self._pause_for(Reader(shell, "Help", text))
        elif scene is None or (room and self._company.press(key)):
            pass
        elif key == "s":
            self._pause_for(Reader(shell, "Score sheet", sheet_lines(scene.state)))
        elif key == "v":
            self._pause_for(_Feed(shell, self._model))
        elif key == "p" and self._playing:
            rows = [Row("Carry on", lambda: form.close(), "Nobody moves until you do", key="p")]
            rows += [Row("Quit", self.leave, "The game is saved: Resume carries it on")]
            form: Form = Form(shell, "Paused", lambda: rows, floats=True)
            self._pause_for(form)
        elif self._playing:
            self._playing.press(key)
        elif scene.phase == "scoring":
            self._press_at_scores(key, scene)

    def _press_at_scores(self, key: Key, scene: Scene) -> None:
        seen = trio.current_time() - self._model.scored_at
        if key in ("enter", "r") and (seen >= SCORES_STAY or scene.state.options.fast):
            self._session.send(Deal())
        elif key == "l" and self._model.room:
            self._session.send(Regroup())
        elif key in ("up", "down"):
            self._focus = 0 if key == "up" else len(scene.players)

    def _pause_for(self, page: Page) -> None:
        """Offline, the bots wait while the player reads."""
        if page not in self.shell.pages:
            self.shell.open(page)
        if self._playing and not self._model.room:
            self._paused = True
            self._session.send(Pause(True))

    def _ask_to_leave(self) -> None:
        scene, room = self._model.scene, self._model.room
        mid_match = scene and scene.state.options.target and not scene.state.champion
        if scene is None or not (room or self._playing or mid_match):
            self.leave()
            return
        if not room:
            what = "The game is saved: Resume carries it on."
        elif scene.in_charge and sum(player.votes for player in scene.players) > 1:
            what = "Another player becomes the host."
        else:
            what = "A bot takes your seat." if self._playing and scene.mine else ""
        title = "Leave this room?" if room else "Quit this game?"
        yes, no = ("Leave", "Stay") if room else ("Quit", "Keep playing")
        self._pause_for(ask(self.shell, title, what, yes, no, self.leave))


class _Feed(Reader):
    """The latest first, for when the table has no room to show them."""

    def __init__(self, shell: Shell, model: GameModel) -> None:
        super().__init__(shell, f"Moves{' and chat' * bool(model.room)}, latest first", [])
        self._model = model

    def draw(self, grid: Grid) -> None:
        told = [words.tell(news, grid.look) for news in reversed(self._model.feed)]
        self.text = [[Span(""), *line] for line in told] or [[Span("Nothing yet")]]
        super().draw(grid)


def _same_hand(before: Scene, scene: Scene) -> bool:
    return (before.state.hand, before.mine) == (scene.state.hand, scene.mine)
