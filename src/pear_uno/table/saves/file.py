"""Writing a save. A line reaches the system at once, and the disk at the next `sync`."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

import msgspec
import trio
from filelock import Timeout

from pear_uno.errors import Failure
from pear_uno.home import lock_for, sync_folder, sync_to_disk, write_private
from pear_uno.table.log.entries import Entry
from pear_uno.table.log.log import Log
from pear_uno.table.reasons import GameInUse
from pear_uno.table.saves.folder import peer_path
from pear_uno.table.saves.format import VERSION_LINE, Began, PeerState, encode_line, now
from pear_uno.waiting import Broadcast


class SaveFile:
    """Play never stops for a bad disk. `on_error` is told, and the next write tries again."""

    def __init__(self, path: Path, began: Began, on_error: Callable[[OSError], None]) -> None:
        self.path = path
        self.began = began
        self.is_behind = False  # A write failed, so the next must begin with a summary.
        self._on_error = on_error
        self._file: FileIO | None = None
        self._file_lock = lock_for(path)
        self._unsynced = False
        self._is_name_synced = False
        self._unwritten_peer_state: PeerState | None = None
        self._written = Broadcast()
        self._one_thread_at_a_time = trio.StrictFIFOLock()
        with self._reporting_errors():
            self._open()

    def write(self, entries: Sequence[Entry]) -> None:
        self.is_behind = True
        with self._reporting_errors():
            file = self._file or self._open()
            data = encode_line(entries, now())
            if not file.tell():
                data = VERSION_LINE + encode_line(self.began) + data
            self._write_whole(file, data)
            self.is_behind, self._unsynced = False, True
        self._written.notify()

    def set_peer_state(self, state: PeerState) -> None:
        """The next `sync` writes it. If that fails or is cancelled, the one after does."""
        self._unwritten_peer_state = state

    async def sync(self) -> None:
        """Returns when all that has been written or set is on the disk."""
        async with self._one_thread_at_a_time:
            # The log goes first, since it may hold the shares that make a stored key needless.
            peer_state = self._unwritten_peer_state
            if self._file and self._unsynced:
                self._unsynced = False
                with trio.CancelScope(shield=True), self._reporting_errors():
                    await trio.to_thread.run_sync(self._sync_log, self._file.fileno())
            if peer_state:
                await self._write_peer_state(peer_state)
        await trio.lowlevel.checkpoint_if_cancelled()

    async def until_unsynced(self) -> None:
        await self._written.until(lambda: self._unsynced or self.is_behind)

    def copy_to(self, path: Path, began: Began) -> bool:
        """False if it fails. The copy is dated earlier, so it is not taken for the latest game."""
        with self._reporting_errors():
            entries = self.path.read_bytes().split(b"\n", 2)[-1]
            write_private(path, VERSION_LINE + encode_line(began) + entries)
            earlier = self.path.stat().st_mtime - 1
            os.utime(path, (earlier, earlier))
            return True
        return False

    def close(self, delete: bool = False) -> None:
        self._unsynced, self._unwritten_peer_state = False, None  # A `sync` may still be waiting.
        if self._file:
            self._file.close()
        self._file_lock.release()
        if delete:
            delete_save(self.path)

    def _open(self) -> FileIO:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._file_lock.acquire(timeout=1, blocking=True)  # Another copy may be just looking.
        except Timeout:
            raise Failure(GameInUse()) from None
        file = FileIO(self.path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600))
        self._file = file
        file.seek(file.truncate(self.path.read_bytes().rfind(b"\n") + 1))  # Drops a torn line.
        return file

    def _sync_log(self, descriptor: int) -> None:
        sync_to_disk(descriptor)
        if not self._is_name_synced:
            sync_folder(self.path.parent)
            self._is_name_synced = True

    async def _write_peer_state(self, state: PeerState) -> None:
        with self._reporting_errors():
            data = msgspec.json.encode(state)
            await trio.to_thread.run_sync(write_private, peer_path(self.path), data)
            if self._unwritten_peer_state is state:
                self._unwritten_peer_state = None

    def _write_whole(self, file: FileIO, data: bytes) -> None:
        end = file.tell()
        try:
            while data:
                data = data[file.write(data) :]
        except OSError:
            file.seek(file.truncate(end))
            raise

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._on_error(error)


def delete_save(path: Path) -> None:
    for each in path, peer_path(path), path.with_suffix(".lock"):
        with suppress(OSError):
            each.unlink()


class SavedLog(Log):
    """TEMPORARY, like all of this file."""

    def __init__(self, entries: Sequence[Entry], save: SaveFile) -> None:
        super().__init__(
            entries, lambda new: save.write(self.since_last_summary() if save.is_behind else new)
        )
        self.save = save

    async def sync(self) -> None:
        if self.save.is_behind:
            self.save.write(self.since_last_summary())
        await self.save.sync()

    async def keep_syncing(self) -> None:
        while True:
            await self.save.until_unsynced()
            await trio.sleep(0.5)
            await self.sync()
