import pytest

from pear_uno.bots.reading import Reading
from pear_uno.fsm.view import view_of
from tests.fsm.games import Laid


def read(laid):
    return Reading(view_of(laid.hand, 0), laid.hand.events)


def test_cards_seen_are_counted_out():
    laid = Laid("R1 R2 G2", "R3 Y2 Y3", top="R5").do("ann: play R1", "bob: play R3")
    assert read(laid).suit_share["R"] == pytest.approx(21 / 103)
    assert read(laid).rank_share[2] == pytest.approx(6 / 103)


def test_a_reshuffle_puts_the_discards_back_in_doubt():
    laid = Laid("R1 R2 G2", "Y1 Y2 Y3", top="R5").do("ann: play R1")
    laid.empty_the_pile(into="bob")
    assert read(laid).rank_share[5] == pytest.approx(7 / 104)
    assert read(laid.do("bob: draw")).rank_share[5] == pytest.approx(8 / 105)


def test_whoever_draws_on_a_colour_lacks_it_until_they_draw_more():
    laid = Laid("R1 R12 G2", "Y2 Y3 Y4", top="R5", pile="B7").do("ann: play R1")
    assert read(laid).lacks(1, "R") < 0.5
    assert read(laid.do("bob: draw")).lacks(1, "R") > 0.95
    assert read(laid).lacks(1, "G") < 0.5
    assert 0.5 < read(laid.do("ann: play R12")).lacks(1, "R") < 0.7


@pytest.mark.parametrize("move", ["play R0", "play R7 bob"])
def test_clues_follow_the_cards_when_hands_move(move):
    laid = Laid("R1 G1 G2", "Y2 Y3 Y4", "R0 R7 B3", top="R5", pile="B8", house="seven-zero")
    reading = read(laid.do("ann: play R1", "bob: draw", f"cat: {move}"))
    assert "B8" in laid.cards("cat")
    assert [clues.newest["R"] == 0 for clues in reading.clues] == [False, False, True]
