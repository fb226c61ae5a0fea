"""The secrets that a room's shuffle is made from, and the commitments that fix them.

`room/host/dealer.py` has the protocol. The log needs only these values.
"""

import hashlib
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Struct

from pear_uno.fsm.record import Seed
from pear_uno.fsm.rules import SeatNumber

Digest: TypeAlias = Annotated[bytes, Meta(min_length=32, max_length=32)]
Secret: TypeAlias = Annotated[bytes, Meta(min_length=32, max_length=64)]
Commitments: TypeAlias = dict[SeatNumber, Digest]


def digest(value: object) -> bytes:
    return hashlib.blake2b(msgspec.msgpack.encode(value), digest_size=32).digest()


def host_commitment(secret: bytes) -> bytes:
    return digest(("pear-uno host's commitment", secret))


def guest_commitment(hosts: bytes, seat: SeatNumber, secret: bytes) -> bytes:
    """It names the deal and the seat, so that it cannot be copied to another."""
    return digest(("pear-uno guest's commitment", hosts, seat, secret))


class Secrets(Struct, frozen=True):
    host: Secret
    guests: dict[SeatNumber, Secret]

    @property
    def seed(self) -> Seed:
        return digest(("pear-uno seed", self.host, sorted(self.guests.items())))

    @property
    def commitments(self) -> tuple[bytes, Commitments]:
        """The host's, and the guests'."""
        hosts = host_commitment(self.host)
        guests = self.guests.items()
        return hosts, {seat: guest_commitment(hosts, seat, secret) for seat, secret in guests}
