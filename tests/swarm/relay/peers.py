"""Relays and their clients, joined by memory streams."""

import json
from bisect import bisect_right
from collections import defaultdict
from contextlib import suppress

import trio
from trio.testing import memory_stream_pair

from pear_uno.swarm.relay.client import Relay
from pear_uno.swarm.websocket import SocketClosed, ws_server

TOPIC = bytes(range(32))


def dialer(nursery, serve):
    async def open_stream(url):
        near, far = memory_stream_pair()
        nursery.start_soon(serve, far)
        return near

    return open_stream


class Member:
    """A running `Relay` and what it has heard."""

    def __init__(self, nursery, url="ws://relay.invalid", topic=TOPIC, **options):
        self._inbox, self.heard = trio.open_memory_channel(10_000)
        self._changed = trio.Event()
        self.relay = Relay(url, topic, self._inbox.send_nowait, self._on_change, **options)
        nursery.start_soon(self.relay.run)

    def _on_change(self):
        self._changed.set()
        self._changed = trio.Event()

    async def until(self, condition=lambda relay: relay.up):
        with trio.fail_after(100):
            while not condition(self.relay):
                await self._changed.wait()
        return self


class ScriptedRelay:
    """Gives each event the answer that the test has set."""

    def __init__(self):
        self.answer = (True, "")
        self.stored = []
        self.connections = []
        self.events = []

    async def serve(self, stream):
        self.connections.append(trio.current_time())
        self.stream = stream
        async with trio.open_nursery() as nursery:
            with suppress(SocketClosed):
                self.socket = socket = await ws_server(nursery, stream, limit=65536)
                _, name, _ = json.loads(await socket.receive())
                for message in [*self.stored, json.dumps(["EOSE", name])]:
                    await socket.send(message)
                while True:
                    _, event = json.loads(await socket.receive())
                    self.events.append(trio.current_time())
                    await socket.send(json.dumps(["OK", event["id"], *self.answer]))


class PublicRelay:
    """For a SimNet: far away, and as strict with each sender as the strictest public relays."""

    def __init__(self, nursery, per_minute=60, per_hour=720, delay=0.08):
        self.limits = {60: per_minute, 3600: per_hour}
        self.offered = defaultdict(list)  # When each host sent an event.
        self.refusals = 0
        self._taken = defaultdict(list)
        self._nursery, self.delay = nursery, delay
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
        for outbox in self._readers.values():
            outbox.send_nowait((trio.current_time() + self.delay, message))

    def hang_up(self):
        for socket in self._readers:
            socket.abort()

    async def _serve(self, host, stream):
        async with trio.open_nursery() as nursery:
            with suppress(SocketClosed):
                socket = await ws_server(nursery, stream, limit=65536)
                _, name, _ = json.loads(await socket.receive())
                await socket.send(json.dumps(["EOSE", name]))
                self._readers[socket], waiting = trio.open_memory_channel(10_000)
                nursery.start_soon(self._write, socket, waiting)
                try:
                    while True:
                        self._take(host, name, await socket.receive(), self._readers[socket])
                finally:
                    del self._readers[socket]
            nursery.cancel_scope.cancel()

    def _take(self, host, name, message, outbox):
        now, taken, (_, event) = trio.current_time(), self._taken[host], json.loads(message)
        self.offered[host].append(now)
        allowed = all(
            len(taken) - bisect_right(taken, now - span) < most
            for span, most in self.limits.items()
        )
        answer = ["OK", event["id"], allowed, "" if allowed else "rate-limited: slow down"]
        outbox.send_nowait((now + self.delay, json.dumps(answer)))
        self.refusals += not allowed
        if allowed:
            taken.append(now)
            self.tell_all(json.dumps(["EVENT", name, event]))

    async def _write(self, socket, waiting):
        with suppress(SocketClosed):
            async for at, message in waiting:
                await trio.sleep_until(at)
                await socket.send(message)
