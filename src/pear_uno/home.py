"""Where this user's settings, saves, keys, releases and log are kept."""

import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

if TYPE_CHECKING:
    from filelock import FileLock


def home() -> Path:
    """The folder may not exist yet, and may not be writable."""
    chosen = os.environ.get("PEAR_UNO_HOME", "").strip()
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("pear-uno", False)


def lock_for(path: Path) -> "FileLock":
    """It never waits unless asked to, and a killed process lets go of it."""
    from filelock import FileLock  # Slow to import, and the menu needs none.

    return FileLock(path.with_suffix(".lock"), blocking=False, mode=0o600)


def write_private(path: Path, data: bytes) -> None:
    """Replace `path` in one step with a file that only its owner can read."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
