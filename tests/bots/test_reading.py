import pytest

from pear_uno.bots import reading
from pear_uno.bots.cardsets import OF_COLOUR, OF_RANK
from pear_uno.fsm.view import view_of
from tests.fsm.games import Laid


def read(laid):
    return reading.Reading(view_of(laid.hand, 0), laid.hand.events)


def lacks(laid, seat, colour):
    return read(laid).hands[seat].lacks_colour[colour]


def test_cards_seen_are_counted_out():
    laid = Laid("R1 R2 G2", "R3 Y2 Y3", top="R5").do("ann: play R1", "bob: play R3")
    assert read(laid).share(OF_COLOUR["R"]) == pytest.approx(21 / 103)
    assert read(laid).share(OF_RANK[2]) == pytest.approx(6 / 103)


def test_a_reshuffle_puts_the_discards_back_in_doubt():
    laid = Laid("R1 R2 G2", "Y1 Y2 Y3", top="R5").do("ann: play R1")
    laid.empty_the_pile(into="bob")
    assert read(laid).share(OF_RANK[5]) == pytest.approx(7 / 104)
    assert read(laid.do("bob: draw")).share(OF_RANK[5]) == pytest.approx(8 / 105)


def test_whoever_draws_on_a_card_lacks_all_that_fits_until_they_draw_more():
    laid = Laid("R1 R12 G2", "Y2 Y3 Y4", top="R5", pile="B7").do("ann: play R1")
    assert lacks(laid, 1, "R") < 0.5
    assert lacks(laid.do("bob: draw"), 1, "R") == read(laid).hands[1].lacks(OF_RANK[1]) == 1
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


def test_a_hand_longer_than_recall_is_still_read(monkeypatch):
    monkeypatch.setattr(reading, "RECALL", 2)
    laid = Laid("R12 R1 R2", "Y2 Y3 Y4", top="R5", pile="B1 B2 B7")
    laid.do("ann: play R12", "ann: play R1 uno", "bob: draw")
    assert read(laid).hands[1].expected(sum(OF_COLOUR.values())) == pytest.approx(6)
