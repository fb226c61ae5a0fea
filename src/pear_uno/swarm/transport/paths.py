"""Which routes to one peer work, which of them is best, and when each needs a ping.

The best route is pinged to prove that it still works, and better ones in the hope that they
will. Worse ones rest until the best is late with an answer.
"""

import math
import secrets
from collections.abc import Iterator
from dataclasses import dataclass

from pear_uno.swarm.addresses import Distance
from pear_uno.swarm.transport.routes import Route

_PATH_LIMIT = 24
_PINGS_REMEMBERED = 64
_TRIES = 8  # For an address that has never answered.
_LATE = 1.0
_MEASURE_SECONDS = 120.0  # A busy relayed route needs no pings, but its round trip may drift.


@dataclass
class Path:
    route: Route
    proved: float = -math.inf
    pinged: float = -math.inf
    misses: int = 0  # Pings since it was last proved.
    rtt: float | None = None

    @property
    def is_untried_address(self) -> bool:
        return self.rtt is None and self.route.distance <= Distance.INTERNET

    def works(self, now: float) -> bool:
        return now < self.proved + self.route.pace.dead_after and self.route.is_open


class Paths:
    def __init__(self) -> None:
        self.best: Path | None = None
        self.last: Path | None = None  # Where the peer's latest letter came from.
        self.edition_delivered = 0  # Of our card.
        self._paths: dict[Route, Path] = {}
        self._pings: dict[int, tuple[Path, float, int]] = {}

    def __iter__(self) -> Iterator[Path]:
        return iter(self._paths.values())

    def add(self, route: Route) -> Path:
        if path := self._paths.get(route):
            return path
        if len(self._paths) >= _PATH_LIMIT:
            del self._paths[min(self, key=lambda path: (path.route.is_open, path.proved)).route]
        path = self._paths[route] = Path(route)
        return path

    def heard(self, route: Route, now: float) -> None:
        self.last = path = self.add(route)
        if route.pace.keep_alive:  # A connection to a relay works both ways or not at all.
            path.proved, path.misses = now, 0
        elif not path.works(now):
            path.misses = min(path.misses, 1)

    def ping(self, path: Path, edition: int, now: float) -> int:
        """The number is unguessable, so an answer proves that the peer is at that address."""
        path.pinged = now
        path.misses += 1
        number = secrets.randbits(61) + 1
        self._pings[number] = path, now, edition
        if len(self._pings) > _PINGS_REMEMBERED:
            del self._pings[next(iter(self._pings))]
        return number

    def pong(self, number: int, now: float) -> None:
        if asked := self._pings.pop(number, None):
            path, sent, edition = asked
            path.proved, path.misses = now, 0
            path.rtt = now - sent if path.rtt is None else (path.rtt + now - sent) / 2
            self.edition_delivered = max(self.edition_delivered, edition)

    def choose(self, now: float) -> None:
        for path in [path for path in self if path.is_untried_address and path.misses >= _TRIES]:
            del self._paths[path.route]
        usable = [
            path
            for path in self
            if path.works(now)
            or (path.route.distance == Distance.PUBLIC_RELAY and path.route.is_open)
        ]
        old = self.best
        self.best = min(
            usable, key=lambda path: (path.route.distance, path is not old), default=self.last
        )

    def is_sound(self, now: float) -> bool:
        best = self.best
        return bool(best and best.works(now) and now < self._late_at(best))

    def ping_at(self, path: Path, now: float, *, present: bool, edition: int) -> float:
        route, pace = path.route, path.route.pace
        retry = max(pace.retry, min(1.5 * (path.rtt or 0), pace.slowest))
        if not route.is_open:
            return math.inf
        if path is self.best and present:
            if path.misses or edition > self.edition_delivered:
                return path.pinged + retry
            return min(path.proved + pace.ping_after, path.pinged + _MEASURE_SECONDS)
        if self.best and path is not self.best:
            resting = self.is_sound(now) and route.distance >= self.best.route.distance
            if resting or route.distance == Distance.PUBLIC_RELAY:
                return math.inf
        if not path.misses and path.works(now):
            return path.pinged + pace.ping_after
        return path.pinged + min(retry * 1.5 ** min(path.misses - 1, 10), pace.slowest)

    def next_doubt(self, now: float) -> float:
        """When the best route's standing changes, unless it is proved again."""
        if not self.best:
            return math.inf
        times = self._late_at(self.best), self.best.proved + self.best.route.pace.dead_after
        return min((at for at in times if at > now), default=math.inf)

    def _late_at(self, path: Path) -> float:
        return path.proved + path.route.pace.ping_after + _LATE
