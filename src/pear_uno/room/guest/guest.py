"""The guest: it takes the host's entries, shows what they lead to, and proposes moves.

    guest                                host
    Propose(a move)               ->
                                  <-     Append(entries, this seat's view), to every guest
    Ack(once they are on disk)    ->     if the host asked, as it does for a result

A move costs no acknowledgement, so it is one message each way.
"""

import logging
from contextlib import closing
from functools import partial

import trio
from msgspec.structs import replace

from pear_uno.errors import Failure, Refusal
from pear_uno.room import reasons, wire
from pear_uno.room.consensus.replica import Replica, is_majority
from pear_uno.room.guest.vetting import vetted_scene
from pear_uno.room.role import Context, NextEvent, Role, first_of
from pear_uno.room.talk import message_for, update_for
from pear_uno.room.wire import ANSWER_PATIENCE, LOG_LIMIT, About, Junk, LinkClosed, MessageLink
from pear_uno.swarm.status import PeerId
from pear_uno.table import commands
from pear_uno.table.commands import Command
from pear_uno.table.log.entries import Committed, Dealt, Elected, Revealed
from pear_uno.table.log.fold import InvalidEntry
from pear_uno.table.updates import RoomStatus
from pear_uno.waiting import Broadcast

log = logging.getLogger(__name__)

PING_AFTER = 10.0  # Of silence from the host.
LONGEST_QUIET = 30.0  # The same, through a relay.


class Guest(Role):
    """The role of a peer that follows a host."""

    def __init__(self, context: Context, replica: Replica, link: MessageLink) -> None:
        self._context, self._replica, self._link = context, replica, link
        self._presenter = context.presenter
        self._era = replica.history.era.id
        self._paused = self._objects = self._leaving = False
        self._ended, self._answered = trio.Event(), trio.Event()
        self._heard = Broadcast()
        self._shuffle_sent: wire.Message | None = None
        self._messages, self._chat = wire.message_rate(), wire.chat_rate()
        self._words_heard = wire.message_rate(slack=4)

    async def run(self) -> NextEvent:
        with closing(self._link):
            await first_of(self._follow, self._ping_when_quiet, self._count_objections)
        self._ended.set()
        state = self._replica.state
        everyone_left = all(who.presence == "left" for who in state.players if who.key)
        if everyone_left and state.seat_of(self._context.me) is None and not self._leaving:
            raise Failure(reasons.EveryoneLeft())
        return partial(self._context.chart.lose_host, lost_host=self._link.peer)

    def obey(self, command: Command) -> None:
        match command:
            case commands.Act(_, move, stamp) if stamp:
                self._send(wire.Propose(move, stamp))
            case _ if isinstance(command, commands.TalkCommand):
                self._send(message_for(command, self._chat))
            case commands.Back():
                self._send(wire.Return())
            case commands.ReplaceHost():
                self._objects = True
            case commands.CarryOn() if self._paused:
                raise Refusal(reasons.HostDecides())
            case _ if isinstance(command, commands.HostCommand):
                raise Refusal(reasons.OnlyTheHost())
            case _:
                super().obey(command)

    async def leave(self) -> None:
        """The host may need our acknowledgement to take us off the voters, and then hangs up."""
        self._leaving = True
        self._link.send(wire.Bye())
        with trio.move_on_after(ANSWER_PATIENCE):
            await self._ended.wait()

    def about(self) -> About:
        objects_to = self._era if self._objects else b""
        table, host = self._replica.table, self._link.peer
        return About(table, "guest", self._paused, follows=host, objects_to=objects_to)

    def describe(self, status: RoomStatus) -> RoomStatus:
        state, host = self._replica.state, self._replica.state.person(self._link.peer)
        return replace(
            status,
            links=((host.name, self._link.link.status()),) if host else (),
            objectors=state.names_of(self._objectors()),
        )

    # Following the log

    async def _follow(self) -> None:
        """Until the link ends, or the host proves false, or we vote for another."""
        replica = self._replica
        try:
            if replica.state.host != self._link.peer:
                raise Junk("another host's log")
            await self._acknowledge()
            while True:
                message = await self._link.receive(LOG_LIMIT)
                self._heard.notify()
                if replica.term > replica.history.term:
                    return
                await self._read(message)
        except LinkClosed:
            pass
        except (Junk, InvalidEntry) as junk:
            log.warning("Left the host for %r", junk)
            self._presenter.warn(reasons.HostSentJunk())
            self._context.roster.shun(self._link.peer)

    async def _ping_when_quiet(self) -> None:
        """Returns if the host stays linked but does not answer."""
        while True:
            factor = 1 if self._link.is_direct else wire.RELAY_FACTOR
            with self._heard.cancel_on_change() as waiting:
                await trio.sleep(min(factor * PING_AFTER, LONGEST_QUIET))
            if waiting.cancelled_caught:
                continue
            self._answered = trio.Event()
            self._link.send(wire.Ping())
            with trio.move_on_after(factor * ANSWER_PATIENCE):
                await self._answered.wait()
                continue
            return

    async def _read(self, message: wire.Message) -> None:
        match message:
            case wire.Append():
                await self._append(message)
            case wire.Decline() | wire.Chat() | wire.ReactMessage() | wire.NudgeMessage() if (
                not self._words_heard.spend(trio.current_time())
            ):
                pass  # A flood is left out.
            case wire.Decline(reason):
                self._presenter.refuse(reason)
            case wire.Chat() | wire.ReactMessage() | wire.NudgeMessage():
                self._presenter.tell_talk(update_for(message))
            case wire.KeyForHeir(deck_key):
                self._replica.deck_key = deck_key
            case wire.Reject(reason):
                raise Failure(reason)
            case wire.Ping():
                self._answered.set()
            case _:
                raise Junk("an unexpected message")

    async def _append(self, message: wire.Append) -> None:
        replica, changes = self._replica, [entry.change for entry in message.entries]
        if any(isinstance(change, Elected) for change in changes):
            raise Junk("an election that did not happen")
        unshown = changes[:-1] if message.view else changes
        if any(isinstance(change, Revealed) for change in unshown):  # It would escape the audit.
            raise Junk("a result that is not shown")
        moves = replica.history.moves
        replica.log.extend(message.entries)
        if replica.history.moves > moves:
            self._messages.refund()  # An accepted move does not count against the rate limit.
        self._take_part_in_shuffle(fixed=any(isinstance(each, Committed) for each in changes))
        if message.wants_ack:
            await self._acknowledge()
        elif any(isinstance(change, Dealt | Revealed) for change in changes):
            await replica.persist()  # Cards and results are shown only once they are safe.
        if message.view and not self._leaving:
            scene = vetted_scene(replica.state, message.view, self._context.me)
            self._paused = scene.paused
            self._presenter.show(scene)

    async def _acknowledge(self) -> None:
        await self._replica.persist()
        self._link.send(wire.Ack(self._replica.history.index))

    def _take_part_in_shuffle(self, fixed: bool) -> None:
        state = self._replica.state
        audit, seat = self._presenter.audit(state), state.seat_of(self._context.me)
        if (message := audit.shuffle_message(state)) and message != self._shuffle_sent:
            self._shuffle_sent = message
            self._link.send(message)
        if fixed and seat is not None and not self._leaving:
            audit.left_out = not audit.has_revealed

    def _send(self, message: wire.Message) -> None:
        if not self._messages.spend(trio.current_time()):
            raise Refusal(reasons.TooManyCommands())
        self._link.send(message)

    # Leaving a host that is still linked

    def _objectors(self) -> list[PeerId]:
        return self._context.roster.objectors(self._era) + [self._context.me] * self._objects

    async def _count_objections(self) -> None:
        roster = self._context.roster
        await roster.changed.until(
            lambda: self._objects and is_majority(self._replica.state, self._objectors())
        )
        roster.shun(self._link.peer)
        await trio.sleep(1)  # The others count our objection too, so it must reach them first.
