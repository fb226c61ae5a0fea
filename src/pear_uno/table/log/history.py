"""How two copies of a log are compared without sending either one.

Each host writes one stretch of the log, its era, under a random id. Nobody else ever writes in
that era, so two logs that share an era are equal up to where the first of them leaves it. The list
of eras therefore tells exactly where two logs part, even if a full disk made somebody forget a
term or a vote. Which of two logs is kept is decided by `History.rank`.
"""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

MAX_ERAS = 64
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


class Company(Struct, frozen=True):
    """Who is at a log's table right now: its host and the seated peers who follow it."""

    peers: int = 0
    is_playing: bool = False  # They have dealt, and are neither paused nor gathering.


NOBODY = Company()
Rank: TypeAlias = tuple[tuple[tuple[int, bool], ...], tuple[int, int], int, int, bytes, int]


class History(Struct, frozen=True, array_like=True):
    eras: Annotated[tuple[Era, ...], Meta(min_length=1, max_length=MAX_ERAS)]
    index: Count = 0  # Of the last entry.
    moves: Count = 0
    result_index: Count = 0  # Of the entry that showed the last result.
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
        results = (hand,) * peers + self.results[peers:]
        return replace(self, results=results, result_index=self.index + 1, idle_since=None)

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

    def rank(self, company: Company = NOBODY) -> Rank:
        """Of two logs, the one that ranks higher replaces the other. It is a total order.

        What the most people did counts first: their last result, then their playing on right now.
        Ties are broken as Raft does, by term and index. A branch in which nothing has been played
        adds nothing to those, so a table that is only reopened gives way to any later copy.
        """
        results = (*self.results, *[0] * MAX_PEERS)
        playing = company.peers if company.is_playing else 0
        by_peers = tuple((results[n - 1], playing >= n) for n in range(MAX_PEERS, 0, -1))
        recency = self.idle_since or (self.term, self.index)
        return by_peers, recency, company.peers, self.era.number, self.era.id, self.index
