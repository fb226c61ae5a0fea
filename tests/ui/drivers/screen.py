from unittest.mock import patch

from pear_uno.fsm.rules import RULES_NAMES
from pear_uno.ui.screen.pages.game import play
from pear_uno.ui.screen.paint.grid import Look
from tests.ui.screen.stage import Stage

FACTS = {
    "holds Red 1 and Red 2": r"┃R1 +┃.*│R2 +│",
    "ann caught bob": "You caught bob!",
    "ann may jump in": "JUMP IN +Enter plays your Red 3",
    "ann jumped in": r"You jumped in with +R3",
    "blocked": "Nobody could move",
    "audit failed": "AUDIT FAILED +The totals do not add up",
    "8 or 9 seconds left": "YOUR TURN [89] s",
    "hosts bob and cat": "bob: .*\n.*cat: ",
    "classic with 3 cards": "Classic rules · 3 cards",
}


class Driver:
    FACTS = FACTS

    async def open(self, nursery, plan, session):
        self._stage = Stage(nursery)
        with patch("pear_uno.ui.screen.pages.game.open_session", return_value=session):
            play(self._stage.window, plan)

    def text(self):
        return self._stage.text((120, 30), Look())

    async def play(self, card):
        place = self._stage.seat.cards.index(card)
        await self._stage.press("home", *["right"] * place, "enter")

    async def draw(self):
        await self._stage.press("d")

    async def call(self):
        await self._stage.press("u")

    async def catch(self, name):
        await self._stage.press("c")

    async def choose_host(self, number):
        await self._stage.press(*["down"] * (number - 1), "enter")

    async def set_game(self, name):
        steps = RULES_NAMES.index(name) - RULES_NAMES.index("pear")
        await self._stage.press("r", *["right"] * steps, "esc")

    async def set_timer(self, seconds):
        assert seconds == 10, "It is the first step."
        await self._stage.press("r", "up", "up", "right", "esc")
