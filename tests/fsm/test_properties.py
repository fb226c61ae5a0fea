"""Whole hands of random legal moves, in every game, with mixes of house rules."""

import copy
from collections import Counter
from itertools import chain
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import ALL_COLOURS, COLOUR
from pear_uno.fsm.effects import apply
from pear_uno.fsm.game import Game, replay
from pear_uno.fsm.legal import check, legal_moves
from pear_uno.fsm.moves import (
    Catch,
    Challenge,
    Draw,
    NameColour,
    Pass,
    Play,
    Uno,
    format_move,
    is_turn_action,
    parse_move,
)
from pear_uno.fsm.record import Setup, Step
from pear_uno.fsm.rules import RULES_NAMES, make_rules
from pear_uno.fsm.view import View, view_of
from pear_uno.ui.model.news import Happened
from pear_uno.ui.words.events import describe
from pear_uno.ui.words.reasons import explain
from tests.fsm.games import NAMES, mixes, random_step

every_game = pytest.mark.parametrize("name", RULES_NAMES)


def random_setups(name, rng, count):
    for rules, players in mixes(name, rng, count):
        cards = rng.choice([1, 2, 3, 5, 7, rules.max_cards(players)])
        rules = make_rules(name, rules.house, cards)
        yield Setup(rules, NAMES[:players], rng.randrange(players), rng.randbytes(32))


def any_move(hand, seat, rng):
    card = (
        rng.choice(hand.hands[seat] or [hand.top]) if rng.random() < 0.8 else rng.choice([*COLOUR])
    )
    colour, target = rng.choice([None] * 6 + [*ALL_COLOURS]), rng.choice([None] * 9 + [*range(10)])
    others = [
        Draw(),
        Pass(),
        Challenge(),
        Uno(),
        NameColour(rng.choice("GP")),
        Catch(rng.randrange(10)),
    ]
    return rng.choice([Play(card), Play(card, colour, target), *others])


def state(hand):
    return repr(hand), hand.shuffler._shuffles


def all_cards(layout):
    return [*chain(*layout.hands), *layout.draw_pile, *layout.discards]


def whole_cards(hand):
    """Each as its light face and its dark one, which must never part."""
    if not hand.backs:
        return sorted(all_cards(hand))
    light, dark = (hand, hand.backs) if hand.side == "light" else (hand.backs, hand)
    return sorted(zip(all_cards(light), all_cards(dark), strict=True))


@every_game
def test_every_hand_ends_with_no_card_made_or_lost(name):
    rng = Random(name)
    for setup in random_setups(name, rng, 60):
        hand, rules = setup.deal(), setup.rules
        assert sorted(all_cards(hand)) == sorted(rules.deck)
        dealt = whole_cards(hand)
        while not hand.outcome:
            assert hand.actions < 20_000
            assert any(map(is_turn_action, legal_moves(hand, hand.turn)))
            step = random_step(hand, rng)
            apply(hand, step.seat, step.move)
            if hand.actions < 40 or hand.outcome:
                assert whole_cards(hand) == dealt
                assert hand.colour is None or hand.colour in hand.colours
                assert max(map(len, hand.hands)) < (rules.edition.out_at or 999)
                for seen in view_of(hand, hand.turn).seen:
                    assert Counter(seen.cards) <= Counter(hand.hands[seen.seat])
        outcome, seats = hand.outcome, list(range(len(setup.names)))
        rivals = [seat for seat in seats if seat not in outcome.winners]
        assert outcome.points == sum(outcome.worth[seat] for seat in rivals)
        assert len(outcome.winners) == (2 if "teams" in rules.house else 1)
        assert sorted(outcome.places) == (seats if "places" in rules.house else [])
        assert outcome.places[:1] in ((), (outcome.winner,))


@every_game
def test_the_chart_takes_listed_moves_and_any_other_changes_nothing(name):
    rng, phases = Random(name), Counter()
    for setup in random_setups(name, rng, 40):
        game, players = Game(), len(setup.names)
        game.start()
        game.deal(setup)
        hand = game.hand
        while len(game.steps) < 20 and not hand.outcome:
            game.skip_waits()
            seat = rng.choice([hand.turn, rng.randrange(players)])
            legal, move = legal_moves(hand, seat), any_move(hand, seat, rng)
            assert len(set(legal)) == len(legal)
            assert [parse_move(format_move(each, NAMES), NAMES) for each in legal] == [*legal]
            if move not in legal:
                before = state(hand), game.phase, len(game.steps)
                with pytest.raises(Refusal):
                    game.move(Step(seat, move))
                assert (state(hand), game.phase, len(game.steps)) == before
            assert game.view(seat).legal == legal
            game.move(random_step(hand, rng))
            phases[game.phase] += 1
        *_, replayed = replay(game.record)
        assert view_of(replayed, 0) == view_of(hand, 0)
    assert set(phases) == {"turn", "penalty_stack", "uno_window", "scoring"}


def with_backs_shuffled(backs, seat, rng):
    """A seat sees which backs the others hold, in no order, and the one on the draw pile."""
    twin = copy.deepcopy(backs)
    hidden = [*(twin.hands if seat is None else [twin.hands[seat]]), twin.discards]
    unseen = [*chain(*hidden), *twin.draw_pile[:-1]]
    rng.shuffle(unseen)
    for cards in hidden:
        cards[:] = [unseen.pop() for _ in cards]
    twin.draw_pile[:-1] = unseen
    for held in twin.hands:
        rng.shuffle(held)
    return twin


def with_secrets_shuffled(hand, seat, rng):
    """A hand that differs only in cards that `seat` may not see."""
    twin = copy.copy(hand)
    side = () if seat is None else hand.rules.side_of(seat, len(hand.hands))
    others = [other for other in range(len(hand.hands)) if other not in side]
    unseen = sum((hand.hands[other] for other in others), hand.draw_pile[:])
    rng.shuffle(unseen)
    twin.hands = [
        held if other in side else [unseen.pop() for _ in held]
        for other, held in enumerate(hand.hands)
    ]
    twin.draw_pile = unseen
    if hand.backs:
        twin.backs = with_backs_shuffled(hand.backs, seat, rng)
    twin.fresh = {seat: hand.fresh[seat]} if seat in hand.fresh else {}
    twin.shown = {seat: hand.shown[seat]} if seat in hand.shown else {}
    twin.seen = {holder: {seat: by[seat]} for holder, by in hand.seen.items() if seat in by}
    if hand.drawn and hand.turn != seat:
        twin.drawn = rng.choice(twin.hands[hand.turn])
    if hand.evidence:
        twin.evidence = msgspec.structs.replace(hand.evidence, cards=(), guilty=rng.random() < 0.5)
    return twin


def refusal(hand, seat, move):
    try:
        check(hand, seat, move)
    except Refusal as why:
        return explain(why.reason)


@every_game
def test_no_view_or_refusal_depends_on_a_card_that_its_seat_may_not_see(name):
    rng = Random(name)
    for setup in random_setups(name, rng, 40):
        hand, players = setup.deal(), len(setup.names)
        for _ in range(30):
            seat = rng.choice([hand.turn, None, rng.randrange(players)])
            twin = with_secrets_shuffled(hand, seat, rng)
            view = view_of(hand, seat)
            assert view_of(twin, seat) == view
            assert view.public() == view_of(hand, None)
            assert msgspec.msgpack.decode(msgspec.msgpack.encode(view), type=View) == view
            assert view.is_consistent()
            if seat is not None:
                move = any_move(hand, seat, rng)
                assert refusal(twin, seat, move) == refusal(hand, seat, move)
            told, step = len(hand.events), random_step(hand, rng)
            apply(hand, step.seat, step.move)
            for event in hand.events[told:]:
                assert getattr(event, "card", hand.top) in (
                    hand.top,
                    getattr(step.move, "card", ""),
                )
                assert str(describe(Happened(event, NAMES, seat)))
            if hand.outcome:
                break


@every_game
def test_a_forgotten_call_changes_nobodys_turn_moves(name):
    rng, lapses = Random(name), 0
    for rules, players in mixes(name, rng, 40):
        rules = make_rules(name, set(rules.house) - {"no-call"}, cards=2)
        setup = Setup(rules, NAMES[:players], 0, rng.randbytes(32))
        silent, calling = Game(), Game()
        for game in (silent, calling):
            game.start()
            game.deal(setup)
        seat, move, _ = msgspec.structs.astuple(random_step(silent.hand, rng))
        if isinstance(move, Play):
            silent.move(Step(seat, move))
            calling.move(Step(seat, msgspec.structs.replace(move, uno=True)))
            lapses += silent.phase == "uno_window"
            for seat in range(players):
                assert silent.view(seat).turn_moves == calling.view(seat).legal
    assert lapses > 5


WORDS = st.sampled_from(["play", "R7", "w14", "g", "uno", "catch", "ann", "colour", "draw", "\x1b"])


@given(st.text() | st.lists(WORDS).map(" ".join))
def test_any_text_is_a_move_or_a_printable_refusal(text):
    try:
        move = parse_move(text, NAMES)
    except Refusal as why:
        assert explain(why.reason).isprintable() or not text.isascii()
    else:
        assert parse_move(format_move(move, NAMES), NAMES) == move


def test_moves_as_people_type_them():
    assert parse_move("  PLAY  w14 Green  UNO\r\n", NAMES) == Play("W14", "G", uno=True)
    assert parse_move("catch ANN  2", ("ann", "ann 2")) == Catch(1)
    assert parse_move("play R7 uno", ("ann", "uno")) == Play("R7", target=1)
    assert parse_move("play R7 uno uno", ("ann", "uno")) == Play("R7", target=1, uno=True)
