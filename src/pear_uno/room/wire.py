"""All that the peers of a room say to each other: messages on links, and `About` in announcements.

A link's first message says what it is for. `Hello` asks the host for a place. `Compare`
asks any peer for its log, and `AskVote` for its vote. A phone has no link of its own: its messages
travel on that of the peer that serves it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, TypeAlias

import msgspec
import trio
from msgspec import Meta, Struct

from pear_uno.fsm.events import Event
from pear_uno.fsm.game import Phase
from pear_uno.fsm.illegal import Illegal
from pear_uno.fsm.moves import Move
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.room import reasons
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.transport.link import Link
from pear_uno.table.commands import Reaction, Stamp
from pear_uno.table.log.deal_secrets import Digest, Secret, Secrets
from pear_uno.table.log.entries import Entry
from pear_uno.table.log.history import Count, History, Id, ShortKey
from pear_uno.table.log.state import (
    MAX_WATCHERS,
    Finding,
    Key,
    Name,
    PublicKey,
    Testimony,
)
from pear_uno.table.reasons import GamePaused, MoveAlreadyHeld, TooLate
from pear_uno.table.updates import RECENT_EVENTS
from pear_uno.text import CHAT_LIMIT, NAME_LIMIT

VERSION = 3  # Raise it whenever a room changes in a way that older peers cannot follow.

REQUEST_LIMIT = 4096  # For what a peer sends unasked: a guest's messages, and a link's first.
LOG_LIMIT = 2**20  # For messages that carry entries.
MAX_ENTRIES = 12_000  # In one message.
MAX_PHONES = 12  # Of one peer.
_PART = 128 * 1024  # A longer message goes in parts, each with a first byte that says if more come.
ANSWER_PATIENCE = 5.0
RELAY_FACTOR = 6  # How much longer an answer may take through a relay.

_Name: TypeAlias = Annotated[str, Meta(max_length=NAME_LIMIT)]
_Text: TypeAlias = Annotated[str, Meta(max_length=CHAT_LIMIT)]
_Entries: TypeAlias = Annotated[list[Entry], Meta(max_length=MAX_ENTRIES)]
Tag: TypeAlias = Annotated[bytes, Meta(max_length=16)]  # What a peer calls one of its phones.
DeckKey: TypeAlias = Annotated[bytes, Meta(min_length=16, max_length=16)]

# Reasons that a host may give. None of them holds text.
Declinable: TypeAlias = (
    Illegal
    | TooLate
    | GamePaused
    | MoveAlreadyHeld
    | reasons.Watching
    | reasons.NobodyToNudge
    | reasons.TooSoonToNudge
    | reasons.OnlyBetweenHands
)
Rejection: TypeAlias = (
    reasons.RoomFull
    | reasons.TooManyKnocking
    | reasons.NotLetIn
    | reasons.KnockUnanswered
    | reasons.RemovedByHost
    | reasons.TooManyPhones
)


class Junk(Exception):
    """A peer sent what no honest copy of this program sends."""


class LinkClosed(Exception):
    pass


class _Message(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


# From a guest to the host


class Hello(_Message, frozen=True):
    name: _Name
    share_key: PublicKey
    history: History | None = None  # Of the guest's copy of this table, if it has one.


class Propose(_Message, frozen=True):
    """It names no seat: the host takes that from the key that the link proved."""

    move: Move
    stamp: Stamp


class Commit(_Message, frozen=True):
    deal: Digest  # The host's commitment, so that it is not taken for a later deal's.
    commitment: Digest


class Reveal(_Message, frozen=True):
    secret: Secret


class Ack(_Message, frozen=True):
    """The guest has the log up to `index`."""

    index: Count
    stored: bool = True  # False if its disk would not take it.


class Share(_Message, frozen=True):
    """The guest's share of the deck's key, for the host that it has just accepted."""

    share: Annotated[str, Meta(max_length=400)] | None
    deck_key: DeckKey | None = None  # From a voter who had to store it whole.


class Testify(_Message, frozen=True):
    """Answers `AskToSign`."""

    testimony: Testimony


class Return(_Message, frozen=True):
    """Takes the seat back from a bot."""


class Chat(_Message, frozen=True):
    text: _Text
    name: _Name = ""  # Filled in by the host, which passes it on.


class ReactMessage(_Message, frozen=True):
    reaction: Reaction
    name: _Name = ""  # As in `Chat`.


class NudgeMessage(_Message, frozen=True):
    name: _Name = ""  # Both are filled in by the host.
    targets: Annotated[tuple[_Name, ...], Meta(max_length=10)] = ()


class ReadyMessage(_Message, frozen=True):
    on: bool


TalkMessage: TypeAlias = Chat | ReactMessage | NudgeMessage
# What a person asks of the host, at a terminal or on a phone.
Request: TypeAlias = Propose | Return | TalkMessage | ReadyMessage


class Ping(_Message, frozen=True):
    """The host sends it back, which shows that more than its link is alive."""


class Bye(_Message, frozen=True):
    pass


class PhoneHello(_Message, frozen=True):
    name: _Name
    from_afar: bool = False


class PhoneAway(_Message, frozen=True):
    """What the end of a link is for a guest: the seat waits."""


PhoneMessage: TypeAlias = PhoneHello | PhoneAway | Bye | Request


class FromPhone(_Message, frozen=True):
    tag: Tag
    message: PhoneMessage


# From the host to a guest


class Knocked(_Message, frozen=True):
    """The host's player is being asked to let the guest in."""

    host: Name
    table_is_full: bool


class Reject(_Message, frozen=True):
    reason: Rejection


class Welcome(_Message, frozen=True):
    entries: _Entries  # Those that the guest lacks, or all from a summary on.


class SeatView(Struct, frozen=True, array_like=True):
    """The part of a scene that is not in the log."""

    seq: Count
    phase: Phase
    view: View | None
    events: Annotated[tuple[Event, ...], Meta(max_length=RECENT_EVENTS)]
    told: Count
    countdown: Annotated[float, Meta(ge=0, le=3600)] | None
    paused: bool
    watchers: Annotated[tuple[_Name, ...], Meta(max_length=MAX_WATCHERS)]
    ready: Annotated[tuple[SeatNumber, ...], Meta(max_length=10)] = ()
    # The guest's phones that have been let in. Their scenes differ from its own only in the view.
    phones: Annotated[dict[Tag, View | None], Meta(max_length=MAX_PHONES)] = {}


class Append(_Message, frozen=True):
    entries: _Entries
    view: SeatView | None = None
    wants_ack: bool = False


class Decline(_Message, frozen=True):
    reason: Declinable


Answer: TypeAlias = Knocked | Reject | Decline  # For one person, at a terminal or on a phone.


class ToPhone(_Message, frozen=True):
    tag: Tag
    message: Answer


class AskToSign(_Message, frozen=True):
    """The hand is scored. With the secrets, the guest can audit it before the result counts."""

    secrets: Secrets


class KeyForHeir(_Message, frozen=True):
    """From a host that quits, to its heir."""

    deck_key: DeckKey


# Between any two peers of one table


class Compare(_Message, frozen=True):
    table: Id
    history: History | None


class Copy(_Message, frozen=True):
    entries: _Entries  # From a summary on; or none, if the asker's log is the better.


class AskVote(_Message, frozen=True):
    table: Id
    history: History
    term: Count | None = None  # None for a pre-vote, which binds nobody.


class Vote(_Message, frozen=True):
    term: Count
    granted: bool
    stored: bool = True  # As in `Ack`.


Message: TypeAlias = (
    Hello
    | Request
    | Commit
    | Reveal
    | Ack
    | Share
    | Testify
    | FromPhone
    | Ping
    | Bye
    | Knocked
    | Reject
    | Welcome
    | Append
    | Decline
    | ToPhone
    | AskToSign
    | KeyForHeir
    | Compare
    | Copy
    | AskVote
    | Vote
)


class AuditReport(Struct, frozen=True, array_like=True):
    hand: Id  # A hash of which hand it is about.
    record: Id  # A hash of that hand, as this peer was given it.
    finding: Finding | None


class About(Struct, frozen=True, omit_defaults=True):
    """Anyone who knows the room's name and password can read this. It never changes with a move."""

    table: Id = b""
    role: Literal["none", "guest", "electing", "host"] = "none"
    would_vote: bool = False  # It has no host, or one without a majority.
    report: AuditReport | None = None
    started: float = 0.0  # By its own clock.
    # A guest's.
    follows: Key | None = None
    objects_to: Id = b""  # The era of a host that it asks to have replaced.
    # A host's, or those of a peer that has none.
    term: Count = 0
    era: Id = b""  # With `index`: an entry that its log holds.
    index: Count = 0
    name: _Name = ""
    people: Annotated[tuple[ShortKey, ...], Meta(max_length=10)] = ()
    dealt: bool = False
    opener: bool = False  # It is about to reopen this table, or hosts it while it gathers.
    opened: float = 0.0  # By its own clock.
    played_at: float = 0.0  # Of a table that comes from a save. 0 once it is in play.
    takes_up_after: float | None = None  # A host's lobby gives way to a table played since then.


encode = msgspec.msgpack.encode
_messages = msgspec.msgpack.Decoder(Message)
_abouts = msgspec.msgpack.Decoder(About)
_UNREADABLE = (ValueError, RecursionError)  # Msgspec's own errors are ValueErrors.


def decode(data: bytes) -> Message:
    try:
        message: Message = _messages.decode(data)
    except _UNREADABLE:
        raise Junk("an unreadable message") from None
    return message


def read_about(data: bytes) -> About:
    try:
        return _abouts.decode(data)
    except _UNREADABLE:
        return About()


def message_rate(slack: int = 1) -> RateLimit:
    """A sender keeps within it. A listener allows some slack, since networks deliver in bunches."""
    return RateLimit(30 * slack, 0.1 / slack)


def chat_rate(slack: int = 1) -> RateLimit:
    return RateLimit(5 * slack, 1 / slack)


class MessageLink:
    """A link that carries messages."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.peer = link.peer

    def send(self, message: Message) -> None:
        data = encode(message)
        for start in range(0, len(data), _PART):
            more = start + _PART < len(data)
            self.link.send(bytes([more]) + data[start : start + _PART])

    async def receive(self, limit: int = REQUEST_LIMIT) -> Message:
        """Raises `LinkClosed` or `Junk`. If it is cancelled, the link is of no more use."""
        data, more = bytearray(), True
        while more:
            part = await anext(self.link, None)
            # The caller may have been cancelled just as this came, and must not act on it then.
            await trio.lowlevel.checkpoint_if_cancelled()
            if part is None:
                raise LinkClosed
            data += part[1:]
            more = part[:1] == b"\x01"
            if len(data) > limit:
                raise Junk("an oversized message")
        return decode(bytes(data))

    def close(self) -> None:
        self.link.close()

    @contextmanager
    def closed_on_error(self) -> Iterator[None]:
        """For code that hands the link on if it succeeds."""
        try:
            yield
        except BaseException:
            self.close()
            raise

    @property
    def is_direct(self) -> bool:
        return self.link.status().path == "direct"

    async def receive_within(self, seconds: float, limit: int = REQUEST_LIMIT) -> Message:
        """A relay gets several times as long. Silence counts as `LinkClosed`."""
        with trio.move_on_after(seconds if self.is_direct else RELAY_FACTOR * seconds):
            return await self.receive(limit)
        raise LinkClosed
