"""A peer's identity, and the key that a room's name and password stand for."""

import hashlib
import os
import unicodedata
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

import trio
from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from pear_uno.swarm.status import PeerId

_NONCE_SIZE = 12
_MARK = b"\x70"  # Tells our packets from the DHT's (0x03, 0x13), which share their socket.


class Identity:
    def __init__(self, secret: bytes) -> None:
        self.private_key = Ed25519PrivateKey.from_private_bytes(secret)
        self.id: PeerId = self.private_key.public_key().public_bytes_raw().hex()

    def sign(self, data: bytes) -> bytes:
        return self.private_key.sign(data)


def verify(peer: PeerId, data: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(peer)).verify(signature, data)
    except (InvalidSignature, ValueError):
        return False
    return True


class RoomKey:
    """A public topic to meet under, and a secret that seals every packet of the room."""

    def __init__(self, secret: bytes) -> None:
        if len(secret) != 64:
            raise ValueError("A room key is made from 64 bytes")
        # Hashed, so that the topic tells nothing even of a secret whose halves are alike.
        self.topic = hashlib.sha256(b"pear-uno topic" + secret).digest()
        self._cipher = ChaCha20Poly1305(hashlib.sha256(b"pear-uno seal" + secret).digest())

    def seal(self, plain: bytes) -> bytes:
        nonce = os.urandom(_NONCE_SIZE)
        return _MARK + nonce + self._cipher.encrypt(nonce, plain, None)

    def open(self, sealed: bytes) -> bytes | None:
        """None for anything that this key did not seal."""
        if not sealed.startswith(_MARK) or len(sealed) <= _NONCE_SIZE:
            return None
        try:
            return self._cipher.decrypt(
                sealed[1 : 1 + _NONCE_SIZE], sealed[1 + _NONCE_SIZE :], None
            )
        except InvalidTag:
            return None


async def derive_room_key(room: str, password: str) -> RoomKey:
    return RoomKey(await trio.to_thread.run_sync(begin_room_key(room, password).result))


@lru_cache(1)
def begin_room_key(room: str, password: str) -> Future[bytes]:
    """Slow on purpose (0.1 s, 32 MB): that is the price of each guess at a room.

    It runs in a thread, so it can begin before trio does, while the program is still loading.
    """
    scrypt = Scrypt(salt=b"pear-uno room " + _encode(room), length=64, n=2**15, r=8, p=1)
    return ThreadPoolExecutor(1).submit(scrypt.derive, _encode(password.strip()))


def _encode(text: str) -> bytes:
    # Keyboards differ in how they compose accents.
    return unicodedata.normalize("NFC", text).encode(errors="surrogatepass")
