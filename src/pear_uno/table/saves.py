"""The folder of saved games: naming, finding and pruning them."""

import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from filelock import Timeout

from pear_uno.errors import Failure
from pear_uno.fsm.record import Record
from pear_uno.home import home, lock_for
from pear_uno.table.journal import Kind, Saved, read
from pear_uno.text import clean

KEPT = 50


def new_path(kind: Kind, key: str = "") -> Path:
    """A room's file is named after its key too, which finds it again without reading any."""
    started = time.strftime("%Y%m%d-%H%M%S")
    owner = f"-{key[:16]}" if key else ""
    return home() / "saves" / f"{started}-{secrets.token_hex(3)}-{kind}{owner}.jsonl"


def last_unfinished() -> Saved | None:
    """The offline game to resume. One that another copy is playing does not count."""
    return next((saved for saved in _idle("*-offline.jsonl") if saved.unfinished), None)


def last_hosted(key: str) -> Saved | None:
    """A table that was never dealt at does not count."""
    hosted = _idle(f"*-host-{key[:16]}.jsonl")
    return next((saved for saved in hosted if saved.state.charter and saved.state.hand), None)


def unfinished_room() -> Saved | None:
    """The room that was hosted last, if its host never left it properly."""
    with suppress(Failure):  # A bad save is reported when its own room is entered.
        saved = next(_idle("*-host-*.jsonl"), None)
        if saved and saved.state.hand and not saved.closed:
            return saved
    return None


def finished_hands(path: Path | None = None) -> list[Record]:
    """Those in `path`, or else in the last game that has any; oldest first, and never none."""
    for candidate in [path] if path else _newest_first("*.jsonl"):
        if (saved := read(candidate)) and (records := saved.finished_hands()):
            return records
    raise Failure(
        f"{clean(str(path))} holds no finished hand" if path else "No hand has been finished yet"
    )


def prune() -> None:
    """Keep the newest `KEPT` games. Of older ones, only the finished and readable go."""
    for path in _newest_first("*.jsonl")[KEPT:]:
        with suppress(Failure, OSError):
            if not _in_use(path) and not ((saved := read(path)) and saved.unfinished):
                path.unlink()
                path.with_suffix(".lock").unlink(missing_ok=True)


def _newest_first(pattern: str) -> list[Path]:
    dated = []
    for path in (home() / "saves").glob(pattern):
        with suppress(FileNotFoundError):  # Another copy has just pruned it.
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def _idle(pattern: str) -> Iterator[Saved]:
    for path in _newest_first(pattern):
        if not _in_use(path) and (saved := read(path)):
            yield saved


def _in_use(path: Path) -> bool:
    try:
        with lock_for(path):
            return False
    except Timeout:
        return True
    except OSError:  # Nobody is writing to a read-only disk.
        return False
