"""The lines of a save file.

The first line gives the format's version. Each other line is a JSON value with its CRC-32 and the
time of writing: first `Began`, then a list of entries for each write. A file is only appended to,
so the most that a crash can leave behind is half a last line. A summary replaces all that came
before it, so the table as it is now can be read from the last summary on.
"""

import json
import time
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, cast

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from pear_uno.errors import Failure
from pear_uno.fsm.cards import DeckCard
from pear_uno.fsm.record import Seed
from pear_uno.swarm.network import Network, Scope, parse_network
from pear_uno.table.log.history import Count, Id
from pear_uno.table.log.state import Key
from pear_uno.table.plans import RoomPlan
from pear_uno.table.reasons import (
    CannotReadSave,
    NoGameInSave,
    SaveDamaged,
    SaveIsNewer,
    SaveTooLarge,
)
from pear_uno.text import shown_path

FORMAT = 3
SIZE_LIMIT = 256 * 2**20  # About 20,000 hands.
OWNER_DIGITS = 16
SUMMARY = b'["summary",'  # A player's text cannot hold this, since JSON escapes its quotes.

SaveKind: TypeAlias = Literal["offline", "host", "guest"]
Time: TypeAlias = Annotated[int, Meta(ge=0, lt=10**13)]  # Milliseconds since 1970; 0 is unknown.
T = TypeVar("T")


class NetworkChoice(Struct, frozen=True):
    """The network's three flags. None stands for one that was left at its default."""

    scope: Scope | None = None
    dht: str | None = None
    peers: str | None = None

    @classmethod
    def of(cls, network: Network) -> "NetworkChoice":
        """Default lists are not spelt out, since a later version may have others."""
        usual = parse_network(network.scope, None, None)
        nodes = ((f"[{host}]" if ":" in host else host, port) for host, port in network.dht)
        dht = ",".join(f"{host}:{port}" for host, port in nodes)
        return cls(
            network.scope,
            None if network.dht == usual.dht else dht,
            None if network.relays == usual.relays else ",".join(network.relays),
        )

    def over(self, earlier: "NetworkChoice") -> Network:
        """The earlier network, with these flags on top. Another scope drops its lists too."""
        if self.scope not in (None, earlier.scope):
            earlier = NetworkChoice(self.scope)
        return parse_network(
            earlier.scope or "internet",
            earlier.dht if self.dht is None else self.dht,
            earlier.peers if self.peers is None else self.peers,
        )


class Began(Struct, frozen=True, omit_defaults=True):
    """How this copy of the table came to be."""

    kind: SaveKind
    table: Id = b""
    seed: Seed | None = None  # Offline: every hand's seed comes from this one.
    deck: tuple[DeckCard, ...] = ()
    room: str = ""
    name: str = ""
    password: bool = False  # Whether the room has one. It is never stored.
    room_id: Id = b""  # Tells apart the passwords of rooms of one name. Older formats had none.
    owner: str = ""  # The first digits of the seat's key.
    scope: Scope = "internet"  # How far the room was looked for.
    dht: str | None = None
    peers: str | None = None
    scripted: bool = False
    converted_from: int | None = None  # An older format, whose lines have no times.
    file_date: Time = 0  # Of that older file. It stands in for them.

    @classmethod
    def in_room(cls, plan: RoomPlan, table: bytes, key: str, room_id: bytes) -> "Began":
        has_password = bool(plan.password.strip())
        began = cls(
            "host" if plan.hosting else "guest",
            table,
            room=plan.room,
            name=plan.name,
            password=has_password,
            room_id=room_id if has_password else b"",
            owner=key[:OWNER_DIGITS],
            scripted=plan.scripted,
        )
        return began.on(plan.network)

    def on(self, network: Network) -> "Began":
        chosen = NetworkChoice.of(network)
        return replace(self, scope=network.scope, dht=chosen.dht, peers=chosen.peers)

    def may_be_in(self, room_id: bytes) -> bool:
        """Whether this is that room of its name. The id of a room with no password is empty."""
        return self.password == bool(room_id) and self.room_id in (b"", room_id)


class PeerState(Struct, frozen=True, omit_defaults=True):
    """What a peer must remember beside the log. It changes, so it has a file of its own."""

    format: int
    term: Count = 0
    voted_for: Key | None = None
    deck_key: Annotated[bytes, Meta(max_length=16)] | None = None  # Only with one voter.
    quit: bool = False


class _Version(Struct):
    format: int


class _Line(Struct, omit_defaults=True, gc=False):
    crc: int
    entry: Raw
    at: Time = 0  # Last, so that the end of a file tells when it was played.


def now() -> Time:
    return time.time_ns() // 10**6


def encode_line(value: object, at: Time = 0) -> bytes:
    data = msgspec.json.encode(value)
    return msgspec.json.encode(_Line(_crc(data, at), Raw(data), at)) + b"\n"


def encode_head(began: Began, at: Time = 0) -> bytes:
    return msgspec.json.encode(_Version(FORMAT)) + b"\n" + encode_line(began, at)


def decode_line(line: bytes, kind: type[T]) -> tuple[T, Time] | None:
    """None if the line is damaged."""
    try:
        checked = _decoder(_Line).decode(line)
        if _crc(checked.entry, checked.at) == checked.crc:
            return _decoder(cast(Any, kind)).decode(checked.entry), checked.at
    except (ValueError, RecursionError):
        pass
    return None


def _crc(data: bytes | Raw, at: Time) -> int:
    return zlib.crc32(data, at % 2**32)


@cache
def _decoder(kind: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(kind)


@dataclass(frozen=True)
class SaveLines:
    """The whole lines of one file. The first is its version, and the second its `Began`."""

    path: Path
    version: int
    lines: list[bytes]
    size: int = 0  # Of the file, when it was read.

    @classmethod
    def read(cls, path: Path) -> "SaveLines":
        """A bad file is a `Failure`, and is left as it is."""
        try:
            if path.stat().st_size > SIZE_LIMIT:
                raise Failure(SaveTooLarge(shown_path(path), SIZE_LIMIT >> 20))
            return cls.of(path, path.read_bytes())
        except OSError as error:
            raise Failure(CannotReadSave(shown_path(path), str(error.strerror))) from None

    @classmethod
    def of(cls, path: Path, data: bytes) -> "SaveLines":
        """An editor may have changed the encoding and the line ends, or trimmed the last one."""
        size = len(data)
        if (encoding := json.detect_encoding(data)) != "utf-8":
            data = data.decode(encoding, "replace").encode()
        if not (lines := list(filter(bytes.strip, data.splitlines()))):
            raise Failure(NoGameInSave(shown_path(path)))
        try:
            version = _decoder(_Version).decode(lines[0]).format
        except (ValueError, RecursionError):
            raise Failure(SaveDamaged(shown_path(path), 1)) from None
        if version > FORMAT:
            raise Failure(SaveIsNewer(shown_path(path)))
        # Half a line is what a crash leaves. Zeros are damage, and stay to be reported.
        is_unended = len(lines) > 1 and not data.endswith((b"\n", b"\r"))
        if is_unended and b"\0" not in lines[-1] and not decode_line(lines[-1], Raw):
            lines.pop()
        return cls(path, version, lines, size)

    def began(self) -> Began:
        if len(self.lines) < 2 or not (found := decode_line(self.lines[1], Began)):
            raise self.damaged(1)
        return found[0]

    @property
    def data(self) -> bytes:
        return b"\n".join(self.lines) + b"\n"

    def damaged(self, number: int) -> Failure:
        """`number` counts from 0."""
        return Failure(SaveDamaged(shown_path(self.path), number + 1))
