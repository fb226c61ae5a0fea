"""Gets the newest release for this machine: for `install`, for `update`, and once a day."""

import time
from dataclasses import dataclass

from msgspec.structs import replace
from packaging.version import Version

from pear_uno.errors import Failure, Reason
from pear_uno.release import installation, installer, protocol
from pear_uno.release.fetch import WINDOW, Fetch, Progress, default_patience
from pear_uno.release.link import Publisher
from pear_uno.release.manifest import Release, this_platform
from pear_uno.release.store import Store
from pear_uno.swarm.network import Network


@dataclass(frozen=True)
class Newest:
    release: Release  # Whole, in the store.
    doubt: Reason | None  # Why there may be a newer one.


async def fetch_newest(
    publisher: Publisher,
    network: Network,
    floor: Version | None,
    patience: float | None = None,
    progress: Progress = lambda release, received: None,
    window: int = WINDOW,
) -> Newest:
    """The result is never below `floor`, and is `floor` itself only if a seeder confirms it."""
    store, platform = Store(publisher), this_platform()
    store.checked(platform)  # A damaged copy is then fetched again.
    fetch = Fetch(store, patience or default_patience(network), platform, floor, progress, window)
    async with protocol.join_swarm(publisher, network) as swarm:
        confirmed = await fetch.run(swarm)
    release = store.newest().get(platform)
    if release and (confirmed or floor is None or release.version > floor):
        return Newest(release, None if confirmed else fetch.why_not())
    raise Failure(fetch.why_not())


async def daily_look(network: Network) -> None:
    """Leaves what it finds in the installation's record, for the game to offer."""
    with installation.locked() as record:
        if record is None or not record.look_is_due(time.time()):
            return
        # Noted first, so that a look that fails, or two games started at once, make only one.
        installation.save(replace(record, looked=time.time()))
    if not installer.fetched_update(record):
        # One piece at a time cannot fill the line that a room's moves have to share.
        await fetch_newest(record.publisher, network, Version(record.highest), window=1)
    with installation.locked() as record:
        if record and (release := installer.fetched_update(record)):
            installation.save(replace(record, ready=str(release.version)))
