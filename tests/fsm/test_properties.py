"""Whole hands of random legal moves, under every mix of rules and every number of players."""

import copy
from collections import Counter
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import COLOUR, COLOURS, points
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
from pear_uno.fsm.rules import make_rules
from pear_uno.fsm.view import view_of
from pear_uno.ui.words.reasons import explain
from tests.fsm.games import NAMES, every_mix

both_games = pytest.mark.parametrize("name", ["pear", "classic"])


def random_setups(name, rng):
    """One for each mix of house rules."""
    for rules, players in every_mix(name, rng):
        cards = rng.choice([1, 2, 3, 5, rules.max_cards(players)])
        rules = make_rules(name, rules.house, cards)
        yield Setup(rules, NAMES[:players], rng.randrange(players), rng.randbytes(32))


def random_step(hand, rng):
    steps = [
        Step(seat, move) for seat in range(len(hand.hands)) for move in legal_moves(hand, seat)
    ]
    plays = [step for step in steps if isinstance(step.move, Play)]
    return rng.choice(plays if plays and rng.random() < 0.8 else steps)


def any_move(hand, seat, rng):
    card = (
        rng.choice(hand.hands[seat] or [hand.top]) if rng.random() < 0.8 else rng.choice([*COLOUR])
    )
    colour, target = rng.choice([None, None, *COLOURS]), rng.choice([None] * 9 + [*range(10)])
    others = [Draw(), Pass(), Challenge(), Uno(), NameColour("G"), Catch(rng.randrange(10))]
    return rng.choice([Play(card), Play(card, colour, target), *others])


def state(hand):
    return repr(hand), hand.shuffler._shuffles


@both_games
def test_cards_are_conserved_and_there_is_always_a_move(name):
    rng = Random(name)
    for setup in random_setups(name, rng):
        hand = setup.deal()
        deck = sorted(hand.rules.deck)
        for _ in range(60):
            assert any(map(is_turn_action, legal_moves(hand, hand.turn)))
            step = random_step(hand, rng)
            apply(hand, step.seat, step.move)
            assert sorted(sum(hand.hands, hand.draw_pile + hand.discards)) == deck
            for seen in view_of(hand, hand.turn).seen:
                assert Counter(seen.cards) <= Counter(hand.hands[seen.seat])
            if outcome := hand.outcome:
                kept = sum(points(hand.hands[seat]) for seat in outcome.winners)
                assert outcome.points + kept == sum(map(points, hand.hands))
                assert len(outcome.winners) == 1 + ("teams" in setup.rules.house)
                break


@both_games
def test_the_chart_takes_listed_moves_and_any_other_changes_nothing(name):
    rng, phases = Random(name), Counter()
    for setup in random_setups(name, rng):
        game, players = Game(), len(setup.names)
        game.start()
        game.deal(setup)
        hand = game.hand
        while len(game.steps) < 6 and not hand.outcome:
            game.skip_waits()
            seat = rng.choice([hand.turn, rng.randrange(players)])
            legal, move = legal_moves(hand, seat), any_move(hand, seat, rng)
            assert len(set(legal)) == len(legal)
            assert [parse_move(format_move(each, NAMES), NAMES) for each in legal] == legal
            if move not in legal:
                before = state(hand), game.phase, len(game.steps)
                with pytest.raises(Refusal):
                    game.move(Step(seat, move))
                assert (state(hand), game.phase, len(game.steps)) == before
            game.move(random_step(hand, rng))
            phases[game.phase] += 1
        *_, replayed = replay(game.record)
        assert view_of(replayed, 0) == view_of(hand, 0)
    assert set(phases) == {"turn", "penalty_stack", "uno_window", "scoring"}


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
        return why.reason


@both_games
def test_no_view_or_refusal_depends_on_a_card_that_its_seat_may_not_see(name):
    rng = Random(name)
    for setup in random_setups(name, rng):
        hand, players = setup.deal(), len(setup.names)
        for _ in range(20):
            seat = rng.choice([hand.turn, None, rng.randrange(players)])
            twin = with_secrets_shuffled(hand, seat, rng)
            assert view_of(twin, seat) == view_of(hand, seat)
            if seat is not None:
                move = any_move(hand, seat, rng)
                assert refusal(twin, seat, move) == refusal(hand, seat, move)
            told, step = len(hand.events), random_step(hand, rng)
            apply(hand, step.seat, step.move)
            assert all(getattr(event, "card", hand.top) == hand.top for event in hand.events[told:])
            if hand.outcome:
                break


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
