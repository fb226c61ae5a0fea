"""Which token opens which phone's seat in a room. It is stored, so that seats outlast a restart."""

import base64
import hashlib
import logging
import secrets
from pathlib import Path
from typing import Annotated

import msgspec
import trio
from msgspec import Meta, Struct

from pear_uno.home import home, write_private
from pear_uno.table.log.deal_secrets import digest
from pear_uno.ui.phone.address import USUAL_PORT

log = logging.getLogger(__name__)

FORMAT = 1
INVITATION_SIZE, TOKEN_SIZE = 10, 16  # Bytes.
MAX_KEPT = 64
OWN_TAG = ""  # Stands for the seat of the player at the terminal.


class KeptSeat(Struct, frozen=True):
    tag: Annotated[str, Meta(pattern=r"\A([0-9a-f]{32})?\Z")]  # The room makes a key of it.
    name: str
    token_hash: str  # So that a copy of the file opens no seat.


class _File(Struct):
    format: int
    port: Annotated[int, Meta(ge=1, le=65535)] = USUAL_PORT
    seats: list[KeptSeat] = []
    serving: tuple[str, float] | None = None  # The address, and since when. Only a crash leaves it.


class Tokens:
    def __init__(self, room: str, name: str) -> None:
        self.id = digest((room, name.casefold())).hex()[:32]  # Players' text never makes a path.
        self._path = home() / "keys" / f"{self.id}-phones.json"
        self._writing = trio.Lock()
        stored = _read(self._path)
        self._is_writable = stored.format <= FORMAT
        self.port, self.seats, self.serving = stored.port, stored.seats, stored.serving

    def find(self, token: str) -> KeptSeat | None:
        wanted = _hash(token)
        return next((seat for seat in self.seats if seat.token_hash == wanted), None)

    def keep(self, tag: str, name: str, token: str) -> None:
        """The seat's earlier token no longer opens it."""
        self.forget(tag)
        self.seats = [*self.seats, KeptSeat(tag, name, _hash(token))][-MAX_KEPT:]

    def forget(self, tag: str) -> None:
        self.seats = [seat for seat in self.seats if seat.tag != tag]

    async def store(self) -> None:
        """Raises `OSError`."""
        async with self._writing:
            if self._is_writable:
                encoded = msgspec.json.encode(_File(FORMAT, self.port, self.seats, self.serving))
                await trio.to_thread.run_sync(write_private, self._path, encoded)


def new_secret(size: int) -> str:
    """In letters that can be typed from a screen in either case."""
    return base64.b32encode(secrets.token_bytes(size)).decode().rstrip("=").lower()


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _read(path: Path) -> _File:
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=_File)
    except (FileNotFoundError, NotADirectoryError):
        return _File(FORMAT)
    except (OSError, ValueError, RecursionError) as error:
        log.warning("cannot read %s, which is left as it is: %s", path, error)
        return _File(FORMAT + 1)
