"""The tasks between the swarm and the table's channel. They decide nothing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

import trio

from pear_uno.swarm.status import PeerId
from pear_uno.swarm.swarm import Swarm
from pear_uno.swarm.transport.link import Link, Unreachable


@dataclass(frozen=True)
class PeersChanged:
    pass


@dataclass(frozen=True)
class Visited:
    """Somebody opened a link to us."""

    link: Link


@dataclass(frozen=True)
class Answered:
    """The end of a `dial`; no link if the peer could not be reached."""

    peer: PeerId
    link: Link | None


@dataclass(frozen=True)
class Heard:
    link: Link
    data: bytes
    # A link's next message is read only then, so no peer can fill the channel or crowd others out.
    handled: trio.Event = field(default_factory=trio.Event)


@dataclass(frozen=True)
class Unlinked:
    link: Link


News: TypeAlias = PeersChanged | Visited | Answered | Heard | Unlinked


class Switchboard:
    def __init__(self, swarm: Swarm, nursery: trio.Nursery, post: Callable[[News], None]) -> None:
        self._swarm = swarm
        self._nursery = nursery
        self._post = post
        self._dialling = trio.CancelScope()
        nursery.start_soon(self._watch)
        nursery.start_soon(self._accept)

    def dial(self, peer: PeerId) -> None:
        self.stop_dialling()
        self._nursery.start_soon(self._dial, peer, self._dialling)

    def stop_dialling(self) -> None:
        self._dialling.cancel()
        self._dialling = trio.CancelScope()

    async def _watch(self) -> None:
        while True:
            await self._swarm.changed()
            self._post(PeersChanged())

    async def _accept(self) -> None:
        while True:
            link = await self._swarm.accept()
            self._post(Visited(link))
            self._nursery.start_soon(self._listen, link)

    async def _dial(self, peer: PeerId, scope: trio.CancelScope) -> None:
        with scope:
            try:
                link = await self._swarm.connect(peer)
            except Unreachable:
                self._post(Answered(peer, None))
            else:
                self._post(Answered(peer, link))
                self._nursery.start_soon(self._listen, link)

    async def _listen(self, link: Link) -> None:
        async for data in link:
            heard = Heard(link, data)
            self._post(heard)
            await heard.handled.wait()
        self._post(Unlinked(link))
