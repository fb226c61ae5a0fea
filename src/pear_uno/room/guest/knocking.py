"""How a peer gets in at a host's table.

guest                                host
Hello(its history)            ->
                              <-     Knocked, if the host's player must be asked first
                              <-     Welcome(the entries that it lacks), or Reject
"""

import math
from contextlib import suppress
from functools import partial

import trio

from pear_uno.errors import Failure, Refusal
from pear_uno.room import wire
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.deal.deck_key import share_key
from pear_uno.room.presenter import knocking_status
from pear_uno.room.reasons import NotLetInYet
from pear_uno.room.role import Context, NextEvent, Role
from pear_uno.room.wire import ANSWER_PATIENCE, LOG_LIMIT, Junk, LinkClosed, MessageLink
from pear_uno.swarm.status import PeerId
from pear_uno.table.commands import Command
from pear_uno.table.log.entries import Elected, Summary
from pear_uno.table.updates import RoomStatus


class HostCall:
    """One try at being let in by one host. It raises `Unreachable`, `LinkClosed` or `Junk`."""

    def __init__(self, context: Context, host: PeerId, replica: Replica | None) -> None:
        self.replica = replica
        self.knocked = wire.Knocked("", table_is_full=False)
        self._context = context
        self._host, self._about = host, context.roster.others[host]
        self._history = replica.history if replica else None

    async def knock(self, not_before: float = -math.inf) -> NextEvent:
        """The link is opened at once, and `Hello` may wait."""
        context, replica = self._context, self.replica
        link = await context.roster.connect(self._host)
        with link.closed_on_error():
            await trio.sleep_until(not_before)
            self._history = replica.history if replica else None
            # Anyone can claim to host our table.
            # A stranger is told no history, and turns nobody away.
            is_stranger = replica and not context.roster.knows(self._host, replica.state)
            wants_whole_log = is_stranger or (replica and replica.is_doubted)
            name, key = context.plan.name, share_key(context.identity)
            link.send(wire.Hello(name, key, None if wants_whole_log else self._history))
            answer = await link.receive_within(ANSWER_PATIENCE, LOG_LIMIT)
            if is_stranger and not isinstance(answer, wire.Welcome):
                raise LinkClosed
            if isinstance(answer, wire.Knocked):
                self.knocked = answer
                return partial(context.chart.knock, call=self, link=link)
            return self.enter(link, answer)

    def enter(self, link: MessageLink, answer: wire.Message) -> NextEvent:
        if isinstance(answer, wire.Reject):
            raise Failure(answer.reason)
        if not isinstance(answer, wire.Welcome):
            raise Junk("an unexpected message")
        context, replica = self._context, self.replica
        if self._era_of(answer) != self._about.era:
            # It must announce the era that its log has, or it could give each guest another.
            raise LinkClosed
        if replica and replica.history != self._history:
            raise LinkClosed  # We have caught up from another peer since we said hello.
        replica = context.copies.from_host(self._host, self._about, replica, answer.entries)
        return partial(context.chart.enter_table, replica=replica, link=link)

    def _era_of(self, welcome: wire.Welcome) -> bytes | None:
        for entry in reversed(welcome.entries):
            if isinstance(entry.change, Elected):
                return entry.change.era
            if isinstance(entry.change, Summary):
                return entry.change.state.history.era.id
        return self._history.era.id if self._history else None


class Knock(Role):
    """The host's player is being asked. The host gives up after a minute, and says so."""

    def __init__(self, context: Context, call: HostCall, link: MessageLink) -> None:
        self._context, self._call, self._link = context, call, link

    async def run(self) -> NextEvent:
        with suppress(LinkClosed, Junk), self._link.closed_on_error():
            return self._call.enter(self._link, await self._link.receive(LOG_LIMIT))
        return partial(self._context.chart.lose_host)

    def obey(self, command: Command) -> None:
        raise Refusal(NotLetInYet())

    def describe(self, status: RoomStatus) -> RoomStatus:
        return knocking_status(status, self._call.knocked, self._context.me)
