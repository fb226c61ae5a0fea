"""Looking through the folder of saves without reading one. The start menu waits for this module."""

import fnmatch
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from pear_uno.home import home, lock_for
from pear_uno.table.saves.format import FORMAT, PeerState

ROOM_SAVES = "*-[hg]*st-*.jsonl"  # A host's or a guest's.


def saves_folder() -> Path:
    return home() / "saves"


def peer_path(save: Path) -> Path:
    return save.with_suffix(".peer")


def list_saves(pattern: str = "*.jsonl") -> list[tuple[str, os.stat_result]]:
    """The files' names, the last written first."""
    found = []
    with suppress(OSError), os.scandir(saves_folder()) as files:
        for file in files:
            if fnmatch.fnmatchcase(file.name, pattern):
                with suppress(FileNotFoundError, PermissionError):  # Another copy is deleting it.
                    found.append((file.name, file.stat()))
    return sorted(found, key=lambda file: (file[1].st_mtime_ns, file[0]), reverse=True)


def in_use(save: Path) -> bool:
    """Another copy of the program is playing it."""
    try:
        with lock_for(save):
            return False
    except OSError as error:  # Any other error is a read-only disk, which nobody is writing to.
        return isinstance(error, TimeoutError)


def read_peer_state(save: Path) -> PeerState:
    """Without it the peer is one whose disk lost its last vote, which the room survives."""
    with suppress(OSError, ValueError, RecursionError):
        return msgspec.json.decode(peer_path(save).read_bytes(), type=PeerState)
    return PeerState(FORMAT)
