"""How two copies of a log are compared without sending either one.

Each host writes one stretch of the log, its era, under a random id. Nobody else ever writes in
that era, so two logs that share an era are equal up to where the first of them leaves it. The list
of eras therefore tells exactly where two logs part, even if a full disk made somebody forget a
term or a vote.
"""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

MAX_ERAS = 64
MAX_MOVERS = 32
MAX_PEERS = 10

Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**62)]
Id: TypeAlias = Annotated[bytes, Meta(max_length=8)]
ShortKey: TypeAlias = Annotated[str, Meta(max_length=12)]


def short_key(key: str) -> ShortKey:
    return key[:12]


class Era(Struct, frozen=True, array_like=True):
    id: Id
    number: Count  # How many eras came before it.
    term: Count
    index: Count  # Of its first entry.
    moves: Count  # Made before it.
    branch: bool  # Its host went on without a majority.


class Fork(Struct, frozen=True, order=True):
    """The last point that two logs have in common."""

    index: int
    moves: int


class History(Struct, frozen=True, array_like=True):
    eras: Annotated[tuple[Era, ...], Meta(min_length=1, max_length=MAX_ERAS)]
    index: Count = 0  # Of the last entry.
    moves: Count = 0
    # For each person, what `moves` was after the last move that they made themselves.
    movers: Annotated[dict[ShortKey, Count], Meta(max_length=MAX_MOVERS)] = {}
    result_index: Count = 0  # Of the entry that scored the last result to be shown.
    # For n = 1, 2, ...: the number of the last hand that n or more peers were there to score.
    results: Annotated[tuple[Count, ...], Meta(max_length=MAX_PEERS)] = ()
    # The last term and index before a branch began, for as long as nothing is played in it.
    idle_since: tuple[Count, Count] | None = None

    @property
    def era(self) -> Era:
        return self.eras[-1]

    @property
    def term(self) -> int:
        return self.era.term

    def with_era(self, id: bytes, term: int, branch: bool) -> "History":
        era = Era(id, self.era.number + 1, term, self.index + 1, self.moves, branch)
        idle_since = (self.idle_since or (self.term, self.index)) if branch else None
        return replace(self, eras=(*self.eras, era)[-MAX_ERAS:], idle_since=idle_since)

    def with_move(self) -> "History":
        return replace(self, moves=self.moves + 1, idle_since=None)

    def with_result(self, hand: int, peers: int) -> "History":
        return replace(self, results=(hand,) * peers + self.results[peers:], idle_since=None)

    def end_of(self, era: bytes) -> Fork | None:
        """Where this log leaves that era, if it has it."""
        end = Fork(self.index, self.moves)
        for ours in reversed(self.eras):
            if ours.id == era:
                return end
            end = Fork(ours.index - 1, ours.moves)
        return None

    def holds(self, era: bytes, index: int) -> bool:
        end = self.end_of(era)
        return end is not None and index <= end.index

    def fork(self, other: "History") -> Fork:
        for era in reversed(self.eras):
            if (theirs := other.end_of(era.id)) and (ours := self.end_of(era.id)):
                return min(ours, theirs)
        return Fork(0, 0)

    def prevails_over(self, other: "History") -> bool:
        """Whether this log should replace the other. Of two different logs, exactly one does."""
        fork = self.fork(other)
        if fork.index in (self.index, other.index):
            return self.index > other.index
        if self.is_branch_of(other):
            return self._branch_rank(fork) > other._branch_rank(fork)
        return self._recency() > other._recency()

    def is_branch_of(self, other: "History") -> bool:
        """Whether two logs that have parted are branches, between which terms do not decide.

        They are if either went on without a majority. They also are if the terms would take back
        a result that was shown, which only happens after a disk has lost what it had synced.
        """
        fork = self.fork(other)
        older = min(self, other, key=History._recency)
        branched = self._branched_after(fork) or other._branched_after(fork)
        return branched or older.result_index > fork.index

    def played_after(self, fork: Fork) -> bool:
        return self.moves > fork.moves or self.result_index > fork.index

    def _branched_after(self, fork: Fork) -> bool:
        return any(era.branch and era.index > fork.index for era in self.eras)

    def _recency(self) -> tuple[int, int, bytes]:
        """Raft's test of which log is more up to date. The id only breaks ties."""
        return self.term, self.index, self.era.id

    def _branch_rank(self, fork: Fork) -> tuple[bool, int, int, bool, tuple[int, int, bytes]]:
        people = sum(moved > fork.moves for moved in self.movers.values())
        kept_majority = not self._branched_after(fork)
        return self.played_after(fork), people, self.moves, kept_majority, self._recency()
