"""A stranger gets nothing unasked: who must knock, and what can be learnt at the door."""

import shutil

import pytest
import trio

from pear_uno.fsm.rules import make_rules
from pear_uno.home import home
from pear_uno.room import wire
from pear_uno.room.session import Room
from pear_uno.swarm.room_names import WORDS
from pear_uno.swarm.status import fingerprint
from pear_uno.table.commands import Admit, Deal, ListRoom, Regroup, Remove
from pear_uno.table.log.state import Options
from pear_uno.table.plans import RoomPlan
from tests.room.tampering import Tamper, framed
from tests.room.world import KEY, LAN, World, finish, quick_world
from tests.table.terminals import Terminal

MADE_UP = "-".join(WORDS[:5])
SHORT = make_rules("pear", cards=2)


def enter_from_afar(world, name, **options):
    """To this peer, everyone else is beyond its LAN."""
    terminal = world.enter(name, **options)
    world.tampers[name].all_are_far = True
    return terminal


async def open_room(world):
    ann = enter_from_afar(world, "ann")
    await ann.until(lambda t: t.scene.in_charge)
    return ann


async def let_in(world, host, name):
    guest = enter_from_afar(world, name)
    await host.until(lambda t: t.scene.knocking == (name,), within=10)
    host.send(Admit(name))
    await guest.until(lambda t: t.scene.seat is not None, within=1)
    return guest


@pytest.mark.parametrize(
    ("room", "password", "listed", "far", "knocks"),
    [
        ("aleph", "", False, True, True),
        ("aleph", " ", False, True, True),
        ("aleph", "", False, False, False),
        ("aleph", "sesame", True, True, False),
        (MADE_UP, "", False, True, False),
        (MADE_UP, "", True, True, True),
    ],
)
async def test_only_a_far_newcomer_to_a_room_that_can_be_guessed_knocks(
    nursery, autojump_clock, room, password, listed, far, knocks
):
    net, tamper = quick_world(nursery).net, Tamper()
    tamper.all_are_far = far
    hosting = RoomPlan(room, "ann", LAN, password, Options(SHORT), listed=listed)
    ann = Terminal(nursery, Room(hosting, KEY, tamper.around(net.host("ann").open_swarm)))
    joining = RoomPlan(room, "bob", LAN, password)
    bob = Terminal(nursery, Room(joining, KEY, net.host("bob").open_swarm))
    await trio.sleep(3)
    assert (bob.status.stage, bob.scene is None) == (
        ("knocking", True) if knocks else ("connected", False)
    )
    assert ann.scene.knocking == (("bob",) if knocks else ())


async def test_both_see_the_same_words_and_one_knock_does_for_the_table(nursery, autojump_clock):
    world = quick_world(nursery, rules=SHORT)
    ann, bob = await open_room(world), enter_from_afar(world, "bob")
    await trio.sleep(3)
    assert (bob.status.host, bob.status.check_words) == ("ann", ann.scene.check_words["bob"])
    words = bob.status.check_words
    ann.send(Admit("bob"))
    await bob.until(lambda t: t.scene.seat == 1, within=1)
    assert words == fingerprint(bob.player("bob").key)
    ann.send(Deal())
    await finish(ann, bob)
    await bob.quit()
    ann.send(Regroup())
    await ann.until(lambda t: t.scene.state.names == ("ann",))
    await enter_from_afar(world, "bob").until(lambda t: t.scene.seat == 1, within=5)


async def test_a_name_that_was_listed_stays_guessable_under_the_next_host(nursery, autojump_clock):
    world = quick_world(nursery, room=MADE_UP)
    ann, bob = await open_room(world), enter_from_afar(world, "bob")
    await bob.until(lambda t: t.scene.seat == 1)
    for on in True, False:
        ann.send(ListRoom(on))
        await trio.sleep(1)
    await ann.quit()
    enter_from_afar(world, "cat")
    await bob.until(lambda t: t.scene.knocking == ("cat",), within=10)


async def test_removing_a_knocker_spares_a_player_of_a_like_name(nursery, autojump_clock):
    world = quick_world(nursery)
    ann = await open_room(world)
    await let_in(world, ann, "José")
    stranger = enter_from_afar(world, "jose")
    await ann.until(lambda t: t.scene.knocking)
    ann.send(Remove("jose"))
    await stranger.done.wait()
    assert (stranger.failure, ann.scene.state.names) == (
        "The host did not let you in",
        ("ann", "José"),
    )


@pytest.mark.parametrize("moment", ["in play", "without a host", "reopened"])
async def test_a_stranger_learns_no_history_and_no_name_but_the_hosts(
    nursery, autojump_clock, moment
):
    world = quick_world(nursery, rules=SHORT)
    ann = await open_room(world)
    bartholomew = await let_in(world, ann, "bartholomew")
    ann.send(Deal())
    await finish(ann, bartholomew)
    if moment != "in play":
        await world.crash("ann")
    if moment == "reopened":
        await world.crash("bartholomew")
        enter_from_afar(world, "ann", reopen="always")
    heard = []

    async def ask(swarm, peer, message):
        link = await swarm.connect(peer.id)
        link.send(framed(message))
        heard.extend([data[1:] async for data in link])

    await trio.sleep(30)  # By now, whoever is alone has been asked whether to carry on.
    async with world.stranger("eve") as swarm:
        await trio.sleep(1)
        peers, history = swarm.peers(), ann.scene.state.history
        async with trio.open_nursery() as asking:
            for peer in peers:
                table = wire.read_about(peer.about).table
                for message in (
                    wire.Hello("eve", bytes(32)),
                    wire.Compare(table, None),
                    wire.AskVote(table, history, history.term + 1),
                ):
                    asking.start_soon(ask, swarm, peer, message)
    assert peers and not any(b"bartholomew" in peer.about for peer in peers)
    assert {type(wire.decode(data)) for data in heard} <= {wire.Knocked, wire.Reject}


@pytest.mark.parametrize("name", ["ann", "bob"])
async def test_of_two_computers_with_one_key_the_later_keeps_the_seat(
    nursery, autojump_clock, monkeypatch, tmp_path, name
):
    world = World(nursery, rules=SHORT)
    await world.deal(3)
    await trio.sleep(1)
    first = world.terminals.pop(name)
    cards = first.view.hand
    shutil.copytree(home(), tmp_path / "copy", ignore=shutil.ignore_patterns("*.lock"))
    monkeypatch.setenv("PEAR_UNO_HOME", str(tmp_path / "copy"))
    second = world.enter(name, machine="another computer")
    await second.until(lambda t: t.view and not t.scene.paused, within=20)
    assert "another computer" in first.failure and second.view.hand == cards
    assert await finish(*world.terminals.values()) == ["verified"] * 3
