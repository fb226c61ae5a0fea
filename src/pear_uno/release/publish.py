"""The publisher's side: a key, and staging a file as a release."""

import os
from functools import partial
from pathlib import Path

from filelock import FileLock

from pear_uno.errors import Failure, Refusal
from pear_uno.home import home, write_private
from pear_uno.release import installation, reasons
from pear_uno.release.link import Publisher
from pear_uno.release.manifest import (
    PIECE_SIZE,
    PLATFORM_LIMIT,
    SIZE_LIMIT,
    Manifest,
    Release,
    Untrusted,
    hash_piece,
    open_release,
    parse_platform,
    parse_version,
    sign,
)
from pear_uno.release.store import Store
from pear_uno.swarm.keys import Identity


def key_path() -> Path:
    return home() / "publisher.key"


def own_publisher() -> Publisher | None:
    """None until this home has staged something."""
    return _load_key().id if key_path().exists() else None


def stage(file: Path, version: str, platform: str) -> tuple[Publisher, Release]:
    version, platform = str(parse_version(version)), parse_platform(platform)
    size = file.stat().st_size
    if not 0 < size <= SIZE_LIMIT:
        raise Refusal(reasons.BadReleaseSize(SIZE_LIMIT >> 20, size))
    with file.open("rb") as source:
        hashes = b"".join(map(hash_piece, iter(partial(source.read, PIECE_SIZE), b"")))
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        # Two first stagings at once must not make two keys, and so two links.
        with FileLock(home() / "publisher.lock"):
            if not key_path().exists():
                write_private(key_path(), os.urandom(32).hex().encode() + b"\n")
            key = _load_key()
            store = Store(key.id)
            try:
                release = open_release(sign(Manifest(version, platform, size, hashes), key), key.id)
                _check_follows(release, store.newest())
                for index in sorted(store.begin(release)):
                    source.seek(index * PIECE_SIZE)
                    store.write(release, index, source.read(PIECE_SIZE))
            except Untrusted as error:
                raise Failure(reasons.ChangedWhileStaged(str(file))) from error
            store.finish(release)
    store.prune(installation.releases_in_use())
    return key.id, release


def _check_follows(release: Release, staged: dict[str, Release]) -> None:
    last = staged.get(release.platform)
    if last is None and len(staged) >= PLATFORM_LIMIT:
        raise Refusal(reasons.TooManyPlatforms(PLATFORM_LIMIT))
    if last and last.id != release.id and last.version >= release.version:
        raise Refusal(reasons.AlreadyStaged(str(last.version), last.platform))


def _load_key() -> Identity:
    try:
        return Identity(bytes.fromhex(key_path().read_text("ascii")))
    except ValueError as error:
        raise Failure(reasons.PublisherKeyDamaged(str(key_path()))) from error
