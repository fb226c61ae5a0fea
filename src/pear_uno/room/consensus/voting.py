"""Majorities, and the rules of Raft's election (Ongaro and Ousterhout, 2014, sections 5.2, 5.4)."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from pear_uno.table.log.history import History, short_key
from pear_uno.table.log.state import Key, TableState

# A peer that could jump to the highest term there is would leave none for later elections.
MAX_TERMS_MISSED = 2**16
MAX_TERM = 2**35


def is_majority(state: TableState, side: Collection[Key]) -> bool:
    return 2 * sum(voter in side for voter in state.voters) > len(state.voters)


def absent_voters(state: TableState, side: Collection[Key]) -> tuple[str, ...]:
    """By name."""
    absent = ((voter, state.person(voter)) for voter in state.voters if voter not in side)
    return tuple(person.name if person else short_key(voter) for voter, person in absent)


def is_fit_to_host(candidate: Key, theirs: History, ours: TableState) -> bool:
    """Only seated people stand, and nobody is elected with a log that is behind a voter's."""
    return candidate in ours.peers and theirs.rank() >= ours.history.rank()


def voter_changes(state: TableState, present: Collection[Key]) -> Iterator[tuple[Key, ...]]:
    """The voters should be the seated peers who have not quit. Gives each step towards that.

    A step adds or removes one voter, so that any two majorities share one (Ongaro's thesis,
    section 4.1). Someone is added only while `present`, since their acknowledgement may be needed.
    """
    voters = state.voters
    staying = [
        who.key for who in state.players if who.key in state.peers and who.presence != "left"
    ]
    for key in staying:
        if key and key not in voters and key in present:
            yield (*voters, key)
    for key in voters:
        if key not in staying and key != state.host:
            yield tuple(other for other in voters if other != key)


class Ballot(Struct, frozen=True):
    """The latest term that a peer knows of, and who has its vote in that term."""

    term: int = 0
    voted_for: Key | None = None

    def seeing(self, term: int) -> "Ballot":
        return Ballot(term) if self.term < term and self._is_possible(term) else self

    def cast(self, term: int, candidate: Key) -> "Ballot | None":
        """None if the term is over, or our vote in it is another's."""
        is_free = self.term < term or (self.term == term and self.voted_for == candidate)
        return Ballot(term, candidate) if is_free and self._is_possible(term) else None

    def _is_possible(self, term: int) -> bool:
        return term <= min(self.term + MAX_TERMS_MISSED, MAX_TERM)
