from random import Random

import pytest

from pear_uno.bots.advice import why
from pear_uno.bots.advice.hints import hint, review, second_opinion
from pear_uno.bots.levels import take_turn
from pear_uno.fsm.cards import COLOUR
from pear_uno.fsm.game import Game, replay
from pear_uno.fsm.moves import Challenge, Play, format_move, parse_move
from pear_uno.fsm.record import Setup, Step
from pear_uno.fsm.rules import make_rules, parse_house
from pear_uno.fsm.shuffle import seed_from
from pear_uno.fsm.view import view_of
from pear_uno.ui.words.advice import explain_advice
from tests.bots.asking import position
from tests.fsm.games import NAMES, Laid


def said(advice):
    return advice and f"{format_move(advice.move, NAMES)}: {explain_advice(advice.reason, NAMES)}"


def instead_of(made, laid):
    return said(second_opinion(*position(laid), parse_move(made, NAMES)))


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("R1", "play R1: It is your last card"),
        ("R10 R3", "play R10 uno: It starts a run that plays out your whole hand"),
        ("G1 B2", "draw: No card in your hand fits"),
        ("R1 G2 B3", "play R1: It is the only card that you can play"),
        ("R1 W13 G2 G3 B4", "play R1: It saves your Wild for later"),
    ],
)
def test_a_hint_says_why(hand, words):
    rival = " ".join(f"Y{rank}" for rank in range(len(hand.split())))
    assert said(hint(*position(Laid(hand, rival, top="R5")))) == words


@pytest.mark.parametrize("kind", why.Why.__subclasses__())
def test_every_reason_has_a_sentence_that_gives_its_facts(kind):
    facts = {
        "seat": (1, "bob"),
        "colour": ("T", "teal"),
        "card": ("R10", "Red Skip"),
        "count": (3, "3"),
    }
    given = [facts[field] for field in kind.__struct_fields__]
    sentence = explain_advice(kind(*(value for value, _ in given)), NAMES)
    assert sentence and all(word in sentence for _, word in given)


def test_hints_on_a_penalty():
    laid = Laid("R12 R1 R2", "G12 Y2 Y3", top="R5", rules="pear").do("ann: play R12")
    assert said(hint(*position(laid))) == "play G12: It passes the penalty on"
    assert said(hint(*position(laid.do("bob: play G12")))).endswith("answers the penalty")
    laid = Laid("W14 G1 G2", "Y1 Y2 Y3", top="R5").do("ann: play W14 G")
    assert said(hint(*position(laid))) == "draw: ann probably played the wild honestly"


def test_a_hint_names_the_colour_that_a_rival_drew_on():
    laid = Laid("G1 G9 R8 G8 R3 G3", "Y9 Y8 Y2 Y3 Y4 Y6", top="G5", pile="B2 B4")
    laid.do(
        "ann: play G1", "bob: draw", "ann: play G9", "bob: play Y9", "ann: draw", "bob: play Y8"
    )
    assert said(hint(*position(laid))) == "play G8: bob probably holds no green"


def test_a_hint_names_the_partner_that_it_helps():
    hands = "G5 B5 G2 B2", "Y1 Y3 Y4 Y6", "B9 R3 R4 R6", "Y7 Y8 R7 R8"
    laid = Laid(*hands, top="R5", house="teams")
    del laid.hand.hands[2][1:]
    assert said(hint(*position(laid))) == "play B5: Your partner cat can follow it"


def test_the_reason_answers_the_move_that_was_made():
    laid = Laid("R1 R7 G2 B3", "Y1 Y2 Y3 Y4", top="R5", house="seven-zero")
    assert instead_of("draw", laid) == "play R1: It gets rid of a card"
    assert instead_of("play R7 bob", laid).endswith("would leave you a larger hand")
    assert instead_of("play R1", laid) is None
    del laid.hand.hands[1][1:]
    assert instead_of("play R1", laid) == "play R7 bob: It gets you bob's smaller hand"


def test_an_equal_move_is_not_marked():
    laid = Laid("G5 B5 Y1", "Y2 Y3 Y4", top="R5")
    assert instead_of("play G5", laid) is instead_of("play B5", laid) is None


def test_a_review_marks_the_steps_that_differ():
    laid = Laid("R1 R2 G3", "R3 Y2 Y3", top="R5", pile="B7")
    laid.do("ann: draw", "bob: play R3")
    assert [index for index, _ in review(laid.game.record)] == [0]
    laid = Laid("R1 G3", "R3 Y2", top="R5").do("ann: play R1")
    assert [(index, said(advice)) for index, advice in review(laid.game.record)] == [
        (0, "play R1 uno: Call UNO as you play down to one card")
    ]


def played_by(level, name, house, players, seed):
    game, rng = Game(), Random(seed)
    game.start()
    game.deal(Setup(make_rules(name, parse_house(house)), NAMES[:players], 0, seed_from(seed)))
    while not (hand := game.hand).outcome:
        game.skip_waits()
        move = take_turn(level, view_of(hand, hand.turn), hand.events, rng)
        game.move(Step(hand.turn, move))
    return game.record


tables = pytest.mark.parametrize(
    "table",
    [
        ("classic", "", 2),
        ("classic", "teams mixed-stacking", 6),
        ("pear", "seven-zero draw-to-match", 3),
        ("pear", "teams forced-play no-call", 4),
        ("flip", "multiples", 2),
        ("no-mercy", "places", 3),
    ],
)


@tables
def test_hard_finds_no_fault_with_its_own_cards(table):
    for seed in range(2):
        record = played_by("hard", *table, seed)
        for index, advice in review(record):
            assert Challenge() in (advice.move, record.steps[index].move)


@tables
def test_a_hint_is_hards_own_move_and_what_it_says_of_the_cards_is_true(table):
    marks = []
    for seed in range(2):
        record = played_by("easy", *table, seed)
        marks += [said(advice) for _, advice in review(record)]
        for hand in replay(record):
            if hand.outcome:
                break
            view = view_of(hand, hand.turn)
            move, reason = advice = hint(view, hand.events)
            assert said(advice)
            if Challenge() not in view.legal:
                assert move == take_turn("hard", view, hand.events, Random(0))
            match reason:
                case why.SavesCard(card):
                    assert card in view.hand and card != getattr(move, "card", None)
                case why.OnlyCardThatFits():
                    assert {m.card for m in view.legal if isinstance(m, Play)} == {move.card}
                case why.HoldsMoreOfColour(colour):
                    assert any(COLOUR[card] == colour for card in view.hand)
                case why.ShedsSeveral(count):
                    assert len(view.hand) - len(view.hand_after(move.card)) == count > 1
                case why.RivalMayLack(seat):
                    assert seat not in view.rules.side_of(view.seat, len(view.counts))
    assert marks and all(marks)
