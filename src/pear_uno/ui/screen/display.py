"""The terminal: frames go out, keys and clicks come in."""

import codecs
import locale
import os
import signal
import sys
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import starmap
from typing import Any

import trio
import urwid
from urwid.display.common import InputClosedError

from pear_uno.ui.clipboard import copy_sequence
from pear_uno.ui.screen.inputs import ESCAPE_WAIT, EscapeMender, Input, InputDecoder
from pear_uno.ui.screen.paint.canvas import CanvasRow, keep_columns, printable, style_of
from pear_uno.ui.screen.paint.tones import Style

# Terminals disagree on how wide some scripts and emoji are. A row that comes out too long must be
# cut short, and neither spill into the next nor scroll the screen.
_WRAP_OFF, _WRAP_ON = "\x1b[?7l", "\x1b[?7h"
# Not every terminal has a second screen, and a hand must not stay behind on the only one.
_ERASE = "\x1b[0m\x1b[H\x1b[J"


class TerminalClosed(Exception):
    pass


class _PrintableCanvas(urwid.Canvas):
    """A canvas with each row made fit for this terminal."""

    def __init__(self, canvas: urwid.Canvas, rows: list[CanvasRow]) -> None:
        super().__init__()
        self._cols = canvas.cols()
        self._rows = rows
        self.cursor = canvas.cursor

    def cols(self) -> int:
        return self._cols

    def rows(self) -> int:
        return len(self._rows)

    def content(self, *_: Any, **__: Any) -> Iterator[CanvasRow]:
        return iter(self._rows)


class _RawScreen(urwid.display.raw.Screen):
    """Hands over its output for a thread to write, and mends escape sequences in its input."""

    _captured: list[str] | None = None

    def __init__(self) -> None:
        super().__init__(bracketed_paste_mode=True, focus_reporting=False)
        self.set_input_timeouts(complete_wait=ESCAPE_WAIT)
        self._mender = EscapeMender()

    def _detect_terminal_modes(self) -> None:
        """Terminal.app prints parts of urwid's queries, and over SSH nothing says that it is there.

        All that we want from them is 256 colours, which its TERM promises already.
        """
        if 1 < self.colors < 256:
            super()._detect_terminal_modes()

    @contextmanager
    def captured(self) -> Iterator[list[str]]:
        self._captured = []
        try:
            yield self._captured
        finally:
            self._captured = None

    def write(self, data: str) -> None:
        if self._captured is None:
            super().write(data)
        else:
            self._captured.append(data)

    def parse_input(
        self, event_loop: Any, callback: Any, codes: list[int], wait_for_more: bool = True
    ) -> Any:
        if not wait_for_more:
            return super().parse_input(event_loop, callback, self._mender.timed_out(codes), False)
        *complete, last = self._mender.arrived(codes)
        for run in complete:
            super().parse_input(event_loop, callback, run, False)
        return super().parse_input(event_loop, callback, last)


class Display:
    def __init__(self) -> None:
        urwid.set_encoding("utf-8")  # `printable` makes ASCII of it where that is needed.
        self._screen = _RawScreen()
        self._writing = threading.Lock()  # No frame may follow the restoring of the terminal.
        self._loop = urwid.TrioEventLoop()
        self._decoder = InputDecoder()
        self._palette: dict[Style, str] = {}
        self._last_rows: dict[int, tuple[CanvasRow, CanvasRow]] = {}  # As drawn, and as printed.
        self._printable_run = lru_cache(4096)(self._make_printable)
        self._title = ""
        self._unicode = self.takes_unicode = _takes_unicode()

    @property
    def colours(self) -> int:
        return self._screen.colors

    @contextmanager
    def opened(self) -> Iterator[None]:
        # Ctrl-S would freeze the whole program, and Ctrl-Z stop it while the others wait.
        # urwid's own "undefined" is 0, which on macOS is Ctrl-Space and not "no key".
        off = None
        if sys.platform != "win32":
            off = os.fpathconf(0, "PC_VDISABLE")
        self._screen.tty_signal_keys(start=off, stop=off, susp=off, keep=True)
        self._screen.start()
        try:
            self._screen.set_mouse_tracking()
            self._screen.write(_WRAP_OFF)
            yield
        finally:
            self._screen.unhook_event_loop(self._loop)
            with self._writing, suppress(OSError):  # A closed terminal needs no restoring.
                self._screen.write(_ERASE + _WRAP_ON)
                self._screen.stop()

    async def listen(
        self, heard: Callable[[Sequence[Input]], None], redraw: Callable[[], None]
    ) -> None:
        """Returns if the terminal is closed."""

        def decode(events: Sequence[Any], _raw: object) -> None:
            if "window resize" in events or "ctrl l" in events:
                self._screen.clear()
                redraw()
            elif not events:  # The terminal may have answered a question about its colours.
                redraw()
            heard(list(self._decoder.decode(events)))

        self._screen.hook_event_loop(self._loop, decode)
        try:
            await self._loop.run_async()
        except* InputClosedError:
            pass

    async def recover_after_stops(self, redraw: Callable[[], None]) -> None:
        """While we are stopped, the shell sets its own modes and writes over our frame."""
        if sys.platform != "win32":
            import termios

            our_modes = termios.tcgetattr(0)
            with trio.open_signal_receiver(signal.SIGCONT) as continued:
                async for _ in continued:
                    with suppress(termios.error):  # A terminal that closes sends it too.
                        termios.tcsetattr(0, termios.TCSANOW, our_modes)
                    self._screen.clear()
                    redraw()

    def size(self) -> tuple[int, int]:
        return self._screen.get_cols_rows()

    def use_unicode(self, unicode: bool) -> None:
        if unicode != self._unicode:
            self._unicode = unicode
            self._last_rows.clear()
            self._printable_run.cache_clear()

    async def show(self, canvas: urwid.Canvas, title: str, ring: bool, to_copy: str = "") -> None:
        """Written from a thread, or a terminal that stops reading would stop the whole room."""
        if not self._screen.started:
            return
        rows = [self._printable(y, row) for y, row in enumerate(canvas.content())]
        with self._screen.captured() as output:
            if ring:
                self._screen.write("\a")
            if to_copy:
                self._screen.write(copy_sequence(to_copy))
            if title != self._title:
                self._title = title
                self._screen.set_title(printable(title.encode(), self._unicode).decode())
            self._screen.draw_screen((canvas.cols(), len(rows)), _PrintableCanvas(canvas, rows))
        try:
            await trio.to_thread.run_sync(self._write, keep_columns("".join(output)).encode())
        except OSError as error:
            raise TerminalClosed from error

    def _write(self, output: bytes) -> None:
        with self._writing:
            if self._screen.started:
                sys.stdout.buffer.write(output)
                sys.stdout.buffer.flush()

    def _printable(self, y: int, row: CanvasRow) -> CanvasRow:
        drawn, printed = self._last_rows.get(y, ([], []))
        if row != drawn:
            printed = list(starmap(self._printable_run, row))
            self._last_rows[y] = row, printed
        return printed

    def _make_printable(
        self, attribute: Hashable, _: object, text: bytes
    ) -> tuple[str, None, bytes]:
        return self._palette_entry(style_of(attribute)), None, printable(text, self._unicode)

    def _palette_entry(self, style: Style) -> str:
        if name := self._palette.get(style):
            return name
        name = self._palette[style] = f"style {len(self._palette)}"
        ink, paper = style
        bold = ",bold" if ink.bold else ""
        lined = ",underline" if paper.lined else ""
        loud = ",standout" if paper.loud else ""
        self._screen.register_palette_entry(
            name,
            foreground=ink.ink
            + ("" if ink.ink == "black" else bold)
            + lined,  # Bold black is grey.
            background=paper.paper,
            mono="default" + bold + lined + loud,
            foreground_high=f"h{ink.high}{bold}",
            background_high=f"h{paper.high}",
        )
        return name


def _takes_unicode() -> bool:
    if sys.platform == "win32":
        return True
    # Python turns LANG=C into UTF-8 for itself, but whoever set it is speaking of their terminal.
    coerced = sys.flags.utf8_mode and os.environ.get("LANG") in ("C", "POSIX")
    return not coerced and codecs.lookup(locale.getencoding()).name == "utf-8"
