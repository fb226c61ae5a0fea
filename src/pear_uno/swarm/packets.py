"""What travels between peers, from the outside in.

    Packet          encrypted with the room's key. With an announcement alone, it is a hello.
      Announcement  who the sender is, signed with its identity
      SealedFrame   encrypted with a key that only its sender and recipient have
        Frame       pings, introductions, and the QUIC datagrams of links

Peers of every version must be able to see each other here, if only to say that they differ. So
fields are only ever added, at the end and with a default; a reader skips those it does not know.
"""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

ABOUT_LIMIT = 512
ADDRESS_LIMIT = 8
PEER_LIMIT = 64
LINK_LIMIT = 4  # With one peer, at one time.
FRAGMENT_LIMIT = 8  # Of one frame.
TAG_SIZE = 4  # The first bytes of a session id, which are enough to say that we know that peer.

Number = Annotated[int, Meta(ge=0, lt=2**62)]
LinkNumber = Annotated[int, Meta(gt=-(2**62), lt=2**62)]
PublicKey = Annotated[bytes, Meta(min_length=32, max_length=32)]
SessionId = Annotated[bytes, Meta(min_length=8, max_length=8)]
HostAddress = Annotated[str, Meta(max_length=45)]
PortNumber = Annotated[int, Meta(ge=0, le=65535)]


class Announcement(Struct, array_like=True, frozen=True):
    version: Number  # Of what links carry. Peers whose versions differ are seen, but not linked.
    identity: PublicKey
    exchange_key: PublicKey  # New each time the program starts.
    edition: Number  # Raised at each change, so that an old announcement never replaces a new one.
    about: Annotated[bytes, Meta(max_length=ABOUT_LIMIT)]
    addresses: Annotated[tuple[tuple[HostAddress, PortNumber], ...], Meta(max_length=ADDRESS_LIMIT)]


class SignedAnnouncement(Struct, array_like=True, frozen=True):
    announcement: Annotated[bytes, Meta(max_length=1024)]
    signature: Annotated[bytes, Meta(max_length=64)]


class SealedFrame(Struct, array_like=True, frozen=True):
    sender: SessionId
    recipient: SessionId
    number: Number
    sealed: bytes


class Packet(Struct, array_like=True, frozen=True):
    announcement: SignedAnnouncement | None = None
    frames: Annotated[tuple[SealedFrame, ...], Meta(max_length=256)] = ()
    receipts: Annotated[bytes, Meta(max_length=256)] = b""  # See relay/receipts.py.
    rate_limited: Annotated[
        tuple[int, ...], Meta(max_length=16)
    ] = ()  # By the relays with these tags.


class Fragment(Struct, array_like=True, frozen=True):
    """A part of an encoded frame that is too large for its path."""

    whole: Number  # The same in all parts of one frame.
    index: Annotated[int, Meta(ge=0, lt=FRAGMENT_LIMIT)]
    count: Annotated[int, Meta(gt=0, le=FRAGMENT_LIMIT)]
    data: Annotated[bytes, Meta(max_length=1024)]


class Frame(Struct, array_like=True):
    # Every link that the sender holds with the recipient, and datagrams for it. A link that is
    # missing has ended. The sender opened those with positive numbers.
    links: Annotated[dict[LinkNumber, list[bytes]], Meta(max_length=LINK_LIMIT)] = {}
    ping: Number = 0
    pong: Number = 0
    knows: Annotated[bytes, Meta(max_length=PEER_LIMIT * TAG_SIZE)] = b""  # Comes with a ping.
    introduces: SignedAnnouncement | None = None
    please_forward: Packet | None = None
    forwarded: Packet | None = None
    goodbye: bool = False
    fragment: Fragment | None = None
    padding: bytes = b""  # Makes a ping large, to test whether large packets get through.


_Wire = TypeVar("_Wire", Announcement, Packet, Frame)

encode = msgspec.msgpack.encode


def decode(data: bytes, kind: type[_Wire]) -> _Wire | None:
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
