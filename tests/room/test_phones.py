"""Phones as seats of a host's peer and of a guest's."""

import pytest
import trio
from msgspec.structs import replace

from pear_uno.fsm.moves import Draw
from pear_uno.fsm.rules import make_rules
from pear_uno.room import reasons, wire
from pear_uno.table.commands import Admit, Deal, Ready, Remove, ReplaceHost, Say
from pear_uno.table.updates import Notice, Result, RoomStatus, Said, Scene
from tests.room.world import finish, host_of, quick_world, totals
from tests.table.terminals import Terminal

SHORT = make_rules("classic", cards=2)
LONG = make_rules("classic", cards=6)


def scan(nursery, laptop, name, **options):
    return Terminal(nursery, laptop.session.seat(name.encode(), name, **options))


async def seated(nursery, laptop, name):
    phone = scan(nursery, laptop, name)
    await phone.until(lambda t: t.scene.seat is not None, within=5)
    return phone


async def party(nursery, laptops=2, rules=SHORT):
    """Pia is on Ann's laptop, and Quin on Bob's."""
    world = quick_world(nursery, rules=rules)
    peers = await world.seat(laptops)
    phones = [await seated(nursery, peers[0], "pia"), await seated(nursery, peers[1], "quin")]
    return world, [*peers, *phones]


async def deal(players):
    players[0].send(Deal())
    for player in players:
        await player.until(lambda t: t.view and not t.view.outcome)


async def test_phones_play_and_talk_but_neither_vote_nor_shuffle_nor_sign(nursery, autojump_clock):
    _, players = await party(nursery)
    ann, bob, pia, quin = players
    quin.send(Say("hi"))
    for player in players:
        player.send(Ready())
    assert await finish(*players) == ["verified"] * 4
    assert all(player.all(Said) == [Said("quin", "hi")] for player in players)
    state = ann.scene.state
    peers = {ann.player("ann").key, ann.player("bob").key}
    assert set(state.voters) == set(state.signed[-1].signatures) == peers
    assert list(state.deal.commitments) == [bob.scene.seat]
    for phone in pia, quin:
        assert {scene.view.seat for scene in phone.all(Scene) if scene.view} == {phone.scene.seat}
        assert {status.room for status in phone.all(RoomStatus)} == {""}
    for command in Deal(), ReplaceHost():
        pia.send(command)
        assert await pia.refusal() == "That can be done only at a terminal"


async def test_a_move_is_one_message_for_a_link_however_many_phones_it_has(nursery, autojump_clock):
    world, players = await party(nursery, rules=LONG)
    ann, bob, *_ = players
    players += [await seated(nursery, bob, name) for name in ("rex", "sam")]
    await deal(players)
    sent = []
    world.tampers["ann"].outgoing = lambda message, _: sent.append(message) or message
    mover = next(player for player in players if player.scene.seat == ann.view.turn)
    mover.act(f"{ann.scene.state.names[ann.view.turn]}: draw")
    await trio.sleep(1)
    assert [(len(m.entries), len(m.view.phones)) for m in sent] == [(1, 3)]


@pytest.mark.parametrize("lost", ["ann", "bob"])
async def test_cards_outlast_a_restart_of_the_laptop_and_a_new_host(nursery, autojump_clock, lost):
    world, players = await party(nursery, laptops=3, rules=LONG)
    await deal(players)
    laptop = ("ann", "bob").index(lost)
    name, cards = ("pia", "quin")[laptop], [player.view.hand for player in players]
    await world.crash(lost)
    await players[3 + laptop].done.wait()
    await players[2].until(lambda t: t.player(name).presence == "away" and not t.scene.paused)
    players[laptop] = world.enter(lost)
    players[3 + laptop] = scan(nursery, players[laptop], name)
    for player in players:
        await player.until(lambda t: t.view and t.player(name).presence == "here", within=10)
    assert [player.view.hand for player in players[2:]] == cards[2:]
    assert await finish(*players) == ["verified"] * 5


async def test_a_laptop_that_quits_takes_its_phones_and_their_points_wait(nursery, autojump_clock):
    world, players = await party(nursery)
    ann, bob, _, quin = players
    while not totals(ann)["quin"]:
        await deal(players)
        await finish(*players)
    points = totals(ann)["quin"]
    await bob.quit()
    await quin.done.wait()
    assert quin.failure is None and ann.player("quin").presence == "left"
    await ann.quit()
    ann, bob = world.enter("ann", reopen="always"), world.enter("bob")
    quin = scan(nursery, bob, "quin")
    await quin.until(lambda t: t.scene.seat is not None and not t.scene.paused, within=30)
    assert quin.scene.players[quin.scene.seat].score == points


async def test_a_silent_phone_is_away_only_once_the_table_waits_for_it(nursery, autojump_clock):
    _, players = await party(nursery, rules=LONG)
    ann, *_, quin = players
    quin.session.set_silent(True)
    await trio.sleep(60)
    assert ann.player("quin").presence == "here"
    await deal(players)
    for player in players[:-1]:
        player.autoplay()
    await ann.until(lambda t: t.player("quin").presence == "away")
    assert ann.view.turn == quin.scene.seat
    for player in players:
        player.policy = None
    assert 19 < await ann.until(lambda t: t.player("quin").covered) < 21
    quin.session.set_silent(False)
    await ann.until(lambda t: not t.player("quin").covered, within=1)
    assert await finish(*players) == ["verified"] * 4


async def test_a_phone_knocks_leaves_and_is_removed_like_any_guest(nursery, autojump_clock):
    _, players = await party(nursery)
    ann, bob, pia, quin = players
    far = scan(nursery, bob, "tess", from_afar=True)
    await ann.until(lambda t: t.scene.knocking == ("tess",))
    await trio.sleep(1)
    assert (far.scene, far.status.host) == (None, "ann")
    assert far.status.check_words == ann.scene.check_words["tess"]
    ann.send(Admit("tess"))
    await far.until(lambda t: t.scene.seat == 4 and t.status.stage == "connected")
    await pia.quit()
    ann.send(Remove("tess"))
    await far.done.wait()
    assert far.failure == "The host removed you from this room"
    assert ann.scene.state.names == ("ann", "bob", "quin") and not bob.done.is_set()
    ann.send(Remove("bob"))
    await quin.done.wait()
    assert ann.scene.state.names == ("ann",)


async def test_no_peer_can_move_for_anothers_phone(nursery, autojump_clock):
    world, players = await party(nursery, rules=LONG)
    ann, _, pia, _ = players
    await deal(players)
    for player in players:
        player.autoplay(
            lambda view: (
                Draw()
                if Draw() in view.legal
                else view.legal[-1]
                if view.turn == view.seat
                else None
            )
        )
    pia.policy = None
    await ann.until(lambda t: t.view.turn == pia.scene.seat)
    steps, link = ann.scene.steps, world.tampers["bob"].links[ann.scene.state.host]
    link.inject(wire.FromPhone(b"pia", wire.PhoneHello("pia")))
    link.inject(wire.FromPhone(b"pia", wire.Propose(Draw(), ann.scene.stamp)))
    await trio.sleep(1)
    assert (ann.scene.steps, ann.scene.knocking) == (steps, ("pia 2",))


async def test_a_false_card_on_a_phone_fails_its_peers_audit(nursery, autojump_clock):
    world, players = await party(nursery, laptops=3)

    def swap(message, _):
        seat_view = message.view if isinstance(message, wire.Append) else None
        if not (seat_view and (view := seat_view.phones.get(b"quin"))):
            return message
        phones = {b"quin": replace(view, draw_pile=view.draw_pile + 1)}
        return replace(message, view=replace(seat_view, phones=phones))

    world.tampers["ann"].outgoing = swap
    await deal(players)
    assert await finish(*players) == ["failed"] * 5
    assert players[-1].all(Result)[0].reason == reasons.ShownFalseCards()
    assert Notice(reasons.Objected("bob", "cards"), True) in players[2].all(Notice)


async def test_a_busy_phone_does_not_cost_its_laptop_the_link(nursery, autojump_clock):
    _, (ann, bob, _, quin) = await party(nursery)
    crowd = [scan(nursery, bob, f"p{number}") for number in range(wire.MAX_PHONES)]
    await trio.sleep(1)
    assert [phone.failure for phone in crowd].count(
        "Too many phones are joining through this computer"
    ) == 1
    for phone in quin, *crowd:
        for _ in range(100):
            phone.send(Say("hi"))
            phone.send(Ready())
    await trio.sleep(1)
    assert "reconnecting" not in {status.stage for status in bob.all(RoomStatus)}
    assert all(
        scene.players[1].presence == "here" for scene in ann.all(Scene) if len(scene.players) > 1
    )
    assert host_of(quin) == "ann"
