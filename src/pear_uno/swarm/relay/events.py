"""Nostr events, and the JSON frames that carry them."""

from base64 import b64decode, b64encode
from hashlib import sha256
from typing import Annotated

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec

EPHEMERAL = range(20_000, 30_000)
KIND = 24_108
PAYLOAD_LIMIT = 16 * 1024
FRAME_LIMIT = 24 * 1024  # A payload in base64, and its envelope.
SEED_GREETING = "pear-uno seed"

_ORDER = 0xFFFFFFFF_FFFFFFFF_FFFFFFFF_FFFFFFFE_BAAEDCE6_AF48A03B_BFD25E8C_D0364141
_CHALLENGE = sha256(b"BIP0340/challenge").digest() * 2

_Hex32 = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class NostrEvent(msgspec.Struct, frozen=True):
    id: _Hex32
    pubkey: _Hex32
    created_at: int
    kind: int
    tags: Annotated[list[list[str]], msgspec.Meta(max_length=16)]
    content: str
    sig: Annotated[str, msgspec.Meta(min_length=128, max_length=128)]

    def payload(self) -> bytes | None:
        try:
            return b64decode(self.content, validate=True)
        except ValueError:
            return None


class Author:
    """A throwaway key. Relays insist on a BIP-340 signature, but it protects nothing of ours:
    payloads are sealed already, so nobody here checks one either.

    `cryptography` has no BIP-340, so it does the curve's part and `_sign` the one line of
    arithmetic. That line does not run in constant time: never sign with a key that matters.
    """

    def __init__(self) -> None:
        self._secret, self._public = _even_point()
        self.pubkey = self._public.hex()

    def event(self, topic: bytes, payload: bytes, created_at: int) -> NostrEvent:
        tags = [["t", topic.hex()]]
        content = b64encode(payload).decode()
        digest = sha256(frame(0, self.pubkey, created_at, KIND, tags, content).encode()).digest()
        signature = self._sign(digest).hex()
        return NostrEvent(digest.hex(), self.pubkey, created_at, KIND, tags, content, signature)

    def _sign(self, digest: bytes) -> bytes:
        nonce, point = _even_point()
        challenge = int.from_bytes(sha256(_CHALLENGE + point + self._public + digest).digest())
        return point + ((nonce + challenge * self._secret) % _ORDER).to_bytes(32)


def _even_point() -> tuple[int, bytes]:
    """A random scalar whose point has an even y, and that point's x."""
    numbers = ec.generate_private_key(ec.SECP256K1()).private_numbers()
    scalar, point = numbers.private_value, numbers.public_numbers
    return (_ORDER - scalar if point.y % 2 else scalar), point.x.to_bytes(32)


def frame(*items: object) -> str:
    return msgspec.json.encode(items).decode()


def parse_frame(message: bytes | str) -> list[object]:
    """Junk is an empty frame. The last item of an EVENT frame comes back as an `NostrEvent`."""
    try:
        items = msgspec.json.decode(message, type=list[object])
        if items[:1] == ["EVENT"]:
            items[-1] = msgspec.convert(items[-1], NostrEvent)
    except (ValueError, RecursionError):
        return []
    return items
