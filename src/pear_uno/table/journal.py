"""A game's save file: one JSON line for each change, appended as it is made.

The first line is the header, with the format version. Each other line holds one entry and its
CRC-32. Appending never touches what is already there, so the most that a crash can leave behind
is half a last line.
"""

import os
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from io import FileIO
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from filelock import Timeout
from msgspec import Raw, Struct

from pear_uno.errors import Failure, Refusal
from pear_uno.fsm.cards import Card
from pear_uno.fsm.game import Phase, replay
from pear_uno.fsm.record import Record, Seed, Setup, Step
from pear_uno.home import lock_for
from pear_uno.table.proof import Opening, Shares
from pear_uno.table.state import Count, TableState
from pear_uno.table.tidy import tidy_setup, tidy_state
from pear_uno.text import clean

FORMAT = 1
SIZE_LIMIT = 64 * 2**20

Kind: TypeAlias = Literal["offline", "host", "guest"]


class _Entry(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Began(_Entry, frozen=True):
    kind: Kind
    seed: Seed | None = None  # Offline: every hand's seed comes from this one.
    deck: tuple[Card, ...] = ()
    room: str = ""
    name: str = ""
    password: bool = False  # Whether the room has one. It is never stored.


class Stood(_Entry, frozen=True):
    seq: Count
    phase: Phase
    state: TableState = msgspec.field(name="standing")


class Dealt(_Entry, frozen=True):
    seq: Count
    setup: Setup
    shares: Shares | None = None


class Moved(_Entry, frozen=True):
    seq: Count
    step: Step


class Closed(_Entry, frozen=True):
    """The room has passed to another host, or everyone left."""


Entry: TypeAlias = Began | Stood | Dealt | Moved | Closed


class _Header(Struct):
    format: int


class _Line(Struct):
    crc: int
    entry: Raw


_entries = msgspec.json.Decoder(Entry)


class Journal:
    """After one failed write it stays silent, so that the file never has a gap."""

    def __init__(
        self, path: Path, on_error: Callable[[OSError], None], began: Began | None
    ) -> None:
        """With `began` the file is new. Without, it is carried on."""
        self._on_error = on_error
        self._lock = lock_for(path)
        self._file: FileIO | None = None
        # The start goes out with the first entry, so that a file is seldom left with no game in it.
        self._unwritten = (
            msgspec.json.encode(_Header(FORMAT)) + b"\n" + _line(began) if began else b""
        )
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(timeout=1, blocking=True)  # Another copy may be just looking.
            self._file = FileIO(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600))
            self._file.truncate(path.read_bytes().rfind(b"\n") + 1)
        except Timeout:
            raise Failure("Another copy of pear-uno is playing this game") from None
        except OSError as error:
            self._fail(error)

    def write(self, entry: Entry) -> None:
        data, self._unwritten = self._unwritten + _line(entry), b""
        try:
            while self._file and data:
                data = data[self._file.write(data) :]
        except OSError as error:
            self._fail(error)

    def write_hand(self, seq: int, opening: Opening) -> None:
        """A whole hand, played at another's table."""
        self.write(Dealt(seq, opening.record.setup, opening.shares))
        for step in opening.record.steps:
            self.write(Moved(seq, step))

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None
        self._lock.release()

    def _fail(self, error: OSError) -> None:
        self.close()
        self._on_error(error)


def _line(entry: Entry) -> bytes:
    data = msgspec.json.encode(entry)
    return msgspec.json.encode(_Line(zlib.crc32(data), Raw(data))) + b"\n"


@dataclass
class Saved:
    """A save file, read."""

    path: Path
    began: Began
    state: TableState
    seq: int
    phase: Phase  # As of the last `Stood`: exact for lobby and scoring.
    closed: bool = False
    hands: list[tuple[Setup, list[Step]]] = field(default_factory=list)
    on_table: bool = False  # The last of `hands` has not been cleared away.
    shares: Shares | None = None

    @property
    def unfinished(self) -> bool:
        if self.closed or self.began.kind == "guest" or self.phase == "lobby":
            return False
        in_match = self.state.options.target and not self.state.champion
        return self.phase != "scoring" or bool(in_match)

    def current(self) -> Record | None:
        """The hand on the table."""
        if not self.on_table:
            return None
        record, _ = self._checked(*self.hands[-1])
        if len(record.setup.names) != len(self.state.players):
            raise _damaged(self.path, "its seats do not match its hand")
        return record

    def finished_hands(self) -> list[Record]:
        checked = (self._checked(*hand) for hand in self.hands)
        return [record for record, over in checked if over]

    def _checked(self, setup: Setup, steps: list[Step]) -> tuple[Record, bool]:
        record = Record(setup, tuple(steps))
        try:
            *_, hand = replay(record)
        except Refusal:
            raise _damaged(self.path, "its moves break the rules") from None
        return record, hand.outcome is not None

    def _take(self, entry: Entry) -> None:
        match entry:
            case Stood(seq, phase, state):
                self.seq, self.phase, self.state = seq, phase, tidy_state(state)
                self.on_table &= phase not in ("lobby", "deal")
            case Dealt(seq, setup, shares):
                self.seq, self.shares, self.on_table = seq, shares, True
                self.hands.append((tidy_setup(setup), []))
            case Moved(seq, step) if self.on_table:
                self.seq = seq
                self.hands[-1][1].append(step)
            case Closed():
                self.closed = True
            case _:
                raise _damaged(self.path, "its lines are out of order")


def read(path: Path) -> Saved | None:
    """None if it was cut short before a game began. A bad file is a `Failure`, and untouched."""
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise Failure(f"Can't read {clean(str(path))}: {error.strerror}") from None
    if len(data) > SIZE_LIMIT:
        raise _damaged(path, f"it is larger than {SIZE_LIMIT >> 20} MB")
    match _parse(path, data):
        case [] | [Began()]:
            return None
        case [Began() as began, Stood(seq, phase, state), *rest]:
            saved = Saved(path, began, tidy_state(state), seq, phase)
            for entry in rest:
                saved._take(entry)
            return saved
    raise _damaged(path, "its lines are out of order")


def _parse(path: Path, data: bytes) -> list[Entry]:
    *lines, torn = data.removeprefix(b"\xef\xbb\xbf").split(b"\n")
    if not lines and msgspec.json.encode(_Header(FORMAT)).startswith(torn):
        return []
    entries, number = [], 1
    try:
        version = msgspec.json.decode(lines[0] if lines else torn, type=_Header).format
        if version > FORMAT:
            raise Failure(f"{clean(str(path))} was saved by a newer pear-uno: update to open it")
        for number, text in enumerate(lines[1:], 2):  # noqa: B007
            if text.strip():
                line = msgspec.json.decode(text, type=_Line)
                if zlib.crc32(line.entry) != line.crc:
                    raise ValueError
                entries.append(_entries.decode(line.entry))
    except (ValueError, RecursionError):
        raise _damaged(path, f"line {number} cannot be read") from None
    return entries


def _damaged(path: Path, why: str) -> Failure:
    return Failure(f"{clean(str(path))} is damaged ({why}); it was left as it is")
