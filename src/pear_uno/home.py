"""Where this user's settings, saves, keys, releases and log are kept."""

import json
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec
import platformdirs

from pear_uno.errors import Failure, Reason

if TYPE_CHECKING:
    from filelock import FileLock

T = TypeVar("T")

_BUSY_TRIES, _BUSY_PAUSE = 20, 0.025


class UnknownHome(Reason):
    path: str


def home() -> Path:
    """The folder may not exist yet, and may not be writable."""
    chosen = os.environ.get("PEAR_UNO_HOME", "").strip()
    try:
        return expand_user(Path(chosen or platformdirs.user_data_dir("pear-uno", False)))
    except RuntimeError:  # As in a container that runs under a user with no entry.
        raise Failure(UnknownHome("~")) from None


def expand_user(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise Failure(UnknownHome(str(path))) from None


def lock_for(path: Path) -> "FileLock":
    """It never waits unless asked to, and a killed process lets go of it."""
    from filelock import FileLock  # Slow to import, and the menu needs none.

    return FileLock(path.with_suffix(".lock"), blocking=False, mode=0o600, thread_local=False)


def read_json(path: Path, kind: type[T]) -> T:
    """In any encoding that JSON allows, as an editor may change it. Bad text is a `ValueError`."""
    try:
        return msgspec.convert(json.loads(path.read_bytes()), kind, strict=False)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def write_private(path: Path, data: bytes) -> None:
    """Replace `path` in one step with a file that only its owner can read."""
    path = path.resolve()  # A link stays a link, as into a folder that is synced.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            sync_to_disk(descriptor)
        _replace(Path(name), path)
        sync_folder(path.parent)
    finally:
        Path(name).unlink(missing_ok=True)


def sync_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There `fsync` leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # A network drive can do no more.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """A new file's name is part of its folder, and a power cut can lose it until that is synced."""
    with suppress(OSError):  # Windows and some network drives cannot do it.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync_to_disk(descriptor)
        finally:
            os.close(descriptor)


def _replace(new: Path, path: Path) -> None:
    """Windows refuses while either file is open, as in another copy or a virus scanner."""
    for _ in range(_BUSY_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            new.replace(path)
            return
        time.sleep(_BUSY_PAUSE)
    new.replace(path)
