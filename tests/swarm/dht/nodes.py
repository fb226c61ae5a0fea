"""A DHT in memory, for a virtual clock. The lab checks the same client against real nodes."""

import random
import socket
from hashlib import blake2b

import trio

from pear_uno.swarm.discovery.dht.client import Dht


def packed(address):
    return socket.inet_aton(address[0]) + address[1].to_bytes(2, "little")


def identity(address):
    return blake2b(packed(address), digest_size=32).digest()


def listed(addresses):
    return bytes([len(addresses)]) + b"".join(map(packed, addresses))


def reply(request, node, seen_as, *, token=bytes(32), closer=(), error=0, records=()):
    value = bytes([len(records)]) + b"".join(records) + b"\0"
    flags = 3 | (4 if closer else 0) | (8 if error else 0) | (16 if records else 0)
    return b"".join(
        [
            bytes([0x13, flags]) + request[2:4] + packed(seen_as) + identity(node) + token,
            listed(closer) if closer else b"",
            bytes([error]) if error else b"",
            b"\xfd" + len(value).to_bytes(2, "little") + value if records else b"",
        ]
    )


class Node:
    def __init__(self, address, net):
        self.address = address
        self.id = int.from_bytes(identity(address))
        self.records = {}
        self._net = net
        self._table = None

    def answer(self, request, source):
        now = trio.current_time()
        tokens = [int(now / 7.5 + age).to_bytes(32) for age in (1, 0)]
        if not request[1] & 2:
            records = [record for record, until in self.records.values() if now < until][:20]
            closer = self._closest(int.from_bytes(request[11:43]))
            return reply(
                request, self.address, source, token=tokens[0], closer=closer, records=records
            )
        if request[10:42] not in tokens:
            return reply(request, self.address, source, token=tokens[0], error=2)
        record = request[77:-64]
        if request[42] == 4:
            self.records[record[:32]] = record, now + 13 * 60
        else:
            self.records.pop(record[:32], None)
        return reply(request, self.address, source)

    def _closest(self, target):
        if self._table is None:  # Twenty nodes at each distance, so a walk takes several hops.
            buckets = {}
            for other in self._net.rng.sample(self._net.everyone, len(self._net.everyone)):
                buckets.setdefault((other.id ^ self.id).bit_length(), []).append(other)
            self._table = [other for far in buckets if far for other in buckets[far][:20]]
        return [node.address for node in sorted(self._table, key=lambda n: n.id ^ target)[:20]]


class Net:
    def __init__(self, nursery, size=300, *, seed=0, loss=0.0, dead=0.0):
        self.rng = random.Random(seed)
        self.loss = loss
        self.sent = []
        self.everyone = [
            Node((f"198.18.{n // 250}.{n % 250 + 1}", 49737), self) for n in range(size)
        ]
        self.bootstrap = [node.address for node in self.everyone[:3]]
        self.nodes = {node.address: node for node in self.everyone}
        for node in self.rng.sample(self.everyone[3:], int(size * dead)):
            del self.nodes[node.address]
        self._nursery = nursery

    def client(self, seen_as):
        """`seen_as` maps a node's address to the client's, as a router does."""

        async def exchange(request, to):
            await trio.sleep(self.rng.uniform(0.01, 0.06))
            if to in self.nodes and self.rng.random() >= self.loss:
                answer = self.nodes[to].answer(request, seen_as(to))
                await trio.sleep(self.rng.uniform(0.01, 0.06))
                if self.rng.random() >= self.loss:
                    dht.receive(answer, to)

        def send(request, to):
            self.sent.append(to)
            self._nursery.start_soon(exchange, request, to)

        dht = Dht(send, self.bootstrap)
        return dht

    def keys(self):
        return [key for node in self.nodes.values() for key in node.records]
