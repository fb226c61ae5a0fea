"""Whole hands of random legal moves, under every mix of rules and every number of players."""

import copy
from collections import Counter
from itertools import combinations
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import COLOUR, COLOURS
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
from pear_uno.fsm.rules import HOUSE_RULES, make_rules
from pear_uno.fsm.view import view_of
from pear_uno.ui.words.reasons import explain
from tests.fsm.games import NAMES

MIXES = [mix for size in range(8) for mix in combinations(HOUSE_RULES, size)]
TABLES = [("pear", n) for n in range(2, 5)] + [("classic", n) for n in range(2, 11)]


def random_setup(name, players, house, rng):
    cards = rng.choice([1, 2, 3, 5, make_rules(name).max_cards(players)])
    rules = make_rules(name, house, cards)
    return Setup(rules, NAMES[:players], rng.randrange(players), rng.randbytes(32))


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


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_cards_are_conserved_and_there_is_always_a_move(name, players):
    """U4, and "any mix leaves a legal move"."""
    rng = Random(f"{name}{players}")
    for house in MIXES:
        hand = random_setup(name, players, house, rng).deal()
        deck = sorted(hand.rules.deck)
        for _ in range(60):
            assert any(map(is_turn_action, legal_moves(hand, hand.turn)))
            step = random_step(hand, rng)
            apply(hand, step.seat, step.move)
            assert sorted(sum(hand.hands, hand.draw_pile + hand.discards)) == deck
            if hand.outcome:
                break


@pytest.mark.parametrize("name", ["pear", "classic"])
def test_the_chart_takes_listed_moves_and_any_other_changes_nothing(name):
    rng, phases = Random(name), Counter()
    for house in MIXES:
        players = rng.randint(2, make_rules(name).max_players)
        game = Game()
        game.start()
        game.deal(random_setup(name, players, house, rng))
        hand = game.hand
        while len(game.steps) < 25 and not hand.outcome:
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
    others = [other for other in range(len(hand.hands)) if other != seat]
    unseen = sum((hand.hands[other] for other in others), hand.draw_pile[:])
    rng.shuffle(unseen)
    twin.hands = [
        held if other == seat else [unseen.pop() for _ in held]
        for other, held in enumerate(hand.hands)
    ]
    twin.draw_pile = unseen
    twin.fresh = {seat: hand.fresh[seat]} if seat in hand.fresh else {}
    twin.shown = {seat: hand.shown[seat]} if seat in hand.shown else {}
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


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_no_view_or_refusal_depends_on_a_card_that_its_seat_may_not_see(name, players):
    rng = Random(f"{name}{players}")
    for house in MIXES:
        hand = random_setup(name, players, house, rng).deal()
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
