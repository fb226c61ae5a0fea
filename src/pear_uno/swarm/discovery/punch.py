"""Hole punching: opening a direct path to an address that we have only been told of.

A probe is a hello sent to such an address. On its way out it makes our router admit the peer's
probes. The first to get through is answered with a ping, and then it is a path like any other.

Some routers answer an unexpected packet themselves, and then count that pair of ports as taken,
which spoils the punch. So the first probes have a short time to live (TTL): they pass our own
routers, and die before the peer's. The TTL rises in steps, as there may be several routers at our
end and few in between, and each step leaves the peer time to take the one before.

A symmetric NAT picks a new port for each destination. The peer behind it opens many, and the
other guesses: 175 guesses at 256 ports win half the time, and 1,500 fail three times in 1,000.
"""

import math
import random
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, repeat

import trio

from pear_uno.swarm.addresses import Distance, is_ipv6
from pear_uno.swarm.discovery.endpoint import Endpoint
from pear_uno.swarm.network import Address
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.transport.udp import Port
from pear_uno.waiting import Broadcast

ANY_PORT = 0  # In the address of a peer behind a symmetric NAT.

PROBE_BURST, PROBE_INTERVAL = 600, 0.05
GUESS_BURST, GUESS_INTERVAL = 3000, 0.04
TARGET_LIMIT = 128
DHT_TARGET_LIMIT = 80  # Anybody can write to the DHT. The rest is for those with the room's key.
FAN_PORTS = 256
GUESSES, GUESSES_AT_ONCE, GUESS_PAUSE = 1500, 5, 0.05
ROUNDS, ROUND_SECONDS = 3, 40.0

_PAUSES = (0.1, 0.2, 0.2, 0.5, 0.5, 0.5, 1, 1, 1, *[2.5] * 6, *[5] * 20)
_LAST_PAUSE = 20  # Routers keep a mapping for 30 seconds or more.
_FAN_TTL = 5
_FAN_AGAIN_AFTER = 3.0  # With the usual TTL, in case the NAT is a provider's and farther out.
_FAN_SECONDS, _FAN_USED_SECONDS = 35.0, 120.0


@dataclass(frozen=True)
class PunchSchedule:
    """In seconds from when the peer can learn our address. TTL 2 is sent before that."""

    ttl_3: float
    guesses: float
    probes: float
    ttl_4: float = 0.55
    ttl_5: float = 0.58


# The peer has seen our DHT record before we saw its own, so it has begun already.
PEER_IS_AHEAD = PunchSchedule(ttl_3=0.05, guesses=0.25, probes=0.6)
# The peer has yet to see our record: within 0.3 s if it is looking out, or 2 s in a settled game.
PEER_IS_BEHIND = PunchSchedule(ttl_3=0.4, guesses=1.0, probes=3.0)
# We have each other's announcements, through a relay or another player.
PEER_IS_LEVEL = PunchSchedule(ttl_3=0.25, guesses=0.5, probes=0.6)


@dataclass(frozen=True)
class PunchTarget:
    peer: Hashable  # Another peer at the same address is worth a fresh start.
    address: Address
    is_needed: Callable[[], bool] = field(compare=False)
    schedule: PunchSchedule = field(compare=False)


class Puncher:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._probes = RateLimit(PROBE_BURST, PROBE_INTERVAL)
        self._guesses = RateLimit(GUESS_BURST, GUESS_INTERVAL)
        self._targets: dict[PunchTarget, trio.CancelScope] = {}
        self._to_start, self._starting = trio.open_memory_channel[PunchTarget](math.inf)
        self._guessing: set[str] = set()
        self._guessed = Broadcast()
        self._fan: dict[Port, trio.CancelScope] = {}
        self._fanned_at: dict[Address, float] = {}
        self._moved = Broadcast()

    def punch(self, target: PunchTarget, seconds: float, limit: int = TARGET_LIMIT) -> None:
        """For `seconds` from the latest call, unless `limit` other targets are under way."""
        if target not in self._targets:
            if len(self._targets) >= limit or not self._endpoint.reach.may_probe(target.address[0]):
                return
            self._targets[target] = trio.CancelScope()
            self._to_start.send_nowait(target)
        self._targets[target].deadline = trio.current_time() + seconds

    def start_afresh(self) -> None:
        """Our router has new mappings for us, so all that we tried is worth trying again."""
        self._moved.notify()

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            async for target in self._starting:
                nursery.start_soon(self._pursue, target, nursery)

    async def _pursue(self, target: PunchTarget, fan_nursery: trio.Nursery) -> None:
        with self._targets[target]:
            while True:
                host = target.address[0]
                async with trio.open_nursery() as nursery:
                    if is_ipv6(host) or self._endpoint.reach.distance(host) != Distance.INTERNET:
                        nursery.start_soon(self._keep_probing, target)  # No NAT is in the way.
                    else:
                        nursery.start_soon(self._cross_cone_nat, target)
                        nursery.start_soon(self._cross_symmetric_nat, target, fan_nursery)
                    await self._moved.wait()
                    nursery.cancel_scope.cancel()
        del self._targets[target]

    async def _cross_cone_nat(self, target: PunchTarget) -> None:
        self._probe(target, ttl=2)
        await self._endpoint.located.wait()
        began, schedule = trio.current_time(), target.schedule
        for ttl, after in (3, schedule.ttl_3), (4, schedule.ttl_4), (5, schedule.ttl_5):
            await trio.sleep_until(began + after)
            self._probe(target, ttl)
        await trio.sleep_until(began + schedule.probes)
        await self._keep_probing(target)

    async def _keep_probing(self, target: PunchTarget) -> None:
        for pause in chain(_PAUSES, repeat(_LAST_PAUSE)):
            self._probe(target)
            await trio.sleep(pause)

    def _probe(self, target: PunchTarget, ttl: int | None = None) -> None:
        host, number = target.address
        port = self._endpoint.port_towards(host)
        now = trio.current_time()
        if port and number != ANY_PORT and target.is_needed() and self._probes.spend(now):
            port.send(self._endpoint.session.hello(), target.address, ttl)

    async def _cross_symmetric_nat(self, target: PunchTarget, fan_nursery: trio.Nursery) -> None:
        await self._endpoint.located.wait()
        for _ in range(ROUNDS):
            next_round = trio.current_time() + ROUND_SECONDS
            ours, theirs = self._endpoint.public, target.address
            if ours and ours[0] != theirs[0] and target.is_needed():
                if ours[1] == ANY_PORT and theirs[1] != ANY_PORT:
                    await self._fan_out(target, fan_nursery)
                elif ours[1] != ANY_PORT and theirs[1] == ANY_PORT:
                    await trio.sleep(target.schedule.guesses)
                    await self._guess(target)
            await trio.sleep_until(next_round)

    async def _guess(self, target: PunchTarget) -> None:
        host = target.address[0]
        # The DHT and a relay may each have told us of it.
        await self._guessed.until(lambda: host not in self._guessing)
        self._guessing.add(host)
        try:
            for count, number in enumerate(random.sample(range(1024, 65536), GUESSES), 1):
                if not target.is_needed():
                    return
                if self._guesses.spend(trio.current_time()):
                    self._endpoint.port.send(self._endpoint.session.hello(), (host, number))
                if count % GUESSES_AT_ONCE == 0:
                    await trio.sleep(GUESS_PAUSE)
        finally:
            self._guessing.remove(host)
            self._guessed.notify()

    async def _fan_out(self, target: PunchTarget, fan_nursery: trio.Nursery) -> None:
        """The ports outlive the punch, as the one that wins carries the path."""
        now = trio.current_time()
        self._fanned_at = {to: at for to, at in self._fanned_at.items() if now < at + 5}
        if target.address in self._fanned_at or not self._guesses.spend(now):
            return
        self._fanned_at[target.address] = now
        with suppress(OSError):  # Fewer ports only mean more guesses.
            while len(self._fan) < FAN_PORTS:
                port = self._endpoint.machine.open_port()
                self._fan[port] = trio.CancelScope(deadline=now + _FAN_SECONDS)
                fan_nursery.start_soon(self._hold, port)
        self._probe_from_fan(target.address, _FAN_TTL)
        await trio.sleep(_FAN_AGAIN_AFTER)
        if target.is_needed():
            self._probe_from_fan(target.address, None)

    def _probe_from_fan(self, address: Address, ttl: int | None) -> None:
        now = trio.current_time()
        for port, holding in self._fan.items():
            if self._guesses.spend(now):
                holding.deadline = max(holding.deadline, now + _FAN_SECONDS)
                port.send(self._endpoint.session.hello(), address, ttl)

    async def _hold(self, port: Port) -> None:
        def deliver(data: bytes, source: Address) -> None:
            holding.deadline = trio.current_time() + _FAN_USED_SECONDS
            self._endpoint.receive(port, data, source)

        with self._fan[port] as holding:
            await port.serve(deliver)
        del self._fan[port]
