"""What outlasts a hand: the options, who sits where, and the scores. All of it is public.

It is what a save remembers between hands, and all that a guest needs to become the host.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from pear_uno.bots.levels import Level
from pear_uno.fsm.rules import Rules, Seat

SHEET_ROWS = 30
MAX_WATCHERS = 8
MAX_REMOVED = 32
MAX_TARGET = 100_000
TIMER_RANGE = (5, 600)

Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**48)]
Key: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Options(Struct, frozen=True, omit_defaults=True):
    rules: Rules
    target: Annotated[int, Meta(ge=1, le=MAX_TARGET)] | None = None  # Makes it a match.
    level: Level = "normal"  # Of new bots, and of those that cover for people.
    fast: bool = False
    untimed: bool = False  # Offline, with `fast`: a UNO window stays open until `GoOn`.
    turn_timer: Annotated[int, Meta(ge=TIMER_RANGE[0], le=TIMER_RANGE[1])] | None = None


class Player(Struct, frozen=True, omit_defaults=True):
    """A seat, the key that owns it, and who plays it right now are three things."""

    name: str
    score: Count = 0
    level: Level | None = None  # Set if the seat is a bot's own.
    key: Key | None = None  # Set if the seat is a person's, in a room.
    presence: Literal["here", "away", "left"] = "here"
    covered: bool = False  # A bot plays for this person.
    excused: bool = False  # The others chose to carry on without them.

    @property
    def bot(self) -> bool:
        """A bot plays this seat right now."""
        return self.level is not None or self.covered

    @property
    def votes(self) -> bool:
        """Counts towards the majority that a split room needs."""
        return self.key is not None and self.presence != "left" and not self.excused


class SheetRow(Struct, frozen=True, array_like=True):
    hand: Count
    winner: str
    points: Count


class Charter(Struct, frozen=True, omit_defaults=True):
    """What makes a room's table the same table under another host."""

    id: Annotated[bytes, Meta(max_length=8)]
    host: Key
    term: Count = 1
    admitted: Annotated[tuple[Key, ...], Meta(max_length=MAX_WATCHERS)] = ()
    removed: Annotated[tuple[Key, ...], Meta(max_length=MAX_REMOVED)] = ()


class TableState(Struct, frozen=True, omit_defaults=True):
    options: Options
    players: Annotated[tuple[Player, ...], Meta(min_length=1, max_length=10)]
    hand: Count = 0  # Deals so far, abandoned ones included.
    dealer: Seat | None = None
    sheet: Annotated[tuple[SheetRow, ...], Meta(max_length=SHEET_ROWS)] = ()
    abandoned: Count = 0
    charter: Charter | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def room(self) -> Charter:
        """The charter, for code that runs only in rooms."""
        assert self.charter
        return self.charter

    @property
    def removed(self) -> tuple[Key, ...]:
        return self.room.removed

    @property
    def scored(self) -> bool:
        """The latest deal has been played out and banked."""
        return bool(self.sheet) and self.sheet[-1].hand == self.hand

    @property
    def champion(self) -> str | None:
        """Who has won the match."""
        best, target = max(self.players, key=lambda player: player.score), self.options.target
        return best.name if target and best.score >= target else None

    def seat_of(self, key: str) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.key == key), None)

    def with_player(self, seat: Seat, **changes: object) -> "TableState":
        players = list(self.players)
        players[seat] = replace(players[seat], **changes)
        return replace(self, players=tuple(players))

    def with_options(self, **changes: object) -> "TableState":
        return replace(self, options=replace(self.options, **changes))

    def banked(self, winner: Seat, points: int) -> "TableState":
        player = self.players[winner]
        sheet = (*self.sheet, SheetRow(self.hand, player.name, points))[-SHEET_ROWS:]
        return replace(self.with_player(winner, score=player.score + points), sheet=sheet)

    def for_next_hand(self, first_dealer: Seat) -> "TableState":
        """The deal rotates, and a won match starts again from nothing."""
        dealer = first_dealer if self.dealer is None else (self.dealer + 1) % len(self.players)
        state = replace(self, hand=self.hand + 1, dealer=dealer)
        if not self.champion:
            return state
        players = tuple(replace(player, score=0) for player in self.players)
        return replace(state, players=players, sheet=())
