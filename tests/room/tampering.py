"""A cheat is an honest program with something between it and the wire."""

import dataclasses
from contextlib import asynccontextmanager

from pear_uno.room import wire


class Tamper:
    """`outgoing` and `incoming` get each message and its link. They give another, or None."""

    def __init__(self, outgoing=None, incoming=None):
        self.outgoing = outgoing or (lambda message, link: message)
        self.incoming = incoming or (lambda message, link: message)
        self.about = lambda about: about
        self.all_are_far = False  # Whoever it meets seems to be beyond its LAN.
        self.links = {}  # The latest with each peer.

    def around(self, open_swarm):
        @asynccontextmanager
        async def open_tampered(*args, **options):
            async with open_swarm(*args, **options) as swarm:
                yield _Swarm(swarm, self)

        return open_tampered


class _Swarm:
    def __init__(self, swarm, tamper):
        self._swarm, self._tamper = swarm, tamper

    def __getattr__(self, name):
        return getattr(self._swarm, name)

    def peers(self):
        peers, far = self._swarm.peers(), self._tamper.all_are_far
        return [dataclasses.replace(peer, near=False) for peer in peers] if far else peers

    def announce(self, about):
        self._swarm.announce(wire.encode(self._tamper.about(wire.read_about(about))))

    async def connect(self, peer):
        return _Link(await self._swarm.connect(peer), self._tamper)

    async def accept(self):
        return _Link(await self._swarm.accept(), self._tamper)


class _Link:
    def __init__(self, link, tamper):
        self._link, self._tamper = link, tamper
        tamper.links[link.peer] = self

    def __getattr__(self, name):
        return getattr(self._link, name)

    def inject(self, message):
        self._link.send(framed(message))

    def send(self, data):
        if message := self._tamper.outgoing(unframed(data), self):
            self.inject(message)

    def __aiter__(self):
        return self

    async def __anext__(self):
        while True:
            received = unframed(await anext(self._link))
            if message := self._tamper.incoming(received, self):
                return framed(message)


def framed(message):
    return b"\0" + (message if isinstance(message, bytes) else wire.encode(message))


def unframed(data):
    return wire.decode(data[1:])
