"""The list of saved games, to resume, replay or delete from."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import trio

from pear_uno.errors import Problem
from pear_uno.table.saves.archive.games import Listed, PastGame, delete_game
from pear_uno.ui.launch import Launch
from pear_uno.ui.model.start import AskSaved
from pear_uno.ui.screen.pages.forms import Form, FormContent, Question, draw_background
from pear_uno.ui.screen.paint.chrome import Tip, back_tip
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import Span, shorten
from pear_uno.ui.screen.widgets import Row
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words import past_games
from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.reasons import explain

T = TypeVar("T")
AT_A_TIME = 30
_LABEL_WIDTH = 38


def after_reading(window: Window, read: Callable[[], T], then: Callable[[T], None]) -> None:
    """`read` may open many saves, so it runs in a thread, behind a page that says so."""

    async def read_in_thread() -> None:
        try:
            found = await trio.to_thread.run_sync(read, abandon_on_cancel=True)
            if page in window.pages:
                page.close()
                then(found)
        except Problem as problem:
            page.close()
            window.say(explain(problem.reason), warning=True)

    if window.pages:
        window.open(page := _LoadingPage(window))
        window.spawn(read_in_thread)
    else:  # The terminal has not been taken yet, so a failure is simply printed.
        then(read())


class _LoadingPage(Page):
    """It lasts for more than a moment only while the index of many saves is made anew."""

    def draw(self, grid: Grid) -> None:
        room = draw_background(grid, False, [back_tip()])
        grid.write(room.centred(room.w, 1), Span(_("Reading your saved games…")), "centre")

    def press(self, key: Press) -> None:
        if key in ("esc", "q"):
            self.close()


class GameList(Form):
    def __init__(self, window: Window, question: AskSaved, then: Callable[[Launch], None]) -> None:
        super().__init__(window, self._content, until=lambda: not self._games)
        self._question, self._then = question, then
        self._games = list(question.games)
        self._first = 0

    @property
    def _shown(self) -> list[Listed]:
        return self._games[self._first : self._first + AT_A_TIME]

    @property
    def _focused(self) -> Listed | None:
        return next(iter(self._shown[self.rows.place :]), None)

    def tips(self) -> list[Tip]:
        tips = super().tips()
        if self._focused:
            tips.insert(-1, Tip("d", pgettext("footer", "delete"), 2))
        return tips

    def press(self, key: Press) -> None:
        if key in ("d", "delete") and (game := self._focused):
            asked = _("Delete this game?"), past_games.deleting(game)
            yes, no, delete = _("Delete it"), _("Keep it"), partial(self._delete, game)
            self.window.open(Question(self.window, lambda: asked, yes, no, delete))
        else:
            super().press("esc" if key == "q" else key)

    def _content(self) -> FormContent:
        rows = [
            Row(
                shorten(past_games.who(game), _LABEL_WIDTH),
                partial(self._pick, game),
                past_games.progress(game) if isinstance(game, PastGame) else game.path.name,
                past_games.when(game.played_at),
            )
            for game in self._shown
        ]
        if self._first + AT_A_TIME < len(self._games):
            rows.append(Row(_("Older games"), partial(self._turn_by, AT_A_TIME)))
        if self._first:
            rows.append(Row(_("Newer games"), partial(self._turn_by, -AT_A_TIME)))
        is_replay = self._question.launch.mode == "replay"
        return FormContent(_("Replay") if is_replay else _("Resume"), rows)

    def _pick(self, game: Listed) -> None:
        self._then(self._question.answer(game))

    def _turn_by(self, games: int) -> None:
        self._first += games
        self.move_to(0)

    def _delete(self, game: Listed) -> None:
        delete_game(game)
        self._games.remove(game)
        if self._first and not self._shown:
            self._turn_by(-AT_A_TIME)
        self.window.say(_("The game is deleted."))
