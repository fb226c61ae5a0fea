"""The console of a person at a terminal: a line to edit, with history, and the news above it.

prompt_toolkit reads the keys and edits the line. Its own loop needs asyncio, and its display needs
cursor movement and repeats the line to a screen reader. So trio feeds it the keys, and the line is
echoed with backspaces and spaces alone, which also works on a dumb terminal.
"""

import math
import shutil
import signal
import sys
from collections.abc import Iterable
from os.path import commonprefix

import trio
from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.key_binding.key_processor import KeyProcessor
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.output import DummyOutput, create_output
from prompt_toolkit.utils import is_dumb_terminal
from wcwidth import clip, width

from pear_uno.stdio import is_terminal, open_input
from pear_uno.ui.lines.console import LINE_LIMIT, Console
from pear_uno.ui.plain.phrases import password_start

# Readline's commands, and their keys.
_EDITING = {
    "backward-char": ["left", "c-b"],
    "forward-char": ["right", "c-f"],
    "backward-word": ["c-left", "escape b"],
    "forward-word": ["c-right", "escape f"],
    "beginning-of-line": ["home", "c-a"],
    "end-of-line": ["end", "c-e"],
    "backward-delete-char": ["backspace"],
    "delete-char": ["delete"],
    "unix-word-rubout": ["c-w", "escape backspace"],
    "unix-line-discard": ["c-u"],
    "kill-line": ["c-k"],
    "previous-history": ["up", "c-p"],
    "next-history": ["down", "c-n"],
}


class Prompt(Console):
    attended = True

    def __init__(self) -> None:
        super().__init__()
        self._keys = create_input(open_input())
        self._terminal = sys.stdout if is_terminal(1) else sys.stderr
        self.takes_escapes = is_terminal(1) and not is_dumb_terminal()
        self._echoes = _expects_echo()
        self._line = Buffer()
        self._history: list[str] = []
        self._secret = False
        self._shown = "", ""  # What the terminal has of the line, before and after its cursor.
        self._entered: list[tuple[str | None, str]] = []  # Lines to pass on, and their echoes.
        self._drawing = trio.StrictFIFOLock()
        self._send_line, self._lines = trio.open_memory_channel[str | None](math.inf)

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        layout = Layout(Window(BufferControl(self._line)))
        editor = Application[None](layout, input=self._keys, output=DummyOutput())
        editor.timeoutlen = None  # type: ignore[assignment]  # Its timer would need asyncio.
        processor = KeyProcessor(self._bindings())
        with self._keys.raw_mode(), set_app(editor):
            task_status.started()
            while not self._keys.closed:
                await _wait_for_keys(self._keys)
                processor.feed_multiple(self._keys.read_keys())
                processor.process_keys()
                await self._echo_typing()
        self._send_line.send_nowait(None)

    async def read(self) -> str | None:
        return await self._lines.receive()

    async def ask(self, *question: str, secret: bool = False) -> str:
        self._secret = secret
        try:
            return await super().ask(*question)
        finally:
            self._secret = False

    async def write(self, lines: Iterable[str]) -> None:
        if lines := list(lines):
            async with self._drawing:
                await self._show("", "")
                await super().write(lines)
                await self._show(*self._part_in_sight())

    async def ring(self) -> None:
        await self._print("\a", self._terminal)

    async def clear(self) -> None:
        self._history.clear()
        self._begin_line()
        if not is_dumb_terminal():
            async with self._drawing:
                await self._show("", "")
                await trio.to_thread.run_sync(self._wipe, abandon_on_cancel=True)

    # Keys

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for command, keys in _EDITING.items():
            for key in keys:
                bindings.add(*key.split())(get_by_name(command))
        bindings.add(Keys.Any)(self._type)
        bindings.add("enter")(lambda event: self._enter())
        bindings.add("c-j")(lambda event: self._enter())
        bindings.add("c-c")(lambda event: signal.raise_signal(signal.SIGINT))
        bindings.add("c-d")(self._delete_or_end)
        return bindings

    def _type(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if isinstance(key, Keys) and key not in (Keys.BracketedPaste, Keys.Tab):
            return
        for char in event.data.replace("\r\n", "\n").replace("\t", " "):
            if char in "\r\n":
                self._enter()
            elif len(self._line.text) <= LINE_LIMIT:
                self._line.insert_text(char)

    def _delete_or_end(self, event: KeyPressEvent) -> None:
        if self._line.text:
            self._line.delete()
        else:
            self._entered.append((None, ""))

    def _enter(self) -> None:
        line, echo = self._line.text, self._masked()
        self._entered.append((f"{line}\n", echo))
        if line.strip() and echo == line and self._history[-1:] != [line]:
            self._history.append(line)
        self._begin_line()

    def _begin_line(self) -> None:
        self._line.reset(Document())
        # The public way to load the history is an asyncio task.
        self._line._working_lines.extendleft(reversed(self._history))
        self._line.working_index = len(self._history)

    # The echo

    async def _echo_typing(self) -> None:
        async with self._drawing:
            entered, self._entered = self._entered, []
            for line, echo in entered:
                if line:
                    await self._show(echo, "", end="\n")
                    self._shown = "", ""
                self._send_line.send_nowait(line)
            await self._show(*self._part_in_sight())

    def _masked(self) -> str:
        text = self._line.text
        start = 0 if self._secret else password_start(text)
        harmless = "".join(char if char.isprintable() else " " for char in text[:start])
        return harmless.ljust(len(text), "*")

    def _part_in_sight(self) -> tuple[str, str]:
        """A long line scrolls sideways, since a backspace cannot go up to the row above."""
        text, room = self._masked(), max(shutil.get_terminal_size().columns - 1, 2)
        cursor, half = width(text[: self._line.cursor_position]), room // 2
        start = max(cursor // half - 1, 0) * half
        return clip(text, start, cursor), clip(text, cursor, start + room)

    async def _show(self, before: str, after: str, end: str = "") -> None:
        """Writes only what has changed, so that a screen reader says no more than that."""
        (old_before, old_after), self._shown = self._shown, (before, after)
        kept = commonprefix([old_before, before])  # noqa: RUF071 (these are not paths)
        text = "\b" * (width(old_before) - width(kept)) + before[len(kept) :]
        if before + after != old_before + old_after:
            rest = after + " " * (width(old_before + old_after) - width(before + after))
            text += rest + "\b" * width(rest)
        if self._echoes:
            await self._print(text + end, self._terminal)

    def _wipe(self) -> None:
        output = create_output(self._terminal)
        output.erase_screen()
        output.write_raw("\x1b[3J")  # Also the lines that have scrolled out of sight.
        output.cursor_goto(0, 0)
        output.erase_down()  # Windows' old console has printed that escape.
        output.flush()


if sys.platform == "win32":

    async def _wait_for_keys(keys: Input) -> None:
        import msvcrt

        await trio.lowlevel.WaitForSingleObject(msvcrt.get_osfhandle(keys.fileno()))

    def _expects_echo() -> bool:
        return True

else:

    async def _wait_for_keys(keys: Input) -> None:
        await trio.lowlevel.wait_readable(keys.fileno())

    def _expects_echo() -> bool:
        """Emacs, for one, shows the typing itself and turns the terminal's echo off."""
        import termios

        return bool(termios.tcgetattr(0)[3] & termios.ECHO)
