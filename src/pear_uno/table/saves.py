"""The folder of saved games: naming them, finding them, and opening them to play on."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from filelock import Timeout

from pear_uno.errors import Failure
from pear_uno.home import home, lock_for
from pear_uno.table.entries import Entry
from pear_uno.table.log import Log
from pear_uno.table.reasons import NoFinishedHand
from pear_uno.table.save_file import SaveFile
from pear_uno.table.save_format import FORMAT, Began
from pear_uno.table.saved_game import (
    FinishedHand,
    SavedGame,
    read_finished_hands,
    read_save,
    read_table_id,
)
from pear_uno.text import clean

OnError = Callable[[OSError], None]


def new_path(began: Began, key: str = "") -> Path:
    """A room's file is named after its seat key too, which finds it again without reading any."""
    started = time.strftime("%Y%m%d-%H%M%S")
    owner = f"-{key[:16]}" if key else ""
    return home() / "saves" / f"{started}-{secrets.token_hex(3)}-{began.kind}{owner}.jsonl"


def create_log(began: Began, entries: Sequence[Entry], on_error: OnError, key: str = "") -> Log:
    log = Log(entries, SaveFile(new_path(began, key), began, on_error))
    log.save.write(entries)
    return log


def reopen_log(saved: SavedGame, on_error: OnError, key: str = "") -> Log:
    if saved.format < FORMAT:
        return create_log(saved.began, saved.entries, on_error, key)
    return Log(saved.entries, SaveFile(saved.path, saved.began, on_error))


def last_unfinished() -> SavedGame | None:
    """The offline game to resume. One that another copy is playing does not count."""
    games = (read_save(path) for _, path in _tables("*-offline.jsonl") if not _in_use(path))
    return next((saved for saved in games if saved and saved.unfinished), None)


def room_tables(key: str, on_damage: Callable[[Failure], None]) -> dict[bytes, Path]:
    """This seat key's copy of each table, by the table's id, the latest first."""
    return dict(_tables(f"*-{key[:16]}.jsonl", on_damage))


def unfinished_room(after_crash: bool = False) -> SavedGame | None:
    """The room that was played in last. With `after_crash`, only one that its host never left."""
    with suppress(Failure):  # A bad save is reported when its own room is entered.
        for _, path in _tables("*-host-*.jsonl" if after_crash else "*-[hg]*st-*.jsonl"):
            if not _in_use(path) and (saved := read_save(path)) and saved.state.hand:
                wanted = not saved.peer.quit if after_crash else saved.unfinished
                return saved if wanted else None
    return None


def finished_hands(path: Path | None = None) -> list[FinishedHand]:
    """Those in `path`, or else in the last game that has any; oldest first, and never none."""
    for candidate in [path] if path else _newest_first("*.jsonl"):
        if hands := read_finished_hands(candidate):
            return hands
    raise Failure(NoFinishedHand(clean(str(path), 1000) if path else None))


def _tables(
    pattern: str, on_damage: Callable[[Failure], None] | None = None
) -> Iterator[tuple[bytes, Path]]:
    """A table that was carried on from an older format has two files. Only the newer counts."""
    seen = set()
    for path in _newest_first(pattern):
        try:
            table = read_table_id(path)
        except Failure as failure:
            if on_damage is None:
                raise
            on_damage(failure)
            continue
        if table is not None and table not in seen:
            seen.add(table)
            yield table, path


def _newest_first(pattern: str) -> list[Path]:
    dated = []
    for path in (home() / "saves").glob(pattern):
        with suppress(FileNotFoundError, PermissionError):  # Another copy is deleting it.
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def _in_use(path: Path) -> bool:
    try:
        with lock_for(path):
            return False
    except Timeout:
        return True
    except OSError:  # Nobody is writing to a read-only disk.
        return False
