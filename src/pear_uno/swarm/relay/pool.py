"""All our relays as one outbox. Budgets count events, so each event takes all that is waiting."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import trio

from pear_uno.swarm.alarm import Alarm
from pear_uno.swarm.packets import Packet
from pear_uno.swarm.relay.client import OpenStream, Relay
from pear_uno.swarm.relay.events import PAYLOAD_LIMIT
from pear_uno.swarm.session import LocalSession

HELLO_SECONDS = 60.0  # Operators object to anything more frequent.
_GATHER_PUBLIC, _GATHER_SEED = 0.02, 0.002  # A move's messages to all guests share an event.
_WAITING_LIMIT = 256  # As many frames as one packet may hold.
_ROOM_FOR_FRAMES = PAYLOAD_LIMIT - 1200  # The rest is for an announcement and the seal.
_FRAME_OVERHEAD = 40
_STALE_SECONDS = 25.0  # By then a link has sent it again.


@dataclass(frozen=True)
class _Post:
    packet: Packet
    relays: list[Relay]
    stale_at: float

    @property
    def size(self) -> int:
        return sum(len(frame.sealed) + _FRAME_OVERHEAD for frame in self.packet.frames)


class RelayPool:
    """`top_up` is called before each event, so that keep-alives can ride along."""

    def __init__(
        self,
        urls: Sequence[str],
        topic: bytes,
        session: LocalSession,
        open_stream: OpenStream,
    ) -> None:
        self._session = session
        self.relays = [
            Relay(url, topic, partial(self._on_payload, index), self._on_relay_change, open_stream)
            for index, url in enumerate(urls)
        ]
        self._waiting: deque[_Post] = deque(maxlen=_WAITING_LIMIT)
        self._hello_at: dict[Relay, float] = {}
        self._alarm = Alarm()

    def send(self, packet: Packet, relays: list[Relay]) -> None:
        """On whichever one of `relays` has the most to spare."""
        if relays:
            now = trio.current_time()
            self._waiting.append(_Post(packet, relays, now + _STALE_SECONDS))
            self._alarm.set(now + (_GATHER_SEED if relays[0].is_seed else _GATHER_PUBLIC))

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
        self._receive, self._top_up, self._on_change = receive, top_up, on_change
        async with trio.open_nursery() as nursery:
            for relay in self.relays:
                nursery.start_soon(relay.run)
            while True:
                await self._alarm.wait()
                self._publish_due()

    async def flush(self) -> None:
        """Sends what the budgets allow. The caller sets the deadline."""
        self._publish_due()
        for relay in self.relays:
            await relay.flush()

    def _on_payload(self, index: int, payload: bytes) -> None:
        if packet := self._session.open(payload):
            self._receive(packet, self.relays[index])

    def _on_relay_change(self) -> None:
        self._hello_at = {
            relay: self._hello_at.get(relay, -math.inf) for relay in self.relays if relay.up
        }
        self._alarm.set()
        self._on_change()

    def _publish_due(self) -> None:
        now = trio.current_time()
        fresh = [post for post in self._waiting if now < post.stale_at]
        self._keep([post for post in fresh if any(relay.up for relay in post.relays)])
        while True:
            wanted = {relay for post in self._waiting for relay in post.relays}
            due = {
                relay: max(relay.ready_at(), -math.inf if relay in wanted else hello_at)
                for relay, hello_at in self._hello_at.items()
                if relay.up
            }
            ready = [relay for relay, at in due.items() if at <= now]
            if not ready:
                self._alarm.set(min(due.values(), default=math.inf))
                return
            # A hello that is due anyway carries frames for free.
            self._publish(min(ready, key=lambda r: (self._hello_at[r] > now, r.ready_at())), now)

    def _publish(self, relay: Relay, now: float) -> None:
        self._top_up()
        taken, left_over, room = [], [], _ROOM_FOR_FRAMES
        for post in self._waiting:
            if relay in post.relays and post.size <= room:
                room -= post.size
                taken.append(post)
            elif post.size <= _ROOM_FOR_FRAMES:
                left_over.append(post)
        self._keep(left_over)
        announcement = None
        hello_is_near = self._hello_at[relay] < now + HELLO_SECONDS / 2
        if hello_is_near or any(post.packet.announcement for post in taken):
            announcement, self._hello_at[relay] = (
                self._session.signed_announcement,
                now + HELLO_SECONDS,
            )
        frames = tuple(frame for post in taken for frame in post.packet.frames)
        relay.publish(
            self._session.seal(Packet(announcement, frames)), partial(self._send_again, taken)
        )

    def _send_again(self, lost: list[_Post]) -> None:
        """Another relay can take them at once, long before a link would notice the loss."""
        self._keep([*lost, *self._waiting])
        self._alarm.set()

    def _keep(self, posts: list[_Post]) -> None:
        self._waiting = deque(posts, maxlen=_WAITING_LIMIT)
