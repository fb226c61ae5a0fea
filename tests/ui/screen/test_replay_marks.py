"""A replay marks the moves where `hard` would have played otherwise."""

from pear_uno.table.saves.archive.opening import last_hands_to_replay
from pear_uno.ui.words.screen.menus import MenuWords
from tests.ui.screen.stage import Stage
from tests.ui.screen.tour import until_scored


async def test_a_wasted_wild_is_marked_with_the_reason(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 2, "R1 W14  G1 G2  B1 B2  R5", rules="pear", cards=2, fast=True)
    await stage.press("end", "u", "enter", "r")
    await until_scored(stage)
    await stage.press("q")
    await stage.click(MenuWords().replay[0])
    await stage.press("enter")
    assert "✦" in stage.text().splitlines()[-2] and "advice" not in stage.text()
    await stage.press("m")
    assert "Hard's advice to ann: play Red 1. It saves your Wild +4" in " ".join(
        stage.text((39, 11)).split()
    )
    await stage.press("end")
    assert "advice" not in stage.text()


async def test_a_hand_of_a_match_is_judged_as_one(nursery, autojump_clock):
    stage = Stage(nursery)
    for target in (None, 500):
        await stage.deal(["ann"], 1, "R1 G1 R5", cards=1, target=target, fast=True)
        await until_scored(stage)
        await stage.press("q", "y")
        stage.window.end_game()
        assert [hand.in_match for hand in last_hands_to_replay()[0]] == [bool(target)]
