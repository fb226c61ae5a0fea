"""Phones at a table that is run in the plain mode or the JSON mode."""

from functools import partial
from urllib.parse import urlsplit

import pytest

from pear_uno.ui.phone import address
from tests.ui.phone.browser import Browser
from tests.ui.phone.house import Wifi


@pytest.fixture
def scan(monkeypatch):
    wifi = Wifi()
    monkeypatch.setattr(address, "listen", wifi.listen)

    def scan(url):
        parts = urlsplit(url)
        return Browser(url, partial(wifi.connect, (parts.hostname, parts.port)))

    return scan


async def test_a_script_serves_phones_and_turns_a_claim_down(run, scan, nursery, autojump_clock):
    ann = run("host", "aleph", "--json", "--name", "ann", "--phones")
    url = (await ann.expect("phones"))["url"]
    await ann.expect("view")
    await scan(url).join(nursery, "bob")
    await ann.expect("lobby", players=["ann", "bob"])
    other = await scan(url).join(nursery, "bob")
    await other.sees((await ann.expect("claim", name="bob", own_hand=False))["check"])
    ann.send("phones deny")
    await other.sees("not given")
    ann.send("phones loudly", "Phones OFF")
    await ann.expect("error", code="not_a_phones_command")
    await ann.expect("phones", url=None)


async def test_a_hand_on_a_phone_is_not_said_at_the_terminal(run, scan, nursery, autojump_clock):
    ann = run("host", "aleph", "--name", "ann", "--bots", "1")
    await ann.hear("Type deal")
    ann.send("deal", "phones on")
    url = (await ann.hear("Phones can join at")).split()[4].removesuffix(".")
    assert "You hold" in await ann.type("hand")
    phone = await scan(url).join(nursery, "ann")
    await ann.hear("asks to play your hand. Type phones allow")
    ann.send("phones allow")
    await ann.hear("Your hand is on your phone.")
    await phone.until(lambda page: page.cards())
    await ann.type("hand", "red", "turn")
    assert not any("You hold" in line or "You can" in line for line in ann.in_sight)
    assert "You hold" in await ann.type("phones back") + await ann.type("hand")
