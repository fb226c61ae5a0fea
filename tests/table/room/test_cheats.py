"""Rigged hosts and cheating guests."""

from unittest.mock import Mock

import msgspec
import pytest
import trio
from msgspec.structs import replace

from pear_uno.fsm.game import Game
from pear_uno.fsm.moves import Draw, Play
from pear_uno.fsm.record import Step
from pear_uno.fsm.rules import make_rules
from pear_uno.table import saves
from pear_uno.table.commands import CarryOn, Deal
from pear_uno.table.room import dealer, wire
from pear_uno.table.room.audit import Audit
from pear_uno.table.room.dealer import Dealer
from pear_uno.table.room.door import Visitor
from pear_uno.table.room.share import Share
from pear_uno.table.state import Player
from pear_uno.table.table import Table
from pear_uno.table.updates import Result, Said, Scene
from tests.table.room.world import World, finish, host_of, table_of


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
            self.state = self.state.with_player(0, score=9999)

    patch.setattr(Table, "_after_move", after_move)


def tell_two_stories(patch):
    """Each record passes by itself: they differ in a call that counts for nothing."""

    def send(self, message, honest=Visitor.send):
        if self.name == "bob" and isinstance(message, wire.Show) and message.opening:
            record = message.opening.record
            steps = list(record.steps)
            at = next(n for n, s in enumerate(steps) if s.seat != 1 and isinstance(s.move, Play))
            steps[at] = replace(steps[at], move=replace(steps[at].move, uno=False))
            opening = replace(message.opening, record=replace(record, steps=tuple(steps)))
            message = replace(message, opening=opening)
        honest(self, message)

    patch.setattr(Visitor, "send", send)


def have_the_last_word_through_a_made_up_seat(patch):
    def deal(self, _, now, shares, honest=Table.deal):
        shares.guests[0] = bytes(32)  # Chosen with the others' shares in hand.
        honest(self, shares.seed, now, (), shares)

    patch.setattr(Table, "deal", deal)


def rewrite_shows(patch, rewrite):
    def send(self, message, honest=Visitor.send):
        if message := rewrite(message) if isinstance(message, wire.Show) else message:
            honest(self, message)

    patch.setattr(Visitor, "send", send)


def ask_for_no_shares(patch):
    rewrite_shows(patch, lambda show: show if show.scene.phase != "deal" else None)
    patch.setattr(dealer, "SHARE_PATIENCE", 0)
    patch.setattr(Dealer, "_drop", lambda *_: None)


def hide_a_bots_moves(patch):
    def act(self, seat, move, stamp, now, honest=Table.act):
        if seat != 1:
            return honest(self, seat, move, stamp, now)
        self.update(self.state.with_player(1, covered=True), now)
        self.state = self.state.with_player(1, covered=False)
        return self._make(Step(seat, move, covered=True), now) if stamp == self.stamp else None

    def rewrite(show):
        none = (0,) * len(show.scene.covered_moves)
        return replace(show, scene=replace(show.scene, covered_moves=none))

    patch.setattr(Table, "act", act)
    rewrite_shows(patch, rewrite)


def hide_legal_moves(patch):
    def rewrite(show):
        views = tuple(replace(view, legal=view.legal[:1]) for view in show.scene.views)
        return replace(show, scene=replace(show.scene, views=views))

    rewrite_shows(patch, rewrite)


def pad_the_score_before_the_deal(patch):
    def start(self, state, now, honest=Table.start):
        honest(self, state.with_player(0, score=9999), now)

    patch.setattr(Table, "start", start)


RIGS = {
    have_the_last_word_through_a_made_up_seat: "changed the shares",
    ask_for_no_shares: "left your share out",
    hide_a_bots_moves: "hid moves that a bot made",
    hide_legal_moves: "shown cards or moves",
    pad_the_score_before_the_deal: "totals between hands",
    stack_the_deck: "not shuffled from",
    leave_out_a_share: "changed the shares",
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
    players = await World(nursery, rules=make_rules("pear", cards=9)).deal(4)
    assert (await finish(*players))[1:] == ["failed"] * 3
    assert any(RIGS[rig] in guest.all(Result)[0].reason for guest in players[1:])


@pytest.mark.parametrize("cuts_the_link", [False, True])
async def test_a_host_cannot_hide_that_it_dealt_again(nursery, autojump_clock, cuts_the_link):
    ann, bob = await World(nursery).deal(2)
    if cuts_the_link:
        ann.session._stay.role._door.inside[0].link.close()
        await bob.until(lambda t: t.status.stage == "reconnecting")
    table_of(ann).game = Game()
    ann.send(Deal())
    await bob.until(lambda t: t.scene.state.hand == 2)
    assert (ann.scene.state.abandoned, bob.scene.state.abandoned) == (0, 1)


async def test_a_pledge_used_again_gives_another_deal(nursery, autojump_clock, monkeypatch):
    monkeypatch.setattr(dealer, "secrets", Mock(token_bytes=bytes, randbelow=lambda _: 0))
    shares = []
    for _ in range(2):
        ann, bob = await World(nursery).deal(2)
        shares.append(ann.session._stay.role._dealer._shares)
        await bob.quit()
        await ann.quit()
    assert shares[0].pledge == shares[1].pledge and shares[0].seed != shares[1].seed


async def test_a_share_that_is_held_back_abandons_the_deal(nursery, autojump_clock, monkeypatch):
    def answer(self, seals, honest=Share.answer):
        return None if seals and self._seat == 2 else honest(self, seals)

    monkeypatch.setattr(Share, "answer", answer)
    ann, bob, _ = await World(nursery).deal(3)
    assert ann.scene.state.abandoned == bob.scene.state.abandoned == 1


async def test_a_guest_cannot_use_up_the_term_numbers(nursery, autojump_clock, monkeypatch):
    ann, bob, cat = await World(nursery).deal(3)
    claim = wire.About(ann.scene.state.room.id, term=2**48 - 1, hosting=True)
    monkeypatch.setattr(cat.session._stay.role, "about", lambda: claim)
    assert await finish(ann, bob, cat) == ["verified"] * 3
    assert bob.scene.state.room.term == 1


@pytest.mark.parametrize("poison", ["another seat", "last number"])
async def test_an_heir_inherits_no_nonsense(nursery, autojump_clock, poison):
    ann, bob = await World(nursery).deal(2)
    await finish(ann, bob)
    scene, host = bob.scene, ann.session._stay.role
    if poison == "last number":
        scene = replace(scene, seq=2**48 - 1)
    else:
        (view,), players = scene.views, (*scene.players, Player("x", level="easy"))
        outcome = replace(view.outcome, leftovers=(*view.outcome.leftovers, ()))
        view = replace(view, counts=(*view.counts, 0), outcome=outcome)
        state = replace(scene.state, players=players)
        scene = replace(scene, state=state, views=(view,), covered_moves=(0, 0, 0))
    host._door.inside[0].send(wire.Show(scene, host._dealer.pledge))
    await ann.quit()
    await bob.until(lambda t: t.status.missing)
    bob.send(CarryOn())
    await bob.until(lambda t: host_of(t) == "bob")
    await bob.quit()
    assert saves.last_hosted(bob.player("bob").key).state.names == ("ann", "bob")


async def test_a_guest_hears_only_so_much_of_a_hosts_flood(nursery, autojump_clock):
    ann, bob = await World(nursery).seat(2)
    for _ in range(1000):
        ann.session._stay.role._door.inside[0].send(wire.Chat("x", "ann"))
    await trio.sleep(1)
    assert 100 < len(bob.all(Said)) <= 160


async def test_a_latecomer_fails_the_record_of_a_smaller_table(nursery, autojump_clock):
    ann, _, cat = players = await World(nursery).deal(3)
    await finish(*players)
    opening = ann.session._stay.role._dealer.opening
    setup = replace(opening.record.setup, names=("ann", "bob"), dealer=0)
    forged = replace(opening, record=replace(opening.record, setup=setup))
    audit = Audit(opening.shares.pledge, cat.scene, on_time=False)
    for scene in cat.all(Scene):
        audit.saw(scene)
    assert audit.judge(cat.scene, forged)[0] == "failed"
