"""The session of a room: it makes the room's key, claims a seat key, and joins the swarm."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, TypeAlias

import trio

from pear_uno.room.identity import open_identity
from pear_uno.swarm.keys import RoomKey, derive_room_key
from pear_uno.table.commands import Command
from pear_uno.table.plans import RoomPlan
from pear_uno.table.session import Session
from pear_uno.table.updates import RoomStatus, Update
from pear_uno.text import clean_name

if TYPE_CHECKING:
    from pear_uno.room.phones import PhoneSession, PhoneSessions
    from pear_uno.room.room import LocalPeer
    from pear_uno.swarm.swarm import Swarm

OpenSwarm: TypeAlias = Callable[..., AbstractAsyncContextManager["Swarm"]]


class Room(Session):
    def __init__(
        self, plan: RoomPlan, key: RoomKey | None = None, open_swarm: OpenSwarm | None = None
    ) -> None:
        """A simulation brings its own `key` and `open_swarm`."""
        super().__init__()
        self._plan = plan
        self._key = key
        self._open_swarm = open_swarm
        self._peer: LocalPeer | None = None
        self._phones: PhoneSessions | None = None  # While the room is open.
        self._started = trio.Event()  # It has opened, or never will.
        if plan.hosting:
            plan.hosting.rules.check_room_for(max(1 + plan.bots, 2))

    def seat(self, tag: bytes, name: str, from_afar: bool = False) -> "PhoneSession":
        """A session for one more person, whom this peer serves.

        The same `tag`, of up to 16 bytes, has the same seat and points, on any evening. It ends
        with this session, or when another with its tag is run.
        """
        from pear_uno.room.phones import PhoneSession
        from pear_uno.room.wire import PhoneHello

        return PhoneSession(tag, PhoneHello(clean_name(name), from_afar), self._until_open)

    def tell(self, update: Update) -> None:
        super().tell(update)
        if self._phones and isinstance(update, RoomStatus):
            self._phones.tell_status(update)

    async def _until_open(self) -> "PhoneSessions | None":
        await self._started.wait()
        return self._phones

    async def _run(self) -> None:
        try:
            await self._join()
        finally:
            if self._phones:
                self._phones.close()
            self._phones = None
            self._started.set()

    async def _join(self) -> None:
        plan = self._plan
        self.tell(RoomStatus(plan.room, "looking", trio.current_time()))
        key = self._key or await derive_room_key(plan.room, plan.password)

        # Only now, when the first frame is up.
        from pear_uno.room.room import open_room
        from pear_uno.room.wire import VERSION, About, encode
        from pear_uno.swarm.swarm import open_swarm

        opener = self._open_swarm or open_swarm
        async with (
            open_identity(plan.room, plan.name, self.warn_unsaved) as identity,
            opener(key, identity, plan.network, encode(About()), version=VERSION) as swarm,
            open_room(self, plan, key, identity, swarm) as self._peer,
        ):
            self._phones = self._peer.context.phones
            self._started.set()
            await self._obey_until_quit()
            await self._peer.leave()

    def _obey(self, command: Command) -> None:
        assert self._peer
        self._peer.obey(command)

    def _is_ready(self) -> bool:
        return self._peer is not None and self._peer.is_ready
