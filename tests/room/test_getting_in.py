"""A full table, and rooms that are listed on the LAN."""

import msgspec
import pytest
import trio

from pear_uno.fsm.rules import make_rules
from pear_uno.room.session import Room
from pear_uno.swarm.listing import MAX_LISTINGS, ListedRooms, Listing
from pear_uno.swarm.transport.udp import BEACON
from pear_uno.table.commands import Admit, Deal, ListRoom, MakeRoom
from pear_uno.table.log.state import Options
from pear_uno.table.plans import RoomPlan
from tests.room.world import KEY, LAN, World, finish, quick_world
from tests.table.terminals import Terminal

MARK = b"listing of a pear-uno room "


async def fifth_friend(world):
    four = await world.seat(4)
    eve = world.enter("eve")
    await four[0].until(lambda t: t.scene.knocking == ("eve",), within=5)
    return *four, eve


@pytest.mark.parametrize(("cards", "then"), [(None, 7), (3, 3)])
async def test_a_fifth_friend_knocks_and_is_seated_under_the_classic_rules(
    nursery, autojump_clock, cards, then
):
    ann, *others = await fifth_friend(
        quick_world(nursery, rules=make_rules("pear", ["no-call"], cards))
    )
    await trio.sleep(1)
    assert (others[-1].status.stage, others[-1].status.table_is_full) == ("knocking", True)
    others[0].send(MakeRoom("eve"))
    assert "Only the host" in await others[0].refusal()
    ann.send(MakeRoom("Eve"))
    await others[-1].until(lambda t: t.scene.seat == 4, within=1)
    assert ann.scene.state.options.rules == make_rules("classic", ["no-call"], then)
    ann.send(Deal())
    assert await finish(ann, *others) == ["verified"] * 5


async def test_a_fifth_friend_watches_a_hand_and_is_seated_at_the_scores(nursery, autojump_clock):
    ann, bob, cat, dan, eve = await fifth_friend(quick_world(nursery))
    ann.send(Admit("eve"))
    await eve.until(lambda t: t.scene.watchers == ("eve",))
    ann.send(Deal())
    await eve.until(lambda t: t.view)
    ann.send(MakeRoom("eve"))
    assert await ann.refusal() == "That can be done only between hands"
    await finish(ann, bob, cat, dan)
    totals = [player.score for player in ann.scene.players]
    ann.send(MakeRoom("eve"))
    await eve.until(lambda t: t.scene.seat is not None, within=1)
    assert [player.score for player in eve.scene.players] == [*totals, 0]


async def test_whoever_is_knocking_gets_the_one_seat_that_comes_free(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob, *_ = await fifth_friend(world)
    world.enter("fay")
    await ann.until(lambda t: len(t.scene.knocking) == 2)
    await bob.quit()
    await trio.sleep(5)
    assert {ann.scene.state.names[-1], *ann.scene.knocking} == {"eve", "fay"}
    assert (len(ann.scene.players), ann.scene.watchers) == (4, ())


async def test_an_unanswered_knock_at_a_full_table_says_that_it_is_full(nursery, autojump_clock):
    ann, *_, eve = await fifth_friend(quick_world(nursery))
    await eve.done.wait()
    assert eve.failure.startswith("The room is full: all 4 seats")
    await ann.until(lambda t: not t.scene.knocking, within=1)


async def test_the_rules_are_not_changed_for_nothing(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    world.enter("cat")
    await finish(ann, bob)
    await ann.until(lambda t: t.scene.knocking)
    ann.send(MakeRoom("cat"))
    assert "would not give anyone a seat" in await ann.refusal()
    assert (ann.scene.phase, ann.scene.state.options.rules.name) == ("scoring", "pear")


def onlooker(nursery, world):
    rooms = ListedRooms(world.net.host("onlooker")._machine)
    nursery.start_soon(rooms.listen)
    return rooms


def wiretap(world):
    sent = []
    world.net.tap = lambda source, address, data, ttl: sent.append(data)
    return sent


async def test_a_room_is_listed_only_while_the_host_who_asked_is_its_host(nursery, autojump_clock):
    world = World(nursery)
    sent, rooms = wiretap(world), onlooker(nursery, world)
    ann, bob, _ = await world.seat(3)
    bob.send(ListRoom(True))
    assert "Only the host" in await bob.refusal()
    await trio.sleep(20)
    assert sent and not any(b"aleph" in data or MARK in data for data in sent)

    for on in (True, False, True):
        ann.send(ListRoom(on))
        await trio.sleep(7)
        assert rooms.listings == [Listing("aleph", "ann", locked=False, people=3)] * on
        assert ann.status.listed == on
    await ann.quit()
    await bob.until(lambda t: t.scene.in_charge)
    sent.clear()
    await trio.sleep(20)
    assert not rooms.listings and not any(b"aleph" in data for data in sent)


async def test_a_listing_says_that_there_is_a_password_and_no_more(nursery, autojump_clock):
    world = World(nursery)
    sent, rooms = wiretap(world), onlooker(nursery, world)
    plan = RoomPlan("aleph", "ann", LAN, "sesame", Options(make_rules("pear")), listed=True)
    Terminal(nursery, Room(plan, KEY, world.net.host("ann").open_swarm))
    await trio.sleep(2)
    assert rooms.listings == [Listing("aleph", "ann", locked=True, people=1)]
    assert not any(b"sesame" in data for data in sent)


async def test_false_listings_stay_text_and_cannot_fill_the_memory(nursery, autojump_clock):
    world = World(nursery)
    sent, rooms = wiretap(world), onlooker(nursery, world)

    async def hear(*listings, source="10.0.0.99"):
        for listing in listings:
            world.net.inject(MARK + msgspec.msgpack.encode(listing), (source, 1), BEACON)
        await trio.sleep(0.1)
        return rooms.listings

    assert not await hear(["far", "x", False, 1], source="203.0.113.9")
    assert not await hear(["a\x1b[2J", "x", False, 1], ["a" * 65, "x", False, 1], 7, ["a", 1])
    assert await hear(["a", "x\x1b\u202e", False, 1]) == [Listing("a", "x", False, 1)]
    flood = await hear(*([str(number), "x", False, 1] for number in range(500)))
    assert (len(flood), flood[0].room, sent) == (MAX_LISTINGS, "a", [])
