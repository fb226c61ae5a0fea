"""All our relays as one outbox.

A packet goes to the relay that is expected to deliver it soonest, and to the next best if that one
refuses it or is late. Relays count events and not bytes, so one event takes all that is waiting.
Every relay also gets our announcement regularly, which shows whether a poor one has recovered.
"""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import trio

from pear_uno.swarm.packets import Packet
from pear_uno.swarm.relay.allowance import CROWD
from pear_uno.swarm.relay.client import OpenStream, Relay
from pear_uno.swarm.relay.delivery import SLOW_SECONDS, Publication
from pear_uno.swarm.relay.receipts import Receipts
from pear_uno.swarm.session import LocalSession
from pear_uno.swarm.status import RelayStatus
from pear_uno.waiting import Broadcast

SEED_ANNOUNCE_SECONDS = 5.0
PUBLIC_ANNOUNCE_SECONDS = 60.0  # For a whole room. Operators object to anything more frequent.

_GATHER_PUBLIC, _GATHER_SEED = 0.02, 0.002  # A move's messages to all guests share an event.
_WAITING_LIMIT = 256  # As many frames as one packet may hold.
_PACKET_OVERHEAD = 1300  # An announcement, the receipts and the seal.
_FRAME_OVERHEAD = 40
# By then a link has sent it again. It is less than the rest after a refusal, or all the players
# behind one address would repeat their refused packets together, and could be banned.
_STALE_SECONDS = 15.0
_SOON_SECONDS = 20.0
_ACK_DELAY_PER_PEER = 2.15  # Just over half a round, at a move every 4 s.

# Seconds that are added to a relay's expected delay when choosing.
_SWITCHING_COST = 0.15  # Relays that are about as fast do not take turns.
_ANNOUNCING_COST = -0.3  # Unless one needs an announcement soon, which can then share the event.
_BUSY_COST = 1.0  # Relays that are about as fast share a long evening.
_REDUCED_COST = 2.0  # What little such a relay allows is left to others behind our address.
_MISSING_RECEIPT_COST, _MOST_MISSING = 1.0, 9


@dataclass(frozen=True)
class _Outgoing:
    packet: Packet
    relays: list[Relay]  # Those that may carry it.
    stale_at: float

    @property
    def recipient(self) -> bytes:
        return self.packet.frames[0].recipient

    @property
    def size(self) -> int:
        return sum(len(frame.sealed) + _FRAME_OVERHEAD for frame in self.packet.frames)


def _room_on(relay: Relay) -> int:
    """For the frames of one event."""
    return relay.allowance.payload_limit - _PACKET_OVERHEAD


class RelayPool:
    def __init__(
        self, urls: Sequence[str], topic: bytes, session: LocalSession, open_stream: OpenStream
    ) -> None:
        self.relays = [
            Relay(url, topic, partial(self._on_payload, index), self._on_relay_change, open_stream)
            for index, url in enumerate(urls)
        ]
        self._session = session
        self._waiting: deque[_Outgoing] = deque(maxlen=_WAITING_LIMIT)
        self._announced_at: dict[Relay, float] = {}  # Of each relay that is connected.
        self._receipts = Receipts()
        self._last_used: Relay | None = None
        self._news = Broadcast()

    @property
    def peers(self) -> int:
        return self._session.peers

    @property
    def ack_delay(self) -> float:
        """How long an acknowledgement waits for an event that goes anyway."""
        return _ACK_DELAY_PER_PEER * self.peers

    @property
    def public_interval(self) -> float:
        """Between our announcements. A newcomer need not wait for one: its own gets an answer."""
        return PUBLIC_ANNOUNCE_SECONDS * self.peers

    def send(self, packet: Packet, relays: list[Relay]) -> None:
        """On the best one of `relays`."""
        self._waiting.append(_Outgoing(packet, relays, trio.current_time() + _STALE_SECONDS))
        self._news.notify()

    def best(self, relays: Iterable[Relay]) -> Relay:
        return min(relays, key=self._delay)

    def count_delivering(self) -> int:
        return sum(relay.status.state == "delivering" for relay in self.relays)

    def trouble(self) -> RelayStatus | None:
        """If every relay has failed, one with the commonest fault: it may be our network's."""
        statuses = [relay.status for relay in self.relays]
        if not all(status.has_failed for status in statuses):
            return None
        states = Counter(status.state for status in statuses)
        return max(statuses, key=lambda status: states[status.state], default=None)

    def redial(self) -> None:
        for relay in self.relays:
            relay.redial()

    async def run(
        self,
        *,
        receive: Callable[[Packet, Relay], None],
        top_up: Callable[[], None],
        on_change: Callable[[], None],
    ) -> None:
        """`top_up` is called before each event, so that keep-alives can ride along."""
        self._receive, self._top_up, self._on_change = receive, top_up, on_change
        async with trio.open_nursery() as self._nursery:
            for relay in self.relays:
                self._nursery.start_soon(relay.run)
            while True:
                next_due = self._publish_due()
                with trio.move_on_at(next_due):
                    await self._news.wait()
                    seed = any(relay.is_seed for relay in self._announced_at)
                    await trio.sleep(_GATHER_SEED if seed else _GATHER_PUBLIC)

    async def flush(self) -> None:
        """Sends what is waiting, and sees it delivered. The caller sets the deadline."""
        while True:
            self._publish_due()
            now = trio.current_time()
            under_way = [
                publication
                for relay in self.relays
                for publication in relay.deliveries.pending.values()
                if now < publication.late_at
            ]
            if not under_way:
                return
            await under_way[0].wait()

    def _on_payload(self, index: int, payload: bytes) -> None:
        if packet := self._session.open(payload):
            self._receipts.note_received(payload)
            for relay in self.relays:
                if relay.tag in packet.rate_limited and self.peers >= CROWD:
                    relay.allowance.note_warning()
            self.relays[index].allowance.note_room_event()
            if packet.frames:
                self._receipts.take_from(packet.frames[0].sender, packet.receipts)
            self._receive(packet, self.relays[index])

    def _on_relay_change(self) -> None:
        connected = (relay for relay in self.relays if relay.is_connected)
        self._announced_at = {each: self._announced_at.get(each, -math.inf) for each in connected}
        self._news.notify()
        self._on_change()

    # Choosing

    def _delay(self, relay: Relay) -> float:
        return (
            relay.deliveries.expected_seconds
            + _REDUCED_COST * relay.allowance.is_reduced
            + _BUSY_COST * relay.allowance.strain
            + _SWITCHING_COST * (relay is not self._last_used)
        )

    def _assign(self) -> dict[Relay, list[_Outgoing]]:
        """Gives each waiting packet to its best relay, which may be worth a short wait."""
        now = trio.current_time()
        delays = {
            relay: max(relay.ready_at() - now, 0)
            + self._delay(relay)
            + _ANNOUNCING_COST * (self._announce_at(relay) < now + _SOON_SECONDS)
            for relay in self._announced_at
        }
        missing = self._receipts.missing(self.ack_delay) if self._waiting else Counter()

        def cost(outgoing: _Outgoing, relay: Relay) -> float:
            overdue = missing[outgoing.recipient, relay]
            return delays[relay] + _MISSING_RECEIPT_COST * min(overdue, _MOST_MISSING)

        assigned = defaultdict(list)
        for outgoing in list(self._waiting):
            # In our own order, so that a tie does not split a move's packets between relays.
            allowed = (relay for relay in delays if relay in outgoing.relays)
            usable = [relay for relay in allowed if outgoing.size <= _room_on(relay)]
            if usable and now < outgoing.stale_at:
                assigned[min(usable, key=partial(cost, outgoing))].append(outgoing)
            else:
                self._waiting.remove(outgoing)
        return assigned

    # Publishing

    def _announce_interval(self, relay: Relay) -> float:
        return SEED_ANNOUNCE_SECONDS if relay.is_seed else self.public_interval

    def _announce_at(self, relay: Relay) -> float:
        return self._announced_at[relay] + self._announce_interval(relay)

    def _publish_due(self) -> float:
        """Returns when the next event will be due."""
        if any(relay.allowance.is_rate_limited for relay in self.relays):
            for relay in self.relays:  # Whoever has a warning for a crowd goes first.
                relay.allowance.turn_at = -math.inf
        while True:
            assigned = self._assign()
            due = {
                relay: relay.ready_at()
                if relay in assigned
                else max(relay.ready_at(), self._announce_at(relay))
                for relay in self._announced_at
            }
            ready = [relay for relay, at in due.items() if at <= trio.current_time()]
            if not ready:
                return min(due.values(), default=math.inf)
            self._publish(ready[0])

    def _publish(self, relay: Relay) -> None:
        addressed = {outgoing.recipient for outgoing in self._waiting}  # The rest only ride along.
        self._top_up()
        batch = self._take_batch(relay)
        frames = tuple(frame for outgoing in batch for frame in outgoing.packet.frames)
        now, announcement = trio.current_time(), None
        # Announcing a little early, with an event that goes anyway, saves an event.
        nearly_due = now > self._announced_at[relay] + self._announce_interval(relay) / 2
        if nearly_due or any(outgoing.packet.announcement for outgoing in batch):
            announcement = self._session.signed_announcement
            self._announced_at[relay] = now
        limited = tuple(each.tag for each in self.relays if each.allowance.is_rate_limited)
        payload = self._session.seal(
            Packet(announcement, frames, self._receipts.to_send(), limited)
        )
        publication = relay.publish(payload)
        awaited_from = addressed & {frame.recipient for frame in frames}
        self._receipts.note_sent(payload, relay, publication, awaited_from)
        self._nursery.start_soon(self._resend_unless_delivered, relay, publication, batch)

    def _take_batch(self, relay: Relay) -> list[_Outgoing]:
        batch: list[_Outgoing] = []
        room = _room_on(relay)
        for outgoing in self._assign()[relay]:
            if outgoing.size > room:
                break
            room -= outgoing.size
            batch.append(outgoing)
            self._waiting.remove(outgoing)
        if any(len(outgoing.relays) > 1 for outgoing in batch):
            self._last_used = relay
        return batch

    async def _resend_unless_delivered(
        self, relay: Relay, publication: Publication, batch: list[_Outgoing]
    ) -> None:
        """Another relay can take the packets long before a link would notice their loss."""
        await publication.wait()
        if not publication.settled.is_set():
            # It may yet arrive, so a copy is only worth sending on a relay that does better.
            better = [
                other
                for other in self.relays
                if other is not relay and other.deliveries.expected_seconds < SLOW_SECONDS
            ]
            batch = [
                replace(each, relays=[r for r in each.relays if r in better]) for each in batch
            ]
        if not publication.delivered:
            self._waiting.extendleft(reversed(batch))
        self._news.notify()  # The relay has room again.
