"""A few hundred hands of what `bench/evenings.py` plays ten thousand of."""

import pytest

from tests.room.simulation.evening import run_evening


@pytest.mark.parametrize("seed", range(1, 17))
def test_the_promises_hold_through_an_evening_of_faults(seed):
    counts = run_evening(seed, hands=12, real_swarm=False)
    assert counts["hands"] >= 8 and counts["verified"] > 0


@pytest.mark.parametrize("seed", [21, 22, 23])
def test_they_hold_on_the_real_swarm_too(seed):
    counts = run_evening(seed, hands=5, real_swarm=True)
    assert counts["hands"] >= 3 and counts["verified"] > 0


@pytest.mark.parametrize("seed", [31, 32, 33])
def test_they_hold_for_pairs_who_stay_together(seed):
    counts = run_evening(seed, hands=8, real_swarm=False, house=("teams", "mixed-stacking"))
    assert counts["verified"] > 0 and counts["deals that kept the pairs"] >= 4
