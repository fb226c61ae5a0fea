"""How a match went: each side's place, and its total after every hand."""

from typing import NamedTuple

from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.log.state import TableState


class Finisher(NamedTuple):
    """A player, or a pair."""

    place: int  # Equal totals share one.
    seats: tuple[SeatNumber, ...]
    totals: tuple[int, ...]  # Before the sheet's first hand, and after each.

    @property
    def total(self) -> int:
        return self.totals[-1]


def finishers(state: TableState) -> list[Finisher]:
    """The winner first."""
    sides = {tuple(sorted(state.side_of(seat))) for seat in range(len(state.players))}
    unplaced = sorted(
        (_finisher(state, seats) for seats in sorted(sides)),
        key=lambda side: (state.names[side.seats[0]] not in state.champions, -side.total),
    )
    return [
        side._replace(place=1 + sum(other.total > side.total for other in unplaced[:number]))
        for number, side in enumerate(unplaced)
    ]


def _finisher(state: TableState, seats: tuple[SeatNumber, ...]) -> Finisher:
    """Counted back from the end, since the sheet keeps only the latest hands."""
    player = max((state.players[seat] for seat in seats), key=lambda player: player.score)
    totals = [player.score]
    for row in reversed(state.sheet):
        totals.insert(0, max(totals[0] - row.points * (player.name in row.winners), 0))
    return Finisher(0, seats, tuple(totals))
