"""What a session tells its front end. All text in it is already clean."""

from typing import Literal, TypeAlias

from msgspec import Struct

from pear_uno.bots.advice.why import Why
from pear_uno.errors import Reason
from pear_uno.fsm.events import Event
from pear_uno.fsm.game import Phase
from pear_uno.fsm.moves import Move
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.swarm.status import LinkStatus, Obstacle, PeerId, Search
from pear_uno.table.commands import Reaction, Stamp
from pear_uno.table.log.state import Player, TableState

RECENT_EVENTS = 16
NUDGE_AFTER = 10.0  # Seconds since the last move, and since the last nudge.

Verdict: TypeAlias = Literal["verified", "unaudited", "failed"]


class Scene(Struct, frozen=True):
    """All that one person may see of the table. A whole new one follows every change."""

    seq: int
    phase: Phase
    state: TableState
    seat: SeatNumber | None  # None for a watcher.
    view: View | None = None  # None before the cards are out. A watcher gets the public one.
    events: tuple[Event, ...] = ()  # The last `RECENT_EVENTS`, oldest first.
    told: int = 0  # Events in this hand so far, which shows how many of `events` are new.
    countdown: float | None = None  # Until a bot takes the turn.
    paused: bool = False
    watchers: tuple[str, ...] = ()
    knocking: tuple[str, ...] = ()  # Waiting for the host to `Admit` or `Remove` them.
    check_words: dict[str, str] = {}  # Of each of those. Their own screen shows the same.
    ready: tuple[SeatNumber, ...] = ()  # Who has sent `Ready` for the next deal.

    @property
    def players(self) -> tuple[Player, ...]:
        return self.state.players

    @property
    def stamp(self) -> Stamp:
        return self.state.hand, self.view.actions if self.view else 0

    @property
    def steps(self) -> int:
        """Moves in this hand so far."""
        return len(self.state.deal.steps)

    @property
    def covered_moves(self) -> tuple[int, ...]:
        """By seat: the moves that a bot made for a person in this hand."""
        covered = [step.seat for step in self.state.deal.steps if step.covered]
        return tuple(map(covered.count, range(len(self.players)))) if self.view else ()

    @property
    def absent(self) -> tuple[SeatNumber, ...]:
        """In the lobby of an old table: who has not come. A new deal leaves them out."""
        seats = enumerate(self.players) if self.state.gathering else ()
        return tuple(seat for seat, player in seats if player.presence != "here")

    @property
    def unfinished_hand(self) -> Literal["same_cards", "new_deal"] | None:
        """In the lobby of an old table that was left in mid-hand: what `Deal` would bring."""
        if not (self.state.gathering and self.state.deal.box):
            return None
        return "same_cards" if self.state.gathering.deck_is_open else "new_deal"

    @property
    def awaited(self) -> tuple[SeatNumber, ...]:
        """The people whom the table waits for: the one on turn, or those who are not ready."""
        turn = self.view.turn if self.view else None
        return tuple(
            seat
            for seat, player in enumerate(self.players)
            if not (player.bot or seat in self.absent)
            and (seat == turn if self.state.in_hand else seat not in self.ready)
        )

    @property
    def to_nudge(self) -> tuple[SeatNumber, ...]:
        """Only a player who is not holding up the table may nudge those who are."""
        may = self.seat is not None and not self.paused and self.seat not in self.awaited
        return tuple(seat for seat in self.awaited if may and self.players[seat].presence == "here")

    @property
    def in_room(self) -> bool:
        return self.state.room is not None

    @property
    def host(self) -> SeatNumber | None:
        return self.state.seat_of(self.state.host)

    @property
    def in_charge(self) -> bool:
        """This person deals: they play offline, or are the host."""
        return not self.in_room or (self.seat is not None and self.seat == self.host)


class Result(Struct, frozen=True):
    """Follows a hand's last scene."""

    winner: str
    points: int
    champion: str | None = None  # The match is won.
    audit: Verdict | None = None  # None offline.
    reason: Reason | None = None  # Why it is not verified.
    partner: str | None = None  # The winner's, who scores the same.
    places: tuple[str, ...] = ()  # From first to last, under that house rule.
    void: bool = False  # Too few of the players signed it, so it scores nothing.

    @property
    def winners(self) -> tuple[str, ...]:
        return (self.winner, self.partner) if self.partner else (self.winner,)


def result_of(scene: Scene) -> Result | None:
    outcome = scene.view.outcome if scene.view else None
    if outcome is None:
        return None
    state = scene.state
    return Result(
        winner=state.names[outcome.winner],
        points=0 if state.deal.void else outcome.points,
        champion=state.champion,
        partner=None if outcome.partner is None else state.names[outcome.partner],
        places=tuple(state.names[seat] for seat in outcome.places),
        void=state.deal.void,
    )


class Revised(Struct, frozen=True):
    """A late word from another guest turned the last result's audit to failed."""

    result: Result


class Ended(Struct, frozen=True):
    """The host has ended the evening. It is the last update, and the session then returns."""

    host: str
    totals: tuple[tuple[str, int], ...]  # By name, in seat order.
    in_hand: bool  # A hand is left unfinished, to go on next time.


class Refused(Struct, frozen=True):
    reason: Reason


class Notice(Struct, frozen=True):
    reason: Reason
    warning: bool = False


class Said(Struct, frozen=True):
    name: str
    text: str


class Reacted(Struct, frozen=True):
    name: str
    reaction: Reaction


class Nudged(Struct, frozen=True):
    name: str  # Who did it.
    targets: tuple[str, ...]


Talk: TypeAlias = Said | Reacted | Nudged


class Hinted(Struct, frozen=True):
    seat: SeatNumber  # Who asked.
    move: Move
    why: Why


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
    "table_is_kept",  # Nobody is playing at it. Any of its players can carry it on with `host`.
    "seat_is_freed",  # In the lobby. Our points come back if we do.
    "bot_takes_seat",  # The seat and its points stay ours.
]


def leaving_a_seat(state: TableState) -> Leaving:
    """At a table where others stay."""
    if state.gathering:
        return "table_is_kept"
    return "seat_is_freed" if state.stage == "lobby" else "bot_takes_seat"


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
    on_our_phones: tuple[str, ...] = ()  # Who plays through this program, and would leave with us.
    objectors: tuple[str, ...] = ()  # Who has sent `ReplaceHost`.
    table_is_full: bool = False  # While knocking: the host has no seat to give.
    host: str = ""  # While knocking: whose table it is.
    check_words: str = ""  # While knocking: the host is shown the same.
    has_played_here: bool = False  # While looking: we have a save of one of the room's tables.
    room_id: bytes = b""  # Tells this room from others of its name. Empty with no password.
    listed: bool = False  # We are telling the LAN the room's name.


Update: TypeAlias = Scene | Result | Revised | Ended | Refused | Notice | Talk | Hinted | RoomStatus
