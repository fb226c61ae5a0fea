"""Tries each way of meeting, with the sockets and clients that a game would use."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import Literal
from urllib.parse import urlsplit

import trio

from pear_uno.errors import Failure
from pear_uno.swarm.addresses import realm
from pear_uno.swarm.discovery.dht.client import Dht
from pear_uno.swarm.discovery.dht.nat import NatKind
from pear_uno.swarm.finding import Finding
from pear_uno.swarm.machine import Machine, ThisMachine
from pear_uno.swarm.network import DEFAULT_DHT, DEFAULT_RELAYS, Address, Network
from pear_uno.swarm.relay.client import Relay
from pear_uno.swarm.transport.udp import BEACON, Port

SECONDS = 6.0  # For everything, as it all runs at once.
_LAN_TRIES, _LAN_PAUSE = 20, 0.05

_OWN_SEED = "Run `pear-uno seed --listen HOST:PORT` on a public machine, and name it with --peer."


@dataclass
class _Results:
    interfaces: list[str]
    heard_on: set[str] = field(default_factory=set)
    dht: Literal["off", "unnamed", "silent", "ready"] = "off"
    nat: NatKind = "unknown"
    public: Address | None = None
    relays: dict[str, Finding] = field(default_factory=dict)

    @property
    def relayed(self) -> bool:
        return any(finding.ok for finding in self.relays.values())


async def examine(network: Network) -> list[Finding]:
    """The LAN, the DHT, the NAT and each relay. The last finding is the verdict on them all."""
    machine = ThisMachine(network.scope)
    results = _Results([str(interface.ip) for interface in machine.interfaces()])
    try:
        port = machine.open_port()
    except OSError as error:
        raise Failure(f"Cannot open a UDP port: {error.strerror}") from None

    def send(request: bytes, node: Address) -> None:
        results.dht = "silent"  # So far: at least a name has led to an address.
        port.send(request, node)

    dht = Dht(send, network.dht)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(port.serve, dht.receive)
        async with trio.open_nursery() as tries:
            tries.start_soon(_try_lan, machine, port, results)
            if network.dht:
                tries.start_soon(_try_dht, dht, results)
            for url in network.relays:
                tries.start_soon(_try_relay, machine, url, results)
        nursery.cancel_scope.cancel()
    lan = _lan(network, results)
    relays = [results.relays[url] for url in network.relays] or [
        Finding("Relays", None, "Off: none is named.")
    ]
    return [lan, _dht(results), _nat(results), *relays, _verdict(network, results, lan)]


# Trying.


async def _try_lan(machine: Machine, port: Port, results: _Results) -> None:
    """One machine can only show that it hears its own hellos, not that the Wi-Fi passes them."""
    hellos = {secrets.token_bytes(16): host for host in results.interfaces}

    def hear(data: bytes, source: Address) -> None:
        if data in hellos:
            results.heard_on.add(hellos.pop(data))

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
                port.multicast(hello, host)
            await trio.sleep(_LAN_PAUSE)
        nursery.cancel_scope.cancel()


async def _try_dht(dht: Dht, results: _Results) -> None:
    results.dht = "unnamed"
    with trio.move_on_after(SECONDS):
        await dht.bootstrap()
    if dht.state == "ready":
        results.dht, results.nat, results.public = "ready", dht.nat(), dht.public_address()


async def _try_relay(machine: Machine, url: str, results: _Results) -> None:
    """One connection publishes and another listens, as two players would."""
    topic, payload = secrets.token_bytes(32), secrets.token_bytes(64)
    sent_at: float | None = None
    name = urlsplit(url).netloc.rpartition("@")[2]

    def conclude(ok: bool, words: str, advice: str = "") -> None:
        results.relays.setdefault(url, Finding("Relay", ok, f"{name} {words}.", advice))
        nursery.cancel_scope.cancel()

    def on_payload(heard: bytes) -> None:
        if heard == payload and sent_at is not None:
            conclude(True, f"carried a message in {_milliseconds(trio.current_time() - sent_at)}")

    def on_change(index: int) -> None:
        nonlocal sent_at
        if problem := pair[index].problem:
            conclude(False, problem, _relay_advice(problem))
        elif sent_at is None and all(relay.up for relay in pair):
            sent_at = trio.current_time()
            pair[0].publish(payload)

    pair = [Relay(url, topic, on_payload, partial(on_change, n), machine.dial) for n in (0, 1)]
    async with trio.open_nursery() as nursery:
        for relay in pair:
            nursery.start_soon(relay.run)
        await trio.sleep(SECONDS)
        conclude(False, "does not answer" if sent_at is None else "did not pass a message on")


# Putting it in words.


def _lan(network: Network, results: _Results) -> Finding:
    firewall = "Let UDP port {1} (multicast to {0}) through this machine's firewall.".format(
        *BEACON
    )
    outward = [host for host in results.interfaces if realm(host) != "loopback"]
    if heard := [host for host in outward if host in results.heard_on]:
        return Finding("LAN", True, f"Hellos go out and are heard on {', '.join(heard)}.")
    if outward or not results.heard_on:
        return Finding("LAN", False, "This machine does not hear its own hellos.", firewall)
    if network.scope == "local":
        return Finding("LAN", None, "Off: the network is local. Hellos work on this machine.")
    return Finding("LAN", False, "This machine is on no IPv4 network.", "Join a Wi-Fi or plug in.")


def _dht(results: _Results) -> Finding:
    match results.dht:
        case "ready":
            return Finding("DHT", True, "Its nodes answer.")
        case "off":
            return Finding("DHT", None, "Off: no node is named.")
        case "unnamed":
            verdict = "The names of its bootstrap nodes cannot be looked up."
            return Finding("DHT", False, verdict, "Check the connection, its DNS, and any --dht.")
        case "silent":
            advice = "Allow outgoing UDP, or name other nodes with --dht."
            return Finding("DHT", False, "No node answers.", advice)


def _nat(results: _Results) -> Finding:
    if results.dht == "silent" and results.relayed:
        verdict = "UDP seems blocked: a relay works, but no datagram came back."
        return Finding("NAT", False, verdict, "Use another network, or switch off any VPN.")
    if not results.public:
        return Finding("NAT", None, "Not known: only the DHT can tell.")
    host = results.public[0]
    if host in results.interfaces:
        return Finding("NAT", True, f"None: DHT nodes see this machine's own address, {host}.")
    match results.nat:
        case "cone":
            return Finding("NAT", True, f"Cone, at {host}: the kind that allows direct links.")
        case "symmetric":
            verdict = (
                f"Symmetric, at {host}: a direct link takes some seconds, and cannot be made to a"
                " player whose router is the same."
            )
            return Finding("NAT", None, verdict, "Use home Wi-Fi, not mobile data or a VPN.")
        case "unknown":
            return Finding("NAT", None, f"Not known: too few nodes answered. They see {host}.")


def _relay_advice(problem: str) -> str:
    if "certificate" in problem or problem.startswith('says "invalid'):
        return "Check this machine's clock, and whether the Wi-Fi wants a login."
    return ""


def _verdict(network: Network, results: _Results, lan: Finding) -> Finding:
    def say(ok: bool | None, verdict: str, advice: str = "") -> Finding:
        return Finding("Verdict", ok, verdict, advice)

    usual = {*network.dht, *network.relays} <= {*DEFAULT_DHT, *DEFAULT_RELAYS}
    friends = "friends anywhere" if usual else "friends who name the same nodes and relays"
    cone = results.nat == "cone"
    if results.relayed and cone:
        return say(True, f"You can play with {friends}, directly where their network allows.")
    if results.relayed:
        how = "often through a relay" if results.dht == "ready" else "through a relay"
        return say(True, f"You can play with {friends}, {how}, which is a little slower.")
    if results.dht == "ready":
        unless = "blocks UDP" if cone else "blocks UDP or has a symmetric NAT"
        return say(None, f"You can play with {friends}, unless their network {unless}.", _OWN_SEED)
    near = "rooms on this LAN" if lan.ok else "rooms on this machine" if results.heard_on else ""
    works = (
        f"Games against bots, hot-seat and {near}" if near else "Games against bots and hot-seat"
    )
    if network.dht or network.relays:
        advice = "Check that you are online, or use another network."
        return say(False, f"{works} will work, but friends elsewhere cannot be reached.", advice)
    advice = "For friends elsewhere, use --network internet, with no --dht or --peer."
    return say(bool(near), f"{works} will work.", advice)


def _milliseconds(seconds: float) -> str:
    return f"{max(round(seconds * 1000), 1)} ms"
