"""A test or more for each rule of docs/rules.md. tests/table/test_offline.py has timed ones."""

from collections import Counter

import pytest

from pear_uno.fsm.deal import deal
from pear_uno.fsm.moves import Catch, Draw, Play, Uno
from pear_uno.fsm.record import Step
from pear_uno.fsm.rules import make_rules
from pear_uno.fsm.shuffle import Shuffler, seed_from
from pear_uno.fsm.view import view_of
from tests.fsm.games import Laid, refused
from tests.problems import says


def test_the_two_decks():
    pear, classic = make_rules("pear"), make_rules("classic")
    assert (len(pear.deck), pear.cards, pear.max_players) == (88, 5, 4)
    assert (len(classic.deck), classic.cards, classic.max_players) == (108, 7, 10)
    assert [pear.deck.count(card) for card in ("R0", "G9", "B12", "W14")] == [1, 2, 2, 4]
    extra = {f"{colour}{rank}": 2 for colour in "RYGB" for rank in (10, 11)}
    assert Counter(classic.deck) - Counter(pear.deck) == {**extra, "W13": 4}


def test_a_seed_gives_the_same_order_for_ever():
    assert Shuffler(seed_from(1)).shuffled(range(8)) == [7, 0, 3, 6, 4, 1, 2, 5]


def test_pear_turns_until_a_number_shows():
    game = Laid("R1", "G1", top="W14 R12 B3", rules="pear")
    assert game.hand.discards == ["B3"]
    assert game.hand.draw_pile[:2] == ["R12", "W14"]


@pytest.mark.parametrize(("name", "players", "most"), [("pear", 2, 37), ("classic", 10, 10)])
def test_the_largest_deal_always_leaves_an_opening_card(name, players, most):
    rules = make_rules(name, cards=most)
    rules.check_players(players)
    worst = sorted(rules.deck, key=lambda card: not rules.may_open(card))
    assert rules.may_open(deal(rules, players, 0, bytes(32), worst).top)
    with says(f"1 to {most} cards"):
        make_rules(name, cards=most + 1).check_players(players)


def test_a_card_fits_by_colour_or_rank_and_wilds_always():
    game = Laid("R3 G5 B7 W13", "Y1 Y2 Y3 Y4", top="R5")
    wilds = [f"play W13 {colour}" for colour in "RYGB"]
    assert game.legal("ann") == ["play R3", "play G5", *wilds, "draw"]
    refused(game, "ann: play W13", "Name a colour")
    refused(game, "ann: play W13 W", "not a colour")


def test_the_named_colour_outlives_draws_and_reshuffles():
    game = Laid("W13 B1 B2", "Y1 Y2 Y3", top="R5")
    game.empty_the_pile(into="ann")
    game.do("ann: play W13 G", "bob: draw")
    assert (game.cards("bob"), game.hand.colour) == (["R5", "Y1", "Y2", "Y3"], "G")


def test_a_drawn_card_that_fits_is_played_or_kept():
    game = Laid("R1 G2", "Y1 Y2", top="R5", pile="R9")
    refused(game, "ann: pass", "Draw before you pass")
    game.do("ann: draw")
    assert game.legal("ann") == ["play R9", "pass"]
    refused(game, "ann: play R1", "You drew Red 9")
    refused(game, "ann: draw", "You drew Red 9")
    assert game.do("ann: pass").turn == "bob"


def test_a_drawn_card_that_does_not_fit_ends_the_turn():
    assert Laid("R1 G2", "Y1 Y2", top="R5", pile="B9").do("ann: draw").turn == "bob"


def test_too_few_cards_are_forgiven():
    game = Laid("R12 G2 G3", "Y1 Y2 Y3", top="R5")
    game.empty_the_pile(into="ann")
    game.do("ann: play R12")
    assert game.cards("bob") == ["R5", "Y1", "Y2", "Y3"]
    assert (game.hand.discards, game.hand.pending) == (["R12"], 0)


def test_a_hoarder_does_not_stall_the_game():
    game = Laid("G1 G2", "Y2 Y1", "B9 B8", top="R5")
    game.empty_the_pile(into="cat")
    game.do("ann: draw", "bob: draw")
    assert game.phase == "turn"
    outcome = game.do("cat: draw").hand.outcome
    # Ann and Bob tie on 3, and the earlier seat wins all 1,240 points but hers and the Red 5.
    assert (game.phase, outcome.winner, outcome.points) == ("scoring", 0, 1240 - 3 - 5)


def test_a_call_with_the_play_or_after_it():
    game = Laid("R1 R2", "R3 R4", top="R5").do("ann: play R1 uno")
    assert (game.phase, game.legal("bob")) == ("turn", ["play R3", "play R4", "draw"])
    game.do("bob: play R3")
    assert (game.phase, game.legal("bob")) == ("uno_window", ["uno"])
    assert game.do("bob: uno").phase == "turn"
    refused(game, "ann: catch bob", "Nobody has forgotten")


def test_a_catch_costs_two_once():
    game = Laid("R1 R2", "R3 R4", "G1 G2", top="R5").do("ann: play R1")
    refused(game, "ann: catch ann", "yourself")
    assert game.do("cat: catch ann").counts == [3, 2, 2]
    refused(game, "bob: catch ann", "Nobody has forgotten")


def test_the_next_turn_action_ends_the_lapse():
    game = Laid("R1 R2", "R3 R4", "G1 G2", top="R5", pile="B9").do("ann: play R1", "bob: draw")
    refused(game, "cat: catch ann", "Nobody has forgotten")


def test_a_call_lapses_when_the_hand_grows():
    game = Laid("R1 G2", "B3 B4", top="R5", pile="Y9 R9")
    game.do("ann: play R1 uno", "bob: draw", "ann: draw", "ann: play R9")
    assert "catch ann" in game.legal("bob")


def test_an_early_call_and_a_hand_dealt_as_one_card():
    game = Laid("R1 R2 R3", "R4 R6 R7", top="R5")
    game.do("ann: play R1 uno", "bob: play R4", "ann: play R2")
    assert game.phase == "uno_window"
    assert Laid("G1", "G2", top="R5").legal("bob") == []


def test_a_catch_leaves_the_turn_and_the_stack():
    game = Laid("R12 R2", "G12 R4", "G1 G2", top="R5", rules="pear")
    game.do("ann: play R12", "cat: catch ann")
    assert (game.phase, game.turn, game.hand.pending) == ("penalty_stack", "bob", 2)


def test_a_last_draw_card_is_taken_with_its_stack():
    game = Laid("R1 B12", "R2 G12", "R3 Y12", top="R5", rules="pear", pile="G1 G2 G3 G4 G5 G6")
    game.do("ann: play R1 uno", "bob: play R2 uno", "cat: play R3 uno")
    game.hand.colour = "B"
    game.hand.hands[0].append("Y0")
    game.do("ann: play B12 uno", "bob: play G12")
    assert (game.phase, game.counts) == ("scoring", [1, 0, 5])
    assert game.hand.outcome.points == 0 + 20 + 1 + 2 + 3 + 4


def test_a_last_draw_four_cannot_be_challenged():
    game = Laid("W14", "G1", top="R5").do("ann: play W14 G")
    assert (game.phase, game.counts) == ("scoring", [0, 5])


def test_the_winner_banks_all_other_hands():
    game = Laid("R1", "G9", "Y10", "B11", "G12", "W13", "W14", top="R5").do("ann: play R1")
    assert game.hand.outcome.points == 9 + 3 * 20 + 2 * 50


def test_an_illegal_move_says_why():
    game = Laid("R5 G1", "B1 B2", top="B7")
    refused(game, "ann: play R5", "Red 5 doesn't match blue or 7")
    refused(game, "ann: play B9", "You don't hold Blue 9")
    refused(game, "bob: play B1", "It isn't your turn")
    refused(game, "ann: challenge", "nothing to challenge")
    refused(game, "ann: colour G", "only with a wild")
    refused(game, "ann: uno", "down to one card")


def test_a_stack_grows_unmixed_and_is_taken_whole():
    game = Laid("R12 R1 R2", "G12 W14 R3", "W14 G1 G2", top="R5", rules="pear")
    assert game.do("ann: play R12").legal("bob") == ["play G12", "draw"]
    refused(game, "bob: play W14 G", "draw 2 or answer with a +2")
    assert game.do("bob: play G12").legal("cat") == ["draw"]
    game.do("cat: draw")
    assert (game.counts, game.turn, game.hand.pending, game.phase) == ([2, 2, 7], "ann", 0, "turn")


def test_a_draw_four_is_answered_only_by_another():
    game = Laid("W14 R1 R2", "G12 W14 R3", top="R5", rules="pear").do("ann: play W14 G")
    refused(game, "bob: play G12", "answer with a +4")
    refused(game, "bob: challenge", "no challenge")
    assert game.do("bob: play W14 B").hand.pending == 8


def test_a_spent_draw_card_is_ordinary():
    game = Laid("R12 G12 R2 B1", "Y1 Y2 Y3 Y4", top="R5", rules="pear")
    game.do("ann: play R12", "bob: draw")
    assert game.legal("ann") == ["play R2", "play G12", "draw"]
    assert game.do("ann: play G12").hand.pending == 2


@pytest.mark.parametrize(
    ("top", "turn", "direction", "counts"),
    [("R10", "bob", 1, [1, 1, 1]), ("R12", "bob", 1, [3, 1, 1]), ("R11", "cat", -1, [1, 1, 1])],
)
def test_an_opening_action_card(top, turn, direction, counts):
    game = Laid("G1", "G2", "G3", top=top)
    assert (game.turn, game.hand.direction, game.counts) == (turn, direction, counts)


def test_an_opening_wild_is_named_by_the_first_player():
    game = Laid("G1 W14", "G2 G3", top="W13")
    assert game.legal("ann") == [f"colour {colour}" for colour in "RYGB"]
    assert "play G1" in game.do("ann: colour G").legal("ann")


def test_an_opening_draw_four_never_stays():
    assert Laid("G1", "G2", top="W14 W14 W14 W14 B3").hand.discards == ["B3"]


@pytest.mark.parametrize(
    ("card", "turn", "counts"),
    [("R10", "cat", [2, 3, 3, 3]), ("R11", "dan", [2, 3, 3, 3]), ("R12", "cat", [2, 5, 3, 3])],
)
def test_action_cards(card, turn, counts):
    game = Laid(f"{card} G1 G1", "G2 G2 G12", "G3 G3 G4", "G5 G5 G6", top="R5")
    game.do(f"ann: play {card}")
    assert (game.turn, game.counts) == (turn, counts)


def test_with_two_players_reverse_is_skip():
    assert Laid("R11 G1 G2", "G3 G4 G5", top="R5").do("ann: play R11").turn == "ann"


def test_honesty_goes_by_the_colour_before_not_the_colour_named():
    game = Laid("W14 R4 R1 W13", "G1 G2 G3 G4", top="Y4").do("ann: play W14 R")
    assert (game.phase, game.hand.pending) == ("penalty_stack", 4)
    assert game.legal("bob") == ["draw", "challenge"]
    game.do("bob: challenge")
    assert (game.counts, game.turn, game.hand.colour) == ([3, 10], "ann", "R")


def test_cards_drawn_for_a_catch_do_not_make_it_dishonest():
    game = Laid("W14 R1", "G1 G2", top="Y4", pile="Y1 Y2")
    assert game.do("ann: play W14 R", "bob: catch ann", "bob: challenge").counts == [3, 8]


def test_guilty_and_only_the_challenger_sees():
    game = Laid("W14 Y1 R1", "G1 G2 G3", "B1 B2 B3", top="Y4")
    game.do("ann: play W14 G", "bob: challenge")
    assert (game.counts, game.turn, game.hand.top, game.hand.colour) == (
        [6, 3, 3],
        "bob",
        "W14",
        "G",
    )
    shown = [view_of(game.hand, seat).shown for seat in (0, 1, 2, None)]
    assert [evidence and evidence.cards for evidence in shown] == [None, ("R1", "Y1"), None, None]


def test_taking_four_loses_the_turn():
    game = Laid("W14 Y1 R1", "G1 G2 G3", "B1 B2 B3", top="Y4").do("ann: play W14 G", "bob: draw")
    assert (game.counts, game.turn) == ([2, 7, 3], "cat")


@pytest.mark.parametrize(("held", "counts"), [("G1", [2, 10, 3]), ("Y2", [2, 2, 13])])
def test_only_the_latest_draw_four_is_challenged(held, counts):
    game = Laid("W14 Y1 R1", f"W14 {held} R2", "B1 B2 B3", top="Y4", house="stacking")
    assert game.do("ann: play W14 G", "bob: play W14 B", "cat: challenge").counts == counts


def test_house_stacking():
    game = Laid("R12 R1 R2", "G12 G1 G2", top="R5", house="stacking")
    assert game.do("ann: play R12", "bob: play G12", "ann: draw").counts == [6, 2]


def test_house_seven_swaps_and_a_single_card_received_needs_no_call():
    game = Laid("R7 R1", "G1 G2", "B1 B2", top="R5", house="seven-zero")
    assert game.legal("ann") == ["play R1", "play R7 bob", "play R7 cat", "draw"]
    refused(game, "ann: play R7 ann", "another player")
    game.do("ann: play R7 cat")
    assert (game.cards("ann"), game.cards("cat"), game.phase) == (["B1", "B2"], ["R1"], "turn")


def test_house_zero_passes_hands_in_the_direction_of_play():
    game = Laid("R11 R1 R2", "G1 G2 G3", "R0 B1 B2", top="R5", house="seven-zero")
    game.do("ann: play R11", "cat: play R0")
    assert [game.cards(name)[0] for name in ("ann", "bob", "cat")] == ["G1", "B1", "R1"]


@pytest.mark.parametrize("card", ["R7", "R0"])
def test_house_seven_zero_going_out_wins_with_no_swap(card):
    game = Laid(card, "G1", top="R5", house="seven-zero").do(f"ann: play {card}")
    assert game.hand.outcome.winner == 0


def test_house_jump_in():
    game = Laid("R1 W13 G1", "G2 G3 G4", "R1 W13 G1", "R2 B2 B3", top="R5", house="jump-in")
    assert game.do("ann: play R1").legal("cat") == ["play R1"]
    assert game.do("cat: play R1").turn == "dan"
    assert game.do("dan: play R2", "ann: play W13 G uno").legal("cat") == []


def test_house_draw_to_match():
    game = Laid("G1", "G2", top="R5", pile="B1 B2 R9 R8", house="draw-to-match").do("ann: draw")
    assert (game.counts, game.legal("ann")) == ([4, 1], ["play R9", "pass"])


def test_house_draw_to_match_stops_when_the_piles_are_empty():
    game = Laid("G1", "G2", top="R5", pile="B1 B2", house="draw-to-match")
    game.empty_the_pile(into="bob", leave=2)
    assert (game.do("ann: draw").cards("ann"), game.turn) == (["B1", "B2", "G1"], "bob")


def test_house_forced_play():
    game = Laid("R1 G1 G3", "G2 B2 B3", top="R5", pile="R9", house="forced-play")
    refused(game, "ann: draw", "play it")
    assert game.do("ann: play R1", "bob: draw").legal("bob") == ["play R9"]


def test_house_no_challenge():
    game = Laid("W14 R1 R2", "G1 G2 G3", top="R5", house="no-challenge").do("ann: play W14 G")
    assert game.legal("bob") == ["draw"]


def test_house_no_call():
    game = Laid("R1 R2", "G1 G2", top="R5", house="no-call").do("ann: play R1")
    assert game.phase == "turn"
    refused(game, "bob: catch ann", "Nobody calls")


def test_the_uno_window_offers_the_call_then_catches_then_the_turn():
    laid = Laid("R1 R2", "R3 G4", top="R5").do("ann: play R1")
    game, offered = laid.game, []
    for too_early, words in [(Catch(0), "Too early"), (Draw(), "time to catch")]:
        offered.append((game.wait, game.view(0).legal, game.view(1).legal))
        with says(words):
            game.move(Step(1, too_early))
        game.time_up()
    assert offered == [(1.5, (Uno(),), ()), (3.0, (Uno(),), (Catch(0),))]
    assert (game.wait, game.view(1).legal) == (None, (Play("R3"), Draw(), Catch(0)))
