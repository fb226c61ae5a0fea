"""A seat belongs to a stored secret key: one for each room and name, held under a lock."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import msgspec
from filelock import Timeout
from msgspec import Struct

from pear_uno.errors import Failure
from pear_uno.fsm.record import Seed
from pear_uno.home import home, lock_for, write_private
from pear_uno.room.reasons import KeyDamaged
from pear_uno.swarm.keys import Identity
from pear_uno.table.log.deal_secrets import digest
from pear_uno.text import shown_path

FORMAT = 1


class _KeyFile(Struct):
    format: int
    secret: Seed


@contextmanager
def claim_identity(room: str, name: str, on_error: Callable[[OSError], None]) -> Iterator[Identity]:
    """A second live copy finds the first key locked and takes the next: it is a new player."""
    with ExitStack() as held:
        try:
            secret = _read_or_make(_lock_a_key(room, name, held))
        except OSError as error:
            on_error(error)
            secret = secrets.token_bytes(32)
        yield Identity(secret)


def _lock_a_key(room: str, name: str, held: ExitStack) -> Path:
    folder = home() / "keys"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    stem = digest((room, name.casefold())).hex()[:32]  # Players' text never makes a path.
    for copy in count(1):
        path = folder / f"{stem}-{copy}.json"
        try:
            held.enter_context(lock_for(path))
        except Timeout:
            continue
        break
    return path


def _read_or_make(path: Path) -> bytes:
    if not path.exists():
        write_private(path, msgspec.json.encode(_KeyFile(FORMAT, secrets.token_bytes(32))))
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=_KeyFile)
    except (ValueError, RecursionError):
        stored = None
    if stored is None or stored.format > FORMAT:
        raise Failure(KeyDamaged(shown_path(path)))
    return stored.secret
