"""Each player's own saves give a room's figures, with no hand counted twice."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import trio

from pear_uno.home import home
from pear_uno.table.commands import CarryOn, Deal
from pear_uno.table.saves.archive.games import Archive, PastRoom
from pear_uno.table.saves.archive.rooms import interrupted_visit, visits
from pear_uno.table.saves.saved_game import read_save
from pear_uno.table.updates import Result
from pear_uno.ui.model.stats import figures_of
from tests.room.test_phones import deal, party
from tests.room.world import World, finish, host_of
from tests.table.past import copy_format_1


@contextmanager
def home_of(name):
    """The players of a `World` share one folder, so one's saves are copied to another."""
    with TemporaryDirectory() as folder:
        saves = Path(folder, "saves")
        shutil.copytree(home() / "saves", saves, ignore=shutil.ignore_patterns("*.lock"))
        for path in saves.glob("*.jsonl"):
            if read_save(path).began.name != name:
                path.unlink()
        with mock.patch.dict(os.environ, PEAR_UNO_HOME=folder):
            yield


def counted():
    return sorted((hand.winners, hand.points) for hand in Archive().results(PastRoom("aleph")))


def shown_to(*terminals):
    return sorted((one.winners, one.points) for term in terminals for one in term.all(Result))


async def test_hands_that_a_player_missed_count_in_their_home_too(nursery, autojump_clock):
    world = World(nursery)
    ann, bob, _ = players = await world.deal(3)
    await finish(*players)
    await world.crash("cat")
    for _ in range(3):
        ann.send(Deal())
        await finish(ann, bob)
    cat = world.enter("cat")
    await cat.until(lambda t: t.scene.state.hand == 4)
    await trio.sleep(1)
    assert len(counted()) == 4 and counted() == shown_to(ann)
    for name in ("ann", "bob", "cat"):
        with home_of(name):
            assert counted() == shown_to(ann)
            assert {len(hand.participants) for hand in Archive().results()} == {3}


def totals():
    figures = figures_of(Archive(), "aleph")
    fields = ("hands", "hands_won", "points", "matches", "matches_won")
    people = (player for player in figures.players if not player.bot)
    return figures.hands, {who.name: [getattr(who, name) for name in fields] for who in people}


async def test_whole_matches_that_a_player_missed_count_too(nursery, autojump_clock):
    world = World(nursery, target=1)  # Each hand is a match, so the score sheet is always new.
    ann, bob, cat = await world.deal(3)
    await finish(ann, bob, cat)
    await world.crash("bob")
    for _ in range(3):
        ann.send(Deal())
        await finish(ann, cat)
    bob = world.enter("bob")
    await bob.until(lambda t: t.scene.state.hand == 4)
    await trio.sleep(1)
    won = [result for result in ann.all(Result) if result.winner == "ann"]
    points = sum(result.points for result in won)
    with home_of("ann"):
        hands, in_anns = totals()
    assert (hands, in_anns["ann"]) == (4, [4, len(won), points, 4, len(won)])
    with home_of("bob"):
        assert len(counted()) < 4 and totals() == (4, in_anns)
    assert totals() == (4, in_anns)


async def test_the_hands_of_a_phone_count_in_every_home(nursery, autojump_clock):
    _, players = await party(nursery)
    await deal(players)
    await finish(*players)
    await trio.sleep(1)
    (result,) = players[0].all(Result)
    expected = {name: [1, 0, 0, 0, 0] for name in ("ann", "bob", "pia", "quin")}
    expected[result.winner] = [1, 1, result.points, 0, 0]
    for name in ("ann", "bob"):
        with home_of(name):
            assert totals() == (1, expected)


async def test_two_branches_count_what_they_share_once(nursery, autojump_clock):
    world = World(nursery)
    ann, bob = await world.deal(2)
    await finish(ann, bob)
    shared = shown_to(ann)
    world.net.partition({"ann"}, {"bob"})
    for player, hands in [(ann, 1), (bob, 4)]:
        await player.until(lambda t: t.status.missing)
        player.send(CarryOn())
        await player.until(lambda t: t.scene.in_charge and not t.scene.paused)
        for _ in range(hands):
            player.send(Deal())
            await finish(player)
    played = shown_to(ann, bob)
    played.remove(*shared)
    world.net.heal()
    await ann.until(lambda t: host_of(t) == "bob", within=15)
    await trio.sleep(5)
    assert len(list(home().glob("saves/*.jsonl"))) == 3 and len(played) == 6
    assert counted() == played
    with home_of("ann"):
        assert counted() == played


async def test_a_room_of_format_1_that_is_carried_on_counts_its_old_hand_once(
    nursery, autojump_clock
):
    copy_format_1()
    world = World(nursery)
    ann, bob = world.enter("ann", reopen="always"), world.enter("bob")
    await bob.until(lambda t: t.scene.seat is not None and not t.scene.paused)
    await trio.sleep(10)
    if ann.scene.phase in ("lobby", "scoring"):
        ann.send(Deal())
    await finish(ann, bob)
    sheet = sorted((row.winners, row.points) for row in ann.scene.state.sheet)
    assert len(sheet) == 2 and counted() == sheet
    for name in ("ann", "bob"):
        with home_of(name):
            assert counted() == sheet


async def test_only_a_player_who_was_cut_off_is_offered_the_room(nursery, autojump_clock):
    world = World(nursery)
    *_, cat = await world.deal(3)
    await cat.quit()
    for name in ("bob", "ann"):
        await world.crash(name)
    offered = {}
    for name in ("ann", "bob", "cat"):
        with home_of(name):
            visit = interrupted_visit(visits())
            offered[name] = visit and (visit.room, visit.name, bool(visit.hosting))
    assert offered == {"ann": ("aleph", "ann", True), "bob": ("aleph", "bob", False), "cat": None}
