"""Hosts, heirs and guests that lie on the wire."""

import re

import msgspec
import pytest
import trio
from msgspec.structs import replace

from pear_uno.fsm.moves import Play
from pear_uno.fsm.rules import make_rules
from pear_uno.room import reasons, wire
from pear_uno.table.commands import Deal, ReplaceHost
from pear_uno.table.log import entries
from pear_uno.table.log.deal_secrets import guest_commitment
from pear_uno.table.updates import Notice, Result, Revised, Said
from tests.room.tampering import Tamper
from tests.room.world import finish, host_of, quick_world

CARD = re.compile(r'"([RYGBW]\d\d?)"')
LONG_HANDS = make_rules("pear", cards=3)


def rewriting(kind, rewrite):
    """Changes each entry of one kind, in whichever message it leaves."""

    def outgoing(message, link):
        if not isinstance(message, wire.Append | wire.Welcome):
            return message
        changed = [
            replace(entry, change=rewrite(entry.change, link))
            if isinstance(entry.change, kind)
            else entry
            for entry in message.entries
        ]
        return replace(message, entries=changed)

    return outgoing


def rewriting_views(rewrite):
    def outgoing(message, link):
        if isinstance(message, wire.Append) and message.view and message.view.view:
            return replace(message, view=replace(message.view, view=rewrite(message.view.view)))
        return message

    return outgoing


def stack_the_deck():
    """It deals from a secret of its own choice, and passes that off as cat's."""
    chosen = bytes(32)

    def incoming(message, link):
        if isinstance(message, wire.Commit) and link.seat == 2:
            link.honest = message.commitment
            return replace(message, commitment=guest_commitment(message.deal, 2, chosen))
        return (
            wire.Reveal(chosen) if isinstance(message, wire.Reveal) and link.seat == 2 else message
        )

    def show_cat_her_own(committed, link):
        honest = {2: link.honest} if link.seat == 2 else {}
        return entries.Committed(committed.commitments | honest)

    return Tamper(rewriting(entries.Committed, show_cat_her_own), incoming)


def reveal_another_secret():
    def outgoing(message, _):
        if isinstance(message, wire.AskToSign):
            return wire.AskToSign(replace(message.secrets, host=bytes(32)))
        return message

    return Tamper(outgoing)


def swap_a_card():
    """One that cannot be played just now, so that the view hangs together."""

    def rewrite(view):
        playable = {move.card for move in view.turn_moves if isinstance(move, Play)}
        idle = [place for place, card in enumerate(view.hand) if card not in playable]
        if view.seat != 2 or not idle:
            return view
        hand = list(view.hand)
        hand[idle[0]] = "W14" if hand[idle[0]] != "W14" else "R0"
        return replace(view, hand=tuple(hand))

    return Tamper(rewriting_views(rewrite))


def forge_a_move():
    forged = []

    def incoming(message, link):
        is_play = isinstance(message, wire.Propose) and isinstance(message.move, Play)
        if is_play and link.seat == 2 and not forged:
            forged.append(message)
            return replace(message, move=replace(message.move, uno=not message.move.uno))
        return message

    return Tamper(incoming=incoming)


def hide_legal_moves():
    return Tamper(rewriting_views(lambda view: replace(view, legal=view.legal[:1])))


def pad_the_score():
    return Tamper(rewriting(entries.Scored, lambda scored, _: replace(scored, points=9999)))


def tell_two_stories():
    """Each log passes by itself: they differ in a call that counts for nothing."""
    told = []

    def rewrite(moved, link):
        step = moved.step
        if link.seat == 2 and step.seat != 2 and isinstance(step.move, Play) and not told:
            told.append(step)
            return entries.Moved(replace(step, move=replace(step.move, uno=not step.move.uno)))
        return moved

    return Tamper(rewriting(entries.Moved, rewrite))


RIGS = {
    stack_the_deck: reasons.DeckNotFromSecrets,
    reveal_another_secret: reasons.DeckNotFromSecrets,
    swap_a_card: reasons.ShownFalseCards,
    hide_legal_moves: reasons.ShownFalseCards,
    forge_a_move: reasons.MoveForged,
    pad_the_score: reasons.TotalsWrong,
    tell_two_stories: reasons.OtherRecord,
}


def rig_up(world, name, rig):
    """From now on that player cheats. The rigs tell guests apart by `link.seat`."""
    tamper, terminal = world.tampers[name], world.terminals[name]

    def knowing_seats(rewrite):
        def with_seat(message, link):
            link.seat = terminal.scene.state.seat_of(link.peer)
            return rewrite(message, link)

        return with_seat

    rigged = rig()
    tamper.outgoing, tamper.incoming = map(knowing_seats, (rigged.outgoing, rigged.incoming))


def last_word(player):
    told = player.all(Result | Revised)[-1]
    return told.result if isinstance(told, Revised) else told


async def assert_all_fail(guests, why):
    for guest in guests:
        guest.autoplay()
    for guest in guests:
        await guest.until(lambda t: t.all(Result) and last_word(t).audit == "failed", within=60)
    assert any(isinstance(last_word(guest).reason, why) for guest in guests)


@pytest.mark.parametrize("rig", RIGS)
async def test_a_rigged_host_fails_with_every_guest(nursery, autojump_clock, rig):
    world = quick_world(nursery, rules=LONG_HANDS)
    ann, *guests = await world.seat(4)
    rig_up(world, "ann", rig)
    ann.autoplay()
    ann.send(Deal())
    await assert_all_fail(guests, RIGS[rig])


@pytest.mark.parametrize("rig", [reveal_another_secret, swap_a_card, forge_a_move, pad_the_score])
@pytest.mark.parametrize("how", ["quits", "is lost"])
async def test_so_does_an_heir_that_rigs_the_hand_it_took_over(nursery, autojump_clock, rig, how):
    world = quick_world(nursery, rules=LONG_HANDS)
    ann, bob, cat, dan = await world.deal(4)
    rig_up(world, "bob", rig)
    await (ann.quit() if how == "quits" else world.crash("ann"))
    await dan.until(lambda t: host_of(t) == "bob")
    bob.autoplay()
    await assert_all_fail([cat, dan], RIGS[rig])


async def test_so_does_an_heir_that_stacks_its_own_deal(nursery, autojump_clock):
    world = quick_world(nursery, rules=LONG_HANDS)
    ann, bob, cat, dan = players = await world.deal(4)
    await finish(*players)
    await ann.quit()
    await dan.until(lambda t: host_of(t) == "bob" and not t.scene.paused)
    rig_up(world, "bob", stack_the_deck)
    for guest in cat, dan:
        guest.updates.clear()
    bob.send(Deal())
    await assert_all_fail([cat, dan], reasons.DeckNotFromSecrets)


async def test_a_guest_that_is_left_out_of_the_shuffle_fails_it(nursery, autojump_clock):
    world = quick_world(nursery, rules=LONG_HANDS)
    ann, *guests = await world.seat(4)

    def leave_cat_out():
        chosen = bytes(32)

        def incoming(message, link):
            if isinstance(message, wire.Commit) and link.seat == 2:
                return replace(message, commitment=guest_commitment(message.deal, 2, chosen))
            waiting = isinstance(message, wire.Ping) and link.seat == 2
            return wire.Reveal(chosen) if waiting else message

        return Tamper(incoming=incoming)

    rig_up(world, "ann", leave_cat_out)
    ann.autoplay()
    ann.send(Deal())
    await assert_all_fail(guests, reasons.LeftOutOfShuffle)


async def test_an_objection_that_the_host_leaves_out_is_heard_anyway(nursery, autojump_clock):
    world = quick_world(nursery, rules=LONG_HANDS)
    ann, bob, cat = await world.deal(3)
    rig_up(world, "ann", swap_a_card)
    world.tampers["cat"].outgoing = lambda m, _: None if isinstance(m, wire.Testify) else m
    await finish(ann, bob, cat)
    await bob.until(lambda t: t.all(Revised), within=1)
    assert bob.all(Revised)[0].result.reason == reasons.FailedElsewhere("cat")
    assert Notice(reasons.Objected("cat", "cards"), True) in bob.all(Notice)


@pytest.mark.parametrize(
    ("kind", "lie"),
    [
        (entries.Summary, lambda s, _: entries.Summary(replace(s.state, abandoned=7))),
        (entries.Moved, lambda moved, _: entries.Moved(replace(moved.step, covered=True))),
        (entries.Revealed, lambda *_: entries.Cleared()),
        (entries.Moved, lambda *_: entries.Elected("0" * 64, b"fake")),
    ],
    ids=["changes a summary", "hides behind a bot", "never reveals", "fakes an election"],
)
async def test_a_host_whose_log_is_impossible_is_replaced(nursery, autojump_clock, kind, lie):
    world = quick_world(nursery)
    ann, bob, cat = players = await world.seat(3)
    world.tampers["ann"].outgoing = rewriting(kind, lie)
    for player in players:
        player.autoplay()
    ann.send(Deal())
    await cat.until(lambda t: host_of(t) == "bob", within=15)
    assert all(Notice(reasons.HostSentJunk(), True) in guest.all(Notice) for guest in (bob, cat))
    assert "failed" not in [result.audit for result in cat.all(Result)]


async def test_a_host_that_stays_linked_but_does_nothing_is_replaced(nursery, autojump_clock):
    world = quick_world(nursery)
    _, bob, cat = await world.deal(3)
    cards = cat.view.hand
    world.tampers["ann"].incoming = lambda *_: None
    await cat.until(lambda t: host_of(t) == "bob", within=20)
    assert cat.view.hand == cards
    assert await finish(bob, cat) == ["verified"] * 2


async def test_a_majority_can_ask_for_another_host_but_one_guest_cannot(nursery, autojump_clock):
    ann, bob, cat = players = await quick_world(nursery).deal(3)
    cat.send(ReplaceHost())
    await trio.sleep(60)
    assert host_of(cat) == "ann" and ann.status.objectors == bob.status.objectors == ("cat",)
    bob.send(ReplaceHost())
    await ann.until(lambda t: host_of(t) == "bob", within=10)
    assert await finish(*players) == ["verified"] * 3


async def test_a_secret_that_is_held_back_abandons_the_deal(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob, _ = await world.seat(3)
    held_back = []

    def hold_back_once(message, _):
        if isinstance(message, wire.Reveal) and not held_back:
            return held_back.append(message)
        return message

    world.tampers["cat"].outgoing = hold_back_once
    ann.send(Deal())
    await bob.until(lambda t: t.view)
    assert ann.scene.state.abandoned == bob.scene.state.abandoned == 1
    assert Notice(reasons.DealAbandoned(), True) in bob.all(Notice)


async def test_a_stranger_cannot_take_a_table_over(nursery, autojump_clock):
    world = quick_world(nursery)
    ann, bob = await world.deal(2)
    table = ann.scene.state.room.id
    async with world.stranger("eve") as swarm:
        swarm.announce(wire.encode(wire.About(table, "host", term=99, era=b"forged")))
        with trio.move_on_after(30) as ignored:
            await swarm.accept()
    assert ignored.cancelled_caught and await finish(ann, bob) == ["verified"] * 2


async def test_a_guest_hears_only_so_much_of_a_hosts_flood(nursery, autojump_clock):
    world = quick_world(nursery)
    _, bob = await world.seat(2)
    for _ in range(1000):
        world.tampers["ann"].links[bob.player("bob").key].inject(wire.Chat("x", "ann"))
    await trio.sleep(1)
    assert 100 < len(bob.all(Said)) <= 160


async def test_no_message_holds_a_card_or_secret_that_its_guest_may_not_see(
    nursery, autojump_clock
):
    world, sent = quick_world(nursery, bots=1, rules=make_rules("classic", ["no-challenge"])), []
    ann, bob = await world.seat(2)
    world.tampers["ann"].outgoing = lambda message, _: sent.append(message) or message
    ann.send(Deal())
    await finish(ann, bob)
    last = next(place for place, message in enumerate(sent) if isinstance(message, wire.AskToSign))
    secrets, public = sent[last].secrets, set()
    assert any(isinstance(e.change, entries.Scored) for m in sent[:last] for e in m.entries)
    for message in sent[:last]:
        data, seat_view = wire.encode(message), message.view
        assert secrets.host not in data and secrets.seed not in data
        if seat_view and seat_view.view:
            public |= {getattr(event, "card", None) for event in seat_view.events}
            named = set(CARD.findall(msgspec.json.encode(message).decode()))
            assert named <= public | set(seat_view.view.hand)
    assert len(public) > 5
