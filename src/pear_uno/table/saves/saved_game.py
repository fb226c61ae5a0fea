"""Reading a save: the table as it is now, and the hands that were played at it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pear_uno.errors import Failure, Reason, Refusal
from pear_uno.fsm.record import Record
from pear_uno.table.log.entries import Entry, Summary
from pear_uno.table.log.fold import InvalidEntry, fold, restore
from pear_uno.table.log.log import state_after
from pear_uno.table.log.state import TableState
from pear_uno.table.reasons import SaveBreaksRules, SaveEndsEarly
from pear_uno.table.saves.folder import Header, last_time, read_peer_state
from pear_uno.table.saves.format import (
    FORMAT,
    SUMMARY,
    Began,
    PeerState,
    SaveLines,
    decode_line,
    encode_head,
)
from pear_uno.text import shown_path

if TYPE_CHECKING:
    from pear_uno.table.updates import SavedTable


@dataclass(frozen=True)
class FinishedHand:
    number: int
    path: Path
    lines: Sequence[bytes]  # From the one with the summary before its deal, to its result.

    @cached_property
    def record(self) -> Record:
        """Made only when it is wanted, as a table may have thousands. Raises `Failure`."""
        from pear_uno.table.table import restore_game  # Slow to import, and the lists need none.

        with checking_rules(self.path):
            decoded = (decode_line(line, list[Entry]) for line in self.lines)
            state: TableState | None = None
            for entry in (entry for found in decoded if found for entry in found[0]):
                if isinstance(entry.change, Summary):
                    state = restore(entry)
                elif state:
                    state = fold(state, entry)
                if state and (state.hand, state.stage) == (self.number, "revealed"):
                    return restore_game(state).record
            raise InvalidEntry


@dataclass(frozen=True)
class SavedGame(Header):
    entries: list[Entry]  # From the last summary on.
    state: TableState
    peer: PeerState
    played_at: float  # Of the last deal or move, if there was one.
    lines: SaveLines  # In today's format, and up to any damage.
    size: int  # Of the file, when it was read.
    damage: Reason | None  # The file goes on after `lines`, but that part cannot be used.

    @property
    def unfinished(self) -> bool:
        """Totals run on until a match is won. Offline with no match, each hand stands alone."""
        state = self.state
        if state.in_hand:
            return True
        return bool(state.hand and (state.room or state.options.target) and not state.champions)

    def with_began(self, began: Began) -> "SavedGame":
        old = self.lines.lines
        head = encode_head(began, last_time(old[1:2])).splitlines()
        return replace(self, began=began, lines=replace(self.lines, lines=head + old[2:]))

    @property
    def has_seat(self) -> bool:
        """A watcher has a copy of the table too."""
        keys = (player.key or "" for player in (*self.state.players, *self.state.former))
        return any(key.startswith(self.began.owner) for key in keys)

    @property
    def totals(self) -> tuple[tuple[str, int], ...]:
        return tuple((player.name, player.score) for player in self.state.players)

    @property
    def summary(self) -> "SavedTable":
        from pear_uno.table.updates import SavedTable  # Slow to import, and only a room asks.

        return SavedTable(self.played_at, self.totals)


def read_save(path: Path) -> SavedGame:
    """Raises `Failure` if the file holds no table."""
    lines, peer = SaveLines.read(path), read_peer_state(path)
    size = lines.size
    if lines.version < FORMAT:
        from pear_uno.table.saves import older

        if lines.version == 1:
            peer = PeerState(FORMAT, quit=older.had_quit(lines))
        lines = older.converted(lines)
    began, (entries, end) = lines.began(), _since_last_summary(lines)
    with checking_rules(path):
        state = state_after(entries)
        if bool(state.room) == (began.kind == "offline") or not (state.room or began.seed):
            raise InvalidEntry
    good = lines.lines[:end]
    damage = SaveEndsEarly(shown_path(path), end + 1) if end < len(lines.lines) else None
    dated = last_time(reversed(good[-1:]))
    plays = (line for line in reversed(good) if b'["moved",' in line or b'["dealbegun",' in line)
    played_at = ((dated and last_time(plays)) or began.file_date or dated) / 1000
    lines = SaveLines(path, FORMAT, good)
    return SavedGame(path, began, dated, entries, state, peer, played_at, lines, size, damage)


@contextmanager
def checking_rules(path: Path) -> Iterator[None]:
    try:
        yield
    except (InvalidEntry, Refusal):
        raise Failure(SaveBreaksRules(shown_path(path))) from None


def _since_last_summary(save: SaveLines) -> tuple[list[Entry], int]:
    """The entries, and the number of the line before which they end."""
    lines = save.lines
    with_summary = (number for number in range(len(lines) - 1, 1, -1) if SUMMARY in lines[number])
    end = next((number for number in with_summary if decode_line(lines[number], list[Entry])), None)
    if end is None:
        raise save.damaged(2)
    entries: list[Entry] = []
    while end < len(lines) and (found := decode_line(lines[end], list[Entry])):
        entries += found[0]
        end += 1
    summaries = [place for place, entry in enumerate(entries) if isinstance(entry.change, Summary)]
    return entries[max(summaries, default=0) :], end
