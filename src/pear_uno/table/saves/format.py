"""The lines of a save file.

The first line gives the format's version. Each other line is a JSON value with its CRC-32: first
`Began`, then a list of entries for each write. A file is only ever appended to, so the most that
a crash can leave behind is half a last line. A summary replaces all that came before it, so the
table as it is now can be read from the last summary on.
"""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from pear_uno.errors import Failure
from pear_uno.fsm.cards import Card
from pear_uno.fsm.record import Seed
from pear_uno.swarm.network import Network, Scope, parse_network
from pear_uno.table.log.history import Count, Id
from pear_uno.table.log.state import Key
from pear_uno.table.plans import RoomPlan
from pear_uno.table.reasons import CannotReadSave, SaveDamaged, SaveIsNewer, SaveTooLarge
from pear_uno.text import shown_path

FORMAT = 2
SIZE_LIMIT = 256 * 2**20  # About 20,000 hands.

SaveKind: TypeAlias = Literal["offline", "host", "guest"]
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
        dht = ",".join(f"{host}:{port}" for host, port in network.dht)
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
    deck: tuple[Card, ...] = ()
    room: str = ""
    name: str = ""
    password: bool = False  # Whether the room has one. It is never stored.
    scope: Scope = "internet"  # How far the room was looked for.
    dht: str | None = None
    peers: str | None = None
    scripted: bool = False

    @classmethod
    def in_room(cls, plan: RoomPlan, table: bytes) -> "Began":
        network = NetworkChoice.of(plan.network)
        return cls(
            "host" if plan.hosting else "guest",
            table,
            room=plan.room,
            name=plan.name,
            password=bool(plan.password.strip()),
            scope=plan.network.scope,
            dht=network.dht,
            peers=network.peers,
            scripted=plan.scripted,
        )


class PeerState(Struct, frozen=True, omit_defaults=True):
    """What a peer must remember beside the log. It changes, so it has a file of its own."""

    format: int
    term: Count = 0
    voted_for: Key | None = None
    deck_key: Annotated[bytes, Meta(max_length=16)] | None = None  # Only with one voter.
    quit: bool = False


class _Version(Struct):
    format: int


class _Line(Struct):
    crc: int
    entry: Raw


VERSION_LINE = msgspec.json.encode(_Version(FORMAT)) + b"\n"


def encode_line(value: object) -> bytes:
    data = msgspec.json.encode(value)
    return msgspec.json.encode(_Line(zlib.crc32(data), Raw(data))) + b"\n"


class SaveLines:
    """The whole lines of one file. A bad file is a `Failure`, and is left as it is."""

    def __init__(self, path: Path, limit: int = SIZE_LIMIT) -> None:
        """With a `limit`, only the file's start is read."""
        self.path = path
        self.shown_path = shown_path(path)
        try:
            with path.open("rb") as file:
                if path.stat().st_size > SIZE_LIMIT:
                    raise Failure(SaveTooLarge(self.shown_path, SIZE_LIMIT >> 20))
                data = file.read(limit).removeprefix(b"\xef\xbb\xbf")
        except OSError as error:
            raise Failure(CannotReadSave(self.shown_path, str(error.strerror))) from None
        *self.lines, torn = data.split(b"\n")
        self.version = FORMAT
        if self.lines or torn[:10] != VERSION_LINE[: len(torn[:10])] or len(torn) > 12:
            self.version = self._read_version(self.lines[0] if self.lines else torn)

    def values(self, kind: type[T], start: int) -> Iterator[T]:
        """Those of the lines from `start` on, counting from 0."""
        decoder = msgspec.json.Decoder(kind)
        for number in range(start, len(self.lines)):
            if self.lines[number].strip():
                yield self._decode(number, decoder)

    def readable_values(self, kind: type[T], holding: re.Pattern[bytes]) -> Iterator[T]:
        """Those of the lines that match and are not damaged."""
        decoder = msgspec.json.Decoder(kind)
        for number, line in enumerate(self.lines):
            if holding.search(line):
                with suppress(Failure):
                    yield self._decode(number, decoder)

    def damaged(self, number: int) -> Failure:
        return Failure(SaveDamaged(self.shown_path, number + 1))

    def _read_version(self, line: bytes) -> int:
        try:
            version = msgspec.json.decode(line, type=_Version).format
        except (ValueError, RecursionError):
            raise self.damaged(0) from None
        if version > FORMAT:
            raise Failure(SaveIsNewer(self.shown_path))
        return version

    def _decode(self, number: int, decoder: "msgspec.json.Decoder[T]") -> T:
        try:
            line = msgspec.json.decode(self.lines[number], type=_Line)
            if zlib.crc32(line.entry) == line.crc:
                return decoder.decode(line.entry)
        except (ValueError, RecursionError):
            pass
        raise self.damaged(number)
