"""The screen's two tasks: one hears keys, and one draws a frame whenever something has changed."""

from collections.abc import Sequence
from typing import Protocol

import trio

from pear_uno.ui.launch import Launch
from pear_uno.ui.screen.display import Click, Display, Gone, Input, Paste
from pear_uno.ui.screen.pages.menu import Menu, begin
from pear_uno.ui.screen.pages.shell import Shell, Task
from pear_uno.ui.screen.paint.grid import Grid, Look


class Updater(Protocol):
    async def ready(self) -> str | None:
        """The version that has been fetched, if there is one."""

    def switch(self) -> str:
        """Gives a sentence for the player, or raises `Failure`."""


class Screen:
    def __init__(self, launch: Launch, updater: Updater | None) -> None:
        self._launch = launch
        self._updater = updater
        self._shell: Shell | None = None
        self._interrupted = False
        self._grid: Grid | None = None
        self._painted = trio.Event()
        self._scopes: list[trio.CancelScope] = []

    async def run(self, nursery: trio.Nursery) -> None:
        """Until the player quits. Raises what ended a game that the command line named."""
        if self._interrupted:
            return
        self._nursery, self._display = nursery, Display()
        shell = self._shell = Shell(self._launch, self._spawn)
        self._menu = Menu(shell)
        try:
            if self._launch.mode == "menu":
                shell.open(self._menu)
            else:
                begin(shell, self._launch.mode)
            with self._display.opened():
                for task in (self._listen, self._render, self._await_update):
                    self._spawn(task)
                await shell.finished.wait()
        finally:
            for scope in self._scopes:
                scope.cancel()
        if shell.failure:
            raise shell.failure

    def interrupt(self) -> None:
        """Leave at once, but politely: a live session says goodbye first."""
        self._interrupted = True
        if self._shell:
            self._shell.interrupt()

    def _spawn(self, task: Task) -> None:
        """In the program's nursery, but for no longer than `run`."""
        scope = trio.CancelScope()
        self._scopes.append(scope)

        async def run() -> None:
            with scope:
                await task()

        self._nursery.start_soon(run, name=task)

    async def _listen(self) -> None:
        assert self._shell
        await self._display.listen(self._hear)
        self._shell.finished.set()

    def _hear(self, keys: Sequence[Input]) -> None:
        assert self._shell
        self._shell.changed.set()
        for key in keys:
            if isinstance(key, Paste):
                self._shell.paste(key.text)
            elif not isinstance(key, Click):
                self._shell.press(key)
            elif self._grid and (meant := self._grid.key_at(*key)):
                self._grid = None  # A second click must see what the first one did.
                self._shell.press(meant)

    async def _render(self) -> None:
        shell, display = self._shell, self._display
        assert shell
        while True:
            look = Look(display.colours, display.unicode, shell.settings.codes)
            grid = self._grid = Grid(*display.size(), look, trio.current_time())
            shell.draw(grid)
            if shell.finished.is_set():
                return
            ring, shell.ringing, shell.changed = shell.ringing, False, trio.Event()
            try:
                await display.show(grid, ring)
            except Gone:
                shell.finished.set()
            self._painted.set()
            with trio.move_on_at(grid.stale_at):
                await shell.changed.wait()

    async def _await_update(self) -> None:
        await self._painted.wait()
        if self._updater and (version := await self._updater.ready()):
            self._menu.offer_update(version, self._updater.switch)
