"""The links that we hold with one peer, and which of them each datagram belongs to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import trio

from pear_uno.swarm.packets import LINK_LIMIT, Announcement, Frame
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.session import LocalSession
from pear_uno.swarm.transport.link import Link, Other
from pear_uno.swarm.transport.quic import QuicStream
from pear_uno.swarm.transport.routes import Pace

_CALL_BURST, _CALL_INTERVAL = 16, 1.0  # Each costs us a TLS handshake.


class Carrier(Other, Protocol):
    announcement: Announcement

    def pace(self) -> Pace: ...

    def carry(self, note: Frame) -> None: ...


@dataclass
class _Line:
    link: Link
    stream: QuicStream
    known: bool  # The peer has listed it, so it has ended when the peer no longer does.


class Switchboard:
    """Links that we opened have positive numbers here, and negative ones at the peer."""

    def __init__(
        self,
        session: LocalSession,
        carrier: Carrier,
        nursery: trio.Nursery,
        on_call: Callable[[Link], None],
        *,
        bulk: bool,
    ) -> None:
        self._session = session
        self._carrier = carrier
        self._nursery = nursery
        self._on_call = on_call
        self._bulk = bulk
        self._lines: dict[int, _Line] = {}
        self._last_call = 0
        self._calls = RateLimit(_CALL_BURST, _CALL_INTERVAL)

    def __len__(self) -> int:
        return len(self._lines)

    def listing(self) -> dict[int, list[bytes]]:
        return {number: [] for number in self._lines}

    async def call(self) -> Link | None:
        if len(self._lines) >= LINK_LIMIT:
            return None
        settled = trio.Event()
        line = self._start(next(self._session.numbers), lambda _: settled.set(), settled.set)
        try:
            await settled.wait()
        except trio.Cancelled:
            line.stream.abort()
            raise
        return line.link if line.link.opened else None

    def receive(self, listed: dict[int, list[bytes]], *, latest: bool) -> None:
        """A letter that was overtaken may hold useful datagrams, but its list is out of date."""
        for theirs in sorted(listed):
            if latest and theirs > self._last_call:
                self._answer(theirs)
            if line := self._lines.get(-theirs):
                line.known = line.known or latest
                for datagram in listed[theirs]:
                    line.stream.feed(datagram)
        if latest:
            for number, line in list(self._lines.items()):
                if line.known and -number not in listed:
                    line.stream.abort()

    def nudge(self) -> None:
        for line in self._lines.values():
            line.stream.nudge()

    def close_all(self) -> list[trio.Event]:
        """Each event is set when its link has ended."""
        for line in self._lines.values():
            line.link.close()
        return [line.stream.ended for line in self._lines.values()]

    def abort_all(self) -> None:
        for line in list(self._lines.values()):
            line.stream.abort()

    def _answer(self, theirs: int) -> None:
        compatible = self._carrier.announcement.protocol == self._session.announcement.protocol
        if compatible and len(self._lines) < LINK_LIMIT and self._calls.spend(trio.current_time()):
            self._last_call = theirs
            self._start(-theirs, self._on_call, lambda: None)

    def _start(
        self, number: int, on_open: Callable[[Link], None], on_finish: Callable[[], None]
    ) -> _Line:
        carrier, identity, calling = self._carrier, self._session.identity, number > 0

        def transmit(datagram: bytes) -> None:
            carrier.carry(Frame({number: [datagram]}))

        def on_end() -> None:
            del self._lines[number]
            carrier.carry(Frame())

        async def run() -> None:
            called = carrier.announcement if calling else self._session.announcement
            challenge = b"pear-uno link %b%b%d" % (
                called.identity,
                called.exchange_key,
                abs(number),
            )
            await link.run(challenge, identity if calling else None, on_open)
            on_finish()

        stream = QuicStream(
            identity,
            carrier.id if calling else None,
            bulk=self._bulk,
            transmit=transmit,
            pace=carrier.pace,
            on_end=on_end,
        )
        link = Link(carrier, stream)
        self._lines[number] = _Line(link, stream, known=not calling)
        self._nursery.start_soon(run)
        return self._lines[number]
