"""Relays and their clients, joined by memory streams."""

import json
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

    async def say(self, payload):
        await trio.sleep_until(self.relay.ready_at())
        publication = self.relay.publish(payload)
        await publication.wait()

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
                    if self.answer[0]:
                        await socket.send(json.dumps(["EVENT", name, event]))
