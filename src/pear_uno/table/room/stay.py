"""One stay in a room: it picks a role, keeps it informed, and swaps it when the host changes."""

import math
import secrets

import trio
from msgspec.structs import replace

from pear_uno.errors import Failure
from pear_uno.table.commands import Command
from pear_uno.table.room.guest import Guest
from pear_uno.table.room.host import Host
from pear_uno.table.room.rivals import already_hosted
from pear_uno.table.room.role import Change, Follow, Lead, Role, Venue, reopening
from pear_uno.table.room.switchboard import Heard, News, PeersChanged
from pear_uno.table.room.wire import short
from pear_uno.table.seating import new_state
from pear_uno.table.state import Charter, Player
from pear_uno.table.updates import RoomStatus

LOOK_NEAR = 0.4  # How long a host listens before it opens, for one on this machine or LAN,
LOOK_FAR = 3.0  # and for its own game going on far away.


async def first_role(venue: Venue) -> Change:
    plan, past = venue.plan, venue.past
    if plan.hosting is None:
        return Follow()
    reaches_far = plan.network.dht or plan.network.relays
    await trio.sleep(LOOK_FAR if past and reaches_far else LOOK_NEAR)
    venue.look_around()
    near = [about for peer, about in venue.hosts.items() if peer in venue.near]
    if any(short(venue.me) in about.seats or venue.hosted(about.table) for about in near):
        return Follow()
    if past and (past.unfinished or venue.is_awaited()):
        return reopening(past)
    if near:
        raise Failure(already_hosted(plan.room, near[0]))
    state = new_state(plan.hosting, [Player(plan.name, key=venue.me)], plan.bots)
    return Lead(replace(state, charter=Charter(secrets.token_bytes(8), venue.me)))


class Stay:
    def __init__(self, venue: Venue, first: Change) -> None:
        self.venue = venue
        self.role = self._role_for(first)
        self._deferred: list[Heard] = []
        self._status: RoomStatus | None = None

    def handle(self, item: Command | News) -> None:
        now = trio.current_time()
        if isinstance(item, PeersChanged):
            self.venue.look_around()
        elif isinstance(item, Heard):
            self._deferred.append(item)
        elif isinstance(item, News):
            self.role.hear(item, now)
        else:
            self.role.obey(item, now)

    def due(self) -> float:
        return -math.inf if self._deferred and not self.role.deaf else self.role.due()

    def tick(self) -> None:
        now = trio.current_time()
        while self._deferred and not self.role.deaf:
            heard = self._deferred.pop(0)
            self.role.hear(heard, now)
            heard.handled.set()
        while change := self.role.tick(now):
            self.role.close()
            self.role = self._role_for(change)
        self.venue.announce(self.role.about())
        if (status := self.role.status()) != self._status:
            self._status = status
            self.venue.tell(status)

    def _role_for(self, change: Change) -> Role:
        now = trio.current_time()
        if isinstance(change, Follow):
            return Guest(self.venue, change.scene, now)
        return Host(self.venue, change, now)
