"""The folder of saves, and what the two ends of a file tell without reading all of it.

The start menu waits for this module, so it imports little.
"""

import os
import re
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from pear_uno.errors import Failure, Reason
from pear_uno.home import home, lock_for, read_json
from pear_uno.table.reasons import NoGameInSave
from pear_uno.table.saves.format import FORMAT, Began, PeerState, SaveLines, Time

_START, _END = 4096, 256  # As a rule, these hold a file's first two lines and its last time.
_TIME = re.compile(rb',"at":(\d{1,13})\}\s*$')
# A branch is kept by renaming its file, so its name holds the id of the table that it has become.
_BRANCH = re.compile(r"-branch-([0-9a-f]{16})-")


@dataclass(frozen=True)
class Header:
    path: Path
    began: Began
    dated: Time  # Of the last line. It is 0 if that was written in an older format.

    @property
    def table(self) -> bytes:
        return table_of(self.path, self.began)

    @property
    def is_branch(self) -> bool:
        return self.table != self.began.table

    @property
    def written_at(self) -> float:
        return (self.dated or self.began.file_date) / 1000


def saves_folder() -> Path:
    return home() / "saves"


def peer_path(save: Path) -> Path:
    return save.with_suffix(".peer")


def damaged_path(save: Path) -> Path:
    """Where a damaged save is kept as it was, once its table goes on from before the damage."""
    return save.with_suffix(".damaged")


def new_path(began: Began, branch: bytes = b"") -> Path:
    """A room's file is named after its seat key too, which finds it again without reading any."""
    parts = [time.strftime("%Y%m%d-%H%M%S"), secrets.token_hex(3)]
    if branch:
        parts += ["branch", branch.hex()]
    return saves_folder() / ("-".join(filter(None, [*parts, began.kind, began.owner])) + ".jsonl")


def table_of(path: Path, began: Began) -> bytes:
    branch = _BRANCH.search(path.name)
    return bytes.fromhex(branch[1]) if branch else began.table


def list_saves() -> list[os.DirEntry[str]]:
    """Hidden files are left out: macOS puts one beside each file on a foreign disk."""
    with suppress(OSError), os.scandir(saves_folder()) as files:
        return [
            file
            for file in files
            if file.name.lower().endswith(".jsonl") and not file.name.startswith(".")
        ]
    return []


def room_headers(wanted: Callable[[str], bool]) -> tuple[list[Header], list[Reason]]:
    """The rooms' saves whose file names are wanted, and what is wrong with any that cannot be read.

    The last written comes first. Of several copies of one save, only the furthest counts.
    """
    copies: dict[tuple[bytes, str], list[Header]] = {}
    problems: list[Reason] = []
    for file in list_saves():
        if "-offline" in file.name or not wanted(file.name):
            continue
        try:
            header = _read_header(Path(file.path))
        except Failure as failure:
            if not isinstance(failure.reason, NoGameInSave):
                problems.append(failure.reason)
            continue
        if header.began.kind != "offline":
            copies.setdefault((header.table, header.began.owner), []).append(header)
    headers = map(_furthest, copies.values())
    return sorted(headers, key=lambda one: (one.written_at, one.path.name), reverse=True), problems


def progress(began: Began, dated: Time, lines: int) -> tuple[int, int, int]:
    """Orders the copies of one save. A file's date cannot: a backup gets a new one when copied."""
    return dated, began.converted_from or FORMAT, lines


def last_time(lines: Iterable[bytes]) -> Time:
    """`lines` are the last first."""
    return next((int(found[1]) for found in map(_TIME.search, lines) if found), 0)


def in_use(save: Path) -> bool:
    """Another copy of the program is playing it."""
    try:
        with lock_for(save):
            return False
    except OSError as error:  # Any other error is a read-only disk, which nobody is writing to.
        return isinstance(error, TimeoutError)


def read_peer_state(save: Path) -> PeerState:
    """Without it the peer is one whose disk lost its last vote, which the room survives."""
    with suppress(OSError, ValueError):
        return replace(read_json(peer_path(save), PeerState), format=FORMAT)
    return PeerState(FORMAT)


def delete_save(path: Path) -> None:
    for each in path, peer_path(path), damaged_path(path), path.with_suffix(".lock"):
        with suppress(OSError):
            each.unlink()


def _read_header(path: Path) -> Header:
    with suppress(OSError, Failure), path.open("rb", buffering=0) as file:
        start = SaveLines.of(path, file.read(_START))
        file.seek(max(file.seek(0, os.SEEK_END) - _END, 0))
        if start.version == 2 or (dated := last_time([file.read()])):
            return Header(path, _began(start), 0 if start.version == 2 else dated)
    whole = SaveLines.read(path)
    return Header(path, _began(whole), last_time(reversed(whole.lines)))


def _began(lines: SaveLines) -> Began:
    if lines.version == FORMAT:
        return lines.began()
    from pear_uno.table.saves.older import converted_began

    return converted_began(lines)


def _furthest(copies: list[Header]) -> Header:
    def of(copy: Header) -> tuple[int, int, int]:
        return progress(copy.began, copy.dated, len(SaveLines.read(copy.path).lines))

    return max(copies, key=of) if len(copies) > 1 else copies[0]
