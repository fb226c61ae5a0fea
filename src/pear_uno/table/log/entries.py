"""Everything that can be written in a table's log. `fold.py` says what each change does."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from pear_uno.fsm.cards import DeckCard
from pear_uno.fsm.record import Seed, Step
from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.log.deal_secrets import Commitments, Digest, Secrets
from pear_uno.table.log.history import Count, Id
from pear_uno.table.log.state import (
    Ciphertext,
    Gathering,
    Key,
    KeyShares,
    Options,
    Player,
    Points,
    Presence,
    PublicKey,
    TableState,
    Testimonies,
    Voters,
)

Seats: TypeAlias = Annotated[tuple[SeatNumber, ...], Meta(min_length=1, max_length=2)]


class _Change(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Summary(_Change, frozen=True):
    """The whole state so far. One comes before each deal, so a newcomer needs nothing older."""

    state: TableState


# Seats


class Seated(_Change, frozen=True):
    player: Player


class Unseated(_Change, frozen=True):
    seat: SeatNumber


class Paired(_Change, frozen=True):
    one: SeatNumber
    other: SeatNumber


class Arrived(_Change, frozen=True):
    """A seated person is back, and plays their own cards."""

    seat: SeatNumber
    share_key: PublicKey | None  # None for a phone.


class Departed(_Change, frozen=True):
    seat: SeatNumber
    presence: Presence


class Covered(_Change, frozen=True):
    seat: SeatNumber
    covered: bool


class Admitted(_Change, frozen=True):
    key: Key


class Removed(_Change, frozen=True):
    """The key stays out. If it has a seat, that becomes a bot's, since its cards are in play."""

    key: Key


class Listed(_Change, frozen=True):
    """The host has told its LAN the room's name."""


class OptionsSet(_Change, frozen=True):
    options: Options


# Hosts


class Elected(_Change, frozen=True):
    """The first entry of each host."""

    host: Key
    era: Id
    branch: bool = False  # It had no majority, and its player chose to carry on.


class VotersSet(_Change, frozen=True):
    voters: Voters
    shares: KeyShares | None = None  # Logged with the voters, so that any majority has enough.


class HeirNamed(_Change, frozen=True):
    heir: Key


# Evenings


class GatheringSet(_Change, frozen=True):
    gathering: Gathering | None  # None when play goes on.


class EveningEnded(_Change, frozen=True):
    pass


# A hand, in order


class DealBegun(_Change, frozen=True):
    dealer: SeatNumber
    commitment: Digest | None = None


class Committed(_Change, frozen=True):
    commitments: Commitments


class Dealt(_Change, frozen=True):
    """Offline it has the seed itself. In a room it has the box and the shares of its key."""

    seed: Seed | None = None
    top: tuple[DeckCard, ...] = ()
    box: Ciphertext = b""
    shares: KeyShares = {}


class Moved(_Change, frozen=True):
    step: Step


class Scored(_Change, frozen=True):
    winners: Seats
    points: Points


class MatchWon(_Change, frozen=True):
    winners: Seats


class NotStored(_Change, frozen=True):
    """Play goes on without a majority of disks, and the players are told."""


class Revealed(_Change, frozen=True):
    """A majority holds the result, so it is shown, and the deck need be secret no longer."""

    secrets: Secrets | None = None
    testimonies: Testimonies = {}  # In a room. The result counts if most of the peers signed it.


class Cleared(_Change, frozen=True):
    """Back to the lobby. A hand that was not scored is abandoned."""


Change: TypeAlias = (
    Summary
    | Seated
    | Unseated
    | Paired
    | Arrived
    | Departed
    | Covered
    | Admitted
    | Removed
    | Listed
    | OptionsSet
    | Elected
    | VotersSet
    | HeirNamed
    | GatheringSet
    | EveningEnded
    | DealBegun
    | Committed
    | Dealt
    | Moved
    | Scored
    | MatchWon
    | NotStored
    | Revealed
    | Cleared
)


class Entry(Struct, frozen=True, array_like=True):
    term: Count
    index: Count
    change: Change
