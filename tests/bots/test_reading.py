import pytest

from pear_uno.bots.hard.cardsets import card_sets
from pear_uno.bots.hard.reading import Reading
from pear_uno.fsm.rules import make_rules
from pear_uno.fsm.view import view_of
from tests.fsm.games import Laid

CLASSIC = card_sets(make_rules("classic"), "light")


def read(laid):
    return Reading(view_of(laid.hand, 0), laid.hand.events)


def lacks(laid, seat, colour):
    return read(laid).hands[seat].lacks_colour[colour]


def test_cards_seen_are_counted_out():
    laid = Laid("R1 R2 G2", "R3 Y2 Y3", top="R5").do("ann: play R1", "bob: play R3")
    assert read(laid).share(CLASSIC.of_colour["R"]) == pytest.approx(21 / 103)
    assert read(laid).share(CLASSIC.same_face["R2"]) == pytest.approx(6 / 103)


def test_a_reshuffle_puts_the_discards_back_in_doubt():
    laid = Laid("R1 R2 G2", "Y1 Y2 Y3", top="R5").do("ann: play R1")
    laid.empty_the_pile(into="bob")
    assert read(laid).share(CLASSIC.same_face["R5"]) == pytest.approx(7 / 104)
    assert read(laid.do("bob: draw")).share(CLASSIC.same_face["R5"]) == pytest.approx(8 / 105)


def test_whoever_draws_on_a_card_lacks_all_that_fits_until_they_draw_more():
    laid = Laid("R1 R12 G2", "Y2 Y3 Y4", top="R5", pile="B7").do("ann: play R1")
    assert lacks(laid, 1, "R") < 0.5
    assert (
        lacks(laid.do("bob: draw"), 1, "R")
        == read(laid).hands[1].lacks(CLASSIC.same_face["R1"])
        == 1
    )
    assert lacks(laid, 1, "G") < 0.5
    assert 0.5 < lacks(laid.do("ann: play R12"), 1, "R") < 0.7


def test_a_player_who_drew_by_choice_is_found_out():
    laid = Laid("R1 R6 G2", "R2 R3 Y4", top="R5", pile="B7").do("ann: play R1", "bob: draw")
    assert lacks(laid.do("ann: play R6", "bob: play R2"), 1, "R") < 0.6


@pytest.mark.parametrize("move", ["play R0", "play R7 bob"])
def test_clues_follow_the_cards_when_hands_move(move):
    laid = Laid("R1 G1 G2", "Y2 Y3 Y4", "R0 R7 B3", top="R5", pile="B8", house="seven-zero")
    laid.do("ann: play R1", "bob: draw", f"cat: {move}")
    assert "B8" in laid.cards("cat")
    assert lacks(laid, 2, "R") == 1


def test_cards_shown_in_a_challenge_are_known_turns_later():
    laid = Laid("G1 G2 G3", "W14 Y2 B3", top="R5", pile="R9 R1 R2 R3 R4 R6 R7 R8")
    laid.do("ann: draw", "ann: pass", "bob: play W14 Y", "ann: challenge", "bob: play Y2 uno")
    assert [lacks(laid, 1, colour) for colour in "RYGB"] == [1, 1, 1, 0]


def test_the_backs_are_the_known_faces_after_a_flip():
    laid = Laid("R23/P1 R1/P2", "Y2/T3 Y3/T4", top="R5/V5", rules="flip").do("ann: play R23 uno")
    assert [lacks(laid, 1, colour) for colour in "PTOV"] == [1, 0, 1, 1]


def test_whoever_drew_until_a_colour_came_holds_it():
    hands = "R23/P1 R1/W26 R2/P2", "Y2/V3 Y3/T4 Y4/T6"
    laid = Laid(*hands, top="R5/V5", rules="flip")
    laid.do("ann: play R23", "bob: play V3", "ann: play W26 O uno", "bob: draw")
    assert lacks(laid, 1, "O") == 0


def test_a_discard_all_leaves_none_of_its_colour():
    laid = Laid("R1 G1 G2 G3", "R17 R2 Y3 Y4", top="R5", rules="no-mercy")
    assert lacks(laid.do("ann: play R1", "bob: play R17"), 1, "R") == 1


def test_clues_pass_over_a_player_who_is_out():
    hands = "W20 G1 G2 G3", "Y1 Y2 Y3 Y4", "R17 B2 B3 B4", "R0 Y5 Y6 Y8"
    laid = Laid(*hands, top="R5", rules="no-mercy")
    laid.fill("bob", to=20).do("ann: play W20 R", "bob: draw", "cat: play R17", "dan: play R0")
    assert list(read(laid).hands) == [2, 3]
    assert lacks(laid, 3, "R") == 1
