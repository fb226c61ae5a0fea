"""Puts a release from the store in the bin folder, in one step, and takes that step back."""

import hashlib
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace
from packaging.version import Version

from pear_uno.errors import Failure, Refusal
from pear_uno.release import installation
from pear_uno.release.installation import Binary, Installation
from pear_uno.release.link import Publisher, format_link
from pear_uno.release.manifest import Release, Untrusted, this_platform
from pear_uno.release.store import Store

WINDOWS = sys.platform == "win32"


def target_in(folder: Path) -> Path:
    return folder.expanduser().resolve() / ("pear-uno.exe" if WINDOWS else "pear-uno")


def objection(publisher: Publisher, target: Path) -> str | None:
    """Why the user must be asked before `target` is replaced, if there is a reason."""
    if target.is_dir():
        raise Refusal(f"{target} is a folder: choose another place with --bin")
    if not os.path.lexists(target):
        return None
    record = installation.load()
    if not record or record.path != str(target) or not record.is_intact():
        return f"{target} is already there, and `pear-uno install` did not put it there"
    if record.publisher != publisher:
        return f"{target} came from another publisher's link"
    return None


def installed_version(publisher: Publisher) -> Version | None:
    record = installation.load()
    return Version(record.current.version) if record and record.publisher == publisher else None


def install(publisher: Publisher, release: Release, target: Path, *, agreed: bool) -> Installation:
    """`agreed`: the user has let us replace whatever is at `target`."""
    with installation.locked() as record:
        if not agreed and (reason := objection(publisher, target)):
            raise Refusal(reason)
        return _advance(record, publisher, release, target)


def require(record: Installation | None) -> Installation:
    """The installation that `update` acts on, or else what to do instead."""
    if record is None:
        how = "from a link with `pear-uno install LINK`"
        if getattr(sys, "frozen", False):
            raise Failure(f"No installed binary to update: install one {how}")
        raise Failure(
            "This copy was installed by pip: upgrade it with `pip install --upgrade` from where "
            f"you got it, or install a binary that updates itself {how}"
        )
    if not record.is_intact():
        raise Failure(
            f"{record.path} is gone or no longer the file that was installed: "
            f"run `pear-uno install {format_link(record.publisher)}`"
        )
    return record


def fetched_update(record: Installation) -> Release | None:
    release = Store(record.publisher).checked(this_platform())
    return release if release and release.version > Version(record.highest) else None


def update() -> Installation:
    """Switches to the update that the store holds."""
    with installation.locked() as found:
        record = require(found)
        if record.ready:  # If this fails, the game must not go on offering it.
            installation.save(replace(record, ready=None))
        release = fetched_update(record)
        if release is None:
            raise Failure(f"No good copy of a version after {record.current.version} is here")
        return _advance(record, record.publisher, release, Path(record.path))


def rollback() -> tuple[Binary, Binary]:
    """Returns the binary that went and the one that came back."""
    with installation.locked() as found:
        record = require(found)
        store = Store(record.publisher)
        release = store.find(record.previous.release) if record.previous else None
        if release is None:
            raise Refusal("There is no previous version to go back to")
        with _checked_copy(store, release, Path(record.path)) as (copy, binary):
            _switch(copy, replace(record, current=binary, previous=None))
        return record.current, binary


def set_auto(auto: bool) -> None:
    with installation.locked() as record:
        installation.save(replace(require(record), auto=auto))


def _advance(
    old: Installation | None, publisher: Publisher, release: Release, target: Path
) -> Installation:
    store = Store(publisher)
    with _checked_copy(store, release, target) as (copy, binary):
        new = Installation(
            publisher, str(target), binary, binary.version, auto=old.auto if old else True
        )
        if old and old.publisher == publisher:
            if release.version < Version(old.current.version):
                raise Refusal(f"{release} is older than the installed {old.current.version}")
            new = replace(
                new,
                previous=old.previous if binary == old.current else old.current,
                highest=max(old.highest, binary.version, key=Version),
                looked=old.looked,
            )
        _switch(copy, new)
    store.prune(installation.releases_in_use())
    return new


@contextmanager
def _checked_copy(store: Store, release: Release, target: Path) -> Iterator[tuple[Path, Binary]]:
    """A copy beside the target, as a rename is atomic only within one file system."""
    if release.platform != this_platform():
        raise Refusal(f"{release} does not run on {this_platform()}")
    target.parent.mkdir(parents=True, exist_ok=True)
    for leftover in target.parent.glob(".pear-uno-*.tmp"):
        with suppress(OSError):  # On Windows it may be an old binary that is still running.
            leftover.unlink()
    copy = _spare_name(target)
    digest = hashlib.sha256()
    try:
        with copy.open("xb") as file:
            for index in release.pieces:
                data = store.read(release, index)
                digest.update(data)
                file.write(data)
            file.flush()
            os.fsync(file.fileno())
        copy.chmod(0o755)
        yield copy, Binary(str(release.version), release.id, digest.hexdigest())
    except Untrusted as error:
        raise Failure(f"Nothing was changed: {error}") from error
    finally:
        copy.unlink(missing_ok=True)


def _switch(copy: Path, record: Installation) -> None:
    # Always a new file under the old name: a running game keeps the one that it started from,
    # and macOS kills a program whose signed file was rewritten in place.
    target = Path(record.path)
    with installation.switching(record):
        try:
            copy.replace(target)
        except PermissionError:
            if not WINDOWS:
                raise
            # A running .exe cannot be replaced, only renamed.
            aside = target.rename(_spare_name(target))
            try:
                copy.replace(target)
            except BaseException:
                aside.rename(target)
                raise


def _spare_name(target: Path) -> Path:
    return target.with_name(f".pear-uno-{secrets.token_hex(4)}.tmp")
