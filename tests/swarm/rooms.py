"""Helpers for tests that put a few bare swarms in one room."""

import hashlib
import os

import trio

from pear_uno.swarm.keys import Identity, RoomKey
from pear_uno.swarm.network import Network
from pear_uno.swarm.swarm import open_swarm

LAN = Network("lan")


def identity(name):
    return Identity(hashlib.sha256(name.encode()).digest())


class Room:
    """On `net`, or on real loopback sockets if there is none. Its swarms end with `nursery`."""

    def __init__(self, nursery, net=None, network=None):
        self.key = RoomKey(os.urandom(64))
        self.net = net
        self.network = network or (LAN if net else Network("local"))
        self._nursery = nursery
        self._members = {}

    async def enter(self, name, network=None, key=None, **options):
        opener = self.net.host(name).open_swarm if self.net else open_swarm
        arguments = key or self.key, identity(name), network or self.network, name.encode()

        async def stay(task_status):
            with trio.CancelScope() as scope:
                async with opener(*arguments, **options) as swarm:
                    swarm.id = identity(name).id
                    self._members[name] = scope, gone
                    task_status.started(swarm)
                    await trio.sleep_forever()
            gone.set()

        gone = trio.Event()
        return await self._nursery.start(stay)

    async def gather(self, *names, seconds=30, **options):
        swarms = [await self.enter(name, **options) for name in names]
        for swarm in swarms:
            await until(swarm, lambda swarm=swarm: len(swarm.peers()) >= len(names) - 1, seconds)
        return swarms

    async def leave(self, name):
        scope, gone = self._members.pop(name)
        scope.cancel()
        await gone.wait()


async def until(swarm, condition, seconds=30):
    """Relies on `changed`, so it also shows that no change goes untold."""
    with trio.fail_after(seconds):
        while not condition():
            await swarm.changed()


async def link_up(guest, host, seconds=30):
    with trio.fail_after(seconds):
        return await guest.connect(host.id), await host.accept()


async def exchange(one, other, seconds=30):
    with trio.fail_after(seconds):
        one.send(b"there")
        assert await anext(other) == b"there"
        other.send(b"back")
        assert await anext(one) == b"back"


async def rest_of(link, seconds=60):
    with trio.fail_after(seconds):
        return [message async for message in link]


def abouts(swarm):
    return sorted(peer.about.decode() for peer in swarm.peers())


# A member that misbehaves is an honest swarm whose session a test also writes with.


def session_of(swarm):
    return swarm._gossip._session


def remote(swarm, other):
    return next(peer for peer in swarm._gossip.present() if peer.id == other.id)


def sealed(peer, frame):
    return peer._codec.seal(peer._codec.encode(frame))
