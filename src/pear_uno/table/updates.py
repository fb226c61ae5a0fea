"""What a session tells its front end. All text in it is already clean."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from pear_uno.fsm.chart import Phase
from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import Move
from pear_uno.fsm.rules import Seat
from pear_uno.fsm.view import View
from pear_uno.swarm.status import LinkStatus, PeerId, Search
from pear_uno.table.commands import Stamp
from pear_uno.table.state import MAX_WATCHERS, Count, Player, TableState

RECENT_EVENTS = 16

Verdict: TypeAlias = Literal["verified", "unaudited", "failed"]
_Names: TypeAlias = Annotated[tuple[str, ...], Meta(max_length=MAX_WATCHERS)]


class Scene(Struct, frozen=True, array_like=True):
    """All that one terminal may see of the table. A whole new one follows every change."""

    seq: Count
    phase: Phase
    state: TableState
    mine: tuple[Seat, ...]  # Several in hot-seat, none for a watcher.
    # One for each of `mine`, or the public one for a watcher; none before the cards are out.
    # `legal` leaves out what the UNO window is holding back.
    views: tuple[View, ...] = ()
    events: Annotated[tuple[Event, ...], Meta(max_length=RECENT_EVENTS)] = ()  # Oldest first.
    told: Count = 0  # Events in this hand so far, which shows how many of `events` are new.
    steps: Count = 0  # Moves in this hand so far.
    covered_moves: tuple[Count, ...] = ()  # By seat: made in this hand by a bot, for a person.
    countdown: Annotated[float, Meta(ge=0, le=3600)] | None = None  # Until a bot takes the turn.
    paused: bool = False
    watchers: _Names = ()
    knocking: _Names = ()  # Waiting for the host to `Admit` or `Remove` them.

    @property
    def players(self) -> tuple[Player, ...]:
        return self.state.players

    @property
    def stamp(self) -> Stamp:
        return self.state.hand, self.views[0].actions if self.views else 0

    @property
    def in_room(self) -> bool:
        return self.state.charter is not None

    @property
    def host(self) -> Seat | None:
        charter = self.state.charter
        return self.state.seat_of(charter.host) if charter else None

    @property
    def in_charge(self) -> bool:
        """This terminal deals: it is offline, or the host."""
        return self.state.charter is None or self.host in self.mine


class Result(Struct, frozen=True):
    """Follows a hand's last scene; in a room, once the guests have compared their audits."""

    winner: str
    points: int
    champion: str | None = None  # The match is won.
    audit: Verdict | None = None  # None offline.
    reason: str = ""  # Why it is not verified.


class Revised(Struct, frozen=True):
    """A late word from another guest turned the last result's audit to failed."""

    result: Result


class Refused(Struct, frozen=True):
    message: str


class Notice(Struct, frozen=True):
    text: str
    warning: bool = False


class Said(Struct, frozen=True):
    name: str
    text: str


class Hinted(Struct, frozen=True):
    move: Move


class HostChoice(Struct, frozen=True):
    key: PeerId
    name: str


class RoomStatus(Struct, frozen=True):
    """The connection, apart from the game. Comes whenever it changes."""

    room: str
    stage: Literal["looking", "choosing", "connecting", "knocking", "connected", "reconnecting"]
    since: float  # `trio.current_time()` when the search began, or the host fell silent.
    search: Search | None = None
    links: tuple[tuple[str, LinkStatus], ...] = ()  # By name: a guest's host, or a host's guests.
    hosts: tuple[HostChoice, ...] = ()  # While choosing.
    hand_over_at: float | None = None  # While reconnecting: when the next player may take over.
    missing: tuple[str, ...] = ()  # Too few are left: wait for these people, or `CarryOn`.


Update: TypeAlias = Scene | Result | Revised | Refused | Notice | Said | Hinted | RoomStatus
