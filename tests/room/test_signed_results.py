"""No result is forged: hosts and guests that lie about results, totals and signatures."""

import pytest
import trio
from msgspec.structs import replace

from pear_uno.fsm.rules import make_rules
from pear_uno.room import reasons, wire
from pear_uno.swarm.keys import Identity
from pear_uno.table.commands import Deal
from pear_uno.table.log import entries
from pear_uno.table.log.fold import InvalidEntry, standing_after
from pear_uno.table.log.log import state_after
from pear_uno.table.log.signatures import check_results, sign
from pear_uno.table.log.state import SheetRow, Tally
from pear_uno.table.updates import Notice, Result, Scene
from tests.room.test_cheats import pad_the_score, rewriting, rig_up
from tests.room.world import finish, host_of, notices, quick_world

SHORT = make_rules("pear", cards=2)
MALLORY = Identity(bytes(32))


def identity_of(terminal):
    return terminal.session._peer.context.identity


def object_falsely(world, name):
    terminal = world.terminals[name]

    def outgoing(message, _):
        if not isinstance(message, wire.Testify):
            return message
        standing = standing_after(replace(terminal.scene.state, stage="scored"))
        return wire.Testify(sign(identity_of(terminal), standing, "move"))

    world.tampers[name].outgoing = outgoing


async def play(world, count):
    players = await world.deal(count)
    await finish(*players)
    return players


# Objections


async def test_a_hand_that_most_will_not_sign_scores_nothing_and_play_goes_on(
    nursery, autojump_clock
):
    world = quick_world(nursery, rules=SHORT, target=1)
    players = await world.deal(3)
    rig_up(world, "ann", pad_the_score)
    assert await finish(*players) == ["failed"] * 3
    for player in players:
        result, state = player.all(Result)[0], player.scene.state
        assert (result.void, result.points, result.champion) == (True, 0, None)
        assert (state.totals, state.sheet) == ((0, 0, 0), ())
        objections = {(said.name, said.finding) for said in notices(player, reasons.Objected)}
        assert objections == {("bob", "totals"), ("cat", "totals")}
        assert notices(player, reasons.HandIsVoid)
    world.tampers["ann"].outgoing = lambda message, _: message
    players[0].send(Deal())
    assert await finish(*players) == ["verified"] * 3
    assert sum(players[2].scene.state.totals) == players[2].all(Result)[1].points > 0


@pytest.mark.parametrize(("count", "void"), [(2, True), (3, False), (4, False)])
async def test_one_false_objection_voids_a_hand_only_between_two(
    nursery, autojump_clock, count, void
):
    world = quick_world(nursery, rules=SHORT)
    ann, *_ = players = await world.deal(count)
    object_falsely(world, "bob")
    await finish(*players)
    assert notices(ann, reasons.Objected) == [reasons.Objected("bob", "move")]
    assert [player.all(Result)[0].void for player in players] == [void] * count
    assert bool(sum(ann.scene.state.totals)) != void


async def test_a_guest_who_never_answers_delays_a_result_and_no_more(nursery, autojump_clock):
    world = quick_world(nursery, rules=SHORT)
    players = await world.deal(3)
    world.tampers["cat"].outgoing = lambda m, _: None if isinstance(m, wire.Testify) else m
    began = trio.current_time()
    assert await finish(*players) == ["verified"] * 3
    assert trio.current_time() - began < 5
    assert len(players[1].scene.state.signed[-1].signatures) == 2


# Hosts that lie as they reveal a result


def with_testimonies(change):
    return rewriting(
        entries.Revealed,
        lambda revealed, link: replace(revealed, testimonies=change(revealed.testimonies, link)),
    )


def guests_said(said):
    return lambda testimonies, _: {
        key: testimony if place == 0 else said(testimony)
        for place, (key, testimony) in enumerate(testimonies.items())
    }


LIES = {
    "signs alone": lambda testimonies, _: dict(list(testimonies.items())[:1]),
    "has no signatures": lambda *_: {},
    "forges signatures": guests_said(lambda said: replace(said, signature=bytes(64))),
    "forges objections": guests_said(lambda said: replace(said, objection="deck")),
}


@pytest.mark.parametrize("lie", LIES)
async def test_a_host_cannot_count_or_void_a_result_by_itself(nursery, autojump_clock, lie):
    world = quick_world(nursery, rules=SHORT)
    ann, bob, cat = await world.deal(3)
    world.tampers["ann"].outgoing = with_testimonies(LIES[lie])
    ann.autoplay()
    assert await finish(bob, cat) == ["verified"] * 2
    assert host_of(cat) == "bob" and notices(cat, reasons.HostSentJunk)
    assert not cat.all(Result)[0].void


async def test_a_host_that_keeps_a_result_from_the_audit_is_replaced(nursery, autojump_clock):
    world = quick_world(nursery, rules=SHORT)
    _, _, cat = players = await world.deal(3)

    def hide_the_result(message, _):
        entries_sent = message.entries if isinstance(message, wire.Append) else ()
        reveals = any(isinstance(entry.change, entries.Revealed) for entry in entries_sent)
        return replace(message, view=None) if reveals else message

    world.tampers["ann"].outgoing = hide_the_result
    for player in players:
        player.autoplay()
    await cat.until(lambda t: host_of(t) == "bob" and t.all(Result), within=15)


# Summaries


async def give_bob_a_forged_table(world, forge):
    """Ann cuts his link. When he calls again, a summary stands in for the entries that he lacks."""
    bob, tamper = world.terminals["bob"], world.tampers["ann"]

    def outgoing(message, _):
        if not isinstance(message, wire.Welcome):
            return message
        tamper.outgoing = lambda message, _: message
        state, last = state_after(message.entries), message.entries[-1]
        state = replace(state, history=replace(state.history, index=last.index - 1))
        return replace(message, entries=[replace(last, change=entries.Summary(forge(state)))])

    await trio.sleep(1)
    tamper.outgoing = outgoing
    tamper.incoming = lambda m, _: replace(m, history=None) if isinstance(m, wire.Hello) else m
    tamper.links[bob.player("bob").key].close()
    await trio.sleep(5)


def with_first_player(state, **changes):
    return replace(state, players=(replace(state.players[0], **changes), *state.players[1:]))


def with_points(state):
    return with_first_player(state, score=state.players[0].score + 400)


def with_last_result(state, change):
    return replace(state, room=replace(state.room, signed=(change(state.signed[-1]),)))


def with_points_in_the_standing(state):
    def pad(result):
        host = state.players[0]
        totals = result.standing.totals | {host.key: (host.score + 400, host.tally)}
        return replace(result, standing=replace(result.standing, totals=totals))

    return with_points(with_last_result(state, pad))


def signed_by_a_minority(state):
    state = replace(state, history=replace(state.history, results=(1,)))
    return with_last_result(
        state,
        lambda result: replace(result, signatures={state.host: result.signatures[state.host]}),
    )


def signed_by_an_outsider(state):
    def add(result):
        signature = sign(MALLORY, result.standing, None).signature
        return replace(result, signatures=result.signatures | {MALLORY.id: signature})

    state = replace(state, history=replace(state.history, results=(1,) * 4))
    return with_last_result(state, add)


FORGERIES = {
    "points": with_points,
    "points that claim to be signed": with_points_in_the_standing,
    "points from before signatures": lambda state: replace(
        with_points(state),
        room=replace(state.room, id=b"", signed=()),
        history=replace(state.history, results=()),
    ),
    "wins": lambda state: with_first_player(state, tally=Tally(9, 9)),
    "a player's key": lambda state: with_first_player(state, key=state.host[:32] + "0" * 32),
    "a row on the sheet": lambda state: replace(state, sheet=(SheetRow(1, ("ann",), 400),)),
    "a champion": lambda state: replace(state, champions=("ann",)),
    "a later result": lambda state: replace(state, hand=2),
    "a higher rank": lambda s: replace(s, history=replace(s.history, results=(1,) * 4)),
    "a minority's signatures": signed_by_a_minority,
    "an outsider's signature": signed_by_an_outsider,
}


async def test_no_part_of_a_signed_table_can_be_changed(nursery, autojump_clock):
    ann, *_ = await play(quick_world(nursery, rules=SHORT), 3)
    state = ann.scene.state
    check_results(state, None)
    for name, forge in FORGERIES.items():
        with pytest.raises(InvalidEntry):
            check_results(forge(state), state)
            pytest.fail(name)


@pytest.mark.parametrize("hands", [0, 1])
async def test_a_guest_refuses_a_summary_with_points_that_nobody_signed(
    nursery, autojump_clock, hands
):
    world = quick_world(nursery, rules=SHORT)
    ann, bob = await (play(world, 2) if hands else world.seat(2))
    await give_bob_a_forged_table(world, with_points)
    assert max(max(scene.state.totals) for scene in bob.all(Scene)) < 400
    ann.send(Deal())
    assert await finish(ann, bob) == ["verified"] * 2


async def test_a_target_that_is_changed_in_mid_hand_fails(nursery, autojump_clock):
    world = quick_world(nursery, rules=SHORT)
    ann, bob = await world.deal(2)
    await give_bob_a_forged_table(
        world, lambda state: replace(state, options=replace(state.options, target=9000))
    )
    await finish(ann, bob)
    assert (bob.all(Result)[0].reason, ann.all(Result)[0].void) == (
        reasons.RecordBreaksRules(),
        True,
    )


async def test_a_summary_cannot_put_chosen_cards_on_the_deck(nursery, autojump_clock):
    world = quick_world(nursery)
    _, bob = await world.deal(2)
    views = len(bob.all(Scene))
    await give_bob_a_forged_table(world, lambda s: replace(s, deal=replace(s.deal, top=("W14",))))
    assert len(bob.all(Scene)) > views
    assert not bob.session._peer._replica.state.deal.top


async def test_an_heir_survives_a_hand_that_has_a_seed_and_no_secrets(nursery, autojump_clock):
    world = quick_world(nursery, rules=SHORT)
    _, bob, cat = await world.deal(3)
    await give_bob_a_forged_table(
        world, lambda state: replace(state, deal=replace(state.deal, seed=bytes(32), box=b""))
    )
    await world.crash("ann")
    await cat.until(lambda t: host_of(t) == "bob")
    assert await finish(bob, cat) == ["verified"] * 2


# Hands that were missed


async def test_whoever_missed_hands_is_told_how_many_and_who_signed(nursery, autojump_clock):
    world = quick_world(nursery, rules=SHORT, target=1)
    ann, bob, cat = players = await play(world, 3)
    ann.send(Deal())
    await finish(*players)
    assert not cat.all(Notice), "neither a result nor a new match is news"
    await cat.quit()
    for _ in range(3):
        ann.send(Deal())
        await finish(ann, bob)
    for player in ann, bob:
        player.autoplay(None)
    ann.send(Deal())
    await ann.until(lambda t: t.scene.state.stage == "playing")
    cat = world.enter("cat")
    await cat.until(lambda t: notices(t, reasons.TotalsChanged), within=10)
    assert notices(cat, reasons.TotalsChanged) == [reasons.TotalsChanged(3, ("ann", "bob"))]
