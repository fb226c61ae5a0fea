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

from pear_uno.errors import Failure, Reason, Refusal
from pear_uno.home import expand_user, sync_to_disk
from pear_uno.release import installation, reasons
from pear_uno.release.installation import Binary, Installation
from pear_uno.release.link import Publisher, format_link
from pear_uno.release.manifest import Release, Untrusted, this_platform
from pear_uno.release.store import Store
from pear_uno.swarm.network import PUBLIC, Network

WINDOWS = sys.platform == "win32"


def target_in(folder: Path) -> Path:
    return expand_user(folder).resolve() / ("pear-uno.exe" if WINDOWS else "pear-uno")


def objection(publisher: Publisher, target: Path) -> Reason | None:
    """Why the user must be asked before `target` is replaced, if there is a reason."""
    if target.is_dir():
        raise Refusal(reasons.TargetIsFolder(str(target)))
    if not os.path.lexists(target):
        return None
    record = installation.load()
    if not record or record.path != str(target) or not record.is_intact():
        return reasons.NotInstalledByUs(str(target))
    if record.publisher != publisher:
        return reasons.FromOtherPublisher(str(target))
    return None


def installed_version(publisher: Publisher) -> Version | None:
    record = installation.load()
    return Version(record.current.version) if record and record.publisher == publisher else None


def install(
    publisher: Publisher, release: Release, target: Path, *, agreed: bool, network: Network = PUBLIC
) -> Installation:
    """`agreed`: the user has let us replace whatever is at `target`."""
    with installation.locked() as record:
        if not agreed and (reason := objection(publisher, target)):
            raise Refusal(reason)
        return _advance(record, publisher, release, target, None if network == PUBLIC else network)


def require(record: Installation | None) -> Installation:
    """The installation that `update` acts on, or else what to do instead."""
    if record is None:
        frozen = getattr(sys, "frozen", False)
        raise Failure(reasons.NoInstalledBinary() if frozen else reasons.InstalledByPip())
    if not record.is_intact():
        raise Failure(reasons.BinaryChanged(record.path, format_link(record.publisher)))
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
            raise Failure(reasons.NoUpdateHere(record.current.version))
        return _advance(record, record.publisher, release, Path(record.path), record.network)


def rollback() -> tuple[Binary, Binary]:
    """Returns the binary that went and the one that came back."""
    with installation.locked() as found:
        record = require(found)
        store = Store(record.publisher)
        release = store.find(record.previous.release) if record.previous else None
        if release is None:
            raise Refusal(reasons.NoPreviousVersion())
        with _checked_copy(store, release, Path(record.path)) as (copy, binary):
            _switch(copy, replace(record, current=binary, previous=None))
        return record.current, binary


def set_auto(auto: bool) -> None:
    with installation.locked() as record:
        installation.save(replace(require(record), auto=auto))


def _advance(
    old: Installation | None,
    publisher: Publisher,
    release: Release,
    target: Path,
    network: Network | None,
) -> Installation:
    store = Store(publisher)
    with _checked_copy(store, release, target) as (copy, binary):
        new = Installation(
            publisher,
            str(target),
            binary,
            binary.version,
            auto=old.auto if old else True,
            network=network,
        )
        if old and old.publisher == publisher:
            if release.version < Version(old.current.version):
                raise Refusal(
                    reasons.OlderThanInstalled(
                        str(release.version), release.platform, old.current.version
                    )
                )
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
        raise Refusal(
            reasons.WrongPlatform(str(release.version), release.platform, this_platform())
        )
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
            sync_to_disk(file.fileno())
        copy.chmod(0o755)
        yield copy, Binary(str(release.version), release.id, digest.hexdigest())
    except Untrusted as error:
        raise Failure(reasons.CopyDamaged(str(release.version), release.platform)) from error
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
