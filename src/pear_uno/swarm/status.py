"""What the swarm tells the rest of the program about peers, paths and the search."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from pear_uno.swarm.words import WORDS

PeerId = str  # The peer's Ed25519 public key, as 64 hex digits.
PathKind = Literal["direct", "relayed"]
Via = Literal["machine", "lan", "internet", "player", "relay"]
DhtState = Literal["off", "starting", "ready", "unreachable"]

# Why no link to a peer could be opened.
Obstacle = Literal[
    "gone",  # The peer has left, or no longer answers at all.
    "other_version",  # It speaks another version of the protocol.
    "packets_lost",  # Some of our packets get through, but those of a link do not.
    "relays_failing",  # Only relays lead to it, and they deliver too little or too late.
    "no_direct_path",  # A large transfer needs a direct path, and only relays lead to the peer.
    "no_answer",  # The path works, but the peer does not take the link.
    "one_way",  # Its hellos reach us directly, but it answers none of our pings.
    "no_path",  # The DHT lists it, but hole punching has failed and no relay delivers.
]


@dataclass(frozen=True)
class Peer:
    id: PeerId
    compatible: bool  # Its links carry the same version of messages as ours.
    about: bytes
    near: bool  # It answered from this machine or LAN; merely claiming so does not count.


@dataclass(frozen=True)
class LinkStatus:
    path: PathKind
    via: Via
    rtt: float | None
    relay: str = ""  # Its host name, if `via` is a relay.


RelayState = Literal[
    "connecting",
    "untested",  # Connected, and its first event is under way.
    "delivering",
    "slow",  # It delivers, but many seconds late.
    "undelivered",  # It takes events and has not passed them on.
    "rate_limited",
    "refused",
    "unreachable",
    "no_answer",
    "bad_certificate",
    "proxy_failed",
    "not_a_relay",
    "dropped",
]


@dataclass(frozen=True)
class RelayStatus:
    host: str
    state: RelayState
    seconds: float | None = None  # How long its latest delivery took.
    reason: str = ""  # The relay's own words for a refusal, made safe to show.

    @property
    def has_failed(self) -> bool:
        return self.state not in ("connecting", "untested", "delivering")


@dataclass(frozen=True)
class Search:
    lan: bool
    dht: DhtState
    relays_up: int  # Those that deliver. Being connected is not enough.
    relays: int
    relay_trouble: RelayStatus | None = None  # A typical fault, if every relay has failed.
    obstacle: Obstacle | None = None  # Why we are alone, though somebody has been seen.


def fingerprint(id: PeerId) -> str:
    """Five words (45 bits) that two people can compare aloud."""
    number = int.from_bytes(hashlib.sha256(b"pear-uno fingerprint" + id.encode()).digest())
    return " ".join(WORDS[number // len(WORDS) ** place % len(WORDS)] for place in range(5))
