"""Reading a save of any format: the table as it is now, and the hands that were played at it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pear_uno.errors import Failure, Refusal
from pear_uno.fsm.record import Record
from pear_uno.table.log.entries import Entry, Revealed, Summary
from pear_uno.table.log.fold import InvalidEntry, fold, restore
from pear_uno.table.log.log import first_entry, state_after
from pear_uno.table.log.state import TableState
from pear_uno.table.reasons import SaveBreaksRules
from pear_uno.table.saves.folder import read_peer_state
from pear_uno.table.saves.format import FORMAT, Began, PeerState, SaveLines
from pear_uno.table.saves.format_1 import OldSave
from pear_uno.table.table import restore_game
from pear_uno.table.updates import SavedTable
from pear_uno.text import shown_path

_HEAD = 8192  # Enough for a file's first two lines.
_SUMMARY = b'["summary",'  # A player's text cannot hold this, since JSON escapes its quotes.


@dataclass(frozen=True)
class FinishedHand:
    number: int
    record: Record
    in_match: bool  # Points mattered, so good play was not only about going out.


@dataclass(frozen=True)
class SavedGame:
    path: Path
    format: int
    began: Began
    entries: list[Entry]  # From the last summary on.
    state: TableState
    peer: PeerState
    played_at: float

    @property
    def unfinished(self) -> bool:
        """Totals run on until a match is won. Offline with no match, each hand stands alone."""
        state = self.state
        if state.in_hand:
            return True
        return bool(state.hand and (state.room or state.options.target) and not state.champions)

    @property
    def summary(self) -> SavedTable:
        totals = tuple((player.name, player.score) for player in self.state.players)
        return SavedTable(self.played_at, totals)


def read_began(path: Path) -> Began | None:
    """Quick, for looking through a folder."""
    lines = SaveLines(path, _HEAD)
    if lines.version == 1:
        return OldSave(SaveLines(path)).began
    return next(lines.values(Began, 1), None)


def read_save(path: Path) -> SavedGame | None:
    """None if the file was cut short before it held a table."""
    lines = SaveLines(path)
    if lines.version == 1:
        old = OldSave(lines)
        began, peer = old.began, PeerState(FORMAT, quit=old.quit)
        entries = [first_entry(state) for state in old.states[-1:]]
    else:
        began, peer = next(lines.values(Began, 1), None), read_peer_state(path)
        entries = _since_last_summary(lines)
    if not (began and entries):
        return None
    with checking_rules(path):
        state = state_after(entries)
        if bool(state.room) == (began.kind == "offline") or not (state.room or began.seed):
            raise InvalidEntry
    return SavedGame(path, lines.version, began, entries, state, peer, path.stat().st_mtime)


def scored_states(path: Path) -> list[TableState]:
    """The table as it was when each result was shown, oldest first."""
    lines = SaveLines(path)
    with checking_rules(path):
        if lines.version == 1:
            states = [restore(first_entry(state)) for state in OldSave(lines).states]
            return [state for state in states if state.stage == "revealed"]
        return _scored_states(entry for line in lines.values(list[Entry], 2) for entry in line)


def read_finished_hands(path: Path) -> list[FinishedHand]:
    with checking_rules(path):
        return [
            FinishedHand(state.hand, restore_game(state).record, bool(state.options.target))
            for state in scored_states(path)
        ]


@contextmanager
def checking_rules(path: Path) -> Iterator[None]:
    try:
        yield
    except (InvalidEntry, Refusal):
        raise Failure(SaveBreaksRules(shown_path(path))) from None


def _since_last_summary(lines: SaveLines) -> list[Entry]:
    numbers = range(len(lines.lines) - 1, 1, -1)
    start = next((number for number in numbers if _SUMMARY in lines.lines[number]), 2)
    entries = [entry for line in lines.values(list[Entry], start) for entry in line]
    summaries = [place for place, entry in enumerate(entries) if isinstance(entry.change, Summary)]
    return entries[summaries[-1] if summaries else 0 :]


def _scored_states(entries: Iterator[Entry]) -> list[TableState]:
    scored: list[TableState] = []
    state: TableState | None = None
    for entry in entries:
        if state and not isinstance(entry.change, Summary):
            state = fold(state, entry)
        else:
            before, state = state, restore(entry)
            if before:  # If this summary is another copy's, what it took back no longer counts.
                fork = before.history.fork(state.history)
                scored = [old for old in scored if not 0 < fork.index < old.history.index]
        if isinstance(entry.change, Revealed | Summary) and state.stage == "revealed":
            scored.append(state)
    return scored
