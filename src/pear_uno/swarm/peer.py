"""One session of another peer: what it last announced, whether it lives, and how to reach it."""

import logging
import math
from bisect import bisect_left
from typing import TYPE_CHECKING

import trio

from pear_uno.swarm.addresses import Distance
from pear_uno.swarm.alarm import Alarm
from pear_uno.swarm.packets import Announcement, Frame, Packet, SealedFrame, SignedAnnouncement
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.relay.client import Relay
from pear_uno.swarm.relay.route import Relayed
from pear_uno.swarm.session import session_id
from pear_uno.swarm.status import LinkStatus, PathKind, Peer
from pear_uno.swarm.transport.multiplexer import Switchboard
from pear_uno.swarm.transport.paths import Path, Paths
from pear_uno.swarm.transport.routes import UDP, Pace, Route

if TYPE_CHECKING:
    from pear_uno.swarm.gossip import Gossip

log = logging.getLogger(__name__)

FRAME_BURST, FRAME_INTERVAL = 4000, 0.001  # More from one peer are dropped, except in bulk.
FORWARD_BURST, FORWARD_INTERVAL = 500, 0.01  # Small, as each counts against us where it arrives.
_NUMBERS_REMEMBERED = 256  # A letter overtaken by more than these is taken for a copy.
_SEEK_STRANGER, _SEEK_LOST = 30.0, 600.0  # How long we look for a peer that does not answer.
_TIME_FOR_A_RELAY = 2.0
_LOOK_AROUND = 2.0


class Contact:
    """A card alone proves nothing, as it may be a recording. A peer is `present` from its first
    letter until it says goodbye, is silent on every route, or starts another session.
    """

    def __init__(
        self, room: "Gossip", signed_announcement: SignedAnnouncement, card: Announcement
    ) -> None:
        self.id = card.identity.hex()
        self.session = session_id(card)
        self.announcement, self.signed_announcement = card, signed_announcement
        self.present = self.near = self.left = False
        self.heard = -math.inf
        self.returns = 0  # After a silence.
        self.knows = b""
        self.forwards = RateLimit(FORWARD_BURST, FORWARD_INTERVAL)
        self.paths = Paths()
        self.links = Switchboard(room.session, self, room.nursery, room.on_call, bulk=room.bulk)
        self._room = room
        self._channel = room.session.channel(card)
        self._relayed: dict[Relay | None, Relayed] = {}
        self._letters = RateLimit(FRAME_BURST, FRAME_INTERVAL)
        self._numbers = [0]  # The highest of its frames so far, in order.
        self._sent = self._sought_until = self._direct_at = -math.inf
        self._alarm = Alarm()
        self._lifetime = trio.CancelScope()

    @property
    def is_sought(self) -> bool:
        return not self.left and (self.present or trio.current_time() < self._sought_until)

    @property
    def is_direct(self) -> bool:
        return self._works_within(Distance.INTERNET)

    @property
    def can_forward(self) -> bool:
        return self._works_within(Distance.SEED)

    def as_peer(self) -> Peer:
        compatible = self.announcement.protocol == self._room.session.announcement.protocol
        return Peer(self.id, compatible, self.announcement.about, self.near)

    def status(self) -> LinkStatus:
        path = self.paths.best
        assert path, "a link begins with a letter, and so with a path"
        kind: PathKind = "direct" if path.route.distance <= Distance.INTERNET else "relayed"
        return LinkStatus(kind, path.route.via, path.rtt)

    def pace(self) -> Pace:
        return self.paths.best.route.pace if self.paths.best else UDP

    # Sending

    def send(self, note: Frame, route: Route | None = None, *, with_card: bool = False) -> None:
        best = self.paths.best
        if best and route in (None, best.route):
            route, self._sent = best.route, trio.current_time()
        if route:
            route.send(self._wrap(note, with_card))

    def carry(self, note: Frame) -> None:
        """For links. Bulk is never a burden on a relay or another player."""
        if not self._room.bulk or self.status().path == "direct":
            self.send(note)

    def keep_alive(self, earliness: float = 1.0) -> float:
        """Returns when the next is due. Other traffic stands in for it."""
        best = self.paths.best
        if not (self.present and best and (interval := best.route.pace.keep_alive)):
            return math.inf
        if trio.current_time() >= self._sent + interval * earliness:
            self.send(Frame())
        return self._sent + interval

    def show_card(self) -> None:
        if self.present and self.paths.best:
            self.paths.best.pinged = -math.inf
            self._alarm.set()

    def _wrap(self, note: Frame, with_card: bool) -> Packet:
        note.links = self.links.listing() | note.links
        card = self._room.session.signed_announcement if with_card else None
        return Packet(card, (self._channel.seal(note),))

    # Receiving

    def seek(self, route: Route | None = None) -> None:
        """Its card has come, by `route` or from somebody else."""
        self._sought_until = max(self._sought_until, trio.current_time() + _SEEK_STRANGER)
        if route:
            self.paths.add(route)
        self._alarm.set()

    def relayed_by(self, relay: Relay, *, answer: bool) -> Route:
        """A hello on a relay that is new for this peer gets an answer there: we listen too."""
        key = relay if relay.is_seed else None
        if key not in self._relayed:
            self._relayed[key] = Relayed(self._room.relays, seed=relay.is_seed)
        route = self._relayed[key]
        self.paths.add(route)
        if route.heard_on(relay) and answer:
            self._room.relays.send(self._wrap(Frame(), with_card=True), [relay])
        return route

    def receive(self, letter: SealedFrame, route: Route) -> Frame | None:
        """Returns the note, unless forged, copied or one too many, for what concerns others."""
        now = trio.current_time()
        note = None if self.left else self._channel.open(letter)
        if not note:
            return None
        # Copies are not counted, or anybody could spend this peer's allowance.
        if not self._is_new(letter.number):
            if note.ping and self._room.probes.spend(now):  # This may be the overtaken original.
                self.send(Frame(pong=note.ping), route)
            return None
        if not self._room.bulk and not self._letters.spend(now):
            return None
        latest = letter.number == self._numbers[-1]
        route_before, silent = self.paths.best, now > self.heard + UDP.dead_after - 2
        self.paths.pong(note.pong, now)
        if latest:
            self._hear(route, now)
        if note.pong or self.paths.last is not route_before or silent:
            self._choose(now)
            self._alarm.set(self._next_turn(now))
        if silent and route.pace is UDP:
            self.links.nudge()
        if self.present:
            self.links.receive(note.links, latest=latest)
        if note.ping:
            self.send(Frame(pong=note.ping), route)
        if not latest:
            note.ping = 0  # What it says of the peer's acquaintances is out of date.
        if note.goodbye:
            self.left = True
            self.lose("left")
        return note

    def _is_new(self, number: int) -> bool:
        place = bisect_left(self._numbers, number)
        if place == 0 or number in self._numbers[place : place + 1]:
            return False
        self._numbers.insert(place, number)
        del self._numbers[:-_NUMBERS_REMEMBERED]
        return True

    def _hear(self, route: Route, now: float) -> None:
        self.returns += not self.present and self.heard > -math.inf
        self.heard = now
        self._sought_until = now + _SEEK_LOST
        self.paths.heard(route, now)
        if route.distance <= Distance.LAN and not self.near:
            self.near = True
            self._room.on_change()
        if not self.present:
            self.present = True
            log.info("Peer %.8s is here, via %s", self.id, route.via)
            self._room.on_arrival(self)

    def lose(self, why: str) -> None:
        if self.present:
            log.info("Peer %.8s %s", self.id, why)
            self.present = False
            self.links.abort_all()
            self._room.on_change()

    def supersede(self) -> None:
        """Not for good: if this is the live session after all, its next letter will show that."""
        self._sought_until = -math.inf
        self.lose("started again")

    def forget(self) -> None:
        self._sought_until = -math.inf
        self._lifetime.cancel()

    # Keeping in touch

    async def run(self) -> None:
        with self._lifetime:
            while True:
                await self._alarm.wait()
                now = trio.current_time()
                if now >= self._gone_at():
                    self.lose("fell silent")
                if self.is_sought:
                    self._tend(now)
                    self._alarm.set(self._next_turn(now))

    def _tend(self, now: float) -> None:
        self._choose(now)
        if not self.is_direct:
            self._room.on_indirect(self)
        if not (self.can_forward and self.paths.is_sound(now)):
            for route in self._room.detours(self):
                self.paths.add(route)
        if self._room.bulk and now > self._direct_at + UDP.silence - UDP.dead_after:
            self.links.abort_all()
        for path in self.paths:
            if now >= self._ping_at(path, now):
                self._ping(path, now)

    def _choose(self, now: float) -> None:
        before = self.paths.best
        self.paths.choose(now)
        best = self.paths.best
        if self.is_direct:
            self._direct_at = now
        if best and before and best is not before and self.present:
            log.info("Peer %.8s is now reached via %s", self.id, best.route.via)
            if best.route.distance > before.route.distance:
                best.misses, best.pinged = 1, -math.inf  # It may not have noticed yet: ping now.
            self.links.nudge()
            self._room.on_change()

    def _ping(self, path: Path, now: float) -> None:
        edition = self._room.session.announcement.edition
        # A peer that does not answer may have forgotten who we are.
        with_card = edition > self.paths.edition_delivered or path.misses > 1
        number = self.paths.ping(path, edition, now)
        if not path.is_untried_address or self._room.probes.spend(now):
            self.send(Frame(ping=number, knows=self._room.knows()), path.route, with_card=with_card)

    def _ping_at(self, path: Path, now: float) -> float:
        edition = self._room.session.announcement.edition
        return self.paths.ping_at(path, now, present=self.present, edition=edition)

    def _next_turn(self, now: float) -> float:
        return min(
            self.keep_alive(),
            self._gone_at(),
            self.paths.next_doubt(now),
            math.inf if self.is_direct else now + _LOOK_AROUND,
            *(self._ping_at(path, now) for path in self.paths),
        )

    def _gone_at(self) -> float:
        if not (self.present and self.paths.last):
            return math.inf
        last = self.paths.last.route
        standby = any(route.is_open and route is not last for route in self._relayed.values())
        return self.heard + last.pace.silence + standby * _TIME_FOR_A_RELAY

    def _works_within(self, distance: Distance) -> bool:
        best = self.paths.best
        if not (self.present and best):
            return False
        return best.route.distance <= distance and best.works(trio.current_time())
