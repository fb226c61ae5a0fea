"""A player who presses and clicks at random never crashes the screen."""

import os
from random import Random

import pytest
import trio

from pear_uno.fsm.rules import HOUSE_RULES, RULES_NAMES, make_rules
from pear_uno.table.log.state import Options
from pear_uno.ui.screen.inputs import Click
from tests.swarm.simnet import SimNet
from tests.ui.screen.stage import Stage

KEYS = [*"abcdefghijklmnoprstuvwxy?+-2 é山", "left", "right", "up", "down", "tab", "home", "end"]
KEYS += [
    "backspace",
    "page down",
    "f1",
    "meta b",
    "ctrl w",
    "ctrl y",
    "ctrl t",
    "ctrl _",
    "в",
    *["enter"] * 12,
    *["esc"] * 6,
    *"ddd",
]
SEEDS = range(int(os.environ.get("SCREEN_SEEDS", "1")))  # More, for a longer hunt.


async def fumble(stage, rng):
    size = rng.choice([(39, 11), (rng.randrange(30, 100), rng.randrange(9, 30))])
    stage.frame(size)
    click = Click(rng.randrange(size[0]), rng.randrange(size[1]))
    event = click if rng.random() < 0.2 else rng.choice(KEYS)
    if stage.window.pages != [stage.menu]:
        stage.window.handle(event)
    await trio.sleep(rng.choice([0.01, 0.01, 0.5]))


def house(rng, game):
    rules = make_rules(game)
    possible = [rule for rule in HOUSE_RULES if rules.availability(rule) == "available"]
    return [rule for rule in possible if rng.random() < 0.4 and rule not in ("jump-in", "teams")]


@pytest.mark.parametrize("seed", SEEDS)
async def test_offline(seed, nursery, autojump_clock):
    rng, stage, moves = Random(seed), Stage(nursery), 0
    for people in (["ann"], ["ann", "bob"]):
        game = rng.choice(RULES_NAMES)
        await stage.deal(people, 1, rules=game, cards=3, house=house(rng, game), seed=seed)
        for _ in range(300):
            await fumble(stage, rng)
            moves = max(moves, stage.scene.steps)
        stage.game.leave()
        await stage.settle()
    for entry in ("War", "Settings", "Play the bots", "Replay"):
        await stage.click(entry)
        for _ in range(40):
            await fumble(stage, rng)
        stage.window.end_game()
    assert moves


@pytest.mark.parametrize("seed", SEEDS)
async def test_in_a_room(seed, nursery, autojump_clock):
    rng, net = Random(seed), SimNet(seed)
    stages = {name: Stage(nursery) for name in ("ann", "bob", "cat")}
    game = rng.choice(RULES_NAMES)
    options = Options(make_rules(game, [*house(rng, game), "jump-in"], 3))
    for name, stage in stages.items():
        stage.enter(net, name, options if name == "ann" else None)
        await stage.until("Friends join with")
    await stages["ann"].press("enter")
    for step in range(600):
        if step == 200:
            alone = rng.choice(list(stages))
            net.partition([alone], [name for name in stages if name != alone])
        if step == 450:
            net.heal()
        await fumble(rng.choice(list(stages.values())), rng)
    assert all(stage.scene.state.hand for stage in stages.values())
