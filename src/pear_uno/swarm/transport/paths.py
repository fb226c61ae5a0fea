"""Which routes to one peer work, and which of them is best.

A path is a route together with what we have measured of it. Each has a task that pings it: the
best path to prove that it still works, and nearer ones in the hope that they will. Farther ones
rest until the best is late with an answer.

Some networks silently drop large packets, so a direct path has a second task. Large frames are
split until a padded ping has shown that they fit. If not even a fragment fits, the path is used
only when there is no other.
"""

import math
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

import trio

from pear_uno.swarm.addresses import Distance
from pear_uno.swarm.packets import Frame
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.session import LocalSession
from pear_uno.swarm.status import LinkStatus, PathKind, Via
from pear_uno.swarm.transport.codec import FRAGMENT_SIZE, FrameCodec
from pear_uno.swarm.transport.routes import UDP, Route, RouteTimings
from pear_uno.waiting import Broadcast

_PATH_LIMIT = 24
_PINGS_REMEMBERED = 64
_UNANSWERED_LIMIT = 8  # Pings to an address that has never answered.

# In seconds.
_LATE = 1.0  # The best path is in doubt when its proof is overdue by this much.
REVIEW_SECONDS = 2.0  # How often other routes are considered, while the best is not ideal.
_REMEASURE = 600.0  # A busy relayed link needs no pings, but its round trip may drift.
_TIME_FOR_A_RELAY = 2.0  # For a peer whose direct path has died to be heard there.
_SIZE_RECHECK = 5.0

# Sizes of an encoded frame. The packet around it adds about 100 bytes.
_LARGEST = 1360  # Any more would not fit in an Ethernet frame.
_SIZE_MARGIN = 48  # For a fragment's header, or a frame that lists one more link.
_SMALL = FRAGMENT_SIZE + _SIZE_MARGIN  # Never split.
_RISKY = 1024  # While we send larger frames, the path is watched in case it narrows.
_SIZE_TRIES = 3

_VIA: dict[Distance, Via] = {
    Distance.MACHINE: "machine",
    Distance.LAN: "lan",
    Distance.INTERNET: "internet",
    Distance.SEED: "relay",
    Distance.HOP: "player",
    Distance.PUBLIC_RELAY: "relay",
}


@dataclass(eq=False)
class PeerPath:
    route: Route
    proved_at: float = -math.inf
    pinged_at: float = -math.inf
    rtt: float | None = None
    pinging: trio.CancelScope = field(default_factory=trio.CancelScope)
    size_proved: int = _SMALL
    size_wanted: int = _SMALL
    carried_large: bool = False  # Since its size was last measured.
    drops_fragments: bool = False

    @property
    def is_direct(self) -> bool:
        return self.route.distance <= Distance.INTERNET

    @property
    def is_unverified(self) -> bool:
        """Its address has never answered, and may be a bystander's."""
        return self.is_direct and self.rtt is None

    @property
    def retry(self) -> float:
        """How long a ping is given to be answered."""
        pace = self.route.pace
        return max(pace.retry, min(1.5 * (self.rtt or 0), pace.slowest))

    def works(self, now: float) -> bool:
        return now < self.proved_at + self.route.pace.dead_after and self.route.is_open

    def prove(self, now: float) -> None:
        self.proved_at = now
        self.pinging.cancel()

    def ping_now(self) -> None:
        self.pinged_at = -math.inf
        self.pinging.cancel()


@dataclass(frozen=True)
class _SentPing:
    path: PeerPath
    at: float
    edition: int  # Of our announcement, which the peer has if it answers.
    answered: trio.Event = field(default_factory=trio.Event)


class Paths:
    """`probes` limits pings to unverified addresses. `on_switch` is called when another path
    has become the best.
    """

    def __init__(
        self,
        session: LocalSession,
        codec: FrameCodec,
        probes: RateLimit,
        on_switch: Callable[[], None],
    ) -> None:
        self.best: PeerPath | None = None
        self.is_sound = False  # The best path works, and is not late with an answer.
        self.heard_at = -math.inf
        self.changed = Broadcast()  # Notified of every change but the passing of time.
        self._session = session
        self._codec = codec
        self._probes = probes
        self._on_switch = on_switch
        self._paths: dict[Route, PeerPath] = {}
        self._last: PeerPath | None = None  # Where the peer's latest frame came from.
        self._best_works = False
        self._pings: dict[int, _SentPing] = {}
        self._edition_delivered = 0
        self._sent_at = -math.inf  # On the best path.

    # What is known

    @property
    def pace(self) -> RouteTimings:
        return self.best.route.pace if self.best else UDP

    @property
    def silent_at(self) -> float:
        """When the peer counts as gone, unless it is heard again."""
        if not self._last:
            return -math.inf
        last = self._last.route
        standby = any(
            route.pace.keep_alive and route.is_open for route in self._paths if route is not last
        )
        return self.heard_at + last.pace.silence + standby * _TIME_FOR_A_RELAY

    @property
    def is_ideal(self) -> bool:
        return bool(self.is_sound and self.best and self.best.is_direct)

    @property
    def any_drops_fragments(self) -> bool:
        return any(path.drops_fragments for path in self._paths.values())

    def best_works_within(self, distance: Distance) -> bool:
        best = self.best
        return bool(best and best.route.distance <= distance and best.works(trio.current_time()))

    def status(self) -> LinkStatus:
        path = self.best
        assert path, "a link begins with a frame, and so with a path"
        kind: PathKind = "direct" if path.is_direct else "relayed"
        return LinkStatus(kind, _VIA[path.route.distance], path.rtt, path.route.relay)

    # Sending

    def send(self, frame: Frame) -> None:
        """By the best path, in fragments if need be."""
        if not (path := self.best):
            return
        encoded = self._codec.encode(frame)
        if path.is_direct and len(encoded) > min(path.size_proved, _RISKY):
            path.size_wanted = max(path.size_wanted, min(len(encoded) + _SIZE_MARGIN, _LARGEST))
            if not path.carried_large:
                path.carried_large = True
                self.changed.notify()
            if len(encoded) > path.size_proved:
                for fragment in self._codec.split(encoded):
                    self.send_on(path.route, fragment)
                return
        self._transmit(encoded, path.route)

    def send_on(self, route: Route, frame: Frame, *, announce: bool = False) -> None:
        self._transmit(self._codec.encode(frame), route, announce=announce)

    def keep_alive(self, earliness: float = 1.0) -> float:
        """Sends an empty frame if the best path needs one. Returns when the next is due."""
        if not (self._is_in_touch() and (interval := self.pace.keep_alive)):
            return math.inf
        if trio.current_time() >= self._sent_at + interval * earliness:
            self.send(Frame())
        return self._sent_at + interval

    def ping_now(self) -> None:
        """Brings the peer our latest announcement, and the list of the peers that we know."""
        if self.best:
            self.best.ping_now()
            self.changed.notify()

    def _transmit(self, encoded: bytes, route: Route, *, announce: bool = False) -> None:
        if self.best and route == self.best.route:
            self._sent_at = trio.current_time()
        route.send(self._codec.seal(encoded, announce=announce))

    # Evidence

    def add(self, route: Route) -> PeerPath:
        if path := self._paths.get(route):
            return path
        if len(self._paths) >= _PATH_LIMIT:
            stalest = min(self._paths.values(), key=lambda p: (p.route.is_open, p.proved_at))
            del self._paths[stalest.route]
        path = self._paths[route] = PeerPath(route)
        self.changed.notify()
        return path

    def heard(self, route: Route) -> None:
        """The peer's latest frame has come this way."""
        now, path = trio.current_time(), self.add(route)
        is_news = path is not self._last or not path.works(now)
        self.heard_at, self._last = now, path
        if route.pace.keep_alive:  # A connection to a relay works both ways or not at all.
            path.prove(now)
        elif not path.works(now):
            path.pinging.cancel()  # Its pings may have slowed down, and are now worth hurrying.
        if is_news or not self.is_sound:
            self._choose()
        if is_news:
            self.changed.notify()

    def answered(self, number: int) -> None:
        if ping := self._pings.pop(number, None):
            now, path = trio.current_time(), ping.path
            path.rtt = now - ping.at if path.rtt is None else (path.rtt + now - ping.at) / 2
            path.prove(now)
            ping.answered.set()
            self._edition_delivered = max(self._edition_delivered, ping.edition)
            self._choose()

    def distrust_all(self) -> None:
        """Each path must prove itself again."""
        for path in self._paths.values():
            path.proved_at = -math.inf
            path.ping_now()
        self._choose()
        self.changed.notify()

    def _choose(self) -> None:
        now, old = trio.current_time(), self.best
        usable = [
            path
            for path in self._paths.values()
            if path.works(now)
            or (path.route.distance == Distance.PUBLIC_RELAY and path.route.is_open)
        ]
        best = self.best = min(
            usable,
            key=lambda path: (path.drops_fragments, path.route.distance, path is not old),
            default=self._last,
        )
        if not best:
            return
        works = best.works(now)
        is_late = now >= best.proved_at + best.route.pace.ping_after + _LATE
        is_sound = works and not is_late and not best.drops_fragments
        if (best, works, is_sound) != (old, self._best_works, self.is_sound):
            self._best_works, self.is_sound = works, is_sound
            self.changed.notify()
        if old and best is not old:
            if best.route.distance > old.route.distance:
                best.ping_now()  # The peer may not have noticed yet that the old path is dead.
            self._on_switch()

    def _is_in_touch(self) -> bool:
        return trio.current_time() < self.silent_at

    # Tasks

    async def run(self) -> None:
        """Gives each path its tasks, for as long as the path is in the table."""
        watched: dict[PeerPath, trio.CancelScope] = {}
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._send_keep_alives)
            while True:
                self._choose()
                for path in watched.keys() - self._paths.values():
                    watched.pop(path).cancel()
                for path in self._paths.values():
                    if path not in watched:
                        watched[path] = trio.CancelScope()
                        nursery.start_soon(self._watch, path, watched[path])
                await self._await_change()

    async def _await_change(self) -> None:
        """Relays and other players do not tell us when a route through them opens or closes."""
        before = [(route.is_open, route.pace) for route in self._paths]
        with trio.move_on_after(math.inf if self.is_ideal else REVIEW_SECONDS):
            await self.changed.wait()
        if before != [(route.is_open, route.pace) for route in self._paths]:
            self.changed.notify()

    async def _send_keep_alives(self) -> None:
        while True:
            with trio.move_on_at(self.keep_alive()):
                await self.changed.wait()

    async def _watch(self, path: PeerPath, in_table: trio.CancelScope) -> None:
        with in_table:
            async with trio.open_nursery() as nursery:
                if path.is_direct:
                    nursery.start_soon(self._measure_sizes, path)
                while True:
                    while trio.current_time() < (due := self._ping_due(path)):
                        with trio.move_on_at(due):
                            await self.changed.wait()
                    with trio.CancelScope() as path.pinging:  # Cancelled when the path is proved.
                        await self._ping_repeatedly(path)

    def _ping_due(self, path: PeerPath) -> float:
        route, best = path.route, self.best
        if not route.is_open or route not in self._paths:
            return math.inf
        if best and path is not best:
            is_resting = self.is_sound and route.distance >= best.route.distance
            if is_resting or route.distance == Distance.PUBLIC_RELAY:
                return math.inf
        soonest = path.pinged_at + path.retry
        if path is best and self._session.announcement.edition > self._edition_delivered:
            return soonest
        due = path.proved_at + route.pace.ping_after
        if self._codec.open_links or path.rtt is None:
            due = min(due, path.pinged_at + _REMEASURE)
        return max(soonest, due)

    async def _ping_repeatedly(self, path: PeerPath) -> None:
        """Returns when the path is no longer worth trying."""
        backoff = path.retry
        for unanswered in count():
            if path.is_unverified and unanswered == _UNANSWERED_LIMIT:
                self._paths.pop(path.route, None)
                self.changed.notify()
                return
            # A peer that does not answer may have forgotten who we are.
            self._ping(path, announce=unanswered >= 2)
            is_in_use = path is self.best and self._is_in_touch()
            await trio.sleep(path.retry if is_in_use else backoff)
            backoff = min(1.5 * backoff, path.route.pace.slowest)
            self._choose()
            if self._ping_due(path) == math.inf:
                return

    def _ping(self, path: PeerPath, *, announce: bool) -> None:
        path.pinged_at = now = trio.current_time()
        if not path.is_unverified or self._probes.spend(now):
            edition = self._session.announcement.edition
            ping = self._new_ping(_SentPing(path, now, edition))
            self.send_on(path.route, ping, announce=announce or edition > self._edition_delivered)

    def _new_ping(self, ping: _SentPing) -> Frame:
        """Its number is unguessable, so an answer proves that the peer is at that address."""
        number = secrets.randbits(61) + 1
        self._pings[number] = ping
        if len(self._pings) > _PINGS_REMEMBERED:
            del self._pings[next(iter(self._pings))]
        return Frame(ping=number, knows=self._session.knows)

    async def _measure_sizes(self, path: PeerPath) -> None:
        """Measures only while large frames are being sent, as padded pings are costly."""

        def is_due() -> bool:
            return (path.carried_large or path.drops_fragments) and path.works(trio.current_time())

        while True:
            await self.changed.until(is_due)
            path.carried_large, wanted = False, path.size_wanted
            if await self._carries(path, wanted):
                path.size_proved, path.drops_fragments = wanted, False
            elif await self._carries(path, _SMALL):
                path.size_proved, path.drops_fragments = _SMALL, False
            elif await self._carries(path, 0):  # Otherwise the path is down, whatever the size.
                path.drops_fragments = True
            self._choose()
            await trio.sleep(_SIZE_RECHECK)

    async def _carries(self, path: PeerPath, size: int) -> bool:
        answered = trio.Event()
        for _ in range(_SIZE_TRIES):
            ping = self._new_ping(_SentPing(path, trio.current_time(), 0, answered))
            ping.padding = bytes(max(size - len(self._codec.encode(ping)), 0))
            self.send_on(path.route, ping)
            with trio.move_on_after(path.retry):
                await answered.wait()
                return True
        return False
