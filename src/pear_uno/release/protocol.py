"""How seeders are found, and what is said to them. Each request is answered in order.

A link is a room like any other, whose key comes from the publisher's. A seeder's announcement is a
hash of what it holds, so its followers notice a change; a peer that only fetches announces nothing.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager

import msgspec

from pear_uno.release.link import Publisher
from pear_uno.release.manifest import Release, Untrusted
from pear_uno.swarm.keys import Identity, RoomKey
from pear_uno.swarm.network import Network
from pear_uno.swarm.status import Peer
from pear_uno.swarm.swarm import Swarm, open_swarm
from pear_uno.swarm.transport.link import Link


class _TransferMessage(msgspec.Struct, frozen=True, tag=True, array_like=True):
    pass


class ListReleases(_TransferMessage, frozen=True):
    """Answered by an Offer for each platform, then NoMore."""


class GetPiece(_TransferMessage, frozen=True):
    """Answered by a Piece, or by NoMore if the seeder no longer has a good copy."""

    release: str
    index: int


class Offer(_TransferMessage, frozen=True):
    signed: bytes


class Piece(_TransferMessage, frozen=True):
    data: bytes


class NoMore(_TransferMessage, frozen=True):
    pass


TransferMessage = ListReleases | GetPiece | Offer | Piece | NoMore
_DECODER = msgspec.msgpack.Decoder(TransferMessage)


def encode(message: TransferMessage) -> bytes:
    return msgspec.msgpack.encode(message)


def decode(data: bytes) -> TransferMessage:
    try:
        message: TransferMessage = _DECODER.decode(data)
    except (ValueError, RecursionError) as error:
        raise Untrusted("malformed") from error
    return message


class TransferEnded(Exception):
    """The other side has gone, or has no more to give."""


class Channel:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._incoming = aiter(link)

    async def send(self, message: TransferMessage) -> None:
        self._link.send(encode(message))
        await self._link.drain()

    async def receive(self) -> TransferMessage:
        data = await anext(self._incoming, None)
        if data is None:
            raise TransferEnded("The link ended")
        return decode(data)


def room_key(publisher: Publisher) -> RoomKey:
    # A public key cannot be guessed, so it needs none of a room name's slow hashing.
    return RoomKey(hashlib.sha512(b"pear-uno releases" + bytes.fromhex(publisher)).digest())


def join_swarm(publisher: Publisher, network: Network) -> AbstractAsyncContextManager[Swarm]:
    """Under a new identity each time, so that a copy cannot be followed from day to day."""
    return open_swarm(room_key(publisher), Identity(os.urandom(32)), network, b"", bulk=True)


def announcement(held: Iterable[Release]) -> bytes:
    ids = "".join(sorted(release.id for release in held))
    return hashlib.sha256(ids.encode()).digest()[:16] if ids else b""


def seeders(swarm: Swarm) -> list[Peer]:
    return [peer for peer in swarm.peers() if peer.about]
