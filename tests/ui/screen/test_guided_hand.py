"""The guided hand, played by doing what it says."""

import re

import trio

from pear_uno.home import home
from pear_uno.ui.settings import load_settings
from tests.ui.screen.stage import Stage
from tests.ui.screen.tour import GUIDE
from tests.ui.terminal import Terminal

OFFER = "New to UNO? Press g"


def test_a_newcomer_is_offered_it_once_and_wins_by_reading_the_screen():
    with Terminal("--name", "ann", "--fast") as term:
        term.wait_for(OFFER)
        term.press("g")
        pressed = []
        for step in range(1, 10):
            term.wait_for(f"Step {step} of 9")
            term.watch(0.2)
            prompt = term.lines[13]
            for key in re.findall(r"(?:Press|then) (\w)\b|(Enter)", prompt):
                pressed.append("".join(key).lower())
                term.press(pressed[-1])
        term.wait_for("Now you know the game")
        assert "You win the hand" in term.text and {*"dkcyu"} < {*pressed}
        term.press("enter")
        term.wait_for("Learn to play")
        assert OFFER not in term.text
    assert not list(home().rglob("*.jsonl"))
    with Terminal("--name", "ann") as term:
        term.wait_for("q quit")
        assert OFFER not in term.text
        term.click("Learn to play")
        term.wait_for("Step 1 of 9")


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
            if stray != keys:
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
    for keys in [*list(GUIDE.values())[:6], ["u", "enter", "y"], ["enter"]]:
        await trio.sleep(3)
        await stage.press(*keys)
    assert "You win the hand" in stage.text()


async def test_quitting_it_asks_nothing_and_leaves_nothing_to_resume(nursery, autojump_clock):
    stage = await learner(nursery)
    await stage.press("enter", "q")
    assert stage.window.top is stage.menu and not list(home().rglob("*.jsonl"))
    assert load_settings()[0].guide_offered
