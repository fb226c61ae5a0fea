"""How much one relay lets us send. Relays do not publish that, so it is learned from refusals.

Limits are often counted for a whole address, which an office shares, and some relays ban the
address after ten refusals in a row. So a refusal is always followed by a rest.
"""

import math
import random
import re
from bisect import bisect_left
from collections import deque

import trio

from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.relay.events import PAYLOAD_LIMIT

PUBLIC_BURST, PUBLIC_INTERVAL = 40, 1.0  # The most that we ask of somebody else's relay.
SEED_BURST, SEED_INTERVAL = 200, 0.02
_HOURLY_LIMIT = 720  # A usual one, for an address.
SMALL_PAYLOAD = 3000  # Fits the 4,096 characters that strict relays take.

# After the first refusal in a row, the second, and so on. Two rests outlast a limit per minute.
RESTS = (20.0, 40.0, 900.0, 3600.0)
_LONGEST_SPACING = 20.0  # With less traffic than this, peers would give us up.
_WARNING_SECONDS = 45.0  # Longer than a peer ever stays silent.
CROWD = 5  # So many behind one address, each meeting a limit twice, would be banned.
_TURN_SECONDS = (0.5, 3.0)  # Each peer in such a crowd waits a random time in this range, once.
_RECOVERY = 0.9  # Each event that is taken shortens the spacing by a tenth.

_FINAL = re.compile(r"\s*(banned|blocked|restricted|auth-required|pow)\b", re.IGNORECASE)
_UNKNOWN_KEY = re.compile(r"web of trust", re.IGNORECASE)
_TOO_FAST = re.compile(r"rate.?limit|slow down|too fast", re.IGNORECASE)


def is_rate_limit(reason: str) -> bool:
    """The standard prefix is `rate-limited:`, but not every relay keeps to it."""
    return bool(_TOO_FAST.search(reason)) and not _FINAL.match(reason)


class Allowance:
    def __init__(self, burst: int, interval: float) -> None:
        self.payload_limit = PAYLOAD_LIMIT
        self.rests_until = -math.inf
        self._warned_until = -math.inf
        self.turn_at = -math.inf  # When our wait in a crowd ends: see `note_author`.
        self._first_authors: dict[str, float] = {}  # Other peers, and when each was first heard.
        self._room_events: deque[float] = deque(maxlen=_HOURLY_LIMIT)  # When each passed.
        self._ceiling = RateLimit(burst, interval)
        self._interval = interval
        self._spacing = 0.0  # The least time between events, since a rate limit was met.
        self._spent_at = -math.inf
        self._accepted_at: deque[float] = deque(maxlen=2 * burst)
        self._refusals_in_a_row = 0

    @property
    def ready_at(self) -> float:
        spaced_at = self._spent_at + self._spacing
        waits = spaced_at, self.rests_until, self._warned_until, self.turn_at
        return max(self._ceiling.ready_at, *waits)

    @property
    def is_reduced(self) -> bool:
        is_warned = trio.current_time() < self._warned_until
        return self._spacing > 0 or self._refusals_in_a_row > 0 or is_warned

    @property
    def is_rate_limited(self) -> bool:
        return self._spacing > 0 and trio.current_time() < self.rests_until

    @property
    def strain(self) -> float:
        """From 0 to 1, as the room's events of the last hour near the usual limit."""
        events = self._room_events
        recent = len(events) - bisect_left(events, trio.current_time() - 3600)
        return max(2 * recent / _HOURLY_LIMIT - 1, 0)

    @property
    def is_shut_out(self) -> bool:
        """Its rest is so long that staying connected would be of no use."""
        return self.rests_until > trio.current_time() + RESTS[1]

    def spend(self) -> None:
        self._spent_at = trio.current_time()
        self._ceiling.spend(self._spent_at)

    def note_warning(self) -> None:
        """A peer has met this relay's rate limit, and we may share its address."""
        self._warned_until = trio.current_time() + _WARNING_SECONDS

    def note_room_event(self) -> None:
        self._room_events.append(trio.current_time())
        self._warned_until = -math.inf

    def note_author(self, author: str) -> None:
        """A crowd that starts together takes turns, so that a warning can get round."""
        now, heard = trio.current_time(), self._first_authors
        if author in heard or 1 + len(heard) == CROWD:
            return
        heard[author] = now
        if 1 + len(heard) == CROWD and min(heard.values()) > now - 1:
            self.turn_at = now + random.uniform(*_TURN_SECONDS)

    def note_acceptance(self) -> None:
        self._accepted_at.append(trio.current_time())
        self._room_events.append(trio.current_time())
        self._refusals_in_a_row = 0
        self._spacing = self._spacing * _RECOVERY if self._spacing > self._interval else 0

    def note_refusal(self, reason: str, size: int = 0) -> None:
        """`size` is that of the payload, if an event was refused."""
        now = trio.current_time()
        if size > SMALL_PAYLOAD and not is_rate_limit(reason):
            # Relays have no standard words for "too long". A short event will show if it was that.
            self.payload_limit = SMALL_PAYLOAD
        elif _UNKNOWN_KEY.search(reason):
            self.rests_until = math.inf  # Nobody will ever vouch for a throwaway key.
        elif _FINAL.match(reason):
            self.rests_until = now + RESTS[-1]
        elif now >= self.rests_until:  # Events that were under way together count as one refusal.
            self.rests_until = now + RESTS[min(self._refusals_in_a_row, len(RESTS) - 1)]
            self._refusals_in_a_row += 1
            if is_rate_limit(reason):
                self._slow_down(now)
            elif self._refusals_in_a_row > 1 and not self._accepted_at:
                self.rests_until = now + RESTS[-1]  # It has never taken anything of ours.

    def _slow_down(self, now: float) -> None:
        """To three quarters of what the relay took in the last minute."""
        taken = sum(at > now - 60 for at in self._accepted_at)
        self._spacing = min(60 / (0.75 * max(taken, 1)), _LONGEST_SPACING)
