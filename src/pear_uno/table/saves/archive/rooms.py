"""The rooms that were visited last. The start menu waits for this module, so it imports little."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from pear_uno.errors import Problem
from pear_uno.swarm.network import Network, Scope
from pear_uno.table.log.state import Options
from pear_uno.table.plans import RoomPlan
from pear_uno.table.saves.folder import (
    ROOM_SAVES,
    in_use,
    list_saves,
    read_peer_state,
    saves_folder,
)
from pear_uno.table.saves.format import Began
from pear_uno.text import clean_name, room_name

REJOIN_WITHIN = 24 * 60 * 60
RECENT_ROOMS = 4
_SAVES_LOOKED_AT = 100


@dataclass(frozen=True)
class Visit:
    room: str
    name: str
    has_password: bool  # The password itself is never stored.
    scope: Scope
    played_at: float
    hosting: Options | None = None  # Set if this player was the host.

    def plan(self, network: Network, password: str) -> RoomPlan:
        """A room that was kept to this machine or its LAN is not looked for further away."""
        reach = get_args(Scope).index
        if reach(self.scope) < reach(network.scope):
            network = Network(self.scope)
        password = password if self.has_password else ""
        return RoomPlan(self.room, self.name, network, password, self.hosting)


def recent_rooms() -> list[Visit]:
    """The last visit to each, the latest first."""
    from pear_uno.table.saves.saved_game import read_began

    visits: dict[str, Visit] = {}
    for name, _ in list_saves(ROOM_SAVES)[:_SAVES_LOOKED_AT]:
        path = saves_folder() / name
        with suppress(Problem, OSError):  # A bad save is reported when its own room is entered.
            if began := read_began(path):
                visits.setdefault(began.room, _visit(began, path))
        if len(visits) == RECENT_ROOMS:
            break
    return list(visits.values())


def interrupted_visit() -> Visit | None:
    """The last one, if it was within a day and this player never said that they were leaving."""
    for name, stat in list_saves(ROOM_SAVES):
        path = saves_folder() / name
        if time.time() - stat.st_mtime > REJOIN_WITHIN or read_peer_state(path).quit:
            break
        if not in_use(path):
            with suppress(Problem, OSError):
                return _unless_ended(path)
            break
    return None


def _unless_ended(path: Path) -> Visit | None:
    from pear_uno.table.saves.saved_game import read_save

    saved, own_key = read_save(path), path.stem.rpartition("-")[2]
    if not saved or saved.peer.quit:
        return None
    was_host = (saved.state.host or "").startswith(own_key)
    return replace(_visit(saved.began, path), hosting=saved.state.options if was_host else None)


def _visit(began: Began, path: Path) -> Visit:
    room, name = room_name(began.room), clean_name(began.name)
    return Visit(room, name, began.password, began.scope, path.stat().st_mtime)
