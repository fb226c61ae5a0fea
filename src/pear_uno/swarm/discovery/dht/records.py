"""Our record on the nodes closest to a topic.

Each of those nodes gets a task, which places the record, places it again when it is old or the
node has lost it, and takes it back at the end.
"""

from collections import deque
from collections.abc import Sequence

import trio

from pear_uno.swarm.discovery.dht.lookup import Lookup
from pear_uno.swarm.discovery.dht.rpc import Rpc
from pear_uno.swarm.discovery.dht.wire import INVALID_TOKEN, DhtCommand, DhtReply, K, OwnRecord
from pear_uno.swarm.network import Address

RENEW_SECONDS = 600.0  # A node keeps a record for at least 13 minutes.
WITHDRAW_SECONDS = 0.6


class Announcer:
    def __init__(self, rpc: Rpc, topic: bytes) -> None:
        self.keys = deque[bytes](maxlen=512)  # Our old records linger, and are not other players.
        self._rpc = rpc
        self._topic = topic
        self._resting: dict[Address, tuple[OwnRecord, trio.CancelScope]] = {}

    def heard(self, node: Address, reply: DhtReply) -> None:
        """A lookup shows whether the node still has our record. It may have restarted."""
        if node in self._resting and len(reply.records) < K:
            ours, rest = self._resting[node]
            if all(record.key != ours.key for record in reply.records):
                rest.cancel()

    async def announce(self, addresses: Sequence[Address], lookup: Lookup) -> None:
        """Until cancelled."""
        record, placed = OwnRecord(addresses), set[Address]()
        self.keys.append(record.key)

        async def keep_on(node: Address) -> None:
            await self._keep_on(node, record, lookup)
            placed.remove(node)

        async with trio.open_nursery() as nursery:
            while True:
                for node in lookup.table.holders(trio.current_time()).keys() - placed:
                    placed.add(node)
                    nursery.start_soon(keep_on, node)
                await lookup.progress()

    async def _keep_on(self, node: Address, record: OwnRecord, lookup: Lookup) -> None:
        """For as long as the node is among the closest."""
        token = b""
        try:
            while node in (holders := lookup.table.holders(trio.current_time())):
                token = holders[node]
                await self._send(DhtCommand.ANNOUNCE, record, node, token)
                try:
                    with trio.move_on_after(RENEW_SECONDS) as rest:
                        self._resting[node] = record, rest
                        await trio.sleep_forever()
                finally:
                    self._resting.pop(node, None)
        finally:
            with trio.move_on_after(WITHDRAW_SECONDS, shield=True):
                if token:
                    latest = lookup.table.token(node) or token
                    await self._send(DhtCommand.UNANNOUNCE, record, node, latest)

    async def _send(
        self, command: DhtCommand, record: OwnRecord, node: Address, token: bytes
    ) -> None:
        """Tokens last only seconds, but the refusal of an old one brings a new one."""
        for _ in range(2):
            value = record.signed(command, self._topic, node, token)
            reply = await self._rpc.ask(node, command, self._topic, token, value)
            if not reply or reply.error != INVALID_TOKEN or not reply.token:
                return
            token = reply.token
