"""A table keeps until it is carried on, by any of its players."""

import pytest
import trio

from pear_uno.home import home
from pear_uno.room import reasons
from pear_uno.table.commands import AddBot, Admit, Deal, EndEvening, Ready, Reopen, Say
from pear_uno.table.updates import Ended, Result, RoomStatus, Said, Scene
from tests.room.world import NAMES, finish, host_of, notices, quick_world, saves_of, totals


def absent(terminal):
    return [terminal.scene.state.names[seat] for seat in terminal.scene.absent]


def stages(terminal):
    return {status.stage for status in terminal.all(RoomStatus)}


async def deal_again(host, *guests):
    """Nobody moves until they are told to."""
    hand = host.scene.state.hand
    for player in host, *guests:
        player.autoplay(None)
    host.send(Deal())
    for player in host, *guests:
        await player.until(lambda t: t.scene.state.hand > hand and t.view, within=5)


async def reopen(world, opener, *guests, **how):
    """Gives them once they are all at one table."""
    players = [world.enter(opener, hosts=True, reopen="always", **how)]
    await players[0].until(lambda t: t.scene.in_charge, within=1)
    players += [world.enter(name, hosts=False) for name in guests]
    await trio.sleep(3)
    assert {host_of(player) for player in players} == {opener}
    assert not any("knocking" in stages(player) or player.scene.paused for player in players)
    return players


@pytest.fixture
async def last_night(nursery, autojump_clock):
    """Three played a hand, and quit one after another."""
    world = quick_world(nursery)
    players = await world.deal(3)
    await finish(*players)
    world.totals = totals(players[0])
    for player in players:
        await player.quit()
    return world


@pytest.mark.parametrize("opener", ["ann", "bob", "cat"])
async def test_any_player_is_asked_and_may_carry_it_on(last_night, autojump_clock, opener):
    host = last_night.enter(opener, hosts=True, reopen="ask")
    await trio.sleep(15)
    assert (host.status.stage, dict(host.status.saved.totals)) == ("asking", last_night.totals)
    host.send(Reopen(carry_on=True))
    guests = [last_night.enter(name, hosts=False) for name in {"ann", "bob", "cat"} - {opener}]
    for guest in guests:
        await guest.until(lambda t: host_of(t) == opener and t.scene.seat is not None, within=10)
        assert totals(guest) == last_night.totals


@pytest.mark.parametrize("reopen", ["ask", "never", "after_crash"])
async def test_starting_anew_deletes_nothing(last_night, autojump_clock, reopen):
    before = {path: path.read_bytes() for path in home().glob("saves/*.jsonl")}
    ann, bob = last_night.enter("ann", reopen=reopen), last_night.enter("bob")
    await trio.sleep(5)
    if reopen == "ask":
        ann.send(Reopen(carry_on=False))
    await bob.until(lambda t: totals(t) == {"ann": 0, "bob": 0}, within=10)
    assert notices(bob, reasons.NewTableOpened) == [reasons.NewTableOpened("ann")]
    assert len(before) == 3 and all(path.read_bytes() == data for path, data in before.items())


async def test_join_never_opens_an_old_table(last_night, autojump_clock):
    guests = [last_night.enter(name, hosts=False) for name in ("ann", "bob", "cat")]
    await trio.sleep(30)
    assert [(guest.status.stage, guest.scene) for guest in guests] == [("looking", None)] * 3


async def test_an_old_table_opens_on_a_lobby_and_a_deal_seats_those_who_came(
    last_night, autojump_clock
):
    ann, cat = await reopen(last_night, "ann", "cat")
    assert {scene.phase for player in (ann, cat) for scene in player.all(Scene)} == {"lobby"}
    assert (absent(cat), totals(cat)) == (["bob"], last_night.totals)
    cat.send(Say("hello again"))
    assert await ann.next(Said) == Said("cat", "hello again")
    for player in ann, cat:
        player.send(Ready())
    assert await finish(ann, cat) == ["verified"] * 2
    assert ann.scene.state.names == ("ann", "cat") and len(cat.all(Result)) == 1
    assert totals(ann)["bob"] == last_night.totals["bob"] and not notices(
        cat, reasons.TotalsChanged
    )

    await deal_again(ann, cat)
    bob = last_night.enter("bob")
    await bob.until(lambda t: t.view, within=5)
    await finish(ann, cat)
    await deal_again(ann, cat)
    await bob.until(lambda t: t.scene.seat is not None, within=1)
    assert "knocking" not in stages(bob) and totals(bob)["bob"] == last_night.totals["bob"]


async def test_an_opener_whom_nobody_joins_plays_a_bot_when_she_asks_for_one(
    last_night, autojump_clock
):
    (ann,) = await reopen(last_night, "ann")
    await trio.sleep(30)
    assert absent(ann) == ["bob", "cat"] and not ann.status.missing
    ann.send(Deal())
    assert "needs two players" in await ann.refusal()
    ann.send(AddBot())
    ann.send(Deal())
    assert await finish(ann) == ["verified"]


async def test_the_lobby_outlasts_its_opener(last_night, autojump_clock):
    ann, bob = await reopen(last_night, "ann", "bob")
    await ann.quit()
    await bob.until(lambda t: t.scene.in_charge and absent(t) == ["ann", "cat"], within=2)


@pytest.fixture
async def left_in_mid_hand(nursery, autojump_clock):
    """Three have played a hand, and hold the cards of the next."""
    world = quick_world(nursery, cards=5)
    players = await world.deal(3)
    await finish(*players)
    await deal_again(*players)
    world.totals, world.cards = totals(players[0]), [player.view.hand for player in players]
    return world


async def test_it_does_not_matter_who_quit_last(left_in_mid_hand, autojump_clock):
    world = left_in_mid_hand
    for name in NAMES[:3]:
        await world.terminals[name].quit()
    ann, bob = await reopen(world, "ann", "bob")
    assert (bob.scene.phase, totals(bob), absent(bob)) == ("lobby", world.totals, ["cat"])
    assert bob.scene.unfinished_hand == "new_deal"
    ann.send(Deal())
    assert await finish(ann, bob) == ["verified"] * 2
    assert notices(ann, reasons.HandDealtAgain) and notices(bob, reasons.HandDealtAgain)


async def test_the_hand_resumes_by_itself_when_all_are_back(left_in_mid_hand, autojump_clock):
    world, deal = left_in_mid_hand, left_in_mid_hand.terminals["ann"].scene.state.deal
    for name in NAMES[:3]:
        await world.terminals[name].quit()
    players = await reopen(world, "ann", "bob", "cat")
    assert {player.scene.state.deal.commitment for player in players} == {deal.commitment}
    assert players[0].view and notices(players[0], reasons.HandResumed)
    assert await finish(*players) == ["verified"] * 3


async def test_the_host_ends_the_evening_and_most_find_the_same_cards(
    left_in_mid_hand, autojump_clock
):
    world = left_in_mid_hand
    ann, bob, cat = players = list(world.terminals.values())
    bob.send(EndEvening())
    assert "Only the host" in await bob.refusal()
    ann.send(EndEvening())
    for player in players:
        with trio.fail_after(2):
            await player.done.wait()
        assert player.updates[-1] == Ended("ann", tuple(world.totals.items()), in_hand=True)
        assert not player.failure

    cat, bob = await reopen(world, "cat", "bob")
    assert (bob.scene.phase, bob.scene.unfinished_hand) == ("lobby", "same_cards")
    cat.send(Deal())
    await bob.until(lambda t: t.view)
    assert next(scene.view.hand for scene in bob.all(Scene) if scene.view) == world.cards[1]
    assert await finish(cat, bob) == ["verified"] * 2 and notices(bob, reasons.HandResumed)
    await deal_again(cat, bob)
    assert bob.scene.state.names == ("bob", "cat") and "ann" in totals(bob)


async def test_a_deal_waits_for_the_share_of_someone_who_has_only_just_come(
    left_in_mid_hand, autojump_clock
):
    world = left_in_mid_hand
    world.terminals["ann"].send(EndEvening())
    await trio.sleep(2)
    (cat,) = await reopen(world, "cat")
    bob = world.enter("bob")
    await cat.until(lambda t: absent(t) == ["ann"])
    cat.send(Deal())
    await bob.until(lambda t: t.view, within=1)
    assert notices(cat, reasons.HandResumed) and not cat.scene.state.abandoned


async def test_after_a_crash_most_are_enough(left_in_mid_hand, autojump_clock):
    for name in NAMES[:3]:
        await left_in_mid_hand.crash(name)
    bob, cat = await reopen(left_in_mid_hand, "bob", "cat")
    assert [bob.view.hand, cat.view.hand] == left_in_mid_hand.cards[1:]


async def test_a_host_who_left_early_hosts_a_lobby_and_its_new_hand_stands(nursery, autojump_clock):
    world = quick_world(nursery, seats=6, target=5000)
    ann, *others = players = await world.deal(6)
    await finish(*players)
    await ann.quit()
    await others[0].until(lambda t: t.scene.in_charge)
    await deal_again(*others)
    before = totals(others[0])
    for player in others:
        await player.quit()

    ann, *guests = await reopen(world, "ann", "bob", "cat", "dan")
    assert (totals(ann), absent(ann)) == (before, ["eve", "fay"])
    await deal_again(ann, *guests)
    hand = ann.scene.state.deal.commitment
    fay = world.enter("fay")
    await fay.until(lambda t: t.scene.state.deal.commitment == hand, within=5)
    assert ann.scene.state.deal.commitment == hand and "knocking" not in stages(fay)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:200])


def zero_the_end(path):
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 3].ljust(len(data), b"\0"))


@pytest.mark.parametrize("spoil", [cut_short, zero_the_end, lambda path: path.unlink()])
async def test_a_host_with_a_spoilt_save_gets_her_guests_totals(nursery, autojump_clock, spoil):
    world = quick_world(nursery)
    saves = []
    for hands in 1, 2:  # The first is an older table.
        ann, bob = world.enter("ann", reopen="never"), world.enter("bob")
        await bob.until(lambda t: t.scene.seat is not None)
        for _ in range(hands):
            ann.send(Deal())
            await finish(ann, bob)
        await bob.quit(), await ann.quit()
        saves += set(saves_of(ann)) - set(saves)
    spoil(saves[-1])
    before, (ann, bob) = bob.scene.state.sheet, await reopen(world, "ann", "bob")
    assert ann.scene.state.sheet == bob.scene.state.sheet == before and bob.scene.phase == "lobby"
    assert notices(ann, reasons.TableTakenUp) == [reasons.TableTakenUp("bob")]


@pytest.mark.parametrize("how", ["anew", "with her key gone"])
async def test_a_guest_who_waits_at_the_old_table_moves_to_the_new(nursery, autojump_clock, how):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    await finish(ann, bob)
    key = ann.scene.state.host
    await world.crash("ann")
    await bob.until(lambda t: t.status.missing)
    if how != "anew":
        for path in home().glob("keys/*.json"):
            path.unlink()
    ann = world.enter("ann", reopen="never" if how == "anew" else "always")
    await bob.until(lambda t: totals(t) == {"ann": 0, "bob": 0}, within=5)
    assert (ann.scene.state.host == key) == (how == "anew")
    assert notices(bob, reasons.NewTableOpened) == [reasons.NewTableOpened("ann")]


async def test_an_older_table_can_be_carried_on(last_night, autojump_clock):
    older = last_night.terminals["ann"].scene.state.room.id
    ann, bob = last_night.enter("ann", reopen="never"), last_night.enter("bob")
    await bob.until(lambda t: t.scene.seat is not None)
    await deal_again(ann, bob)
    await ann.quit(), await bob.quit()
    _, bob = await reopen(last_night, "ann", "bob", table=older)
    assert totals(bob) == last_night.totals


async def test_a_mistyped_password_opens_no_table(nursery, autojump_clock):
    world = quick_world(nursery, bots=1)
    world.password = "sesame"
    (ann,) = await world.deal(1)
    await ann.quit()
    world.password = "sesmae"
    ann = world.enter("ann", reopen="always")
    await ann.done.wait()
    assert "No saved table of 'aleph' has that password" in ann.failure and ann.scene is None


async def test_someone_who_sat_down_after_the_host_left_brings_the_later_totals(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    await finish(ann, bob)
    await ann.quit()
    cat = world.enter("cat")
    await bob.until(lambda t: t.scene.knocking)
    bob.send(Admit("cat"))
    await cat.until(lambda t: t.view and t.all(Result))
    bob.send(Deal())
    await finish(bob, cat)
    await bob.quit(), await cat.quit()
    ann, _ = await reopen(world, "ann", "cat")
    assert totals(ann) == totals(bob)


async def test_two_who_both_carry_it_on_meet_at_one_table(last_night, autojump_clock):
    hosts = [last_night.enter(name, hosts=True, reopen="always") for name in ("ann", "bob", "cat")]
    await trio.sleep(10)
    assert len({host_of(host) for host in hosts}) == 1 and not any(host.failure for host in hosts)
    assert [totals(host) for host in hosts] == [last_night.totals] * 3


async def test_a_host_who_last_saw_the_lobby_gets_the_hands_played_since(nursery, autojump_clock):
    world = quick_world(nursery)
    _, bob, cat = await world.seat(3)
    await world.crash("ann")
    await cat.until(lambda t: host_of(t) == "bob" and not t.scene.paused)
    bob.send(Deal())
    await finish(bob, cat)
    sheet = bob.scene.state.sheet
    for name in ("bob", "cat"):
        await world.crash(name)
    ann = world.enter("ann")
    await ann.until(lambda t: t.scene.in_charge)
    for name in ("bob", "cat"):
        await world.enter(name).until(lambda t: t.scene.state.sheet == sheet, within=30)


async def test_someone_who_only_watched_a_table_gets_a_new_one(nursery, autojump_clock):
    world = quick_world(nursery, bots=1)
    (ann,) = await world.deal(1)
    bob = world.enter("bob")
    await ann.until(lambda t: t.scene.knocking)
    ann.send(Admit("bob"))
    await bob.until(lambda t: t.view)
    for name in ("ann", "bob"):
        await world.crash(name)
    await world.enter("bob", hosts=True).until(lambda t: t.scene.in_charge, within=30)
