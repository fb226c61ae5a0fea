"""What a log folds into: the options, who sits where, the totals, and the deal on the table.

In a room all of it is public. The cards follow from the deal's seed, which is there only once the
hand is over.
"""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from pear_uno.bots.levels import Level
from pear_uno.fsm.cards import DeckCard
from pear_uno.fsm.record import Record, Seed, Setup, Step
from pear_uno.fsm.rules import Rules, SeatNumber
from pear_uno.table.log.deal_secrets import Commitments, Digest, Secrets
from pear_uno.table.log.history import Count, Era, History, Id, short_key

SHEET_ROWS = 30
MAX_WATCHERS = 8
MAX_REMOVED = 32
MAX_FORMER = 32
MAX_VOTERS = 16  # The most that Shamir's scheme takes. Ten sit, but voters change one at a time.
MAX_TARGET = 100_000
TIMER_RANGE = (5, 600)

Key: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Name: TypeAlias = Annotated[str, Meta(max_length=200)]
Names: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=10)]
PublicKey: TypeAlias = Annotated[bytes, Meta(min_length=32, max_length=32)]
Ciphertext: TypeAlias = Annotated[bytes, Meta(max_length=1024)]
KeyShares: TypeAlias = Annotated[dict[Key, Ciphertext], Meta(max_length=MAX_VOTERS)]
Voters: TypeAlias = Annotated[tuple[Key, ...], Meta(min_length=1, max_length=MAX_VOTERS)]
Signature: TypeAlias = Annotated[bytes, Meta(min_length=64, max_length=64)]
Points: TypeAlias = Annotated[int, Meta(ge=0, le=10_000)]
PeerCount: TypeAlias = Annotated[int, Meta(ge=0, le=10)]
Presence: TypeAlias = Literal["here", "away", "left"]
# A hand is "scored" from its last move until its result is stored and signed. Then it counts.
TableStage: TypeAlias = Literal["lobby", "shuffling", "playing", "scored", "revealed"]
# What an audit can find wrong with a hand.
Finding: TypeAlias = Literal["deck", "left_out", "record", "cards", "move", "totals"]


class Options(Struct, frozen=True, omit_defaults=True):
    rules: Rules
    target: Annotated[int, Meta(ge=1, le=MAX_TARGET)] | None = None  # Makes it a match.
    level: Level = "normal"  # Of new bots, and of those that cover for people.
    fast: bool = False
    untimed: bool = False  # Offline, with `fast`: a UNO window stays open until `GoOn`.
    turn_timer: Annotated[int, Meta(ge=TIMER_RANGE[0], le=TIMER_RANGE[1])] | None = None


class Tally(Struct, frozen=True, array_like=True):
    """One player's record at a table. Unlike their score, it outlasts a match."""

    hands: Count = 0
    won: Count = 0
    points: Count = 0
    matches: Count = 0
    matches_won: Count = 0


class Player(Struct, frozen=True, omit_defaults=True):
    """A seat, the key that owns it, and who plays it right now are three things."""

    name: Name
    score: Count = 0
    level: Level | None = None  # Set if the seat is a bot's own.
    key: Key | None = None  # Set if the seat is a person's, in a room.
    presence: Presence = "here"
    covered: bool = False  # A bot plays for this person.
    share_key: PublicKey | None = None  # Their share of the deck's key is encrypted to it.
    served_by: Key | None = None  # Set if they play from a phone: the peer that serves it.
    tally: Tally = Tally()  # In a room.

    @property
    def peer(self) -> Key | None:
        """The program that shuffles, audits and signs for this person."""
        return self.served_by or self.key

    @property
    def bot(self) -> bool:
        """A bot plays this seat right now."""
        return self.level is not None or self.covered


class SheetRow(Struct, frozen=True, array_like=True):
    hand: Count
    winners: Annotated[Names, Meta(min_length=1)]  # Whoever went out, then their partner.
    points: Count  # For each of them.


class Standing(Struct, frozen=True, array_like=True):
    """The table after one result, as its players sign it."""

    table: Id
    hand: Count
    number: Count = 0  # Of signed results so far, this one included.
    witnesses: Annotated[tuple[Key, ...], Meta(max_length=10)] = ()  # The peers who are there.
    finishers: PeerCount = 0  # How many were there when the hand was scored.
    # Each player's score and tally, by key or by a bot's name.
    totals: Annotated[dict[Name, tuple[Count, Tally]], Meta(max_length=10 + MAX_FORMER)] = {}
    sheet: Id = b""  # A hash of the score sheet and the champions.
    ends_match: bool = False

    def is_majority(self, peers: int) -> bool:
        return 2 * peers > len(self.witnesses)


class Testimony(Struct, frozen=True, array_like=True):
    """One peer's signature on a standing, or on its objection to it."""

    signature: Signature
    objection: Finding | None = None


Testimonies: TypeAlias = Annotated[dict[Key, Testimony], Meta(max_length=10)]


class SignedResult(Struct, frozen=True, array_like=True):
    standing: Standing
    signatures: Annotated[dict[Key, Signature], Meta(max_length=10)]

    @property
    def peers(self) -> int:
        """How many it ranks for: all who finished the hand, if most of them have signed.

        A host may be lost just after it showed a result. The others then sign that result again,
        and must not rank below it for being one fewer.
        """
        signers = len(self.signatures)
        return max(signers, min(self.standing.finishers, 2 * signers - 1))


class DealState(Struct, frozen=True, omit_defaults=True):
    steps: tuple[Step, ...] = ()
    seed: Seed | None = None  # Offline from the start; in a room once the hand is revealed.
    top: tuple[DeckCard, ...] = ()  # A deck chosen with --deck.
    winners: Annotated[tuple[SeatNumber, ...], Meta(max_length=2)] = ()  # Once it is scored.
    points: Points = 0
    ends_match: bool = False
    finishers: PeerCount = 0  # The peers who were there then.
    scored_in: Id = b""  # The era of the host that scored it.
    # In a room.
    commitment: Digest | None = None  # The host's. It also tells one deal from another.
    commitments: Commitments | None = None  # The guests', once they are fixed.
    box: Ciphertext = b""  # The secrets, encrypted with the deck's key.
    shares: KeyShares = {}  # Of that key, each encrypted to one voter.
    secrets: Secrets | None = None
    objections: Testimonies = {}
    void: bool = False  # Too few signed the result, so it scores nothing.
    unstored: bool = False  # Too few disks took the result for it to outlast a crash.


class Gathering(Struct, frozen=True, omit_defaults=True):
    """An old table is open again, and shows a lobby until play goes on."""

    after_crash: bool = False  # Its last host neither quit nor ended the evening.
    deck_is_open: bool = False  # The host can go on with the cards of the unfinished hand.


class RoomState(Struct, frozen=True, omit_defaults=True):
    host: Key | None
    voters: Voters
    heir: Key | None = None  # Named by a host that quit.
    admitted: Annotated[tuple[Key, ...], Meta(max_length=MAX_WATCHERS)] = ()  # To watch.
    removed: Annotated[tuple[Key, ...], Meta(max_length=MAX_REMOVED)] = ()
    listed: bool = False  # The room's name has been told to a LAN, and is no secret any more.
    id: Id = b""  # What signatures call this table. Empty if it is older than they are.
    signed: Annotated[tuple[SignedResult, ...], Meta(max_length=10)] = ()  # See `signatures.py`.
    gathering: Gathering | None = None
    ended: bool = False  # The host has ended the evening.


class TableState(Struct, frozen=True, omit_defaults=True):
    options: Options
    players: Annotated[tuple[Player, ...], Meta(min_length=1, max_length=10)]
    room: RoomState | None = None
    history: History = History((Era(b"", 0, 0, 1, 0, branch=False),))
    stage: TableStage = "lobby"
    deal: DealState = DealState()
    hand: Count = 0  # Deals so far, abandoned ones included.
    abandoned: Count = 0
    dealer: SeatNumber | None = None
    sheet: Annotated[tuple[SheetRow, ...], Meta(max_length=SHEET_ROWS)] = ()
    champions: Names = ()  # Who won the match. The next deal starts a new one.
    pairs: Annotated[tuple[tuple[Name, Name], ...], Meta(max_length=5)] = ()  # See `pairs.py`.
    # People who gave up their seat. Their points are still theirs if they sit down again.
    former: Annotated[tuple[Player, ...], Meta(max_length=MAX_FORMER)] = ()
    tallied_from: Count = 0  # The first hand in the players' tallies. 0 while there is none.

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(player.score for player in self.players)

    @property
    def champion(self) -> str | None:
        return next(iter(self.champions), None)

    @property
    def host(self) -> Key | None:
        return self.room.host if self.room else None

    @property
    def voters(self) -> tuple[Key, ...]:
        return self.room.voters if self.room else ()

    @property
    def admitted(self) -> tuple[Key, ...]:
        return self.room.admitted if self.room else ()

    @property
    def removed(self) -> tuple[Key, ...]:
        return self.room.removed if self.room else ()

    @property
    def peers(self) -> tuple[Key, ...]:
        """The seated people who are not on a phone."""
        return tuple(who.key for who in self.players if who.key and not who.served_by)

    @property
    def peers_here(self) -> tuple[Key, ...]:
        """The programs of the seated people who are here."""
        here = (who.peer for who in self.players if who.peer and who.presence == "here")
        return tuple(dict.fromkeys(here))

    @property
    def signed(self) -> tuple[SignedResult, ...]:
        return self.room.signed if self.room else ()

    @property
    def is_unsigned(self) -> bool:
        """Its totals are taken as they stand: it is offline, or from before results were signed."""
        return not (self.room and (self.room.id or self.room.signed))

    @property
    def standing(self) -> Standing | None:
        """The last one that was signed, unless a new match has begun since."""
        last = self.signed[-1].standing if self.signed else None
        return None if last and last.ends_match and self.hand > last.hand else last

    @property
    def gathering(self) -> Gathering | None:
        return self.room.gathering if self.room else None

    @property
    def in_hand(self) -> bool:
        return self.stage not in ("lobby", "revealed")

    @property
    def can_deal(self) -> bool:
        """The rules take this number of players."""
        return len(self.players) in self.options.rules.player_counts

    def side_of(self, seat: SeatNumber) -> tuple[SeatNumber, ...]:
        """This seat, and with teams its partner."""
        return self.options.rules.side_of(seat, len(self.players))

    def seat_of(self, key: str | None) -> SeatNumber | None:
        seats = (seat for seat, player in enumerate(self.players) if key and player.key == key)
        return next(seats, None)

    def seats_of(self, peer: str) -> tuple[SeatNumber, ...]:
        """That of the peer's own player, and those of its phones."""
        return tuple(seat for seat, player in enumerate(self.players) if player.peer == peer)

    def person(self, key: str) -> Player | None:
        """Whoever sits or once sat here with this key."""
        return next((who for who in (*self.players, *self.former) if who.key == key), None)

    def names_of(self, keys: Iterable[str]) -> tuple[str, ...]:
        return tuple(person.name for person in map(self.person, keys) if person)

    def name_of_peer(self, peer: str) -> str:
        """That of its own player, or else of one of its phones."""
        people = (self.person(peer), *(who for who in self.players if who.peer == peer))
        return next((person.name for person in people if person), short_key(peer))

    def as_shown(self) -> "TableState":
        """A table that is gathering is a lobby, even if a hand at it is unfinished."""
        return replace(self, stage="lobby") if self.gathering else self

    def without_seed(self) -> "TableState":
        """For a front end, which must not be able to work out anybody else's cards."""
        return replace(self, deal=replace(self.deal, seed=None, top=(), secrets=None))

    def record(self, seed: bytes) -> Record:
        """The hand on the table, so far."""
        setup = Setup(self.options.rules, self.names, self.dealer or 0, seed, self.deal.top)
        return Record(setup, self.deal.steps)
