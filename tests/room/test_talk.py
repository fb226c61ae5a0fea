"""Reactions, nudges, and the deal that comes when all are ready."""

import trio

from pear_uno.fsm.rules import make_rules
from pear_uno.room import wire
from pear_uno.table.commands import (
    Act,
    AddBot,
    Admit,
    Cover,
    Nudge,
    React,
    Ready,
    Say,
    SetRules,
)
from pear_uno.table.updates import Nudged, Reacted, Refused, Said
from tests.room.world import finish, quick_world
from tests.table.terminals import simple_move


def on_turn_first(players):
    return sorted(players, key=lambda player: player.view.turn != player.view.seat)


def name_of(player):
    return player.scene.state.names[player.scene.seat]


async def test_reactions_reach_everyone_and_share_the_rate_of_chat(nursery, autojump_clock):
    ann, bob, cat = await quick_world(nursery).deal(3)
    for talker in (ann, bob):
        for command in [Say("hi")] * 2 + [React("ouch")] * 5:
            talker.send(command)
        await trio.sleep(1)
        assert len(talker.all(Refused)) == 2
    for player in (ann, bob, cat):
        assert player.all(Reacted) == [Reacted("ann", "ouch")] * 3 + [Reacted("bob", "ouch")] * 3


async def test_a_guest_cannot_talk_in_another_name_or_choose_whom_to_nudge(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob, cat = await world.seat(3)
    bob.send(Ready())
    cat.send(Ready())
    await trio.sleep(11)
    link = world.tampers["bob"].links[ann.player("ann").key]
    for lie in (
        wire.Chat("hi\x1b[2J", "cat"),
        wire.ReactMessage("gg", "cat"),
        wire.NudgeMessage("cat", ("cat",)),
    ):
        link.inject(lie)
    await trio.sleep(1)
    heard = cat.all(Said | Reacted | Nudged)
    assert heard == [Said("bob", "hi[2J"), Reacted("bob", "gg"), Nudged("bob", ("ann",))]


async def test_only_a_slow_player_is_nudged_and_only_once_in_ten_seconds(nursery, autojump_clock):
    slow, one, other = on_turn_first(await quick_world(nursery).deal(3))
    await trio.sleep(9)
    one.send(Nudge())
    assert await one.refusal() == "Give them 10 s before you nudge"
    await trio.sleep(1.5)
    slow.send(Nudge())
    assert await slow.refusal() == "The table is not waiting for anyone else"
    one.send(Nudge())
    assert await slow.next(Nudged) == Nudged(name_of(one), (name_of(slow),))
    await trio.sleep(9)
    other.send(Nudge())
    assert "10 s" in await other.refusal()
    await trio.sleep(1.5)
    other.send(Nudge())
    assert (await slow.next(Nudged)).name == name_of(other)

    await trio.sleep(20)
    slow.send(Act(slow.view.seat, simple_move(slow.view), None))
    await trio.sleep(1)
    *_, waiting = on_turn_first([slow, one, other])
    waiting.send(Nudge())
    assert "10 s" in await waiting.refusal()


async def test_the_deal_comes_when_all_are_ready_hand_after_hand(nursery, autojump_clock):
    ann, bob, cat = players = await quick_world(nursery).seat(3)
    for hand in (1, 2):
        bob.send(Ready())
        cat.send(Ready())
        await ann.until(lambda t: t.scene.ready == (1, 2))
        bob.send(Ready(False))
        await cat.until(lambda t: t.scene.ready == (2,))
        ann.send(Ready())
        await trio.sleep(60)
        assert [(t.scene.state.hand, t.scene.ready) for t in players] == [(hand - 1, (0, 2))] * 3
        bob.send(Ready())
        assert await finish(*players) == ["verified"] * 3
        await trio.sleep(60)
        assert (cat.scene.state.hand, cat.scene.ready) == (hand, ())


async def test_the_deal_waits_for_no_watcher_and_for_nobody_whom_a_bot_covers(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann, bob, cat, dan = await world.deal(4)
    eve = world.enter("eve")
    await ann.until(lambda t: t.scene.knocking)
    ann.send(Admit("eve"))
    bob.send(Ready())
    assert await bob.refusal() == "That can be done only between hands"
    await finish(ann, bob, cat, dan)
    eve.send(Ready())
    assert await eve.refusal() == "You are watching"
    ann.send(Cover("cat"))
    ann.send(Ready())
    bob.send(Ready())
    await trio.sleep(5)
    assert ann.scene.state.hand == 1
    await world.crash("dan")
    assert await bob.until(lambda t: t.scene.state.hand == 2, within=30) > 15


async def test_nobody_is_dealt_in_under_rules_that_they_were_not_ready_for(nursery, autojump_clock):
    ann, bob = await quick_world(nursery).seat(2)
    bob.send(Ready())
    await ann.until(lambda t: t.scene.ready)
    ann.send(SetRules(make_rules("classic"), None))
    ann.send(Ready())
    await trio.sleep(5)
    assert (bob.scene.phase, bob.scene.ready) == ("lobby", (0,))


async def test_a_host_who_is_ready_alone_is_told_once_and_can_still_add_bots(
    nursery, autojump_clock
):
    (ann,) = await quick_world(nursery).seat(1)
    ann.send(Ready())
    assert "needs two players" in await ann.refusal()
    ann.send(AddBot())
    await trio.sleep(5)
    assert (ann.scene.phase, len(ann.all(Refused))) == ("lobby", 1)
    ann.send(Ready())
    await ann.until(lambda t: t.view, within=1)


async def test_a_chatterbox_can_still_be_ready_but_cannot_flicker(nursery, autojump_clock):
    ann, bob = await quick_world(nursery).seat(2)
    for _ in range(8):
        bob.send(Ready(False))
        bob.send(Ready())
    await trio.sleep(1)
    assert (ann.scene.ready, len(bob.all(Refused))) == ((1,), 3)


async def test_under_a_new_host_people_get_ready_again(nursery, autojump_clock):
    ann, bob, cat = await quick_world(nursery).seat(3)
    cat.send(Ready())
    await bob.until(lambda t: t.scene.ready)
    await ann.quit()
    await cat.until(lambda t: t.scene.state.names == ("bob", "cat") and not t.scene.ready)
    bob.send(Ready())
    cat.send(Ready())
    assert await finish(bob, cat) == ["verified"] * 2
