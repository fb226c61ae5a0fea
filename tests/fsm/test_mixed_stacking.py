import pytest

from tests.fsm.games import Laid, refused

both_games = pytest.mark.parametrize("rules", ["pear", "classic"])
FOURS = [f"play W14 {colour}" for colour in "RYGB"]


def mixed(*hands, rules="classic"):
    return Laid(*hands, top="R5", rules=rules, house="mixed-stacking")


@both_games
def test_any_two_or_a_four_answers_a_two(rules):
    game = mixed("R12 R1 R2", "G12 W14 R3", rules=rules).do("ann: play R12")
    assert game.legal("bob") == ["play G12", *FOURS, "draw"]
    refused(game, "bob: play R3", "You must draw 2 or answer with a draw card that fits")


@both_games
def test_a_four_or_a_two_of_the_named_colour_answers_a_four(rules):
    game = mixed("W14 G1 G2 G3", "G12 B12 W14 G4", rules=rules).do("ann: play W14 G")
    assert [move for move in game.legal("bob") if "play" in move] == ["play G12", *FOURS]
    refused(game, "bob: play B12", "You must draw 4 or answer with a draw card that fits")


@both_games
def test_the_stack_adds_up_and_ends_the_turn_of_whoever_takes_it(rules):
    game = mixed("R12 G12 G1 G2", "W14 Y1 Y2 Y3", rules=rules)
    game.do("ann: play R12", "bob: play W14 G", "ann: play G12")
    assert game.legal("bob") == ["draw"]
    assert (game.do("bob: draw").counts, game.turn) == ([2, 11], "ann")


def test_a_plain_wild_answers_nothing():
    assert mixed("R12 R1 R2", "W13 Y1 Y2").do("ann: play R12").legal("bob") == ["draw"]


@pytest.mark.parametrize(("held", "counts"), [("R3", [2, 8]), ("Y3", [10, 2])])
def test_a_four_on_a_two_can_be_challenged_for_the_whole_stack(held, counts):
    game = mixed("R12 R1 R2", f"W14 Y1 {held}").do("ann: play R12", "bob: play W14 G")
    refused(game, "ann: play R1", "that fits, or challenge")
    assert game.do("ann: challenge").counts == counts


def test_plain_stacking_does_not_mix():
    game = Laid("R12 R1 R2", "W14 Y1 Y2", top="R5", house="stacking").do("ann: play R12")
    assert game.legal("bob") == ["draw"]
