"""A network of whole messages, for tests of what peers say and not of how it travels.

It has no packets, handshakes or pings, so a test costs half of what it does on the real swarm.
"""

import math
from contextlib import asynccontextmanager, suppress
from functools import partial
from types import SimpleNamespace

import trio

from pear_uno.fsm.rules import make_rules
from pear_uno.swarm.status import LinkStatus, Peer, Search
from pear_uno.swarm.transport.link import Unreachable
from pear_uno.waiting import Broadcast
from tests.room.world import World

DELAY, SILENCE = 0.001, 8.0


class HubWorld(World):
    def __init__(self, nursery, rules=None, **options):
        rules = rules or make_rules("pear", cards=3)
        super().__init__(nursery, Hub(nursery), rules=rules, **options)


class Hub:
    def __init__(self, nursery):
        self.swarms, self.changed = {}, Broadcast()
        self._nursery, self._crashed = nursery, set()

    def host(self, name):
        crash = partial(self._crashed.add, name)
        return SimpleNamespace(open_swarm=partial(self._open_swarm, name), crash=crash)

    @asynccontextmanager
    async def _open_swarm(self, name, key, identity, network, about, version):
        self._crashed.discard(name)
        if earlier := self.swarms.get(identity.id):
            self._forget(earlier)
        swarm = self.swarms[identity.id] = _Swarm(self, identity.id, about)
        swarm.is_dead = lambda: name in self._crashed
        self.changed.notify()
        try:
            yield swarm
        finally:
            if swarm.is_dead():
                self._nursery.start_soon(self._notice_silence, swarm)
            else:
                self._forget(swarm)

    async def _notice_silence(self, swarm):
        await trio.sleep(SILENCE)
        self._forget(swarm)

    def _forget(self, swarm):
        if self.swarms.get(swarm.id) is swarm:
            del self.swarms[swarm.id]
        for link in swarm.links:
            link.outbox.close()
        self.changed.notify()


class _Swarm:
    def __init__(self, hub, id, about):
        self.id, self.about, self.links = id, about, []
        self.callers, accepted = trio.open_memory_channel(math.inf)
        self.accept, self.changed, self.time_of_day = (
            accepted.receive,
            hub.changed.wait,
            trio.current_time,
        )
        self._hub = hub

    def announce(self, about):
        self.about = about
        self._hub.changed.notify()

    def peers(self):
        others = (swarm for swarm in self._hub.swarms.values() if swarm is not self)
        return [Peer(other.id, True, other.about, near=True) for other in others]

    def twins(self):
        return []

    def search(self):
        return Search(True, "off", 0, 0)

    async def list_on_lan(self, listing):
        await trio.sleep_forever()

    async def connect(self, peer):
        await trio.sleep(DELAY)
        if (other := self._hub.swarms.get(peer)) is None:
            raise Unreachable("gone")
        there, back = trio.open_memory_channel(math.inf), trio.open_memory_channel(math.inf)
        other.callers.send_nowait(_Link(other, self.id, back[0], there[1]))
        return _Link(self, peer, there[0], back[1])


class _Link:
    def __init__(self, swarm, peer, outbox, inbox):
        self.peer, self.outbox, self.last_heard = peer, outbox, trio.current_time()
        self._swarm, self._inbox = swarm, inbox
        swarm.links.append(self)

    def status(self):
        return LinkStatus("direct", "lan", None)

    def send(self, message):
        with suppress(trio.ClosedResourceError, trio.BrokenResourceError):
            self.outbox.send_nowait((trio.current_time() + DELAY, message))

    def close(self):
        self._inbox.close()
        if not self._swarm.is_dead():
            self.outbox.close()

    def __aiter__(self):
        return self

    async def __anext__(self):
        try:
            self.last_heard, message = await self._inbox.receive()
        except (trio.EndOfChannel, trio.ClosedResourceError):
            raise StopAsyncIteration from None
        await trio.sleep_until(self.last_heard)
        return message
