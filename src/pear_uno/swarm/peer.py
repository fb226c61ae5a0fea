"""One session of another peer: what it last announced, whether it is alive, and our links to it.

    announced --a frame--> present --silence, or a newer session--> lost --a frame--> present
                           present --its goodbye--> left

An announcement alone proves nothing, as it may be a recording, so a peer is present only from its
first frame. We search for it, by pinging every path, while it is present and for a while after it
was announced or lost.
"""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import trio

from pear_uno.swarm.addresses import Distance
from pear_uno.swarm.packets import TAG_SIZE, Announcement, Frame, SealedFrame, SignedAnnouncement
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.relay.client import Relay
from pear_uno.swarm.relay.pool import RelayPool
from pear_uno.swarm.relay.route import Relayed
from pear_uno.swarm.session import LocalSession, session_id
from pear_uno.swarm.status import Obstacle, Peer
from pear_uno.swarm.transport.codec import FrameCodec
from pear_uno.swarm.transport.link import Link
from pear_uno.swarm.transport.multiplexer import Multiplexer
from pear_uno.swarm.transport.paths import Paths
from pear_uno.swarm.transport.routes import UDP, Route

log = logging.getLogger(__name__)

FRAME_BURST, FRAME_INTERVAL = 4000, 0.001  # More from one peer are dropped, except in bulk.
FORWARD_BURST, FORWARD_INTERVAL = 500, 0.01  # Small, as each counts against us where it arrives.
PROBE_BURST, PROBE_INTERVAL = 400, 0.1  # To addresses that may be forged, for all peers together.
SEARCH_ANNOUNCED, SEARCH_LOST = 30.0, 600.0
OVERDUE_AFTER = 18.0  # From its first announcement. Guessing a NAT's port takes up to 16 s.
_OUTAGE_SECONDS = UDP.ping_after + 0.5  # A direct path is never this quiet unless it was down.

PeerStage = Literal["announced", "present", "lost", "left"]


@dataclass(frozen=True)
class PeerContext:
    """What all the peers of one swarm share."""

    session: LocalSession
    relays: RelayPool
    bulk: bool
    on_change: Callable[[], None]
    on_accept: Callable[[Link], None]
    probes: RateLimit = field(default_factory=lambda: RateLimit(PROBE_BURST, PROBE_INTERVAL))


class RemotePeer:
    def __init__(
        self,
        context: PeerContext,
        signed: SignedAnnouncement,
        announcement: Announcement,
        secret: bytes,
    ) -> None:
        self.id = announcement.identity.hex()
        self.session_id = session_id(announcement)
        self.tag = self.session_id[:TAG_SIZE]
        self.announcement, self.signed_announcement = announcement, signed
        self.presence: PeerStage = "announced"
        self.returns = 0  # How often it has come back after being lost.
        self.knows = b""  # The tags of the peers that it has, from its latest ping.
        self.forwards = RateLimit(FORWARD_BURST, FORWARD_INTERVAL)
        self._context = context
        self._codec = FrameCodec(context.session, self.session_id, secret)
        self.paths = Paths(context.session, self._codec, context.probes, self._on_switch)
        self.links = Multiplexer(
            context.session,
            announcement,
            self._codec,
            self.paths,
            context.on_accept,
            bulk=context.bulk,
        )
        self._announced_at = trio.current_time()
        self._is_near = False
        self._relayed: dict[Relay | None, Relayed] = {}
        self._frames = RateLimit(FRAME_BURST, FRAME_INTERVAL)
        self._searching = trio.CancelScope(deadline=-math.inf)

    @property
    def is_present(self) -> bool:
        return self.presence == "present"

    @property
    def is_sought(self) -> bool:
        return not self._searching.cancel_called

    @property
    def is_overdue(self) -> bool:
        """It has never answered, and has had the time to."""
        waited = trio.current_time() - self._announced_at
        return self.presence == "announced" and waited > OVERDUE_AFTER

    @property
    def is_direct(self) -> bool:
        return self.is_present and self.paths.best_works_within(Distance.INTERNET)

    @property
    def can_forward(self) -> bool:
        return self.is_present and self.paths.best_works_within(Distance.SEED)

    def describe(self) -> Peer:
        return Peer(self.id, self.links.is_compatible, self.announcement.about, self._is_near)

    def obstacle(self) -> Obstacle:
        """The likeliest reason why a link to it did not open."""
        if self.paths.any_drops_fragments:
            return "packets_lost"
        if self.is_direct:
            return "no_answer"
        if self.paths.status().path == "direct":  # We hear the peer, but it does not hear us.
            return "packets_lost"
        return "no_direct_path" if self._context.bulk else "relays_failing"

    def send(self, frame: Frame) -> None:
        self.paths.send(frame)

    # Presence

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.links.run)
            if self._context.bulk:
                nursery.start_soon(self._end_indirect_links)
            while True:
                await self.paths.changed.until(lambda: self.is_sought)
                with self._searching:
                    await self._keep_in_touch()

    async def _keep_in_touch(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.paths.run)
            while True:
                await self.paths.changed.until(lambda: self.is_present)
                while trio.current_time() < self.paths.silent_at:
                    with trio.move_on_at(self.paths.silent_at):
                        await self.paths.changed.wait()
                self._searching.deadline = trio.current_time() + SEARCH_LOST
                self._lose("lost", "fell silent")

    async def _end_indirect_links(self) -> None:
        """A transfer that has lost its direct path does better to turn to another peer."""
        while True:
            await self.paths.changed.until(lambda: self.is_direct)
            await self.paths.changed.until(lambda: not self.is_direct)
            with trio.move_on_after(UDP.silence - UDP.dead_after):
                await self.paths.changed.until(lambda: self.is_direct)
                continue
            self.links.abort_all()

    def search(self, seconds: float = SEARCH_ANNOUNCED) -> None:
        """Keeps up the search for at least so long."""
        deadline = trio.current_time() + seconds
        if self.is_sought:
            self._searching.deadline = max(self._searching.deadline, deadline)
        elif self.presence != "left":
            self._searching = trio.CancelScope(deadline=deadline)
            self.paths.changed.notify()

    def supersede(self) -> None:
        """Not for good: if this is the live session after all, its next frame will show that."""
        self._searching.cancel()
        self._lose("lost", "started again")

    def _arrive(self) -> None:
        self._log_path("is here")
        self.returns += self.presence == "lost"
        self.presence = "present"
        self.search(math.inf)
        self.paths.changed.notify()
        self._context.on_change()

    def _lose(self, presence: PeerStage, why: str) -> None:
        if self.is_present:
            log.info("Peer %.8s %s", self.id, why)
            self.presence = presence
            self.links.abort_all()
            self.paths.changed.notify()
            self._context.on_change()

    def _on_switch(self) -> None:
        if self.is_present:
            self._log_path("has a new path")
            self.links.resend_now()
            self._context.on_change()

    def _log_path(self, news: str) -> None:
        status = self.paths.status()
        log.info("Peer %.8s %s, via %s", self.id, news, status.relay or status.via)

    # Receiving

    def heard_on_relay(self, relay: Relay, *, is_hello: bool) -> Route:
        """A hello on a relay that is new for this peer gets an answer there: we listen too."""
        key = relay if relay.is_seed else None
        if key not in self._relayed:
            self._relayed[key] = Relayed(self._context.relays, seed=relay.is_seed)
        route = self._relayed[key]
        self.paths.add(route)
        if route.heard_on(relay) and is_hello:
            answer = self._codec.seal(self._codec.encode(Frame()), announce=True)
            self._context.relays.send(answer, [relay])
        return route

    def receive(self, sealed: SealedFrame, route: Route) -> Frame | None:
        """Acts on what concerns this peer alone, and returns the frame for what concerns others.
        None if it is forged, a copy, or past the rate limit.
        """
        now = trio.current_time()
        frame = None if self.presence == "left" else self._codec.open(sealed)
        if not frame:
            return None
        arrival = self._codec.register(sealed.number)
        if arrival == "copy":  # Not counted, or anybody could use up this peer's rate limit.
            # The original may have been a copy, sent ahead from a forged address.
            if frame.ping and self._context.probes.spend(now):
                self.paths.send_on(route, Frame(pong=frame.ping))
            return None
        if not self._context.bulk and not self._frames.spend(now):
            return None
        if frame.fragment:
            frame = self._codec.reassemble(frame.fragment) or frame
        self.paths.answered(frame.pong)
        if arrival == "latest":
            self._hear(route, now)
        if self.is_present:
            self.links.receive(frame.links, is_latest=arrival == "latest")
        if frame.ping:
            self.paths.send_on(route, Frame(pong=frame.ping))
        if arrival == "overtaken":
            frame.ping = 0  # The peers that it knew then may not be those that it knows now.
        if frame.goodbye and self.is_present:
            self._searching.cancel()
            self._lose("left", "left")
        return frame

    def _hear(self, route: Route, now: float) -> None:
        was_down = route.pace is UDP and now > self.paths.heard_at + _OUTAGE_SECONDS
        self.paths.heard(route)
        if was_down:
            self.links.resend_now()
        if route.distance <= Distance.LAN and not self._is_near:
            self._is_near = True
            self._context.on_change()
        if not self.is_present:
            self._arrive()
