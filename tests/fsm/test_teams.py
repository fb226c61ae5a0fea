import pytest

from pear_uno.fsm.rules import make_rules
from pear_uno.fsm.view import Partner, view_of
from tests.fsm.games import Laid, refused
from tests.problems import says


def pairs(*hands, house="", **more):
    return Laid(*hands, top="R5", house=f"teams {house}", **more)


@pytest.mark.parametrize("players", [4, 6, 8, 10])
def test_partners_sit_opposite(players):
    rules = make_rules("classic", ["teams"])
    rules.check_players(players)
    half = players // 2
    partners = [rules.partner_of(seat, players) for seat in range(players)]
    assert partners == [*range(half, players), *range(half)]


@pytest.mark.parametrize("players", [1, 2, 3, 5, 7, 9, 11, 12])
def test_any_other_number_is_refused_by_name(players):
    with says(f"Teams need 4, 6, 8 or 10 players, not {players}"):
        make_rules("classic", ["teams"]).check_players(players)


def test_pear_seats_only_two_pairs():
    make_rules("pear", ["teams"]).check_players(4)
    with says("Teams need 4 players in pear, not 6"):
        make_rules("pear", ["teams"]).check_players(6)


def test_a_table_may_fill_one_seat_at_a_time():
    rules = make_rules("pear", ["teams"])
    rules.check_room_for(3)
    assert rules.partner_of(0, 3) is None
    with says("seat 2 to 4, not 5"):
        rules.check_room_for(5)


def test_partners_see_each_others_cards_and_a_watcher_sees_none():
    game = pairs("R1 R2", "Y1 Y2", "G2 G1", "B1 B2").do("ann: play R1")
    assert view_of(game.hand, 0).partner == Partner(2, ("G1", "G2"))
    assert view_of(game.hand, 2).partner == Partner(0, ("R2",))
    assert view_of(game.hand, None).partner is None
    assert view_of(Laid("R1", "Y1", "G1", "B1", top="R5").hand, 0).partner is None


def test_partners_cannot_catch_each_other():
    game = pairs("R1 R2", "Y1 Y2", "G1 G2", "B1 B2").do("ann: play R1")
    game.game.skip_waits()
    assert game.legal("cat") == []
    refused(game, "cat: catch ann", "You can't catch your partner")
    assert game.do("dan: catch ann").counts == [3, 2, 2, 2]


def test_both_partners_score_what_the_other_pairs_hold():
    outcome = pairs("R1", "Y2", "G3", "W13", "B4", "B10").do("ann: play R1").hand.outcome
    assert (outcome.winner, outcome.winners, outcome.points) == (0, (0, 3), 2 + 3 + 4 + 20)


def test_without_teams_there_is_one_winner():
    outcome = Laid("R1", "Y2", "G3", "B4", top="R5").do("ann: play R1").hand.outcome
    assert (outcome.winners, outcome.points) == ((0,), 9)


def test_a_blocked_hand_goes_to_the_pair_with_the_fewest_points():
    game = pairs("G0", "Y2", "B9", "G3")
    game.hand.draw_pile.clear()
    outcome = game.do("ann: draw", "bob: draw", "cat: draw", "dan: draw").hand.outcome
    assert (outcome.blocked, outcome.winners, outcome.points) == (True, (1, 3), 9)
