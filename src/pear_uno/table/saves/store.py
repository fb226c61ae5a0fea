"""The folder of saved games: naming them, finding them, and opening them to play on."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pear_uno.errors import Failure
from pear_uno.table.log.entries import Entry
from pear_uno.table.log.log import Log
from pear_uno.table.saves.file import SaveFile
from pear_uno.table.saves.folder import ROOM_SAVES, in_use, list_saves, saves_folder
from pear_uno.table.saves.format import FORMAT, Began
from pear_uno.table.saves.saved_game import SavedGame, read_began, read_save

OnError = Callable[[OSError], None]


def new_path(began: Began, key: str = "") -> Path:
    """A room's file is named after its seat key too, which finds it again without reading any."""
    started = time.strftime("%Y%m%d-%H%M%S")
    owner = f"-{key[:16]}" if key else ""
    return saves_folder() / f"{started}-{secrets.token_hex(3)}-{began.kind}{owner}.jsonl"


def create_log(began: Began, entries: Sequence[Entry], on_error: OnError, key: str = "") -> Log:
    log = Log(entries, SaveFile(new_path(began, key), began, on_error))
    log.save.write(entries)
    return log


def reopen_log(saved: SavedGame, on_error: OnError, key: str = "") -> Log:
    if saved.format < FORMAT:
        return create_log(saved.began, saved.entries, on_error, key)
    return Log(saved.entries, SaveFile(saved.path, saved.began, on_error))


def room_tables(key: str, on_damage: Callable[[Failure], None]) -> dict[bytes, Path]:
    """This seat key's copy of each table, by the table's id, the latest first."""
    return dict(_tables(f"*-{key[:16]}.jsonl", on_damage))


def unfinished_room(after_crash: bool = False) -> SavedGame | None:
    """The room that was played in last. With `after_crash`, only one that its host never left."""
    with suppress(Failure):  # A bad save is reported when its own room is entered.
        for _, path in _tables("*-host-*.jsonl" if after_crash else ROOM_SAVES):
            if not in_use(path) and (saved := read_save(path)) and saved.state.hand:
                wanted = not saved.peer.quit if after_crash else saved.unfinished
                return saved if wanted else None
    return None


def _tables(
    pattern: str, on_damage: Callable[[Failure], None] = lambda _: None
) -> Iterator[tuple[bytes, Path]]:
    """A table that was carried on from an older format has two files. Only the newer counts."""
    seen = set()
    for name, _ in list_saves(pattern):
        path = saves_folder() / name
        try:
            began = read_began(path)
        except Failure as failure:
            on_damage(failure)
            continue
        if began and began.table not in seen:
            seen.add(began.table)
            yield began.table, path
