"""All chance in a game comes from its seed, the same on every machine and Python version.

This is the seam for dealing: the games ask a `Shuffler` for an order and for nothing else.
"""

import hashlib
import struct
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def derive(seed: bytes, *labels: object) -> bytes:
    """A seed for one purpose, which tells nothing about the seed that it came from."""
    return hashlib.blake2b("/".join(map(str, labels)).encode(), key=seed, digest_size=32).digest()


def pick(seed: bytes, label: str, below: int) -> int:
    return int.from_bytes(derive(seed, label)) % below


class Shuffler:
    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._shuffles = 0

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Give each item 64 unguessable bits, and sort by them."""
        stream = hashlib.shake_256(derive(self._seed, "shuffle", self._shuffles))
        self._shuffles += 1
        keys = struct.unpack(f"<{len(items)}Q", stream.digest(8 * len(items)))
        return [items[place] for place in sorted(range(len(items)), key=keys.__getitem__)]


def seed_from(number: int) -> bytes:
    """The seed that `--seed NUMBER` stands for."""
    return derive(b"", "seed", number)
