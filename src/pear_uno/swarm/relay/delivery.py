"""What one relay really delivers, and how fast.

A relay's "OK" proves little: some say it and drop the event. But a relay sends our events to our
own subscription like anybody else's, and that echo takes as long as the trip to a peer. A few
relays send no echo. Their "OK" is believed once a peer's receipt has shown it to be true.
"""

import math
from dataclasses import dataclass, field

import trio

SLOW_SECONDS = 5.0  # A relay that takes longer does not count as delivering.
_UNTESTED_SECONDS = 1.4  # What is assumed of a relay until it has delivered something.
_LONGEST_PATIENCE = 3.0
_REMEMBERED = 64


@dataclass(eq=False)
class Publication:
    """One event on its way."""

    size: int
    sent_at: float
    late_at: float
    accepted_at: float | None = None
    delivered: bool = False
    settled: trio.Event = field(default_factory=trio.Event)  # Delivered, or known to be lost.

    async def wait(self) -> None:
        """Until it is settled or late."""
        with trio.move_on_at(self.late_at):
            await self.settled.wait()


class Deliveries:
    """Of one connection."""

    def __init__(self) -> None:
        self.seconds: float | None = None  # How long the latest delivery took.
        self.trusts_ok = False
        self.pending: dict[str, Publication] = {}  # By event id, oldest first.
        self._echoes = False
        self._newest_delivered = -math.inf  # When that event was sent.

    @property
    def stalled_for(self) -> float:
        """The age of the oldest event that has neither arrived nor been overtaken."""
        now = trio.current_time()
        sent = (publication.sent_at for publication in self.pending.values())
        return now - next((at for at in sent if at > self._newest_delivered), now)

    @property
    def expected_seconds(self) -> float:
        return max(_UNTESTED_SECONDS if self.seconds is None else self.seconds, self.stalled_for)

    def has_room_at(self) -> float:
        """Only two events are under way at a time, and one at first, so few can be refused."""
        most = 1 if self.seconds is None else 2
        late = sorted(publication.late_at for publication in self.pending.values())
        return late[-most] if len(late) >= most else -math.inf

    def add(self, event_id: str, size: int) -> Publication:
        now = trio.current_time()
        patience = _LONGEST_PATIENCE if self.seconds is None else 2 * self.seconds + 0.3
        self.pending[event_id] = Publication(size, now, now + min(patience, _LONGEST_PATIENCE))
        if len(self.pending) > _REMEMBERED:
            del self.pending[next(iter(self.pending))]
        return self.pending[event_id]

    def note_echo(self, event_id: str) -> None:
        self._echoes, self.trusts_ok = True, False
        self._note_delivery(event_id, trio.current_time())

    def note_ok(self, event_id: str) -> None:
        if publication := self.pending.get(event_id):
            publication.accepted_at = trio.current_time()
            if self.trusts_ok:
                self._note_delivery(event_id, publication.accepted_at)

    def note_receipt(self, publication: Publication) -> None:
        """A peer has received it."""
        self.trusts_ok = not self._echoes
        for event_id in [key for key, each in self.pending.items() if each is publication]:
            accepted_at = publication.accepted_at if self.trusts_ok else None
            self._note_delivery(event_id, accepted_at or trio.current_time())

    def note_loss(self, event_id: str) -> None:
        if publication := self.pending.pop(event_id, None):
            publication.settled.set()

    def _note_delivery(self, event_id: str, at: float) -> None:
        if publication := self.pending.pop(event_id, None):
            self.seconds = at - publication.sent_at
            self._newest_delivered = max(self._newest_delivered, publication.sent_at)
            publication.delivered = True
            publication.settled.set()
