"""Public relays for a SimNet, which behave as real ones are reported to."""

import json
import math
from bisect import bisect_right
from collections import Counter, defaultdict
from contextlib import suppress

import trio

from pear_uno.swarm.websocket import SocketClosed, ws_server

BAN_AFTER = 10  # Refusals in a row.


class PublicRelay:
    """`delay` is the round trip to it. Limits are counted for each address.

    Hosts whose names are the same up to a dash, such as "office-1" and "office-2", share one.
    """

    def __init__(self, nursery, per_minute=60, per_hour=math.inf, delay=0.08):
        self.limits = {60: per_minute, 3600: per_hour}
        self.delay = delay
        self.refusal = ""  # Its answer to every event.
        self.lag = 0  # Before it passes an event on.
        self.echoes = True
        self.longest_content = math.inf
        self.delivers_to = lambda host: True
        self.offered = defaultdict(list)  # When each host sent an event.
        self.refusals = 0
        self.longest_run = 0  # Of refusals to one address.
        self._run = Counter()
        self._banned = set()
        self._taken = defaultdict(list)
        self._nursery = nursery
        self._readers = {}

    def __call__(self, host, stream):
        self._nursery.start_soon(self._serve, host, stream)

    def most(self, seconds):
        """The most events that one host offered within so many seconds."""
        spans = (
            count - bisect_right(times, at - seconds)
            for times in self.offered.values()
            for count, at in enumerate(times, 1)
        )
        return max(spans, default=0)

    def tell_all(self, message):
        for _, outbox in self._readers.values():
            self._tell(outbox, message)

    def hang_up(self):
        for socket in self._readers:
            socket.abort()

    async def _serve(self, host, stream):
        await trio.sleep(3 * self.delay)  # TCP, TLS and the WebSocket's handshake.
        async with trio.open_nursery() as nursery:
            with suppress(SocketClosed):
                socket = await ws_server(nursery, stream, limit=65536)
                _, name, _ = json.loads(await socket.receive())
                outbox, waiting = trio.open_memory_channel(math.inf)
                self._tell(outbox, json.dumps(["EOSE", name]))
                self._readers[socket] = host, outbox
                nursery.start_soon(self._write, socket, waiting)
                try:
                    while True:
                        self._take(host, name, await socket.receive(), outbox)
                finally:
                    del self._readers[socket]
            nursery.cancel_scope.cancel()

    def _take(self, host, name, message, outbox):
        _, event = json.loads(message)
        address = host.partition("-")[0]
        self.offered[host].append(trio.current_time())
        refusal = self._judge(address, event)
        self._tell(outbox, json.dumps(["OK", event["id"], not refusal, refusal]))
        self._run[address] = self._run[address] + 1 if refusal else 0
        self.longest_run = max(self.longest_run, self._run[address])
        if self._run[address] >= BAN_AFTER:
            self._banned.add(address)
        if refusal:
            self.refusals += 1
            return
        self._taken[address].append(trio.current_time())
        if self.lag:
            self._nursery.start_soon(self._pass_on_late, host, name, event)
        else:
            self._pass_on(host, name, event)

    def _judge(self, address, event):
        now, taken = trio.current_time(), self._taken[address]
        if address in self._banned:
            return "banned: too many rate-limit violations"
        if len(event["content"]) > self.longest_content:
            return "invalid: too long"
        for span, most in self.limits.items():
            if len(taken) - bisect_right(taken, now - span) >= most:
                return "rate-limited: slow down"
        return self.refusal

    async def _pass_on_late(self, *what):
        await trio.sleep(self.lag)
        self._pass_on(*what)

    def _pass_on(self, sender, name, event):
        for host, outbox in self._readers.values():
            if self.echoes if host == sender else self.delivers_to(host):
                self._tell(outbox, json.dumps(["EVENT", name, event]))

    def _tell(self, outbox, message):
        outbox.send_nowait((trio.current_time() + self.delay, message))

    async def _write(self, socket, waiting):
        with suppress(SocketClosed):
            async for at, message in waiting:
                await trio.sleep_until(at)
                await socket.send(message)


def as_reported(nursery):
    """The only good one is the farthest and is listed last, so that it is not found by luck."""
    refusing, swallowing, behind = (PublicRelay(nursery, math.inf) for _ in range(3))
    refusing.refusal = "Policy violated and pubkey is not in our web of trust."
    swallowing.echoes, swallowing.delivers_to = False, lambda host: False
    behind.lag = 35
    return {
        "wss://refusing.example": refusing,
        "wss://stingy.example": PublicRelay(nursery, 6),
        "wss://swallowing.example": swallowing,
        "wss://behind.example": behind,
        "wss://open.example": PublicRelay(nursery, math.inf, delay=0.6),
    }
