"""Hosts that change the table where no audit was looking: between scenes, and in catching up."""

import pytest
import trio
from msgspec.structs import replace

from pear_uno.room import reasons, wire
from pear_uno.table.commands import Deal
from pear_uno.table.log import entries
from pear_uno.table.log.log import state_after
from pear_uno.table.updates import Notice, Result, Scene
from tests.room.world import World, finish, host_of


async def give_bob_a_forged_table(world, forge):
    """Ann cuts his link. When he calls again, a summary stands in for the entries that he lacks."""
    bob, tamper = world.terminals["bob"], world.tampers["ann"]

    def outgoing(message, _):
        if not isinstance(message, wire.Welcome):
            return message
        state, last = state_after(message.entries), message.entries[-1]
        state = replace(state, history=replace(state.history, index=last.index - 1))
        return replace(message, entries=[replace(last, change=entries.Summary(forge(state)))])

    await trio.sleep(1)
    tamper.outgoing = outgoing
    tamper.incoming = lambda m, _: replace(m, history=None) if isinstance(m, wire.Hello) else m
    tamper.links[bob.player("bob").key].close()
    await trio.sleep(5)


def with_points_for_the_host(state):
    host, *others = state.players
    return replace(state, players=(replace(host, score=host.score + 400), *others))


def with_a_target(state):
    return replace(state, options=replace(state.options, target=9000))


def told(player, kind):
    return [notice for notice in player.all(Notice) if isinstance(notice.reason, kind)]


@pytest.mark.parametrize(
    ("forge", "why"),
    [
        (with_points_for_the_host, reasons.TotalsWrong),
        (with_a_target, reasons.RecordBreaksRules),
    ],
)
async def test_a_table_that_is_changed_in_mid_hand_fails(nursery, autojump_clock, forge, why):
    world = World(nursery)
    ann, bob = await world.deal(2)
    await give_bob_a_forged_table(world, forge)
    await finish(ann, bob)
    assert (bob.all(Result)[0].audit, bob.all(Result)[0].reason) == ("failed", why())


async def test_a_summary_cannot_put_chosen_cards_on_the_deck(nursery, autojump_clock):
    world = World(nursery)
    _, bob = await world.deal(2)
    await give_bob_a_forged_table(world, lambda s: replace(s, deal=replace(s.deal, top=("W14",))))
    assert not any(scene.state.deal.top for scene in bob.all(Scene))


async def test_totals_do_not_change_between_hands_without_a_word(nursery, autojump_clock):
    world = World(nursery, target=1)
    ann, bob = await world.deal(2)
    await finish(ann, bob)
    ann.send(Deal())
    await finish(ann, bob)
    assert not bob.all(Notice), "neither a result nor a new match is news"
    await give_bob_a_forged_table(world, with_points_for_the_host)
    assert len(told(bob, reasons.TotalsChanged)) == 1


async def test_guests_who_were_given_different_totals_find_out(nursery, autojump_clock):
    world = World(nursery)
    ann, bob, cat = await world.seat(3)
    await give_bob_a_forged_table(world, with_points_for_the_host)

    def keep_up_the_lie(message, link):
        if not (isinstance(message, wire.Append) and link.peer == bob.player("bob").key):
            return message
        forged = [
            replace(entry, change=entries.Summary(with_points_for_the_host(entry.change.state)))
            if isinstance(entry.change, entries.Summary)
            else entry
            for entry in message.entries
        ]
        return replace(message, entries=forged)

    world.tampers["ann"].outgoing = keep_up_the_lie
    ann.send(Deal())
    await finish(ann, bob, cat)
    assert cat.all(Result)[0].reason == reasons.OtherRecord("bob")


async def test_a_host_that_keeps_a_result_from_the_audit_is_replaced(nursery, autojump_clock):
    world = World(nursery)
    _, _, cat = players = await world.deal(3)

    def hide_the_result(message, _):
        entries_sent = message.entries if isinstance(message, wire.Append) else ()
        reveals = any(isinstance(entry.change, entries.Revealed) for entry in entries_sent)
        return replace(message, view=None) if reveals else message

    world.tampers["ann"].outgoing = hide_the_result
    for player in players:
        player.autoplay()
    await cat.until(lambda t: host_of(t) == "bob" and t.all(Result), within=15)


async def test_an_heir_survives_a_hand_that_has_a_seed_and_no_secrets(nursery, autojump_clock):
    world = World(nursery)
    _, bob, cat = await world.deal(3)

    def with_a_bare_seed(state):
        return replace(state, deal=replace(state.deal, seed=bytes(32), box=b""))

    await give_bob_a_forged_table(world, with_a_bare_seed)
    await world.crash("ann")
    await cat.until(lambda t: host_of(t) == "bob")
    assert await finish(bob, cat) == ["verified"] * 2
