"""The connection to one relay: a public Nostr relay, or somebody's `pear-uno seed`.

We subscribe to the room's topic with REQ, and the relay answers EOSE once it has sent what it had
stored. Each payload goes out as an EVENT. The relay answers it with OK, true or false, and sends
it to every subscriber, ourselves included. Our first EVENT need not wait for EOSE, which saves a
round trip.
"""

import logging
import math
import ssl
import time
import zlib
from collections.abc import Awaitable, Callable
from email.utils import parsedate_to_datetime
from typing import NoReturn
from urllib.parse import quote, urlsplit

import trio

from pear_uno.swarm.relay.allowance import (
    PUBLIC_BURST,
    PUBLIC_INTERVAL,
    SEED_BURST,
    SEED_INTERVAL,
    Allowance,
    is_rate_limit,
)
from pear_uno.swarm.relay.delivery import SLOW_SECONDS, Deliveries, Publication
from pear_uno.swarm.relay.dial import ProxyFailed, dial
from pear_uno.swarm.relay.events import (
    FRAME_LIMIT,
    KIND,
    SEED_GREETING,
    Author,
    NostrEvent,
    frame,
    parse_frame,
)
from pear_uno.swarm.status import RelayState, RelayStatus
from pear_uno.swarm.websocket import Socket, SocketClosed, ws_client
from pear_uno.text import clean

log = logging.getLogger(__name__)

CONNECT_SECONDS = 15.0
QUIET_SECONDS = 25.0  # A relay that has said nothing for this long is pinged...
ANSWER_SECONDS = 3.0  # ...or sooner, if it owes an answer to an event.
PING_SECONDS = 8.0
LONGEST_WAIT = 60.0  # Between attempts to connect...
OFFLINE_WAIT = 10.0  # ...and between those that never reach the relay, and so cost it nothing.

_RECENT_SECONDS = 5.0  # An event that comes before EOSE is a stored one, unless it is this new.
_HARMLESS = ("duplicate", "mute")
_SUBSCRIPTION = "room"
_HEADERS = [(b"User-Agent", b"pear-uno")]  # The web firewalls of some relays insist on one.
_READ_LIMIT = 2**20  # Anybody can post a long event to our topic, which must not cut us off.

OpenStream = Callable[[str], Awaitable[trio.abc.Stream]]


class Relay:
    """Carries payloads to everyone else on `topic`, as a datagram would: some may be lost.

    `on_change` is called when `is_connected`, `up` or the state in `status` changes.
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
        self.tag = zlib.crc32(url.encode())
        self.status = RelayStatus(urlsplit(url).netloc.rpartition("@")[2], "connecting")
        self.is_connected = False
        self.up = False  # It has confirmed our subscription, whether or not it delivers.
        self.is_seed = False
        self.allowance = Allowance(PUBLIC_BURST, PUBLIC_INTERVAL)
        self.deliveries = Deliveries()
        self._topic = topic
        self._on_payload = on_payload
        self._on_change = on_change
        self._open_stream = open_stream
        self._author = Author()
        self._clock_lag = 0.0
        self._outbox, _ = trio.open_memory_channel[NostrEvent](0)
        self._quiet = trio.CancelScope()
        self._attempt = trio.CancelScope()

    def ready_at(self) -> float:
        """When `publish` may next be called. A delivery can bring that forward."""
        if self.is_seed:
            return self.allowance.ready_at
        return max(self.allowance.ready_at, self.deliveries.has_room_at())

    def publish(self, payload: bytes) -> Publication:
        """Only while `is_connected`, from `ready_at` on, and within its allowance's size."""
        event = self._author.event(self._topic, payload, int(self._relay_time()))
        self.allowance.spend()
        self._outbox.send_nowait(event)
        self._quiet.deadline = min(self._quiet.deadline, trio.current_time() + ANSWER_SECONDS)
        return self.deliveries.add(event.id, len(payload))

    def confirm(self, publication: Publication) -> None:
        """A peer has sent a receipt for it."""
        if not publication.delivered:
            self.deliveries.note_receipt(publication)
            self._report_if_delivered(publication)

    def redial(self) -> None:
        """The address that we connected from may be gone, and TCP would not say so."""
        self._attempt.cancel()

    async def run(self) -> NoReturn:
        """Stays connected, and waits twice as long after each attempt that fails."""
        wait = 0.5
        while True:
            await trio.sleep_until(self.allowance.rests_until)
            with trio.CancelScope() as self._attempt:
                began = trio.current_time()
                reached = await self._connect()
                lasted = trio.current_time() - began > LONGEST_WAIT
                wait = 1.0 if lasted else min(2 * wait, LONGEST_WAIT if reached else OFFLINE_WAIT)
                await trio.sleep(wait)

    # One connection

    async def _connect(self) -> bool:
        """Returns when the connection ends: whether it was the relay that answered.

        A Wi-Fi's login page answers in its place, with a wrong certificate or a web page.
        """
        parts = urlsplit(self.url)
        path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        resource = quote(path, safe="/?&=%:@+,")
        reached = False
        async with trio.open_nursery() as nursery:
            try:
                with trio.fail_after(CONNECT_SECONDS):
                    stream = await self._open_stream(self.url)
                    reached = parts.scheme == "wss"
                    socket = await ws_client(
                        nursery,
                        stream,
                        self.status.host,
                        resource,
                        limit=_READ_LIMIT,
                        headers=_HEADERS,
                    )
                    reached = True
                    await self._subscribe(socket)
            except trio.TooSlowError:
                self._report("no_answer")
            except ssl.SSLCertVerificationError:
                self._report("bad_certificate")
            except ProxyFailed as failure:
                self._report("proxy_failed", clean(failure.proxy, 80))
            except (OSError, UnicodeError):
                self._report("unreachable")
            except SocketClosed:
                self._report("not_a_relay")
            else:
                await self._serve(socket, nursery)
            nursery.cancel_scope.cancel()
        return reached

    async def _subscribe(self, socket: Socket) -> None:
        self._clock_lag = _clock_lag(socket.header(b"date"))
        # No `since`, as clocks differ. Some relays take a limit of 0 for no limit.
        wanted = {"kinds": [KIND], "#t": [self._topic.hex()], "limit": 1}
        await socket.send(frame("REQ", _SUBSCRIPTION, wanted))

    async def _serve(self, socket: Socket, nursery: trio.Nursery) -> None:
        # The allowance bounds this queue, as `_ping` ends a connection that takes nothing.
        self._outbox, events = trio.open_memory_channel[NostrEvent](math.inf)
        nursery.start_soon(self._write, socket, events, nursery)
        nursery.start_soon(self._ping, socket)
        try:
            self.is_connected = True
            self._on_change()
            with trio.fail_after(CONNECT_SECONDS) as until_subscribed:
                await self._read(socket, until_subscribed)
        except trio.TooSlowError:
            self._report("no_answer")
        except SocketClosed:
            self._report("dropped" if self.up else "not_a_relay")
        finally:
            self.is_connected = self.up = False
            for event_id in list(self.deliveries.pending):
                self.deliveries.note_loss(event_id)
            self.deliveries = Deliveries()
            if self.status.state == "delivering":  # It was cancelled.
                self.status = RelayStatus(self.status.host, "connecting")
            self._on_change()

    async def _write(
        self, socket: Socket, events: trio.MemoryReceiveChannel[NostrEvent], nursery: trio.Nursery
    ) -> None:
        try:
            async for event in events:
                nursery.start_soon(self._expect_delivery)
                await socket.send(frame("EVENT", event))
        except SocketClosed:
            socket.abort()

    async def _expect_delivery(self) -> None:
        await trio.sleep(SLOW_SECONDS + 0.1)
        if self.deliveries.stalled_for > SLOW_SECONDS and self.status.state != "slow":
            self._report("undelivered")

    async def _ping(self, socket: Socket) -> None:
        """A connection that a router has forgotten gives no error, only silence."""
        try:
            while True:
                with trio.move_on_after(QUIET_SECONDS) as self._quiet:
                    await trio.sleep_forever()
                with trio.fail_after(PING_SECONDS):
                    await socket.ping()
        except (SocketClosed, trio.TooSlowError):
            socket.abort()

    async def _read(self, socket: Socket, until_subscribed: trio.CancelScope) -> None:
        """Returns if the relay wants no more of us."""
        while not self.allowance.is_shut_out:
            message = await _receive(socket)
            self._quiet.deadline = trio.current_time() + QUIET_SECONDS
            match message:
                case ["EVENT", _, NostrEvent() as event] if event.pubkey == self._author.pubkey:
                    self._on_echo(event.id)
                case ["EVENT", _, NostrEvent() as event] if payload := event.payload():
                    if self.up or event.created_at > self._relay_time() - _RECENT_SECONDS:
                        self.allowance.note_author(event.pubkey)
                        self._on_payload(payload)
                case ["EOSE", _] if not self.up:
                    until_subscribed.deadline = math.inf
                    self._on_subscribed()
                case ["NOTICE", notice] if notice == SEED_GREETING and not self.up:
                    self._on_seed_greeting()
                case ["OK", str(event_id), bool(accepted), *rest]:
                    self._on_answer(event_id, accepted, str(rest[0]) if rest else "")
                case ["NOTICE", str(notice)] if is_rate_limit(notice):
                    self._on_refusal(notice)
                case ["CLOSED", _, str(reason)]:
                    self._on_refusal(reason.removeprefix("ERROR: "))  # The relay strfry adds that.
                    return

    def _on_subscribed(self) -> None:
        self.up = True
        if self.deliveries.seconds is None and self.allowance.rests_until <= trio.current_time():
            self._report("untested")
        self._on_change()

    def _on_seed_greeting(self) -> None:
        if not self.is_seed:
            self.is_seed, self.allowance = True, Allowance(SEED_BURST, SEED_INTERVAL)
        self.deliveries.trusts_ok = True  # A seed saves itself the echo.

    def _relay_time(self) -> float:
        return time.time() + self._clock_lag

    # What became of our events

    def _on_echo(self, event_id: str) -> None:
        if publication := self.deliveries.pending.get(event_id):
            self.deliveries.note_echo(event_id)
            self._report_if_delivered(publication)

    def _on_answer(self, event_id: str, accepted: bool, reason: str) -> None:
        if not (publication := self.deliveries.pending.get(event_id)):
            return
        if accepted or reason.startswith(_HARMLESS):
            self.deliveries.note_ok(event_id)
            self._report_if_delivered(publication)
        else:
            self.deliveries.note_loss(event_id)
            self._on_refusal(reason, publication.size)

    def _on_refusal(self, reason: str, size: int = 0) -> None:
        self.allowance.note_refusal(reason, size)
        self._report("rate_limited" if is_rate_limit(reason) else "refused", clean(reason, 80))

    def _report_if_delivered(self, publication: Publication) -> None:
        if publication.delivered:
            self.allowance.note_acceptance()
            slow = (self.deliveries.seconds or 0) > SLOW_SECONDS
            self._report("slow" if slow else "delivering")

    def _report(self, state: RelayState, reason: str = "") -> None:
        before = self.status
        self.status = RelayStatus(before.host, state, self.deliveries.seconds, reason)
        if (state, reason) != (before.state, before.reason):
            took = f"in {self.status.seconds:.2f} s" if state in ("delivering", "slow") else ""
            log.info("Relay %s: %s %s", before.host, state.replace("_", " "), reason or took)
            self._on_change()


async def _receive(socket: Socket) -> list[object]:
    message = await socket.receive()
    return parse_frame(message) if len(message) <= FRAME_LIMIT else []


def _clock_lag(date: str) -> float:
    """How far our clock is behind an HTTP date. Relays refuse events stamped a minute wrong."""
    try:
        return parsedate_to_datetime(date).timestamp() - time.time()
    except (ValueError, OverflowError, OSError):
        return 0
