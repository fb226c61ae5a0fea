"""Earlier visits to rooms. The start menu waits for this module, so it imports little."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pear_uno.errors import Problem
from pear_uno.swarm.network import Network
from pear_uno.table.log.state import Options
from pear_uno.table.plans import RoomPlan
from pear_uno.table.saves.folder import (
    ROOM_SAVES,
    in_use,
    list_saves,
    read_peer_state,
    saves_folder,
)
from pear_uno.table.saves.format import Began, NetworkChoice
from pear_uno.text import clean_name, room_name, same_name

if TYPE_CHECKING:
    from pear_uno.table.saves.saved_game import SavedGame

REJOIN_WITHIN = 24 * 60 * 60
RECENT_ROOMS = 4


@dataclass(frozen=True)
class Visit:
    room: str
    name: str
    has_password: bool  # The password itself is never stored.
    network: NetworkChoice
    played_at: float
    table: bytes
    path: Path
    scripted: bool
    totals: tuple[tuple[str, int], ...] = ()
    hosting: Options | None = None  # Set if this player was the host.

    def plan(self, network: Network, password: str) -> RoomPlan:  # TEMPORARY
        network = NetworkChoice.of(network).over(self.network)
        return RoomPlan(self.room, self.name, network, password, self.hosting)


def recent_rooms() -> list[Visit]:
    """A person's last visit to each, the latest first."""
    found: dict[str, Visit] = {}
    for visit in visits():
        if not visit.scripted:
            found.setdefault(visit.room, visit)
        if len(found) == RECENT_ROOMS:
            break
    return list(found.values())


def interrupted_visit(name: str | None = None) -> Visit | None:
    """A person's last one, if it was within a day and they never said that they were leaving."""
    for visit in visits():
        if time.time() - visit.played_at > REJOIN_WITHIN:
            break
        if same_name(name or visit.name, visit.name) and not (visit.scripted or in_use(visit.path)):
            if read_peer_state(visit.path).quit or not (saved := _read(visit.path)):
                break
            return None if saved.peer.quit else visit_in(saved)
    return None


def unfinished_visit(candidates: Iterator[Visit], after_crash: bool) -> Visit | None:
    """The last at which a hand was dealt, if its table is unfinished.

    With `after_crash`, if its player was the host and never left.
    """
    for visit in candidates:
        if not in_use(visit.path) and (saved := _read(visit.path)) and saved.state.hand:
            if after_crash and saved.began.kind != "host":
                continue
            wanted = not saved.peer.quit if after_crash else saved.unfinished
            return visit_in(saved) if wanted else None
    return None


def visits() -> Iterator[Visit]:
    """The latest first. A bad save is reported when its own room is entered."""
    for name, _ in list_saves(ROOM_SAVES):
        from pear_uno.table.saves.saved_game import read_began

        path = saves_folder() / name
        with suppress(Problem, OSError):
            if began := read_began(path):
                yield _visit(began, path)


def visit_in(saved: "SavedGame") -> Visit:
    state, own_key = saved.state, saved.path.stem.rpartition("-")[2]
    return replace(
        _visit(saved.began, saved.path),
        totals=tuple((clean_name(player.name), player.score) for player in state.players),
        hosting=state.options if (state.host or "").startswith(own_key) else None,
    )


def _read(path: Path) -> "SavedGame | None":
    from pear_uno.table.saves.saved_game import read_save

    with suppress(Problem, OSError):
        return read_save(path)
    return None


def _visit(began: Began, path: Path) -> Visit:
    room, name = room_name(began.room), clean_name(began.name)
    network, played_at = NetworkChoice(began.scope, began.dht, began.peers), path.stat().st_mtime
    return Visit(room, name, began.password, network, played_at, began.table, path, began.scripted)
