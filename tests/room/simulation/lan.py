"""A LAN between the programs of a timeline, which loses, doubles, delays and splits."""

import math
import time
from functools import partial
from ipaddress import IPv4Interface
from itertools import count

import trio

from pear_uno.swarm.transport.udp import BEACON

BUFFER = 200  # Datagrams that a socket keeps for a program that is not reading.


class Lan:
    def __init__(self, rng, loss, duplicate, delay):
        self.rng, self.loss, self.duplicate, self.delay = rng, loss, duplicate, delay
        self.side = {}  # By name. Those on different sides cannot talk.
        self.asleep = set()
        self.ports = {}
        self.swarms = []  # For `quick_swarm.py`, which uses no ports.
        self.numbers = count(40000)

    def send(self, sender, data, address):
        if sender.machine.program.killed:
            return
        for port in self.ports.get(address, ()):
            name, program = port.machine.name, port.machine.program
            apart = self.side.get(name) != self.side.get(sender.machine.name)
            if apart or name in self.asleep or program.killed or self.rng.random() < self.loss:
                continue
            for _ in range(1 + (self.rng.random() < self.duplicate)):
                delay = self.rng.uniform(*self.delay)
                program.call(partial(port.arrive, data, sender.address), delay)


class Machine:
    dial = None  # There are no relays on this LAN.

    def __init__(self, lan, name, ip, program):
        self.lan, self.name, self.ip, self.program = lan, name, ip, program

    def interfaces(self):
        return [IPv4Interface(f"{self.ip}/24")]

    def ipv6_host(self):
        return None

    def time_of_day(self):
        return time.time()

    def recall_nodes(self, bootstrap):
        return []

    def open_port(self, *, ipv6=False):
        if ipv6:
            raise OSError("IPv4 only")
        return _Port(self, (self.ip, next(self.lan.numbers)))

    def open_beacon(self):
        return _Port(self, BEACON)


class _Port:
    def __init__(self, machine, address):
        self.machine, self.address, self.number = machine, address, address[1]
        self._arrived, self._arrivals = trio.open_memory_channel(math.inf)
        machine.lan.ports.setdefault(address, []).append(self)

    def send(self, data, address, ttl=None):
        self.machine.lan.send(self, data, address)

    def multicast(self, data, interface):
        self.send(data, BEACON)

    def join(self, interface):
        pass

    def arrive(self, data, source):
        if self._arrived.statistics().current_buffer_used < BUFFER:
            self._arrived.send_nowait((data, source))

    async def serve(self, deliver):
        try:
            async for data, source in self._arrivals:
                deliver(data, source)
        finally:
            self.machine.lan.ports[self.address].remove(self)
