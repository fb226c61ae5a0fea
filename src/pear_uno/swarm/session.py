"""One run of this peer in one room: its card, and a private channel to each other session.

Anyone who knows the room's key can read and forge packets. Letters keep such a member from
passing for another in order to divert its path or say its goodbye. Their keys come from a pair
that is new at each start, so nothing recorded earlier means anything to this run, and a peer
that restarts needs neither a stored counter nor a correct clock.
"""

import hashlib
from collections.abc import Sequence
from itertools import count

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from pear_uno.swarm import packets
from pear_uno.swarm.keys import Identity, RoomKey, verify
from pear_uno.swarm.network import Address
from pear_uno.swarm.packets import (
    Announcement,
    Frame,
    Packet,
    SealedFrame,
    SignedAnnouncement,
    decode,
    encode,
)


def session_id(card: Announcement) -> bytes:
    return hashlib.sha256(card.identity + card.exchange_key).digest()[:8]


class LocalSession:
    def __init__(self, key: RoomKey, identity: Identity, about: bytes) -> None:
        self.identity = identity
        self.numbers = count(1)  # For frames and links. Never used twice, so fit for a nonce.
        self._key = key
        self._exchange = X25519PrivateKey.generate()
        public = self._exchange.public_key().public_bytes_raw()
        self.announcement = Announcement(
            packets.PROTOCOL, bytes.fromhex(identity.id), public, 0, b"", ()
        )
        self.id = session_id(self.announcement)
        self.revise(about, ())

    def revise(self, about: bytes, addresses: Sequence[Address]) -> None:
        if len(about) > packets.ABOUT_LIMIT:
            raise ValueError(f"An announcement has at most {packets.ABOUT_LIMIT} bytes")
        old = self.announcement
        self.announcement = Announcement(
            old.protocol, old.identity, old.exchange_key, old.edition + 1, about, tuple(addresses)
        )
        data = encode(self.announcement)
        self.signed_announcement = SignedAnnouncement(
            data, self.identity.sign(self._as_signed(data))
        )

    def is_genuine(self, signed: SignedAnnouncement, card: Announcement) -> bool:
        return verify(card.identity.hex(), self._as_signed(signed.announcement), signed.signature)

    def seal(self, packet: Packet) -> bytes:
        return self._key.seal(encode(packet))

    def open(self, data: bytes) -> Packet | None:
        plain = self._key.open(data)
        return decode(plain, Packet) if plain else None

    def channel(self, card: Announcement) -> "FrameCipher":
        """Raises ValueError if the card's key is one that would make the secret known."""
        secret = self._exchange.exchange(X25519PublicKey.from_public_bytes(card.exchange_key))
        return FrameCipher(self, session_id(card), secret)

    def _as_signed(self, card: bytes) -> bytes:
        return b"pear-uno card" + self._key.topic + card


class FrameCipher:
    def __init__(self, session: LocalSession, other: bytes, secret: bytes) -> None:
        self._session = session
        self._other = other
        self._outward = _cipher(secret, session.id + other)
        self._inward = _cipher(secret, other + session.id)

    def seal(self, note: Frame) -> SealedFrame:
        number = next(self._session.numbers)
        sealed = self._outward.encrypt(number.to_bytes(12), encode(note), None)
        return SealedFrame(self._session.id, self._other, number, sealed)

    def open(self, letter: SealedFrame) -> Frame | None:
        try:
            return decode(
                self._inward.decrypt(letter.number.to_bytes(12), letter.sealed, None), Frame
            )
        except InvalidTag:
            return None


def _cipher(secret: bytes, direction: bytes) -> ChaCha20Poly1305:
    return ChaCha20Poly1305(HKDF(SHA256(), 32, None, b"pear-uno letter" + direction).derive(secret))
