"""The session of a room: it joins the swarm, picks a role, and keeps the role informed."""

import math
import secrets
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TypeAlias

import trio
from msgspec.structs import replace

from pear_uno.errors import Failure
from pear_uno.swarm.keys import Identity, RoomKey, derive_room_key
from pear_uno.swarm.network import Network
from pear_uno.swarm.swarm import Swarm, open_swarm
from pear_uno.table import saves
from pear_uno.table.commands import Command
from pear_uno.table.journal import Saved
from pear_uno.table.plans import RoomPlan
from pear_uno.table.room.guest import Guest
from pear_uno.table.room.host import Host
from pear_uno.table.room.identity import claim_identity
from pear_uno.table.room.rivals import already_hosted
from pear_uno.table.room.role import Change, Follow, Lead, Role, Venue, reopening
from pear_uno.table.room.switchboard import Heard, News, PeersChanged, Switchboard
from pear_uno.table.room.wire import About, encode, short
from pear_uno.table.seating import new_standing
from pear_uno.table.session import Session
from pear_uno.table.standing import Charter, Player
from pear_uno.table.updates import Notice, RoomStatus

LOOK_NEAR = 0.4  # How long a host listens before it opens, for one on this machine or LAN,
LOOK_FAR = 3.0  # and for its own game going on far away.

OpenSwarm: TypeAlias = Callable[
    [RoomKey, Identity, Network, bytes], AbstractAsyncContextManager[Swarm]
]


class Room(Session[News]):
    def __init__(
        self, plan: RoomPlan, key: RoomKey | None = None, open_swarm: OpenSwarm = open_swarm
    ) -> None:
        """A simulation brings its own `key` and `open_swarm`."""
        super().__init__()
        self._plan = plan
        self._key = key
        self._open_swarm = open_swarm
        self._deferred: list[Heard] = []
        self._status: RoomStatus | None = None
        if plan.hosting:
            plan.hosting.rules.check_players(max(1 + plan.bots, 2))

    async def _run(self) -> None:
        plan = self._plan
        self._report(RoomStatus(plan.room, "looking", trio.current_time()))
        key = self._key or await derive_room_key(plan.room, plan.password.strip())
        with claim_identity(plan.room, plan.name, self.warn_unsaved) as identity:
            past = self._last_hosted(identity)
            async with (
                self._open_swarm(key, identity, plan.network, encode(About())) as swarm,
                trio.open_nursery() as nursery,
            ):
                switchboard = Switchboard(swarm, nursery, self.send)
                self._venue = Venue(
                    plan, identity, swarm, switchboard, self.tell, self.warn_unsaved, past
                )
                self._role = self._role_for(await self._first_role())
                try:
                    self._tick()
                    await self._serve()
                    self._role.say_goodbye()
                finally:
                    self._role.close()
                    saves.prune()
                nursery.cancel_scope.cancel()

    def _last_hosted(self, identity: Identity) -> Saved | None:
        try:
            return saves.last_hosted(identity.id)
        except Failure as failure:  # A bad save must not lock anyone out of the room.
            self.tell(Notice(str(failure), warning=True))
            return None

    async def _first_role(self) -> Change:
        plan, venue, past = self._plan, self._venue, self._venue.past
        if plan.hosting is None:
            return Follow()
        reaches_far = plan.network.dht or plan.network.relays
        await trio.sleep(LOOK_FAR if past and reaches_far else LOOK_NEAR)
        venue.look_around()
        near = [about for peer, about in venue.hosts.items() if peer in venue.near]
        if any(short(venue.me) in about.seats for about in near):
            return Follow()
        if past and (past.unfinished or venue.is_awaited()):
            return reopening(past)
        if near:
            raise Failure(already_hosted(plan.room, near[0]))
        standing = new_standing(plan.hosting, [Player(plan.name, key=venue.me)], plan.bots)
        return Lead(replace(standing, charter=Charter(secrets.token_bytes(8), venue.me)))

    def _role_for(self, change: Change) -> Role:
        now = trio.current_time()
        if isinstance(change, Follow):
            return Guest(self._venue, change.scene, now)
        return Host(self._venue, change, now)

    def _handle(self, item: Command | News) -> None:
        now = trio.current_time()
        if isinstance(item, PeersChanged):
            self._venue.look_around()
        elif isinstance(item, Heard):
            self._deferred.append(item)
        elif isinstance(item, News):
            self._role.hear(item, now)
        else:
            self._role.obey(item, now)

    def _due(self) -> float:
        return -math.inf if self._deferred and not self._role.deaf else self._role.due()

    def _tick(self) -> None:
        now = trio.current_time()
        while self._deferred and not self._role.deaf:
            heard = self._deferred.pop(0)
            self._role.hear(heard, now)
            heard.handled.set()
        while change := self._role.tick(now):
            self._role.close()
            self._role = self._role_for(change)
        self._venue.announce(self._role.about())
        self._report(self._role.status())

    def _report(self, status: RoomStatus) -> None:
        if status != self._status:
            self._status = status
            self.tell(status)
