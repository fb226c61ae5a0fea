"""Turns frames into packets for one peer, and back.

Each frame is encrypted with a key for its direction, and gets a number that is never used again.
The number is the nonce, and lets the recipient tell a copy from a new frame. A frame that is too
large for its path is sent as several fragments, each in a small frame of its own.
"""

from bisect import bisect_left
from typing import Literal

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from pear_uno.swarm.packets import Fragment, Frame, Packet, SealedFrame, decode, encode
from pear_uno.swarm.session import LocalSession

FRAGMENT_SIZE = 680  # Two of these hold any frame with one QUIC datagram.
_NUMBERS_REMEMBERED = 256  # A frame that was overtaken by more than these is taken for a copy.
_UNFINISHED_LIMIT = 64

Arrival = Literal["latest", "overtaken", "copy"]


class FrameCodec:
    def __init__(self, session: LocalSession, other: bytes, secret: bytes) -> None:
        self.open_links: set[int] = set()  # Every frame that we send lists them.
        self._session = session
        self._other = other
        self._outward = _cipher(secret, session.id + other)
        self._inward = _cipher(secret, other + session.id)
        self._numbers = [0]  # The highest that have come, in order.
        self._unfinished: dict[int, dict[int, bytes]] = {}

    def encode(self, frame: Frame) -> bytes:
        frame.links = {number: frame.links.get(number, []) for number in self.open_links}
        return encode(frame)

    def seal(self, encoded: bytes, *, announce: bool = False) -> Packet:
        number = next(self._session.numbers)
        sealed = self._outward.encrypt(number.to_bytes(12), encoded, None)
        announcement = self._session.signed_announcement if announce else None
        return Packet(announcement, (SealedFrame(self._session.id, self._other, number, sealed),))

    def split(self, encoded: bytes) -> list[Frame]:
        whole = next(self._session.numbers)
        parts = [encoded[at : at + FRAGMENT_SIZE] for at in range(0, len(encoded), FRAGMENT_SIZE)]
        return [
            Frame(fragment=Fragment(whole, index, len(parts), part))
            for index, part in enumerate(parts)
        ]

    def open(self, sealed: SealedFrame) -> Frame | None:
        try:
            encoded = self._inward.decrypt(sealed.number.to_bytes(12), sealed.sealed, None)
        except InvalidTag:
            return None
        return decode(encoded, Frame)

    def register(self, number: int) -> Arrival:
        """Notes that the frame with this number has come."""
        place = bisect_left(self._numbers, number)
        if place == 0 or number in self._numbers[place : place + 1]:
            return "copy"
        self._numbers.insert(place, number)
        del self._numbers[:-_NUMBERS_REMEMBERED]
        return "latest" if number == self._numbers[-1] else "overtaken"

    def reassemble(self, fragment: Fragment) -> Frame | None:
        """The whole frame, if this was its last missing part."""
        parts = self._unfinished.setdefault(fragment.whole, {})
        parts[fragment.index] = fragment.data
        if len(parts) >= fragment.count:
            del self._unfinished[fragment.whole]
            return decode(b"".join(data for _, data in sorted(parts.items())), Frame)
        if len(self._unfinished) > _UNFINISHED_LIMIT:
            del self._unfinished[next(iter(self._unfinished))]
        return None


def _cipher(secret: bytes, direction: bytes) -> ChaCha20Poly1305:
    label = b"pear-uno letter" + direction  # Every version derives its keys with this label.
    return ChaCha20Poly1305(HKDF(SHA256(), 32, None, label).derive(secret))
