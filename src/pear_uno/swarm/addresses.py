"""What kind an IP address is, how far away, and whether the chosen scope lets us talk to it."""

from enum import IntEnum
from functools import lru_cache
from ipaddress import IPv4Interface, ip_address, ip_network
from typing import Literal

from pear_uno.swarm.network import Network

Realm = Literal["loopback", "link_local", "private", "carrier", "public"]

# The first range that holds an address decides. The standard library's `is_private` would lump
# these together, and add the documentation ranges.
_RANGES: dict[str, Realm | None] = {
    "127.0.0.0/8": "loopback",
    "169.254.0.0/16": "link_local",
    "10.0.0.0/8": "private",
    "172.16.0.0/12": "private",
    "192.168.0.0/16": "private",
    "100.64.0.0/10": "carrier",  # Shared by the customers behind a provider's NAT.
    "0.0.0.0/8": None,
    "192.0.0.0/24": None,
    "224.0.0.0/3": None,
    "0.0.0.0/0": "public",
    "2000::/3": "public",  # No other IPv6 is used: peers on one LAN meet over IPv4.
}
_REALMS = {ip_network(text): name for text, name in _RANGES.items()}


@lru_cache(1024)
def realm(host: str) -> Realm | None:
    """None for what is not the address of one machine: multicast, reserved, or no address."""
    try:
        address = ip_address(host)
    except ValueError:
        return None
    if "%" in host:  # An IPv6 address that names one of our interfaces.
        return None
    return next((name for network, name in _REALMS.items() if address in network), None)


def is_ipv6(host: str) -> bool:
    return ":" in host


class Distance(IntEnum):
    """Routes are preferred in this order."""

    MACHINE = 0
    LAN = 1
    INTERNET = 2
    SEED = 3
    HOP = 4
    PUBLIC_RELAY = 5


class Reach:
    """The addresses that we may talk to, given the scope and one list of interfaces."""

    def __init__(self, network: Network, interfaces: list[IPv4Interface]) -> None:
        self.interfaces = interfaces
        if network.scope == "local":
            self.limit = Distance.MACHINE
        else:  # Whoever names DHT nodes means to meet the peers that they find.
            far = network.scope == "internet" or network.dht
            self.limit = Distance.INTERNET if far else Distance.LAN
        self.distance = lru_cache(1024)(self._distance)

    def own_hosts(self) -> list[str]:
        """Those worth telling to others."""
        return [str(own.ip) for own in self.interfaces if self.may_probe(str(own.ip))]

    def may_probe(self, host: str) -> bool:
        """A stranger's word must not lead us to services that only this machine can reach."""
        if self.distance(host) is None:
            return False
        return self.limit == Distance.MACHINE or realm(host) not in ("loopback", "link_local")

    def _distance(self, host: str) -> Distance | None:
        """None if it is out of scope, or is not the address of one machine."""
        kind = realm(host)
        if kind is None:
            return None
        ip = ip_address(host)
        if kind == "loopback" or any(ip == own.ip for own in self.interfaces):
            return Distance.MACHINE
        on_link = [own.network for own in self.interfaces if ip in own.network]
        if any(ip == net.broadcast_address and net.prefixlen < 31 for net in on_link):
            return None
        near = on_link or kind in ("private", "link_local")
        distance = Distance.LAN if near else Distance.INTERNET
        return distance if distance <= self.limit else None
