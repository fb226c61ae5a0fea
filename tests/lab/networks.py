"""Ordinary networks that are hard to connect across. Each gives a lab with home1 and home2.

Only the IPv6 one has a relay: the DHT cannot carry an IPv6 address.
"""

from contextlib import contextmanager
from functools import partial

from tests.lab.games import GameLab

FIRST_DEFAULT_NODE = "88.99.3.86"  # Here it is an address of the lab's own public host.


@contextmanager
def large_packets_dropped():
    with GameLab("cone", "cone") as lab:
        lab.start_dht()
        lab.drop_large(1)
        yield lab


@contextmanager
def two_routers(hops):
    with GameLab("double", "double") as lab:
        lab.start_dht()
        lab.answer_strangers(1, hops)
        lab.answer_strangers(2, hops)
        yield lab


@contextmanager
def distant_carrier_nat():
    with GameLab("symmetric", "cone") as lab:
        lab.start_dht()
        lab.distant_nat(1)
        yield lab


@contextmanager
def carrier_nats_with_ipv6():
    with GameLab("symmetric", "symmetric", ipv6=True) as lab:
        lab.start_dht()
        lab.start_relays("open")
        yield lab


@contextmanager
def names_blocked():
    """The lab has no DNS, and the players use the product's own list of DHT nodes."""
    with GameLab("cone", "cone") as lab:
        lab.start_dht()
        lab.start_dht_entry(FIRST_DEFAULT_NODE)
        lab.defaults = True
        yield lab


@contextmanager
def slow_and_lossy():
    """A round trip of 300 ms, and 1% loss each way."""
    with GameLab("cone", "cone") as lab:
        lab.start_dht()
        lab.delay(2, 150)
        lab.loss(2, 1)
        yield lab


NETWORKS = {
    "large packets dropped": large_packets_dropped,
    "two routers": partial(two_routers, hops=5),
    "two routers, neighbours": partial(two_routers, hops=1),
    "distant carrier NAT": distant_carrier_nat,
    "carrier NATs with IPv6": carrier_nats_with_ipv6,
    "names blocked": names_blocked,
    "slow and lossy": slow_and_lossy,
}
