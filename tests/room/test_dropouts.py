"""Absent players, lost hosts and split networks."""

from pathlib import Path

import pytest
import trio

from pear_uno.fsm.moves import Draw, Pass
from pear_uno.fsm.rules import make_rules
from pear_uno.room import wire
from pear_uno.room.reasons import BranchKept, MovesTakenBack, NewHost
from pear_uno.table.commands import (
    Act,
    Back,
    CarryOn,
    Cover,
    Deal,
    Quit,
    Regroup,
    Remove,
    ReplaceHost,
    SetTimer,
)
from pear_uno.table.log import history
from pear_uno.table.log.entries import Revealed
from pear_uno.table.saves.archive.opening import hands_to_replay
from pear_uno.table.updates import Notice, Refused, Result, RoomStatus, Scene
from pear_uno.ui.words.visits import leaving
from tests.room.world import World, finish, host_of, notices, quick_world, saves_of
from tests.table.terminals import Terminal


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
    assert await finish(ann, bob, cat) == ["verified"] * 3
    assert ann.scene.covered_moves == bob.scene.covered_moves != (0, 0, 0)


async def test_someone_who_quits_is_covered_at_once_even_between_two(nursery, autojump_clock):
    ann, bob = await quick_world(nursery).deal(2)
    await bob.quit()
    await ann.until(lambda t: t.player("bob").bot, within=1)
    assert await finish(ann) == ["verified"]


async def test_typing_someones_name_does_not_take_their_seat(
    nursery, autojump_clock, monkeypatch, tmp_path
):
    world = quick_world(nursery)
    ann, _ = await world.deal(2)
    await world.crash("bob")
    monkeypatch.setenv("PEAR_UNO_HOME", str(tmp_path / "elsewhere"))
    thief = world.enter("bob", machine="thief")
    await ann.until(lambda t: t.scene.knocking == ("bob 2",))
    await thief.done.wait()
    assert thief.scene is None and "did not answer" in thief.failure


async def test_a_move_lost_with_its_link_is_sent_again_and_applies_once(nursery, autojump_clock):
    world = quick_world(nursery)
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
    ann, bob = players = await quick_world(nursery).deal(2)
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
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    await finish(ann, bob)
    sheet = bob.scene.state.sheet
    await world.crash("ann")
    world.net.partition({"ann"}, {"bob"})
    ann = world.enter("ann")
    await ann.until(lambda t: t.scene.absent == (1,))
    world.net.heal()
    await ann.until(lambda t: len(t.status.links) == 1, within=15)
    assert ann.scene.state.sheet == bob.scene.state.sheet == sheet


async def test_a_host_that_opened_a_lobby_too_soon_leaves_it_for_its_table(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, _ = await world.deal(2)
    await ann.quit()
    world.net.partition({"ann"}, {"bob"})
    ann = world.enter("ann")
    await ann.until(lambda t: t.scene.phase == "lobby")
    world.net.heal()
    await ann.until(lambda t: host_of(t) == "bob" and t.view, within=15)


async def test_a_host_whose_seat_was_freed_joins_the_lobby_with_the_same_command(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    await finish(ann, bob)
    await ann.quit()
    await bob.until(lambda t: host_of(t) == "bob")
    bob.send(Regroup())
    await bob.until(lambda t: t.scene.state.names == ("bob",))
    await world.enter("ann").until(lambda t: t.scene.state.names == ("bob", "ann"), within=3)


async def test_dropping_out_of_a_reopened_lobby_loses_no_points(nursery, autojump_clock):
    world = quick_world(nursery, target=5000)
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
    ann, bob = await quick_world(nursery).deal(2)
    ann.send(Cover("BOB"))
    await bob.until(lambda t: t.player("bob").bot)
    bob.send(Back())
    await ann.until(lambda t: not t.player("bob").bot, within=1)


async def test_a_silent_host_is_replaced_within_12_seconds_and_the_hand_goes_on(
    nursery, autojump_clock
):
    world = World(nursery, target=5000)
    ann, bob, cat, dan = players = await world.deal(4)
    await finish(*players)
    for player in players:
        player.autoplay(None)
    ann.send(Deal())
    await dan.until(lambda t: t.scene.phase == "turn")
    await turn_of(3, players)
    before = dan.scene
    await world.crash("ann")
    await dan.until(lambda t: host_of(t) == "bob" and t.view.legal, within=12)
    after = dan.scene
    assert [(p.name, p.score) for p in after.players] == [(p.name, p.score) for p in before.players]
    assert (after.view, after.state.abandoned, after.players[0].bot) == (before.view, 0, True)
    assert after.seq > before.seq
    assert await finish(bob, cat, dan) == ["verified"] * 3


async def test_moves_that_no_voter_heard_are_taken_back_and_fail_no_audit(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, _, cat = players = await world.deal(3)
    await turn_of(0, players)
    world.net.partition({"ann"}, {"bob", "cat"})
    ann.send(Act(0, ann.view.legal[-1], None))
    await cat.until(lambda t: host_of(t) == "bob")
    world.net.heal()
    await ann.until(lambda t: host_of(t) == "bob", within=20)
    assert Notice(MovesTakenBack(1), warning=True) in ann.all(Notice)
    assert await finish(*players) == ["verified"] * 3


async def test_a_voter_who_missed_the_deal_still_helps_to_open_the_deck(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob, _ = await world.seat(3)
    ann.send(Deal())
    await bob.until(lambda t: t.view)
    await finish(*world.terminals.values())
    bob.autoplay(None)
    ann.autoplay(None)
    await world.crash("cat")
    await ann.until(lambda t: t.player("cat").presence == "away")
    ann.send(Deal())
    await bob.until(lambda t: t.scene.state.hand == 2 and t.view, within=15)
    await world.crash("ann")
    cat = world.enter("cat")
    await cat.until(lambda t: host_of(t) == "bob" and t.view, within=15)
    assert (cat.scene.state.hand, cat.scene.state.abandoned) == (2, 0)


async def test_a_result_is_not_shown_until_a_majority_holds_it(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    honest = world.tampers["bob"].outgoing
    world.tampers["bob"].outgoing = lambda m, _: None if isinstance(m, wire.Ack) else m
    for player in ann, bob:
        player.autoplay()
    await trio.sleep(100)
    assert not any(t.all(Result) or t.scene.state.sheet for t in (ann, bob))
    world.tampers["bob"].outgoing = honest
    world.tampers["bob"].links[ann.scene.state.host].close()
    assert (await bob.next(Result, within=5)).audit == "verified"


async def test_a_host_that_has_slept_pauses_though_its_clock_did_not_move(nursery, autojump_clock):
    world = World(nursery)
    ann, *_ = await world.deal(3)
    world.net.partition({"ann"}, {"bob", "cat"})
    world.net.host("ann").slept = 3600
    await ann.until(lambda t: t.scene.paused, within=2.1)


async def test_a_host_who_quits_is_replaced_at_once_and_returns_as_a_guest(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob = players = await world.deal(2)
    await turn_of(1, players)
    before = bob.view
    await ann.quit()
    await bob.until(lambda t: host_of(t) == "bob", within=1)
    assert bob.view == before
    ann = world.enter("ann")
    await ann.until(lambda t: t.scene.seat == 0 and host_of(t) == "bob", within=3)
    assert await finish(ann, bob) == ["verified"] * 2


async def test_the_scores_stay_on_show_when_the_host_leaves_them(nursery, autojump_clock):
    ann, bob, cat = players = await quick_world(nursery).deal(3)
    await finish(*players)
    outcome = cat.view.outcome
    await ann.quit()
    await cat.until(lambda t: host_of(t) == "bob", within=2)
    await trio.sleep(30)
    assert (cat.view.outcome, cat.scene.state.abandoned) == (outcome, 0)
    assert len(bob.all(Result)) == len(cat.all(Result)) == 1


async def test_an_heir_that_is_killed_comes_back_as_host_by_joining(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob, cat = await world.deal(3)
    await ann.quit()
    await cat.until(lambda t: host_of(t) == "bob" and t.view)
    await world.crash("bob")
    hand = bob.view.hand
    bob = world.enter("bob")
    await bob.until(lambda t: t.view and t.scene.in_charge, within=3)
    assert bob.all(Scene)[0].view.hand == hand
    assert await finish(bob, cat) == ["verified"] * 2


async def test_when_the_next_in_line_is_gone_too_the_one_after_takes_over(nursery, autojump_clock):
    world = quick_world(nursery, seats=5)
    *_, eve = await world.deal(5)
    await world.crash("ann")
    await world.crash("bob")
    await eve.until(lambda t: host_of(t) == "cat" and t.view, within=40)


async def test_an_even_split_pauses_both_sides_and_heals(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob, cat, dan = players = await world.deal(4)
    world.net.partition({"ann", "bob"}, {"cat", "dan"})
    await trio.sleep(60)
    assert ann.status.missing == ("cat", "dan") and bob.scene.paused
    assert cat.status.missing == dan.status.missing == ("ann", "bob")
    assert all(host_of(p) == "ann" and not any(s.bot for s in p.scene.players) for p in players)
    world.net.heal()
    await ann.until(lambda t: len(t.status.links) == 3, within=15)
    assert await finish(*players) == ["verified"] * 4


async def test_only_the_larger_side_goes_on_and_the_old_host_yields(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob, cat = await world.deal(3)
    world.net.partition({"ann"}, {"bob", "cat"})
    await trio.sleep(60)
    assert (ann.scene.paused, ann.status.missing, host_of(cat)) == (True, ("bob", "cat"), "bob")
    world.net.heal()
    await ann.until(lambda t: host_of(t) == "bob", within=15)
    assert await finish(ann, bob, cat) == ["verified"] * 3


async def carry_on_alone(player):
    await player.until(lambda t: t.status.missing)
    player.send(CarryOn())
    await player.until(lambda t: t.scene.in_charge and not t.scene.paused)


def kept_branches(player):
    kept = [notice.reason for notice in player.all(Notice) if isinstance(notice.reason, BranchKept)]
    return [hands_to_replay([Path(reason.path)]) for reason in kept]


async def test_of_two_branches_the_one_with_more_hands_wins_and_the_other_is_kept(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    world.net.partition({"ann"}, {"bob"})
    for player in (ann, bob):
        await carry_on_alone(player)
        assert await finish(player) == ["verified"]
    assert (ann.scene.state.abandoned, bob.scene.state.abandoned) == (0, 1)
    bob.send(Deal())
    await finish(bob)
    sheet, anns_hand = bob.scene.state.sheet, ann.scene.state.deal.steps
    world.net.heal()
    await ann.until(lambda t: host_of(t) == "bob", within=15)
    assert ann.scene.state.sheet == sheet and not kept_branches(bob)
    ((hand,),) = kept_branches(ann)
    assert hand.record.steps == anns_hand


async def test_the_branch_that_more_people_played_on_wins_though_shorter(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob, cat = await world.deal(3)
    world.net.partition({"ann", "bob"}, {"cat"})
    await carry_on_alone(cat)
    await finish(ann, bob)
    await finish(cat)
    cat.send(Deal())
    await finish(cat)
    before = ann.scene.state
    world.net.heal()
    await cat.until(lambda t: host_of(t) == "ann", within=15)
    assert (cat.scene.state.sheet, cat.scene.state.history.term) == (
        before.sheet,
        before.history.term,
    )
    assert len(kept_branches(cat)) == 1


async def test_a_branch_with_no_move_yields_and_leaves_nothing_behind(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    await finish(ann, bob)
    world.net.partition({"ann"}, {"bob"})
    for player in (ann, bob):
        await carry_on_alone(player)
    bob.send(Deal())
    await finish(bob)
    world.net.heal()
    await ann.until(lambda t: host_of(t) == "bob" and len(t.scene.state.sheet) == 2, within=15)
    assert not kept_branches(ann)


async def test_a_branch_never_plays_the_deal_that_the_majority_is_playing(nursery, autojump_clock):
    """Its save would give away their cards."""
    world = quick_world(nursery)
    ann, bob, _ = await world.deal(3)
    world.net.partition({"ann"}, {"bob", "cat"})
    await ann.until(lambda t: t.status.missing)
    ann.send(CarryOn())
    await ann.until(lambda t: t.view and not t.scene.paused)
    assert bob.scene.state.in_hand
    assert ann.scene.state.deal.commitment != bob.scene.state.deal.commitment


async def test_a_removal_that_no_majority_saw_does_not_split_the_table(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, _, cat = await world.deal(3)
    world.net.partition({"ann"}, {"bob", "cat"})
    await cat.until(lambda t: host_of(t) == "bob")
    await ann.until(lambda t: t.scene.paused)
    ann.send(Remove("bob"))
    await trio.sleep(2)
    world.net.heal()
    await ann.until(lambda t: host_of(t) == "bob", within=20)


async def test_the_host_plays_on_when_two_guests_quit_over_slow_links(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob, cat = await world.deal(3)
    await trio.sleep(2)
    world.net.delay = (1.1, 1.1)
    await trio.sleep(20)
    bob.send(Quit())
    cat.send(Quit())
    await trio.sleep(100)
    assert not ann.scene.paused


@pytest.mark.parametrize("hands_alone", [0, 2])
async def test_one_who_carries_on_alone_displaces_no_result_of_two(
    nursery, autojump_clock, hands_alone
):
    world = quick_world(nursery, target=1)
    ann, bob, cat = players = await world.deal(3)
    await turn_of(2, players)
    await turn_of(1, players)  # All three have moved.
    world.net.partition({"ann", "bob"}, {"cat"})
    await finish(ann, bob)
    won = ann.scene.state
    await carry_on_alone(cat)
    for _ in range(hands_alone):
        await finish(cat)
        cat.send(Deal())
    await cat.until(lambda t: t.view and t.view.turn == 2)
    cat.autoplay(None)
    cat.send(Act(2, cat.view.legal[-1], None))
    world.net.heal()
    await cat.until(lambda t: host_of(t) == "ann", within=15)
    assert won.champions and all(player.scene.state.sheet == won.sheet for player in players)


async def test_nor_a_hand_that_two_are_playing(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob, cat = await world.deal(3)
    hand = ann.scene.state.deal.commitment
    world.net.partition({"ann", "bob"}, {"cat"})
    await carry_on_alone(cat)
    await finish(cat)
    world.net.heal()
    await cat.until(lambda t: host_of(t) == "ann" and notices(t, BranchKept), within=15)
    assert bob.scene.state.deal.commitment == hand and not bob.scene.state.sheet


async def test_a_result_that_only_its_host_saw_outranks_no_later_one(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob, cat = await world.deal(3)

    def cut_off_at_the_result(message, _):
        sent = message.entries if isinstance(message, wire.Append) else ()
        if any(isinstance(entry.change, Revealed) for entry in sent):
            world.net.partition({"ann"}, {"bob", "cat"})
            return None
        return message

    world.tampers["ann"].outgoing = cut_off_at_the_result
    await finish(ann, bob, cat)
    bob.send(Deal())
    await finish(bob, cat)
    world.net.heal()
    await ann.until(lambda t: host_of(t) == "bob" and len(t.scene.state.sheet) == 2, within=15)
    assert not notices(ann, BranchKept)


async def test_each_request_for_another_host_brings_one_change(nursery, autojump_clock):
    players = await quick_world(nursery).deal(3)
    for _ in range(4):
        told = [len(notices(player, NewHost)) for player in players]
        before = host_of(players[0])
        for player in players:
            if not player.scene.in_charge:
                player.send(ReplaceHost())
        await trio.sleep(7)
        (after,) = {host_of(player) for player in players}
        changes = [
            len(notices(player, NewHost)) - was for player, was in zip(players, told, strict=True)
        ]
        assert after != before and sorted(changes) == [0, 1, 1]


@pytest.mark.parametrize("milliseconds", [0, 1, 2, 4, 8, 12])
async def test_the_cards_stay_when_the_host_and_the_heir_quit_together(
    nursery, autojump_clock, milliseconds
):
    ann, bob, cat = await quick_world(nursery, fast=False).deal(3)
    hand = cat.scene.state.deal.commitment
    ann.send(Quit())
    await trio.sleep(milliseconds / 1000)
    bob.send(Quit())
    await trio.sleep(1)
    assert ann.done.is_set() and bob.done.is_set() and cat.scene.in_charge
    assert (cat.scene.state.deal.commitment, cat.scene.paused) == (hand, False)


async def test_a_host_who_quits_is_seen_to_leave_and_not_to_fall_silent(nursery, autojump_clock):
    ann, bob, cat = await World(nursery).deal(3)
    await ann.quit()
    await cat.until(lambda t: host_of(t) == "bob", within=1)
    for guest in bob, cat:
        assert any(s.host == 0 and s.players[0].presence == "left" for s in guest.all(Scene))
        assert not any(status.obstacle for status in guest.all(RoomStatus))


async def test_someone_back_after_many_hosts_has_nothing_to_be_told(
    nursery, autojump_clock, monkeypatch
):
    monkeypatch.setattr(history, "MAX_ERAS", 3)
    world = quick_world(nursery)
    players = await world.deal(3)
    await finish(*players)
    await players[2].quit()
    for name in ["ann", "bob"] * 3:
        await world.terminals[name].quit()
        await world.enter(name, hosts=False).until(lambda t: t.status.stage == "connected")
        await trio.sleep(1)
    world.terminals["ann"].send(Deal())
    await finish(world.terminals["ann"], world.terminals["bob"])
    cat = world.enter("cat")
    await cat.until(lambda t: t.scene.state.hand == 2, within=5)
    await trio.sleep(1)
    assert not notices(cat, BranchKept | MovesTakenBack) and len(saves_of(cat)) == 1


async def test_whoever_is_about_to_quit_is_told_whose_phones_go_too(nursery, autojump_clock):
    ann, bob = await quick_world(nursery).seat(2)
    await Terminal(nursery, bob.session.seat(b"tag", "pia")).until(lambda t: t.scene.seat)
    await trio.sleep(1)
    assert "leaves with you: pia" in leaving(bob.status) and "pia" not in leaving(ann.status)
