"""Standard input and output, a line at a time.

Both are used from threads, so that a slow reader never makes a room think that we have gone.
They are opened anew, as Python aborts at exit if a thread is blocked on one of the files in `sys`.
"""

from collections.abc import Iterable

import trio

from pear_uno.stdio import is_terminal, open_input, open_output

LINE_LIMIT = 4096


class Console:
    def __init__(self) -> None:
        self.attended = is_terminal(0)  # A person is typing, rather than a script.
        self._stdin = open_input()
        self._writing = trio.StrictFIFOLock()

    async def read(self) -> str | None:
        """None at the end of input. An overlong line is cut just past `LINE_LIMIT`."""
        return await trio.to_thread.run_sync(self._read_line, abandon_on_cancel=True) or None

    async def write(self, lines: Iterable[str]) -> None:
        if text := "".join(f"{line}\n" for line in lines):
            async with self._writing:
                await trio.to_thread.run_sync(_print, text, abandon_on_cancel=True)

    def _read_line(self) -> str:
        line = rest = self._stdin.readline(LINE_LIMIT + 1)
        while len(rest) > LINE_LIMIT and not rest.endswith("\n"):
            rest = self._stdin.readline(LINE_LIMIT + 1)
        return line


def _print(text: str) -> None:
    with open_output() as stdout:
        stdout.write(text)
