"""What travels between peers, from the outside in.

    Packet    sealed with the room's key. With a card and no frames, it is a hello.
      card    who the sender is, signed with its identity
      SealedFrame  sealed with a key that only its two ends have
        Frame  pings, introductions, and the QUIC datagrams of links

Peers of every version must be able to see each other here, if only to say that they differ. So
fields are only ever added, at the end and with a default; a reader skips those it does not know.
"""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

# Raise it whenever anything that links carry changes in a way that older peers cannot follow.
PROTOCOL = 1

ABOUT_LIMIT = 512
ADDRESS_LIMIT = 8
PEER_LIMIT = 64
LINK_LIMIT = 4  # With one peer, at one time.
TAG_SIZE = 4  # As much of a session id as it takes to say "I know that one".

Number = Annotated[int, Meta(ge=0, lt=2**62)]
LinkNumber = Annotated[int, Meta(gt=-(2**62), lt=2**62)]
Key = Annotated[bytes, Meta(min_length=32, max_length=32)]
SessionId = Annotated[bytes, Meta(min_length=8, max_length=8)]
Host = Annotated[str, Meta(max_length=45)]
PortNumber = Annotated[int, Meta(ge=0, le=65535)]


class Announcement(Struct, array_like=True, frozen=True):
    protocol: Number
    identity: Key
    exchange_key: Key  # New each time the program starts.
    edition: Number
    about: Annotated[bytes, Meta(max_length=ABOUT_LIMIT)]
    addresses: Annotated[tuple[tuple[Host, PortNumber], ...], Meta(max_length=ADDRESS_LIMIT)]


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


class Frame(Struct, array_like=True):
    # Every link that the writer holds with the reader: one that is missing has ended.
    # The writer opened those with positive numbers.
    links: Annotated[dict[LinkNumber, list[bytes]], Meta(max_length=LINK_LIMIT)] = {}
    ping: Number = 0
    pong: Number = 0
    knows: Annotated[bytes, Meta(max_length=PEER_LIMIT * TAG_SIZE)] = b""  # Comes with a ping.
    introduces: SignedAnnouncement | None = None
    please_forward: Packet | None = None
    forwarded: Packet | None = None
    goodbye: bool = False


_Wire = TypeVar("_Wire", Announcement, Packet, Frame)

encode = msgspec.msgpack.encode


def decode(data: bytes, kind: type[_Wire]) -> _Wire | None:
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
