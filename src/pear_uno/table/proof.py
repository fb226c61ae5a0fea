"""How a room's seed is made, so that nobody can choose it.

The host pledges itself to the terms of the hand and to a secret share. Each guest then seals a
fresh share of its own, and reveals it only once all the seals are fixed, so that not even a seat
that the host made up can have the last word. The seed is the hash of all the shares, and the host
opens them when the hand is over.
"""

import hashlib
from typing import TypeAlias

import msgspec
from msgspec import Struct

from pear_uno.fsm.record import Record, Seed
from pear_uno.fsm.rules import Seat
from pear_uno.table.state import TableState

Seals: TypeAlias = dict[Seat, Seed]


def digest(value: object) -> bytes:
    return hashlib.blake2b(msgspec.msgpack.encode(value), digest_size=32).digest()


def make_pledge(state: TableState, secret: bytes) -> bytes:
    keys = [player.key for player in state.players]
    terms = (state.hand, state.options.rules, state.names, keys, state.dealer)
    return digest(("pear-uno pledge", terms, secret))


def make_seal(pledge: bytes, seat: Seat, share: bytes) -> bytes:
    return digest(("pear-uno seal", pledge, seat, share))


class Shares(Struct, frozen=True):
    pledge: Seed
    secret: Seed
    guests: dict[Seat, bytes]

    @property
    def seals(self) -> Seals:
        return {seat: make_seal(self.pledge, seat, share) for seat, share in self.guests.items()}

    @property
    def seed(self) -> bytes:
        return digest(("pear-uno seed", self.secret, sorted(self.guests.items())))


class Opening(Struct, frozen=True):
    shares: Shares
    record: Record
