"""Meeting, watching, being removed, and chat."""

import trio

from pear_uno.fsm.moves import Draw
from pear_uno.fsm.rules import make_rules
from pear_uno.room import wire
from pear_uno.table.commands import (
    Act,
    AddBot,
    Admit,
    Deal,
    Quit,
    Ready,
    Regroup,
    Remove,
    Say,
    SetRules,
)
from pear_uno.table.updates import Refused, Said, Scene
from tests.room.world import finish, host_of, quick_world


async def test_a_latecomer_watches_without_hands_and_sits_down_at_the_next_deal(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    cat = world.enter("cat")
    await ann.until(lambda t: t.scene.knocking == ("cat",))
    await trio.sleep(5)
    assert (cat.scene, cat.status.stage) == (None, "knocking")
    ann.send(Admit("cat"))
    await cat.until(lambda t: t.scene.watchers == ("cat",))
    cat.send(Act(0, Draw(), None))
    await cat.next(Refused)
    assert await finish(ann, bob, cat) == ["verified", "verified", "unaudited"]
    assert {(s.view.hand, s.view.legal) for s in cat.all(Scene)} == {((), ())}
    ann.send(Deal())
    assert await finish(ann, bob, cat) == ["verified"] * 3
    assert (cat.scene.seat, cat.scene.watchers) == (2, ())


async def test_a_watcher_is_told_when_everyone_has_left(nursery, autojump_clock):
    world = quick_world(nursery, bots=1)
    (ann,) = await world.deal(1)
    bob = world.enter("bob")
    await ann.until(lambda t: t.scene.knocking)
    ann.send(Admit("bob"))
    await bob.until(lambda t: t.view)
    await ann.quit()
    await trio.sleep(1)
    assert "Everyone has left" in bob.failure


async def test_a_removed_player_stays_out_under_any_name(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob = await world.seat(2)
    ann.send(Remove("bob"))
    await bob.done.wait()
    again = world.enter("bob")
    await again.done.wait()
    assert bob.failure == again.failure == "The host removed you from this room"
    world.enter("not bob", machine="bob")
    await ann.until(lambda t: t.scene.knocking == ("not bob",))
    assert ann.scene.state.names == ("ann",)


async def test_removed_in_mid_hand_the_cards_stay_in_play(nursery, autojump_clock):
    ann, bob, _ = await quick_world(nursery).deal(3)
    ann.send(Remove("cat"))
    await bob.until(lambda t: t.player("cat").bot)
    assert bob.view.counts == (4, 4, 4)
    assert await finish(ann, bob) == ["verified"] * 2


async def test_a_friend_takes_a_bots_seat(nursery, autojump_clock):
    ann, _ = await quick_world(nursery, bots=3).seat(2)
    assert [player.bot for player in ann.scene.players] == [False, True, True, False]
    ann.send(AddBot())
    assert "Every seat" in await ann.refusal()


async def test_only_the_host_changes_the_rules_and_everyone_sees_them(nursery, autojump_clock):
    ann, bob = await quick_world(nursery).deal(2)
    result = await finish(ann, bob) and ann.scene.state.sheet
    classic = SetRules(make_rules("classic", ["seven-zero"]), 300)
    bob.send(classic)
    assert "Only the host" in await bob.refusal()
    ann.send(Regroup())
    ann.send(classic)
    await bob.until(lambda t: t.scene.state.options.rules == classic.rules)
    assert (bob.scene.phase, bob.scene.state.sheet) == ("lobby", result)
    ann.send(Deal())
    assert await finish(ann, bob) == ["verified"] * 2


async def test_chat_is_one_clean_line_and_has_a_rate(nursery, autojump_clock):
    ann, bob = await quick_world(nursery).seat(2)
    for _ in range(7):
        bob.send(Say("hi\nthere\u202e"))
    await trio.sleep(1)
    assert ann.all(Said) == bob.all(Said) == [Said("bob", "hi there")] * 5
    assert len(bob.all(Refused)) == 2


async def test_of_two_hosts_started_together_exactly_one_stays(nursery, autojump_clock):
    world = quick_world(nursery)
    hosts = [world.enter(name, hosts=True) for name in ("ann", "bob")]
    await trio.sleep(30)
    assert sorted("already hosted" in (host.failure or "") for host in hosts) == [False, True]


async def test_a_host_who_leaves_the_lobby_hands_it_on(nursery, autojump_clock):
    ann, _, cat = await quick_world(nursery).seat(3)
    await ann.quit()
    await cat.until(lambda t: t.scene.state.names == ("bob", "cat"), within=2)
    assert not any(player.bot for player in cat.scene.players)


async def test_a_knock_that_expires_in_the_lobby_does_not_say_that_the_game_began(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann, bob = await world.seat(2)
    ann.send(Remove("bob"))
    await bob.done.wait()
    cat = world.enter("cat")
    await cat.done.wait()
    assert cat.failure == "The host did not answer in a minute; try again"


async def test_points_come_back_with_someone_who_gave_up_their_seat(nursery, autojump_clock):
    world = quick_world(nursery, bots=1)
    ann, bob = await world.deal(2)
    while await finish(ann, bob) and not ann.player("bob").score:
        ann.send(Deal())
    score = ann.player("bob").score
    ann.send(Regroup())
    await bob.quit()
    await ann.until(lambda t: "bob" not in t.scene.state.names)
    await world.enter("bob").until(lambda t: t.player("bob").score == score, within=5)


async def test_someone_who_joins_and_quits_at_once_leaves_the_host_free_to_play(
    nursery, autojump_clock
):
    world = quick_world(nursery, bots=1)
    (ann,) = await world.seat(1)
    bob = world.enter("bob")
    world.tampers["bob"].outgoing = lambda m, _: None if isinstance(m, wire.Ack) else m
    await bob.until(lambda t: t.scene.seat is not None)
    await bob.quit()
    ann.send(Deal())
    assert await finish(ann) == ["verified"]


async def test_the_status_says_truly_what_quitting_would_do(nursery, autojump_clock):
    def said(*players):
        return [(player.status.leaving, player.status.heir) for player in players]

    world = quick_world(nursery)
    (ann,) = await world.seat(1)
    await trio.sleep(1)
    assert said(ann) == [("room_closes", None)]
    bob = world.enter("bob")
    await trio.sleep(5)
    assert said(ann, bob) == [("seat_is_freed", "bob"), ("seat_is_freed", None)]
    ann.send(Deal())
    await trio.sleep(1)
    assert said(ann, bob) == [("bot_takes_seat", "bob"), ("bot_takes_seat", None)]
    await ann.quit()
    await trio.sleep(1)
    assert said(bob) == [("table_is_kept", None)]


async def test_a_knocker_who_takes_a_leaving_hosts_seat_unseats_nobody_else(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann, bob, _, dan = await world.seat(4)
    await dan.quit()
    world.tampers["bob"].outgoing = lambda m, _: None if isinstance(m, wire.Ack) else m
    world.tampers["cat"].outgoing = world.tampers["bob"].outgoing
    # Ann waits for this to be committed.
    await world.enter("eve").until(lambda t: t.scene.seat is not None)
    world.enter("fay")
    await ann.until(lambda t: t.scene.knocking)
    ann.send(Quit())
    await trio.sleep(0.5)
    bob.send(Ready())
    await ann.done.wait()
    await bob.until(lambda t: host_of(t) not in (None, "ann"), within=60)
    assert bob.scene.state.names == ("bob", "cat", "eve", "fay")
