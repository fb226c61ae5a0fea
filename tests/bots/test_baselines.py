import pytest

from tests.bots.asking import choices, reactions
from tests.fsm.games import Laid

both = pytest.mark.parametrize("bot", ["random", "simple"])


def test_random_picks_evenly_among_cards_then_among_colours():
    laid = Laid("R1 R1 G5 W13 B2", "Y1 Y2 Y3 Y4 Y6", top="R5")
    wanted = {"play R1": 1 / 2, "play G5": 1 / 4} | {f"play W13 {c}": 1 / 16 for c in "RYGB"}
    assert choices("random", laid, 2000) == pytest.approx(wanted, abs=0.025)


@both
def test_a_classic_plus_four_is_played_only_when_honest(bot):
    assert set(choices(bot, Laid("W14 R1 B2", "Y1 Y2 Y3", top="R5"))) == {"play R1"}
    assert "play W14 B" in choices(bot, Laid("W14 B1 B2", "Y1 Y2 Y3", top="R5"))


def test_random_plays_a_pear_plus_four_at_any_time():
    assert "play W14 G" in choices("random", Laid("W14 R1 B2", "Y1 Y2 Y3", top="R5", rules="pear"))


def test_simple_holds_wilds_while_it_has_another_play():
    laid = Laid("W14 W13 G5 B5 B2", "Y1 Y2 Y3 Y4 Y6", top="R5")
    assert set(choices("simple", laid)) == {"play G5", "play B5"}


def test_simple_names_its_longest_colour_only_on_a_plus_four():
    laid = Laid("W14 W13 G1 B1 B2", "Y1 Y2 Y3 Y4 Y6", top="R5")
    assert set(choices("simple", laid, 80)) == {"play W14 B", *(f"play W13 {c}" for c in "RYGB")}


@both
def test_it_draws_when_stuck_and_plays_what_fits(bot):
    laid = Laid("G1 B1 B2", "Y1 Y2 Y3", top="R5", pile="R7")
    assert set(choices(bot, laid)) == {"draw"}
    assert set(choices(bot, laid.do("ann: draw"))) == {"play R7"}


@both
def test_it_always_calls_and_never_catches_challenges_or_jumps_in(bot):
    assert set(choices(bot, Laid("R1 B2", "Y1 Y2", top="R5"))) == {"play R1 uno"}
    laid = Laid("W14 R2", "Y1 Y2", top="R5").do("ann: play W14 G")
    assert reactions(bot, laid, "bob") == []
    assert set(choices(bot, laid)) == {"draw"}
    assert reactions(bot, Laid("B1 B2", "R5 Y2", top="R5", house="jump-in"), "bob") == []
