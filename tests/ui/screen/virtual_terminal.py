"""The whole screen with its input gate, in this process, for timing on a virtual clock."""

import contextlib
from dataclasses import replace
from unittest.mock import patch

import trio

from pear_uno.fsm.moves import is_turn_action
from pear_uno.table.commands import Act
from pear_uno.ui.launch import Launch
from pear_uno.ui.model.start import open_session
from pear_uno.ui.screen.inputs import Click
from pear_uno.ui.screen.paint.spans import width
from pear_uno.ui.screen.screen import Screen
from tests.ui.screen.stage import LOCAL

SLACK = 0.1  # The end of a write is known only this exactly.
SETTLE = 1.2  # Longer than any input is held back, and than any key takes to repeat.


class VirtualTerminal:
    """Stands in for the display. It notes each frame, each input, and each move that is sent."""

    colours, takes_unicode = 256, True
    opened = contextlib.nullcontext

    def __init__(self, write_time=lambda: 0.002):
        self.frames, self.inputs, self.moves = [], [], []
        self.has_ended = False
        self._size = 80, 24
        self._write_time = write_time

    @contextlib.asynccontextmanager
    async def running(self, mode, **flags):
        async def run():
            await Screen(launch, None).run(nursery)
            self.has_ended = True

        launch = replace(Launch(mode, LOCAL, rules="classic", name="ann"), **flags)
        with (
            patch("pear_uno.ui.screen.screen.Display", return_value=self),
            patch("pear_uno.ui.screen.pages.game.open_session", self._open_session),
        ):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(run)
                await trio.sleep(2)
                yield self
                nursery.cancel_scope.cancel()

    @property
    def text(self):
        return self.frames[-1][1]

    def type(self, *events):
        """At once, whatever came before."""
        self.inputs += [trio.current_time()] * len(events)
        self._heard(events)

    async def press(self, *events):
        """As a player who looks before each."""
        for event in events:
            self.type(event)
            await trio.sleep(SETTLE)

    def click_on(self, text):
        y, line = [row for row in enumerate(self.text.splitlines()) if text in row[1]][-1]
        return Click(width(line[: line.rindex(text)]), y)

    async def resize(self, *size):
        self._size = size
        self._redraw()
        await trio.sleep(SETTLE)

    def _open_session(self, plan):
        session = open_session(plan)
        send, tell, scenes = session.send, session.tell, {}

        def note_scene(update):
            if hasattr(update, "view"):
                scenes[update.seat] = update
            tell(update)

        def note_move(command):
            if isinstance(command, Act) and is_turn_action(command.move):
                scene = scenes[command.seat]
                if command.seat == scene.view.turn:
                    self.moves.append((trio.current_time(), command, scene))
            send(command)

        session.send, session.tell = note_move, note_scene
        return session

    # What the screen asks of its display

    def size(self):
        return self._size

    def use_unicode(self, unicode):
        pass

    async def recover_after_stops(self, redraw):
        pass

    async def listen(self, heard, redraw):
        self._heard, self._redraw = heard, redraw
        await trio.sleep_forever()

    async def show(self, canvas, title, ring, to_copy):
        began = trio.current_time()
        await trio.sleep(self._write_time())
        shown_at = max(began, trio.current_time() - SLACK)
        self.frames.append((shown_at, b"\n".join(canvas.text).decode()))
