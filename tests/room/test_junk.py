"""Peers that send junk, flood or stop reading."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pear_uno.fsm.moves import Draw
from pear_uno.fsm.record import Step
from pear_uno.fsm.rules import make_rules
from pear_uno.room import wire
from pear_uno.room.session import Room
from pear_uno.table.commands import Act, Deal, Say
from pear_uno.table.log.entries import Entry, Moved
from pear_uno.table.log.fold import MAX_STEPS, InvalidEntry
from pear_uno.table.log.log import first_entry, state_after
from pear_uno.table.log.state import DealState, Options, Player, TableState
from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import Notice, Scene
from tests.room.tampering import framed, unframed
from tests.room.world import KEY, LAN, World, finish, quick_world
from tests.table.terminals import Terminal

HELLO = wire.Hello("eve", bytes(32))
SHORT = make_rules("pear", cards=2)
FLOOD = [wire.Propose(Draw(), (9, 9))] * 500


@pytest.mark.parametrize(
    "messages",
    [
        [b"\xc1 junk"],
        [wire.Hello("x" * 21, bytes(32))],
        [wire.Chat("x" * 5000)],
        [wire.Propose(Draw(), (1, 0))],
        [wire.Compare(b"table", None)],
        [HELLO, *FLOOD],
        [],
    ],
    ids=["junk", "long name", "oversized", "no seat", "no table", "flood", "silent"],
)
async def test_a_hostile_stranger_is_dropped_and_nobody_notices(nursery, autojump_clock, messages):
    world = quick_world(nursery, rules=SHORT)
    ann, bob = await world.deal(2)
    before = bob.view
    async with world.stranger("eve") as swarm:
        await trio.sleep(1)
        link = await swarm.connect(ann.scene.state.host)
        for message in messages:
            link.send(framed(message))
        with trio.fail_after(1 if messages else 21):
            heard = [unframed(data) async for data in link]
    assert set(heard) <= {wire.Knocked("ann", table_is_full=False)}
    assert bob.view == before and not bob.all(Notice)
    assert await finish(ann, bob) == ["verified"] * 2


async def test_a_seated_guest_who_floods_is_dropped(nursery, autojump_clock):
    world = quick_world(nursery, rules=SHORT)
    ann, bob, _ = await world.deal(3)
    for message in FLOOD:
        world.tampers["cat"].links[ann.scene.state.host].inject(message)
    await bob.until(lambda t: t.player("cat").presence == "away", within=1)
    assert (await finish(ann, bob)) == ["verified"] * 2


async def test_a_guest_who_stops_reading_is_dropped(nursery, autojump_clock):
    world = World(nursery)
    ann, bob = await world.seat(2)
    async with world.stranger("eve") as swarm:
        await trio.sleep(1)
        link = await swarm.connect(ann.scene.state.host)
        link.send(framed(HELLO))
        await ann.until(lambda t: len(t.scene.players) == 3)
        for _ in range(100):  # As much as some hours of play.
            world.tampers["ann"].links[ann.player("eve").key].inject(bytes(2**16))
        await ann.until(lambda t: len(t.scene.players) == 2, within=1)
    await bob.until(lambda t: t.scene.seq == ann.scene.seq, within=1)
    assert bob.scene.state.names == ("ann", "bob") and not bob.all(Notice)


async def test_a_guest_cannot_move_for_another_seat(nursery, autojump_clock):
    ann, *guests = await quick_world(nursery).deal(3)
    turn = ann.view.turn
    cheat = next(guest for guest in guests if guest.scene.seat != turn)
    cheat.send(Act(turn, Draw(), cheat.scene.stamp))
    assert await cheat.refusal() == "It isn't your turn"


@pytest.mark.parametrize("is_reading", [True, False])
async def test_a_hosts_flood_of_scenes_is_slowed_and_does_not_pile_up(
    nursery, autojump_clock, monkeypatch, is_reading
):
    for limit in "WORK_AT_ONCE", "WORK_PER_SECOND", "MAX_BACKLOG":
        monkeypatch.setattr(f"pear_uno.room.guest.guest.{limit}", 100)
    world, appends = quick_world(nursery), []
    ann = world.enter("ann")
    world.tampers["ann"].outgoing = lambda message, _: appends.append(message) or message
    bob = Room(RoomPlan("aleph", "bob", LAN), KEY, world.net.host("bob").open_swarm)
    if is_reading:
        Terminal(nursery, bob)
    else:
        nursery.start_soon(bob.run)
    await trio.sleep(5)
    view = next(m.view for m in reversed(appends) if isinstance(m, wire.Append) and m.view)
    for _ in range(1000):
        world.tampers["ann"].links[ann.player("bob").key].inject(wire.Append([], view))
    await trio.sleep(3)
    assert 390 < bob.updates_told < 420 if is_reading else 100 < bob.updates_told < 110


def test_a_log_that_is_longer_than_any_hand_is_refused_before_it_is_folded():
    moved = Entry(0, 2, Moved(Step(0, Draw())))
    with pytest.raises(wire.Junk):
        wire.decode(wire.encode(wire.Welcome([moved] * (wire.MAX_ENTRIES + 1))))
    state = TableState(Options(SHORT), (Player("ann"), Player("bob")), stage="playing")
    deal = DealState((moved.change.step,) * (MAX_STEPS - 1), seed=bytes(32))
    assert state_after([first_entry(replace(state, deal=deal))])
    with pytest.raises(InvalidEntry):
        state_after([first_entry(replace(state, deal=deal)), moved])


def mutated(value, rng):
    """The same msgpack tree with one part changed."""
    if isinstance(value, dict | list) and value and rng.random() < 0.93:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = mutated(value[key], rng)
        return value
    if type(value) is int:
        return rng.choice([0, 1, 2, 3, 9, -1, 2**35, 2**61])
    return rng.choice([None, True, 0, 9, "", "\x1b[2J", "R5", "revealed", "lobby", "deal", [], [9]])


@pytest.mark.parametrize("liar", ["ann", "bob"])
@pytest.mark.parametrize("seed", range(3))
async def test_no_damaged_message_crashes_a_peer(nursery, autojump_clock, liar, seed):
    """The liar's own program is honest, so a crash on any side fails this."""
    rng, world, damaged = (
        Random(seed),
        quick_world(nursery, rules=make_rules("classic", cards=2)),
        [],
    )

    def damage(message, _):
        if rng.random() < 0.15:
            damaged.append(message)
            return wire.encode(mutated(msgspec.msgpack.decode(wire.encode(message)), rng))
        return message

    players = await world.seat(3)
    world.tampers[liar].outgoing = damage
    while len(damaged) < 6:
        for player in players:
            player.autoplay()
            player.send(rng.choice([Deal(), Deal(), Say("hi")]))
        if rng.random() < 0.2:
            rng.choice(list(world.tampers[liar].links.values())).close()
        await trio.sleep(5)
        if world.terminals[liar].done.is_set():
            break
    for player in players:
        for scene in player.all(Scene):
            state = scene.state
            names = (*state.names, *scene.watchers, *(row.winners[0] for row in state.sheet))
            assert all(name.isprintable() for name in names)
    assert damaged


SAMPLES = [HELLO, wire.Propose(Draw(), (1, 2)), wire.Chat("hi"), wire.About(b"t", "host")]


def test_undamaged_bytes_are_no_junk():
    *messages, about = SAMPLES
    assert [wire.decode(wire.encode(message)) for message in messages] == messages
    assert wire.read_about(wire.encode(about)) == about


@given(st.sampled_from(SAMPLES), st.integers(0, 20), st.binary(max_size=3), st.integers(0, 3))
def test_damaged_bytes_are_junk_or_a_message_that_reads_back(sample, at, inserted, dropped):
    data = wire.encode(sample)
    data = data[:at] + inserted + data[at + dropped :]
    for read in wire.decode, wire.read_about:
        with suppress(wire.Junk):
            assert read(wire.encode(read(data))) == read(data)
