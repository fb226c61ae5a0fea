"""What a session tells its front end. All text in it is already clean."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from pear_uno.errors import Reason
from pear_uno.fsm.events import Event
from pear_uno.fsm.game import Phase
from pear_uno.fsm.moves import Move
from pear_uno.fsm.rules import Seat
from pear_uno.fsm.view import View
from pear_uno.swarm.status import LinkStatus, Obstacle, PeerId, Search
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
    reason: Reason | str | None = None  # Why it is not verified.


class Revised(Struct, frozen=True):
    """A late word from another guest turned the last result's audit to failed."""

    result: Result


class Refused(Struct, frozen=True):
    reason: Reason | str


class Notice(Struct, frozen=True):
    reason: Reason | str
    warning: bool = False


class Said(Struct, frozen=True):
    name: str
    text: str


class Hinted(Struct, frozen=True):
    move: Move


class HostChoice(Struct, frozen=True):
    key: PeerId
    name: str


class SavedTable(Struct, frozen=True):
    """An unfinished table of this room, which the host may carry on."""

    played_at: float  # Seconds since the epoch.
    totals: tuple[tuple[str, int], ...]  # By name, in seat order.


Stage: TypeAlias = Literal[
    "looking", "asking", "choosing", "connecting", "knocking", "connected", "reconnecting"
]
# What `Quit` would lead to.
Leaving: TypeAlias = Literal[
    "nothing",  # We have no seat.
    "room_closes",  # Nobody else is here, and no hand has been played.
    "table_is_kept",  # Nobody else is here. Any of its players can carry it on with `host`.
    "seat_is_freed",  # In the lobby. Our points come back if we do.
    "bot_takes_seat",  # The seat and its points stay ours.
]


class RoomStatus(Struct, frozen=True):
    """The connection, apart from the game. Comes whenever it changes."""

    room: str
    stage: Stage
    since: float  # `trio.current_time()` when the search began, or the host fell silent.
    search: Search | None = None
    links: tuple[tuple[str, LinkStatus], ...] = ()  # By name: a guest's host, or a host's guests.
    hosts: tuple[HostChoice, ...] = ()  # While choosing.
    saved: SavedTable | None = None  # While asking: answer with `Reopen`.
    missing: tuple[str, ...] = ()  # Too few are left: wait for these people, or `CarryOn`.
    obstacle: Obstacle | None = None  # Why the last try at a link to the host failed.
    leaving: Leaving = "nothing"
    heir: str | None = None  # Who becomes the host if we quit.
    objectors: tuple[str, ...] = ()  # Who has sent `ReplaceHost`.


Update: TypeAlias = Scene | Result | Revised | Refused | Notice | Said | Hinted | RoomStatus
