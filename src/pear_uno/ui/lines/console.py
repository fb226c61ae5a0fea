"""Standard input and output, a line at a time.

Both are used from threads, so that a slow reader never makes a room think that we have gone.
They are opened anew, as Python aborts at exit if a thread is blocked on one of the files in `sys`.
"""

import sys
from collections.abc import Iterable
from typing import TextIO

import trio

from pear_uno.stdio import open_input, open_output

LINE_LIMIT = 4096


class Console:
    """For a script. A person at a terminal gets the subclass `Prompt`."""

    attended = False  # A person is typing.
    takes_escapes = False  # The output is a terminal that is not a dumb one.

    def __init__(self) -> None:
        self._stdin = open_input()
        self._printing = trio.StrictFIFOLock()

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        task_status.started()

    async def read(self) -> str | None:
        """None at the end of input. An overlong line is cut just past `LINE_LIMIT`."""
        return await trio.to_thread.run_sync(self._read_line, abandon_on_cancel=True) or None

    async def ask(self, *question: str, secret: bool = False) -> str:
        """Raises `EOFError` at the end of input."""
        await self.write(question)
        if (line := await self.read()) is None:
            raise EOFError
        return line.strip()

    async def write(self, lines: Iterable[str]) -> None:
        await self._print("".join(f"{line}\n" for line in lines), sys.stdout)

    async def ring(self) -> None:
        """Rings the bell, if there is one."""

    async def clear(self) -> None:
        """Wipes all that has been said and typed, if that can be done."""

    async def _print(self, text: str, stream: TextIO) -> None:
        def print_now() -> None:
            with open_output(stream) as output:
                output.write(text)

        if text:
            async with self._printing:
                await trio.to_thread.run_sync(print_now, abandon_on_cancel=True)

    def _read_line(self) -> str:
        line = rest = self._stdin.readline(LINE_LIMIT + 1)
        while len(rest) > LINE_LIMIT and not rest.endswith("\n"):
            rest = self._stdin.readline(LINE_LIMIT + 1)
        return line
