"""How far away an address is, and whether the chosen scope lets us talk to it."""

from enum import IntEnum
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from typing import Literal

from pear_uno.swarm.network import Network

_PRIVATE = tuple(
    map(IPv4Network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"))
)
_NOBODY = tuple(map(IPv4Network, ("0.0.0.0/8", "224.0.0.0/3")))


class Distance(IntEnum):
    """Routes are preferred in this order."""

    MACHINE = 0
    LAN = 1
    INTERNET = 2
    SEED = 3
    HOP = 4
    PUBLIC_RELAY = 5


class Reach:
    """Holds for one list of interfaces."""

    def __init__(self, network: Network, interfaces: list[IPv4Interface]) -> None:
        self.interfaces = interfaces
        self._local = network.scope == "local"
        if self._local:
            self._limit = Distance.MACHINE
        else:  # Whoever names DHT nodes means to meet the peers that they find.
            far = network.scope == "internet" or network.dht
            self._limit = Distance.INTERNET if far else Distance.LAN
        self.distance = lru_cache(1024)(self._distance)

    def own_hosts(self) -> list[str]:
        """Those worth telling to others."""
        return [str(own.ip) for own in self.interfaces if self.may_probe(str(own.ip))]

    def may_probe(self, host: str) -> bool:
        """On a stranger's word, which must not lead to services that only this machine reaches."""
        if self.distance(host) is None:
            return False
        ip = IPv4Address(host)
        return self._local or not (ip.is_loopback or ip.is_link_local)

    def _distance(self, host: str) -> Distance | None:
        """None if it is out of scope, or is not the address of one machine."""
        try:
            ip = IPv4Address(host)
        except ValueError:
            return None
        if ip.is_loopback or any(ip == own.ip for own in self.interfaces):
            return Distance.MACHINE
        on_link = [own.network for own in self.interfaces if ip in own.network]
        if any(ip in net for net in _NOBODY) or any(
            ip == net.broadcast_address and net.prefixlen < 31 for net in on_link
        ):
            return None
        near = on_link or any(ip in net for net in _PRIVATE)
        distance = Distance.LAN if near else Distance.INTERNET
        return distance if distance <= self._limit else None


Realm = Literal["loopback", "private", "public"]

# The standard library's `is_private` would lump these together, and add the documentation ranges.
_REALMS: dict[IPv4Network, Realm | None] = {
    IPv4Network("127.0.0.0/8"): "loopback",
    IPv4Network("10.0.0.0/8"): "private",
    IPv4Network("100.64.0.0/10"): "private",
    IPv4Network("172.16.0.0/12"): "private",
    IPv4Network("192.168.0.0/16"): "private",
    IPv4Network("0.0.0.0/8"): None,
    IPv4Network("169.254.0.0/16"): None,
    IPv4Network("192.0.0.0/24"): None,
    IPv4Network("224.0.0.0/3"): None,
}


def realm(host: str) -> Realm | None:
    """None for an address where no node can be: multicast, link-local and the like."""
    address = IPv4Address(host)
    return next((name for network, name in _REALMS.items() if address in network), "public")
