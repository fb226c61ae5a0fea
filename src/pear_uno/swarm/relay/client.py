"""One relay, used within its limits: a public Nostr relay, or somebody's `pear-uno seed`."""

import logging
import ssl
import time
from collections.abc import Awaitable, Callable
from email.utils import parsedate_to_datetime
from functools import cache
from urllib.parse import quote, urlsplit

import certifi
import trio

from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.relay.events import (
    FRAME_LIMIT,
    KIND,
    PAYLOAD_LIMIT,
    SEED_GREETING,
    Author,
    Event,
    frame,
    parse_frame,
)
from pear_uno.swarm.websocket import Socket, SocketClosed, ws_client
from pear_uno.text import clean

log = logging.getLogger(__name__)

# At most 59 events in any minute and 713 in any hour. Strict relays allow 60 and 720.
MINUTE_BURST, MINUTE_INTERVAL = 36, 2.55
HOUR_BURST, HOUR_INTERVAL = 240, 7.6
SEED_BURST, SEED_INTERVAL = 200, 0.02

CONNECT_SECONDS = 15.0
QUIET_SECONDS = 25.0  # A relay that has said nothing for this long is pinged...
ANSWER_SECONDS = 3.0  # ...or sooner, if it owes an answer to an event.
PING_SECONDS = 8.0
LONGEST_WAIT = 60.0  # Between attempts to connect...
OFFLINE_WAIT = 10.0  # ...and between those that never reach the relay, and so cost it nothing.
FIRST_PAUSE, LONGEST_PAUSE = 5.0, 20.0  # After a refusal. Any longer, and peers would give us up.
_SORE_SECONDS = 300.0

_FINAL = ("blocked", "restricted", "auth-required", "pow")
_HARMLESS = ("duplicate", "mute")
_SUBSCRIPTION = "room"
_HEADERS = [(b"User-Agent", b"pear-uno")]  # The web firewalls of some relays insist on one.
_READ_LIMIT = 2**20  # Anybody can post a long event to our topic, which must not cut us off.

OpenStream = Callable[[str], Awaitable[trio.abc.Stream]]


async def dial(url: str) -> trio.abc.Stream:
    parts = urlsplit(url)
    host = parts.hostname or ""
    if parts.scheme == "ws":
        return await trio.open_tcp_stream(host, parts.port or 80)
    async with _loading_certificates:
        context = await trio.to_thread.run_sync(_tls_context, abandon_on_cancel=True)
    stream = await trio.open_ssl_over_tcp_stream(
        host, parts.port or 443, https_compatible=True, ssl_context=context
    )
    try:
        await stream.do_handshake()
    except BaseException as error:
        await trio.aclose_forcefully(stream)
        if isinstance(error, trio.BrokenResourceError):
            raise error.__cause__ if isinstance(error.__cause__, OSError) else OSError() from None
        raise
    return stream


_loading_certificates = trio.Lock()  # It is slow, and every relay starts at the same moment.


@cache
def _tls_context() -> ssl.SSLContext:
    """The system's authorities include a school's or a virus scanner's, but may be missing."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _clock_lag(date: str) -> float:
    """How far our clock is behind an HTTP date. Relays refuse events stamped a minute wrong."""
    try:
        return parsedate_to_datetime(date).timestamp() - time.time()
    except (ValueError, OverflowError, OSError):
        return 0


class Relay:
    """Carries payloads to everyone else on `topic`, as a datagram would: some may be lost.

    `on_change` is called when `up` changes, and when a refusal has moved `ready_at`.
    `open_stream` takes the URL, and raises OSError if it cannot be reached.
    """

    def __init__(
        self,
        url: str,
        topic: bytes,
        on_payload: Callable[[bytes], None],
        on_change: Callable[[], None],
        open_stream: OpenStream = dial,
    ) -> None:
        self.url = url
        self.up = False
        self.is_seed = False
        self.refused = False  # For good: `run` has returned.
        self.problem = ""  # The latest trouble, in words that are safe to show.
        self._topic = topic
        self._on_payload = on_payload
        self._on_change = on_change
        self._open_stream = open_stream
        self._author = Author()
        self._lag = 0.0
        self._budgets = [
            RateLimit(MINUTE_BURST, MINUTE_INTERVAL),
            RateLimit(HOUR_BURST, HOUR_INTERVAL),
        ]
        self._pause = FIRST_PAUSE
        self._paused_until = -float("inf")
        self._outbox, _ = trio.open_memory_channel[Event](0)
        self._unanswered: dict[str, Callable[[], None]] = {}
        self._answered = trio.Event()
        self._quiet = trio.CancelScope()
        self._connection = trio.CancelScope()

    @property
    def is_stingy(self) -> bool:
        """It has lately refused what our budget allowed."""
        return trio.current_time() < self._paused_until + _SORE_SECONDS

    def ready_at(self) -> float:
        """Of several public relays, the one with the earliest time has the most to spare."""
        return max(budget.ready_at for budget in self._budgets)

    def publish(self, payload: bytes, on_loss: Callable[[], None] = lambda: None) -> None:
        """Drops the payload if the relay is down, or if it is not yet `ready_at`.

        `on_loss` is called if the relay refuses it, or goes down without an answer.
        """
        if len(payload) > PAYLOAD_LIMIT:
            raise ValueError(f"a payload has at most {PAYLOAD_LIMIT} bytes")
        now = trio.current_time()
        if not self.up or now < self.ready_at():
            return
        for budget in self._budgets:
            budget.spend(now)
        event = self._author.event(self._topic, payload, int(time.time() + self._lag))
        try:
            self._outbox.send_nowait(event)
        except trio.WouldBlock:
            return
        self._unanswered[event.id] = on_loss
        if len(self._unanswered) > SEED_BURST:  # Some relays never answer an ephemeral event.
            del self._unanswered[next(iter(self._unanswered))]
        self._quiet.deadline = min(self._quiet.deadline, now + ANSWER_SECONDS)

    async def flush(self) -> None:
        """Waits for the relay to take what was published. The caller sets the deadline."""
        while self.up and self._unanswered:
            await self._answered.wait()

    async def run(self) -> None:
        """Stays connected. Returns only if the relay refuses us for good."""
        wait, logged = 0.5, ""
        while True:
            began = trio.current_time()
            try:
                reached = await self._connect()
            finally:
                self._set_up(False)
            self._on_change()
            if self.problem != logged:
                log.info("Relay %s: %s", urlsplit(self.url).hostname, logged := self.problem)
            if self.refused:
                return
            lasted = trio.current_time() - began > LONGEST_WAIT
            wait = 1.0 if lasted else min(2 * wait, LONGEST_WAIT if reached else OFFLINE_WAIT)
            await trio.sleep(wait)

    def redial(self) -> None:
        """The address that we connected from may be gone, and TCP would not say so."""
        self._connection.cancel()

    async def _connect(self) -> bool:
        """Returns when the connection ends: whether the relay was reached at all."""
        parts = urlsplit(self.url)
        host = parts.netloc.rpartition("@")[2]
        path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        resource = quote(path, safe="/?&=%:@+,")
        self.problem, reached = "does not answer", False
        async with trio.open_nursery() as nursery:
            self._connection = nursery.cancel_scope
            nursery.cancel_scope.relative_deadline = CONNECT_SECONDS
            try:
                stream = await self._open_stream(self.url)
                reached = True
                socket = await ws_client(
                    nursery, stream, host, resource, limit=_READ_LIMIT, headers=_HEADERS
                )
            except ssl.SSLCertVerificationError:
                self.problem, reached = "has a certificate that cannot be trusted", True
            except (OSError, UnicodeError):
                self.problem = "cannot be reached"
            except SocketClosed:
                self.problem = "did not open a WebSocket"
            else:
                self._lag = _clock_lag(socket.header(b"date"))
                self._outbox, waiting = trio.open_memory_channel[Event](SEED_BURST)
                nursery.start_soon(self._write, socket, waiting)
                nursery.start_soon(self._watch, socket)
                await self._read(socket, nursery.cancel_scope)
            nursery.cancel_scope.cancel()
        return reached

    async def _write(self, socket: Socket, waiting: trio.MemoryReceiveChannel[Event]) -> None:
        # No `since`, as clocks differ. Some relays take a limit of 0 for no limit.
        wanted = {"kinds": [KIND], "#t": [self._topic.hex()], "limit": 1}
        try:
            await socket.send(frame("REQ", _SUBSCRIPTION, wanted))
            async for event in waiting:
                await socket.send(frame("EVENT", event))
        except SocketClosed:
            socket.abort()

    async def _watch(self, socket: Socket) -> None:
        """A connection that a router has forgotten gives no error, only silence."""
        try:
            while True:
                with trio.move_on_after(QUIET_SECONDS) as self._quiet:
                    await trio.sleep_forever()
                with trio.fail_after(PING_SECONDS):
                    await socket.ping()
        except (SocketClosed, trio.TooSlowError):
            socket.abort()

    async def _read(self, socket: Socket, connecting: trio.CancelScope) -> None:
        while not self.refused:
            try:
                message = await socket.receive()
            except SocketClosed:
                self.problem = "dropped the connection"
                return
            self._quiet.deadline = trio.current_time() + QUIET_SECONDS
            match parse_frame(message if len(message) <= FRAME_LIMIT else ""):
                case ["EVENT", _, Event() as event]:
                    self._deliver(event)
                case ["OK", str(event_id), bool(accepted), *rest]:
                    self._on_answer(event_id, accepted, str(rest[0]) if rest else "")
                case ["EOSE", _] if not self.up:
                    connecting.deadline = float("inf")
                    self.problem = ""
                    self._set_up(True)
                    self._on_change()
                case ["CLOSED", _, str(reason)]:
                    self._on_refusal(reason)
                    return
                case ["NOTICE", str(notice)]:
                    self._on_notice(notice)

    def _deliver(self, event: Event) -> None:
        # What comes before EOSE is replayed from storage, and may be minutes old.
        if self.up and event.pubkey != self._author.pubkey and (payload := event.payload()):
            self._on_payload(payload)

    def _on_notice(self, notice: str) -> None:
        if notice == SEED_GREETING and not self.is_seed:
            self.is_seed = True
            self._budgets = [RateLimit(SEED_BURST, SEED_INTERVAL)]
        elif notice.startswith("rate-limited"):
            self._on_refusal(notice)

    def _on_answer(self, event_id: str, accepted: bool, reason: str) -> None:
        on_loss = self._unanswered.pop(event_id, None)
        self._wake_flush()
        if not accepted and not reason.startswith(_HARMLESS):
            self._on_refusal(reason)
            if on_loss:
                on_loss()
        elif trio.current_time() >= self._paused_until:
            self._pause = max(self._pause / 2, FIRST_PAUSE)

    def _on_refusal(self, reason: str) -> None:
        self.problem = f'says "{clean(reason, 80)}"'
        self.refused = reason.partition(":")[0].strip().lower() in _FINAL
        now = trio.current_time()
        if now >= self._paused_until:  # A burst that is refused counts once.
            self._paused_until = now + self._pause
            self._budgets[0].pause(self._paused_until)
            self._pause = min(2 * self._pause, LONGEST_PAUSE)
            self._on_change()

    def _set_up(self, up: bool) -> None:
        self.up = up
        lost, self._unanswered = self._unanswered, {}
        for on_loss in lost.values():
            on_loss()
        self._wake_flush()

    def _wake_flush(self) -> None:
        self._answered.set()
        self._answered = trio.Event()
