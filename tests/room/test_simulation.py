"""A few evenings of what `bench/evenings.py` plays ten thousand hands of."""

import pytest

from tests.room.simulation.evening import run_evening


@pytest.mark.parametrize("seed", [1, 2, 5, 9])
def test_the_promises_hold_through_an_evening_of_faults(seed):
    counts = run_evening(seed, hands=6, real_swarm=False)
    assert counts["hands"] >= 4 and counts["verified"] > 0


def test_they_hold_on_the_real_swarm_too():
    counts = run_evening(21, hands=3, real_swarm=True)
    assert counts["hands"] >= 2 and counts["verified"] > 0


def test_they_hold_for_pairs_who_stay_together():
    counts = run_evening(31, hands=6, real_swarm=False, house=("teams", "mixed-stacking"))
    assert counts["verified"] > 0 and counts["deals that kept the pairs"] >= 3


def test_honest_players_outlast_one_who_lies():
    counts = run_evening(41, hands=5, real_swarm=False, liar=True)
    assert counts["lies"] > 0 and counts["hands"] >= 3
