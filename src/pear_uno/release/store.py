"""The releases of one publisher that this home holds, whole or in part.

Each has a folder, named by its id, with the signed manifest, the data, and a mark once the data is
whole. Nothing here is trusted: every read checks signature and hashes again. Only checked pieces
are written, each to its own place, so several processes can share a store without a lock, and a
download that was killed resumes from whichever pieces still match.
"""

import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from pear_uno.home import home, write_private
from pear_uno.release.link import Publisher
from pear_uno.release.manifest import PIECE_SIZE, Release, Untrusted, open_release


class Store:
    def __init__(self, publisher: Publisher) -> None:
        self.publisher = publisher
        self._folder = home() / "releases" / publisher

    def newest(self) -> dict[str, Release]:
        """The newest whole release for each platform."""
        return {
            release.platform: release
            for release in sorted(self._all(), key=lambda release: release.version)
            if self._path(release, "whole").exists()
        }

    def checked(self, platform: str) -> Release | None:
        """The newest release for a platform, after reading all of it."""
        while release := self.newest().get(platform):
            with suppress(Untrusted):
                for index in release.pieces:
                    self.read(release, index)
                return release
        return None

    def find(self, id: str) -> Release | None:
        return next((release for release in self._all() if release.id == id), None)

    def begin(self, release: Release) -> set[int]:
        """Makes room for a release, and returns the pieces that it still lacks."""
        write_private(self._path(release, "manifest"), release.signed)
        self._path(release, "data").touch()
        return {index for index in release.pieces if self._read(release, index) is None}

    def write(self, release: Release, index: int, data: bytes) -> None:
        if not release.matches(index, data):
            raise Untrusted("unsigned_data")
        with self._path(release, "data").open("r+b") as file:
            file.seek(index * PIECE_SIZE)
            file.write(data)

    def finish(self, release: Release) -> None:
        self._path(release, "whole").touch()

    def read(self, release: Release, index: int) -> bytes:
        """A release found damaged stops counting as whole, so the next fetch mends it."""
        data = self._read(release, index)
        if data is None:
            self._path(release, "whole").unlink(missing_ok=True)
            raise Untrusted("unsigned_data")
        return data

    def prune(self, keep: Collection[str]) -> None:
        """Deletes whatever a whole release has superseded, but for the ids in `keep`."""
        newest = self.newest()
        for release in self._all():
            best = newest.get(release.platform, release)
            if release.version < best.version and release.id not in keep:
                # Windows refuses while another process reads it. The next pruning tries again.
                shutil.rmtree(self._folder / release.id, ignore_errors=True)

    def _all(self) -> Iterator[Release]:
        for path in sorted(self._folder.glob("*/manifest")):
            with suppress(OSError, Untrusted):
                yield open_release(path.read_bytes(), self.publisher)

    def _read(self, release: Release, index: int) -> bytes | None:
        try:
            with self._path(release, "data").open("rb") as file:
                file.seek(index * PIECE_SIZE)
                data = file.read(release.piece_size(index))
        except FileNotFoundError:
            return None
        return data if release.matches(index, data) else None

    def _path(self, release: Release, name: str) -> Path:
        return self._folder / release.id / name
