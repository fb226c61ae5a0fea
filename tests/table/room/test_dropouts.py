"""Absent players, lost hosts and split networks."""

import trio

from pear_uno.fsm.moves import Draw, Pass
from pear_uno.fsm.rules import make_rules
from pear_uno.table.commands import Act, Back, CarryOn, Cover, Deal, Regroup, SetTimer
from pear_uno.table.updates import Notice, Refused, Result, Scene
from tests.table.room.world import World, finish, host_of


async def turn_of(seat, players):
    """Everyone else draws until it is this seat's turn, and nobody has moved in it."""
    while (turn := players[0].view.turn) != seat:
        actions = players[0].view.actions
        players[turn].send(Act(turn, players[turn].view.legal[-1], None))
        for player in players:
            await player.until(lambda t, actions=actions: t.view.actions > actions)


async def test_a_bot_covers_after_20_seconds_with_a_countdown(nursery, autojump_clock):
    world = World(nursery)
    ann, bob, cat = players = await world.deal(3)
    await turn_of(2, players)
    await world.crash("cat")
    noticed = await bob.until(lambda t: t.player("cat").presence == "away")
    countdown = bob.scene.countdown
    waited = await bob.until(lambda t: t.player("cat").bot)
    assert abs(waited - countdown) < 0.1 and 17 < noticed + waited <= 20.1
    await bob.until(lambda t: t.view.turn != 2, within=1)
    cat = world.enter("cat")
    await cat.until(lambda t: t.view and not t.player("cat").bot, within=3)
    assert await finish(ann, bob, cat) == ["verified", "verified", "unaudited"]
    assert ann.scene.covered_moves == bob.scene.covered_moves != (0, 0, 0)


async def test_someone_who_quits_is_covered_at_once_even_between_two(nursery, autojump_clock):
    ann, bob = await World(nursery).deal(2)
    await bob.quit()
    await ann.until(lambda t: t.player("bob").bot, within=1)
    assert await finish(ann) == ["verified"]


async def test_typing_someones_name_does_not_take_their_seat(
    nursery, autojump_clock, monkeypatch, tmp_path
):
    world = World(nursery)
    ann, _ = await world.deal(2)
    await world.crash("bob")
    monkeypatch.setenv("PEAR_UNO_HOME", str(tmp_path / "elsewhere"))
    thief = world.enter("bob", machine="thief")
    await ann.until(lambda t: t.scene.knocking == ("bob 2",))
    await thief.done.wait()
    assert thief.scene is None and "did not let you in" in thief.failure


async def test_a_move_lost_with_its_link_is_sent_again_and_applies_once(nursery, autojump_clock):
    world = World(nursery)
    ann, bob = players = await world.deal(2)
    await turn_of(1, players)
    actions, held = ann.view.actions, ann.view.counts[1]
    world.net.partition({"ann"}, {"bob"})
    bob.send(Act(1, Draw(), bob.scene.stamp))
    await bob.until(lambda t: t.status.stage == "reconnecting")
    world.net.heal()
    await trio.sleep(15)
    assert (bob.view.actions, bob.view.counts[1]) == (actions + 1, held + 1)
    assert not bob.all(Refused)
    assert await finish(ann, bob) == ["verified"] * 2


async def test_the_turn_timer_takes_one_turn_and_gives_the_seat_back(nursery, autojump_clock):
    ann, bob = players = await World(nursery).deal(2)
    await turn_of(1, players)
    ann.send(SetTimer(10))
    assert round(await bob.until(lambda t: t.view.turn == 0 and not t.player("bob").bot)) == 10
    assert await finish(ann, bob) == ["verified"] * 2


async def test_a_late_key_does_not_turn_the_timer_off(nursery, autojump_clock):
    rules = make_rules("pear", ["draw-to-match"], cards=1)  # The bot soon draws a card that fits.
    ann, bob = await World(nursery, rules=rules, fast=False, turn_timer=5).deal(2)
    while not (ann.view.legal[-1:] == (Pass(),) and ann.player("ann").bot):
        if ann.view.outcome:
            ann.send(Deal())
        seq = ann.scene.seq
        await ann.until(lambda t, seq=seq: t.scene.seq > seq and t.view)
    ann.send(Act(0, Draw(), None))
    await ann.next(Refused)
    steps = ann.scene.steps
    assert await bob.until(lambda t: t.scene.steps > steps, within=6) > 4


async def test_a_host_restarted_at_the_scores_keeps_the_totals_of_a_guest_heard_late(
    nursery, autojump_clock
):
    world = World(nursery)
    ann, bob = await world.deal(2)
    await finish(ann, bob)
    sheet = bob.scene.state.sheet
    await world.crash("ann")
    world.net.partition({"ann"}, {"bob"})
    ann = world.enter("ann")
    await ann.until(lambda t: t.scene.phase == "lobby")
    world.net.heal()
    await ann.until(lambda t: len(t.status.links) == 1, within=15)
    await trio.sleep(1)
    assert ann.scene.state.sheet == bob.scene.state.sheet == sheet


async def test_a_hand_that_went_on_without_its_host_is_never_reopened(nursery, autojump_clock):
    world = World(nursery)
    _, bob, cat = await world.deal(3)
    await world.crash("ann")
    await cat.until(lambda t: host_of(t) == "bob" and t.view)
    ann = world.enter("ann")
    await ann.until(lambda t: host_of(t) == "bob")
    for player in (ann, cat, bob):
        await player.quit()
    await world.enter("ann").until(lambda t: t.scene.phase == "lobby", within=5)


async def test_a_host_whose_seat_was_freed_joins_the_lobby_with_the_same_command(
    nursery, autojump_clock
):
    world = World(nursery)
    ann, bob = await world.deal(2)
    await finish(ann, bob)
    await ann.quit()
    await bob.until(lambda t: host_of(t) == "bob")
    bob.send(Regroup())
    await bob.until(lambda t: t.scene.state.names == ("bob",))
    await world.enter("ann").until(lambda t: t.scene.state.names == ("bob", "ann"), within=3)


async def test_dropping_out_of_a_reopened_lobby_loses_no_points(nursery, autojump_clock):
    world = World(nursery, target=5000)
    ann, bob = await world.deal(2)
    while await finish(ann, bob) and not ann.player("bob").score:
        ann.send(Deal())
    score = ann.player("bob").score
    ann.send(Regroup())
    await bob.until(lambda t: t.scene.phase == "lobby")
    await world.crash("bob")
    await ann.until(lambda t: t.player("bob").presence == "away")
    await world.enter("bob").until(lambda t: t.player("bob").score == score, within=5)


async def test_an_idle_seat_goes_to_a_bot_until_its_owner_is_back(nursery, autojump_clock):
    ann, bob = await World(nursery).deal(2)
    ann.send(Cover("BOB"))
    await bob.until(lambda t: t.player("bob").bot)
    bob.send(Back())
    await ann.until(lambda t: not t.player("bob").bot, within=1)


async def test_a_silent_host_is_replaced_after_30_seconds_and_totals_stay(nursery, autojump_clock):
    world = World(nursery, target=5000)
    ann, bob, cat, dan = players = await world.deal(4)
    await finish(*players)
    for player in players:
        player.autoplay(None)
    ann.send(Deal())
    await dan.until(lambda t: t.scene.phase == "turn")
    before = dan.scene
    await world.crash("ann")
    assert 27 < await dan.until(lambda t: host_of(t) == "bob" and t.view) < 33
    after = dan.scene.state
    assert [(p.name, p.score) for p in after.players] == [(p.name, p.score) for p in before.players]
    assert (after.options, after.dealer) == (before.state.options, before.state.dealer)
    assert (after.abandoned, after.room.term, after.players[0].bot) == (1, 2, True)
    assert dan.scene.seq > before.seq
    assert any("abandoned" in notice.text for notice in dan.all(Notice))
    assert await finish(bob, cat, dan) == ["verified"] * 3


async def test_a_host_who_quits_is_replaced_at_once_and_returns_as_a_guest(nursery, autojump_clock):
    world = World(nursery)
    ann, bob = await world.deal(2)
    await ann.quit()
    await bob.until(lambda t: host_of(t) == "bob" and t.view, within=1)
    ann = world.enter("ann")
    await ann.until(lambda t: t.scene.mine == (0,) and host_of(t) == "bob", within=3)
    assert await finish(ann, bob) == ["unaudited", "verified"]


async def test_the_scores_stay_on_show_when_the_host_leaves_them(nursery, autojump_clock):
    ann, bob, cat = players = await World(nursery).deal(3)
    await finish(*players)
    outcome = cat.view.outcome
    await ann.quit()
    await cat.until(lambda t: host_of(t) == "bob", within=2)
    await trio.sleep(30)
    assert (cat.view.outcome, cat.scene.state.abandoned) == (outcome, 0)
    assert len(bob.all(Result)) == len(cat.all(Result)) == 1


async def test_an_heir_that_is_killed_comes_back_as_host_by_joining(nursery, autojump_clock):
    world = World(nursery)
    ann, bob, cat = await world.deal(3)
    await ann.quit()
    await cat.until(lambda t: host_of(t) == "bob" and t.view)
    await world.crash("bob")
    hand = bob.view.hand
    bob = world.enter("bob")
    await bob.until(lambda t: t.view and t.scene.in_charge, within=3)
    assert bob.all(Scene)[0].views[0].hand == hand
    assert await finish(bob, cat) == ["verified"] * 2


async def test_when_the_next_in_line_is_gone_too_the_one_after_takes_over(nursery, autojump_clock):
    world = World(nursery, rules=make_rules("classic"))
    *_, eve = await world.deal(5)
    await world.crash("ann")
    await world.crash("bob")
    await eve.until(lambda t: host_of(t) == "cat" and t.view, within=40)


async def test_an_even_split_pauses_both_sides_and_heals(nursery, autojump_clock):
    world = World(nursery)
    ann, bob, cat, dan = players = await world.deal(4)
    world.net.partition({"ann", "bob"}, {"cat", "dan"})
    await trio.sleep(300)
    assert ann.status.missing == ("cat", "dan") and bob.scene.paused
    assert cat.status.missing == dan.status.missing == ("ann", "bob")
    assert all(host_of(p) == "ann" and not any(s.bot for s in p.scene.players) for p in players)
    world.net.heal()
    await ann.until(lambda t: len(t.status.links) == 3, within=15)
    assert await finish(*players) == ["verified"] * 4


async def test_only_the_larger_side_goes_on_and_the_old_host_yields(nursery, autojump_clock):
    world = World(nursery)
    ann, bob, cat = await world.deal(3)
    world.net.partition({"ann"}, {"bob", "cat"})
    await trio.sleep(60)
    assert (ann.scene.paused, ann.status.missing, host_of(cat)) == (True, ("bob", "cat"), "bob")
    world.net.heal()
    await ann.until(lambda t: host_of(t) == "bob", within=15)
    assert await finish(ann, bob, cat) == ["unaudited", "verified", "verified"]


async def test_two_sides_that_both_carry_on_become_one_game_again(nursery, autojump_clock):
    world = World(nursery)
    ann, bob = await world.deal(2)
    world.net.partition({"ann"}, {"bob"})
    for player in (ann, bob):
        await player.until(lambda t: t.status.missing)
        player.send(CarryOn())
        assert await finish(player) == ["verified"]
    world.net.heal()
    await ann.until(lambda t: host_of(t) == "bob", within=15)


async def test_one_who_carries_on_alone_cannot_undo_the_majoritys_game(nursery, autojump_clock):
    world = World(nursery)
    ann, _, cat = await world.deal(3)
    world.net.partition({"ann", "bob"}, {"cat"})
    await cat.until(lambda t: t.status.missing)
    cat.send(CarryOn())
    await cat.until(lambda t: host_of(t) == "cat")
    world.net.heal()
    await cat.until(lambda t: host_of(t) == "ann", within=15)
    assert (ann.scene.state.room.term, ann.scene.state.hand) == (3, 1)
