"""Players' figures, for any front end."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from pear_uno.table.saves.archive.games import Archive, PastRoom
from pear_uno.table.saves.archive.stats import PlayerStats, standings

if TYPE_CHECKING:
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
        room_id = getattr(seat.status, "room_id", b"") if has_password else b""  # TEMPORARY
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
