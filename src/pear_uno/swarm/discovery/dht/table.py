"""The nodes known around one topic, and which to ask next. No I/O.

A node is first a hint, then asked, and then alive or dead. Hints come from strangers, so they
stay within their source's realm and are followed at a limited rate.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from pear_uno.swarm.addresses import realm
from pear_uno.swarm.discovery.dht.rpc import WAITS
from pear_uno.swarm.discovery.dht.wire import K, node_id
from pear_uno.swarm.network import Address
from pear_uno.swarm.rate_limit import RateLimit

HINT_BURST, HINT_INTERVAL = 150, 2.0
PORTS_PER_HOST = 4
CONCURRENCY = 10
SLOW = WAITS[0]  # A node that takes longer no longer holds up the walk.

_HINTS_KEPT = 3 * K
_ALIVE_KEPT = 2 * K
_DEAD_KEPT = 512
_FIRST_REST, _LONGEST_REST = 15.0, 600.0


@dataclass(frozen=True)
class _DeadNode:
    rest: float
    until: float


class NodeTable:
    def __init__(self, topic: bytes) -> None:
        target = int.from_bytes(topic)
        self._distance = lru_cache(1024)(lambda node: int.from_bytes(node_id(node)) ^ target)
        self._hints: set[Address] = set()
        self._asked: dict[Address, float] = {}
        self._alive: dict[Address, bytes] = {}  # With each one's latest token.
        self._dead: dict[Address, _DeadNode] = {}
        self._rate_limit = RateLimit(HINT_BURST, HINT_INTERVAL)

    @property
    def is_walking(self) -> bool:
        return bool(self._asked)

    @property
    def has_alive(self) -> bool:
        return bool(self._alive)

    def is_exhausted(self, now: float) -> bool:
        return not self._asked and self._hints.isdisjoint(self._front(now))

    def token(self, node: Address) -> bytes | None:
        return self._alive.get(node)

    def alive(self) -> list[Address]:
        """The closest that have answered."""
        return self._closest(self._alive, K)

    def holders(self, now: float) -> dict[Address, bytes]:
        """Those of the closest K, as far as we know now, that have answered, and their tokens."""
        return {node: self._alive[node] for node in self._front(now) if node in self._alive}

    def hint(self, source: Address, nodes: tuple[Address, ...], now: float) -> None:
        home = realm(source[0])
        for node in nodes:
            known = node in self._alive or node in self._asked or node in self._hints
            resting = node in self._dead and now < self._dead[node].until
            if not known and not resting and node[1] and realm(node[0]) == home:
                self._hints.add(node)
        self._hints = set(self._closest(self._hints, _HINTS_KEPT))

    def next_to_ask(self, now: float) -> Address | None:
        if len(self._prompt(now)) >= CONCURRENCY:
            return None
        while node := next((node for node in self._front(now) if node in self._hints), None):
            self._hints.remove(node)
            if not self._crowded(node) and self._rate_limit.spend(now):
                self._asked[node] = now
                return node
        return None

    def answered(self, node: Address, token: bytes) -> None:
        if self._asked.pop(node, None) is not None:
            self._rate_limit.refund()  # It was a real node, not a bystander.
        self._dead.pop(node, None)
        self._hints.discard(node)
        self._alive[node] = token
        if len(self._alive) > _ALIVE_KEPT:
            del self._alive[max(self._alive, key=self._distance)]

    def failed(self, node: Address, now: float) -> None:
        """It rests for a while, as others go on naming a node long after it has died."""
        self._asked.pop(node, None)
        self._alive.pop(node, None)
        before = self._dead.pop(node, None)
        rest = min(2 * before.rest, _LONGEST_REST) if before else _FIRST_REST
        self._dead[node] = _DeadNode(rest, now + rest)
        if len(self._dead) > _DEAD_KEPT:
            del self._dead[next(iter(self._dead))]

    def forget_failures(self) -> None:
        """If every node is silent, our own network was probably down, so all are asked again."""
        self._dead.clear()

    def _front(self, now: float) -> list[Address]:
        hints = self._hints if now >= self._rate_limit.ready_at else set()
        return self._closest({*self._alive, *self._prompt(now), *hints}, K)

    def _prompt(self, now: float) -> set[Address]:
        return {node for node, since in self._asked.items() if now < since + SLOW}

    def _crowded(self, node: Address) -> bool:
        others = {*self._alive, *self._asked, *self._dead} - {node}
        neighbours = sum(host == node[0] for host, _ in others)
        return neighbours >= PORTS_PER_HOST and realm(node[0]) == "public"

    def _closest(self, nodes: Iterable[Address], count: int) -> list[Address]:
        return sorted(nodes, key=self._distance)[:count]
