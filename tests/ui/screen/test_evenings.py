"""One table over several evenings, through the menus, on a simulated network."""

import re

import pytest
import trio

from pear_uno.swarm.network import Network
from pear_uno.ui.screen.pages.menu import begin
from tests.ui.screen.stage import Stage, finish


@pytest.fixture
def sit_down(nursery, one_lan):
    """Starts the program for someone, and takes them through the menu to the room."""

    async def sit_down(name, entry, *keys):
        stage = Stage(nursery, name=name, cards=2, fast=True)
        await stage.click(entry)
        await stage.press(*keys)
        return stage

    return sit_down


async def first_evening(sit_down):
    """Three play a hand, and begin another."""
    everyone = [await sit_down("ann", "Create room", "enter", *"aleph", "enter")]
    for name in ("bob", "cat"):
        everyone.append(await sit_down(name, "Join room", *"aleph", "enter"))
        await everyone[-1].until("Players: ")
    assert "All time" not in everyone[0].text()
    await everyone[0].press("enter")
    for stage in everyone:
        await stage.until("to draw")
    await finish(*everyone)
    await trio.sleep(1)
    await everyone[0].press("enter")
    for stage in everyone:
        await stage.until("hand 2")
        await stage.until("to draw")
    return everyone


async def test_the_host_ends_the_evening_and_another_reopens_it(sit_down, autojump_clock):
    ann, bob, cat = await first_evening(sit_down)
    held, winner = bob.seat.cards, max(ann.scene.players, key=lambda player: player.score)
    await bob.press("q")
    assert "End the evening" not in bob.text()
    await bob.press("n")
    await ann.press("q", "e")
    for stage in (ann, bob, cat):
        await stage.until("The evening is over")
        assert re.search(rf" 1 +{winner.name} +{winner.score} ", stage.text())
        await stage.press("enter")
        assert "Create room" in stage.text() and "Rejoin" not in stage.text()

    bob = await sit_down("bob", "Resume", "enter")
    await bob.until("Not here yet: ann and cat")
    assert "pear-uno join aleph" in bob.text() and f"{winner.score} points" in bob.text()
    ann = await sit_down("ann", "Join room", "up", "enter")
    await ann.until("Not here yet: cat.")
    await bob.until("Enter: go on")
    await ann.until("keeps the last hand's cards")
    await ann.press("t", *"hi", "enter")
    await bob.until("ann: hi")
    await bob.press("enter")
    await bob.until("to draw")
    assert bob.seat.cards == held


async def test_everyone_quits_and_the_table_is_offered_with_its_totals(sit_down, autojump_clock):
    everyone = await first_evening(sit_down)
    winner = max(everyone[0].scene.players, key=lambda player: player.score)
    for stage, told in zip(everyone, ["becomes the host", "", "The table is kept"], strict=True):
        await stage.press("q")
        await stage.until(told or "Leave")
        await stage.press("y")
        await stage.until("Create room", within=10)

    bob = await sit_down("bob", "Join room", *"aleph", "enter")
    await bob.until("Any of its players can carry on", within=20)
    ann = await sit_down("ann", "Create room")
    assert "Last played today" in ann.text() and f"{winner.name} {winner.score}" in ann.text()
    await ann.click("Reopen aleph")
    for stage in (ann, bob):
        await stage.until("Not here yet: cat.", within=20)
    await ann.until("All time")


async def test_a_way_back_keeps_the_name_and_network_and_is_only_its_players(
    nursery, sit_down, autojump_clock
):
    for stage in await first_evening(sit_down):
        await stage.press("q", "y")
    stage = Stage(nursery, network=Network("lan"))
    stage.window.change_settings(name="someone else")
    await stage.click("Join room")
    await stage.click("Recent")
    assert stage.seat.room.name in ("ann", "bob", "cat")
    assert stage.seat.room.network.scope == "local"

    stranger = Stage(nursery, mode="host", name="dan", reopen="always")
    begin(stranger.window, stranger.window.launch)
    assert stranger.seat.room.name == "dan" and stranger.seat.room.room != "aleph"
