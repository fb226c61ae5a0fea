"""The plain mode from start to end: the menu if no game was named, then one game."""

from contextlib import suppress
from dataclasses import replace

import trio

from pear_uno.errors import Problem
from pear_uno.table import saves
from pear_uno.ui.launch import Launch
from pear_uno.ui.lines.console import Console
from pear_uno.ui.lines.planning import make_plan
from pear_uno.ui.model.replay import Replay
from pear_uno.ui.model.war import new_war
from pear_uno.ui.plain.game import PlainGame
from pear_uno.ui.plain.pastimes import play_war, show_replay
from pear_uno.ui.plain.start import choose_mode, fill_in
from pear_uno.ui.settings import Settings, load_settings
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
            await self._console.write([self._game.farewell()])

    def interrupt(self) -> None:
        self._before_game.cancel()
        if self._game:
            self._game.interrupt()

    async def _menu(self, settings: Settings) -> None:
        while not self._game:
            try:
                mode = await choose_mode(self._console)
                await self._start(replace(self._launch, mode=mode), settings)
            except Problem as problem:
                await self._console.write([with_stop(explain(problem.reason))])

    async def _start(self, launch: Launch, settings: Settings) -> None:
        """War and a replay run to their end here. A game of UNO is only set up."""
        console = self._console
        launch = await fill_in(console, launch, settings, in_menu=self._launch.mode == "menu")
        if launch.mode == "war":
            await play_war(console, new_war(launch.names, launch.seed))
        elif launch.mode == "replay":
            await show_replay(console, Replay(saves.finished_hands(launch.file)))
        else:
            plan = make_plan(launch, settings, reopen="ask", untimed=not launch.fast)
            self._game = PlainGame(plan, console)
