"""A table keeps until it is carried on, by any of its players."""

import pytest
import trio

from pear_uno.home import home
from pear_uno.table.commands import Admit, CarryOn, Deal, Reopen
from tests.room.world import World, finish, host_of


def totals(terminal):
    return tuple((player.name, player.score) for player in terminal.scene.players)


@pytest.fixture
async def last_night(nursery, autojump_clock):
    """Three played a hand, and quit one after another."""
    world = World(nursery)
    players = await world.deal(3)
    await finish(*players)
    world.totals = totals(players[0])
    for player in players:
        await player.quit()
    return world


@pytest.mark.parametrize("opener", ["ann", "bob", "cat"])
async def test_any_player_is_asked_and_may_carry_it_on(last_night, autojump_clock, opener):
    host = last_night.enter(opener, hosts=True, reopen="ask")
    await trio.sleep(60)
    assert (host.status.stage, host.status.saved.totals) == ("asking", last_night.totals)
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
    await bob.until(lambda t: totals(t) == (("ann", 0), ("bob", 0)), within=10)
    assert len(before) == 3 and all(path.read_bytes() == data for path, data in before.items())


async def test_join_never_opens_an_old_table(last_night, autojump_clock):
    guests = [last_night.enter(name, hosts=False) for name in ("ann", "bob", "cat")]
    await trio.sleep(120)
    assert [(guest.status.stage, guest.scene) for guest in guests] == [("looking", None)] * 3


async def test_an_opener_whose_friends_do_not_come_sees_the_totals_and_may_go_on(
    last_night, autojump_clock
):
    ann = last_night.enter("ann", reopen="always")
    await ann.until(lambda t: t.status.missing == ("bob", "cat"), within=15)
    assert ann.scene.paused and totals(ann) == last_night.totals
    ann.send(CarryOn())
    await ann.until(lambda t: t.scene.in_charge and not t.scene.paused, within=1)
    assert totals(ann) == last_night.totals


async def test_two_who_both_carry_it_on_meet_at_one_table(last_night, autojump_clock):
    hosts = [last_night.enter(name, hosts=True, reopen="always") for name in ("ann", "bob", "cat")]
    await trio.sleep(10)
    assert len({host_of(host) for host in hosts}) == 1 and not any(host.failure for host in hosts)
    assert {totals(host) for host in hosts} == {last_night.totals}


async def test_a_host_who_last_saw_the_lobby_gets_the_hands_played_since(nursery, autojump_clock):
    world = World(nursery)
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
    world = World(nursery, bots=1)
    (ann,) = await world.deal(1)
    bob = world.enter("bob")
    await ann.until(lambda t: t.scene.knocking)
    ann.send(Admit("bob"))
    await bob.until(lambda t: t.view)
    for name in ("ann", "bob"):
        await world.crash(name)
    await world.enter("bob", hosts=True).until(lambda t: t.scene.in_charge, within=30)
