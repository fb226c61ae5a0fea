"""`multiples` and `places`, which house rules each game takes, and a change of game."""

import pytest

from pear_uno.fsm.events import Finished, Stopped
from pear_uno.fsm.rules import HOUSE_RULES, make_rules, parse_rules_name, switch_game
from pear_uno.ui.words.manual import what_changes
from tests.fsm.games import Laid, refused
from tests.problems import says


def test_another_of_the_number_may_follow_in_any_colour():
    game = Laid("R3 G3 B3 R1 W13", "Y1 Y2 Y3 Y4 Y6", top="R5", house="multiples")
    assert game.do("ann: play R3").legal("ann") == ["play G3", "play B3", "pass"]
    refused(game, "ann: play R1", "Play another 3, or pass")
    refused(game, "ann: draw", "Play another 3, or pass")
    assert game.do("ann: play B3", "ann: play G3").turn == "bob"


def test_a_player_may_stop_even_under_forced_play():
    game = Laid("R3 G3 B1", "Y1 Y2 Y3", top="R5", house="multiples forced-play")
    game.do("ann: play R3", "ann: pass")
    assert (game.turn, game.hand.events[-1]) == ("bob", Stopped(0))


def test_the_call_is_due_between_multiples():
    game = Laid("R3 G3", "Y1 Y2", top="R5", house="multiples").do("ann: play R3")
    assert game.phase == "uno_window"
    assert game.do("bob: catch ann", "ann: play G3").counts == [2, 2]


@pytest.mark.parametrize(
    ("twins", "move"), [("R10 G10", "R10"), ("R7 G7", "R7 cat"), ("R0 G0", "R0")]
)
def test_action_cards_and_numbers_that_move_hands_come_singly(twins, move):
    game = Laid(f"{twins} B1", "Y1 Y7 Y0", "B2 B7 B0", top="R5", house="multiples seven-zero")
    assert game.do(f"ann: play {move}").turn != "ann"


def test_the_first_out_scores_at_once_and_the_rest_play_on():
    game = Laid("R1", "G2", "R9", "R3", top="R5", pile="B8", house="places").do("ann: play R1")
    assert (game.phase, game.hand.events[-1]) == ("turn", Finished(0, 1))
    assert (game.view("ann").finished, game.view("ann").outcome) == ((0,), None)
    outcome = game.do("bob: draw", "cat: play R9", "dan: play R3").hand.outcome
    assert (outcome.winner, outcome.points, outcome.places) == (0, 14, (0, 2, 3, 1))


@pytest.mark.parametrize(
    ("last", "turn"),
    [("R10", "cat"), ("R11", "cat"), ("R12", "cat"), ("W14 R", "cat"), ("R1", "bob")],
)
def test_a_last_card_acts_on_those_who_play_on(last, turn):
    game = Laid(last[:3].strip(), "G2", "R9", top="R5", house="places").do(f"ann: play {last}")
    assert (game.turn, game.phase) == (turn, "turn")


def test_between_the_last_two_a_reverse_is_a_skip():
    game = Laid("R1 R2 R3", "R11 G2 G3", "B1 B2 B3", top="R5", house="places")
    del game.hand.hands[0][1:]
    assert game.do("ann: play R1", "bob: play R11").turn == "bob"


def test_a_player_who_finishes_with_a_flip_still_names_the_colour():
    game = Laid("R23", "G2", "R9", top="R5/W13", rules="flip", house="places")
    assert game.do("ann: play R23", "ann: colour P").turn == "bob"


def test_whoever_is_put_out_first_comes_last():
    game = Laid("W20 G1", "Y1 Y2", "G2 G3", top="R5", rules="no-mercy", house="places")
    game.fill("bob", to=20).do("ann: play W20 G uno", "bob: draw", "cat: play G2", "ann: play G1")
    assert game.hand.outcome.places == (0, 2, 1)


@pytest.mark.parametrize(
    ("name", "house", "included", "impossible"),
    [
        ("classic", [], "", ""),
        ("flip", ["mixed-stacking", "teams"], "stacking", "places"),
        ("pear", ["places"], "stacking no-challenge", "teams"),
        (
            "no-mercy",
            [],
            "stacking seven-zero draw-to-match forced-play no-challenge",
            "mixed-stacking",
        ),
    ],
)
def test_which_house_rules_a_game_takes(name, house, included, impossible):
    rules = make_rules(name, house)
    wanted = dict.fromkeys(HOUSE_RULES, "available")
    wanted |= dict.fromkeys(included.split(), "included")
    wanted |= dict.fromkeys(impossible.split(), "impossible")
    assert {rule: rules.availability(rule) for rule in HOUSE_RULES} == wanted
    make_rules(name, [*house, *included.split()]).check_players(4)
    for rule in impossible.split():
        with says("cannot be"):
            make_rules(name, [*house, rule]).check_room_for(4)


def test_a_change_of_game_keeps_what_was_chosen_and_says_what_changes():
    switch = switch_game(make_rules("pear", ["no-call"], cards=3), "classic")
    assert switch.rules == make_rules("classic", ["no-call"], cards=3)
    assert what_changes(switch) == ["Now off: Stacking and No challenge."]
    switch = switch_game(make_rules("pear", ["mixed-stacking", "jump-in"]), "no-mercy")
    assert switch.rules == make_rules("no-mercy", ["jump-in"])
    assert what_changes(switch) == [
        "Now on: Seven-zero, Draw to match and Forced play.",
        "Now off: Mixed stacking.",
        "Each player gets 7 cards.",
    ]


def test_a_game_is_named_as_people_type_it():
    assert {parse_rules_name(text) for text in ("No Mercy", "no_mercy\r", "NOMERCY")} == {
        "no-mercy"
    }
    with says("'flop' is not a game; choose from pear, classic, flip, no-mercy"):
        parse_rules_name("flop")
