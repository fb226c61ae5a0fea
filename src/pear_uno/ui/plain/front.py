"""The plain mode from start to end: the menu if no game was named, then one game."""

from contextlib import suppress
from dataclasses import replace

import trio

from pear_uno.errors import Problem, Reason
from pear_uno.stdio import is_terminal
from pear_uno.ui.launch import Launch
from pear_uno.ui.lines.console import Console
from pear_uno.ui.model.playback import Replay, new_war
from pear_uno.ui.model.start import Question, ReplayPlan, WarPlan, next_step
from pear_uno.ui.model.stats import figures_of, read_archive
from pear_uno.ui.plain.game import PlainGame
from pear_uno.ui.plain.pastimes import play_war, show_replay
from pear_uno.ui.plain.start import ask, choose_from_menu
from pear_uno.ui.words import stats
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import with_stop


class PlainMode:
    def __init__(self, launch: Launch, console: Console | None = None) -> None:
        self._console = console or _open_console()
        self._launch = replace(launch, front="plain" if self._console.attended else "pipe")
        self._outside_game = trio.CancelScope()
        self._game: PlainGame | None = None

    async def run(self, nursery: trio.Nursery) -> None:
        await nursery.start(self._console.run)
        if problem := self._launch.run_settings.problem:
            await self._warn(problem)
        launch: Launch | None = self._launch
        while launch:
            with self._outside_game, suppress(EOFError):
                await (self._menu() if launch.mode == "menu" else self._start(launch))
            if not self._game:
                return
            self._outside_game = trio.CancelScope()
            await self._game.run()
            launch, self._game = self._game.correction, None

    def interrupt(self) -> None:
        self._outside_game.cancel()
        if self._game:
            self._game.quit()

    async def _menu(self) -> None:
        while not self._game:
            try:
                await self._start(await choose_from_menu(self._console, self._launch))
            except Problem as problem:
                await self._warn(problem.reason)

    async def _start(self, launch: Launch) -> None:
        """A game of UNO is only set up. Anything else runs to its end here."""
        console = self._console
        if launch.mode == "stats":
            await console.write(stats.in_sentences(figures_of(await read_archive(), launch.room)))
            return
        while isinstance(step := await trio.to_thread.run_sync(next_step, launch), Question):
            if (answered := await ask(console, step)) is None:
                return
            launch = answered
        match step:
            case WarPlan(names, seed):
                await play_war(console, new_war(names, seed))
            case ReplayPlan(hands, passed_over):
                await self._warn(*passed_over)
                await show_replay(console, Replay(hands))
            case plan:
                self._game = PlainGame(plan, console, launch)

    async def _warn(self, *reasons: Reason) -> None:
        await self._console.write(with_stop(explain(reason)) for reason in reasons)


def _open_console() -> Console:
    if not is_terminal(0):
        return Console()
    from pear_uno.ui.plain.prompt import Prompt  # A pipe need not wait for prompt_toolkit.

    return Prompt()
