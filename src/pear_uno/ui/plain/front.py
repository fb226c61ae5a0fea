"""The plain mode from start to end: the menu if no game was named, then one game."""

from contextlib import suppress
from dataclasses import replace

import trio

from pear_uno.errors import Problem
from pear_uno.table.saves.archive.opening import hands_to_replay, last_hands_to_replay
from pear_uno.table.saves.archive.rooms import Visit
from pear_uno.text import clean_name
from pear_uno.ui.launch import Launch
from pear_uno.ui.lines.console import Console
from pear_uno.ui.lines.planning import make_plan
from pear_uno.ui.model.replay import Replay
from pear_uno.ui.model.stats import figures_of, read_archive
from pear_uno.ui.model.war import new_war
from pear_uno.ui.plain.game import PlainGame
from pear_uno.ui.plain.past_games import choose_game
from pear_uno.ui.plain.pastimes import play_war, show_replay
from pear_uno.ui.plain.start import choose_mode, fill_in, password_of
from pear_uno.ui.settings import Settings, load_settings, remember
from pear_uno.ui.words import stats
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import with_stop


class PlainMode:
    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._console = Console()
        self._before_game = trio.CancelScope()
        self._game: PlainGame | None = None

    async def run(self, nursery: trio.Nursery) -> None:
        with self._before_game, suppress(EOFError):
            settings, problem = load_settings()
            await self._console.write([with_stop(explain(problem))] if problem else [])
            if self._launch.mode == "menu":
                await self._menu(settings)
            else:
                await self._start(self._launch, settings)
        if self._game:
            await self._game.run(nursery)
            while corrected := self._game.next_plan:
                self._game = PlainGame(corrected, self._console)
                await self._game.run(nursery)
            await self._console.write(await self._game.farewell())

    def interrupt(self) -> None:
        self._before_game.cancel()
        if self._game:
            self._game.interrupt()

    async def _menu(self, settings: Settings) -> None:
        while not self._game:
            try:
                chosen = await choose_mode(self._console)
                if isinstance(chosen, Visit):
                    await self._rejoin(chosen)
                else:
                    await self._start(replace(self._launch, mode=chosen), settings)
            except Problem as problem:
                await self._console.write([with_stop(explain(problem.reason))])

    async def _rejoin(self, visit: Visit) -> None:
        password = await password_of(self._console, self._launch, visit)
        self._game = PlainGame(visit.plan(self._launch.network, password), self._console)

    async def _start(self, launch: Launch, settings: Settings) -> None:
        """A game of UNO is only set up. Anything else runs to its end here."""
        console, in_menu = self._console, self._launch.mode == "menu"
        launch = await fill_in(console, launch, settings, in_menu)
        paths = [launch.file] if launch.file else []
        if launch.mode in ("resume", "replay") and console.attended and not paths:
            if not (game := await choose_game(console, launch.mode, even_of_one=in_menu)):
                return
            paths, launch = game.paths, replace(launch, file=game.latest.path)
        if launch.mode == "war":
            await play_war(console, new_war(launch.names, launch.seed))
        elif launch.mode == "replay":
            hands, problems = (hands_to_replay(paths), []) if paths else last_hands_to_replay()
            await console.write(with_stop(explain(reason)) for reason in problems)
            await show_replay(console, Replay(hands))
        elif launch.mode == "stats":
            await console.write(stats.in_sentences(figures_of(await read_archive(), launch.room)))
        else:
            plan = make_plan(launch, settings, reopen="ask", untimed=not launch.fast)
            self._game = PlainGame(plan, console)
            if launch.mode == "hotseat":
                remember(players=tuple(map(clean_name, launch.names)))
