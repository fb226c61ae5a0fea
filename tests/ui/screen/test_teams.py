"""Teams on the screen: the partner's cards, and the host's arranging of the pairs."""

import pytest
import trio

from pear_uno.fsm.rules import make_rules
from pear_uno.table.log.state import Options
from tests.swarm.simnet import SimNet
from tests.ui.screen.stage import Stage

DECK = "R1 R2  G3 G4  B5 B6  Y7 Y8  R9"
SIZES = [(39, 11), (58, 21), (70, 30), (80, 24), (200, 50)]


@pytest.fixture
async def stage(nursery, autojump_clock):
    return Stage(nursery, name="ann")


def cards_in_sight(stage, size):
    return {card for card in DECK.split() if card in stage.text(size)}


async def test_a_player_sees_their_partners_cards_and_no_rivals(stage):
    await stage.deal(["ann"], 3, DECK, house=["teams"], cards=2)
    for size in SIZES:
        assert cards_in_sight(stage, size) == {"R1", "R2", "B5", "B6", "R9"}, size


async def test_on_one_keyboard_the_partners_cards_hide_with_the_players_own(stage):
    await stage.deal(["ann", "bob", "cat", "dan"], 0, DECK, house=["teams"], cards=2, fast=True)
    for keys, seen in [
        ([], "R9"),
        (["g"], "R9"),
        (["esc", "enter"], "R1 R2 B5 B6 R9"),
        (["u", "enter"], "R1 R9"),
        (["enter"], "G3 G4 Y7 Y8 R1 R9"),
    ]:
        await stage.press(*keys)
        for size in SIZES:
            assert cards_in_sight(stage, size) <= {*seen.split()}, (keys, size)
        assert cards_in_sight(stage, (80, 24)) | {"R9"} == {*seen.split()}, keys


async def test_on_one_keyboard_a_catch_is_a_rivals_even_on_the_partners_turn(stage):
    deck = DECK.replace("R1 ", "R10 ")
    await stage.deal(["ann", "bob", "cat", "dan"], 0, deck, house=["teams"], cards=2, fast=True)
    await stage.press("enter", "end", "enter", "c")
    assert (stage.scene.view.turn, stage.scene.view.counts) == (2, (3, 2, 2, 2))


async def test_a_hand_too_large_for_its_row_is_counted_and_shown_by_a_key(stage):
    await stage.deal(["ann"], 3, house=["teams"], cards=20)
    assert "…1" in stage.text((39, 11)).splitlines()[1]
    await stage.press("g")
    page = stage.text((39, 11)).split()
    assert all(card in page for card in stage.scene.view.partner.hand if len(card) == 2)


async def test_the_host_arranges_three_pairs_by_keys_and_a_guest_reads_them(stage, nursery):
    net, bob = SimNet(), Stage(nursery)
    stage.enter(net, "ann", Options(make_rules("classic", ["teams"])))
    await stage.until("pear-uno join")
    bob.enter(net, "bob")
    await stage.until("Teams need 4, 6, 8 or 10 players, not 2", within=20)
    for _ in range(4):
        await stage.press("b")
    await stage.until("Enter: deal")
    await stage.press("g")
    for place, partner in [(3, "bob"), (4, "Nashi")]:
        for _ in range(5):
            if stage.scene.state.names[place] != partner:
                await stage.press("right")
                await trio.sleep(1)
        await stage.press("down")
    await bob.press("g")
    for pair in ("ann with bob", "Anjou with Nashi", "Comice with Bosc"):
        await bob.until(pair)
