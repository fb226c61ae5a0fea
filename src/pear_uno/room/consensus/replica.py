"""This peer's copy of a table: the log, and the term and vote that Raft keeps beside it."""

from collections.abc import Sequence

from pear_uno.room.consensus.voting import Ballot
from pear_uno.room.deal.deck_key import shares_needed
from pear_uno.table.log.entries import Entry, Summary
from pear_uno.table.log.fold import fold_all
from pear_uno.table.log.history import History
from pear_uno.table.log.log import Log, state_after
from pear_uno.table.log.state import Key, TableState
from pear_uno.table.saves.format import FORMAT, PeerState
from pear_uno.table.saves.store import Save


class Replica:
    def __init__(self, entries: Sequence[Entry], save: Save, stored: PeerState, me: Key) -> None:
        """`save` holds the entries and `stored` already."""
        self.log = Log(entries, save.write)
        self.save = save
        self.table = save.table
        self.deck_key = stored.deck_key
        self.quit = False
        # A host's entries did not fit ours. An earlier host may have given us false ones.
        self.is_doubted = False
        self._ballot = Ballot(stored.term, stored.voted_for)
        self._stored = stored
        self._me = me

    @property
    def state(self) -> TableState:
        return self.log.state

    @property
    def history(self) -> History:
        return self.log.history

    # Terms and votes

    @property
    def term(self) -> int:
        return max(self._ballot.term, self.history.term)

    def see_term(self, term: int) -> None:
        self._ballot = self._current_ballot().seeing(term)

    def vote(self, term: int, candidate: Key) -> bool:
        """`persist` before telling the candidate."""
        ballot = self._current_ballot().cast(term, candidate)
        self._ballot = ballot or self._ballot
        return ballot is not None

    def _current_ballot(self) -> Ballot:
        """A term that has had its host needs no more votes."""
        term = self.history.term
        return self._ballot if self._ballot.term > term else Ballot(term)

    # The disk

    @property
    def key_to_store(self) -> bytes | None:
        """The deck's key goes to disk only where it cannot be shared."""
        state = self.state
        unshared = state.deal.box and len(state.deal.shares) < shares_needed(state.voters)
        is_alone = state.voters == (self._me,)
        return self.deck_key if state.in_hand and (unshared or is_alone) else None

    async def persist(self, whole_key: bool = False) -> bool:
        """Whether the log, the term, the vote and any key to store are now on the disk."""
        key = self.deck_key if whole_key else self.key_to_store
        wanted = PeerState(FORMAT, self._ballot.term, self._ballot.voted_for, key, self.quit)
        if wanted != self._stored:
            self._stored = wanted
            self.save.set_peer_state(wanted)
        return await self.save.sync()

    # Another peer's entries, which begin with a summary or follow on from ours

    def state_with(self, entries: Sequence[Entry]) -> TableState:
        """Raises `InvalidEntry`."""
        if self._replace_ours(entries):
            return state_after(entries)
        return fold_all(self.state, self._beyond_ours(entries))

    def adopt(self, entries: Sequence[Entry]) -> None:
        if self._replace_ours(entries):
            self.log.replace(entries)
        else:
            self.log.extend(self._beyond_ours(entries))
        self.is_doubted = False

    def _replace_ours(self, entries: Sequence[Entry]) -> bool:
        if not (entries and isinstance(entries[0].change, Summary)):
            return False
        ours, theirs = self.history, state_after(entries).history
        follow_on = ours.fork(theirs).index == ours.index >= entries[0].index - 1
        return self.is_doubted or not follow_on

    def _beyond_ours(self, entries: Sequence[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.index > self.history.index]
