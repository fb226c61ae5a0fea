"""The plain mode and the JSON mode in this process, from a command line, on a virtual clock."""

import hashlib
import json
import math
from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

import trio
import trio.testing

from pear_uno import app
from pear_uno.cli.main import pear_uno
from pear_uno.errors import Problem, ungrouped
from pear_uno.room.session import Room
from pear_uno.swarm.keys import RoomKey
from pear_uno.swarm.network import Network
from pear_uno.table.plans import RoomPlan
from pear_uno.ui.json_mode.front import JsonMode
from pear_uno.ui.lines import conversation
from pear_uno.ui.lines.console import LINE_LIMIT, Console
from pear_uno.ui.model.start import open_session
from pear_uno.ui.plain.front import PlainMode
from pear_uno.ui.words.language import use_language
from pear_uno.waiting import Broadcast
from tests.swarm.simnet import SimNet
from tests.virtual_time import threads_inline

PATIENCE = 120  # Virtual seconds.


class FakeConsole(Console):
    def __init__(self, attended):
        self.attended = attended
        self.said = []
        self.in_sight = []  # Since it was last cleared.
        self.secrets_asked = self.rings = 0
        self.changed = Broadcast()
        self._heard = 0
        self._typing, self._typed = trio.open_memory_channel(math.inf)

    async def read(self):
        return await self._typed.receive()

    async def ask(self, *question, secret=False):
        self.secrets_asked += secret
        return await super().ask(*question)

    async def write(self, lines):
        lines = list(lines)
        self.said += lines
        self.in_sight += lines
        self.changed.notify()
        await trio.lowlevel.checkpoint()

    async def ring(self):
        self.rings += 1

    async def clear(self):
        self.in_sight = []

    def send(self, *lines):
        """None is the end of input."""
        for line in lines:
            self._typing.send_nowait(line if line is None else f"{line}\n"[: LINE_LIMIT + 1])

    async def type(self, *lines):
        """Gives what is said before any time passes."""
        await trio.testing.wait_all_tasks_blocked()
        before = len(self.said)
        self.send(*lines)
        await trio.testing.wait_all_tasks_blocked()
        return "\n".join(self.said[before:])

    async def next_line(self, is_wanted=lambda line: True, what="any line"):
        with trio.move_on_after(PATIENCE):
            while True:
                await self.changed.until(lambda: self._heard < len(self.said))
                self._heard += 1
                if is_wanted(line := self.said[self._heard - 1]):
                    return line
        raise AssertionError(f"Waited in vain for {what}:\n" + "\n".join(self.said[-12:]))

    async def hear(self, text):
        """The next line that holds `text`."""
        return await self.next_line(lambda line: text in line, repr(text))

    async def expect(self, kind, where=lambda line: True, **fields):
        """The next JSON line of this type that has these fields."""

        def is_wanted(text):
            line = json.loads(text)
            return line["type"] == kind and fields.items() <= line.items() and where(line)

        return json.loads(await self.next_line(is_wanted, f"a {kind} line with {fields}"))

    def all(self, kind):
        return of(kind, map(json.loads, self.said))


class Program(FakeConsole):
    """`pear-uno ARGS`. It is the plain mode at a terminal, unless the arguments have `--json`."""

    def __init__(self, nursery, *args, attended=True):
        super().__init__(attended and "--json" not in args)
        self.ended = trio.Event()
        self.failure = None
        self._scope = trio.CancelScope()
        if "--lang" in args:
            use_language(args[args.index("--lang") + 1])
        with mock.patch.object(app, "play") as play:
            pear_uno.main(args, standalone_mode=False)
        self.front_end = (JsonMode if "--json" in args else PlainMode)(play.call_args[0][0], self)
        nursery.start_soon(self._run)

    async def _run(self):
        try:
            with self._scope, ungrouped():
                async with trio.open_nursery() as nursery:
                    await self.front_end.run(nursery)
        except Problem as problem:
            self.failure = problem.reason
        self.ended.set()

    async def wait(self):
        with trio.fail_after(PATIENCE):
            await self.ended.wait()

    async def quit(self):
        self.send("quit")
        await self.wait()

    async def crash(self):
        self._scope.cancel()
        await self.wait()


@contextmanager
def on_a_simulated_lan():
    """Each name in a room has a machine of its own."""
    net = SimNet()

    def open_simulated(plan):
        if not isinstance(plan, RoomPlan):
            return open_session(plan)
        key = RoomKey(hashlib.sha512(f"{plan.room}\n{plan.password}".encode()).digest())
        return Room(
            replace(plan, network=Network("lan", (), ())), key, net.host(plan.name).open_swarm
        )

    with mock.patch.object(conversation, "open_session", open_simulated):
        yield net


def run_to_end(*args, lines=()):
    """With `lines` on a pipe."""

    async def main():
        async with trio.open_nursery() as nursery:
            program = Program(nursery, *args, attended=False)
            program.send(*lines, None)
            await program.wait()
        return program

    try:
        with threads_inline(), on_a_simulated_lan():
            return trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))
    finally:
        use_language("en")


def piped(*args, lines=()):
    """All that the plain mode says."""
    program = run_to_end(*args, lines=lines)
    assert program.failure is None
    return "".join(f"{line}\n" for line in program.said)


def scripted(*args, lines=()):
    """All the lines of the JSON mode."""
    program = run_to_end(*args, "--json", lines=lines)
    assert program.failure is None
    return list(map(json.loads, program.said))


def of(kind, lines):
    return [line for line in lines if line["type"] == kind]
