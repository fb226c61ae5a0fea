import pytest

from tests.table.room.chaos import run_evening


@pytest.mark.parametrize("seed", range(8))
def test_an_evening_on_a_bad_network(seed):
    counts = run_evening(seed, hands=25)
    assert counts["hands"] >= 25 and counts["verified"] > 0
