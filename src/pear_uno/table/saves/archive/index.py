"""What each save holds, kept in one file so that only new and changed saves have to be read.

The file is a cache. If it is missing, damaged or of another format, it is made again.
"""

import logging
import os
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import Struct

from pear_uno.errors import Failure, Reason
from pear_uno.fsm.rules import RulesName
from pear_uno.home import home, write_private
from pear_uno.table.log.history import History, short_key
from pear_uno.table.log.state import TableState, Tally
from pear_uno.table.reasons import NoGameInSave
from pear_uno.table.saves.archive.results import HandResult, read_results
from pear_uno.table.saves.folder import list_saves, progress, saves_folder
from pear_uno.table.saves.saved_game import read_save
from pear_uno.text import clean

log = logging.getLogger(__name__)

FORMAT = 4  # Raise it whenever the same save would give another entry.


class Total(Struct, frozen=True, array_like=True, gc=False):
    name: str
    score: int
    bot: bool


class Tallies(Struct, frozen=True, array_like=True, gc=False):
    """What a room's table says of all its signed hands, including those that this player missed."""

    first_hand: int
    hands: int
    people: dict[str, tuple[str, Tally]]  # By short key, with their name.
    history: History


class IndexedSave(Struct, frozen=True, array_like=True, gc=False):
    file: str
    size: int
    modified_ns: int
    played_at: float
    progress: tuple[int, int, int]  # Orders the copies of one save.
    table: bytes
    root: bytes  # The table that this one is a kept branch of, or else its own id.
    room: str  # Empty offline.
    has_password: bool
    room_id: bytes  # Empty if it has no password, or if an older format did not say.
    seated: bool  # A watcher has a save too, but no seat to carry the table on from.
    rules: RulesName
    target: int | None
    deals: int
    unfinished: bool
    totals: tuple[Total, ...]
    results: tuple[HandResult, ...]
    tallies: Tallies | None

    @property
    def path(self) -> Path:
        return saves_folder() / self.file


@dataclass(frozen=True)
class UnreadableSave:
    path: Path
    played_at: float
    reason: Reason


class _IndexFile(Struct):
    format: int
    saves: list[IndexedSave]


def index_saves() -> list[IndexedSave | UnreadableSave]:
    """Every save that holds a table, the last played first."""
    stored = _load()
    known = {(save.file, save.size, save.modified_ns): save for save in stored}
    found: list[IndexedSave | UnreadableSave] = []
    for file in list_saves():
        with suppress(FileNotFoundError, PermissionError):  # Another copy is deleting it.
            stat = file.stat()
            key = file.name, stat.st_size, stat.st_mtime_ns
            if save := known.get(key) or _read(file.name, stat):
                found.append(save)
    found.sort(key=lambda save: save.played_at, reverse=True)
    if (readable := [save for save in found if isinstance(save, IndexedSave)]) != stored:
        _store(readable)
    return found


def _read(name: str, stat: os.stat_result) -> IndexedSave | UnreadableSave | None:
    path = saves_folder() / name
    try:
        saved = read_save(path)
    except Failure as failure:
        if isinstance(failure.reason, NoGameInSave):  # It may be about to get its first line.
            return None
        return UnreadableSave(path, stat.st_mtime, failure.reason)
    state, began = saved.state, saved.began
    return IndexedSave(
        file=name,
        size=stat.st_size,
        modified_ns=stat.st_mtime_ns,
        played_at=saved.played_at,
        progress=progress(began, saved.dated, len(saved.lines.lines)),
        table=saved.table,
        root=began.table,
        room=(clean(began.room) or "?") if state.room else "",
        has_password=began.password,
        room_id=began.room_id,
        seated=saved.has_seat,
        rules=state.options.rules.name,
        target=state.options.target,
        deals=state.hand,
        unfinished=saved.unfinished,
        totals=tuple(Total(who.name, who.score, bool(who.level)) for who in state.players),
        results=tuple(read_results(saved)),
        tallies=_tallies(state),
    )


def _tallies(state: TableState) -> Tallies | None:
    if not state.signed:
        return None
    everyone = (*state.former, *state.players)
    people = {short_key(who.key): (who.name, who.tally) for who in everyone if who.key}
    return Tallies(state.tallied_from, state.signed[-1].standing.number, people, state.history)


def _path() -> Path:
    return home() / "saves.index"


def _load() -> list[IndexedSave]:
    try:
        index = msgspec.msgpack.decode(zlib.decompress(_path().read_bytes()), type=_IndexFile)
    except (OSError, zlib.error, msgspec.DecodeError):
        return []
    return index.saves if index.format == FORMAT else []


def _store(saves: list[IndexedSave]) -> None:
    """Compressing it also gives it a checksum."""
    try:
        write_private(_path(), zlib.compress(msgspec.msgpack.encode(_IndexFile(FORMAT, saves)), 1))
    except (OSError, UnicodeError) as error:  # The second is a file whose name is not UTF-8.
        log.warning("cannot write the index of saves: %s", error)
