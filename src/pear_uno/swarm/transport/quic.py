"""One QUIC connection as a trio stream. TLS 1.3, order and loss recovery are all aioquic's.

aioquic does no I/O. `feed` hands it the datagrams that arrive, and the task `run` sleeps until
aioquic has datagrams to send or a timer to handle. It is never told a real address: its datagrams
take whichever path is best at the time, so to it a change of path is only a change of delay.
"""

import datetime
import logging
import math
import operator
import ssl
from collections.abc import Callable
from functools import lru_cache

import trio
from aioquic.buffer import Buffer
from aioquic.quic import events
from aioquic.quic.configuration import QuicConfiguration
from aioquic.quic.connection import QuicConnection
from aioquic.quic.packet import pull_quic_header
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from pear_uno.swarm.keys import Identity
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.transport import aioquic_private, congestion
from pear_uno.swarm.transport.routes import RouteTimings
from pear_uno.waiting import Broadcast

log = logging.getLogger(__name__)

BUFFER_LIMIT = 512 * 1024  # Each way.
STALL_SECONDS = 30.0  # A peer that takes nothing for so long has stopped reading.
_ACK_EVERY = 8  # Datagrams. Fewer wait a little, in case a reply can carry their acknowledgement.
_ACK_SIZE = 200
_SHORT_ACK_DELAY = 0.02
_TICK = 0.001
_NOWHERE = ("0.0.0.0", 0)
_STREAM = 0


class QuicStream(trio.abc.Stream):
    """A client talks only to the holder of `server`'s key. With no `server`, it is the server.
    The client must be the first to send.

    `on_end` is called once, as soon as no more will be sent or taken in. What has arrived by then
    can still be read. The owner must then tell the other side, whose stream it calls `abort` on.
    """

    def __init__(
        self,
        identity: Identity,
        server: PeerId | None,
        *,
        bulk: bool,
        transmit: Callable[[bytes], None],
        pace: Callable[[], RouteTimings],
        on_end: Callable[[], None],
    ) -> None:
        self.ended = trio.Event()
        self.advanced_at = -math.inf  # When something new last came, or was acknowledged.
        self._server = server
        self._transmit = transmit
        self._pace = pace
        self._on_end = on_end
        self._received = bytearray()
        self._acks_owed = 0
        self._is_open = self._sent_eof = self._closed = False
        self._timer_at = self._resend_at = math.inf
        self._sleep = trio.CancelScope()
        self._readable, self._writable = Broadcast(), Broadcast()
        self._sending, self._receiving = _OneTask(), _OneTask()
        self._settings = QuicConfiguration(
            is_client=server is not None,
            congestion_control_algorithm=congestion.FOR_BULK if bulk else congestion.FOR_GAMES,
            initial_rtt=0.4 * pace().retry,  # Or a handshake over a relay is sent several times.
            idle_timeout=1e9,  # Whether the peer lives is judged across all its paths.
            verify_mode=ssl.CERT_NONE,  # No authority vouches for a peer: see `_is_expected`.
        )
        self._quic: QuicConnection | None = None  # A server's is made from the first datagram.
        if server is None:
            self._settings.certificate = _certificate(identity)
            self._settings.private_key = identity.private_key
        else:
            self._quic = QuicConnection(configuration=self._settings)
            self._quic.connect(_NOWHERE, trio.current_time())
            self._wake_by(-math.inf)

    # The stream

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        with self._sending:
            await self._wait_for_room()
            self._write(bytes(data), eof=False)

    async def wait_send_all_might_not_block(self) -> None:
        with self._sending:
            await self._wait_for_room()

    async def receive_some(self, max_bytes: int | None = None) -> bytearray:
        if max_bytes is not None and operator.index(max_bytes) < 1:
            raise ValueError("max_bytes must be at least 1")
        with self._receiving:
            await self._readable.until(self._is_readable)
            if self._closed:
                raise trio.ClosedResourceError
            data = self._received[:max_bytes]
            del self._received[:max_bytes]
            return data

    async def aclose(self) -> None:
        """What was sent is still delivered, for as long as `run` goes on."""
        self.send_eof()
        self._closed = True
        self._received.clear()
        self._readable.notify()
        await trio.lowlevel.checkpoint()

    def send_eof(self) -> None:
        """The other side ends the connection once it has received everything before this."""
        if not self._is_open:
            self.abort()
        elif not self._sent_eof and not self.ended.is_set():
            self._write(b"", eof=True)
        self._sent_eof = True
        self._writable.notify()

    def abort(self) -> None:
        if not self.ended.is_set():
            self.ended.set()
            self._sleep.cancel()
            self._readable.notify()
            self._writable.notify()
            self._on_end()

    def _is_readable(self) -> bool:
        return bool(self._received) or self._closed or self.ended.is_set()

    async def _wait_for_room(self) -> None:
        await trio.lowlevel.checkpoint()
        least, deadline = math.inf, math.inf
        while not self._sent_eof:
            if self.ended.is_set():
                raise trio.BrokenResourceError
            backlog, _ = self._backlog()
            if self._is_open and backlog < BUFFER_LIMIT:
                return
            if self._is_open and backlog < least:
                least, deadline = backlog, trio.current_time() + STALL_SECONDS
            with trio.move_on_at(deadline) as stalled:
                await self._writable.wait()
            if stalled.cancelled_caught:
                self.abort()
        raise trio.ClosedResourceError

    def _write(self, data: bytes, *, eof: bool) -> None:
        assert self._quic, "an open stream has had its handshake"
        self._quic.send_stream_data(_STREAM, data, eof)
        self._wake_by(-math.inf)

    def _backlog(self) -> tuple[int, bool]:
        return aioquic_private.backlog(self._quic, _STREAM) if self._quic else (0, False)

    # The datagrams

    async def run(self) -> None:
        """Returns when the connection has ended."""
        while True:
            with self._sleep:
                await trio.sleep_forever()
            if self.ended.is_set():
                return
            self._sleep = trio.CancelScope()
            if self._quic:
                self._send_datagrams(self._quic)

    def feed(self, datagram: bytes) -> None:
        # aioquic gives the sender more credit whether or not we read. Loss holds it back instead.
        # Short datagrams are let in for longer, as they acknowledge what we are sending.
        limit = BUFFER_LIMIT if len(datagram) > _ACK_SIZE else 2 * BUFFER_LIMIT
        if self.ended.is_set() or len(self._received) >= limit:
            return
        quic = self._quic = self._quic or self._accept(datagram)
        if not quic:
            return
        now, in_flight = trio.current_time(), aioquic_private.bytes_in_flight(quic)
        try:
            with aioquic_private.believing_ack_delays(quic):
                quic.receive_datagram(datagram, _NOWHERE, now)
        except Exception:  # A peer's junk may trip the library. That must end only this link.
            log.exception("aioquic failed on a peer's datagram")
            self.abort()
            return
        aioquic_private.lift_handshake_deadline(quic)  # The link has a deadline of its own.
        if aioquic_private.bytes_in_flight(quic) < in_flight:
            self.advanced_at, self._resend_at = now, math.inf
        # An acknowledgement may show a loss or open the window, and aioquic sets no timer for that.
        _, has_unsent = self._backlog()
        is_urgent = has_unsent or not self._is_open
        self._acks_owed += 1
        unread = len(self._received)
        self._writable.notify()
        self._handle_events(quic)
        # A datagram that brings nothing new is a copy, or follows a gap. The sender should know.
        delay = self._pace().ack_delay if len(self._received) > unread else _SHORT_ACK_DELAY
        self._wake_by(now if is_urgent else now + delay + 2 * _TICK)
        self._set_timers(quic)

    def resend_now(self) -> None:
        """There is a way through again, so the loss timer's long wait can be cut short."""
        if self._resend_at < math.inf:
            self._resend_at = -math.inf
            self._wake_by(-math.inf)

    def acknowledge_now(self) -> None:
        if self._quic and self._acks_owed and not self.ended.is_set():
            self._send_datagrams(self._quic)

    def _accept(self, datagram: bytes) -> QuicConnection | None:
        try:
            header = pull_quic_header(Buffer(data=datagram), self._settings.connection_id_length)
        except ValueError:
            return None
        return QuicConnection(
            configuration=self._settings, original_destination_connection_id=header.destination_cid
        )

    def _send_datagrams(self, quic: QuicConnection) -> None:
        now = trio.current_time()
        if now >= self._timer_at:
            quic.handle_timer(now)
        elif now >= self._resend_at:
            aioquic_private.resend_oldest(quic, now)
        if now >= self._resend_at:
            self._resend_at = math.inf
        for datagram, _ in quic.datagrams_to_send(now):
            self._acks_owed = 0
            self._transmit(datagram)
        self._handle_events(quic)
        self._set_timers(quic)

    def _handle_events(self, quic: QuicConnection) -> None:
        while (event := quic.next_event()) and not self.ended.is_set():
            self.advanced_at = trio.current_time()
            match event:
                case events.HandshakeCompleted() if self._is_expected(quic):
                    self._is_open = self._server is not None
                case events.StreamDataReceived() if event.stream_id == _STREAM:
                    self._is_open = True
                    if not self._closed:
                        self._received += event.data
                    self._readable.notify()
                    if event.end_stream:
                        self.abort()
                case (
                    events.HandshakeCompleted()  # With the wrong peer.
                    | events.StreamDataReceived()  # On another stream.
                    | events.StreamReset()
                    | events.StopSendingReceived()
                    | events.ConnectionTerminated()
                ):
                    self.abort()

    def _set_timers(self, quic: QuicConnection) -> None:
        now, pace = trio.current_time(), self._pace()
        # After one very slow round trip, QUIC alone would wait for minutes to resend.
        if aioquic_private.bytes_in_flight(quic):
            self._resend_at = min(self._resend_at, now + pace.slowest)
        else:
            self._resend_at = math.inf
        self._wake_by(self._resend_at)
        if (timer := quic.get_timer()) is not None:
            # Putting off every timer alike delays acknowledgements, and equally the resending
            # that their absence would cause.
            _, has_unsent = self._backlog()
            is_busy = has_unsent or self._acks_owed >= _ACK_EVERY
            self._timer_at = timer + (0 if is_busy else pace.ack_delay)
            self._wake_by(max(self._timer_at, now + _TICK))

    def _wake_by(self, deadline: float) -> None:
        if deadline < self._sleep.deadline:
            self._sleep.deadline = deadline

    def _is_expected(self, quic: QuicConnection) -> bool:
        """TLS has proved that the server holds its certificate's key. It must be the peer's id."""
        if self._server is None:
            return True
        key = quic.tls.peer_certificates[0].public_key()
        return isinstance(key, Ed25519PublicKey) and key.public_bytes_raw().hex() == self._server


class _OneTask:
    """Trio's streams raise an error if two tasks send, or two receive, at the same time."""

    _is_busy = False

    def __enter__(self) -> None:
        if self._is_busy:
            raise trio.BusyResourceError("another task is using this side of the stream")
        self._is_busy = True

    def __exit__(self, *error: object) -> None:
        self._is_busy = False


@lru_cache(16)
def _certificate(identity: Identity) -> x509.Certificate:
    """Only its key matters, which is the peer's id."""
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "peer")])
    key = identity.private_key
    valid = datetime.datetime(2000, 1, 1), datetime.datetime(9999, 1, 1)
    return x509.CertificateBuilder(name, name, key.public_key(), 1, *valid).sign(key, None)
