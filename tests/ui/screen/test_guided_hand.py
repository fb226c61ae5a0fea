"""The guided hand, played by doing what it says."""

import re

import trio

from pear_uno.home import home
from pear_uno.ui.settings import load_settings
from tests.ui.screen.stage import Stage
from tests.ui.screen.tour import GUIDE

OFFER = "New to UNO? Press g"


async def test_a_newcomer_is_offered_it_once_and_wins_by_reading_the_screen(
    nursery, autojump_clock
):
    stage, pressed = Stage(nursery, name="ann"), []
    assert OFFER in stage.text()
    await stage.press("g")
    for step in range(1, 13):
        await trio.sleep(10)
        assert f"Step {step} of 12" in stage.text()
        for key in re.findall(r"(?:Press|then) (\w)\b|(Enter)", stage.text().split("\n")[13]):
            pressed.append("".join(key).lower())
            await stage.press(pressed[-1])
        if "A bluff!" in stage.text():
            await stage.click("Enter close")
    assert "You win the hand" in stage.text() and {*"dkxcyu"} < {*pressed}
    await stage.press("enter")
    assert "Learn to play" in stage.text() and OFFER not in stage.text()
    assert not list(home().rglob("*.jsonl")) and OFFER not in Stage(nursery).text()


async def learner(nursery):
    stage = Stage(nursery, name="ann")
    await stage.press("g")
    stage.game = stage.window.pages[-1]
    return stage


async def test_no_other_move_leads_it_astray(nursery, autojump_clock):
    stage = await learner(nursery)
    for lesson, keys in GUIDE.items():
        await trio.sleep(60)
        steps = stage.scene.steps
        strays = [[key] for key in "dkcxhp"] + [["enter", "r"]] * (lesson in ("keep", "wild"))
        for stray in strays + [["enter"]] * (lesson == "catch"):
            if stray != keys[: len(stray)]:
                await stage.press(*stray)
                assert stage.scene.steps == steps and stage.window.top is stage.game
        await stage.press(*keys)
    assert "You win the hand" in stage.text()


async def test_a_move_that_is_only_early_is_told_from_one_that_does_not_fit(
    nursery, autojump_clock
):
    stage = await learner(nursery)
    await stage.press("d")
    assert "follow the guide" in stage.text()
    await stage.press("right", "enter")
    assert "Yellow 8 doesn't match red or 5" in stage.text()


async def test_the_call_may_come_before_the_play(nursery, autojump_clock):
    stage = await learner(nursery)
    for keys in [*list(GUIDE.values())[:9], ["u", "enter", "y"], ["enter"]]:
        await trio.sleep(8)
        await stage.press(*keys)
    assert "You win the hand" in stage.text()


async def test_quitting_it_asks_nothing_and_leaves_nothing_to_resume(nursery, autojump_clock):
    stage = await learner(nursery)
    await stage.press("enter", "q")
    assert stage.window.top is stage.menu and not list(home().rglob("*.jsonl"))
    assert load_settings()[0].guide_offered


async def test_the_colour_picker_opens_only_for_its_lesson_and_says_which(nursery, autojump_clock):
    stage = await learner(nursery)
    for lesson, keys in list(GUIDE.items())[:10]:
        await trio.sleep(8)
        if lesson == "keep":
            await stage.press("enter")
            assert "follow the guide" in stage.text() and "Name a colour" not in stage.text()
        await stage.press(*keys[:1] if lesson == "wild" else keys)
    assert "Press y " in stage.text()
