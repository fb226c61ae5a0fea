from collections import Counter

import pytest

from pear_uno.fsm.cards import FACE
from pear_uno.fsm.deal import deal
from pear_uno.fsm.events import Flipped
from pear_uno.fsm.rules import make_rules, parse_deck
from pear_uno.fsm.shuffle import seed_from
from tests.fsm.games import Laid, refused
from tests.problems import says

FLIP = make_rules("flip")


def flip(*hands, **table):
    return Laid(*hands, rules="flip", **table)


def in_the_dark(*hands, top, pile="", house=""):
    """As `Laid`, by dark faces."""
    light = iter(card for card in FLIP.deck if FACE[card].is_number)
    laid = [
        " ".join(f"{next(light)}/{card}" for card in part.split()) for part in (*hands, top, pile)
    ]
    game = flip(*laid[:-2], top=laid[-2], pile=laid[-1], house=house)
    hand = game.hand
    hand.turn_over()
    hand.draw_pile.reverse()
    hand.backs.draw_pile.reverse()
    hand.side, hand.colour = "dark", top[0]
    return game


def test_the_deck_and_its_points():
    numbers = dict.fromkeys(range(1, 10), 8)
    light, dark = (Counter(FACE[card].rank for card in side.cards) for side in FLIP.edition.sides)
    assert light == numbers | {22: 8, 10: 8, 11: 8, 23: 8, 13: 4, 24: 4}
    assert dark == numbers | {25: 8, 16: 8, 11: 8, 23: 8, 13: 4, 26: 4}
    cards = ["P7", "R22", "T25", "G10", "O11", "B23", "V16", "W13", "W24", "W26"]
    assert [FLIP.points([card]) for card in cards] == [7, 10, 20, 20, 20, 20, 30, 40, 50, 60]


def test_faces_are_paired_anew_for_each_hand():
    hands = (deal(FLIP, 2, 1, seed_from(seed), ["R5"]) for seed in range(20))
    assert len({hand.backs.hands[0][0] for hand in hands}) > 10


def test_you_see_the_backs_of_the_others_and_of_the_pile_and_never_your_own():
    game = flip("R1/V9 R2/P1", "Y1/O2 Y2/P3", top="R5/T5", pile="G1/T7")
    assert game.view("ann").backs == ((), ("P3", "O2"))
    assert game.view("bob").backs == (("P1", "V9"), ())
    assert game.view(None).backs == ()
    assert game.view("ann").draw_back == game.view(None).draw_back == "T7"


def test_a_flip_turns_over_the_hands_and_both_piles():
    game = flip("R1/P1 R23/P2 G3/O3", "R2/T2 Y2/V4 Y3/V6", top="R5/T5")
    game.do("ann: play R1", "bob: play R2")
    bottom = game.hand.backs.draw_pile[0]
    game.do("ann: play R23 uno")
    view = game.view("bob")
    assert (view.side, view.top, view.colour, view.colours) == ("dark", "T5", "T", tuple("PTOV"))
    assert (view.hand, view.backs[0], game.turn) == (("V4", "V6"), ("G3",), "bob")
    assert Flipped("dark", "T5") in game.hand.events
    assert game.do("bob: draw").view("bob").fresh == (bottom,)


def test_a_second_flip_uncovers_the_first():
    game = flip("R23/P2 G3/O3 G4/O4", "R2/T23 Y2/V4 Y3/V6", top="R5/T5")
    view = game.do("ann: play R23", "bob: play T23").view("ann")
    assert (view.side, view.top, view.hand, game.turn) == ("light", "R23", ("G3", "G4"), "ann")


@pytest.mark.parametrize("uncovered", ["T25", "T16", "T11", "T23"])
def test_an_uncovered_action_card_does_nothing(uncovered):
    game = flip("R23 G1 G2", "Y1 Y2 Y3", "B1 B2 B3", top=f"R5/{uncovered}").do("ann: play R23")
    assert (game.turn, game.counts, game.phase, game.hand.side) == (
        "bob",
        [2, 3, 3],
        "turn",
        "dark",
    )


def test_whoever_uncovers_a_wild_names_its_colour_and_nobody_draws():
    game = flip("R23 G1 G2", "Y1 Y2 Y3", top="R5/W26").do("ann: play R23")
    assert game.legal("ann") == ["colour P", "colour T", "colour O", "colour V"]
    refused(game, "ann: colour R", "Name a colour for Wild Draw Colour: P, T, O or V")
    refused(game, "ann: draw", "Name a colour")
    game.do("ann: colour teal")
    assert (game.turn, game.hand.colour, game.hand.pending, game.counts) == ("bob", "T", 0, [2, 3])


def test_a_forgotten_call_can_be_caught_before_the_colour_is_named():
    game = flip("R23 G1", "Y1 Y2", top="R5/W13").do("ann: play R23", "bob: catch ann")
    assert game.do("ann: colour P").counts == [3, 2]


def test_a_last_flip_still_flips_and_the_dark_side_is_scored():
    outcome = flip("R23", "Y1/W26", top="R5/W13").do("ann: play R23").hand.outcome
    assert (outcome.winner, outcome.points, outcome.leftovers) == (0, 60, ((), ("W26",)))


def test_of_two_equal_faces_the_one_held_longer_is_played():
    game = flip("R1/V9 R1/P1 R2/T2", "Y1 Y2 Y3", top="R5").do("ann: play R1")
    assert game.view("bob").backs[0] == ("P1", "T2")


def test_a_wild_names_a_colour_of_the_side_in_play():
    refused(flip("W13 R1", "Y1 Y2", top="R5"), "ann: play W13 P", "R, Y, G or B")
    refused(in_the_dark("W13 P1", "T1 T2", top="P5"), "ann: play W13 R", "P, T, O or V")


def test_plus_one_plus_five_and_skip_everyone():
    game = flip("R22 G1 G2", "Y1 Y2 Y3", "B1 B2 B3", top="R5").do("ann: play R22")
    assert (game.counts, game.turn) == ([2, 4, 3], "cat")
    game = in_the_dark("P16 P25 O1 O2", "T1 T2 T3 T4", "V1 V2 V3 V4", top="P5")
    game.do("ann: play P16", "ann: play P25")
    assert (game.counts, game.turn) == ([2, 9, 4], "cat")


@pytest.mark.parametrize(
    ("kept", "answer", "counts", "turn"),
    [
        ("G1", "draw", [2, 5], "ann"),
        ("G1", "challenge", [2, 7], "ann"),
        ("R1", "challenge", [4, 3], "bob"),
    ],
)
def test_a_wild_plus_two(kept, answer, counts, turn):
    game = flip(f"W24 {kept} G2", "Y1 Y2 Y3", top="R5").do("ann: play W24 G", f"bob: {answer}")
    assert (game.counts, game.turn) == (counts, turn)


@pytest.mark.parametrize(
    ("kept", "answer", "counts", "turn"),
    [
        ("T1", "draw", [2, 6], "ann"),
        ("T1", "challenge", [2, 8], "ann"),
        ("P1", "challenge", [5, 3], "bob"),
    ],
)
def test_draw_colour_goes_on_past_a_wild_until_the_colour(kept, answer, counts, turn):
    game = in_the_dark(f"W26 {kept} T2", "O1 O2 O3", top="P5", pile="T9 W13 V4 V5")
    assert game.do("ann: play W26 V").view("bob").draw_until == "V"
    refused(game, "bob: play O1", "You must draw until purple comes, or challenge")
    assert (game.do(f"bob: {answer}").counts, game.turn) == (counts, turn)


def test_draw_colour_ends_when_nothing_is_left():
    game = in_the_dark("W26 T1 T2", "O1 O2 O3", top="P5")
    game.empty_the_pile(into="ann")
    game.do("ann: play W26 V", "bob: draw")
    assert (game.cards("bob"), game.turn) == (["O1", "O2", "O3", "P5"], "ann")


@pytest.mark.parametrize("house", ["stacking", "mixed-stacking"])
def test_plus_fives_stack_and_draw_colour_never_does(house):
    game = in_the_dark("P25 W26 O1", "T25 W26 O2", top="P5", house=house)
    assert game.do("ann: play P25").legal("bob") == ["play T25", "draw"]
    game = in_the_dark("W26 O3 O1", "T25 W26 O2", top="P5", house=house)
    assert game.do("ann: play W26 T").legal("bob") == ["draw", "challenge"]


def test_the_opening_card():
    assert flip("G1 G2", "Y1 Y2", top="R23 W24 R5").hand.top == "R5"
    game = flip("G1 G2", "Y1 Y2", top="R22")
    assert (game.counts, game.turn) == ([3, 2], "bob")


@pytest.mark.parametrize(
    ("name", "deck", "words"),
    [
        ("flip", "P3/R5", "P3 is on the other side"),
        ("flip", "R1/P3 R2/P3 R3/P3", "has only 2 P3"),
        ("flip", "R0", "has no R0"),
        ("flip", "R1/P3/P4", "is not a card"),
        ("classic", "R5/P3", "has no R5/P3"),
    ],
)
def test_a_chosen_deck_is_checked_on_both_sides(name, deck, words):
    FLIP.check_cards(parse_deck("r5/p3, W13/w13 G+1"))
    with says(words):
        make_rules(name).check_cards(parse_deck(deck))
