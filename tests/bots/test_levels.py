from random import Random
from statistics import fmean

import pytest

from pear_uno.bots.levels import BOTS, LEVELS, react, take_turn
from pear_uno.fsm import chart
from pear_uno.fsm.deal import deal
from pear_uno.fsm.effects import apply
from pear_uno.fsm.legal import check
from pear_uno.fsm.moves import is_turn_action
from pear_uno.fsm.rules import RULES_NAMES, make_rules
from pear_uno.fsm.shuffle import seed_from
from pear_uno.fsm.view import view_of
from pear_uno.table.bot_turns import THINKING
from tests.bots.asking import choices, reactions
from tests.fsm.games import Laid, mixes

every_level = pytest.mark.parametrize("level", LEVELS)
sound_levels = pytest.mark.parametrize("level", ["normal", "hard"])


def play_checked(levels, rules, number):
    """Bots play a hand, and every move must be legal."""
    players = len(levels)
    hand, rng = deal(rules, players, 0, seed_from(number)), Random(number)
    for _ in range(5000):
        seat = rng.randrange(players)
        if seen := react(levels[seat], view_of(hand, seat), rng):
            move = seen[1]
        else:
            seat = hand.turn
            move = take_turn(levels[seat], view_of(hand, seat), hand.events, rng)
            assert is_turn_action(move)
        check(hand, seat, move)
        apply(hand, seat, move)
        if hand.outcome:
            break
    return hand


@pytest.mark.parametrize("name", RULES_NAMES)
def test_mixes_of_house_rules_are_played_to_the_end(name):
    for number, (rules, players) in enumerate(mixes(name, Random(name), 20)):
        levels = [LEVELS[(seat + number) % len(LEVELS)] for seat in range(players)]
        assert play_checked(levels, rules, number).outcome, rules


@every_level
@pytest.mark.parametrize(
    ("name", "players"), [("pear", 2), ("classic", 10), ("flip", 3), ("no-mercy", 6)]
)
def test_the_smallest_and_largest_deals_end(level, name, players):
    for cards in (1, make_rules(name).max_cards(players)):
        rules = make_rules(name, ["stacking", "forced-play", "jump-in"], cards)
        assert play_checked([level] * players, rules, 0).outcome


@every_level
def test_penalties_are_held_when_the_piles_are_dry(level):
    laid = Laid("R12 W14 R1 G2", "Y1 Y2 Y3 Y4", top="R5", rules="pear")
    laid.empty_the_pile(into="bob", leave=3)
    assert set(choices(level, laid)) == {"play R1"}


@every_level
@pytest.mark.parametrize("name", ["flip", "no-mercy"])
def test_a_move_depends_only_on_the_view_the_events_and_the_rng(level, name):
    hand, turns = deal(make_rules(name), 3, 0, seed_from(1)), []
    while not hand.outcome and hand.actions < 80:
        view = view_of(hand, hand.turn)
        move = take_turn(level, view, hand.events, Random(hand.actions))
        turns.append((view, tuple(hand.events), move))
        apply(hand, hand.turn, move)
    for view, events, move in reversed(turns):
        assert take_turn(level, view, events, Random(view.actions)) == move


@every_level
def test_a_stack_is_answered(level):
    laid = Laid("R12 R1 R2", "G12 Y2 Y3", top="R5", rules="pear").do("ann: play R12")
    assert set(choices(level, laid)) == {"play G12"}


@every_level
def test_the_last_card_is_played(level):
    assert all(move.startswith("play W14") for move in choices(level, Laid("W14", "Y1", top="R5")))


@every_level
def test_the_opening_wild_gets_the_longest_colour(level):
    assert set(choices(level, Laid("G1 G2 B3", "Y1 Y2 Y3", top="W13"))) == {"colour G"}


def test_only_easy_wastes_a_wild():
    laid = Laid("W13 R1 R2 G3 B4", "Y1 Y2 Y3 Y4 Y6", top="R5")
    assert "play W13 R" in choices("easy", laid)
    assert set(choices("normal", laid) + choices("hard", laid)) <= {"play R1", "play R2"}


@sound_levels
def test_a_player_on_their_last_card_is_hit(level):
    laid = Laid("R12 R1 R2 G3", "Y1 Y2 Y3 Y4", "B1 B2 B3 B4", top="R5")
    del laid.hand.hands[1][1:]
    assert set(choices(level, laid)) == {"play R12"}


def test_easy_neither_bluffs_nor_challenges_and_names_its_longest_colour():
    assert set(choices("easy", Laid("W14 R1 G3 G4", "Y1 Y2 Y3 Y4", top="R5"))) == {"play R1"}
    laid = Laid("W14 B1 G3 G4", "Y1 Y2 Y3 Y4", top="R5")
    assert set(choices("easy", laid)) == {"play W14 G"}
    assert set(choices("easy", laid.do("ann: play W14 G"))) == {"draw"}


@sound_levels
def test_a_bluff_is_risked_against_a_last_card(level):
    laid = Laid("W14 R1 G3 G4", "Y1 Y2 Y3 Y4", top="R5")
    assert set(choices(level, laid)) == {"play R1"}
    del laid.hand.hands[1][1:]
    assert any(move.startswith("play W14") for move in choices(level, laid))


@sound_levels
def test_a_plus_four_is_doubted_more_from_a_larger_hand(level):
    small = Laid("W14 G1 G2", "Y1 Y2 Y3", top="R5").do("ann: play W14 G")
    large = Laid("W14 G1 G2 G3 G4 G5 G6 G7 G8 G9", "Y0 Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9", top="R5")
    assert choices(level, small)["challenge"] < 0.1
    assert choices(level, large.do("ann: play W14 G"))["challenge"] > 0.6


def test_only_hard_remembers_who_bluffed():
    laid = Laid("W14 W14 R1", "G1 Y2 Y3", top="R5", pile="B1 B2 B3 B4")
    laid.do("ann: play W14 G", "bob: challenge", "bob: play G1", "ann: play W14 B")
    assert choices("hard", laid)["challenge"] > 0.9
    assert choices("normal", laid)["challenge"] < 0.3


def test_hard_trusts_a_plus_four_from_a_player_who_just_drew_on_the_colour():
    laid = Laid("G1 G2 G3 G4 G6 G7 G8", "Y1 Y2 Y3 Y4 Y6 Y7 Y8", top="R5", pile="W14")
    assert set(choices("hard", laid.do("ann: draw", "ann: play W14 G"))) == {"draw"}


@pytest.mark.parametrize("lacking", "RG")
def test_hard_leads_the_colour_that_its_rival_drew_on(lacking):
    laid = Laid(
        f"{lacking}1 {lacking}9 R8 G8 R3 G3", "Y9 Y8 Y2 Y3 Y4 Y6", top=f"{lacking}5", pile="B2 B4"
    )
    laid.do(f"ann: play {lacking}1", "bob: draw", f"ann: play {lacking}9", "bob: play Y9")
    laid.do("ann: draw", "bob: play Y8")
    assert set(choices("hard", laid)) == {f"play {lacking}8"}
    assert set(choices("normal", laid)) == {"play R8", "play G8"}


def test_hard_plays_out_a_winning_run():
    laid = Laid("R10 R12 G12 W14 B7", "Y1 Y2 Y3 Y4 Y6", top="R5")
    while not laid.hand.outcome:
        move = take_turn("hard", view_of(laid.hand, 0), laid.hand.events, Random(0))
        apply(laid.hand, 0, move)
        if laid.hand.pending:
            laid.do("bob: draw")
        assert laid.hand.outcome or laid.turn == "ann"
    assert laid.hand.outcome.winner == 0


def test_hard_challenges_when_it_has_seen_a_card_of_the_colour_in_that_hand():
    laid = Laid("R7 W14 R1", "G1 G2 G3", top="R5", house="seven-zero")
    laid.do("ann: play R7 bob", "bob: play W14 B")
    assert set(choices("hard", laid)) == {"challenge"}
    assert choices("normal", laid)["challenge"] < 0.1


@pytest.mark.parametrize(("given", "safe"), [("G1", "B8"), ("B1", "G8")])
def test_hard_avoids_the_colour_of_a_last_card_that_it_gave_away(given, safe):
    laid = Laid(f"R7 R8 {given}", "G8 B8 Y2", top="R5", house="seven-zero")
    laid.do("ann: play R7 bob", "bob: play R8 uno")
    assert set(choices("hard", laid)) == {f"play {safe}"}


def test_hard_leads_to_its_partners_last_card_and_the_loner_does_not_look():
    alone = set()
    for colour in "GB":
        hands = "G5 B5 G2 B2", "Y1 Y3 Y4 Y6", f"{colour}9 R3 R4 R6", "Y7 Y8 R7 R8"
        laid = Laid(*hands, top="R5", house="teams")
        del laid.hand.hands[2][1:]
        assert set(choices("hard", laid)) == {f"play {colour}5"}
        alone |= set(choices("loner", laid))
    assert len(alone) == 1


@pytest.mark.parametrize(("last", "safe"), [("P1", "T8"), ("T1", "P8")])
def test_hard_remembers_the_back_of_a_last_card_after_a_flip(last, safe):
    laid = Laid(
        "R1/O2 R23/V1 G2/P8 G3/T8", f"R2/O8 R3/V2 R4/V3 Y6/{last}", top="R5/O5", rules="flip"
    )
    for layout in (laid.hand, laid.hand.backs):
        del layout.hands[0][0], layout.hands[1][1:3]
    laid.do("ann: play R23", "bob: play O8 uno")
    assert set(choices("hard", laid)) == {f"play {safe} uno"}


def test_hard_answers_a_roulette_with_the_colour_that_will_come_soonest():
    laid = Laid("W21 R1 R2 R3", "G1 G2 Y3 B4", top="Y5", rules="no-mercy")
    laid.hand.hands[1].append("B5")
    assert set(choices("hard", laid.do("ann: play W21"))) == {"colour R"}


@sound_levels
def test_a_discard_all_that_empties_the_hand_is_played(level):
    laid = Laid("R17 R1 R12", "G1 G2 Y3", top="R5", rules="no-mercy")
    assert set(choices(level, laid)) == {"play R17"}


@sound_levels
def test_multiples_are_played_to_the_end(level):
    laid = Laid("R3 G3 B3", "G1 G2 Y3", top="R5", house="multiples").do("ann: play R3")
    assert set(choices(level, laid)) <= {"play G3 uno", "play B3 uno", "play G3", "play B3"}


@sound_levels
def test_a_seven_takes_the_smallest_hand_and_never_a_far_larger_one(level):
    laid = Laid("R7 R1 G2 G3 G4", "Y1 Y2 Y3 Y4 Y6", "B1 B2 B3 B4 B6", top="R5", house="seven-zero")
    del laid.hand.hands[2][2:]
    assert set(choices(level, laid)) == {"play R7 cat"}
    laid = Laid("R7 G1 G2 G3 G4", "Y1 Y2 Y3 Y4 Y6", top="R5", house="seven-zero")
    del laid.hand.hands[0][2:]
    assert set(choices(level, laid)) == {"draw"}


@pytest.mark.parametrize("rivals", [1, 2])
def test_hard_swaps_a_large_hand_for_a_last_card_in_no_mercy(rivals):
    others = ["Y1 Y2 Y3 Y4 Y6 Y8", "B1 B2 B3 B4 B6 B8"][:rivals]
    laid = Laid("R7 R1 G2 G3 G4 G6", *others, top="R5", rules="no-mercy")
    del laid.hand.hands[1][1:]
    assert set(choices("hard", laid)) == {"play R7 bob"}


def test_better_levels_forget_their_call_less():
    laid = Laid("R1 B2", "Y1 Y2", top="R5")
    easy, normal, hard = (choices(level, laid, 300)["play R1"] for level in LEVELS)
    assert 0.5 > easy > normal > hard == 0


def test_better_levels_catch_more_and_sooner_and_all_before_play_goes_on():
    laid = Laid("R1 B2", "Y1 Y2", top="R5").do("ann: play R1")
    easy, normal, hard = seen = [reactions(level, laid, "bob") for level in LEVELS]
    assert {move for caught in seen for _, move in caught} == {"catch ann"}
    assert 0 < len(easy) < len(normal) < len(hard)
    delays = [[delay for delay, _ in caught] for caught in seen]
    assert fmean(delays[0]) > fmean(delays[1]) > fmean(delays[2])
    assert max(map(max, delays)) < chart.HOLD - chart.GRACE


@every_level
def test_a_forgotten_call_may_come_late(level):
    laid = Laid("R1 B2", "Y1 Y2", top="R5").do("ann: play R1")
    assert {move for _, move in reactions(level, laid, "ann")} == {"uno"}


@every_level
def test_a_jump_in_comes_before_the_next_bot_has_thought(level):
    laid = Laid("B1 B2 B3", "Y1 Y2 Y3", "R5 G1 G2", top="R5", house="jump-in")
    seen = reactions(level, laid, "cat")
    assert {move for _, move in seen} == {"play R5"}
    assert max(seen)[0] <= BOTS[level].jump_in.slowest < THINKING
