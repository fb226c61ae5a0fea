"""A rate limit: a burst at once, then one for each interval."""

import math


class RateLimit:
    """Any span of `t` seconds admits at most `burst + t / interval`, and no wait outlasts one
    interval. A fixed window would allow more at first and then stall for the rest of the window.
    """

    def __init__(self, burst: int, interval: float) -> None:
        self._slack = (burst - 1) * interval + 1e-6  # Rounding must not cost the burst's last.
        self._interval = interval
        self.ready_at = -math.inf  # The further in the past, the more of the burst is left.

    def spend(self, now: float) -> bool:
        if now < self.ready_at:
            return False
        self.ready_at = max(self.ready_at, now - self._slack) + self._interval
        return True

    def refund(self) -> None:
        self.ready_at -= self._interval
