"""This peer's copy of a table: the log, and the term and vote that Raft keeps beside it."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from pear_uno.room.deal.deck_key import shares_needed
from pear_uno.room.presenter import Presenter
from pear_uno.room.reasons import BranchKept, MovesTakenBack
from pear_uno.room.wire import About, Junk
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.deal_secrets import digest
from pear_uno.table.log.entries import Entry, Summary
from pear_uno.table.log.fold import InvalidEntry
from pear_uno.table.log.history import History, short_key
from pear_uno.table.log.log import Log, state_after
from pear_uno.table.log.state import Player, TableState
from pear_uno.table.saves import store
from pear_uno.table.saves.format import FORMAT, PeerState
from pear_uno.text import shown_path

# Terms have an upper limit. A peer that could jump to it would leave none for later elections.
MAX_TERMS_MISSED = 1_000_000


def is_majority(state: TableState, side: Collection[PeerId]) -> bool:
    return 2 * sum(voter in side for voter in state.voters) > len(state.voters)


def absent_voters(state: TableState, side: Collection[PeerId]) -> tuple[str, ...]:
    """By name."""
    people = (
        state.person(voter) or Player(short_key(voter))
        for voter in state.voters
        if voter not in side
    )
    return tuple(person.name for person in people)


class Replica:
    def __init__(self, log: Log, stored: PeerState, me: PeerId, presenter: Presenter) -> None:
        self.log = log
        self.table = log.save.began.table
        self.deck_key = stored.deck_key
        self.quit = False
        self.opener = False  # Our player chose to carry this table on, and it has no host yet.
        self.yields_to_old_tables = True  # False if our player asked for a new one.
        self._term, self._voted_for = stored.term, stored.voted_for
        self._stored = stored
        self._me = me
        self._presenter = presenter

    @property
    def state(self) -> TableState:
        return self.log.state

    @property
    def history(self) -> History:
        return self.log.history

    @property
    def term(self) -> int:
        return max(self._term, self.history.term)

    def about(self, index: int) -> About:
        state = self.state
        return About(
            table=self.table,
            term=self.term,
            era=self.history.era.id,
            index=index,
            people=tuple(short_key(player.key) for player in state.players if player.key),
            dealt=state.hand > 0,
        )

    # Terms and votes

    def see_term(self, term: int) -> None:
        if term > self.term + MAX_TERMS_MISSED:
            raise Junk("an impossible term")
        if term > self.term:
            self._term, self._voted_for = term, None
            self._presenter.changed.notify()

    def vote(self, term: int, candidate: PeerId) -> bool:
        """At most one candidate gets our vote in a term. `persist` before telling them."""
        self.see_term(term)
        if (
            term < self.term
            or term == self.history.term
            or self._voted_for not in (None, candidate)
        ):
            return False
        self._voted_for = candidate
        return True

    @property
    def key_to_store(self) -> bytes | None:
        """The deck's key goes to disk only where it cannot be shared."""
        state = self.state
        unshared = state.deal.box and len(state.deal.shares) < shares_needed(state.voters)
        return (
            self.deck_key if state.in_hand and (unshared or state.voters == (self._me,)) else None
        )

    async def persist(self, whole_key: bool = False) -> None:
        """Returns when the log, the term, the vote and any key to store are on the disk."""
        key = self.deck_key if whole_key else self.key_to_store
        wanted = PeerState(FORMAT, self._term, self._voted_for, key, self.quit)
        if wanted != self._stored:
            self._stored = wanted
            self.log.save.set_peer_state(wanted)
        await self.log.sync()

    # Taking entries from another peer

    def is_behind(self, entries: Sequence[Entry]) -> bool:
        return bool(entries) and checked_state(entries).history.prevails_over(self.history)

    def adopt(self, entries: Sequence[Entry]) -> None:
        """Makes our log the same as the one that these entries end. Raises `Junk`."""
        ours = self.history
        try:
            if entries and isinstance(entries[0].change, Summary):
                theirs = checked_state(entries).history
                if ours.fork(theirs).index < ours.index or entries[0].index > ours.index + 1:
                    self._give_way_to(theirs)
                    self.log.replace(entries)
                    return
            self.log.extend([entry for entry in entries if entry.index > ours.index])
        except InvalidEntry:
            raise Junk("an impossible entry") from None
        finally:
            self._presenter.changed.notify()

    def _give_way_to(self, theirs: History) -> None:
        ours = self.history
        fork = ours.fork(theirs)
        if not ours.played_after(fork):
            return
        if ours.is_branch_of(theirs):
            # Everyone from this branch makes the same id, so that they can play on together.
            began = replace(self.log.save.began, table=digest((self.table, ours.era.id))[:8])
            path = store.new_path(began, self._me)
            if self.log.save.copy_to(path, began):
                self._presenter.warn(BranchKept(shown_path(path)))
        elif ours.moves > fork.moves:
            self._presenter.warn(MovesTakenBack(ours.moves - fork.moves))


def checked_state(entries: Sequence[Entry]) -> TableState:
    try:
        state = state_after(entries)
    except InvalidEntry:
        raise Junk("an impossible entry") from None
    if state.room is None:
        raise Junk("an offline table")
    return state
