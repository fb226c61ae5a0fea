"""Players' figures, and their chart, for any front end."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import trio

from pear_uno.table.saves.archive.games import Archive
from pear_uno.table.saves.archive.stats import PlayerStats, standings
from pear_uno.table.updates import Scene
from pear_uno.ui.model.game import GameModel

ALL_TIME_ROWS = 10


@dataclass(frozen=True)
class Figures:
    room: str | None  # None for all games.
    hands: int
    players: list[PlayerStats]


def figures_of(archive: Archive, room: str | None) -> Figures:
    results = archive.results(room)
    return Figures(room, len(results), standings(results))


async def read_archive() -> Archive:
    return await trio.to_thread.run_sync(Archive, abandon_on_cancel=True)


async def read_all_time(model: GameModel) -> list[PlayerStats]:
    """A room's own table. Offline, that of the people at this one, over all games."""
    archive = await read_archive()
    if model.room:
        return standings(archive.results(model.room.room))[:ALL_TIME_ROWS]
    seated = model.scene.players if model.scene else ()
    people = {player.name.casefold() for player in seated if not player.level}
    everyone = standings(archive.results())
    return [player for player in everyone if not player.bot and player.name.casefold() in people]


def enters_lobby(before: Scene | None, scene: Scene) -> bool:
    return scene.phase == "lobby" and not (before and before.phase == "lobby")


def column_chart(points: Sequence[int | None], height: int, spacing: int = 1) -> list[str]:
    """One column for each hand, the top row first. A dot is a lost hand, and any win shows."""
    most = max(filter(None, points), default=1)
    columns = []
    for won in points:
        halves = 0 if won is None else max(math.ceil(2 * height * won / most), 1)
        columns.append(("█" * (halves // 2) + "▄" * (halves % 2) or ".").ljust(height))
    gap = " " * (spacing - 1)
    return [gap.join(column[row] for column in columns) for row in reversed(range(height))]
