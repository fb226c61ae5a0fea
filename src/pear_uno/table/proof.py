"""How a room's seed is made, so that nobody can choose it.

The host pledges itself to the terms of the hand and to a secret share. Only then does each guest
add a share: its signature on that pledge, which the host can neither foresee nor forge. The seed
is the hash of all the shares, and the host opens them when the hand is over.
"""

import hashlib

import msgspec
from msgspec import Struct

from pear_uno.fsm.record import Record, Seed
from pear_uno.fsm.rules import Seat
from pear_uno.table.standing import Standing


def digest(value: object) -> bytes:
    return hashlib.blake2b(msgspec.msgpack.encode(value), digest_size=32).digest()


def make_pledge(standing: Standing, secret: bytes) -> bytes:
    keys = [player.key for player in standing.players]
    terms = (standing.hand, standing.options.rules, standing.names, keys, standing.dealer)
    return digest(("pear-uno pledge", terms, secret))


def to_sign(pledge: bytes) -> bytes:
    """The same key signs announcements, so a host must never choose all of what it signs."""
    return b"pear-uno share " + pledge


class Shares(Struct, frozen=True):
    pledge: Seed
    secret: Seed
    guests: dict[Seat, bytes]

    @property
    def seed(self) -> bytes:
        return digest(("pear-uno seed", self.secret, sorted(self.guests.items())))


class Opening(Struct, frozen=True):
    shares: Shares
    record: Record
