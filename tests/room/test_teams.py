"""Pairs in a room: the host arranges them, and they outlast hands, dropouts and hosts."""

from itertools import combinations

import pytest
import trio

from pear_uno.fsm.rules import make_rules
from pear_uno.table.commands import AddBot, Admit, Deal, Pair, Regroup, Remove, SetRules
from pear_uno.table.updates import Result
from tests.room.world import NAMES, finish, host_of, quick_world

TEAMS = make_rules("classic", ["teams"], cards=2)


def opposite(terminal):
    names = terminal.scene.state.names
    half = len(names) // 2
    return {frozenset(pair) for pair in zip(names[:half], names[half:], strict=True)}


def pairs(*named):
    return {frozenset(pair.split()) for pair in named}


async def partners_once_dealt(host, *guests):
    """Each one's partner, as their own view has it."""
    hand = host.scene.state.hand + 1
    host.send(Deal())
    partners = {}
    for one in (host, *guests):
        await one.until(lambda t: t.scene.state.hand == hand and t.view)
        names = one.scene.state.names
        partners[names[one.view.seat]] = names[one.view.partner.seat]
    return partners


async def seats(terminal, count):
    await terminal.until(lambda t: t.scene.phase == "lobby" and len(t.scene.players) == count)


@pytest.mark.parametrize("count", [2, 3, 5])
async def test_another_number_is_not_dealt_to(nursery, autojump_clock, count):
    world = quick_world(nursery, rules=TEAMS)
    ann, *_ = await world.seat(count)
    ann.send(Deal())
    assert await ann.refusal() == f"Teams need 4, 6, 8 or 10 players, not {count}"


async def test_partners_see_each_others_cards_and_win_the_match_together(nursery, autojump_clock):
    ann, bob, cat, dan = players = await quick_world(nursery, rules=TEAMS, target=1).deal(4)
    assert (ann.view.partner.hand, dan.view.partner.hand) == (cat.view.hand, bob.view.hand)
    assert await finish(*players) == ["verified"] * 4
    result, state = ann.all(Result)[-1], dan.scene.state
    assert {*result.winners} in pairs("ann cat", "bob dan")
    assert state.champions == result.winners
    scores = {player.name: player.score for player in state.players if player.score}
    assert scores == dict.fromkeys(result.winners, result.points)


async def test_the_host_arranges_the_pairs_and_the_others_are_not_disturbed(
    nursery, autojump_clock
):
    world = quick_world(nursery, rules=TEAMS)
    ann, bob, *_ = players = await world.seat(6)
    assert opposite(ann) == pairs("ann dan", "bob eve", "cat fay")
    for one, other in combinations(NAMES, 2):
        untouched = {pair for pair in opposite(ann) if not pair & {one, other}}
        ann.send(Pair(one.upper(), other))
        await trio.sleep(1)
        assert opposite(bob) == opposite(ann) >= {frozenset((one, other)), *untouched}
    assert (await partners_once_dealt(*players))["eve"] == "fay"


async def test_what_cannot_be_paired_is_refused(nursery, autojump_clock):
    world = quick_world(nursery, rules=TEAMS)
    ann, bob, *_ = await world.seat(4)
    for who, command, why in [
        (ann, Pair("ann", "Ann"), "A pair is two different players"),
        (ann, Pair("ann", "zoe"), "zoe"),
        (bob, Pair("ann", "bob"), "host"),
    ]:
        who.send(command)
        assert why in await who.refusal()
    ann.send(SetRules(make_rules("pear"), None))
    ann.send(Pair("ann", "bob"))
    assert await ann.refusal() == "There are pairs only under the house rule teams"
    ann.send(SetRules(TEAMS, None))
    await partners_once_dealt(ann)
    ann.send(Pair("ann", "bob"))
    assert "pairs change in the lobby" in await ann.refusal()


async def test_a_pair_can_be_made_before_the_table_is_full(nursery, autojump_clock):
    world = quick_world(nursery, rules=TEAMS)
    ann, _ = await world.seat(2)
    for command in (Pair("ann", "bob"), AddBot(), AddBot()):
        ann.send(command)
    await seats(ann, 4)
    assert opposite(ann) == pairs("ann bob", "Anjou Bosc")


async def test_a_newcomer_takes_the_place_of_whoever_left(nursery, autojump_clock):
    world = quick_world(nursery, rules=TEAMS)
    ann, bob, cat, dan = await world.deal(4)
    await finish(ann, bob, cat, dan)
    await bob.quit()
    ann.send(Regroup())
    await seats(ann, 3)
    eve = world.enter("eve")
    await seats(ann, 4)
    partners = await partners_once_dealt(ann, cat, dan, eve)
    assert partners == {"ann": "cat", "cat": "ann", "dan": "eve", "eve": "dan"}


async def test_pairs_stay_as_the_table_grows_and_shrinks(nursery, autojump_clock):
    world = quick_world(nursery, rules=TEAMS)
    ann, *_ = players = await world.deal(4)
    await finish(*players)
    for command in (Regroup(), AddBot(), AddBot()):
        ann.send(command)
    await seats(ann, 6)
    assert opposite(ann) == pairs("ann cat", "bob dan", "Anjou Bosc")
    ann.send(Remove("bob"))
    ann.send(Remove("Anjou"))
    await seats(ann, 4)
    assert opposite(ann) == pairs("ann cat", "dan Bosc")


async def test_two_who_drop_out_of_the_lobby_come_back_to_their_partners(nursery, autojump_clock):
    world = quick_world(nursery, rules=TEAMS)
    ann, *_ = await world.seat(6)
    ann.send(Pair("bob", "fay"))
    await trio.sleep(1)
    before = opposite(ann)
    await world.crash("bob")
    await world.crash("dan")
    await seats(ann, 4)
    for name in ("dan", "bob"):
        await world.enter(name).until(lambda t: t.scene.seat is not None)
    await seats(ann, 6)
    assert opposite(ann) == before


async def test_pairs_outlast_the_host_in_a_hand_and_in_the_lobby(nursery, autojump_clock):
    world = quick_world(nursery, rules=TEAMS)
    ann, bob, cat, dan = await world.seat(4)
    ann.send(Pair("ann", "bob"))
    await partners_once_dealt(ann, bob, cat, dan)
    await world.crash("ann")
    await bob.until(lambda t: host_of(t) not in (None, "ann"))
    assert await finish(bob, cat, dan) == ["verified"] * 3
    assert {*bob.all(Result)[-1].winners} in pairs("ann bob", "cat dan")
    ann = world.enter("ann")
    await ann.until(lambda t: t.scene.seat is not None)

    leaving = world.terminals[host_of(bob)]
    leaving.send(Regroup())
    await seats(ann, 4)
    name = host_of(ann)
    await leaving.quit()
    await ann.until(lambda t: host_of(t) not in (None, name) and len(t.scene.players) == 3)
    world.terminals[host_of(ann)].send(AddBot())
    await seats(ann, 4)
    assert opposite(ann) == pairs(*(p.replace(name, "Anjou") for p in ("ann bob", "cat dan")))


async def test_a_watcher_waits_for_a_partner_and_does_not_stop_the_next_deal(
    nursery, autojump_clock
):
    world = quick_world(nursery, rules=TEAMS)
    ann, *_ = players = await world.deal(4)
    for name, seated in [("eve", 4), ("fay", 6)]:
        watcher = world.enter(name)
        await ann.until(lambda t: t.scene.knocking)
        ann.send(Admit(name))
        await watcher.until(lambda t: t.view)
        assert watcher.view.partner is None
        await finish(*players)
        for player in players:
            player.autoplay(None)
        await partners_once_dealt(*players)
        assert len(ann.scene.players) == seated
    assert opposite(ann) == pairs("ann cat", "bob dan", "eve fay")
