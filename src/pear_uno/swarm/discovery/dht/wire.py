"""HyperDHT's datagrams, as hyperdht 6 and dht-rpc 6 write them. No I/O."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from hashlib import blake2b
from socket import inet_aton, inet_ntoa

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from pear_uno.swarm.network import Address

REQUEST, REPLY = 0x03, 0x13
K = 20  # Nodes that hold a record, and the most nodes or records in one reply.
ADDRESS_LIMIT = 3
INVALID_TOKEN = 2

_ID, _TOKEN, _VALUE = 1, 2, 16  # Flags of both directions.
_TARGET = 8  # Of requests.
_CLOSER, _ERROR = 4, 8  # Of replies.
_PEER_AND_SIGNATURE = b"\x05"


class DhtCommand(IntEnum):
    LOOKUP = 3
    ANNOUNCE = 4
    UNANNOUNCE = 5


@dataclass(frozen=True)
class DhtRecord:
    key: bytes
    addresses: tuple[Address, ...]


@dataclass(frozen=True)
class DhtReply:
    number: int
    seen_as: Address
    node_id: bytes | None
    token: bytes | None
    closer: tuple[Address, ...]
    error: int
    records: tuple[DhtRecord, ...]


class OwnRecord:
    """Our addresses under a key of their own: nodes ignore new addresses for a key they hold."""

    def __init__(self, addresses: Sequence[Address]) -> None:
        self._secret = Ed25519PrivateKey.generate()
        self.key = self._secret.public_key().public_bytes_raw()
        self.addresses = tuple(addresses[:ADDRESS_LIMIT])

    def signed(self, command: DhtCommand, topic: bytes, node: Address, token: bytes) -> bytes:
        peer = self.key + bytes([len(self.addresses)]) + b"".join(map(pack, self.addresses))
        namespace = digest(digest(b"hyperswarm/dht") + bytes([command]))
        signature = self._secret.sign(namespace + digest(topic + node_id(node) + token + peer))
        return _PEER_AND_SIGNATURE + peer + signature


def digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=32).digest()


def pack(address: Address) -> bytes:
    return inet_aton(address[0]) + address[1].to_bytes(2, "little")


def node_id(address: Address) -> bytes:
    return digest(pack(address))


def encode_request(
    number: int,
    to: Address,
    command: DhtCommand,
    topic: bytes,
    token: bytes = b"",
    value: bytes = b"",
) -> bytes:
    flags = _TARGET | (_TOKEN if token else 0) | (_VALUE if value else 0)
    head = bytes([REQUEST, flags]) + number.to_bytes(2, "little") + pack(to)
    sized = bytes([len(value)]) + value if value else b""  # Ours are under 253 bytes.
    return head + token + bytes([command]) + topic + sized


def is_reply(data: bytes) -> bool:
    return data.startswith(bytes([REPLY]))


def parse_reply(data: bytes) -> DhtReply | None:
    reader = _WireReader(data)
    try:
        if reader.integer(1) != REPLY:
            return None
        flags = reader.varint()
        return DhtReply(
            number=reader.integer(2),
            seen_as=reader.address(),
            node_id=reader.take(32) if flags & _ID else None,
            token=reader.take(32) if flags & _TOKEN else None,
            closer=reader.addresses()[:K] if flags & _CLOSER else (),
            error=reader.varint() if flags & _ERROR else 0,
            records=_WireReader(reader.take(reader.varint())).records() if flags & _VALUE else (),
        )
    except EOFError:
        return None


class _WireReader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def take(self, size: int) -> bytes:
        self._at += size
        if self._at > len(self._data):
            raise EOFError
        return self._data[self._at - size : self._at]

    def integer(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def varint(self) -> int:
        first = self.integer(1)
        return first if first < 0xFD else self.integer(2 ** (first - 0xFC))

    def address(self) -> Address:
        return inet_ntoa(self.take(4)), self.integer(2)

    def addresses(self) -> tuple[Address, ...]:
        return tuple(self.address() for _ in range(self.varint()))

    def records(self) -> tuple[DhtRecord, ...]:
        count = min(self.varint(), K)
        return tuple(
            DhtRecord(self.take(32), self.addresses()[:ADDRESS_LIMIT]) for _ in range(count)
        )
