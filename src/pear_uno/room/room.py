"""One peer in a room: its task tree, and the actions of its chart.

open_room
  roster.follow_swarm      who is here
  publish                  our announcement, and our player's status line
  answer_links             one task for each incoming link, until it is handed to the host
  Presenter._revise        listens for a late objection to the last result
  play_roles               the role of the chart's present state, with tasks of its own
    save.keep_syncing      writes our copy of the log
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, nullcontext, suppress
from functools import partial
from typing import NoReturn

import trio
from msgspec.structs import replace

from pear_uno.errors import Failure, Refusal
from pear_uno.room import reasons, wire
from pear_uno.room.campaign import Voter
from pear_uno.room.catch_up import BetterLog, answer_compare
from pear_uno.room.chart import PeerStateName, RoomChart
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.consensus.voting import is_majority
from pear_uno.room.copies import Copies
from pear_uno.room.deal.audit import Auditor
from pear_uno.room.election import Election
from pear_uno.room.guest.guest import Guest
from pear_uno.room.guest.knocking import HostCall, Knock
from pear_uno.room.host.host import Host
from pear_uno.room.lister import Lister
from pear_uno.room.phones import PhoneSessions
from pear_uno.room.presenter import Presenter
from pear_uno.room.role import Context, NextEvent, Role, Takeover
from pear_uno.room.roster import Roster
from pear_uno.room.search import TableSearch
from pear_uno.room.wire import ANSWER_PATIENCE, Junk, LinkClosed, MessageLink
from pear_uno.swarm.keys import Identity, RoomKey
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.swarm import Swarm
from pear_uno.table.commands import Act, Command, OfflineCommand, Quit
from pear_uno.table.plans import RoomPlan
from pear_uno.table.reasons import OnlyOffline
from pear_uno.table.saves.store import room_id
from pear_uno.table.session import Session
from pear_uno.table.updates import Ended, Leaving, RoomStatus, Stage, leaving_a_seat

LEAVING_PATIENCE = 4.0  # For a new host, to whom we can say that we are leaving.
MAX_UNANSWERED_LINKS = 32

_STAGES: dict[PeerStateName | None, Stage] = {
    "looking": "looking",
    "knocking": "knocking",
    "following": "connected",
    "electing": "reconnecting",
    "leading": "connected",
    "paused": "connected",
    "ended": "connected",
}


@asynccontextmanager
async def open_room(
    session: Session, plan: RoomPlan, key: RoomKey, identity: Identity, swarm: Swarm
) -> AsyncIterator["LocalPeer"]:
    roster = Roster(swarm, identity.id)
    async with trio.open_nursery() as nursery:
        presenter = Presenter(nursery, session, roster, Auditor(identity))
        copies = Copies(plan, room_id(key.topic), identity, roster, presenter)
        peer = LocalPeer(session, plan, identity, roster, presenter, copies)
        nursery.start_soon(roster.follow_swarm)
        nursery.start_soon(peer.publish)
        nursery.start_soon(peer.answer_links)
        nursery.start_soon(peer.play_roles)
        yield peer
        nursery.cancel_scope.cancel()


class LocalPeer:
    """This peer: the model of its chart, and the owner of its present role."""

    def __init__(
        self,
        session: Session,
        plan: RoomPlan,
        identity: Identity,
        roster: Roster,
        presenter: Presenter,
        copies: Copies,
    ) -> None:
        self.state: PeerStateName | None = None  # The chart keeps it.
        self._session, self._roster, self._presenter = session, roster, presenter
        self._replica: Replica | None = None
        self._status: RoomStatus | None = None
        self._since = trio.current_time()
        self._quitting = self._told_of_other_version = False
        phones, lister = PhoneSessions(roster, presenter.auditor), Lister(plan, roster)
        self.context = Context(
            plan, identity, roster, presenter, phones, lister, copies, RoomChart(self)
        )
        self._voter = Voter(roster)
        self._role: Role = TableSearch(self.context)

    @property
    def is_ready(self) -> bool:
        """Our player has a table to look at, or a question to answer."""
        status = self._status
        return not self._role.is_busy and bool(
            self._presenter.scene
            or (status and (status.missing or status.stage in ("asking", "knocking")))
        )

    def obey(self, command: Command) -> None:
        if isinstance(command, OfflineCommand):
            raise Refusal(OnlyOffline())
        try:
            self._role.obey(
                self._presenter.note_move(command) if isinstance(command, Act) else command
            )
        except Refusal as refusal:
            self._presenter.refuse(refusal.reason)
        self._roster.changed.notify()

    # Leaving

    async def leave(self) -> None:
        self._quitting = True
        while await self._leave_role():
            pass
        await self._store_that_we_left()

    async def _leave_role(self) -> bool:
        """Whether there is another role to leave."""
        role = self._role
        await role.leave()
        if self._is_needed():
            with trio.move_on_after(LEAVING_PATIENCE):
                await self._roster.changed.until(
                    lambda: self._role is not role or not self._can_elect()
                )
        return self._role is not role

    def _is_needed(self) -> bool:
        """If the host is leaving too, we stay for the next, or the hand would be lost with us."""
        if self._replica is None or self.state not in ("following", "electing"):
            return False
        state = self._replica.state
        host = state.person(state.host or "")
        is_handed_over = host is not None and host.presence == "left"
        return is_handed_over and self.context.me in state.voters and self._can_elect()

    def _can_elect(self) -> bool:
        if self._replica is None:
            return False
        state, here = self._replica.state, self._roster.at(self._replica.table)
        return len(state.voters) > 1 and is_majority(state, [self.context.me, *here])

    async def _store_that_we_left(self) -> None:
        if self._replica:
            self._replica.quit = True
            await self._replica.persist()

    # The chart's actions and conditions. An event's arguments reach them by name.

    def start_search(self) -> None:
        self._replica = None
        self._role = TableSearch(self.context)

    def start_knock(self, call: HostCall, link: MessageLink) -> None:
        self._role = Knock(self.context, call, link)

    def start_guest(self, replica: Replica, link: MessageLink) -> None:
        self._replica = replica
        self._voter.end_election()
        self._role = Guest(self.context, replica, link)

    def start_election(
        self,
        replica: Replica | None = None,
        lost_host: PeerId | None = None,
        better_log: BetterLog | None = None,
        brought_by: PeerId | None = None,
    ) -> None:
        self._replica = replica = replica or self._replica
        assert replica
        if better_log:
            with suppress(Junk):  # Our own log may have changed since theirs was examined.
                self.context.copies.examine(better_log.entries, replica)
                self.context.copies.adopt(replica, better_log.entries)
        source = better_log.peer if better_log else brought_by
        about = self._roster.others.get(source or "")
        reopens = bool(about and about.played_at and about.role != "host")
        if reopens and source:
            self._presenter.notify(reasons.TableTakenUp(replica.state.name_of_peer(source)))
        self._role = Election(self.context, replica, self._voter, lost_host, reopens)

    def start_host(self, replica: Replica | None = None, takeover: Takeover | None = None) -> None:
        self._replica = replica = replica or self._replica
        assert replica
        self._role = Host(self.context, replica, takeover)

    def end_session(self) -> None:
        assert self._replica
        state, self._role, self._quitting = self._replica.state, Role(), True
        totals = tuple(zip(state.names, state.totals, strict=True))
        ended = Ended(state.name_of_peer(state.host or ""), totals, state.in_hand)
        self._session.tell(ended)
        self.context.phones.tell(ended)
        self._session.send(Quit())

    def has_table(self) -> bool:
        return self._replica is not None

    def evening_is_over(self) -> bool:
        room = self._replica.state.room if self._replica else None
        return bool(room and room.ended)

    # Tasks

    async def play_roles(self) -> None:
        try:
            while True:
                replica, send_event = self._replica, await self._play_role()
                if self._quitting and self.state != "electing" and not self._is_needed():
                    await trio.sleep_forever()
                send_event()
                self._since = trio.current_time()
                self._roster.changed.notify()
                if replica and replica is not self._replica:
                    await self.context.copies.give_up(replica)
        except* Failure:  # We were turned away, so the menu must not offer to rejoin.
            await self._store_that_we_left()
            raise
        finally:
            if self._replica:
                await self._replica.save.aclose()

    async def _play_role(self) -> NextEvent:
        async with trio.open_nursery() as nursery:
            if self._replica:
                nursery.start_soon(self._replica.persist)
                nursery.start_soon(self._replica.save.keep_syncing)
            self._presenter.resend_move_on_next_scene()
            self._publish()
            # A paused host, or its guest, is done with that host once it votes for another.
            send_event: NextEvent = partial(self.context.chart.vote)
            with (
                nullcontext() if self.state == "electing" else self._voter.voted.cancel_on_change()
            ):
                send_event = await self._role.run()
            nursery.cancel_scope.cancel()
        return send_event

    async def publish(self) -> NoReturn:
        while True:
            self._publish()
            await self._roster.changed.wait()

    async def answer_links(self) -> NoReturn:
        limit = trio.CapacityLimiter(MAX_UNANSWERED_LINKS)

        async def answer(link: MessageLink) -> None:
            with suppress(LinkClosed, Junk), link.closed_on_error():
                await self._answer(link)
            limit.release_on_behalf_of(link)

        async with trio.open_nursery() as nursery:
            while True:
                link = MessageLink(await self._roster.swarm.accept())
                await limit.acquire_on_behalf_of(link)
                nursery.start_soon(answer, link)

    async def _answer(self, link: MessageLink) -> None:
        message = await link.receive_within(ANSWER_PATIENCE)
        if isinstance(message, wire.Hello):
            self._role.greet(link, message)
            return
        with closing(link):
            replica = self._replica
            if not (replica and self._roster.knows(link.peer, replica.state)):
                return
            match message:
                case wire.Compare(replica.table):
                    answer_compare(self.context, replica, link, message)
                case wire.AskVote(replica.table):
                    await self._voter.answer(replica, link, message)

    def _publish(self) -> None:
        roster, role, context = self._roster, self._role, self.context
        roster.announce(replace(role.about(), report=self._presenter.report))
        players = self._replica.state.players if self._replica else ()
        status = RoomStatus(
            context.plan.room,
            _STAGES[self.state],
            self._since,
            roster.swarm.search(),
            leaving=self._leaving(),
            on_our_phones=tuple(who.name for who in players if who.served_by == context.me),
            listed=context.lister.is_listing,
            room_id=context.copies.room_id if context.plan.password.strip() else b"",
        )
        if (status := role.describe(status)) != self._status and not self._quitting:
            told = self._status.objectors if self._status else ()
            for name in (name for name in status.objectors if name not in told):
                self._presenter.notify(reasons.WantsNewHost(name))
            self._status = status
            self._session.tell(status)
        if roster.other_version and self.state == "leading" and not self._told_of_other_version:
            self._told_of_other_version = True
            self._presenter.notify(reasons.PeerOfOtherVersion())

    def _leaving(self) -> Leaving:
        state, me = self._replica.state if self._replica else None, self.context.me
        if state is None or state.seat_of(me) is None:
            return "nothing"
        others = (who for who in state.players if who.peer not in (None, me))
        if self.state == "electing" or all(who.presence != "here" for who in others):
            return "table_is_kept" if state.hand else "room_closes"
        return leaving_a_seat(state)
