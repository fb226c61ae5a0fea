"""This home's record of the binary that it installed. Light: the game reads it at every start.

The binary and its record are two files, and no call replaces both at once. So a switch first
writes down the record as it will be, and that one counts from the instant the binary matches it.
Wherever a switch is killed, the record that is read describes the binary that is there.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import get_args

import msgspec

from pear_uno.errors import Failure
from pear_uno.home import home, write_private
from pear_uno.release import reasons
from pear_uno.release.link import Publisher
from pear_uno.swarm.network import Network, Scope

DAY = 24 * 60 * 60


class Binary(msgspec.Struct, frozen=True):
    version: str
    release: str  # Its id in the store.
    sha256: str

    def is_at(self, path: Path) -> bool:
        try:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
        except OSError:
            return False


class Installation(msgspec.Struct, frozen=True):
    publisher: Publisher
    path: str
    current: Binary
    highest: str  # The highest version ever installed. Only a higher one is offered.
    previous: Binary | None = None
    auto: bool = True
    looked: float = 0.0
    ready: str | None = None  # A higher version that a look has fetched.
    network: Network | None = None  # Where it was installed from, if not from the public one.

    def network_for(self, usual: Network) -> Network:
        """Updates come from where the install did, unless this run may not reach so far."""
        scopes = get_args(Scope)
        if self.network and scopes.index(self.network.scope) <= scopes.index(usual.scope):
            return self.network
        return usual

    def is_intact(self) -> bool:
        return self.current.is_at(Path(self.path))

    def look_is_due(self, now: float) -> bool:
        # A clock that was once far ahead must not put an end to looking.
        return self.auto and abs(now - self.looked) >= DAY


def load() -> Installation | None:
    upcoming = _read(_upcoming_path())
    return upcoming if upcoming and upcoming.is_intact() else _read(_record_path())


def releases_in_use() -> set[str]:
    record = load()
    binaries = (record.current, record.previous) if record else ()
    return {binary.release for binary in binaries if binary}


@contextmanager
def locked() -> Iterator[Installation | None]:
    """Yields the record, which only the holder may `save` or use in `switching`."""
    from filelock import FileLock, Timeout

    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with FileLock(home() / "installed.lock", timeout=30):
            record = load()
            if record and _upcoming_path().exists():
                save(record)
            yield record
    except Timeout as error:
        raise Failure(reasons.AnotherIsInstalling()) from error


def save(record: Installation) -> None:
    _write(_record_path(), record)
    _upcoming_path().unlink(missing_ok=True)


@contextmanager
def switching(record: Installation) -> Iterator[None]:
    """Goes around the step that puts `record.current` in place."""
    _write(_upcoming_path(), record)
    yield
    with suppress(OSError):  # The switch has happened, and `load` already says so.
        save(record)


def _record_path() -> Path:
    return home() / "installed.json"


def _upcoming_path() -> Path:
    return home() / "installing.json"


def _read(path: Path) -> Installation | None:
    try:
        return msgspec.convert(json.loads(path.read_bytes()), Installation)
    except (OSError, ValueError):
        return None


def _write(path: Path, record: Installation) -> None:
    # Unlike msgspec's, this encoder takes a path that is not valid UTF-8.
    write_private(path, json.dumps(msgspec.to_builtins(record), indent=2).encode())
