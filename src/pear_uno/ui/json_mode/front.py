"""The JSON mode's tasks: one takes lines, and one prints what the session tells."""

import json
import sys
from typing import IO

import trio

from pear_uno.errors import Failure, Refusal
from pear_uno.table.commands import Quit
from pear_uno.table.plans import RoomPlan
from pear_uno.table.start import open_session
from pear_uno.table.updates import Notice, Refused
from pear_uno.ui.json_mode.planning import make_plan
from pear_uno.ui.json_mode.reading import parse_command
from pear_uno.ui.json_mode.writing import Transcript
from pear_uno.ui.launch import Launch
from pear_uno.ui.settings import load_settings

LINE_LIMIT = 4096


class JsonMode:
    def __init__(self, launch: Launch) -> None:
        settings, problem = load_settings()
        plan = make_plan(launch, launch.name or settings.name)
        self._room = plan if isinstance(plan, RoomPlan) else None
        self._transcript = Transcript(self._room)
        self._session = open_session(plan)
        self._failure: Failure | None = None
        self._printed = 0
        self._progress = trio.Event()
        if problem:
            self._session.tell(Notice(problem, warning=True))

    async def run(self, nursery: trio.Nursery) -> None:
        nursery.start_soon(self._play)
        nursery.start_soon(self._take_lines)
        async for update in self._session.updates:
            text = "".join(json.dumps(line) + "\n" for line in self._transcript.lines(update))
            # In a thread, so that a slow reader does not make a room think that we have gone.
            if text:
                await trio.to_thread.run_sync(_print, text, abandon_on_cancel=True)
            self._printed += 1
            self._progress.set()
            self._progress = trio.Event()
        if self._failure:  # Only now, so that its line comes last.
            raise self._failure

    def interrupt(self) -> None:
        self._session.send(Quit())

    async def _play(self) -> None:
        try:
            await self._session.run()
        except Failure as failure:
            self._failure = failure

    async def _take_lines(self) -> None:
        stdin = _reopened(sys.stdin, "r", "utf-8-sig")
        command = None
        while not isinstance(command, Quit):
            line = await trio.to_thread.run_sync(_read_line, stdin, abandon_on_cancel=True)
            if not self._room or (self._room.hosting and not self._transcript.scene):
                await self._catch_up()
            try:
                if len(line) > LINE_LIMIT:
                    raise Refusal(f"A line has at most {LINE_LIMIT} characters")
                if command := parse_command(line, self._transcript.scene, self._transcript.hosts):
                    self._session.send(command)
            except Refusal as refusal:
                self._session.tell(Refused(refusal.reason))

    async def _catch_up(self) -> None:
        """Offline, and until a host has opened, a line waits for all before it to be printed."""
        await self._session.settled()
        while self._printed < self._session.updates_told:
            await self._progress.wait()


def _reopened(file: IO[str], mode: str, encoding: str) -> IO[str]:
    """Python aborts at exit if a thread is blocked on one of the files in `sys`."""
    return open(file.fileno(), mode, encoding=encoding, errors="replace", closefd=False)


def _read_line(stdin: IO[str]) -> str:
    """The rest of an overlong line is thrown away."""
    line = rest = stdin.readline(LINE_LIMIT + 1)
    while len(rest) > LINE_LIMIT and not rest.endswith("\n"):
        rest = stdin.readline(LINE_LIMIT + 1)
    return line or "quit"


def _print(text: str) -> None:
    with _reopened(sys.stdout, "w", "ascii") as stdout:
        stdout.write(text)
