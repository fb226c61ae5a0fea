"""What `stage`, `install` and `update` print as they go."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from pear_uno.ui.words.language import _

if TYPE_CHECKING:
    from pear_uno.release.manifest import Release


def key_made(path: Path) -> str:
    return _("Made your publisher's key, {path}: back it up, and show nobody.").format(path=path)


def staged(release: Release) -> str:
    return _("Staged {version} for {platform} ({size}). Run `pear-uno seed`, and share:").format(
        version=release.version, platform=release.platform, size=_megabytes(release)
    )


def looking_for_seeders() -> str:
    return _("Looking for seeders...")


def fetching(release: Release, resumed: bool) -> str:
    text = _("Resuming {version} ({size})") if resumed else _("Fetching {version} ({size})")
    return text.format(version=release.version, size=_megabytes(release))


def going_on(doubt: str, release: Release) -> str:
    return f"{doubt}.\n" + _("Going on with {version}, which is here.").format(
        version=release.version
    )


def ask_to_replace(objection: str) -> str:
    return _("{objection}. Replace it?").format(objection=objection)


def installed(release: Release, path: Path) -> str:
    return _("Installed {version} as {path}").format(version=release.version, path=path)


def not_on_path(path: Path) -> str:
    return _("{folder} is not on your PATH: add it, or run {path}").format(
        folder=path.parent, path=path
    )


def shadowed(other: str) -> str:
    return _("{path} comes earlier on your PATH, so `pear-uno` still runs that one").format(
        path=other
    )


def looking_daily(auto: bool) -> str:
    if auto:
        return _("It will look for updates once a day; `pear-uno update --no-auto` turns that off.")
    return _("It will not look for updates; `pear-uno update --auto` turns that on.")


def updated(path: str, old: str, new: str) -> str:
    done = _("Updated {path} from {old} to {new}").format(path=path, old=old, new=new)
    return f"{done}\n" + _("`pear-uno update --rollback` goes back.")


def rolled_back(gone: str, back: str) -> str:
    return _("Went back to {back}; {gone} will not be offered again").format(back=back, gone=gone)


def up_to_date(version: str) -> str:
    return _("{version} is up to date").format(version=version)


def staying(version: str) -> str:
    return _("Staying on {version}: you rolled back from the newest").format(version=version)


def _megabytes(release: Release) -> str:
    return f"{release.size / 1e6:.1f} MB"
