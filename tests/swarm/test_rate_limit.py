from hypothesis import given
from hypothesis import strategies as st

from pear_uno.swarm.rate_limit import RateLimit


@given(st.lists(st.integers(0, 40), max_size=60))
def test_a_budget_holds_in_every_span_and_never_stalls(gaps):
    budget, now, spent = RateLimit(5, 10), 0, []
    for gap in gaps:
        now += gap // 4
        if budget.spend(now):
            spent.append(now)
        assert budget.ready_at <= now + 10
    assert all(count <= 5 + (spent[-1] - at) / 10 for count, at in enumerate(spent[::-1], 1))
