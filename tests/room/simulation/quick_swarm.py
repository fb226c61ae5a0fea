"""A stand-in for the swarm that sends no packets, so that an evening costs a fraction of the time.

It keeps what a room can notice: messages take time and wait out a split, a peer is gone after 8 s
of silence, the two ends of a link learn of its end at different times, and a lost packet is a
delay. The evenings on the real swarm check that this is a fair likeness.
"""

import math
from collections import defaultdict
from contextlib import asynccontextmanager
from functools import partial
from random import Random

import trio

from pear_uno.swarm.status import LinkStatus, Peer, Search
from pear_uno.swarm.transport.link import Unreachable
from pear_uno.waiting import Broadcast

SILENCE, HEARTBEAT, RESEND = 8.0, 2.0, 0.4


@asynccontextmanager
async def open_quick_swarm(machine, key, identity, network, about, version):
    swarm = _Swarm(machine, identity.id, about)
    machine.lan.swarms.append(swarm)
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(swarm.listen)
            yield swarm
            nursery.cancel_scope.cancel()
    finally:
        for other in list(swarm.present):
            swarm.post(other, partial(other.lose, swarm))
        machine.lan.swarms.remove(swarm)


class QuickNet:
    """For a `World`, whose players all run in one trio program. It is used as `SimNet` is."""

    def __init__(self):
        self.rng, self.loss, self.delay = Random(0), 0, (0.001, 0.001)
        self.side, self.swarms, self._hosts = {}, [], {}

    def host(self, name):
        return self._hosts.setdefault(name, _Host(self, name))

    def partition(self, *sides):
        self.side = {name: number for number, side in enumerate(sides) for name in side}

    def heal(self):
        self.side = {}


class _Host:
    """Both the machine and the program that `_Swarm` expects."""

    frozen_at = None

    def __init__(self, net, name):
        self.lan, self.name, self.program = net, name, self
        self.killed, self.slept = False, 0.0
        self.open_swarm = partial(open_quick_swarm, self)

    @property
    def now(self):
        return trio.current_time()

    def time_of_day(self):
        return trio.current_time() + self.slept

    def crash(self):
        self.killed = True
        del self.lan._hosts[self.name]

    def call(self, function, after):
        async def call_at(deadline):
            await trio.sleep_until(deadline)
            function()

        trio.lowlevel.spawn_system_task(call_at, self.now + after)


class _Swarm:
    def __init__(self, machine, id, about):
        self.machine, self.id, self.about = machine, id, about
        self.present, self.heard, self.links = {}, {}, []
        self.callers, self._callers = trio.open_memory_channel(math.inf)
        self._unsent, self._arrives_at = defaultdict(list), defaultdict(float)
        self._changed, self._news, self.wakings = Broadcast(), False, 0

    # What the room uses

    def announce(self, about):
        if about != self.about:
            self.about = about
            for other in self.present:
                self.post(other, partial(other.hear, self, about))

    def time_of_day(self):
        return self.machine.time_of_day()

    def peers(self):
        return [Peer(other.id, True, about, True) for other, about in self.present.items()]

    def twins(self):
        return []

    async def list_on_lan(self, listing):
        await trio.sleep_forever()

    def search(self):
        return Search(True, "off", 0, 0)

    async def changed(self):
        await self._changed.until(lambda: self._news)
        self._news = False

    async def connect(self, peer):
        other = next((other for other in self.present if other.id == peer), None)
        if other is None:
            raise Unreachable("gone")
        ours, theirs = _Link(self, other), _Link(other, self)
        ours.far_end, theirs.far_end = theirs, ours
        self.links.append(ours)
        self.post(other, theirs.answer)
        try:
            await ours.changed.until(lambda: ours.opened or ours.ended)
        except trio.Cancelled:
            ours.close()
            raise
        if ours.ended:
            raise Unreachable("gone")
        return ours

    async def accept(self):
        return await self._callers.receive()

    # The network

    def reaches(self, other):
        lan, ends = self.machine.lan, (self.machine, other.machine)
        running = not any(end.program.killed or end.program.frozen_at is not None for end in ends)
        return running and lan.side.get(ends[0].name) == lan.side.get(ends[1].name)

    def post(self, other, deliver):
        self._unsent[other].append(deliver)
        self._flush(other)

    def _flush(self, other):
        lan, now = self.machine.lan, self.machine.program.now
        for deliver in self._unsent.pop(other, ()) if self.reaches(other) else ():
            delay = lan.rng.uniform(*lan.delay) + RESEND * (lan.rng.random() < lan.loss)
            self._arrives_at[other] = max(self._arrives_at[other] + 1e-6, now + delay)
            other.machine.program.call(deliver, self._arrives_at[other] - now)

    async def listen(self):
        while True:
            for other in self.machine.lan.swarms:
                if other is not self and self.reaches(other):
                    self.heard[other] = trio.current_time()
                    self._flush(other)
                    if self not in other.present:
                        self.post(other, partial(other.hear, self, self.about))
            for other in [
                o for o in self.present if self.heard[o] < trio.current_time() - SILENCE + HEARTBEAT
            ]:
                self.lose(other)
            before = self.time_of_day()
            await trio.sleep(HEARTBEAT)
            if self.time_of_day() - before > HEARTBEAT + SILENCE:
                self.wakings += 1
                self._tell()

    def hear(self, other, about):
        if other not in self.present:
            if other not in self.machine.lan.swarms:
                return
            for earlier_run in [known for known in self.present if known.id == other.id]:
                self.lose(earlier_run)
            self.post(other, partial(other.hear, self, self.about))
        self.present[other], self.heard[other] = about, trio.current_time()
        self._tell()

    def lose(self, other):
        self.present.pop(other, None)
        for link in [link for link in self.links if link.other is other]:
            link.close()
        self._tell()

    def _tell(self):
        self._news = True
        self._changed.notify()


class _Link:
    def __init__(self, swarm, other):
        self.swarm, self.other, self.peer = swarm, other, other.id
        self.opened = self.ended = self._closed = False
        self.changed = Broadcast()
        self._inbox = []

    @property
    def last_heard(self):
        return self.swarm.heard[self.other]

    def status(self):
        return LinkStatus("direct", "lan", None)

    def answer(self):
        if self.other not in self.swarm.present:
            return self.close()
        self.swarm.links.append(self)
        self.swarm.callers.send_nowait(self)
        return self.swarm.post(self.other, self.far_end.open)

    def open(self):
        self.opened = True
        self.changed.notify()

    def send(self, message):
        if not self.ended:
            self.swarm.post(self.other, partial(self.far_end.arrive, message))

    def arrive(self, message):
        self._inbox.append(message)
        self.changed.notify()

    def close(self):
        if not self.ended:
            self.swarm.post(self.other, self.far_end.end)
        self._closed = True
        self.end()

    def end(self):
        self.ended = True
        if self in self.swarm.links:
            self.swarm.links.remove(self)
        self.changed.notify()

    def __aiter__(self):
        return self

    async def __anext__(self):
        await self.changed.until(lambda: self._inbox or self.ended)
        if self._closed or not self._inbox:
            raise StopAsyncIteration
        return self._inbox.pop(0)
