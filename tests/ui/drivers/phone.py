from dataclasses import replace
from functools import partial
from unittest import mock

import trio

from pear_uno.room.session import Room
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.seat import Preferences
from pear_uno.ui.phone import address
from pear_uno.ui.phone.phones import Phones
from pear_uno.ui.words.cards import card_name
from tests.ui.phone.browser import Browser
from tests.ui.phone.house import Wifi

FACTS = {
    "holds Red 1 and Red 2": "Red 1\nRed 2\n",
    "ann caught bob": "You caught bob!",
    "ann may jump in": "You can jump in!",
    "ann jumped in": "You jumped in with Red 3",
    "blocked": "Nobody could move",
    "audit failed": "failed its audit: The totals do not add up",
    "8 or 9 seconds left": r"a card[89]7 cards",
    "classic with 3 cards": "Classic.*3 cards",
}


class Driver:
    """Ann's phone, which bob's laptop serves."""

    FACTS = FACTS

    async def open(self, nursery, plan, session):
        plan, wifi = replace(plan, name="bob", phones=True), Wifi()
        room = Room(plan)
        room.seat = lambda *_, **__: session
        phones = Phones(Keyboard(plan, room, Preferences()))

        async def serve(task_status):
            async with phones.serving():
                task_status.started()
                await trio.sleep_forever()

        with mock.patch.object(address, "listen", wifi.listen):
            await nursery.start(serve)
        connect = partial(wifi.connect, (address.LOOPBACK, address.USUAL_PORT))
        self._browser = await Browser(phones.url, connect).join(nursery, "ann")

    def text(self):
        page = self._browser.page
        return "\n".join([*(button.get("aria-label", "") for button in page.buttons), page.text])

    async def play(self, card):
        await self._tap("aria-label", card_name(card))

    async def draw(self):
        await self._tap("value", "draw")

    async def call(self):
        await self._tap("value", "call")

    async def catch(self, name):
        await self._tap("value", "catch")

    async def _tap(self, attribute, wanted):
        buttons = self._browser.page.buttons
        await self._browser.tap(
            next(one["value"] for one in buttons if one.get(attribute) == wanted)
        )
