"""A seat belongs to a stored secret key: one for each room and name, held under a lock."""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from itertools import count

import msgspec
import trio
from msgspec import Struct

from pear_uno.errors import Failure
from pear_uno.fsm.record import Seed
from pear_uno.home import home, lock_for, read_json, write_private
from pear_uno.room.reasons import KeyDamaged
from pear_uno.swarm.keys import Identity
from pear_uno.table.log.deal_secrets import digest
from pear_uno.text import shown_path

FORMAT = 1


class _KeyFile(Struct):
    format: int
    secret: Seed


@asynccontextmanager
async def open_identity(
    room: str, name: str, on_error: Callable[[OSError], None]
) -> AsyncIterator[Identity]:
    """A second live copy finds the first key locked and takes the next: it is a new player."""
    with ExitStack() as held:
        try:
            secret = await trio.to_thread.run_sync(_claim_secret, room, name, held)
        except OSError as error:
            on_error(error)
            secret = secrets.token_bytes(32)
        yield Identity(secret)


def _claim_secret(room: str, name: str, held: ExitStack) -> bytes:
    folder = home() / "keys"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    stem = digest((room, name.casefold())).hex()[:32]  # Players' text never makes a path.
    for copy in count(1):
        path = folder / f"{stem}-{copy}.json"
        try:
            held.enter_context(lock_for(path))
        except TimeoutError:
            continue
        except OSError:  # A read-only folder gives no lock, but a key in it still has its seat.
            pass
        break
    if not path.exists():
        write_private(path, msgspec.json.encode(_KeyFile(FORMAT, secrets.token_bytes(32))))
    with suppress(ValueError):
        if (stored := read_json(path, _KeyFile)).format <= FORMAT:
            return stored.secret
    raise Failure(KeyDamaged(shown_path(path)))
