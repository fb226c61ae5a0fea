from hypothesis import given
from hypothesis import strategies as st

from pear_uno.swarm.rate_limit import RateLimit


def test_it_admits_a_burst_and_then_one_for_each_interval():
    limit = RateLimit(5, 10)
    assert [limit.spend(0) for _ in range(6)] == [True] * 5 + [False]
    assert [now for now in range(1, 35) if limit.spend(now)] == [10, 20, 30]


@given(st.lists(st.integers(0, 40), max_size=60))
def test_it_holds_in_every_span_and_never_stalls(gaps):
    limit, now, spent = RateLimit(5, 10), 0, []
    for gap in gaps:
        now += gap // 4
        if limit.spend(now):
            spent.append(now)
        assert limit.ready_at <= now + 10
    assert all(count <= 5 + (spent[-1] - at) / 10 for count, at in enumerate(spent[::-1], 1))
