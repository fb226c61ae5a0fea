"""Rigged hosts, and peers that send junk."""

import json
from contextlib import suppress
from random import Random

import msgspec
import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pear_uno.fsm.chart import Game
from pear_uno.fsm.moves import Draw
from pear_uno.fsm.record import Step
from pear_uno.fsm.rules import make_rules
from pear_uno.swarm import link as links
from pear_uno.swarm.keys import Identity
from pear_uno.table.commands import Act, Deal, Say, SetTimer
from pear_uno.table.room import wire
from pear_uno.table.room.audit import Audit
from pear_uno.table.room.dealer import Dealer
from pear_uno.table.room.door import Visitor
from pear_uno.table.room.vetting import vetted
from pear_uno.table.room.witness import Witness
from pear_uno.table.table import Table
from pear_uno.table.updates import Notice, Refused, Result, Said, Scene
from pear_uno.ui.json_mode.writing import Transcript
from tests.table.room.world import KEY, LAN, World, finish, host_of, table_of


def stack_the_deck(patch):
    deal = Table.deal
    patch.setattr(
        Table, "deal", lambda self, _, now, shares: deal(self, bytes(32), now, (), shares)
    )


def leave_out_a_share(patch):
    def deal(self, _, now, shares, honest=Table.deal):
        del shares.guests[1]
        honest(self, shares.seed, now, (), shares)

    patch.setattr(Table, "deal", deal)


def choose_the_secret_afterwards(patch):
    def deal(self, _, now, shares, honest=Table.deal):
        msgspec.structs.force_setattr(shares, "secret", bytes(32))
        honest(self, shares.seed, now, (), shares)

    patch.setattr(Table, "deal", deal)


def swap_a_guests_card(patch):
    def after_move(self, now, honest=Table._after_move):
        hand = self.game.hand
        if not self.game.steps:
            other = next(n for n, card in enumerate(hand.draw_pile) if card not in hand.hands[1])
            hand.hands[1][0], hand.draw_pile[other] = hand.draw_pile[other], hand.hands[1][0]
        honest(self, now)

    patch.setattr(Table, "_after_move", after_move)


def forge_a_move(patch):
    def act(self, seat, move, stamp, now, honest=Table.act):
        forging = seat == 1 and not any(step.seat == 1 for step in self.game.steps)
        if forging and move == Draw():  # Then pass that one off as the bot's.
            return self._make(Step(seat, move, covered=True), now)
        return honest(self, seat, Draw() if forging else move, stamp, now)

    patch.setattr(Table, "act", act)


def never_open(patch):
    patch.setattr(Dealer, "opening", None)


def pad_the_score(patch):
    def after_move(self, now, honest=Table._after_move):
        honest(self, now)
        if self.game.hand.outcome:
            self.standing = self.standing.with_player(0, score=9999)

    patch.setattr(Table, "_after_move", after_move)


def tell_two_stories(patch):
    """Each record passes by itself: they differ in a label on the host's own move."""

    def send(self, message, honest=Visitor.send):
        if self.name == "bob" and isinstance(message, wire.Show) and message.opening:
            record = message.opening.record
            steps = tuple(replace(step, covered=step.seat == 0) for step in record.steps)
            opening = replace(message.opening, record=replace(record, steps=steps))
            message = replace(message, opening=opening)
        honest(self, message)

    patch.setattr(Visitor, "send", send)


RIGS = {
    stack_the_deck: "not shuffled from",
    leave_out_a_share: "left your share out",
    choose_the_secret_afterwards: "changed what it had pledged",
    swap_a_guests_card: "shown cards",
    forge_a_move: "in your name",
    never_open: "did not open",
    pad_the_score: "totals",
    tell_two_stories: "another record",
}


@pytest.mark.parametrize("rig", RIGS)
async def test_a_rigged_host_fails_with_every_guest(nursery, autojump_clock, monkeypatch, rig):
    rig(monkeypatch)
    players = await World(nursery).deal(4)
    assert (await finish(*players))[1:] == ["failed"] * 3
    assert RIGS[rig] in players[1].all(Result)[0].reason


async def test_a_host_cannot_hide_that_it_dealt_again(nursery, autojump_clock):
    ann, bob = await World(nursery).deal(2)
    table_of(ann).game = Game()
    ann.send(Deal())
    await bob.until(lambda t: t.scene.standing.hand == 2)
    assert (ann.scene.standing.abandoned, bob.scene.standing.abandoned) == (0, 1)


async def test_a_latecomer_fails_the_record_of_a_smaller_table(nursery, autojump_clock):
    ann, _, cat = players = await World(nursery).deal(3)
    await finish(*players)
    opening = ann.session._role._dealer.opening
    setup = replace(opening.record.setup, names=("ann", "bob"), dealer=0)
    forged = replace(opening, record=replace(opening.record, setup=setup))
    audit = Audit(opening.shares.pledge, cat.scene)
    for scene in cat.all(Scene):
        audit.saw(scene)
    assert audit.judge(cat.scene, forged)[0] == "failed"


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
        link = await swarm.connect(ann.scene.standing.room.host)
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
        cat.session._role._link.send(message)
    await bob.until(lambda t: t.player("cat").presence == "away", within=1)
    assert (await finish(ann, bob)) == ["verified"] * 2


async def test_a_guest_who_stops_reading_is_dropped(nursery, autojump_clock, monkeypatch):
    monkeypatch.setattr(links, "OUTBOX_LIMIT", 2**12)
    world = World(nursery)
    ann, bob = await world.seat(2)
    async with world.net.host("eve").open_swarm(KEY, Identity(bytes(32)), LAN, b"") as swarm:
        await trio.sleep(1)
        link = await swarm.connect(ann.scene.standing.room.host)
        link.send(wire.encode(wire.Hello("eve")))
        await ann.until(lambda t: len(t.scene.players) == 3)
        said = 0
        while len(ann.scene.players) == 3 and said < 20_000:
            said += 1
            ann.send(Say("\U0001f350" * 200))
            await trio.sleep(0.01)
    await bob.until(lambda t: len(t.all(Said)) == said, within=1)
    assert bob.scene.standing.names == ("ann", "bob")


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
    host, me = ann.scene.standing.room.host, bob.player("bob").key
    venue, link, accepted = bob.session._venue, bob.session._role._link, 0
    bob.autoplay(None)
    for _ in range(150):
        witness, transcript, odd = (
            Witness(venue),
            Transcript(None),
            rng.choice([1, 2, len(shows) - 1]),
        )
        with suppress(wire.Junk):
            for number in sorted({1, 2, odd, len(shows) - 1}):
                tree = msgspec.msgpack.decode(shows[number])
                show = wire.from_host(wire.encode(mutated(tree, rng) if number == odd else tree))
                scene = witness.see(vetted(show.scene, host, me), show, link, 0)
                assert "\\u001b" not in json.dumps(list(transcript.lines(scene)))
                accepted += number == odd
        witness.close()
    assert accepted > 10


@given(st.binary())
def test_any_bytes_are_a_message_or_junk(data):
    assert isinstance(wire.read_about(data), wire.About)
    for read, kinds in [(wire.from_guest, wire.FromGuest), (wire.from_host, wire.FromHost)]:
        with suppress(wire.Junk):
            assert isinstance(read(data), kinds)
