"""Who is in the room. Everyone keeps in touch with everyone, so no peer's loss parts the rest.

Announcements spread in three ways:

- in hellos, which discovery/ and relay/ send to whoever may be listening;
- in pings, until the peer has answered one that carried the latest edition;
- as introductions, when a peer arrives, or a ping shows that its sender lacks one that we have.

Two peers with no path of their own ask a third, which both reach, to forward their frames.
"""

import math

import trio

from pear_uno.swarm.addresses import Distance
from pear_uno.swarm.packets import (
    PEER_LIMIT,
    Announcement,
    Frame,
    Packet,
    SignedAnnouncement,
    decode,
)
from pear_uno.swarm.peer import PeerContext, RemotePeer
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.relay.client import Relay
from pear_uno.swarm.relay.pool import RelayPool
from pear_uno.swarm.session import LocalSession, session_id
from pear_uno.swarm.status import Obstacle
from pear_uno.swarm.transport.link import Link
from pear_uno.swarm.transport.paths import REVIEW_SECONDS
from pear_uno.swarm.transport.routes import Hop, Route
from pear_uno.waiting import Broadcast

VERIFY_BURST, VERIFY_INTERVAL = 256, 0.01  # Checks of announcements' signatures.
_HOPS_TRIED = 3
_INTRODUCTIONS = 10  # For one ping.
_FORWARD_LIMIT = 2048
_GOODBYES = 3  # Nobody acknowledges one.


class Gossip:
    """`indirect` gives each peer that has no direct path, again every few seconds. `accepted`
    gives the links that peers have opened to us.
    """

    def __init__(self, session: LocalSession, relays: RelayPool, *, bulk: bool) -> None:
        self._to_punch, self.indirect = trio.open_memory_channel[RemotePeer](math.inf)
        self._to_accept, self.accepted = trio.open_memory_channel[Link](PEER_LIMIT)
        self._to_start, self._newcomers = trio.open_memory_channel[RemotePeer](math.inf)
        self.obstacle: Obstacle | None = None  # The latest report since anybody was present.
        self._session = session
        self._context = PeerContext(session, relays, bulk, self.notify, self._accept)
        self._peers: dict[bytes, RemotePeer] = {}  # By session id.
        self._lifetimes: dict[RemotePeer, trio.CancelScope] = {}
        self._verifications = RateLimit(VERIFY_BURST, VERIFY_INTERVAL)
        self.changed = Broadcast()
        self._has_left = False

    def present(self) -> list[RemotePeer]:
        me = self._session.identity.id
        return [peer for peer in self._peers.values() if peer.is_present and peer.id != me]

    def twins(self) -> list[RemotePeer]:
        """Other running programs that have our own key."""
        me = self._session.identity.id
        return [peer for peer in self._peers.values() if peer.is_present and peer.id == me]

    def notify(self) -> None:
        self._session.knows = b"".join(peer.tag for peer in self.present())
        self.changed.notify()

    def report(self, obstacle: Obstacle) -> None:
        """Somebody has been seen for a while, and has never answered."""
        if obstacle != self.obstacle and not self.present():
            self.obstacle = obstacle
            self.notify()

    def spread_announcement(self) -> None:
        """Also to peers that are about to arrive, whose first ping carried the old edition."""
        for peer in self._peers.values():
            if peer.is_sought:
                peer.paths.ping_now()

    def add_keep_alives(self) -> None:
        """A relay is about to be sent an event, which keep-alives and acknowledgements can join."""
        for peer in self.present():
            peer.links.acknowledge_now()
            peer.paths.keep_alive(earliness=0.1)

    def search_again(self) -> None:
        """We were cut off for a while, so nothing that we know of any peer may still be true."""
        for peer in self._peers.values():
            peer.paths.distrust_all()
            peer.search()

    async def close_links(self) -> None:
        async with trio.open_nursery() as nursery:
            for peer in self.present():
                nursery.start_soon(peer.links.close_all)

    def say_goodbye(self) -> None:
        """Nobody is heard after this, so nothing more is sent."""
        self._has_left = True
        for peer in list(self._peers.values()):
            for _ in range(_GOODBYES if peer.is_sought else 0):
                peer.send(Frame(goodbye=True))
        for lifetime in self._lifetimes.values():
            lifetime.cancel()

    # One task for each peer

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            async for peer in self._newcomers:
                nursery.start_soon(self._follow, peer)

    async def _follow(self, peer: RemotePeer) -> None:
        with self._lifetimes[peer]:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(peer.run)
                while True:
                    is_looking = peer.is_sought and not (peer.is_present and peer.paths.is_ideal)
                    if is_looking and not peer.is_direct:
                        self._to_punch.send_nowait(peer)
                    self._add_hops(peer)
                    with trio.move_on_after(REVIEW_SECONDS if is_looking else math.inf):
                        await peer.paths.changed.wait()
        del self._lifetimes[peer]

    def _add_hops(self, peer: RemotePeer) -> None:
        if not (peer.paths.is_sound and peer.can_forward) and peer.is_sought:
            others = [other for other in self.present() if other is not peer]
            able = [other for other in others if other.can_forward and peer.tag in other.knows]
            able.sort(key=lambda other: not other.links)  # A host reaches all its guests.
            for forwarder in able[:_HOPS_TRIED]:
                peer.paths.add(Hop(forwarder))

    def _accept(self, link: Link) -> None:
        try:
            self._to_accept.send_nowait(link)
        except trio.WouldBlock:
            link.close()

    # Packets

    def receive(self, packet: Packet, route: Route) -> None:
        if self._has_left:
            return
        announcer = self._learn(packet.announcement)
        if announcer and not packet.frames:
            announcer.paths.add(route)
            self._on_hello(announcer, route)
        for sealed in packet.frames:
            sender = self._peers.get(sealed.sender)
            if sender and sealed.recipient == self._session.id:
                was_present = sender.is_present
                frame = sender.receive(sealed, route)
                if sender.is_present and not was_present:
                    self._on_arrival(sender)
                if frame:
                    self._act_on(frame, sender, route)

    def receive_relayed(self, packet: Packet, relay: Relay) -> None:
        """A relay shows us everybody's frames, and thereby who listens there."""
        if self._has_left:
            return
        sender = self._learn(packet.announcement)
        if not sender and packet.frames:
            sender = self._peers.get(packet.frames[0].sender)
        if sender and sender.presence != "left":
            ours = tuple(frame for frame in packet.frames if frame.recipient == self._session.id)
            is_hello = packet.announcement is not None and not ours
            route = sender.heard_on_relay(relay, is_hello=is_hello)
            if is_hello:
                self._on_hello(sender, route)
            self.receive(Packet(None, ours), route)

    def _on_hello(self, peer: RemotePeer, route: Route) -> None:
        peer.search()
        if peer.is_overdue:
            self.report("one_way" if route.distance <= Distance.INTERNET else "relays_failing")

    def _on_arrival(self, arrived: RemotePeer) -> None:
        self.obstacle = None
        for peer in self._peers.values():
            if peer is arrived:
                continue
            if peer.id == arrived.id:
                peer.supersede()
            elif peer.is_present and arrived.tag not in peer.knows:
                self._introduce(arrived, to=peer)

    def _introduce(self, arrived: RemotePeer, to: RemotePeer) -> None:
        if to.paths.best and self._may_forward_on(to.paths.best.route):
            to.send(Frame(introduces=arrived.signed_announcement))
            to.paths.ping_now()  # Our ping tells it that we can forward to the newcomer.

    def _may_forward_on(self, route: Route) -> bool:
        """An introduction is of no use where we could not forward what follows it."""
        return route.distance <= Distance.SEED and not self._context.bulk

    def _act_on(self, frame: Frame, sender: RemotePeer, route: Route) -> None:
        if frame.ping:
            sender.knows = frame.knows
        if not self._may_forward_on(route):
            return
        if frame.ping or frame.pong:  # The sender may just have become able to forward for us.
            for peer in self._peers.values():
                self._add_hops(peer)
        if frame.ping:
            unknown = [p for p in self.present() if p is not sender and p.tag not in frame.knows]
            for peer in unknown[:_INTRODUCTIONS]:
                sender.send(Frame(introduces=peer.signed_announcement))
        if introduced := self._learn(frame.introduces):
            introduced.search()
        if frame.forwarded:
            self.receive(frame.forwarded, Hop(sender))
        if frame.please_forward:
            self._forward(frame.please_forward, sender)

    def _forward(self, packet: Packet, sender: RemotePeer) -> None:
        if len(packet.frames) == 1 and len(packet.frames[0].sealed) <= _FORWARD_LIMIT:
            target = self._peers.get(packet.frames[0].recipient)
            if target and target.can_forward and sender.forwards.spend(trio.current_time()):
                target.send(Frame(forwarded=packet))

    # Announcements

    def _learn(self, signed: SignedAnnouncement | None) -> RemotePeer | None:
        """Returns whose it is, unless it is ours, forged or out of date."""
        announcement = decode(signed.announcement, Announcement) if signed else None
        if not signed or not announcement or session_id(announcement) == self._session.id:
            return None
        peer = self._peers.get(session_id(announcement))
        if peer and announcement.edition <= peer.announcement.edition:
            return peer if signed == peer.signed_announcement else None
        may_verify = self._verifications.spend(trio.current_time())
        if not may_verify or not self._session.is_genuine(signed, announcement):
            return None
        if not peer:
            return self._add(signed, announcement)
        peer.announcement, peer.signed_announcement = announcement, signed
        peer.search()
        peer.paths.changed.notify()  # It may have new addresses to try.
        self.notify()
        return peer

    def _add(self, signed: SignedAnnouncement, announcement: Announcement) -> RemotePeer | None:
        secret = self._session.secret_with(announcement)
        if not secret or not self._make_room():
            return None
        peer = RemotePeer(self._context, signed, announcement, secret)
        peer.search()
        self._peers[peer.session_id] = peer
        self._lifetimes[peer] = trio.CancelScope()
        self._to_start.send_nowait(peer)
        return peer

    def _make_room(self) -> bool:
        """In a full table, the absent peer that is least likely to come is forgotten."""
        if len(self._peers) < PEER_LIMIT:
            return True
        absent = [peer for peer in self._peers.values() if not peer.is_present]
        if absent:
            stalest = min(absent, key=lambda peer: (peer.is_sought, peer.paths.heard_at))
            del self._peers[stalest.session_id]
            self._lifetimes[stalest].cancel()
        return bool(absent)
