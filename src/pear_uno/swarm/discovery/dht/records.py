"""Our record on the nodes closest to a topic: placing it, renewing it and taking it back."""

from collections import deque
from collections.abc import Sequence

import trio

from pear_uno.swarm.discovery.dht.rpc import Rpc
from pear_uno.swarm.discovery.dht.wire import (
    ADDRESS_LIMIT,
    INVALID_TOKEN,
    Command,
    K,
    OwnRecord,
    Reply,
)
from pear_uno.swarm.network import Address
from pear_uno.swarm.rate_limit import RateLimit

RENEW_SECONDS = 600.0  # A node keeps a record for at least 13 minutes.
LIFETIME = 1620.0  # And at most 27.
WITHDRAW_SECONDS = 0.6


class Placement:
    def __init__(self, node: Address, record: OwnRecord, token: bytes) -> None:
        self.node = node
        self.record = record
        self.token = token
        self.made = trio.current_time()
        self.settled = False  # No request about it is under way.


class Announcer:
    def __init__(self, rpc: Rpc, topic: bytes) -> None:
        self.keys = deque[bytes](maxlen=512)  # Old ones linger, and are not other players.
        self._rpc = rpc
        self._topic = topic
        self._record: OwnRecord | None = None
        self._outworn = False
        self._changes = RateLimit(3, 5.0)
        self._placed: dict[Address, Placement] = {}
        self._leaving: list[Placement] = []

    def heard(self, node: Address, reply: Reply) -> None:
        """A lookup shows whether the node still has our record. It may have restarted."""
        if placement := self._placed.get(node):
            placement.token = reply.token or placement.token
            listed = any(record.key == placement.record.key for record in reply.records)
            if placement.settled and not listed and len(reply.records) < K:
                del self._placed[node]

    def renew(self) -> None:
        self._outworn = True

    def tend(
        self, nursery: trio.Nursery, addresses: Sequence[Address], holders: dict[Address, bytes]
    ) -> None:
        now = trio.current_time()
        wanted = tuple(addresses[:ADDRESS_LIMIT])
        changed = self._outworn or not self._record or wanted != self._record.addresses
        if wanted and changed and self._changes.spend(now):
            self._record, self._outworn = OwnRecord(wanted), False
            self.keys.append(self._record.key)
            for old in self._placed.values():
                self._leaving.append(old)
                nursery.start_soon(self._withdraw, old)
            self._placed = {}
        self._placed = {node: it for node, it in self._placed.items() if now < it.made + LIFETIME}
        for node, token in holders.items():
            placed = self._placed.get(node)
            if self._record and (not placed or now >= placed.made + RENEW_SECONDS):
                self._placed[node] = Placement(node, self._record, token)
                nursery.start_soon(self._send, Command.ANNOUNCE, self._placed[node])

    async def withdraw_all(self) -> None:
        with trio.move_on_after(WITHDRAW_SECONDS, shield=True):
            async with trio.open_nursery() as nursery:
                for placement in [*self._placed.values(), *self._leaving]:
                    nursery.start_soon(self._send, Command.UNANNOUNCE, placement)

    async def _withdraw(self, placement: Placement) -> None:
        await self._send(Command.UNANNOUNCE, placement)
        self._leaving.remove(placement)

    async def _send(self, command: Command, placement: Placement) -> None:
        """Tokens last only seconds, but the refusal of an old one brings a new one."""
        for _ in range(2):
            node, token = placement.node, placement.token
            value = placement.record.signed(command, self._topic, node, token)
            reply = await self._rpc.ask(node, command, self._topic, token, value)
            if not reply or reply.error != INVALID_TOKEN or not reply.token:
                break
            placement.token = reply.token
        placement.settled = True
