"""One relay, used within its limits: a public Nostr relay, or somebody's `pear-uno seed`."""

import logging
import ssl
import time
from collections.abc import Awaitable, Callable
from functools import cache
from urllib.parse import quote, urlsplit

import certifi
import trio

from pear_uno.swarm.relay.budget import Budget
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

# At most 59 events in any minute and 714 in any hour. Strict relays allow 60 and 720.
PUBLIC_BURST, PUBLIC_INTERVAL = 48, 5.4
SEED_BURST, SEED_INTERVAL = 200, 0.02

CONNECT_SECONDS = 15.0
QUIET_SECONDS = 25.0  # A relay that has said nothing for this long is pinged...
ANSWER_SECONDS = 3.0  # ...or sooner, if it owes an answer to an event.
PING_SECONDS = 8.0
LONGEST_WAIT = 60.0  # Between attempts to connect, and after an event was refused.

_FINAL = ("blocked", "restricted", "auth-required", "pow")
_HARMLESS = ("duplicate", "mute")
_SUBSCRIPTION = "room"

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
    return ssl.create_default_context(cafile=certifi.where())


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
        self._budget = Budget(PUBLIC_BURST, PUBLIC_INTERVAL)
        self._pause = PUBLIC_INTERVAL
        self._paused_until = -float("inf")
        self._outbox, _ = trio.open_memory_channel[bytes](0)
        self._unanswered = 0
        self._answered = trio.Event()
        self._quiet = trio.CancelScope()

    @property
    def interval(self) -> float:
        """Seconds between events, once the burst is spent."""
        return SEED_INTERVAL if self.is_seed else PUBLIC_INTERVAL

    def ready_at(self) -> float:
        """Of several public relays, the one with the earliest time has the most to spare."""
        return self._budget.ready_at

    def publish(self, payload: bytes) -> None:
        """Drops the payload if the relay is down, or if it is not yet `ready_at`."""
        if len(payload) > PAYLOAD_LIMIT:
            raise ValueError(f"a payload has at most {PAYLOAD_LIMIT} bytes")
        now = trio.current_time()
        if not self.up or not self._budget.spend(now):
            return
        try:
            self._outbox.send_nowait(payload)
        except trio.WouldBlock:
            return
        self._unanswered += 1
        self._quiet.deadline = min(self._quiet.deadline, now + ANSWER_SECONDS)

    async def flush(self) -> None:
        """Waits for the relay to take what was published. The caller sets the deadline."""
        while self.up and self._unanswered:
            await self._answered.wait()

    async def run(self) -> None:
        """Stays connected. Returns only if the relay refuses us for good."""
        wait = 0.5
        while True:
            began = trio.current_time()
            try:
                await self._connect()
            finally:
                self._set_up(False)
            self._on_change()
            log.info("Relay %s: %s", urlsplit(self.url).hostname, self.problem)
            if self.refused:
                return
            lasted = trio.current_time() - began > LONGEST_WAIT
            wait = 1.0 if lasted else min(2 * wait, LONGEST_WAIT)
            await trio.sleep(wait)

    async def _connect(self) -> None:
        parts = urlsplit(self.url)
        host = parts.netloc.rpartition("@")[2]
        path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        resource = quote(path, safe="/?&=%:@+,")
        self.problem = "does not answer"
        async with trio.open_nursery() as nursery:
            nursery.cancel_scope.relative_deadline = CONNECT_SECONDS
            try:
                stream = await self._open_stream(self.url)
                socket = await ws_client(nursery, stream, host, resource, limit=FRAME_LIMIT)
            except ssl.SSLCertVerificationError:
                self.problem = "has a certificate that cannot be trusted"
            except OSError:
                self.problem = "cannot be reached"
            except SocketClosed:
                self.problem = "did not open a WebSocket"
            else:
                self._outbox, waiting = trio.open_memory_channel[bytes](SEED_BURST)
                nursery.start_soon(self._write, socket, waiting)
                nursery.start_soon(self._watch, socket)
                await self._read(socket, nursery.cancel_scope)
            nursery.cancel_scope.cancel()

    async def _write(self, socket: Socket, waiting: trio.MemoryReceiveChannel[bytes]) -> None:
        # No `since`, as clocks differ. Some relays take a limit of 0 for no limit.
        wanted = {"kinds": [KIND], "#t": [self._topic.hex()], "limit": 1}
        try:
            await socket.send(frame("REQ", _SUBSCRIPTION, wanted))
            async for payload in waiting:
                event = self._author.event(self._topic, payload, int(time.time()))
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
            match parse_frame(message):
                case ["EVENT", _, Event() as event]:
                    self._deliver(event)
                case ["OK", _, bool(accepted), *rest]:
                    self._on_answer(accepted, str(rest[0]) if rest else "")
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
            self._budget = Budget(SEED_BURST, SEED_INTERVAL)
        elif notice.startswith("rate-limited"):
            self._on_refusal(notice)

    def _on_answer(self, accepted: bool, reason: str) -> None:
        self._unanswered = max(self._unanswered - 1, 0)
        self._wake_flush()
        if not accepted and not reason.startswith(_HARMLESS):
            self._on_refusal(reason)
        elif trio.current_time() >= self._paused_until:
            self._pause = max(self._pause / 2, PUBLIC_INTERVAL)

    def _on_refusal(self, reason: str) -> None:
        self.problem = f'says "{clean(reason, 80)}"'
        self.refused = reason.partition(":")[0].strip().lower() in _FINAL
        now = trio.current_time()
        if now >= self._paused_until:  # A burst that is refused counts once.
            self._paused_until = now + self._pause
            self._budget.pause(self._paused_until)
            self._pause = min(2 * self._pause, LONGEST_WAIT)
            self._on_change()

    def _set_up(self, up: bool) -> None:
        self.up = up
        self._unanswered = 0
        self._wake_flush()

    def _wake_flush(self) -> None:
        self._answered.set()
        self._answered = trio.Event()
