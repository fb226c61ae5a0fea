"""The saved games: the lists to resume, replay or delete from, and the way to the stats."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pear_uno.errors import Failure, Problem
from pear_uno.table.plans import ResumePlan
from pear_uno.table.reasons import NoFinishedHand, NothingToResume
from pear_uno.table.saves.archive.games import Archive, Listed, PastGame, delete_game
from pear_uno.table.saves.archive.opening import hands_to_replay
from pear_uno.ui.model.stats import read_archive
from pear_uno.ui.screen.pages.forms import Form, FormContent, Question, draw_background
from pear_uno.ui.screen.pages.game import play
from pear_uno.ui.screen.pages.replay import ReplayPage
from pear_uno.ui.screen.pages.stats import StatsPage
from pear_uno.ui.screen.paint.chrome import Tip, back_tip
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import Span, shorten
from pear_uno.ui.screen.widgets import Row
from pear_uno.ui.screen.window import WARNING_SECONDS, Page, Window
from pear_uno.ui.words import past_games
from pear_uno.ui.words.past_games import ListWords
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.screen.menus import MenuWords

AT_A_TIME = 30
_LABEL_WIDTH = 38


def resume(window: Window) -> None:
    def start(path: Path) -> None:
        play(window, ResumePlan(fast=window.launch.fast, file=path))

    def choose(archive: Archive) -> None:
        if not (games := archive.to_resume()):
            raise Failure(NothingToResume())
        _choose(window, MenuWords().resume[0], games, lambda game: start(game.latest.path))

    if window.launch.file:
        start(window.launch.file)
    else:
        _with_archive(window, choose)


def replay(window: Window) -> None:
    def start(paths: list[Path]) -> None:
        window.open(ReplayPage(window, hands_to_replay(paths)))

    def choose(archive: Archive) -> None:
        if not (games := archive.to_replay()):
            raise Failure(NoFinishedHand())
        _choose(window, MenuWords().replay[0], games, lambda game: start(game.paths))

    if window.launch.file:
        start([window.launch.file])
    else:
        _with_archive(window, choose)


def stats(window: Window) -> None:
    def show(archive: Archive) -> None:
        if archive.unreadable:
            window.say(explain(archive.unreadable[0].reason), warning=True, seconds=WARNING_SECONDS)
        window.open(StatsPage(window, archive))

    _with_archive(window, show)


def _with_archive(window: Window, then: Callable[[Archive], None]) -> None:
    if window.pages:
        window.open(page := _LoadingPage(window))
        window.spawn(partial(page.read, then))
    else:  # The terminal has not been taken yet, so a failure is simply printed.
        then(Archive())


def _choose(
    window: Window, title: str, games: list[Listed], start: Callable[[PastGame], None]
) -> None:
    """A command line that can mean only one game needs no list."""
    if len(games) == 1 and isinstance(games[0], PastGame) and not window.pages:
        start(games[0])
    else:
        window.open(_GameList(window, title, games, start))


class _LoadingPage(Page):
    """It lasts for more than a moment only while the index of many saves is made anew."""

    def draw(self, grid: Grid) -> None:
        room = draw_background(grid, False, [back_tip()])
        grid.write(room.centred(room.w, 1), Span(ListWords().reading), "centre")

    def press(self, key: Press) -> None:
        if key in ("esc", "q"):
            self.close()

    async def read(self, then: Callable[[Archive], None]) -> None:
        archive = await read_archive()
        if self in self.window.pages:
            self.close()
            try:
                then(archive)
            except Problem as problem:
                self.window.say(explain(problem.reason), warning=True)


class _GameList(Form):
    def __init__(
        self, window: Window, title: str, games: list[Listed], start: Callable[[PastGame], None]
    ) -> None:
        super().__init__(window, self._content, until=lambda: not games)
        self._title, self._games, self._start = title, games, start
        self._first = 0

    @property
    def _shown(self) -> list[Listed]:
        return self._games[self._first : self._first + AT_A_TIME]

    @property
    def _focused(self) -> Listed | None:
        return next(iter(self._shown[self.rows.place :]), None)

    def tips(self) -> list[Tip]:
        *tips, back = super().tips()
        return [*tips, *[Tip("d", ListWords().delete_key, 2)] * bool(self._focused), back]

    def press(self, key: Press) -> None:
        if key in ("d", "delete") and (game := self._focused):
            words = ListWords()
            asked = words.delete_title, past_games.deleting(game)
            delete = partial(self._delete, game)
            self.window.open(Question(self.window, lambda: asked, words.delete, words.keep, delete))
        else:
            super().press("esc" if key == "q" else key)

    def _content(self) -> FormContent:
        words, first = ListWords(), self._first
        rows = [
            Row(
                shorten(past_games.who(game), _LABEL_WIDTH),
                partial(self._pick, game),
                past_games.progress(game) if isinstance(game, PastGame) else game.path.name,
                past_games.when(game.played_at),
            )
            for game in self._shown
        ]
        if first + AT_A_TIME < len(self._games):
            rows.append(Row(words.older, partial(self._turn_to, first + AT_A_TIME)))
        if first:
            rows.append(Row(words.newer, partial(self._turn_to, first - AT_A_TIME)))
        return FormContent(self._title, rows)

    def _pick(self, game: Listed) -> None:
        if not isinstance(game, PastGame):
            raise Failure(game.reason)
        self._start(game)

    def _turn_to(self, first: int) -> None:
        self._first = first
        self.rows.move_to(0)

    def _delete(self, game: Listed) -> None:
        delete_game(game)
        self._games.remove(game)
        if self._first and not self._shown:
            self._turn_to(self._first - AT_A_TIME)
        self.window.say(ListWords().deleted)
