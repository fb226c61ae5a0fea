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
from typing import TypeAlias

import trio
from msgspec.structs import replace

from pear_uno.errors import Failure, Refusal
from pear_uno.room import reasons, wire
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.consensus.voting import is_majority
from pear_uno.room.deal.deck_key import read_share
from pear_uno.room.guest.vetting import vetted_scene
from pear_uno.room.phones import phone_key
from pear_uno.room.presenter import talk_of
from pear_uno.room.requests import Requests
from pear_uno.room.role import Context, NextEvent, Role
from pear_uno.room.wire import ANSWER_PATIENCE, LOG_LIMIT, About, Junk, LinkClosed, MessageLink
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.status import PeerId
from pear_uno.table import commands
from pear_uno.table.commands import Command
from pear_uno.table.log.entries import Committed, Dealt, Elected, Entry, Revealed
from pear_uno.table.log.fold import InvalidEntry, fold_all
from pear_uno.table.log.signatures import check_results
from pear_uno.table.updates import RoomStatus
from pear_uno.waiting import Broadcast, first_of

log = logging.getLogger(__name__)

PING_AFTER = 10.0  # Of silence from the host.
LONGEST_QUIET = 30.0  # The same, through a relay.
OBJECTION_SPREADS_IN = 1.0  # The others count ours too, so we announce it for so long.
# Messages and entries that we take from a host. Beyond that it waits, as for any slow reader.
WORK_AT_ONCE, WORK_PER_SECOND = 2000, 1000
MAX_BACKLOG = 2000  # While our own front end is this far behind, we take one message a second.

_Words: TypeAlias = wire.TalkMessage | wire.Decline | wire.ToPhone


class Guest(Role):
    """The role of a peer that follows a host."""

    def __init__(self, context: Context, replica: Replica, link: MessageLink) -> None:
        self._context, self._replica, self._link = context, replica, link
        self._presenter, self._phones = context.presenter, context.phones
        self._era = replica.history.era.id
        self._paused = self._objects = self._leaving = False
        self._ended, self._answered = trio.Event(), trio.Event()
        self._heard = Broadcast()
        self._shuffle_sent: wire.Message | None = None
        self._requests = Requests()
        self._work = RateLimit(WORK_AT_ONCE, 1 / WORK_PER_SECOND)
        self._words_heard = wire.message_rate(slack=4)

    async def run(self) -> NextEvent:
        with closing(self._link), self._phones.linked(self._link.send):
            await first_of(self._follow, self._ping_when_quiet, self._count_objections)
        self._ended.set()
        state = self._replica.state
        everyone_left = all(who.presence == "left" for who in state.players if who.key)
        if everyone_left and state.seat_of(self._context.me) is None and not self._leaving:
            raise Failure(reasons.EveryoneLeft())
        return partial(self._context.chart.lose_host, lost_host=self._link.peer)

    def obey(self, command: Command) -> None:
        match command:
            case _ if isinstance(command, commands.PlayerCommand):
                self._link.send(self._requests.message_for(command))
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
        """Until the link ends, or the host proves false."""
        try:
            self._give_share()
            await self._acknowledge()
            while True:
                message = await self._link.receive(LOG_LIMIT)
                self._heard.notify()
                await self._read(message)
                await self._keep_to_rate(message)
        except LinkClosed:
            pass
        except (Junk, InvalidEntry) as junk:
            log.warning("Left the host for %r", junk)
            self._presenter.warn(reasons.HostSentJunk())
            self._context.roster.shun(self._link.peer)

    async def _keep_to_rate(self, message: wire.Message) -> None:
        entries = message.entries if isinstance(message, wire.Append) else ()
        for _ in range(1 + len(entries)):
            self._work.spend(max(trio.current_time(), self._work.ready_at))
        if self._work.ready_at > trio.current_time():
            await trio.sleep_until(self._work.ready_at)
        if self._presenter.backlog > MAX_BACKLOG:
            await trio.sleep(1)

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
        if isinstance(message, _Words) and not self._words_heard.spend(trio.current_time()):
            return  # A flood is left out.
        match message:
            case wire.Append():
                await self._append(message)
            case wire.Decline(reason):
                self._presenter.refuse(reason)
            case wire.Chat() | wire.ReactMessage() | wire.NudgeMessage():
                self._presenter.tell(talk_of(message))
                self._phones.tell(talk_of(message))
            case wire.ToPhone():
                self._phones.take(message)
            case wire.AskToSign(secrets) if self._replica.state.stage == "scored":
                testimony = self._presenter.auditor.testify(self._replica.state, secrets)
                self._link.send(wire.Testify(testimony))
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
        if changes and isinstance(changes[-1], Revealed):
            self._check_result(message.entries)
        moves = replica.history.moves
        replica.log.extend(message.entries)
        if replica.history.moves > moves:
            self._requests.refund()
        self._take_part_in_shuffle(fixed=any(isinstance(each, Committed) for each in changes))
        if message.wants_ack:
            await self._acknowledge()
        elif any(isinstance(change, Dealt | Revealed) for change in changes):
            await replica.persist()  # Cards and results are shown only once they are safe.
        if message.view and not self._leaving:
            self._show(message.view)

    def _check_result(self, entries: list[Entry]) -> None:
        ours, me = self._replica.state, self._context.me
        after = fold_all(ours, entries)
        if after.is_unsigned and not after.deal.void:
            raise Junk("a result that nobody signed")
        if after.seat_of(me) is not None and me not in after.peers_here and not self._leaving:
            raise Junk("a result that we were not asked about")
        check_results(after, ours)

    def _show(self, sent: wire.SeatView) -> None:
        state, me = self._replica.state, self._context.me
        self._paused = sent.paused
        self._presenter.show(vetted_scene(state, sent, me))
        for tag, view in sent.phones.items():
            theirs = replace(sent, view=view)
            self._phones.show(tag, vetted_scene(state, theirs, phone_key(me, tag)))

    async def _acknowledge(self) -> None:
        stored = await self._replica.persist()
        self._link.send(wire.Ack(self._replica.history.index, stored))

    def _give_share(self) -> None:
        """Only now, when our player has been told who the host is: a vote brings none."""
        state, context = self._replica.state, self._context
        if state.in_hand and context.me in (*state.voters, *state.deal.shares):
            encrypted = state.deal.shares.get(context.me)
            share = read_share(context.identity, encrypted, state.deal.commitment)
            self._link.send(wire.Share(share, self._replica.key_to_store))

    def _take_part_in_shuffle(self, fixed: bool) -> None:
        state, me = self._replica.state, self._context.me
        audit = self._presenter.auditor.of(state)
        if (message := audit.shuffle_message(state)) and message != self._shuffle_sent:
            self._shuffle_sent = message
            self._link.send(message)
        if fixed and me in (*state.peers, *state.peers_here) and not self._leaving:
            audit.left_out = not audit.has_revealed

    # Leaving a host that is still linked

    def _objectors(self) -> list[PeerId]:
        others = self._context.roster.objectors(self._era)
        return [*others, self._context.me] if self._objects else others

    async def _count_objections(self) -> None:
        roster = self._context.roster
        await roster.changed.until(
            lambda: self._objects and is_majority(self._replica.state, self._objectors())
        )
        roster.shun(self._link.peer)
        await trio.sleep(OBJECTION_SPREADS_IN)
