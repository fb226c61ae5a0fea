"""The terminal: grids go out, keys and clicks come in."""

import codecs
import locale
import os
import sys
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Literal, NamedTuple, TypeAlias

import trio
import urwid
from urwid.display.common import InputClosedError

from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.tones import Tone

_WHEEL = {4: "up", 5: "down"}

# Terminals disagree on how wide some scripts and emoji are. A row that comes out too long must be
# cut short, and neither spill into the next nor scroll the screen.
_WRAP_OFF, _WRAP_ON = "\x1b[?7l", "\x1b[?7h"
# Not every terminal has a second screen, and a hand must not stay behind on the only one.
_ERASE = "\x1b[0m\x1b[H\x1b[J"


class Click(NamedTuple):
    x: int
    y: int


class Paste(NamedTuple):
    text: str


Input: TypeAlias = str | Click | Paste


class Gone(Exception):
    """The terminal has been closed."""


_Row: TypeAlias = list[tuple[Hashable, Literal["0", "U"] | None, bytes]]


class _Frame(urwid.Canvas):
    """A grid as urwid takes it. `TextCanvas` would cut every row into its runs a second time."""

    def __init__(self, grid: Grid, encoded: list[_Row]) -> None:
        super().__init__()
        self.grid = grid
        self.encoded = encoded
        self.cursor = grid.caret

    def cols(self) -> int:
        return self.grid.box.w

    def rows(self) -> int:
        return self.grid.box.h

    def content(self, *_: Any, **__: Any) -> Iterator[_Row]:
        return iter(self.encoded)


class _Screen(urwid.display.raw.Screen):
    _frame: list[str] | None = None

    def compose(self, frame: _Frame) -> bytes:
        """What `draw_screen` would write."""
        self._frame = []
        try:
            self.draw_screen((frame.cols(), frame.rows()), frame)
            return "".join(self._frame).encode()
        finally:
            self._frame = None

    def write(self, data: str) -> None:
        if self._frame is None:
            super().write(data)
        else:
            self._frame.append(data)


class Display:
    def __init__(self) -> None:
        self._screen = _Screen(bracketed_paste_mode=True, focus_reporting=False)
        self._writing = threading.Lock()  # No frame may follow the restoring of the terminal.
        self._loop = urwid.TrioEventLoop()
        self._styles: dict[tuple[Tone, Tone], str] = {}
        self._last: _Frame | None = None
        self._pasted: list[str] | None = None  # So far, while a paste is arriving.
        self.unicode = _takes_unicode()

    @property
    def colours(self) -> int:
        return self._screen.colors

    @contextmanager
    def opened(self) -> Iterator[None]:
        # Ctrl-S would freeze the whole program, and Ctrl-Z stop it while the others wait.
        # urwid's own "undefined" is 0, which on macOS is Ctrl-Space and not "no key".
        off = None if sys.platform == "win32" else os.fpathconf(0, "PC_VDISABLE")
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

    async def listen(self, heard: Callable[[Sequence[Input]], None]) -> None:
        """Returns if the terminal is closed. A resize is heard as no keys at all."""
        self._screen.hook_event_loop(self._loop, lambda keys, _: heard(list(self._decode(keys))))
        try:
            await self._loop.run_async()
        except* InputClosedError:
            pass

    def size(self) -> tuple[int, int]:
        return self._screen.get_cols_rows()

    async def show(self, grid: Grid, ring: bool) -> None:
        """Written from a thread, or a terminal that stops reading would stop the whole room."""
        if not self._screen.started:
            return
        last = self._last
        rows = [
            last.encoded[y] if last and grid.has_row_of(last.grid, y) else self._encode(grid, y)
            for y in range(grid.box.h)
        ]
        self._last = _Frame(grid, rows)
        try:
            await trio.to_thread.run_sync(
                self._write, b"\a" * ring + self._screen.compose(self._last)
            )
        except OSError as error:
            raise Gone from error

    def _write(self, output: bytes) -> None:
        with self._writing:
            if self._screen.started:
                sys.stdout.buffer.write(output)
                sys.stdout.buffer.flush()

    def _decode(self, keys: Sequence[Any]) -> Iterator[Input]:
        for key in keys:
            match key:
                case "window resize" | "ctrl l":
                    self._screen.clear()
                case "focus in" | "focus out":
                    pass
                case "begin paste":
                    self._pasted = []
                case "end paste":
                    yield Paste("".join(self._pasted or ()).strip())
                    self._pasted = None
                case str() if self._pasted is not None:
                    self._pasted.append(key if len(key) == 1 else " ")
                case str():
                    yield key
                case ("mouse press", 1, x, y):
                    yield Click(x, y)
                case ("mouse press", button, _, _) if button in _WHEEL:
                    yield _WHEEL[button]

    def _encode(self, grid: Grid, y: int) -> _Row:
        runs = grid.runs(y)
        return [(self._style(ink, paper), None, text.encode()) for text, ink, paper in runs if text]

    def _style(self, ink: Tone, paper: Tone) -> str:
        if name := self._styles.get((ink, paper)):
            return name
        name = self._styles[ink, paper] = f"style {len(self._styles)}"
        bold = ",bold" * ink.bold
        self._screen.register_palette_entry(
            name,
            foreground=ink.ink + bold * (ink.ink != "black"),  # Bold black is grey on many.
            background=paper.paper,
            mono="default" + bold + ",standout" * paper.loud,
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
