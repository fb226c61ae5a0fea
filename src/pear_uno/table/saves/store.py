"""Writing a save, and finding a room's. All disk work is done in a thread.

Play never stops for a bad disk. What cannot be written waits in memory, `on_error` is told, and
each later attempt tries it again.
"""

import os
import re
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NoReturn, TypeAlias

import msgspec
import trio

from pear_uno.errors import Failure, Reason
from pear_uno.home import lock_for, sync_folder, sync_to_disk, write_private
from pear_uno.swarm.network import Network
from pear_uno.table.log.deal_secrets import digest
from pear_uno.table.log.entries import Entry
from pear_uno.table.plans import RoomPlan
from pear_uno.table.reasons import GameInUse
from pear_uno.table.saves import folder
from pear_uno.table.saves.format import (
    OWNER_DIGITS,
    Began,
    PeerState,
    encode_head,
    encode_line,
    now,
)
from pear_uno.table.saves.saved_game import SavedGame, read_save
from pear_uno.waiting import Broadcast

SYNC_WITHIN = 0.5

OnError: TypeAlias = Callable[[OSError], None]

_OWNER_IN_NAME = re.compile(rf"-(?:host|guest)-([0-9a-f]{{{OWNER_DIGITS}}})")


class Save:
    """The event loop's side of an open save: it queues steps, and a thread takes them in order."""

    def __init__(self, file: "_File", began: Began, on_error: OnError) -> None:
        self.path = file.path
        self.began = began
        self.table = folder.table_of(file.path, began)  # A kept branch has an id of its own.
        self._on_error = on_error
        self._file = file
        self._one_thread = trio.CapacityLimiter(1)
        self._changed = Broadcast()
        # Counts of changes: those that were asked for, that the system has, and that the disk has.
        self._asked = self._written = self._stored = 0

    def write(self, entries: Sequence[Entry]) -> None:
        self._file.steps.append(partial(self._file.append, encode_line(entries, now())))
        self._count_change()

    def set_peer_state(self, state: PeerState) -> None:
        self._file.peer_state = state
        self._count_change()

    def keep_branch(self, table: bytes, on_kept: Callable[[Path], None]) -> None:
        """All that was written so far becomes a table of its own. A summary must be written next.

        `on_kept` is called with its file, once it really is kept.
        """
        path = folder.new_path(self.began, branch=table)
        report = partial(on_kept, path)
        self._file.steps.append(partial(self._file.keep_branch, path, self.began, report))
        self._count_change()

    async def flush(self) -> bool:
        """Whether the system has all that was written, so that killing the program keeps it."""
        return self._written == self._asked or await self._work(durable=False)

    async def sync(self) -> bool:
        """Whether all that was written or set is now on the disk, so that a power cut keeps it."""
        await trio.lowlevel.checkpoint_if_cancelled()
        return self._stored == self._asked or await self._work(durable=True)

    async def keep_syncing(self) -> NoReturn:
        while True:
            await self._changed.until(lambda: self._stored < self._asked)
            with trio.move_on_after(SYNC_WITHIN):
                while await self.flush():
                    await self._changed.until(lambda: self._written < self._asked)
                await trio.sleep_forever()  # A bad disk gets a rest before the next attempt.
            await self.sync()

    async def aclose(self) -> None:
        with trio.CancelScope(shield=True):
            await self.sync()
            await trio.to_thread.run_sync(self._file.close, limiter=self._one_thread)

    async def delete(self) -> None:
        self._written = self._stored = self._asked
        await self.aclose()
        await discard(self.path)

    def _count_change(self) -> None:
        self._asked += 1
        self._changed.notify()

    async def _work(self, durable: bool) -> bool:
        # An abandoned thread keeps the limiter until it ends, so the steps stay in order.
        asked, work = self._asked, partial(self._file.take_steps, durable)
        try:
            await trio.to_thread.run_sync(work, abandon_on_cancel=True, limiter=self._one_thread)
        except OSError as error:
            self._on_error(error)
            return False
        finally:
            while self._file.reports:
                self._file.reports.popleft()()
        self._written = max(self._written, asked)
        if durable:
            self._stored = max(self._stored, asked)
        return True


class _File:
    """The thread's side. A step that fails stays first in the queue, and is taken again."""

    def __init__(self, path: Path) -> None:
        self.steps: deque[Callable[[], None]] = deque()
        self.reports: deque[Callable[[], None]] = deque()  # For the event loop to call.
        self.peer_state: PeerState | None = None
        self.path = path
        self._lock = lock_for(path)
        self._is_closed = False
        self._stored = 0  # The bytes that are known to be on the disk.
        self._tail = bytearray()  # The rest. A failed sync may lose them, so they are kept.
        self._written = 0  # Of the tail.
        self._stored_peer_state: PeerState | None = None

    def take_steps(self, durable: bool) -> None:
        if self._is_closed:
            return
        # The log goes first, since it may hold the shares that make a stored key needless.
        peer_state = self.peer_state
        try:
            self.lock()
            while self.steps:
                self.steps[0]()
                self.steps.popleft()
            self._write_tail(durable)
        finally:
            if durable and peer_state and peer_state != self._stored_peer_state:
                self._write_peer_state(peer_state)

    def lock(self) -> None:
        if not self._lock.is_locked:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(timeout=1, blocking=True)  # Another copy may be just looking.

    def close(self) -> None:
        self._is_closed = True
        self._lock.release()

    # Steps

    def append(self, data: bytes) -> None:
        self._tail += data

    def go_on_from(self, saved: SavedGame) -> None:
        """Makes the file hold just the good lines, in today's format."""
        found, wanted = self.path.read_bytes(), saved.lines.data
        if saved.damage:
            write_private(folder.damaged_path(self.path), found)
        in_place = found.startswith(wanted[:-1]) and os.access(self.path, os.W_OK)
        if not in_place:
            write_private(self.path, wanted)
        self._stored, self._tail = len(wanted) - 1, bytearray(b"\n")

    def keep_branch(self, path: Path, began: Began, report: Callable[[], None]) -> None:
        """Renaming needs no space. The hands before the fork are copied back only if they fit."""
        self._write_tail(durable=True)
        self.path.rename(path)
        self.reports.append(report)
        try:
            write_private(self.path, path.read_bytes())
        except OSError:
            self._stored, self._tail = 0, bytearray(encode_head(began, now()))

    def _write_tail(self, durable: bool) -> None:
        if not self._tail:
            return
        if not self._stored:  # Later, a save that has vanished is an error, and is not made again.
            self.path.touch(0o600)
        with self.path.open("r+b", buffering=0) as file:
            file.seek(self._stored + self._written)
            while self._written < len(self._tail):
                self._written += file.write(self._tail[self._written :])
            file.truncate()
            if durable:
                self._written = 0
                sync_to_disk(file.fileno())
                if not self._stored:
                    sync_folder(self.path.parent)
                self._stored += len(self._tail)
                self._tail.clear()

    def _write_peer_state(self, state: PeerState) -> None:
        try:
            write_private(folder.peer_path(self.path), msgspec.json.encode(state))
        except OSError:
            # A key that cannot be overwritten is unlinked, which needs no space.
            if folder.read_peer_state(self.path).deck_key not in (None, state.deck_key):
                self._stored_peer_state = None
                folder.peer_path(self.path).unlink()
            raise
        self._stored_peer_state = state


def create(began: Began, entries: Sequence[Entry], on_error: OnError) -> Save:
    file = _File(folder.new_path(began))
    file.append(encode_head(began, now()))
    save = Save(file, began, on_error)
    save.write(entries)
    return save


async def reopen(saved: SavedGame, on_error: OnError, network: Network | None = None) -> Save:
    """Raises `Failure` if another copy is playing it. The file changes only at the first write.

    A room's save then names `network`, so that the next way back keeps to the one last used.
    """
    if network and (began := saved.began.on(network)) != saved.began:
        saved = saved.with_began(began)
    file = _File(saved.path)

    def take() -> None:
        file.lock()
        if saved.path.stat().st_size != saved.size:  # Another copy played on since it was read.
            file.close()
            raise Failure(GameInUse())

    try:
        await trio.to_thread.run_sync(take)
    except TimeoutError:
        raise Failure(GameInUse()) from None
    except OSError as error:
        on_error(error)
    file.steps.append(partial(file.go_on_from, saved))
    return Save(file, saved.began, on_error)


async def read(path: Path) -> SavedGame:
    return await trio.to_thread.run_sync(read_save, path, abandon_on_cancel=True)


async def discard(path: Path) -> None:
    await trio.to_thread.run_sync(folder.delete_save, path)


@dataclass(frozen=True)
class RoomSaves:
    tables: dict[bytes, Path]  # By id, the latest first. Branches that lost come last.
    problems: list[Reason]  # What is wrong with those that cannot be read.
    other_password: bool  # There are saves of a room of this name, but none with this password.


def room_id(topic: bytes) -> bytes:
    """A guess at the password costs as much against this as against the room's public topic."""
    return digest(("pear-uno room id", topic))[:8]


async def room_saves(key: str, plan: RoomPlan, room_id: bytes) -> RoomSaves:
    """This seat key's copy of each table of the room."""
    owner = key[:OWNER_DIGITS]

    def may_be_ours(name: str) -> bool:
        named = _OWNER_IN_NAME.search(name)
        return not named or named[1] == owner

    find = partial(folder.room_headers, may_be_ours)
    headers, problems = await trio.to_thread.run_sync(find, abandon_on_cancel=True)
    ours = [header for header in headers if header.began.owner == owner]
    wanted = room_id if plan.password.strip() else b""
    fitting = [header for header in ours if header.began.may_be_in(wanted)]
    fitting.sort(key=lambda header: header.is_branch)
    tables = {header.table: header.path for header in fitting}
    return RoomSaves(tables, problems, other_password=bool(ours and not fitting))
