"""Who is in the room. Everyone keeps in touch with everyone, so no peer's loss parts the rest.

Cards spread three ways: in hellos, in pings until the latest edition is acknowledged, and as
introductions, when a ping shows that its sender lacks a peer whom we have.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import trio

from pear_uno.swarm.addresses import Distance
from pear_uno.swarm.packets import (
    PEER_LIMIT,
    TAG_SIZE,
    Announcement,
    Frame,
    Packet,
    SignedAnnouncement,
    decode,
)
from pear_uno.swarm.peer import Contact
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.relay.client import Relay
from pear_uno.swarm.relay.pool import RelayPool
from pear_uno.swarm.session import LocalSession, session_id
from pear_uno.swarm.transport.link import Link
from pear_uno.swarm.transport.routes import Hop, Route

CARD_BURST, CARD_INTERVAL = 256, 0.01  # Each costs a signature check.
REPLY_BURST, REPLY_INTERVAL = 400, 0.1  # To addresses that may be forged.
_DETOURS = 3
_INTRODUCTIONS = 10
_FORWARD_LIMIT = 2048


@dataclass
class Gossip:
    session: LocalSession
    relays: RelayPool
    nursery: trio.Nursery
    bulk: bool
    on_change: Callable[[], None]
    on_call: Callable[[Link], None]
    on_indirect: Callable[[Contact], None]
    contacts: dict[bytes, Contact] = field(default_factory=dict)
    probes: RateLimit = field(default_factory=lambda: RateLimit(REPLY_BURST, REPLY_INTERVAL))
    _cards: RateLimit = field(default_factory=lambda: RateLimit(CARD_BURST, CARD_INTERVAL))
    _gone: bool = False

    def present(self) -> list[Contact]:
        return [contact for contact in self.contacts.values() if contact.present]

    def knows(self) -> bytes:
        return b"".join(contact.session[:TAG_SIZE] for contact in self.present())

    def detours(self, target: Contact) -> list[Route]:
        tag = target.session[:TAG_SIZE]
        able = [c for c in self.present() if c is not target and c.can_forward and tag in c.knows]
        able.sort(key=lambda contact: not contact.links)  # A host reaches all its guests.
        return [Hop(contact) for contact in able[:_DETOURS]]

    def on_arrival(self, arrived: Contact) -> None:
        for contact in self.contacts.values():
            if contact.id == arrived.id and contact is not arrived:
                contact.supersede()
        self.on_change()

    def say_goodbye(self) -> None:
        """Nobody is heard after this, so nothing more is sent."""
        self._gone = True
        for contact in self.contacts.values():
            if contact.is_sought:
                for _ in range(3):  # Nobody acknowledges it.
                    contact.send(Frame(goodbye=True))
        for contact in self.contacts.values():
            contact.forget()

    def receive(self, packet: Packet, route: Route) -> None:
        if self._gone:
            return
        owner = self._learn(packet.announcement) if packet.announcement else None
        if owner and not packet.frames:
            owner.seek(route)
        for letter in packet.frames:
            contact = self.contacts.get(letter.sender)
            ours = letter.recipient == self.session.id
            if contact and ours and (note := contact.receive(letter, route)):
                self._act_on(note, contact, route)

    def receive_relayed(self, packet: Packet, relay: Relay) -> None:
        """A relay shows us everybody's frames, and thereby who listens there."""
        sender = self._learn(packet.announcement) if packet.announcement else None
        if not sender and packet.frames:
            sender = self.contacts.get(packet.frames[0].sender)
        if sender and not sender.left and not self._gone:
            ours = tuple(letter for letter in packet.frames if letter.recipient == self.session.id)
            is_hello = packet.announcement is not None and not ours
            route = sender.relayed_by(relay, answer=is_hello)
            if is_hello:
                sender.seek()
            self.receive(Packet(None, ours), route)

    def _learn(self, signed: SignedAnnouncement) -> Contact | None:
        card = decode(signed.announcement, Announcement)
        if self._gone or not card or card.identity == self.session.announcement.identity:
            return None
        contact = self.contacts.get(session_id(card))
        if contact and card.edition <= contact.announcement.edition:
            return contact if signed == contact.signed_announcement else None
        if not self._cards.spend(trio.current_time()) or not self.session.is_genuine(signed, card):
            return None
        if not contact:
            return self._add(signed, card)
        contact.announcement, contact.signed_announcement = card, signed
        contact.seek()
        self.on_change()
        return contact

    def _add(self, signed: SignedAnnouncement, card: Announcement) -> Contact | None:
        try:
            contact = Contact(self, signed, card)
        except ValueError:
            return None
        if len(self.contacts) >= PEER_LIMIT:
            absent = [other for other in self.contacts.values() if not other.present]
            if not absent:
                return None
            stalest = min(absent, key=lambda other: (other.is_sought, other.heard))
            self.contacts.pop(stalest.session).forget()
        self.contacts[contact.session] = contact
        self.nursery.start_soon(contact.run)
        contact.seek()
        return contact

    def _act_on(self, note: Frame, sender: Contact, route: Route) -> None:
        if note.ping:
            sender.knows = note.knows
        # Past a hop or a public relay we could carry nothing for the peers that we introduced.
        if route.distance > Distance.SEED or self.bulk:
            return
        if note.ping:
            strangers = [
                contact
                for contact in self.present()
                if contact is not sender and contact.session[:TAG_SIZE] not in note.knows
            ]
            for stranger in strangers[:_INTRODUCTIONS]:
                sender.send(Frame(introduces=stranger.signed_announcement))
        if note.introduces and (introduced := self._learn(note.introduces)):
            introduced.seek()
        if note.forwarded:
            self.receive(note.forwarded, Hop(sender))
        if note.please_forward and len(note.please_forward.frames) == 1:
            letter = note.please_forward.frames[0]
            target = self.contacts.get(letter.recipient)
            fits, now = len(letter.sealed) <= _FORWARD_LIMIT, trio.current_time()
            if fits and target and target.can_forward and sender.forwards.spend(now):
                target.send(Frame(forwarded=note.please_forward))
