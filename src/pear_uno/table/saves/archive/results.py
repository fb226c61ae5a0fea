"""Who won each hand of one save.

A summary comes before each deal and says who sat there, so the moves need not be read. Its score
sheet also tells of the hands that were played while this player was away.
"""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pear_uno.bots.levels import Level
from pear_uno.table.log.deal_secrets import digest
from pear_uno.table.log.entries import Change, Entry, MatchWon, Revealed, Scored, Summary
from pear_uno.table.log.history import short_key
from pear_uno.table.log.state import SheetRow, TableState, Testimonies
from pear_uno.table.saves.format import Time, decode_line
from pear_uno.table.saves.saved_game import SavedGame
from pear_uno.text import clean_name

# A player's text cannot hold one of these, since JSON escapes its quotes.
_TELLS_OF_RESULT = re.compile(rb'\["(?:summary|scored|matchwon|revealed)"')


class Participant(Struct, frozen=True, array_like=True, gc=False):
    name: str
    level: Level | None  # None for a person.
    side: int  # Partners have the same.
    key: str = ""  # A person's short key, in a room.


class HandResult(Struct, frozen=True, array_like=True, gc=False):
    id: bytes  # The same in every copy of a save, and on every branch that shares the deal.
    number: int
    participants: tuple[Participant, ...]
    winners: tuple[str, ...]
    points: int  # For each of them.
    ends_match: bool
    # The first and last of the lines that hold its moves. None if only a score sheet told of it.
    lines: tuple[int, int] | None = None
    at: Time = 0  # When it was shown, or when the score sheet told of it.
    dealt_at: tuple[bytes, int] = (b"", 0)  # The era and index of the summary before its deal.

    @property
    def has_moves(self) -> bool:
        return self.lines is not None


def read_results(saved: SavedGame) -> list[HandResult]:
    """Oldest first."""
    reader = _ResultReader(saved.began.table, saved.began.file_date)
    for number, line in enumerate(saved.lines.lines):
        if _TELLS_OF_RESULT.search(line) and (found := decode_line(line, list[Entry])):
            reader.line, reader.line_time = number, found[1]
            for entry in found[0]:
                reader.take(entry.change)
    return list(reader.results.values())


class _ResultReader:
    def __init__(self, table: bytes, file_date: Time) -> None:
        self.results: dict[int, HandResult] = {}  # By number.
        self.line = self._summary_line = 0
        self.line_time: Time = 0
        self._table, self._file_date = table, file_date
        self._summaries: list[TableState] = []
        self._unshown: HandResult | None = None  # Scored, but it may still be taken back.

    def take(self, change: Change) -> None:
        state, unshown = self._summaries[-1] if self._summaries else None, self._unshown
        match change:
            case Summary(summary):
                self._drop_lost_branch(summary)
                self._take_sheet(summary)
                self._summaries.append(summary)
                self._summary_line, self._unshown = self.line, None
            case Scored(seats, points) if state and max(seats) < len(state.players):
                winners = tuple(state.players[seat].name for seat in seats)
                self._unshown = _result(SheetRow(_next_hand(state), winners, points), state)
            case MatchWon() if unshown:
                self._unshown = replace(unshown, ends_match=True)
            case Revealed(_, testimonies) if state and unshown and not _is_void(testimonies):
                dealt_at = state.history.era.id, state.history.index
                result = replace(unshown, lines=(self._summary_line, self.line), dealt_at=dealt_at)
                self._keep(result, self._deal_after(state))

    def _drop_lost_branch(self, state: TableState) -> None:
        """The hands that were dealt on a branch which gave way are in that branch's own save."""
        while self._summaries:
            ours = self._summaries[-1]
            if not 0 < ours.history.fork(state.history).index < ours.history.index:
                return
            self.results.pop(_next_hand(self._summaries.pop()), None)

    def _take_sheet(self, state: TableState) -> None:
        before = self._summaries[-1] if self._summaries else None
        for row in state.sheet:
            latest = row.hand == state.hand
            if row.hand in self.results or (latest and state.stage == "scored"):
                continue
            ends_match = bool(state.champions) and row is state.sheet[-1]
            if latest and state.stage == "revealed":
                # This is format 1, whose copies share no era. Offline, `--seed` repeats a seed.
                deal = state.deal.seed if state.room else (self._table, row.hand)
                result = replace(_result(row, state, ends_match), lines=(self.line, self.line))
                self._keep(result, deal)
            elif before and row.hand == _next_hand(before):
                self._keep(_result(row, before, ends_match), self._deal_after(before))
            elif before and row.hand > _next_hand(before):
                result = _result(row, _stayed(before, state, row), ends_match)
                self._keep(result, (self._deal_after(before), row.hand))

    def _deal_after(self, summary: TableState) -> object:
        """Only one host writes in an era, so an era and a number name one deal on any branch.

        Offline there are no eras, and a backup that is played on deals the same numbers again.
        """
        return summary.history.era.id or (self._table, self.line_time), _next_hand(summary)

    def _keep(self, result: HandResult, deal: object) -> None:
        at = self.line_time or self._file_date
        self.results[result.number] = replace(result, id=digest(deal)[:8], at=at)


def _is_void(testimonies: Testimonies) -> bool:
    objections = sum(bool(said.objection) for said in testimonies.values())
    return bool(objections) and 2 * objections >= len(testimonies)


def _next_hand(state: TableState) -> int:
    """The number of the hand that is being played, or else of the next."""
    return state.hand + (not state.in_hand)


def _stayed(before: TableState, after: TableState, row: SheetRow) -> TableState:
    """Who sat through a hand that we missed: whoever was there before and after, and who won it."""
    everyone = {player.name: player for player in (*after.former, *after.players, *before.players)}
    names = [name for name in before.names if name in after.names]
    seated = dict.fromkeys(name for name in (*names, *row.winners) if name in everyone)
    return replace(after, players=tuple(everyone[name] for name in seated))


def _result(row: SheetRow, seated: TableState, ends_match: bool = False) -> HandResult:
    rules, seats = seated.options.rules, len(seated.players)
    participants = tuple(
        Participant(
            _shown(player.name),
            player.level,
            min(rules.side_of(seat, seats)),
            short_key(player.key or ""),
        )
        for seat, player in enumerate(seated.players)
    )
    winners = tuple(map(_shown, row.winners))
    return HandResult(b"", row.hand, participants, winners, row.points, ends_match)


@lru_cache(256)
def _shown(name: str) -> str:
    return clean_name(name) or "?"
