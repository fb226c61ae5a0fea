"""Meeting by topic on HyperDHT, and learning how the internet sees us."""

import secrets
from collections.abc import Callable, Sequence
from typing import NoReturn

import trio

from pear_uno.swarm.discovery.dht.nat import NatKind
from pear_uno.swarm.discovery.dht.records import Announcer
from pear_uno.swarm.discovery.dht.rpc import Rpc
from pear_uno.swarm.discovery.dht.walk import State, Walk
from pear_uno.swarm.discovery.dht.wire import Record, Reply
from pear_uno.swarm.network import Address

REPEAT_SECONDS = 30.0
_RECORDS_KEPT = 1024


class Dht:
    """It owns no socket: it must share the game's, so that both have one mapping on the router.

    `on_change` is called when `state`, `nat()` or `public_address()` changes.
    """

    def __init__(
        self,
        send: Callable[[bytes, Address], None],
        bootstrap: Sequence[Address],
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self.state: State = "starting"
        self._rpc = Rpc(send)
        self._bootstrap = bootstrap
        self._on_change = on_change
        self._announcer: Announcer | None = None
        self._told: object = (self.state, self.nat(), self.public_address())

    def receive(self, data: bytes, source: Address) -> None:
        self._rpc.receive(data, source)

    def public_address(self) -> Address | None:
        """Behind a symmetric NAT only its host is of use."""
        return self._rpc.sightings.address

    def nat(self) -> NatKind:
        return self._rpc.sightings.kind

    def renew(self) -> None:
        """Announces again under a new key, so that others take us for a newcomer."""
        if self._announcer:
            self._announcer.renew()

    async def bootstrap(self) -> bool:
        """One try at reaching the DHT and learning `nat()`. `meet` does not need it."""

        def on_step() -> None:
            self._follow(walk)
            if walk.state == "unreachable" or self._has_bearings(walk):
                trying.cancel()

        walk = Walk(
            self._rpc,
            self._bootstrap,
            secrets.token_bytes(32),
            eager=lambda: False,
            on_reply=lambda node, reply: None,
            on_step=on_step,
        )
        with trio.CancelScope() as trying:
            await walk.run()
        return self.state == "ready"

    async def meet(
        self,
        topic: bytes,
        addresses: Callable[[], list[Address]],
        found: Callable[[bytes, list[Address]], None],
        eager: Callable[[], bool],
    ) -> NoReturn:
        """Keeps `addresses()` announced, once there are any, and reports the others' records.

        Records are unsigned hints: stale, or anybody's invention. One is reported as soon as a
        node gives it, and again every `REPEAT_SECONDS` for as long as nodes do.
        """
        announcer = self._announcer = Announcer(self._rpc, topic)
        reported: dict[Record, float] = {}

        def on_reply(node: Address, reply: Reply) -> None:
            announcer.heard(node, reply)
            now = trio.current_time()
            for record in reply.records:
                if record.key not in announcer.keys and now >= reported.get(record, now):
                    reported.pop(record, None)
                    reported[record] = now + REPEAT_SECONDS
                    found(record.key, list(record.addresses))
            while len(reported) > _RECORDS_KEPT:
                del reported[next(iter(reported))]

        def on_step() -> None:
            self._follow(walk)
            if self._has_bearings(walk):
                announcer.tend(nursery, addresses(), walk.table.holders(trio.current_time()))

        walk = Walk(
            self._rpc, self._bootstrap, topic, eager=eager, on_reply=on_reply, on_step=on_step
        )
        try:
            async with trio.open_nursery() as nursery:
                await walk.run()
        finally:
            await announcer.withdraw_all()

    def _has_bearings(self, walk: Walk) -> bool:
        """Whether we know the kind of NAT, or have asked everybody who could tell us."""
        return walk.state == "ready" and (self.nat() != "unknown" or walk.settled)

    def _follow(self, walk: Walk) -> None:
        if walk.state != "starting":
            self.state = walk.state
        news = (self.state, self.nat(), self.public_address())
        if news != self._told:
            self._told = news
            self._on_change()
