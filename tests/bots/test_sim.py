from random import Random

import pytest

from pear_uno.bots.levels import BOTS
from pear_uno.bots.sim.play import ENTRANTS, play_numbered, play_out
from pear_uno.bots.sim.tournament import Tournament, interval
from pear_uno.fsm.events import Caught, Played
from pear_uno.fsm.game import Game
from pear_uno.fsm.record import Setup, Step
from pear_uno.fsm.rules import HOUSE_RULES, RULES_NAMES, make_rules
from pear_uno.fsm.shuffle import derive, seed_from
from pear_uno.table.bot_turns import plan_bot_moves

LEVELS = ("easy", "hard", "normal", "easy")


def through_the_chart(setup):
    """As a table with --fast does it."""
    game = Game()
    game.start()
    game.deal(setup)
    while game.phase != "scoring":
        planned = min(plan_bot_moves(game, dict(enumerate(LEVELS)), fast=True))
        game.skip_waits()
        game.move(Step(planned.seat, planned.move))
    return game.hand


def through_the_simulator(setup):
    hand = setup.deal()
    bots = [BOTS[level] for level in LEVELS]
    play_out(hand, bots, lambda moves, seat: Random(derive(setup.seed, "bot", moves, seat)))
    return hand


def test_one_seed_gives_the_same_hand_through_the_chart_and_the_simulator():
    busy = [rule for rule in HOUSE_RULES if not rule.startswith("no-") and rule != "teams"]
    seen = []
    for rules in (*map(make_rules, RULES_NAMES), make_rules("classic", busy)):
        for seed in range(2):
            setup = Setup(rules, ("a", "b", "c", "d"), seed, seed_from(seed))
            charted, simulated = through_the_chart(setup), through_the_simulator(setup)
            assert simulated.events == charted.events
            assert simulated.outcome == charted.outcome
            seen += simulated.events
    assert any(isinstance(event, Caught) for event in seen)
    assert any(isinstance(event, Played) and event.jumped for event in seen)


def test_the_deal_rotates_and_each_hand_is_new():
    hands = [play_numbered(make_rules("pear"), [ENTRANTS["random"]] * 3, 0, n) for n in range(6)]
    assert [hand.dealer for hand in hands] == [0, 1, 2, 0, 1, 2]
    assert len({tuple(hand.events) for hand in hands}) == 6


def test_copies_of_a_bot_are_rated_by_the_seat():
    batches = []
    tournament = Tournament(make_rules("pear"), ("random", "simple", "random"), 130, 0)
    pair, single = tournament.run(jobs=1, progress=batches.append)
    assert batches == [100, 30]
    assert (pair.bot, pair.seats, pair.wins + single.wins) == ("random", 2, 130)
    assert 2 * pair.win_rate + single.win_rate == pytest.approx(1)
    assert 2 * pair.low + single.high == pytest.approx(1)


def test_partners_win_together():
    rules = make_rules("pear", ["teams"])
    one, other = Tournament(rules, ("random", "simple") * 2, 50, 0).run(jobs=1)
    assert (one.seats, one.wins + other.wins) == (2, 50)
    assert one.win_rate + other.win_rate == pytest.approx(1)
    easy, _, normal = Tournament(rules, ("easy", "random", "normal", "random"), 50, 0).run(jobs=1)
    assert easy.wins == normal.wins > 0


def test_a_hard_pair_beats_a_pair_that_ignore_each_other():
    pair, _ = Tournament(make_rules("pear", ["teams"]), ("hard", "loner") * 2, 300, 0).run(jobs=1)
    assert pair.low > 0.5


@pytest.mark.parametrize(
    ("wins", "hands", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1)],
)
def test_wilsons_interval(wins, hands, low, high):
    assert interval(wins, hands) == pytest.approx((low, high), abs=1e-4)


@pytest.mark.parametrize("lineup", [("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below(lineup):
    better, _ = Tournament(make_rules("pear"), lineup, 400, 0).run(jobs=1)
    assert better.low > 0.5


def test_easy_wins_more_than_random_at_four_seats():
    easy, _ = Tournament(make_rules("classic"), ("easy", *["random"] * 3), 1000, 0).run(jobs=1)
    assert easy.win_rate > 0.25
