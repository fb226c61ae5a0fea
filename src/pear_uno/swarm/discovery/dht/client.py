"""Meeting by topic on HyperDHT, and learning how the internet sees us.

`meet` runs a lookup (lookup.py) for the topic. Its replies give the others' records, and show our
own public address (nat.py). Once that is known, it keeps our record placed (records.py).
"""

import secrets
from collections.abc import Callable, Sequence

import trio

from pear_uno.swarm.discovery.dht.lookup import Lookup, LookupState
from pear_uno.swarm.discovery.dht.nat import NatKind
from pear_uno.swarm.discovery.dht.records import Announcer
from pear_uno.swarm.discovery.dht.rpc import Rpc
from pear_uno.swarm.discovery.dht.wire import DhtRecord, DhtReply
from pear_uno.swarm.network import Address
from pear_uno.swarm.rate_limit import RateLimit

REPEAT_SECONDS = 30.0
_RECORDS_KEPT = 1024
_RENEW_BURST, _RENEW_INTERVAL = 3, 5.0

# Some resolvers block these names. The addresses are those of hyperdht's lib/constants.js.
_USUAL_HOSTS = {
    "node1.hyperdht.org": "88.99.3.86",
    "node2.hyperdht.org": "142.93.90.113",
    "node3.hyperdht.org": "138.68.147.8",
}


class Dht:
    """It owns no socket: it must share the game's, so that both have one mapping on the router.

    `on_change` is called when `state`, `nat()` or `public_address()` changes. `known` are nodes
    that answered in an earlier run.
    """

    def __init__(
        self,
        send: Callable[[bytes, Address], None],
        bootstrap: Sequence[Address],
        on_change: Callable[[], None] = lambda: None,
        known: Sequence[Address] = (),
    ) -> None:
        self.state: LookupState = "starting"
        usual = [(_USUAL_HOSTS[name], port) for name, port in bootstrap if name in _USUAL_HOSTS]
        self._entries = list(dict.fromkeys([*bootstrap, *usual, *known]))
        self._rpc = Rpc(send)
        self._on_change = on_change
        self._lookup: Lookup | None = None
        self._announced: list[Address] = []
        self._told: object = (self.state, self.nat(), self.public_address())

    def receive(self, data: bytes, source: Address) -> None:
        self._rpc.receive(data, source)

    def public_address(self) -> Address | None:
        """Behind a symmetric NAT only its host is of use."""
        return self._rpc.sightings.address

    def nat(self) -> NatKind:
        return self._rpc.sightings.kind

    def nodes(self) -> list[Address]:
        """Some that are answering."""
        return self._lookup.table.alive() if self._lookup else []

    def renew(self) -> None:
        """Announces again under a new key, so that others take us for a newcomer."""
        self._announced = []
        if self._lookup:
            self._lookup.poll_now()

    async def bootstrap(self) -> bool:
        """One try at reaching the DHT and learning `nat()`. `meet` does not need it."""
        lookup = Lookup(self._rpc, self._entries, secrets.token_bytes(32))
        async with trio.open_nursery() as nursery:
            nursery.start_soon(lookup.run)
            while lookup.state != "unreachable" and not self._is_located(lookup):
                await self._follow(lookup)
            nursery.cancel_scope.cancel()
        return self.state == "ready"

    async def meet(
        self,
        topic: bytes,
        addresses: Callable[[], list[Address]],
        found: Callable[[bytes, list[Address]], None],
        is_eager: Callable[[], bool],
    ) -> None:
        """Keeps `addresses()` announced, once there are any, and reports the others' records.

        Records are unsigned hints: stale, or anybody's invention. One is reported as soon as a
        node gives it, and again every `REPEAT_SECONDS` for as long as nodes do.
        """
        announcer = Announcer(self._rpc, topic)
        repeat_at: dict[DhtRecord, float] = {}

        def on_reply(node: Address, reply: DhtReply) -> None:
            announcer.heard(node, reply)
            now = trio.current_time()
            for record in reply.records:
                if record.key not in announcer.keys and now >= repeat_at.get(record, now):
                    repeat_at.pop(record, None)
                    repeat_at[record] = now + REPEAT_SECONDS
                    found(record.key, list(record.addresses))
            while len(repeat_at) > _RECORDS_KEPT:
                del repeat_at[next(iter(repeat_at))]

        async def announce(wanted: list[Address], current: trio.CancelScope) -> None:
            with current:
                await announcer.announce(wanted, lookup)

        lookup = self._lookup = Lookup(self._rpc, self._entries, topic, on_reply)
        renewals, current = RateLimit(_RENEW_BURST, _RENEW_INTERVAL), trio.CancelScope()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(lookup.run, is_eager)
            while True:
                await self._follow(lookup)
                wanted = addresses() if self._is_located(lookup) else []
                if wanted and wanted != self._announced and renewals.spend(trio.current_time()):
                    current.cancel()
                    current, self._announced = trio.CancelScope(), wanted
                    nursery.start_soon(announce, wanted, current)

    def _is_located(self, lookup: Lookup) -> bool:
        """Whether we know the kind of NAT, or have asked everybody who could tell us."""
        return lookup.state == "ready" and (self.nat() != "unknown" or lookup.is_settled)

    async def _follow(self, lookup: Lookup) -> None:
        """Waits for the lookup's next step, and passes on any news."""
        await lookup.progress()
        if lookup.state != "starting":
            self.state = lookup.state
        news = (self.state, self.nat(), self.public_address())
        if news != self._told:
            self._told = news
            self._on_change()
