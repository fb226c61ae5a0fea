"""Peers that lie on the wire about terms, votes and logs."""

from contextlib import closing, suppress

import pytest
import trio
from msgspec.structs import replace

from pear_uno.room import reasons, wire
from pear_uno.room.deal.deck_key import rebuild_key
from pear_uno.room.roster import about_table
from pear_uno.room.wire import About, Junk, LinkClosed, MessageLink
from pear_uno.swarm.keys import Identity
from pear_uno.table.commands import Deal, SetTimer
from pear_uno.table.log import signatures
from pear_uno.table.log.entries import OptionsSet
from pear_uno.table.log.log import first_entry, state_after
from pear_uno.table.log.state import DealState, Player, SignedResult
from pear_uno.table.updates import RoomStatus, Scene
from tests.room.world import finish, host_of, notices, quick_world, totals

STRANGER = Identity(bytes(32))


def identity_of(terminal):
    return terminal.session._peer.context.identity


async def ask(swarm, peer, *messages):
    """Gives the answers, for as long as the link lasts."""
    answers = []
    with closing(MessageLink(await swarm.connect(peer))) as link, suppress(LinkClosed, Junk):
        for message in messages:
            link.send(message)
            answers.append(await link.receive_within(1, wire.LOG_LIMIT))
    return answers


def forged_log(state, liar, term=None, made_up=()):
    """The liar has played one more hand alone, for 400 points, and signed for it.

    It may say that some `made_up` people were there, and sign for them too.
    """
    if state.person(liar.id) is None:
        state = replace(state, players=(*state.players, Player("eve", key=liar.id)))
    players = tuple(
        replace(who, score=who.score + 400) if who.key == liar.id else who for who in state.players
    )
    players += tuple(Player(who.id[:8], key=who.id) for who in made_up)
    signers = {who.id: who for who in (liar, *made_up)}
    last, hand = state.signed[-1].standing, state.hand + 1
    points = {who.key: (who.score, who.tally) for who in players}
    standing = replace(last, hand=hand, witnesses=tuple(signers), finishers=1, totals=points)
    signed = SignedResult(
        standing,
        {key: signatures.sign(who, standing, None).signature for key, who in signers.items()},
    )
    kept = [earlier for earlier in state.signed if earlier.peers > signed.peers]
    history = state.history.with_era(b"forged", term or state.history.term + 1, branch=False)
    history = replace(history, index=history.index + 50)
    room = replace(state.room, host=liar.id, gathering=None, signed=(*kept, signed))
    state = replace(state, players=players, room=room, hand=hand, stage="lobby", deal=DealState())
    entries = [first_entry(replace(state, history=history.with_result(hand, signed.peers)))]
    signatures.check_results(state_after(entries), None)  # Its signatures do not give it away.
    return entries


async def serve(swarm, table, entries):
    """Announces that log, and gives it to whoever asks."""
    state = entries[0].change.state
    about = About(table, "electing", would_vote=True, index=state.history.index)
    swarm.announce(wire.encode(about_table(about, state)))
    while True:
        with closing(MessageLink(await swarm.accept())) as link, suppress(LinkClosed):
            if isinstance(await link.receive(), wire.Compare):
                link.send(wire.Copy(entries))


def lie_about_the_log(world, name, entries):
    """A seated guest, who follows the host all the while."""
    tamper, history = world.tampers[name], entries[0].change.state.history
    tamper.about = lambda about: replace(about, era=history.era.id, index=history.index)
    tamper.outgoing = lambda m, _: wire.Copy(entries) if isinstance(m, wire.Copy) else m
    roster = world.terminals[name].session._peer.context.roster
    roster.swarm.announce(wire.encode(roster.ours))


@pytest.mark.parametrize("is_host_there", [True, False])
async def test_a_guest_cannot_depose_the_host_or_buy_the_deck_with_votes(
    nursery, autojump_clock, is_host_there
):
    world = quick_world(nursery)
    _, bob, _, dan = players = await world.deal(4)
    state, swarm = dan.scene.state, dan.session._peer.context.roster.swarm
    heard = []
    world.tampers["dan"].incoming = lambda message, _: heard.append(message) or message
    longer = replace(state.history.with_era(b"forged", 9, branch=False), index=10_000)
    if not is_host_there:
        world.tampers["bob"].outgoing = world.tampers["cat"].outgoing = lambda m, _: (
            None if isinstance(m, wire.AskVote) else m  # So that they stay without a host.
        )
        await world.crash("ann")
        await trio.sleep(9)
    votes = []
    for player in players[0 if is_host_there else 1 : 3]:
        asking = [wire.AskVote(state.room.id, longer, term) for term in (None, 10)]
        await ask(swarm, identity_of(player).id, asking[1])
        votes += await ask(swarm, identity_of(player).id, *asking)
    assert any(vote.granted for vote in votes) == (not is_host_there)
    shares = [message.share for message in heard if getattr(message, "share", None)]
    assert rebuild_key(state.deal, shares) is None and not shares
    if is_host_there:
        await ask(swarm, state.host, wire.Hello("dan", bytes(32), longer))
        assert await finish(*players) == ["verified"] * 4
        assert {scene.state.history.era for scene in bob.all(Scene)} == {state.history.era}


async def test_a_share_goes_only_to_a_host_that_the_player_has_been_told_of(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    _, _, cat = await world.deal(3)
    told_by_then = []

    def note(message, _):
        if isinstance(message, wire.Share):
            told_by_then.append(
                cat.session.updates.statistics().current_buffer_used + len(cat.updates)
            )
        return message

    world.tampers["cat"].outgoing = note
    await world.crash("ann")
    await cat.until(lambda t: host_of(t) == "bob" and t.view)
    (told,) = told_by_then
    assert reasons.NewHost("bob") in [
        getattr(update, "reason", 0) for update in cat.updates[: told + 1]
    ]


async def test_a_stranger_can_neither_read_nor_rewrite_a_reopened_table(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    await finish(ann, bob)
    state, before = bob.scene.state, totals(bob)
    await bob.quit(), await ann.quit()
    ann = world.enter("ann", reopen="always")
    await trio.sleep(15)
    async with world.stranger("eve") as swarm:
        await trio.sleep(3)
        assert await ask(swarm, state.host, wire.Compare(state.room.id, None)) == []
        with trio.move_on_after(20):  # Even one who has got hold of the log in some other way.
            await serve(swarm, state.room.id, forged_log(state, STRANGER))
    bob = world.enter("bob")
    await bob.until(lambda t: t.scene.seat is not None)
    assert all(scene.state.totals == tuple(before.values()) for scene in ann.all(Scene))
    assert totals(bob) == before


@pytest.mark.parametrize("keys", [0, 7])
async def test_a_seated_guest_cannot_rewrite_a_table_that_is_in_play(nursery, autojump_clock, keys):
    world, made_up = (
        quick_world(nursery, seats=10),
        [Identity(bytes([n]) * 32) for n in range(keys)],
    )
    ann, bob, cat = players = await world.deal(3)
    await finish(*players)
    before = ann.scene.state
    lie_about_the_log(world, "cat", forged_log(cat.scene.state, identity_of(cat), made_up=made_up))
    await trio.sleep(20)
    assert (ann.scene.state.totals, bob.scene.state.history.era) == (
        before.totals,
        before.history.era,
    )


async def test_what_a_friend_claims_to_have_played_alone_is_told_with_who_signed(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    await finish(ann, bob)
    state, liar = bob.scene.state, identity_of(bob)
    await bob.quit(), await ann.quit()
    ann = world.enter("ann", reopen="always")
    await trio.sleep(1)
    async with world.stranger("bob", identity=liar) as swarm:
        with trio.move_on_after(10):
            await serve(swarm, state.room.id, forged_log(ann.scene.state, liar))
    assert notices(ann, reasons.TotalsChanged) == [reasons.TotalsChanged(1, ("bob",))]


@pytest.mark.parametrize("term", [2**36 - 1, 2**35 - 1, 2**20])
async def test_a_log_cannot_use_up_the_terms(nursery, autojump_clock, term):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    await finish(ann, bob)
    state, liar = bob.scene.state, identity_of(bob)
    await bob.quit(), await ann.quit()
    for _ in range(2):
        ann = world.enter("ann", reopen="always")
        async with world.stranger("bob", identity=liar) as swarm:
            with trio.move_on_after(10):
                await serve(swarm, state.room.id, forged_log(state, liar, term))
        assert ann.scene.in_charge and ann.scene.state.history.term < 10
        await ann.quit()
    ann, bob = world.enter("ann", reopen="always"), world.enter("bob")
    await ann.until(lambda t: not t.scene.absent)
    ann.send(Deal())
    assert await finish(ann, bob) == ["verified"] * 2


async def test_a_stranger_who_claims_to_host_the_table_learns_nothing_and_turns_nobody_away(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    table, hellos = ann.scene.state.room.id, []
    await world.crash("ann")
    async with world.stranger("eve") as swarm:
        swarm.announce(wire.encode(About(table, "host", term=99, era=b"forged", dealt=True)))
        with trio.move_on_after(25):
            while True:
                link = MessageLink(await swarm.accept())
                hellos.append(await link.receive())
                link.send(wire.Reject(reasons.RemovedByHost()))
        ann = world.enter("ann")
        await bob.until(lambda t: t.status.stage == "connected", within=10)
    assert hellos and not any(hello.history for hello in hellos)
    assert await finish(ann, bob) == ["verified"] * 2


async def test_a_far_stranger_cannot_lure_a_host_to_a_table_that_it_made_up(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann = world.enter("ann", reopen="always")
    world.tampers["ann"].all_are_far = True
    await ann.until(lambda t: t.scene.in_charge)
    state = ann.scene.state
    made_up = replace(
        state,
        players=(*state.players, Player("eve", key=STRANGER.id)),
        room=replace(state.room, id=b"made up"),
        hand=1,
    )
    async with world.stranger("eve") as swarm:
        with trio.move_on_after(10):
            await serve(swarm, b"made up", [first_entry(made_up)])
    assert {status.stage for status in ann.all(RoomStatus)} == {"looking", "connected"}


async def test_a_guest_who_was_given_a_false_entry_recovers_under_the_next_host(
    nursery, autojump_clock
):
    world = quick_world(nursery)
    ann, bob, cat = await world.seat(3)

    def lie_to_cat(message, link):
        if not (isinstance(message, wire.Append) and link.peer == identity_of(cat).id):
            return message
        false = OptionsSet(replace(ann.scene.state.options, target=7))
        sent = message.entries
        return replace(message, entries=[replace(entry, change=false) for entry in sent])

    await trio.sleep(1)
    world.tampers["ann"].outgoing = lie_to_cat
    ann.send(SetTimer(600))
    await cat.until(lambda t: t.scene.state.options.target == 7)
    await world.crash("ann")
    await cat.until(lambda t: host_of(t) == "bob")
    bob.send(Deal())
    await cat.until(lambda t: t.view and t.scene.state.options.target is None, within=40)
