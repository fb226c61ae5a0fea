"""Peers that send junk, flood or stop reading."""

import json
from contextlib import suppress
from random import Random

import msgspec
import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pear_uno.fsm.moves import Draw
from pear_uno.fsm.rules import make_rules
from pear_uno.swarm.keys import Identity
from pear_uno.table.commands import Act, SetTimer
from pear_uno.table.room import wire
from pear_uno.table.room.door import Visitor
from pear_uno.table.room.vetting import vetted
from pear_uno.table.room.witness import Witness
from pear_uno.table.updates import Notice, Refused
from pear_uno.ui.json_mode.writing import Transcript
from tests.table.room.world import KEY, LAN, World, finish, host_of, table_of

FLOOD = [wire.encode(wire.Propose(Draw(), (9, 9)))] * 500


@pytest.mark.parametrize(
    "messages",
    [
        [b"\xc1 junk"],
        [wire.encode(wire.Hello("x" * 21))],
        [wire.encode(wire.Chat("x" * 2000))],
        [wire.encode(wire.Propose(Draw(), (1, 0)))],
        [wire.encode(wire.Hello("eve")), *FLOOD],
        [],
    ],
    ids=["junk", "long name", "oversized", "no seat", "flood", "silent"],
)
async def test_a_hostile_stranger_is_dropped_and_nobody_notices(nursery, autojump_clock, messages):
    world = World(nursery)
    ann, bob = await world.deal(2)
    before = bob.view
    async with world.net.host("eve").open_swarm(KEY, Identity(bytes(32)), LAN, b"\xc1") as swarm:
        await trio.sleep(1)
        link = await swarm.connect(ann.scene.state.room.host)
        for message in messages:
            link.send(message)
        with trio.fail_after(1 if messages else 21):
            heard = [wire.from_host(data) async for data in link]
    assert not any(isinstance(message, wire.Show) for message in heard)
    assert bob.view == before and not bob.all(Notice)
    assert await finish(ann, bob) == ["verified"] * 2


async def test_a_seated_guest_who_floods_is_dropped(nursery, autojump_clock):
    ann, bob, cat = await World(nursery).deal(3)
    for message in FLOOD:
        cat.session._stay.role._link.send(message)
    await bob.until(lambda t: t.player("cat").presence == "away", within=1)
    assert (await finish(ann, bob)) == ["verified"] * 2


async def test_a_guest_who_stops_reading_is_dropped(nursery, autojump_clock):
    world = World(nursery)
    ann, bob = await world.seat(2)
    async with world.net.host("eve").open_swarm(KEY, Identity(bytes(32)), LAN, b"") as swarm:
        await trio.sleep(1)
        link = await swarm.connect(ann.scene.state.room.host)
        link.send(wire.encode(wire.Hello("eve")))
        await ann.until(lambda t: len(t.scene.players) == 3)
        eve = ann.session._stay.role._door.inside[-1]
        for _ in range(100):  # As much as some hours of play.
            eve.link.send(bytes(2**16))
        await ann.until(lambda t: len(t.scene.players) == 2, within=1)
    await bob.until(lambda t: t.scene.seq == ann.scene.seq, within=1)
    assert bob.scene.state.names == ("ann", "bob") and not bob.all(Notice)


async def test_a_guest_cannot_move_for_another_seat(nursery, autojump_clock):
    ann, *guests = await World(nursery).deal(3)
    turn = ann.view.turn
    cheat = next(guest for guest in guests if guest.scene.mine != (turn,))
    cheat.send(Act(turn, Draw(), cheat.scene.stamp))
    assert (await cheat.next(Refused)).message == "It isn't your turn"


async def test_guests_replace_a_host_that_sends_nonsense(nursery, autojump_clock):
    ann, bob, cat = await World(nursery).deal(3)
    table = table_of(ann)
    table.scene = lambda mine, honest=table.scene: replace(honest(mine), mine=(9,))
    ann.send(SetTimer(None))
    await cat.until(lambda t: host_of(t) == "bob", within=45)
    ann.autoplay()
    assert await finish(bob, cat) == ["verified"] * 2


def mutated(value, rng):
    """The same msgpack tree with one part changed."""
    if isinstance(value, dict | list) and value and rng.random() < 0.93:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = mutated(value[key], rng)
        return value
    if type(value) is int:
        return rng.choice([0, 1, 2, 3, 9, -1, 2**47])
    return rng.choice([None, True, 0, 9, "", "\x1b[2J", "R5", "scoring", "lobby", "deal", [], [9]])


@pytest.mark.parametrize("seed", range(4))
async def test_a_guest_survives_any_scene(nursery, autojump_clock, monkeypatch, seed):
    rng, sent, honest = Random(seed), [], Visitor.send
    monkeypatch.setattr(Visitor, "send", lambda self, m: (sent.append(m), honest(self, m)))
    ann, bob = await World(nursery, bots=1, rules=make_rules("classic", cards=2)).deal(2)
    await finish(ann, bob)
    shows = [wire.encode(message) for message in sent if isinstance(message, wire.Show)]
    host, me = ann.scene.state.room.host, bob.player("bob").key
    venue, link, accepted = bob.session._stay.venue, bob.session._stay.role._link, 0
    bob.autoplay(None)
    for _ in range(150):
        witness, transcript = Witness(venue), Transcript(None)
        numbers = [1, 2, 3, len(shows) - 1]  # The deal, its seals, the first turn and the scores.
        odd = rng.choice(numbers)
        with suppress(wire.Junk):
            for number in numbers:
                tree = msgspec.msgpack.decode(shows[number])
                show = wire.from_host(wire.encode(mutated(tree, rng) if number == odd else tree))
                scene = witness.see(vetted(show.scene, host, me), show, link, 0)
                assert "\\u001b" not in json.dumps(list(transcript.lines(scene)))
                accepted += number == odd
        witness.close()
    assert accepted > 5


SAMPLES = [wire.Hello("ann"), wire.Propose(Draw(), (1, 2)), wire.Chat("hi"), wire.About(b"t", 3)]


@given(st.sampled_from(SAMPLES), st.integers(0, 20), st.binary(max_size=3), st.integers(0, 3))
def test_damaged_bytes_are_junk_or_a_message_that_reads_back(sample, at, inserted, dropped):
    data = wire.encode(sample)
    data = data[:at] + inserted + data[at + dropped :]
    for read in wire.from_guest, wire.from_host, wire.read_about:
        with suppress(wire.Junk):
            assert read(wire.encode(read(data))) == read(data)
