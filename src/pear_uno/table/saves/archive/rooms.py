"""Earlier visits to rooms. The start menu waits for this module, so it imports little."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pear_uno.errors import Problem
from pear_uno.table.log.state import Options
from pear_uno.table.saves.folder import Header, in_use, read_peer_state, room_headers
from pear_uno.table.saves.format import NetworkChoice
from pear_uno.text import clean_name, room_name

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
    # These two need the whole save, so `visits` and `recent_rooms` leave them out.
    totals: tuple[tuple[str, int], ...] = ()
    hosting: Options | None = None  # Set if this player was the host.


def visits() -> Iterator[Visit]:
    """The latest first. A bad save is reported when its own room is entered."""
    for header in room_headers(lambda _: True)[0]:
        if not header.is_branch:
            with suppress(Problem):
                yield _visit(header)


def recent_rooms(candidates: Iterable[Visit]) -> list[Visit]:
    """The last visit to each, the latest first."""
    found: dict[str, Visit] = {}
    for visit in candidates:
        found.setdefault(visit.room, visit)
        if len(found) == RECENT_ROOMS:
            break
    return list(found.values())


def interrupted_visit(candidates: Iterable[Visit]) -> Visit | None:
    """The last one, if it was within a day and its player never said that they were leaving."""
    for visit in candidates:
        if time.time() - visit.played_at > REJOIN_WITHIN:
            break
        if not in_use(visit.path):
            saved = None if read_peer_state(visit.path).quit else _read(visit.path)
            return visit_in(saved) if saved and not saved.peer.quit else None
    return None


def unfinished_visit(candidates: Iterable[Visit], after_crash: bool) -> Visit | None:
    """The last at which this player was dealt in, if its table is unfinished.

    With `after_crash`, the last that they hosted, if they never left it. A damaged save may be
    either, and a guest may bring a whole copy of it.
    """
    for visit in candidates:
        if in_use(visit.path):
            continue
        if not (saved := _read(visit.path)):
            return None if after_crash and read_peer_state(visit.path).quit else visit
        if not (saved.state.hand and saved.has_seat):
            continue
        if not after_crash:
            return visit_in(saved) if saved.unfinished else None
        if saved.began.kind == "host":
            return None if saved.peer.quit else visit_in(saved)
    return None


def visit_in(saved: "SavedGame") -> Visit:
    state = saved.state
    return replace(
        _visit(saved),
        played_at=saved.played_at,
        totals=saved.totals,
        hosting=state.options if (state.host or "").startswith(saved.began.owner) else None,
    )


def _read(path: Path) -> "SavedGame | None":
    from pear_uno.table.saves.saved_game import read_save

    with suppress(Problem):
        return read_save(path)
    return None


def _visit(save: Header) -> Visit:
    began = save.began
    return Visit(
        room=room_name(began.room),
        name=clean_name(began.name),
        has_password=began.password,
        network=NetworkChoice(began.scope, began.dht, began.peers),
        played_at=save.written_at,
        table=save.table,
        path=save.path,
        scripted=began.scripted,
    )
