"""A lookup that never ends: it walks towards a topic, and then polls the nodes around it.

Every reply may name closer nodes, so the polls also mend the table as nodes come and go. Nothing
waits for a round to finish, so a dead node delays nobody.
"""

import socket
from collections.abc import Callable, Sequence
from typing import Literal, NoReturn

import trio

from pear_uno.swarm.addresses import realm
from pear_uno.swarm.discovery.dht.rpc import Rpc
from pear_uno.swarm.discovery.dht.table import SLOW, Table
from pear_uno.swarm.discovery.dht.wire import Command, Reply, node_id
from pear_uno.swarm.network import Address

State = Literal["starting", "ready", "unreachable"]

# Between polls, each of one node. Twenty take turns, so each is asked every 5 or 40 seconds.
EAGER_INTERVAL, IDLE_INTERVAL = 0.25, 2.0
RESOLVE_SECONDS = 5.0
LONGEST_RETRY = 15.0


class Walk:
    """`on_reply` hears each node that can hold records. `on_step` follows every change."""

    def __init__(
        self,
        rpc: Rpc,
        bootstrap: Sequence[Address],
        topic: bytes,
        *,
        eager: Callable[[], bool],
        on_reply: Callable[[Address, Reply], None],
        on_step: Callable[[], None],
    ) -> None:
        self.table = Table(topic)
        self.state: State = "starting"
        self._rpc = rpc
        self._bootstrap = bootstrap
        self._topic = topic
        self._eager = eager
        self._on_reply = on_reply
        self._on_step = on_step
        self._wake = trio.Event()
        self._polled: dict[Address, float] = {}
        self._entering = 0
        self._retry_at = -float("inf")
        self._retry_wait = 0.5

    @property
    def settled(self) -> bool:
        return not self._entering and not self.table.walking

    async def run(self) -> NoReturn:
        async with trio.open_nursery() as nursery:
            last_poll = trio.current_time()
            while True:
                now = trio.current_time()
                while node := self.table.next_to_ask(now):
                    nursery.start_soon(self._look, node)
                if alive := self.table.alive():
                    self.state, self._retry_wait = "ready", 0.5
                    if now >= last_poll + (EAGER_INTERVAL if self._eager() else IDLE_INTERVAL):
                        last_poll = now
                        nursery.start_soon(self._look, self._whose_turn(alive, now))
                elif self.settled:
                    self._start_over(nursery, now)
                self._on_step()
                next_poll = last_poll + EAGER_INTERVAL
                with trio.move_on_at(next_poll if next_poll > now else now + SLOW):
                    await self._wake.wait()
                self._wake = trio.Event()

    def _whose_turn(self, alive: list[Address], now: float) -> Address:
        self._polled = {node: self._polled.get(node, -float("inf")) for node in alive}
        node = min(alive, key=self._polled.__getitem__)
        self._polled[node] = now
        return node

    def _start_over(self, nursery: trio.Nursery, now: float) -> None:
        if self._retry_at > -float("inf") or not self._bootstrap:
            self.state = "unreachable"
        if now >= self._retry_at:
            self._retry_at = now + self._retry_wait
            self._retry_wait = min(2 * self._retry_wait, LONGEST_RETRY)
            self.table.forgive()
            for name in self._bootstrap:
                self._entering += 1
                nursery.start_soon(self._enter, name)

    async def _enter(self, name: Address) -> None:
        if node := await _resolve(name):
            await self._look(node)
        self._entering -= 1
        self._wake.set()

    async def _look(self, node: Address) -> None:
        reply = await self._rpc.ask(node, Command.LOOKUP, self._topic)
        now = trio.current_time()
        if reply and reply.token and not reply.error and reply.node_id == node_id(node):
            self.table.answered(node, reply.token)
            self._on_reply(node, reply)
        else:
            self.table.failed(node, now)
        if reply:  # A node that stores nothing may still know the way.
            self.table.hint(node, reply.closer, now)
        self._wake.set()


async def _resolve(name: Address) -> Address | None:
    """Trio abandons the resolver's thread when cancelled, so a stuck one delays no exit."""
    with trio.move_on_after(RESOLVE_SECONDS):
        try:
            found = await trio.socket.getaddrinfo(*name, socket.AF_INET, socket.SOCK_DGRAM)
        except (OSError, UnicodeError):
            return None
        host = str(found[0][4][0])
        return (host, name[1]) if realm(host) else None
    return None
