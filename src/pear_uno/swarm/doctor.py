"""Tries each way of meeting, with the sockets and clients that a game would use."""

import errno
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

import trio

from pear_uno.errors import Failure
from pear_uno.swarm.discovery.dht.client import Dht
from pear_uno.swarm.discovery.dht.nat import NatKind
from pear_uno.swarm.machine import Machine, ThisMachine
from pear_uno.swarm.network import Address, Network
from pear_uno.swarm.reasons import NoUdpPort
from pear_uno.swarm.relay.client import Relay
from pear_uno.swarm.status import RelayStatus
from pear_uno.swarm.transport.udp import Port
from pear_uno.waiting import Broadcast

SECONDS = 6.0  # For each step. The LAN, the DHT and all relays are tried at once.
_LAN_TRIES, _LAN_PAUSE = 20, 0.05


@dataclass
class Diagnosis:
    network: Network
    interfaces: list[str]
    heard_on: set[str] = field(default_factory=set)  # Where this machine hears its own hellos.
    lan_is_barred: bool = False  # The system refused to send a hello.
    dht: Literal["off", "unnamed", "silent", "ready"] = "off"
    nat: NatKind = "unknown"
    public: Address | None = None
    relays: dict[str, RelayStatus] = field(default_factory=dict)  # By URL.

    @property
    def a_relay_delivers(self) -> bool:
        return any(status.state == "delivering" for status in self.relays.values())


async def examine(network: Network) -> Diagnosis:
    machine = ThisMachine(network.scope)
    found = Diagnosis(network, [str(interface.ip) for interface in machine.interfaces()])
    try:
        port = machine.open_port()
    except OSError as error:
        raise Failure(NoUdpPort(error.strerror or "")) from None

    def send(request: bytes, node: Address) -> None:
        found.dht = "silent"  # So far: at least a name has led to an address.
        port.send(request, node)

    async def try_relay(url: str) -> None:
        found.relays[url] = await _try_relay(machine, url)

    dht = Dht(send, network.dht, known=machine.recall_nodes(network.dht))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(port.serve, dht.receive)
        async with trio.open_nursery() as tries:
            tries.start_soon(_try_lan, machine, port, found)
            if network.dht:
                tries.start_soon(_try_dht, dht, found)
            for url in network.relays:
                tries.start_soon(try_relay, url)
        nursery.cancel_scope.cancel()
    return found


async def _try_lan(machine: Machine, port: Port, found: Diagnosis) -> None:
    """One machine can only show that it hears its own hellos, not that the Wi-Fi passes them."""
    hellos = {secrets.token_bytes(16): host for host in found.interfaces}

    def hear(data: bytes, source: Address) -> None:
        if data in hellos:
            found.heard_on.add(hellos.pop(data))

    try:
        beacon = machine.open_beacon()
    except OSError:
        return
    async with trio.open_nursery() as nursery:
        nursery.start_soon(beacon.serve, hear)
        for _ in range(_LAN_TRIES):
            if not hellos:
                break
            for hello, host in hellos.items():
                beacon.join(host)
                if port.multicast(hello, host) == errno.EHOSTUNREACH:
                    found.lan_is_barred = True
            await trio.sleep(_LAN_PAUSE)
        nursery.cancel_scope.cancel()


async def _try_dht(dht: Dht, found: Diagnosis) -> None:
    found.dht = "unnamed"
    with trio.move_on_after(SECONDS):
        await dht.bootstrap()
    if dht.state == "ready":
        found.dht, found.nat, found.public = "ready", dht.nat(), dht.public_address()


async def _try_relay(machine: Machine, url: str) -> RelayStatus:
    """One connection publishes and another listens, as two players would."""
    topic, payload = secrets.token_bytes(32), secrets.token_bytes(64)
    arrived = trio.Event()
    changed = Broadcast()

    def on_payload(heard: bytes) -> None:
        if heard == payload:
            arrived.set()
            changed.notify()

    pair = [Relay(url, topic, on_payload, changed.notify, machine.dial) for _ in range(2)]

    async def wait_for(
        is_done: Callable[[], bool], otherwise: Literal["no_answer", "undelivered"]
    ) -> RelayStatus | None:
        """Gives what went wrong, if anything did."""
        with trio.move_on_after(SECONDS):
            while not is_done():
                if failed := [relay.status for relay in pair if relay.status.has_failed]:
                    return failed[0]
                await changed.wait()
            return None
        return replace(pair[0].status, state=otherwise)

    async def try_delivery() -> RelayStatus:
        if failure := await wait_for(lambda: all(relay.up for relay in pair), "no_answer"):
            return failure
        sent_at = pair[0].publish(payload).sent_at
        failure = await wait_for(arrived.is_set, "undelivered")
        return failure or RelayStatus(
            pair[0].status.host, "delivering", trio.current_time() - sent_at
        )

    async with trio.open_nursery() as nursery:
        for relay in pair:
            nursery.start_soon(relay.run)
        status = await try_delivery()
        nursery.cancel_scope.cancel()
    return status
