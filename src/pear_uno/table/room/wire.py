"""All that players say to each other: messages on a link, and `About` in their announcements."""

from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Struct

from pear_uno.fsm.illegal import Illegal
from pear_uno.fsm.moves import Move
from pear_uno.fsm.record import Seed
from pear_uno.table.commands import Stamp
from pear_uno.table.proof import Opening, Seals
from pear_uno.table.state import Count, Key
from pear_uno.table.updates import Scene, Verdict
from pear_uno.text import CHAT_LIMIT, NAME_LIMIT

GUEST_MESSAGE_LIMIT = 1024

_Name: TypeAlias = Annotated[str, Meta(max_length=NAME_LIMIT)]
_Text: TypeAlias = Annotated[str, Meta(max_length=CHAT_LIMIT)]
_Short: TypeAlias = Annotated[bytes, Meta(max_length=16)]


class Junk(Exception):
    """A peer sent what no honest copy of this program sends."""


class _Message(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Hello(_Message, frozen=True):
    name: _Name


class Propose(_Message, frozen=True):
    """It names no seat: the host takes that from the key that the link proved."""

    move: Move
    stamp: Stamp


class Seal(_Message, frozen=True):
    seal: Seed


class Reveal(_Message, frozen=True):
    share: Seed


class Return(_Message, frozen=True):
    """Takes the seat back from a bot."""


class Chat(_Message, frozen=True):
    text: _Text
    name: _Name = ""  # Filled in by the host.


class Bye(_Message, frozen=True):
    pass


class Show(_Message, frozen=True):
    scene: Scene
    pledge: Seed | None = None  # From the deal until the table is cleared.
    opening: Opening | None = None  # At scoring.
    seals: Seals | None = None  # In the deal, once they are fixed.


class Decline(_Message, frozen=True):
    reason: Illegal | _Text


class Knocked(_Message, frozen=True):
    """The host is being asked to let us in."""


class Reject(_Message, frozen=True):
    reason: _Text


FromGuest: TypeAlias = Hello | Propose | Seal | Reveal | Return | Chat | Bye
FromHost: TypeAlias = Show | Decline | Knocked | Reject | Chat | Bye


class Ballot(Struct, frozen=True, array_like=True):
    """A guest's audit of one hand."""

    case: _Short  # Which table, host and hand.
    record: _Short  # The hash of what the host opened.
    verdict: Verdict


class About(Struct, frozen=True, omit_defaults=True):
    """Anyone who knows the room's name and password can read this."""

    table: _Short = b""
    term: Count = 0
    ballot: Ballot | None = None
    # A host's.
    hosting: bool = False
    name: _Name = ""
    opened: float = 0.0  # By its own clock. A new value means a new process.
    seats: Annotated[tuple[_Short, ...], Meta(max_length=10)] = ()
    dealt: bool = False
    # A guest's.
    follows: Key | None = None
    orphaned: bool = False  # A vote for a new host.
    progress: Count = 0  # With the vote: how much of the game this guest has seen.


def short(key: str) -> bytes:
    return bytes.fromhex(key[:12])


encode = msgspec.msgpack.encode
_from_guest = msgspec.msgpack.Decoder(FromGuest)
_from_host = msgspec.msgpack.Decoder(FromHost)
_about = msgspec.msgpack.Decoder(About)
_UNREADABLE = (ValueError, RecursionError)  # Msgspec's own errors are ValueErrors.


def from_guest(data: bytes) -> FromGuest:
    if len(data) > GUEST_MESSAGE_LIMIT:
        raise Junk("an oversized message")
    try:
        message: FromGuest = _from_guest.decode(data)
    except _UNREADABLE:
        raise Junk("an unreadable message") from None
    return message


def from_host(data: bytes) -> FromHost:
    try:
        message: FromHost = _from_host.decode(data)
    except _UNREADABLE:
        raise Junk("an unreadable message") from None
    return message


def read_about(data: bytes) -> About:
    try:
        return _about.decode(data)
    except _UNREADABLE:
        return About()
