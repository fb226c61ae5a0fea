"""The page with the code, against a real room and a real server on loopback."""

import re

import pytest

from pear_uno.ui.screen.paint.grid import Look
from tests.players import new_room
from tests.ui.phone.browser import Browser
from tests.ui.screen.stage import Stage

PATIENCE = 30


async def create_room(nursery, *keys):
    stage = Stage(nursery, name="ann", rules="pear", room=new_room())
    await stage.click("Create room")
    await stage.press(*keys, "enter")
    return stage


def address_on(stage):
    return re.search(r"http://\S+", stage.text((120, 30)))[0]


async def test_a_friend_joins_by_the_code_and_the_host_moves_her_own_hand(nursery):
    ann = await create_room(nursery)
    await ann.until("j phones", within=PATIENCE)
    assert not ann.game.phones.url
    await ann.press("j")
    url = address_on(ann)
    bob = await Browser(url).join(nursery, "bob")
    await ann.until("On phones: bob", within=PATIENCE)
    await ann.press("esc")
    await ann.until("on a phone")
    await ann.press("y", "j")
    await bob.until(lambda page: "ready" in page.taps, PATIENCE)
    await bob.tap("ready")
    await ann.until("ann (you)", within=PATIENCE)  # The deal has closed the code's page.
    held = ann.seat.cards
    await ann.press("j")

    phone = await Browser(url).join(nursery, "ann")
    await ann.until("asks to play your hand", within=PATIENCE)
    assert re.search(r"shows (\d+)", ann.text())[1] in phone.page.text
    await ann.press("a")
    await phone.until(lambda page: sorted(page.cards()) == sorted(held), PATIENCE)
    await ann.until("h take hand back")
    assert not ann.seat.cards
    await ann.press("h")
    assert ann.seat.cards == held

    await ann.press("j", "x")
    assert "to draw" in ann.text()
    with pytest.raises(OSError):
        await Browser(url).open()


async def test_the_form_asks_for_phones_and_the_code_is_drawn_square_for_square(nursery):
    ann = await create_room(nursery, "down", "down", "down", "right", "down")
    await ann.until("Waiting for a phone", within=PATIENCE)
    code = ann.game.phones.qr_rows
    for look in (Look(), Look(16), Look(1)):
        grid, found = ann.frame((80, 24), look).grid, []
        for y in range(24):
            cells = [cell for cell in zip(*grid.cells(y), strict=True) if cell[2].high in (16, 231)]
            assert {char for char, _, _ in cells} <= {" ", "▄"}
            if cells:
                found.append(tuple((paper.high == 16, ink.high == 16) for _, ink, paper in cells))
        assert tuple(found) == code
    before = ann.frame(look=Look(1)).grid.cells(3)[2][5]
    await ann.press("i")
    assert ann.frame(look=Look(1)).grid.cells(3)[2][5].loud != before.loud
    assert "shows in a window of" in " ".join(ann.text((39, 11)).split())
