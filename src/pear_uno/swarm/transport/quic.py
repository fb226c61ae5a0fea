"""One QUIC connection as a trio stream. TLS 1.3, order and loss recovery are all aioquic's.

It is never told an address: its datagrams take whichever route is best at the time, so a change
of route is to it no more than a change of delay.
"""

import datetime
import logging
import math
import ssl
from collections.abc import Callable
from functools import lru_cache

import trio
from aioquic.buffer import Buffer
from aioquic.quic import events
from aioquic.quic.configuration import SMALLEST_MAX_DATAGRAM_SIZE, QuicConfiguration
from aioquic.quic.congestion.base import register_congestion_control
from aioquic.quic.congestion.reno import RenoCongestionControl
from aioquic.quic.connection import QuicConnection
from aioquic.quic.packet import pull_quic_header
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from pear_uno.swarm.alarm import Alarm
from pear_uno.swarm.keys import Identity
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.transport.routes import Pace

log = logging.getLogger(__name__)

BUFFER_LIMIT = 512 * 1024  # Each way.
STALL_SECONDS = 30.0  # A peer that takes nothing for so long has stopped reading.
_ACK_EVERY = 8
_TICK = 0.001
_NOWHERE = ("0.0.0.0", 0)
_STREAM = 0


class _Trickle(RenoCongestionControl):
    """A game never congests a network, so loss must not spread one message over several trips."""

    @property
    def congestion_window(self) -> int:
        return self._window

    @congestion_window.setter
    def congestion_window(self, window: int) -> None:
        self._window = max(window, 4 * _ACK_EVERY * SMALLEST_MAX_DATAGRAM_SIZE)


register_congestion_control("trickle", _Trickle)


@lru_cache(16)
def _certificate(identity: Identity) -> x509.Certificate:
    """Only its key matters, which is the peer's id."""
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "peer")])
    key = identity.private_key
    valid = datetime.datetime(2000, 1, 1), datetime.datetime(9999, 1, 1)
    return x509.CertificateBuilder(name, name, key.public_key(), 1, *valid).sign(key, None)


class QuicStream(trio.abc.Stream):
    """A client talks only to the holder of `server`'s key. With no `server`, it is the server.

    `on_end` is called once, as soon as no more will be sent or taken in. What has arrived by then
    can still be read.
    """

    def __init__(
        self,
        identity: Identity,
        server: PeerId | None,
        *,
        bulk: bool,
        transmit: Callable[[bytes], None],
        pace: Callable[[], Pace],
        on_end: Callable[[], None],
    ) -> None:
        self.ended = trio.Event()
        self._server = server
        self._transmit = transmit
        self._pace = pace
        self._on_end = on_end
        self._received = bytearray()
        self._unacknowledged = 0
        self._secure = False
        self._timer = self._resend_at = math.inf
        self._alarm, self._readable, self._writable = Alarm(), Alarm(), Alarm()
        self._settings = QuicConfiguration(
            is_client=server is not None,
            congestion_control_algorithm="reno" if bulk else "trickle",
            idle_timeout=1e9,  # Whether the peer lives is judged across all its routes.
            verify_mode=ssl.CERT_NONE,  # No authority vouches for a peer: see `_is_expected`.
        )
        self._quic: QuicConnection | None = None
        if server is None:
            self._settings.certificate = _certificate(identity)
            self._settings.private_key = identity.private_key
        else:
            self._quic = QuicConnection(configuration=self._settings)
            self._quic.connect(_NOWHERE, trio.current_time())
            self._alarm.set()

    async def run(self) -> None:
        while not self.ended.is_set():
            await self._alarm.wait()
            self._guarded(self._pump)

    def feed(self, datagram: bytes) -> None:
        # aioquic gives the sender more credit whether or not we read. Loss holds it back instead.
        if len(self._received) < BUFFER_LIMIT:
            self._guarded(lambda: self._take(datagram))

    def nudge(self) -> None:
        """There is a way through again: resend now, ahead of a timer that has backed off."""
        if self._resend_at < math.inf:
            self._resend_at = -math.inf
            self._alarm.set()

    def abort(self) -> None:
        if not self.ended.is_set():
            self.ended.set()
            for alarm in self._alarm, self._readable, self._writable:
                alarm.set()
            self._on_end()

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self.wait_send_all_might_not_block()
        self._write(bytes(data), end=False)

    def send_eof(self) -> None:
        self._write(b"", end=True)

    async def wait_send_all_might_not_block(self) -> None:
        least, deadline = math.inf, math.inf
        while not self.ended.is_set():
            backlog = self._backlog()[0]
            if self._secure and backlog < BUFFER_LIMIT:
                return
            if backlog < least:
                least, deadline = backlog, trio.current_time() + STALL_SECONDS
            with trio.move_on_at(deadline) as stalled:
                await self._writable.wait()
            if stalled.cancelled_caught:
                self.abort()
        raise trio.BrokenResourceError

    async def receive_some(self, max_bytes: int | None = None) -> bytearray:
        while not self._received and not self.ended.is_set():
            await self._readable.wait()
        data = self._received[:max_bytes]
        del self._received[:max_bytes]
        return data

    async def aclose(self) -> None:
        self.abort()
        await trio.lowlevel.checkpoint()

    def _guarded(self, step: Callable[[], None]) -> None:
        """Whatever a peer's datagrams make the library raise, it ends this link and no more."""
        try:
            if not self.ended.is_set():
                step()
        except Exception as error:
            log.info("A link ended on %s", type(error).__name__)
            self.abort()

    def _write(self, data: bytes, *, end: bool) -> None:
        if quic := self._quic:
            self._guarded(lambda: quic.send_stream_data(_STREAM, data, end))
            self._alarm.set()

    def _take(self, datagram: bytes) -> None:
        if not self._quic:
            header = pull_quic_header(Buffer(data=datagram), self._settings.connection_id_length)
            self._quic = QuicConnection(
                configuration=self._settings,
                original_destination_connection_id=header.destination_cid,
            )
        now, in_flight = trio.current_time(), self._quic._loss.bytes_in_flight
        self._quic.receive_datagram(datagram, _NOWHERE, now)
        if self._quic._loss.bytes_in_flight < in_flight:
            self._resend_at = math.inf
        self._quic._handshake_deadline = None  # Too short for a slow relay. The link has its own.
        # An acknowledgement may show a loss or open the window, and aioquic sets no timer for that.
        urgent = not self._secure or self._backlog()[1]
        self._alarm.set(now if urgent else now + self._pace().ack_delay + 2 * _TICK)
        self._unacknowledged += 1
        self._writable.set()
        self._follow_up(self._quic)

    def _pump(self) -> None:
        if quic := self._quic:
            now = trio.current_time()
            if now >= self._timer:
                quic.handle_timer(now)
            elif now >= self._resend_at:
                quic._loss.reschedule_data(now=now)
            if now >= self._resend_at:
                self._resend_at = math.inf
            for datagram, _ in quic.datagrams_to_send(now):
                self._unacknowledged = 0
                self._transmit(datagram)
            self._follow_up(quic)

    def _follow_up(self, quic: QuicConnection) -> None:
        while (event := quic.next_event()) and not self.ended.is_set():
            if isinstance(event, events.HandshakeCompleted) and self._is_expected(quic):
                self._secure = True
            elif isinstance(event, events.StreamDataReceived) and event.stream_id == _STREAM:
                self._received += event.data
                self._readable.set()
                if event.end_stream:
                    self.abort()
            elif isinstance(event, _FATAL):
                self.abort()
        # After one very slow round trip, QUIC alone would wait for minutes to resend.
        latest = trio.current_time() + self._pace().slowest
        self._resend_at = min(self._resend_at, latest) if quic._loss.bytes_in_flight else math.inf
        self._alarm.set(self._resend_at)
        if (timer := quic.get_timer()) is not None:
            # Putting off every timer alike delays acknowledgements and the resending that their
            # absence would cause.
            busy = self._unacknowledged >= _ACK_EVERY or self._backlog()[1]
            self._timer = timer + (0 if busy else self._pace().ack_delay)
            self._alarm.set(max(self._timer, trio.current_time() + _TICK))

    def _is_expected(self, quic: QuicConnection) -> bool:
        """TLS has proved that the server holds its certificate's key. It must be the peer's id."""
        if self._server is None:
            return True
        key = quic.tls.peer_certificates[0].public_key()
        return isinstance(key, Ed25519PublicKey) and key.public_bytes_raw().hex() == self._server

    def _backlog(self) -> tuple[int, bool]:
        """Bytes not yet acknowledged, and whether some are unsent. aioquic has no call for it."""
        stream = self._quic._streams.get(_STREAM) if self._quic else None
        return (
            (len(stream.sender._buffer), len(stream.sender._pending) > 0) if stream else (0, False)
        )


# A handshake with the wrong peer, data on another stream, or the end.
_FATAL = (
    events.HandshakeCompleted,
    events.StreamDataReceived,
    events.StreamReset,
    events.StopSendingReceived,
    events.ConnectionTerminated,
)
