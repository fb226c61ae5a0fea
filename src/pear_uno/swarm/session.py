"""One run of this program in one room: its keys, and what it tells the others about itself.

Anyone who knows the room's key can read and forge packets. So each pair of sessions also shares a
secret of its own, which keeps a member from diverting another's path or saying its goodbye. That
secret comes from a key pair that is new at each start. Nothing recorded earlier means anything to
this run, and a peer that restarts needs neither a stored counter nor a correct clock.
"""

import hashlib
from collections.abc import Sequence
from itertools import count

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from msgspec.structs import replace

from pear_uno.swarm import packets
from pear_uno.swarm.keys import Identity, RoomKey, verify
from pear_uno.swarm.network import Address
from pear_uno.swarm.packets import Announcement, Packet, SignedAnnouncement, decode, encode


def session_id(announcement: Announcement) -> bytes:
    return hashlib.sha256(announcement.identity + announcement.exchange_key).digest()[:8]


class LocalSession:
    def __init__(self, key: RoomKey, identity: Identity, about: bytes, version: int = 1) -> None:
        self.identity = identity
        self.numbers = count(1)  # For frames and links. Never used twice, so fit for a nonce.
        self.knows = b""  # The tags of the peers that are present, which our pings carry.
        self._key = key
        self._exchange = X25519PrivateKey.generate()
        exchange_key = self._exchange.public_key().public_bytes_raw()
        self.announcement = Announcement(
            version, bytes.fromhex(identity.id), exchange_key, 0, b"", ()
        )
        self.id = session_id(self.announcement)
        self.revise(about, ())

    def revise(self, about: bytes, addresses: Sequence[Address]) -> None:
        if len(about) > packets.ABOUT_LIMIT:
            raise ValueError(f"An announcement has at most {packets.ABOUT_LIMIT} bytes")
        old = self.announcement
        self.announcement = replace(
            old, edition=old.edition + 1, about=about, addresses=tuple(addresses)
        )
        data = encode(self.announcement)
        signature = self.identity.sign(self._as_signed(data))
        self.signed_announcement = SignedAnnouncement(data, signature)

    @property
    def peers(self) -> int:
        """Those that are present, and we."""
        return 1 + len(self.knows) // packets.TAG_SIZE

    def is_genuine(self, signed: SignedAnnouncement, announcement: Announcement) -> bool:
        data = self._as_signed(signed.announcement)
        return verify(announcement.identity.hex(), data, signed.signature)

    def hello(self) -> bytes:
        return self.seal(Packet(self.signed_announcement))

    def seal(self, packet: Packet) -> bytes:
        return self._key.seal(encode(packet))

    def open(self, data: bytes) -> Packet | None:
        plain = self._key.open(data)
        return decode(plain, Packet) if plain else None

    def secret_with(self, other: Announcement) -> bytes | None:
        """None if the other's key is one of the few that would make the secret known to all."""
        key = X25519PublicKey.from_public_bytes(other.exchange_key)
        try:
            return self._exchange.exchange(key)
        except ValueError:
            return None

    def _as_signed(self, announcement: bytes) -> bytes:
        return b"pear-uno card" + self._key.topic + announcement  # Every version signs this label.
