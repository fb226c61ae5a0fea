import pytest

from tests.table.room.chaos import run_evening


@pytest.mark.parametrize("seed", range(12))
def test_an_evening_on_a_bad_network(seed):
    counts = run_evening(seed, hands=17)
    assert counts["hands"] >= 17 and counts["verified"] > 0
