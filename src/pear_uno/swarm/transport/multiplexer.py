"""The links that we hold with one peer, and which of them each datagram belongs to.

Each link has a number, positive at the peer that connected and negative at the one that accepted.
Every frame lists the numbers of all its sender's links. A new number in that list asks for a link,
and a missing one says that the link has ended. So no single lost frame leaves a link half open.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import trio

from pear_uno.swarm.packets import LINK_LIMIT, Announcement, Frame
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.session import LocalSession
from pear_uno.swarm.transport.codec import FrameCodec
from pear_uno.swarm.transport.link import Link
from pear_uno.swarm.transport.paths import Paths
from pear_uno.swarm.transport.quic import QuicStream

_ACCEPT_BURST, _ACCEPT_INTERVAL = 16, 1.0  # Each costs us a TLS handshake.


@dataclass
class _LinkSlot:
    number: int
    link: Link
    stream: QuicStream
    is_listed: bool  # The peer has listed it, so it has ended when the peer no longer does.
    is_open: bool = False
    settled: trio.Event = field(default_factory=trio.Event)  # It has opened, or ended.


class Multiplexer:
    """With `bulk`, links use only direct paths, so as to burden no relay and no other player."""

    def __init__(
        self,
        session: LocalSession,
        other: Announcement,
        codec: FrameCodec,
        paths: Paths,
        on_accept: Callable[[Link], None],
        *,
        bulk: bool,
    ) -> None:
        self.is_compatible = other.version == session.announcement.version
        self._session = session
        self._other = other
        self._codec = codec
        self._paths = paths
        self._on_accept = on_accept
        self._bulk = bulk
        self._slots: dict[int, _LinkSlot] = {}
        self._to_start, self._starting = trio.open_memory_channel[_LinkSlot](math.inf)
        self._last_accepted = 0
        self._accepts = RateLimit(_ACCEPT_BURST, _ACCEPT_INTERVAL)

    def __len__(self) -> int:
        return len(self._slots)

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            async for slot in self._starting:
                nursery.start_soon(self._run_link, slot)

    async def connect(self, deadline: float) -> Link | None:
        """One attempt. It outlasts `deadline` for as long as the handshake keeps advancing."""
        if len(self._slots) >= LINK_LIMIT:
            return None
        slot = self._add(next(self._session.numbers))
        try:
            while not slot.settled.is_set() and trio.current_time() < deadline:
                with trio.move_on_at(deadline):
                    await slot.settled.wait()
                deadline = slot.stream.advanced_at + self._paths.pace.silence
        except trio.Cancelled:
            slot.stream.abort()
            raise
        if slot.is_open:
            return slot.link
        slot.stream.abort()
        return None

    def receive(self, listed: dict[int, list[bytes]], *, is_latest: bool) -> None:
        """A frame that was overtaken may hold useful datagrams, but its list is out of date."""
        for theirs in sorted(listed):
            if is_latest and theirs > self._last_accepted and self._may_accept():
                self._last_accepted = theirs
                self._add(-theirs)
            if slot := self._slots.get(-theirs):
                slot.is_listed = slot.is_listed or is_latest
                for datagram in listed[theirs]:
                    slot.stream.feed(datagram)
        if is_latest:
            for slot in list(self._slots.values()):
                if slot.is_listed and -slot.number not in listed:
                    slot.stream.abort()

    def resend_now(self) -> None:
        for slot in self._slots.values():
            slot.stream.resend_now()

    def acknowledge_now(self) -> None:
        for slot in list(self._slots.values()):
            slot.stream.acknowledge_now()

    async def close_all(self) -> None:
        """Returns when the peer has everything that was sent."""
        slots = list(self._slots.values())
        for slot in slots:
            slot.link.close()
        for slot in slots:
            await slot.stream.ended.wait()

    def abort_all(self) -> None:
        for slot in list(self._slots.values()):
            slot.stream.abort()

    def _may_accept(self) -> bool:
        has_room = self.is_compatible and len(self._slots) < LINK_LIMIT
        return has_room and self._accepts.spend(trio.current_time())

    def _add(self, number: int) -> _LinkSlot:
        peer = self._other.identity.hex()
        stream = QuicStream(
            self._session.identity,
            peer if number > 0 else None,
            bulk=self._bulk,
            transmit=lambda datagram: self._send(Frame({number: [datagram]})),
            pace=lambda: self._paths.pace,
            on_end=partial(self._remove, number),
        )
        slot = _LinkSlot(number, Link(peer, self._paths, stream), stream, is_listed=number < 0)
        self._slots[number] = slot
        self._codec.open_links.add(number)
        self._to_start.send_nowait(slot)
        return slot

    def _remove(self, number: int) -> None:
        self._slots.pop(number).settled.set()
        self._codec.open_links.remove(number)
        self._send(Frame())

    def _send(self, frame: Frame) -> None:
        if not self._bulk or self._paths.status().path == "direct":
            self._paths.send(frame)

    async def _run_link(self, slot: _LinkSlot) -> None:
        def on_open(link: Link) -> None:
            slot.is_open = True
            slot.settled.set()

        is_ours = slot.number > 0
        accepting = self._other if is_ours else self._session.announcement
        keys = accepting.identity + accepting.exchange_key
        challenge = b"pear-uno link %b%d" % (keys, abs(slot.number))
        if is_ours:
            await slot.link.run(challenge, self._session.identity, on_open)
        else:
            await slot.link.run(challenge, None, self._on_accept)
