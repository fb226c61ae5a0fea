"""The screen's tasks: one hears the terminal, one passes inputs on, and one draws the frames."""

from typing import Protocol

import trio

from pear_uno.errors import ungrouped
from pear_uno.ui.launch import Launch
from pear_uno.ui.screen.display import Display, TerminalClosed
from pear_uno.ui.screen.gate import InputGate
from pear_uno.ui.screen.pages.menu import Menu, begin
from pear_uno.ui.screen.paint.grid import Look
from pear_uno.ui.screen.window import Window


class Updater(Protocol):
    async def ready(self) -> str | None:
        """The version that has been fetched, if there is one."""

    def switch(self) -> str:
        """Gives a sentence for the player, or raises `Failure`."""


class Screen:
    def __init__(self, launch: Launch, updater: Updater | None) -> None:
        self._launch = launch
        self._updater = updater
        self._window: Window | None = None
        self._interrupted = False
        self._painted = trio.Event()

    async def run(self, nursery: trio.Nursery) -> None:
        """Until the player quits. Raises what ended a game that the command line named."""
        if self._interrupted:
            return
        with ungrouped():
            async with trio.open_nursery() as tasks:
                window = self._window = Window(self._launch, tasks.start_soon)
                display, gate, menu = Display(), InputGate(window), Menu(window)
                if self._launch.mode == "menu":
                    window.open(menu)
                else:
                    begin(window, self._launch)
                with display.opened():
                    tasks.start_soon(_listen, display, window, gate)
                    tasks.start_soon(display.recover_after_stops, window.redraw)
                    tasks.start_soon(gate.run)
                    tasks.start_soon(self._render, display, window, gate)
                    tasks.start_soon(self._await_update, menu)
                    await window.finished.wait()
                tasks.cancel_scope.cancel()
        if window.last_game:
            from pear_uno.ui.reports import print_standings

            await print_standings(window.last_game)
        if window.failure:
            raise window.failure

    def interrupt(self) -> None:
        """Leave at once, but politely: a live session says goodbye first."""
        self._interrupted = True
        if self._window:
            self._window.interrupt()

    async def _render(self, display: Display, window: Window, gate: InputGate) -> None:
        while not window.finished.is_set():
            settings = window.settings
            unicode = display.takes_unicode and not settings.ascii
            display.use_unicode(unicode)
            look = Look(display.colours, unicode, settings.codes, settings.motion)
            if not (frame := window.render(display.size(), look)):
                return
            ring, window.ringing = window.ringing, False
            to_copy, window.to_copy = window.to_copy, ""
            try:
                async with gate.showing(frame):
                    await display.show(frame.canvas, window.title, ring, to_copy)
            except TerminalClosed:
                window.finished.set()
            self._painted.set()
            with trio.move_on_at(frame.grid.stale_at):
                await window.changed.until(lambda: window.is_stale)

    async def _await_update(self, menu: Menu) -> None:
        await self._painted.wait()
        if self._updater and (version := await self._updater.ready()):
            menu.offer_update(version, self._updater.switch)


async def _listen(display: Display, window: Window, gate: InputGate) -> None:
    await display.listen(gate.hear, redraw=window.redraw)
    window.finished.set()
