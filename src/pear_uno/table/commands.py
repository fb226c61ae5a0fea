"""What a front end can ask of a session. One that is not carried out comes back as `Refused`."""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from pear_uno.bots.levels import Level
from pear_uno.fsm.moves import Move
from pear_uno.fsm.rules import Rules, SeatNumber

Stamp: TypeAlias = tuple[int, int]
Reaction: TypeAlias = Literal["nice", "ouch", "haha", "wow", "sorry", "gg"]
REACTIONS: tuple[Reaction, ...] = get_args(Reaction)


class _Command(Struct, frozen=True):
    pass


class Act(_Command, frozen=True):
    """A turn action sent during the UNO window is held until the window lets it through."""

    seat: SeatNumber
    move: Move
    stamp: Stamp | None  # `Scene.stamp` of what the player saw. None: whatever is current.


class Deal(_Command, frozen=True):
    pass


class Say(_Command, frozen=True):
    text: str
    seat: SeatNumber | None = None  # Who speaks, in hot-seat.


class Quit(_Command, frozen=True):
    """Say goodbye and end the session. Cancelling it instead is like a crash: the seat waits."""


# Offline only.


class Pause(_Command, frozen=True):
    on: bool


class GoOn(_Command, frozen=True):
    """At an untimed table, lets the bots act in the UNO window that is open."""


class SkipAhead(_Command, frozen=True):
    """The bots make no pauses until a person can play. The UNO window keeps its time."""


class SetPace(_Command, frozen=True):
    thinking: float  # The bots take this many times as long over a turn.


class HoldBots(_Command, frozen=True):
    """No bot takes a turn for this long from now, so that a person can read. People may move."""

    seconds: float


class Hint(_Command, frozen=True):
    seat: SeatNumber


# The host's, in the lobby.


class AddBot(_Command, frozen=True):
    level: Level | None = None


class Pair(_Command, frozen=True):
    """With teams: makes these two partners, and also the two whom they leave."""

    one: str
    other: str


class SetRules(_Command, frozen=True):
    rules: Rules
    target: int | None


# The host's.


class Regroup(_Command, frozen=True):
    """From the scores back to the lobby, to change rules or seats. Totals stay."""


class SetTimer(_Command, frozen=True):
    seconds: int | None


class Remove(_Command, frozen=True):
    """A bot in the lobby, or a player or watcher for good, or someone who is knocking."""

    name: str


class Admit(_Command, frozen=True):
    name: str


class MakeRoom(_Command, frozen=True):
    """Between hands at a full `pear` table: switch to classic, and seat a knocker or a watcher."""

    name: str


class ListRoom(_Command, frozen=True):
    """Tell the LAN the room's name, for as long as we are its host."""

    on: bool


class EndEvening(_Command, frozen=True):
    """Ends everyone's session, even in mid-hand. The table is kept as it is."""


class Cover(_Command, frozen=True):
    """Give an idle player's seat to a bot, until they are `Back` or move."""

    name: str


# Anyone's, in a room.


class React(_Command, frozen=True):
    reaction: Reaction


class Nudge(_Command, frozen=True):
    """Remind `Scene.awaited` that the table is waiting for them."""


class Ready(_Command, frozen=True):
    """Between hands. The host deals once all the people are ready."""

    on: bool = True


class Back(_Command, frozen=True):
    pass


class CarryOn(_Command, frozen=True):
    """Answers `RoomStatus.missing`: go on with bots. To wait, send nothing."""


class Choose(_Command, frozen=True):
    """Answers `RoomStatus.hosts`."""

    key: str


class Reopen(_Command, frozen=True):
    """Answers `RoomStatus.saved`."""

    carry_on: bool  # False starts a new table. The saved one is kept either way.


class ReplaceHost(_Command, frozen=True):
    """A guest asks for another host. One is elected once most of the people have asked."""


OfflineCommand: TypeAlias = Pause | GoOn | SkipAhead | SetPace | HoldBots | Hint
TalkCommand: TypeAlias = Say | React | Nudge | Ready
PlayerCommand: TypeAlias = Act | Back | TalkCommand  # What anyone in a room asks of its host.
HostCommand: TypeAlias = (
    Deal
    | AddBot
    | Pair
    | SetRules
    | Regroup
    | SetTimer
    | Remove
    | Admit
    | MakeRoom
    | Cover
    | ListRoom
    | EndEvening
)
Command: TypeAlias = (
    Act
    | TalkCommand
    | Quit
    | OfflineCommand
    | Back
    | CarryOn
    | Choose
    | Reopen
    | ReplaceHost
    | HostCommand
)
