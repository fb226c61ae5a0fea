"""The session of a room: it makes the room's key, claims a seat key, and joins the swarm."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, TypeAlias

import trio

from pear_uno.errors import Failure
from pear_uno.swarm.keys import Identity, RoomKey, derive_room_key
from pear_uno.swarm.network import Network
from pear_uno.table import saves
from pear_uno.table.commands import Command
from pear_uno.table.journal import Saved
from pear_uno.table.plans import RoomPlan
from pear_uno.table.room.identity import claim_identity
from pear_uno.table.room.wire import About, encode
from pear_uno.table.session import Session
from pear_uno.table.updates import Notice, RoomStatus

if TYPE_CHECKING:
    from pear_uno.swarm.swarm import Swarm
    from pear_uno.table.room.switchboard import News

OpenSwarm: TypeAlias = Callable[
    [RoomKey, Identity, Network, bytes], AbstractAsyncContextManager["Swarm"]
]


class Room(Session["News"]):
    def __init__(
        self, plan: RoomPlan, key: RoomKey | None = None, open_swarm: OpenSwarm | None = None
    ) -> None:
        """A simulation brings its own `key` and `open_swarm`."""
        super().__init__()
        self._plan = plan
        self._key = key
        self._open_swarm = open_swarm
        if plan.hosting:
            plan.hosting.rules.check_players(max(1 + plan.bots, 2))

    async def _run(self) -> None:
        plan = self._plan
        self.tell(RoomStatus(plan.room, "looking", trio.current_time()))
        key = self._key or await derive_room_key(plan.room, plan.password.strip())
        with claim_identity(plan.room, plan.name, self.warn_unsaved) as identity:
            await self._visit(key, identity)

    async def _visit(self, key: RoomKey, identity: Identity) -> None:
        # Only now, when the first frame is up and the key's 32 MB have been given back.
        from pear_uno.swarm.swarm import open_swarm
        from pear_uno.table.room.role import Venue
        from pear_uno.table.room.stay import Stay, first_role
        from pear_uno.table.room.switchboard import Switchboard

        plan, past, opener = self._plan, self._last_hosted(identity), self._open_swarm or open_swarm
        async with (
            opener(key, identity, plan.network, encode(About())) as swarm,
            trio.open_nursery() as nursery,
        ):
            switchboard = Switchboard(swarm, nursery, self.send)
            venue = Venue(plan, identity, swarm, switchboard, self.tell, self.warn_unsaved, past)
            self._stay = Stay(venue, await first_role(venue))
            try:
                self._tick()
                await self._serve()
                self._stay.role.say_goodbye()
            finally:
                self._stay.role.close()
                saves.prune()
            nursery.cancel_scope.cancel()

    def _last_hosted(self, identity: Identity) -> Saved | None:
        try:
            return saves.last_hosted(identity.id)
        except Failure as failure:  # A bad save must not lock anyone out of the room.
            self.tell(Notice(failure.reason, warning=True))
            return None

    def _handle(self, item: "Command | News") -> None:
        self._stay.handle(item)

    def _due(self) -> float:
        return self._stay.due()

    def _tick(self) -> None:
        self._stay.tick()
