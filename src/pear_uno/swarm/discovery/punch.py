"""Opening a direct route to addresses that we have only been told of.

A knock is a hello sent to such an address. Going out, it makes our router admit the peer's; the
first to get through is answered with a ping, and from there on it is a route like any other.

A router that answers unsolicited packets itself then counts that pair of ports as taken, and
spoils the punch. So our first knock dies on the way, and the next waits for the peer's first.

A symmetric NAT picks a new port for each destination. The peer behind it opens many, and the
other guesses: 175 guesses at 256 ports win half the time, and 1,500 fail three times in 1,000.
"""

import random
from collections.abc import Callable, Hashable
from contextlib import suppress
from itertools import chain, repeat
from typing import Protocol

import trio

from pear_uno.swarm.addresses import Distance, Reach
from pear_uno.swarm.machine import Machine
from pear_uno.swarm.network import Address
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.transport.udp import Port

ANY_PORT = 0  # In the address of a peer behind a symmetric NAT.

KNOCK_BURST, KNOCK_INTERVAL = 600, 0.05
GUESS_BURST, GUESS_INTERVAL = 3000, 0.04
TARGET_LIMIT = 128
HEARSAY_LIMIT = 80  # Anybody can write to the DHT. The rest is for those with the room's key.
FAN_PORTS = 256
GUESSES, GUESSES_AT_ONCE, GUESS_PAUSE = 1500, 5, 0.05
ROUNDS, ROUND_SECONDS = 3, 40.0

_PAUSES = (0.1, 0.2, 0.2, 0.5, 0.5, 0.5, 1, 1, 1, *[2.5] * 6, *[5] * 20)
_LAST_PAUSE = 20  # Routers keep a mapping for 30 seconds or more.
_SHORT_TTL = 2
_FAN_TTL = 5  # A symmetric NAT is often the provider's, a few routers out.
_FAN_SECONDS, _FAN_USED_SECONDS = 35.0, 120.0


class Site(Protocol):
    """Our own place on the network."""

    machine: Machine
    port: Port
    reach: Reach
    located: trio.Event  # We know our public address, or have no way to learn it.

    def hello(self) -> bytes: ...

    def public_address(self) -> Address | None: ...

    def receive(self, port: Port, data: bytes, source: Address) -> None: ...


class Puncher:
    def __init__(self, site: Site, nursery: trio.Nursery) -> None:
        self._site = site
        self._nursery = nursery
        self._knocks = RateLimit(KNOCK_BURST, KNOCK_INTERVAL)
        self._guesses = RateLimit(GUESS_BURST, GUESS_INTERVAL)
        self._targets: dict[tuple[Hashable, Address], trio.CancelScope] = {}
        self._guessing: dict[str, trio.Event] = {}
        self._fan: dict[Port, trio.CancelScope] = {}
        self._fanned: dict[Address, float] = {}
        self._moved = trio.Event()

    def knock(
        self,
        peer: Hashable,
        address: Address,
        needed: Callable[[], bool],
        *,
        seconds: float,
        wait: float,
        hearsay: bool = False,
    ) -> None:
        """Knocks while `needed()`, for `seconds` from the latest call. The peer should have
        learnt our address within `wait` seconds.
        """
        target = peer, address
        if target not in self._targets:
            most = HEARSAY_LIMIT if hearsay else TARGET_LIMIT
            if len(self._targets) >= most or not self._site.reach.may_probe(address[0]):
                return
            self._targets[target] = trio.CancelScope()
            self._nursery.start_soon(self._pursue, target, needed, wait)
        self._targets[target].deadline = trio.current_time() + seconds

    def start_afresh(self) -> None:
        """We have a new address, so all that we tried from the old one is worth trying again."""
        self._moved.set()
        self._moved = trio.Event()

    async def _pursue(
        self, target: tuple[Hashable, Address], needed: Callable[[], bool], wait: float
    ) -> None:
        with self._targets[target]:
            while True:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._punch, nursery, target[1], needed, wait)
                    await self._moved.wait()
                    nursery.cancel_scope.cancel()
        del self._targets[target]

    async def _punch(
        self, nursery: trio.Nursery, address: Address, needed: Callable[[], bool], wait: float
    ) -> None:
        if self._site.reach.distance(address[0]) == Distance.INTERNET:
            if needed():
                self._knock(address, _SHORT_TTL)
            await self._site.located.wait()  # Until then the peer cannot knock.
            nursery.start_soon(self._cross_symmetric_nat, address, needed, wait)
            await trio.sleep(wait)
        for pause in chain(_PAUSES, repeat(_LAST_PAUSE)):
            if needed():
                self._knock(address)
            await trio.sleep(pause)

    def _knock(self, address: Address, ttl: int | None = None) -> None:
        if address[1] != ANY_PORT and self._knocks.spend(trio.current_time()):
            self._site.port.send(self._site.hello(), address, ttl)

    async def _cross_symmetric_nat(
        self, address: Address, needed: Callable[[], bool], wait: float
    ) -> None:
        for _ in range(ROUNDS):
            next_round = trio.current_time() + ROUND_SECONDS
            ours = self._site.public_address()
            if ours and ours[0] != address[0] and needed():
                if ours[1] == ANY_PORT and address[1] != ANY_PORT:
                    self._fan_out(address)
                elif ours[1] != ANY_PORT and address[1] == ANY_PORT:
                    await trio.sleep(min(wait, 1))
                    await self._guess(address[0], needed)
            await trio.sleep_until(next_round)

    async def _guess(self, host: str, needed: Callable[[], bool]) -> None:
        while host in self._guessing:  # The DHT and a relay may each have told us of it.
            await self._guessing[host].wait()
        self._guessing[host] = trio.Event()
        try:
            for count, number in enumerate(random.sample(range(1024, 65536), GUESSES), 1):
                if not needed():
                    return
                if self._guesses.spend(trio.current_time()):
                    self._site.port.send(self._site.hello(), (host, number))
                if count % GUESSES_AT_ONCE == 0:
                    await trio.sleep(GUESS_PAUSE)
        finally:
            self._guessing.pop(host).set()

    def _fan_out(self, address: Address) -> None:
        now = trio.current_time()
        self._fanned = {to: at for to, at in self._fanned.items() if now < at + 5}
        if address in self._fanned or not self._guesses.spend(now):
            return
        self._fanned[address] = now
        with suppress(OSError):  # Fewer ports only mean more guesses.
            while len(self._fan) < FAN_PORTS:
                port = self._site.machine.open_port()
                self._fan[port] = trio.CancelScope(deadline=now + _FAN_SECONDS)
                self._nursery.start_soon(self._hold, port)
        for port, holding in self._fan.items():
            if self._guesses.spend(now):
                holding.deadline = max(holding.deadline, now + _FAN_SECONDS)
                port.send(self._site.hello(), address, _FAN_TTL)

    async def _hold(self, port: Port) -> None:
        def deliver(data: bytes, source: Address) -> None:
            holding.deadline = trio.current_time() + _FAN_USED_SECONDS
            self._site.receive(port, data, source)

        with self._fan[port] as holding:
            await port.serve(deliver)
        del self._fan[port]
