from unittest import mock

from pear_uno.ui.launch import Launch
from pear_uno.ui.lines import conversation
from pear_uno.ui.plain.game import PlainGame
from pear_uno.ui.words.cards import card_name
from tests.ui.lines.program import FakeConsole

FACTS = {
    "holds Red 1 and Red 2": "You hold 2 cards: Red 1 and Red 2",
    "ann caught bob": "You caught bob!",
    "ann may jump in": "You can jump in with Red 3",
    "ann jumped in": "You jumped in with Red 3",
    "blocked": "Nobody could move",
    "audit failed": "failed its audit: The totals do not add up",
    "8 or 9 seconds left": "A bot takes this turn in 9 seconds",
    "hosts bob and cat": "Number 1 is bob.*\nNumber 2 is cat",
    "classic with 3 cards": "The rules are Classic, with 3 cards each",
}


class Driver:
    FACTS = FACTS

    async def open(self, nursery, plan, session):
        self._console = FakeConsole(attended=True)
        with mock.patch.object(conversation, "open_session", return_value=session):
            game = PlainGame(plan, self._console, Launch("join", plan.network, front="plain"))
        nursery.start_soon(game.run)

    def text(self):
        return "\n".join(self._console.said)

    async def play(self, card):
        await self._console.type(card_name(card))

    async def draw(self):
        await self._console.type("draw")

    async def call(self):
        await self._console.type("uno")

    async def catch(self, name):
        await self._console.type("catch")

    async def choose_host(self, number):
        await self._console.type(f"choose {number}")

    async def set_game(self, name):
        await self._console.type(f"rules {name}")

    async def set_timer(self, seconds):
        await self._console.type(f"timer {seconds}")
