"""The commands that publish, seed, install and update the program. They import lazily."""

from __future__ import annotations

import os
import shutil
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click
from click.core import ParameterSource

from pear_uno.cli.options import UserPath, network_options
from pear_uno.errors import Failure, Refusal, ungrouped
from pear_uno.swarm.network import PUBLIC, Network
from pear_uno.ui import reasons
from pear_uno.ui.words.language import _
from pear_uno.ui.words.reasons import explain

if TYPE_CHECKING:
    from packaging.version import Version

    from pear_uno.release.installation import Installation
    from pear_uno.release.manifest import Release

T = TypeVar("T")

wait_option = click.option(
    "--wait",
    type=click.FloatRange(min=1),
    metavar="SECONDS",
    help="Give up after this long without progress.  [default: 30 on the internet, else 10]",
)


@click.command()
@click.argument("file", type=UserPath(exists=True, dir_okay=False))
@click.option("--version", required=True, metavar="V", help="Such as 1.2, 1.10.3 or 2.0-rc1.")
@click.option("--platform", metavar="P", help="Such as macos-arm64.  [default: this machine's]")
def stage(file: Path, version: str, platform: str | None) -> None:
    """Sign FILE as a release, and print its link.

    The key is made on first use. The link stays the same from version to version, and others can
    install from it while `pear-uno seed` runs.
    """
    from pear_uno.release import publish
    from pear_uno.release.link import format_link
    from pear_uno.release.manifest import this_platform

    with _file_errors():
        first = publish.own_publisher() is None
        publisher, release = publish.stage(file, version, platform or this_platform())
    if first:
        made = _("Made your publisher's key, {path}: back it up, and show nobody.")
        click.echo(made.format(path=publish.key_path()))
    staged = _("Staged {version} for {platform} ({size}). Run `pear-uno seed`, and share:")
    click.echo(
        staged.format(version=release.version, platform=release.platform, size=_size(release))
    )
    click.echo(format_link(publisher))


@click.command()
@click.argument("links", nargs=-1, metavar="[LINK]...")
@click.option(
    "--listen", metavar="HOST:PORT", help="Also be a bootstrap peer and relay, at this address."
)
@network_options
def seed(links: tuple[str, ...], listen: str | None, network: Network) -> None:
    """Serve releases, or help players meet, until stopped.

    Fetches each LINK's newest release for every platform, follows it and serves it. With no LINK,
    serves what you have staged.
    """
    from pear_uno.release.link import parse_link
    from pear_uno.release.service import parse_listen, serve

    publishers = {parse_link(link) for link in links}
    address = None if listen is None else parse_listen(listen)
    _run_until_signal(
        partial(serve, publishers, address, network, lambda news: click.echo(explain(news)))
    )


@click.command()
@click.argument("link")
@click.option(
    "--bin",
    "folder",
    type=UserPath(file_okay=False),
    default="~/.local/bin",
    show_default=True,
    metavar="DIR",
    help="Where to put pear-uno.",
)
@click.option("--yes", "-y", is_flag=True, help="Replace whatever is there without asking.")
@wait_option
@network_options
def install(link: str, folder: Path, yes: bool, wait: float | None, network: Network) -> None:
    """Install pear-uno from whoever seeds LINK.

    Only what the link's key has signed is installed. An interrupted download resumes.
    """
    from pear_uno.release import installer
    from pear_uno.release.link import parse_link

    publisher = parse_link(link)
    with _file_errors():
        target = installer.target_in(folder)
        if not yes and (reason := installer.objection(publisher, target)):
            yes = _agrees(_("{objection}. Replace it?").format(objection=explain(reason)))
            if not yes:
                raise Refusal(reasons.LeftAlone(str(target)))
        release = _fetch(publisher, network, installer.installed_version(publisher), wait)
        record = installer.install(publisher, release, target, agreed=yes, network=network)
    click.echo(_("Installed {version} as {path}").format(version=release.version, path=target))
    if advice := _path_advice(target):
        click.echo(advice)
    click.echo(_looking_daily(record.auto))


@click.command()
@click.option("--rollback", is_flag=True, help="Go back to the previous version, and stay there.")
@click.option("--auto/--no-auto", default=None, help="Turn the daily look for updates on or off.")
@click.option("--background", is_flag=True, hidden=True)
@wait_option
@network_options
def update(
    rollback: bool, auto: bool | None, background: bool, wait: float | None, network: Network
) -> None:
    """Switch the installed binary to the newest release.

    Games that are running carry on with the version that they started with.
    """
    from pear_uno.release import installation, installer

    with _file_errors():
        record = installer.require(installation.load())
        if auto is not None:
            installer.set_auto(auto)
            click.echo(_looking_daily(auto))
        if rollback:
            gone, back = installer.rollback()
            done = _("Went back to {back}; {gone} will not be offered again")
            click.echo(done.format(back=back.version, gone=gone.version))
        elif background:
            from pear_uno.release.newest import daily_look

            _run_until_signal(partial(daily_look, network))
        elif auto is None:
            scope_source = click.get_current_context().get_parameter_source("network")
            is_unasked = network == PUBLIC and scope_source is ParameterSource.DEFAULT
            _update(record, record.network_for(network) if is_unasked else network, wait)


def _update(record: Installation, network: Network, wait: float | None) -> None:
    from packaging.version import Version

    from pear_uno.release import installer

    highest, old = Version(record.highest), record.current.version
    release = installer.fetched_update(record) or _fetch(record.publisher, network, highest, wait)
    if release.version > highest:
        new, done = installer.update().current.version, _("Updated {path} from {old} to {new}")
        click.echo(done.format(path=record.path, old=old, new=new))
        click.echo(_("`pear-uno update --rollback` goes back."))
    elif record.highest == old:
        click.echo(_("{version} is up to date").format(version=old))
    else:
        click.echo(_("Staying on {version}: you rolled back from the newest").format(version=old))


@click.command()
def notices() -> None:
    """Print the licences of the libraries inside the binary."""
    if not getattr(sys, "frozen", False):
        raise Refusal(reasons.NoBundledLibraries())
    path = Path(__file__).parents[2] / "THIRD-PARTY-NOTICES.txt"
    click.echo(path.read_bytes(), nl=False)


def _fetch(publisher: str, network: Network, floor: Version | None, wait: float | None) -> Release:
    from pear_uno.release.newest import fetch_newest

    click.echo(_("Looking for seeders..."))
    with _progress_bar() as progress:
        newest = _run_until_signal(partial(fetch_newest, publisher, network, floor, wait, progress))
    if newest is None:
        raise Failure(reasons.DownloadInterrupted())
    if newest.doubt:
        click.echo(f"{explain(newest.doubt)}.")
        going_on = _("Going on with {version}, which is here.")
        click.echo(going_on.format(version=newest.release.version))
    return newest.release


@contextmanager
def _progress_bar() -> Iterator[Callable[[Release, int], None]]:
    """One bar for each release: a newer one may turn up during a download."""
    with ExitStack() as stack:
        shown = bar = None

        def show(release: Release, received: int) -> None:
            nonlocal shown, bar
            if bar is None or release != shown:
                stack.close()
                label = (
                    _("Resuming {version} ({size})")
                    if received
                    else _("Fetching {version} ({size})")
                )
                label = label.format(version=release.version, size=_size(release))
                shown, bar = release, click.progressbar(length=release.size, label=label, width=0)
                stack.enter_context(bar)
            bar.update(received - bar.pos)

        yield show


def _run_until_signal(work: Callable[[], Awaitable[T]]) -> T | None:
    """None if Ctrl-C or SIGTERM stopped it."""
    import trio

    stopped = False

    async def main() -> T | None:
        result = None
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            async with trio.open_nursery() as nursery:

                async def stop_on_signal() -> None:
                    nonlocal stopped
                    await anext(signals)
                    stopped = True
                    nursery.cancel_scope.cancel()

                nursery.start_soon(stop_on_signal)
                with _file_errors():
                    result = await work()
                nursery.cancel_scope.cancel()
        return result

    # The binary's launcher passes each Ctrl-C on a second time, which must be ignored.
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        with ungrouped():
            return trio.run(main)
    finally:
        if not stopped:
            signal.signal(signal.SIGINT, before)


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = f": {error.filename2 or error.filename}" if error.filename else ""
        raise Failure(reasons.FileError(f"{error.strerror or error}{place}")) from error


def _looking_daily(auto: bool) -> str:
    if auto:
        return _("It will look for updates once a day; `pear-uno update --no-auto` turns that off.")
    return _("It will not look for updates; `pear-uno update --auto` turns that on.")


def _size(release: Release) -> str:
    return f"{release.size / 1e6:.1f} MB"


def _agrees(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:  # Also when there is nobody to answer.
        click.echo()
        return False


def _path_advice(target: Path) -> str | None:
    folders = [Path(folder).resolve() for folder in os.get_exec_path() if folder]
    if target.parent not in folders:
        advice = _("{folder} is not on your PATH: add it, or run {path}")
        return advice.format(folder=target.parent, path=target)
    first = shutil.which("pear-uno")
    if first and not target.samefile(first):
        advice = _("{path} comes earlier on your PATH, so `pear-uno` still runs that one")
        return advice.format(path=first)
    return None
