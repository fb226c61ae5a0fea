"""Players' figures and a match's standings, for any front end."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.saves.archive.games import Archive, PastRoom
from pear_uno.table.saves.archive.stats import PlayerStats, standings

if TYPE_CHECKING:
    from pear_uno.table.log.state import TableState
    from pear_uno.table.updates import Scene
    from pear_uno.ui.model.seat import Seat

T = TypeVar("T")


@dataclass(frozen=True)
class Figures:
    room: PastRoom | None  # None for all games.
    hands: int
    players: list[PlayerStats]


def figures_of(archive: Archive, room: PastRoom | str | None) -> Figures:
    """A name stands for the last played room that has it."""
    room = archive.room_named(room) if isinstance(room, str) else room
    results, tallied = archive.results(room), archive.tallied(room)
    missed = sum(max(tallies.hands - len(hands), 0) for tallies, hands in tallied)
    return Figures(room, len(results) + missed, standings(results, tallied))


async def read_archive() -> Archive:
    return await _in_thread(Archive)


async def read_figures(seat: "Seat") -> Figures:
    """Those of the room that the seat is in. Offline, those of all games."""
    room = None
    if plan := seat.room:
        has_password = bool(plan.password.strip())
        room_id = seat.status.room_id if seat.status and has_password else b""
        room = PastRoom(plan.room, has_password, room_id)
    return await _in_thread(lambda: figures_of(Archive(), room))


async def read_all_time(seat: "Seat") -> list[PlayerStats]:
    """Everyone who has played in the room. Offline, the people at this table, over all games."""
    everyone = (await read_figures(seat)).players
    if seat.room:
        return everyone
    seated = seat.scene.players if seat.scene else ()
    people = {player.name.casefold() for player in seated if not player.level}
    return [player for player in everyone if not player.bot and player.name.casefold() in people]


def enters_lobby(before: "Scene | None", scene: "Scene") -> bool:
    return scene.phase == "lobby" and not (before and before.phase == "lobby")


async def _in_thread(read: Callable[[], T]) -> T:
    import trio  # `pear-uno stats` starts in half the time without it.

    return await trio.to_thread.run_sync(read, abandon_on_cancel=True)


class Finisher(NamedTuple):
    """A player, or a pair."""

    place: int  # Equal totals share one.
    seats: tuple[SeatNumber, ...]
    totals: tuple[int, ...]  # Before the sheet's first hand, and after each.

    @property
    def total(self) -> int:
        return self.totals[-1]


def finishers(state: "TableState") -> list[Finisher]:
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


def _finisher(state: "TableState", seats: tuple[SeatNumber, ...]) -> Finisher:
    """Counted back from the end, since the sheet keeps only the latest hands."""
    player = max((state.players[seat] for seat in seats), key=lambda player: player.score)
    totals = [player.score]
    for row in reversed(state.sheet):
        totals.insert(0, max(totals[0] - row.points * (player.name in row.winners), 0))
    return Finisher(0, seats, tuple(totals))
