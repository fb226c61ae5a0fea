"""A Kademlia lookup that never ends: it walks towards a topic, and then polls the nodes around it.

It enters by asking a few known nodes. Every reply may name nodes closer to the topic, which are
asked in turn, so the polls also mend the table as nodes come and go. Nothing waits for a round to
finish, so a dead node delays nobody.
"""

import math
import socket
from collections.abc import Callable, Sequence
from typing import Literal

import trio

from pear_uno.swarm.addresses import realm
from pear_uno.swarm.discovery.dht.rpc import Rpc
from pear_uno.swarm.discovery.dht.table import SLOW, NodeTable
from pear_uno.swarm.discovery.dht.wire import DhtCommand, DhtReply, node_id
from pear_uno.swarm.network import Address
from pear_uno.waiting import Broadcast

LookupState = Literal["starting", "ready", "unreachable"]

# Seconds between polls. A poll asks one of the 20 closest nodes, so each is asked every 5 or 40 s.
EAGER_INTERVAL, IDLE_INTERVAL = 0.25, 2.0
RESOLVE_SECONDS = 5.0
FIRST_RETRY, LONGEST_RETRY = 0.5, 15.0


class Lookup:
    """`entries` are names or addresses of nodes. `on_reply` hears each that can hold records."""

    def __init__(
        self,
        rpc: Rpc,
        entries: Sequence[Address],
        topic: bytes,
        on_reply: Callable[[Address, DhtReply], None] = lambda node, reply: None,
    ) -> None:
        self.table = NodeTable(topic)
        self._rpc = rpc
        self._entries = entries
        self._topic = topic
        self._on_reply = on_reply
        self._entering = 0
        self._has_failed = False
        self._hurried = Broadcast()
        self._progress = Broadcast()

    @property
    def state(self) -> LookupState:
        if self.table.has_alive:
            return "ready"
        return "unreachable" if self._has_failed else "starting"

    @property
    def is_settled(self) -> bool:
        """There is nobody left to ask, or to wait for."""
        return not self._entering and self.table.is_exhausted(trio.current_time())

    async def progress(self) -> None:
        """Returns when a node has answered or failed, or `state` has changed."""
        await self._progress.wait()

    def poll_now(self) -> None:
        self._hurried.notify()

    async def run(self, is_eager: Callable[[], bool] = lambda: False) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._walk, nursery)
            pause = FIRST_RETRY
            while True:
                retry_at = trio.current_time() + pause
                await self._enter(nursery)
                pause = FIRST_RETRY if self.table.has_alive else min(2 * pause, LONGEST_RETRY)
                await self._poll(nursery, is_eager)
                self._has_failed = True
                self._progress.notify()
                await trio.sleep_until(retry_at)

    async def _enter(self, nursery: trio.Nursery) -> None:
        """Returns when one node has answered, or all have failed."""
        self.table.forget_failures()
        self._entering += len(self._entries)
        for entry in self._entries:
            nursery.start_soon(self._ask_entry, entry)
        while not self.table.has_alive and not self.is_settled:
            await self.progress()

    async def _walk(self, nursery: trio.Nursery) -> None:
        while True:
            while node := self.table.next_to_ask(trio.current_time()):
                nursery.start_soon(self._ask, node)
            with trio.move_on_after(SLOW if self.table.is_walking else math.inf):
                await self.progress()

    async def _poll(self, nursery: trio.Nursery, is_eager: Callable[[], bool]) -> None:
        """Returns when no node answers any more."""
        polled_at: dict[Address, float] = {}
        while self.table.has_alive:
            with self._hurried.cancel_on_change():
                await trio.sleep(EAGER_INTERVAL if is_eager() else IDLE_INTERVAL)
            if polled_at := {node: polled_at.get(node, -math.inf) for node in self.table.alive()}:
                node = min(polled_at, key=polled_at.__getitem__)
                polled_at[node] = trio.current_time()
                nursery.start_soon(self._ask, node)

    async def _ask_entry(self, entry: Address) -> None:
        if node := await _resolve(entry):
            await self._ask(node)
        self._entering -= 1
        self._progress.notify()

    async def _ask(self, node: Address) -> None:
        reply = await self._rpc.ask(node, DhtCommand.LOOKUP, self._topic)
        now = trio.current_time()
        if reply and reply.token and not reply.error and reply.node_id == node_id(node):
            self.table.answered(node, reply.token)
            self._on_reply(node, reply)
        else:
            self.table.failed(node, now)
        if reply:  # A node that stores nothing may still know the way.
            self.table.hint(node, reply.closer, now)
        self._progress.notify()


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
