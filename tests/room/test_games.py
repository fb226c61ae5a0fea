"""Flip, No Mercy and the house rules that change how a hand goes, in a room."""

import pytest

from pear_uno.fsm.rules import make_rules
from pear_uno.table.commands import MakeRoom
from pear_uno.table.updates import Result
from tests.room.world import finish, host_of, quick_world


@pytest.mark.parametrize(
    ("game", "house"), [("flip", []), ("no-mercy", []), ("classic", ["multiples", "places"])]
)
async def test_a_hand_outlasts_its_host_and_is_verified(nursery, autojump_clock, game, house):
    world = quick_world(nursery, rules=make_rules(game, house, cards=3))
    _, bob, cat = await world.deal(3)
    before = cat.view
    await world.crash("ann")
    await cat.until(lambda t: host_of(t) == "bob")
    assert (cat.view.hand, cat.view.backs[1:]) == (before.hand, before.backs[1:])
    assert await finish(bob, cat) == ["verified"] * 2
    result = cat.all(Result)[0]
    assert sorted(result.places) == (["ann", "bob", "cat"] if house else [])
    assert result.places[:1] in ((), (result.winner,))
    assert cat.player(result.winner).score == result.points


async def test_a_fifth_seat_keeps_the_house_rules_that_were_chosen(nursery, autojump_clock):
    world = quick_world(nursery, rules=make_rules("pear", ["multiples", "places"]))
    ann, *_ = await world.seat(4)
    eve = world.enter("eve")
    await ann.until(lambda t: t.scene.knocking)
    ann.send(MakeRoom("eve"))
    await eve.until(lambda t: t.scene.seat == 4)
    assert eve.scene.state.options.rules == make_rules("classic", ["multiples", "places"])
