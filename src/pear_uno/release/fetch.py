"""Brings the store up to the newest releases that the seeders offer.

Every seeder has a task of its own, and all of them work on the same set of missing pieces. A piece
counts as taken only for choosing the next one: once none is free, each seeder is asked for those
that others still owe. So a slow, silent or lying seeder holds nothing up.
"""

import logging
import math
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field

import trio
from packaging.version import Version

from pear_uno.errors import Reason
from pear_uno.release import protocol, reasons
from pear_uno.release.manifest import (
    PLATFORM_LIMIT,
    Release,
    Untrusted,
    open_release,
)
from pear_uno.release.protocol import (
    Channel,
    GetPiece,
    ListReleases,
    NoMore,
    Offer,
    Piece,
    TransferEnded,
)
from pear_uno.release.store import Store
from pear_uno.swarm.network import Network
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.swarm import Swarm
from pear_uno.swarm.transport.link import Unreachable
from pear_uno.waiting import Broadcast

log = logging.getLogger(__name__)

Progress = Callable[[Release, int], None]  # The bytes of it that are here.

WINDOW = 4  # Pieces asked of one seeder at a time.
SEEDER_LIMIT = 16  # At a time.
_RETRY = 1.0


def default_patience(network: Network) -> float:
    """Seconds without progress before giving up. Getting through two routers can take that long."""
    return 30.0 if network.scope == "internet" else 10.0


@dataclass
class _RemoteSeeder:
    about: bytes
    compatible: bool
    visiting: bool = False
    reached: bool = False
    tried: bool = False  # It has answered or failed, so nobody is waiting for its first word.
    offers: list[Release] = field(default_factory=list)  # Only while it is linked.
    overdue_at: float = math.inf  # While it owes a piece.
    lie: reasons.Flaw | None = None


@dataclass
class _Download:
    missing: set[int]
    received: int
    asked: Counter[int] = field(default_factory=Counter)


class Fetch:
    """One search, for one platform or (None) for all of them. Nothing below `floor` is taken."""

    def __init__(
        self,
        store: Store,
        patience: float,
        platform: str | None = None,
        floor: Version | None = None,
        progress: Progress = lambda release, received: None,
        window: int = WINDOW,
    ) -> None:
        self._store, self._patience = store, patience
        self._platform, self._floor = platform, floor
        self._progress, self._window = progress, window
        self._held = store.newest()
        self._seen: dict[str, Release] = {}  # The newest that was offered, for each platform.
        self._seeders: dict[PeerId, _RemoteSeeder] = {}
        self._downloads: dict[str, _Download] = {}
        self._first_answer: float | None = None
        self._last_progress = trio.current_time()
        self._disk_error: OSError | None = None
        self._changed = Broadcast()

    async def run(self, swarm: Swarm) -> bool:
        """True once the store holds the newest on offer; False when patience runs out."""
        async with trio.open_nursery() as visits:
            visits.start_soon(self._follow, swarm)
            while not self._disk_error and trio.current_time() < self._end_at():
                self._start_visits(swarm, visits)
                with trio.move_on_at(self._end_at()):
                    await self._changed.wait()
            visits.cancel_scope.cancel()
        if self._disk_error:
            raise self._disk_error
        return self._first_answer is not None and self._has_all_seen()

    def why_not(self) -> Reason:
        """Why a search for one platform came to nothing."""
        seeders = self._seeders.values()
        offered = self._seen.get(self._platform or "")
        lie = next((seeder.lie for seeder in seeders if seeder.lie), None)
        if lie:
            return reasons.SeederLied(lie)
        if offered and self._is_wanted(offered):
            return reasons.DownloadUnfinished(str(offered.version), offered.platform)
        if offered:
            return reasons.OnlyOlderOffered(
                str(offered.version), offered.platform, str(self._floor)
            )
        if seeders and not any(seeder.compatible for seeder in seeders):
            return reasons.SeederOfOtherVersion()
        if any(seeder.compatible and not seeder.reached for seeder in seeders):
            return reasons.SeederOutOfReach()
        if self._seen:
            others = ", ".join(sorted(self._seen))
            return reasons.OnlyOtherPlatforms(str(self._platform), others)
        if seeders:
            return reasons.SeederSilent()
        return reasons.NoSeeder()

    async def _follow(self, swarm: Swarm) -> None:
        while True:
            self._changed.notify()
            await swarm.changed()

    def _end_at(self) -> float:
        hopeless_at = self._last_progress + self._patience
        if self._first_answer is None or not self._has_all_seen():
            return hopeless_at
        # The first seeder to answer may be out of date, so the others get time to speak.
        everyone_tried = all(seeder.tried for seeder in self._seeders.values())
        wait = self._patience / (5 if everyone_tried else 2)
        return min(self._first_answer + wait, hopeless_at)

    def _has_all_seen(self) -> bool:
        return not any(map(self._is_wanted, self._seen.values()))

    def _is_acceptable(self, release: Release) -> bool:
        return self._platform in (None, release.platform) and (
            self._floor is None or release.version >= self._floor
        )

    def _is_wanted(self, release: Release) -> bool:
        held = self._held.get(release.platform)
        return self._is_acceptable(release) and (held is None or release.version > held.version)

    def _is_next(self, release: Release) -> bool:
        """Wanted, and no seeder that is still answering has a newer one."""
        now = trio.current_time()
        return self._is_wanted(release) and not any(
            offer.platform == release.platform and offer.version > release.version
            for seeder in self._seeders.values()
            if now < seeder.overdue_at
            for offer in seeder.offers
        )

    def _start_visits(self, swarm: Swarm, visits: trio.Nursery) -> None:
        free = SEEDER_LIMIT - sum(seeder.visiting for seeder in self._seeders.values())
        waiting = []
        for peer in protocol.seeders(swarm):
            if not self._seeders:  # However late the first turns up, there is time to reach it.
                self._last_progress = trio.current_time()
            seeder = self._seeders.setdefault(peer.id, _RemoteSeeder(peer.about, peer.compatible))
            if seeder.about != peer.about:
                seeder.about = peer.about
                self._changed.notify()
            if not seeder.visiting and not seeder.lie:
                waiting.append((peer.id, seeder))
        for peer_id, seeder in sorted(waiting, key=lambda pair: pair[1].tried)[:free]:
            seeder.visiting = True
            visits.start_soon(self._visit, swarm, peer_id, seeder)

    async def _visit(self, swarm: Swarm, peer: PeerId, seeder: _RemoteSeeder) -> None:
        try:
            link = await swarm.connect(peer)
            seeder.reached = True
            try:
                await self._take_from(Channel(link), seeder)
            finally:
                link.close()
        except (Unreachable, TransferEnded) as error:
            log.info("Seeder %.8s: %s", peer, error)
        except Untrusted as error:
            log.warning("Seeder %.8s sent %s", peer, error)
            seeder.lie = error.flaw
        except OSError as error:
            self._disk_error = error
        seeder.tried, seeder.offers, seeder.overdue_at = True, [], math.inf
        self._changed.notify()
        await trio.sleep(_RETRY)
        seeder.visiting = False
        self._changed.notify()

    async def _take_from(self, channel: Channel, seeder: _RemoteSeeder) -> None:
        listed = None
        while True:
            if listed != seeder.about:
                listed = seeder.about
                seeder.offers = await self._list(channel)
                seeder.tried = True
                self._changed.notify()
            if release := next(filter(self._is_next, seeder.offers), None):
                await self._pull(channel, seeder, release)
            elif listed == seeder.about:
                times = (other.overdue_at for other in self._seeders.values())
                soonest = min((at for at in times if at > trio.current_time()), default=math.inf)
                with trio.move_on_at(soonest):
                    await self._changed.wait()

    async def _list(self, channel: Channel) -> list[Release]:
        await channel.send(ListReleases())
        offers: list[Release] = []
        while not isinstance(message := await channel.receive(), NoMore):
            if not isinstance(message, Offer) or len(offers) == PLATFORM_LIMIT:
                raise Untrusted("unasked")
            offers.append(open_release(message.signed, self._store.publisher))
        for offer in offers:
            if offer.version >= self._seen.get(offer.platform, offer).version:
                self._seen[offer.platform] = offer
        if self._first_answer is None and any(map(self._is_acceptable, offers)):
            self._first_answer = self._last_progress = trio.current_time()
        return offers

    async def _pull(self, channel: Channel, seeder: _RemoteSeeder, release: Release) -> None:
        download = self._downloads.get(release.id) or self._begin(release)
        owed: deque[int] = deque()
        while True:
            while len(owed) < self._window and self._is_next(release):
                index = _least_asked(download, owed)
                if index is None:
                    break
                download.asked[index] += 1
                owed.append(index)
                await channel.send(GetPiece(release.id, index))
            if not owed:
                return
            seeder.overdue_at = trio.current_time() + self._patience / 3
            self._changed.notify()
            message = await channel.receive()
            seeder.overdue_at = math.inf
            if isinstance(message, NoMore):
                raise TransferEnded(f"It no longer has {release}")
            if not isinstance(message, Piece):
                raise Untrusted("unasked")
            self._keep(release, download, owed.popleft(), message.data)

    def _begin(self, release: Release) -> _Download:
        missing = self._store.begin(release)
        download = _Download(missing, release.size - sum(map(release.piece_size, missing)))
        self._downloads[release.id] = download
        self._advanced(release, download)
        return download

    def _keep(self, release: Release, download: _Download, index: int, data: bytes) -> None:
        if index in download.missing and self._is_wanted(release):
            self._store.write(release, index, data)
            download.missing.remove(index)
            download.received += len(data)
            self._advanced(release, download)

    def _advanced(self, release: Release, download: _Download) -> None:
        self._last_progress = trio.current_time()
        if not download.missing:
            self._store.finish(release)
            self._held[release.platform] = release
        self._progress(release, download.received)
        self._changed.notify()


def _least_asked(download: _Download, owed: deque[int]) -> int | None:
    return min(download.missing.difference(owed), key=download.asked.__getitem__, default=None)
