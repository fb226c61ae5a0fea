"""One copy of a table's log: its entries since the last summary, and their state."""

from collections.abc import Callable, Sequence

from pear_uno.table.log.entries import Change, DealBegun, Entry, Summary
from pear_uno.table.log.fold import InvalidEntry, fold, fold_all, restore
from pear_uno.table.log.history import History
from pear_uno.table.log.state import TableState


def first_entry(state: TableState) -> Entry:
    return Entry(state.history.term, state.history.index + 1, Summary(state))


def state_after(entries: Sequence[Entry]) -> TableState:
    """For entries that begin with a summary."""
    if not entries:
        raise InvalidEntry
    return fold_all(restore(entries[0]), entries[1:])


class Log:
    """Each method that changes it calls `write` once, so a save keeps all of a change or none."""

    def __init__(self, entries: Sequence[Entry], write: Callable[[Sequence[Entry]], None]) -> None:
        """`entries` have been written already."""
        self.state = state_after(entries)
        self._write = write
        self._entries = list(entries)

    @property
    def history(self) -> History:
        return self.state.history

    def append(self, *changes: Change, term: int | None = None) -> None:
        """Write new entries, as the table's host. A `term` is for a host's first."""
        state = self.state
        written: list[Entry] = []
        for change in changes:
            last = (written or self._entries)[-1].change
            sum_up = isinstance(change, DealBegun) and not isinstance(last, Summary)
            for each in [Summary(state), change] if sum_up else [change]:
                written.append(Entry(term or state.history.term, state.history.index + 1, each))
                state = fold(state, written[-1])
        self._keep(written, state)

    def extend(self, entries: Sequence[Entry]) -> None:
        """Take the next entries from another copy. Raises `InvalidEntry`, and changes nothing."""
        self._keep(entries, fold_all(self.state, entries))

    def replace(self, entries: Sequence[Entry]) -> None:
        """Take another copy's entries, from its last summary on, in place of ours."""
        state = state_after(entries)
        self._entries = []
        self._keep(entries, state)

    def entries_after(self, index: int) -> list[Entry] | None:
        """None if we no longer hold them all."""
        start = index + 1 - self._entries[0].index
        return self._entries[start:] if start >= 0 else None

    def since_last_summary(self) -> list[Entry]:
        return self._entries[_summaries_in(self._entries)[-1] :]

    def _keep(self, entries: Sequence[Entry], state: TableState) -> None:
        if not entries:
            return
        self.state = state
        self._entries += entries
        if _summaries_in(entries):  # The hand before stays, for a guest who missed its end.
            del self._entries[: _summaries_in(self._entries)[-2:][0]]
        self._write(entries)


def _summaries_in(entries: Sequence[Entry]) -> list[int]:
    return [place for place, entry in enumerate(entries) if isinstance(entry.change, Summary)]
