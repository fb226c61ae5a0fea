"""An in-memory network for the real swarm code: seeded, with no threads and no sockets.

Its hosts share one LAN. Use it on trio's virtual clock.
"""

import heapq
import random
from dataclasses import replace
from functools import partial
from ipaddress import IPv4Interface
from itertools import count

import trio
import trio.testing

from pear_uno.swarm.swarm import open_swarm_on
from pear_uno.swarm.transport.udp import BEACON


class SimNet:
    def __init__(self, seed=0, loss=0.0, duplicate=0.0, delay=(0.001, 0.001)):
        self.loss, self.duplicate, self.delay = loss, duplicate, delay
        self.multicast = True
        self.udp = True
        self.mtu = 1472  # Longer datagrams vanish.
        self.firewalled = set()  # The names of hosts that admit no datagram.
        self.relays = {}  # URL: a function of a host's name and the relay's end of a stream.
        self.tap = lambda source, address, data, ttl: None
        self._random = random.Random(seed)
        self._hosts = {}
        self._ports = {}
        self._apart = set()
        self._order = count()

    def host(self, name):
        if name not in self._hosts:
            number = len(self._hosts) + 1
            self._hosts[name] = SimHost(self, name, f"10.0.{number // 200}.{number % 200 + 1}")
        return self._hosts[name]

    def partition(self, *sides):
        """Hosts on different sides cannot talk. One that is on no side still reaches everyone."""
        self._apart = {
            (one, other)
            for side in sides
            for rest in sides
            if side is not rest
            for one in side
            for other in rest
        }

    def heal(self):
        self._apart = set()

    def inject(self, data, source, address):
        """A datagram from nobody, with any source address."""
        for port in self._ports.get(address, ()):
            port.arrive(trio.current_time(), next(self._order), data, source)

    def _send(self, sender, data, address, ttl=None):
        if sender.machine.crashed:
            return
        assert len(data) <= 1472, "it would be fragmented"
        self.tap(sender.address, address, data, ttl)
        chance, now = self._random.random, trio.current_time()
        for port in self._ports.get(address, ()) if self.udp and len(data) <= self.mtu else ():
            if (sender.name, port.name) in self._apart or port.name in self.firewalled:
                continue
            if chance() >= self.loss:
                for _ in range(1 + (chance() < self.duplicate)):
                    at = now + self._random.uniform(*self.delay)
                    port.arrive(at, next(self._order), data, sender.address)


class SimHost:
    def __init__(self, net, name, ip):
        self.net, self.name, self.ip = net, name, ip
        self.port_numbers = count(40000)
        self.slept = 0.0  # Seconds that passed on the wall while trio's clock stood still.
        self.dht_nodes = []
        self._machine = _Machine(self)

    def open_swarm(self, key, identity, network, about, **options):
        # Loopback would reach nobody here, so `local` means this LAN.
        if network.scope == "local":
            network = replace(network, scope="lan")
        return open_swarm_on(self._machine, key, identity, network, about, **options)

    def crash(self):
        """From now on nothing leaves or reaches the swarms that are open here."""
        self._machine.crashed = True
        self._machine = _Machine(self)


class _Machine:
    def __init__(self, host):
        self.host = host
        self.crashed = False

    def interfaces(self):
        return [IPv4Interface(f"{self.host.ip}/16")]

    def ipv6_host(self):
        return None

    def time_of_day(self):
        return trio.current_time() + self.host.slept

    def recall_nodes(self, bootstrap):
        return self.host.dht_nodes

    async def remember_nodes(self, bootstrap, nodes):
        self.host.dht_nodes = nodes

    def open_port(self, *, ipv6=False):
        if ipv6:
            raise OSError("IPv4 only")
        return _Port(self, (self.host.ip, next(self.host.port_numbers)))

    def open_beacon(self):
        return _Port(self, BEACON)

    async def dial(self, url):
        await trio.lowlevel.checkpoint()
        if self.crashed or url not in self.host.net.relays:
            raise OSError("unreachable")
        ours, theirs = trio.testing.memory_stream_pair()
        for end in ours, theirs:
            end.send_stream.send_all_hook = partial(
                self._carry, end.send_stream, end.send_stream.send_all_hook
            )
        self.host.net.relays[url](self.host.name, theirs)
        return ours

    async def _carry(self, stream, deliver):
        if self.crashed:
            stream.get_data_nowait()
        else:
            await deliver()


class _Port:
    def __init__(self, machine, address):
        self.machine, self.address = machine, address
        self.name, self.number = machine.host.name, address[1]
        self._net = machine.host.net
        self._coming = []
        self._sleep = trio.CancelScope()
        self._net._ports.setdefault(address, []).append(self)

    def send(self, data, address, ttl=None):
        self._net._send(self, data, address, ttl)

    def multicast(self, data, interface):
        if self._net.multicast:
            self.send(data, BEACON)

    def join(self, interface):
        pass

    def arrive(self, at, order, data, source):
        heapq.heappush(self._coming, (at, order, data, source))
        self._sleep.deadline = self._coming[0][0]

    async def serve(self, deliver):
        try:
            while True:
                with self._sleep:
                    await trio.sleep_forever()
                self._sleep = trio.CancelScope()
                now = trio.current_time()
                while self._coming and self._coming[0][0] <= now:
                    _, _, data, source = heapq.heappop(self._coming)
                    if not self.machine.crashed:
                        deliver(data, source)
                if self._coming:
                    self._sleep.deadline = self._coming[0][0]
        finally:
            self._net._ports[self.address].remove(self)
