from collections import Counter

import pytest

from pear_uno.fsm.cards import FACE
from pear_uno.fsm.events import Discarded, KnockedOut, TurnedUp
from pear_uno.fsm.rules import make_rules
from tests.fsm.games import Laid, refused
from tests.problems import says

NO_MERCY = make_rules("no-mercy")


def no_mercy(*hands, top="R5", **table):
    return Laid(*hands, top=top, rules="no-mercy", **table)


def test_the_deck_and_its_points():
    actions = {10: 12, 11: 12, 12: 12, 15: 8, 16: 8, 17: 12, 18: 8, 19: 4, 20: 4, 21: 8}
    ranks = Counter(FACE[card].rank for card in NO_MERCY.deck)
    assert ranks == dict.fromkeys(range(10), 8) | actions
    assert NO_MERCY.points(NO_MERCY.deck) == 8 * 45 + 64 * 20 + 24 * 50


def test_two_to_six_play_and_nobody_is_dealt_out():
    with says("seat 2 to 6"):
        NO_MERCY.check_players(7)
    with says("1 to 24 cards"):
        make_rules("no-mercy", cards=25).check_players(2)


def test_the_first_number_opens():
    assert no_mercy("G1 G2", "Y1 Y2", top="R10 W19 B7").hand.top == "B7"


def test_you_draw_only_when_nothing_fits_and_then_until_you_can_play():
    refused(no_mercy("R1 G2", "Y1 Y2"), "ann: draw", "You hold a card that fits")
    refused(no_mercy("R1 G2", "Y1 Y2"), "ann: pass", "You hold a card that fits")
    refused(no_mercy("G1 G2", "Y1 Y2"), "ann: pass", "Draw before you pass")
    game = no_mercy("G1 G2", "Y1 Y2", pile="B1 B2 R9").do("ann: draw")
    assert (game.counts, game.legal("ann")) == ([5, 2], ["play R9"])


def test_a_stack_is_answered_in_any_colour_by_the_last_card_or_more():
    game = no_mercy("R12 B12 W19 G1", "G15 W20 Y12 Y1").do("ann: play R12")
    assert {"play Y12", "play G15", "play W20 R"} < set(game.legal("bob"))
    game.do("bob: play G15")
    refused(game, "ann: play B12", "You must draw 6 or answer with a +4 or more")
    refused(game, "ann: challenge", "no challenge")
    game.do("ann: play W19 B", "bob: play W20 Y", "ann: draw")
    assert (game.counts, game.turn) == ([24, 2], "bob")


def test_reverse_four_turns_play_and_between_two_hits_its_own_player():
    game = no_mercy("W18 G1 G2", "Y1 Y2 Y3", "B1 B2 B3").do("ann: play W18 G", "cat: draw")
    assert (game.counts, game.turn) == ([2, 3, 7], "bob")
    game = no_mercy("W18 G15 G2 G3", "Y1 Y2 Y3 Y4").do("ann: play W18 G")
    assert (game.turn, game.hand.pending) == ("ann", 4)
    assert game.do("ann: play G15", "bob: draw").counts == [2, 12]


def test_a_last_reverse_four_wins_and_the_other_takes_it():
    game = no_mercy("W18", "Y1").do("ann: play W18 G")
    assert (game.hand.outcome.winner, game.counts) == (0, [0, 5])


def test_skip_everyone_plays_again():
    assert no_mercy("R16 G1 G2", "Y1 Y2 Y3", "B1 B2 B3").do("ann: play R16").turn == "ann"


def test_discard_all_takes_its_colour_and_those_cards_do_nothing():
    game = no_mercy("R17 R12 R7 G1 W19", "Y1 Y2 Y3 Y4 Y6").do("ann: play R17")
    assert (game.cards("ann"), game.hand.top, game.turn) == (["G1", "W19"], "R17", "bob")
    assert (game.hand.pending, game.hand.events[-1]) == (0, Discarded(0, ("R7", "R12")))


def test_discard_all_needs_the_call_for_one_card_and_wins_with_none():
    game = no_mercy("R17 R1 R2 G1", "Y1 Y2 Y3 Y4")
    assert game.view("ann").needs_call("R17") and not game.view("ann").needs_call("R1")
    assert game.do("ann: play R17", "bob: catch ann").counts == [3, 4]
    assert no_mercy("R17 R1 R2", "Y1 Y2 Y3").do("ann: play R17").hand.outcome.points == 6


def test_after_a_roulette_the_next_player_names_a_colour_and_turns_cards_up():
    game = no_mercy("W21 G1 G2", "Y1 Y2 Y3", "B1 B2 B3", pile="R1 W19 G4 G6")
    refused(game, "ann: play W21 G", "Colour Roulette names no colour")
    game.do("ann: play W21")
    refused(game, "bob: play Y1", "Name a colour for Colour Roulette")
    game.do("bob: colour G")
    assert TurnedUp(1, ("R1", "W19", "G4")) in game.hand.events
    assert (game.counts, game.turn, game.hand.colour) == ([2, 6, 3], "cat", "G")
    assert game.view("cat").seen[0].cards == ("R1", "G4", "W19")


def test_a_last_roulette_just_wins():
    assert no_mercy("W21", "Y1").do("ann: play W21").hand.outcome.points == 1


def with_bob_out(house=""):
    hands = "W20 G1 G0", "Y1 Y2 Y3", "G7 G2 B3", "G10 B4 B6"
    return no_mercy(*hands, house=house).fill("bob", to=20).do("ann: play W20 G", "bob: draw")


def test_at_25_a_player_is_out_at_once_and_draws_no_more():
    game = with_bob_out()
    view = game.view("bob")
    assert (view.out, view.counts, view.legal, game.turn) == ((1,), (2, 0, 3, 3), (), "cat")
    assert view.draw_pile == 168 - 13 - 17 - 5
    assert game.hand.events[-1] == KnockedOut(1, 25)
    refused(game, "bob: draw", "You are no longer in this hand")


def test_even_a_25th_card_that_fits_puts_a_player_out():
    game = no_mercy("G1 G2", "Y1 Y2", pile="R9")
    game.hand.hands[0] += ["G3"] * 22
    outcome = game.do("ann: draw").hand.outcome
    assert (outcome.winner, outcome.points, outcome.last_in, outcome.blocked) == (
        1,
        250,
        True,
        False,
    )


def test_turns_swaps_and_catches_pass_over_whoever_is_out():
    game = with_bob_out()
    assert game.legal("cat") == ["play G2", "play G7 ann", "play G7 dan"]
    game.do("cat: play G2", "dan: play G10")
    assert game.turn == "cat"
    game = with_bob_out().do("cat: play G2")
    game.hand.turn = 0
    game.do("ann: play G0")
    assert [game.cards(name) for name in ("bob", "cat")] == [[], ["G1"]]


def test_their_cards_come_back_at_the_next_reshuffle():
    game = with_bob_out()
    game.hand.draw_pile.clear()
    game.hand.take(2, "turn", 1)
    assert len(game.hand.draw_pile) == 25 + 1 - 1


def test_each_player_who_is_out_is_worth_250():
    game = with_bob_out()
    del game.hand.hands[2][::2]
    outcome = game.do("cat: play G2").hand.outcome
    assert (outcome.worth, outcome.points) == ((1, 250, 0, 30), 281)


@pytest.mark.parametrize("last", ["G10", "G1"])
def test_a_partner_who_is_out_wins_with_the_pair(last):
    game = with_bob_out("teams").do("cat: play G2")
    game.hand.hands[3][:] = [last]
    outcome = game.do(f"dan: play {last}").hand.outcome
    assert (outcome.winners, outcome.points) == ((3, 1), 1 + 10)
