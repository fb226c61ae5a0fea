from unittest import mock

from pear_uno.ui.json_mode.front import JsonGame
from pear_uno.ui.lines import conversation
from tests.ui.lines.program import FakeConsole

FACTS = {
    "holds Red 1 and Red 2": r'"hand": \["R1", "R2"\]',
    "ann caught bob": '"event": "caught", "seat": "bob", "by": "ann"',
    "ann may jump in": r'"turn": "cat".*"legal": \["play R3"\]',
    "ann jumped in": '"seat": "ann", "card": "R3", "colour": "R", "jumped": true',
    "blocked": '"type": "result".*"blocked": true',
    "audit failed": '"type": "audit", "audit": "failed".*"code": "totals_wrong"',
    "8 or 9 seconds left": '"countdown": 9.0',
    "hosts bob and cat": '"type": "hosts".*"name": "bob".*"name": "cat"',
    "classic with 3 cards": '"rules": "classic".*"cards": 3, "to"',
}


class Driver:
    FACTS = FACTS

    async def open(self, nursery, plan, session):
        self._console, self._call = FakeConsole(attended=False), ""
        with mock.patch.object(conversation, "open_session", return_value=session):
            nursery.start_soon(JsonGame(plan, self._console).run)

    def text(self):
        return "\n".join(self._console.said)

    async def play(self, card):
        await self._console.type(f"play {card}{self._call}")

    async def draw(self):
        await self._console.type("draw")

    async def call(self):
        self._call = " uno"  # A script calls with its play.

    async def catch(self, name):
        await self._console.type(f"catch {name}")

    async def choose_host(self, number):
        await self._console.type(f"choose {number}")

    async def set_game(self, name):
        await self._console.type(f"rules {name}")

    async def set_timer(self, seconds):
        await self._console.type(f"timer {seconds}")
