"""Serves one link's releases, and keeps up with the other seeders."""

import logging
from collections.abc import Callable

import trio

from pear_uno.errors import Reason
from pear_uno.release import installation, protocol, reasons
from pear_uno.release.fetch import Fetch, default_patience
from pear_uno.release.link import Publisher
from pear_uno.release.manifest import PLATFORM_LIMIT, Release, Untrusted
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
from pear_uno.swarm.transport.link import Link

log = logging.getLogger(__name__)

LINK_LIMIT = 64
IDLE_LIMIT = 60.0
TICK = 0.5
_ASK_AGAIN = 60.0  # After this long, a seeder that still holds something else is asked again.


async def seed(publisher: Publisher, network: Network, say: Callable[[Reason], None]) -> None:
    """Runs until cancelled."""
    async with protocol.join_swarm(publisher, network) as swarm:
        await Seeder(swarm, Store(publisher), default_patience(network), say).run()


class Seeder:
    def __init__(
        self, swarm: Swarm, store: Store, patience: float, say: Callable[[Reason], None]
    ) -> None:
        self._swarm, self._store, self._patience, self._say = swarm, store, patience, say
        self._held: dict[str, Release] = {}  # By id.
        self._links = 0

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._watch_store)
            nursery.start_soon(self._follow)
            while True:
                nursery.start_soon(self._serve, await self._swarm.accept())

    async def _watch_store(self) -> None:
        """`stage` and `update` add to the store from other processes, which cannot wake us."""
        while True:
            self._refresh()
            await trio.sleep(TICK)

    def _refresh(self) -> None:
        newest = list(self._store.newest().values())[:PLATFORM_LIMIT]
        self._swarm.announce(protocol.announcement(newest))
        for release in newest:
            if release.id not in self._held:
                self._say(reasons.Seeding(str(release.version), release.platform))
        self._held = {release.id: release for release in newest}

    async def _follow(self) -> None:
        asked: dict[tuple[PeerId, bytes, bytes], float] = {}
        while True:
            now, ours = trio.current_time(), protocol.announcement(self._held.values())
            differences = {
                (peer.id, peer.about, ours)
                for peer in protocol.seeders(self._swarm)
                if peer.about != ours
            }
            asked = {key: when for key, when in asked.items() if now < when + _ASK_AGAIN}
            if differences - asked.keys():
                asked = dict.fromkeys(differences, now)
                await self._catch_up()
            else:
                with trio.move_on_after(_ASK_AGAIN):
                    await self._swarm.changed()

    async def _catch_up(self) -> None:
        try:
            await Fetch(self._store, self._patience, progress=self._fetched).run(self._swarm)
            self._store.prune(installation.releases_in_use())
        except OSError as error:
            self._say(reasons.CannotStoreRelease(str(error)))

    def _fetched(self, release: Release, received: int) -> None:
        if received == release.size:
            self._refresh()

    async def _serve(self, link: Link) -> None:
        self._links += 1
        try:
            if self._links <= LINK_LIMIT:
                channel = Channel(link)
                while True:
                    with trio.fail_after(IDLE_LIMIT):
                        await self._answer(channel)
        except (TransferEnded, Untrusted, trio.TooSlowError, OSError) as error:
            log.debug("Stopped serving %.8s: %r", link.peer, error)
        finally:
            self._links -= 1
            link.close()

    async def _answer(self, channel: Channel) -> None:
        match await channel.receive():
            case ListReleases():
                for release in self._held.values():
                    await channel.send(Offer(release.signed))
                await channel.send(NoMore())
            case GetPiece(id, index):
                await channel.send(self._piece(id, index))
            case _:
                raise Untrusted("unasked")

    def _piece(self, id: str, index: int) -> Piece | NoMore:
        release = self._held.get(id)
        if release is None or index not in release.pieces:
            return NoMore()
        try:
            return Piece(self._store.read(release, index))
        except Untrusted:
            self._refresh()
            newest = self._store.newest().get(release.platform, release)
            if newest.version <= release.version:  # Otherwise it was only pruned.
                self._say(reasons.NoLongerOffered(str(release.version), release.platform))
            return NoMore()
