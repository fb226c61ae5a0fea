"""One peer in a room: its task tree, and the actions of its chart.

open_room
  roster.follow_swarm      who is here
  publish                  our announcement, and our player's status line
  answer_links             one task for each incoming link, until it is handed to the host
  presenter's comparison   of the players' audits of the last hand
  play_roles               the role of the chart's present state, with tasks of its own
    keep_syncing           the save
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from typing import NoReturn

import trio
from msgspec.structs import replace

from pear_uno.errors import Failure, Refusal
from pear_uno.room import reasons, wire
from pear_uno.room.chart import PeerStateName, RoomChart
from pear_uno.room.consensus.catch_up import answer_compare
from pear_uno.room.consensus.election import Election
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.consensus.voting import Voter
from pear_uno.room.deal.audit import Auditor
from pear_uno.room.guest.guest import Guest
from pear_uno.room.guest.knocking import HostCall, Knock
from pear_uno.room.host.host import Host
from pear_uno.room.lister import Lister
from pear_uno.room.phones import Phones
from pear_uno.room.presenter import Presenter
from pear_uno.room.role import Context, Role, Takeover
from pear_uno.room.roster import Roster
from pear_uno.room.search import TableSearch
from pear_uno.room.wire import ANSWER_PATIENCE, Junk, LinkClosed, MessageLink
from pear_uno.swarm.keys import Identity
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.swarm import Swarm
from pear_uno.table.commands import Act, Command, OfflineCommand
from pear_uno.table.log.entries import Entry
from pear_uno.table.plans import RoomPlan
from pear_uno.table.reasons import OnlyOffline
from pear_uno.table.session import Session
from pear_uno.table.updates import Leaving, RoomStatus, Stage
from pear_uno.waiting import Broadcast

MAX_UNANSWERED_LINKS = 32

_STAGES: dict[PeerStateName | None, Stage] = {
    "looking": "looking",
    "knocking": "knocking",
    "following": "connected",
    "electing": "reconnecting",
    "leading": "connected",
    "paused": "connected",
}


@asynccontextmanager
async def open_room(
    session: Session, plan: RoomPlan, identity: Identity, swarm: Swarm
) -> AsyncIterator["LocalPeer"]:
    roster = Roster(swarm, Broadcast())
    async with trio.open_nursery() as nursery:
        presenter = Presenter(nursery, session, roster, Auditor(identity))
        peer = LocalPeer(session, plan, identity, roster, presenter)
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
    ) -> None:
        self.state: PeerStateName | None = None  # The chart keeps it.
        self._session, self._roster, self._presenter = session, roster, presenter
        self._replica: Replica | None = None
        self._status: RoomStatus | None = None
        self._since = trio.current_time()
        self._quitting = self._told_of_other_version = False
        phones, lister = Phones(roster, presenter.auditor), Lister(plan, roster)
        self.context = Context(plan, identity, roster, presenter, phones, lister, RoomChart(self))
        self._voter = Voter(self.context)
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

    async def leave(self) -> None:
        self._quitting = True
        await self._role.leave()
        await self._store_that_we_left()

    async def _store_that_we_left(self) -> None:
        if self._replica:
            self._replica.quit = True
            await self._replica.persist()

    # The chart's actions. An event's arguments reach them by name.

    def start_search(self) -> None:
        self._role = TableSearch(self.context)

    def start_knock(self, call: HostCall, link: MessageLink) -> None:
        self._role = Knock(self.context, call, link)

    def start_guest(self, replica: Replica, link: MessageLink) -> None:
        self._replica, replica.opener = replica, False
        self._role = Guest(self.context, replica, link)

    def start_election(
        self,
        replica: Replica | None = None,
        lost_host: PeerId | None = None,
        better_log: list[Entry] | None = None,
    ) -> None:
        self._replica = replica = replica or self._replica
        assert replica
        if better_log and replica.is_behind(better_log):
            with suppress(Junk):
                replica.adopt(better_log)
        self._role = Election(self.context, replica, self._voter, lost_host)

    def start_host(self, replica: Replica | None = None, takeover: Takeover | None = None) -> None:
        self._replica = replica = replica or self._replica
        assert replica
        self._role = Host(self.context, replica, takeover)

    def close_table(self) -> None:
        assert self._replica
        self._replica.log.save.close(delete=not self._replica.state.hand)
        self._replica = None

    def has_table(self) -> bool:
        return self._replica is not None

    # Tasks

    async def play_roles(self) -> None:
        try:
            while True:
                async with trio.open_nursery() as nursery:
                    if self._replica:
                        nursery.start_soon(self._replica.persist)
                        nursery.start_soon(self._replica.log.keep_syncing)
                    self._presenter.resend_move_on_next_scene()
                    self._publish()
                    send_event = await self._role.run()
                    nursery.cancel_scope.cancel()
                if self._quitting:
                    await trio.sleep_forever()
                send_event()
                self._since = trio.current_time()
        except* Failure:  # We were turned away, so the menu must not offer to rejoin.
            await self._store_that_we_left()
            raise
        finally:
            if self._replica:
                self._replica.log.save.close()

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
            while isinstance(message, wire.Compare | wire.AskVote):
                replica = self._replica
                if not (replica and replica.table == message.table and self._trusts(link.peer)):
                    return
                if isinstance(message, wire.Compare):
                    answer_compare(replica, link, message)
                    return
                would_vote = self._role.about().would_vote
                link.send(await self._voter.answer(replica, link.peer, message, would_vote))
                if message.term is not None:
                    return
                # The candidate asks again once a majority has answered its pre-vote.
                message = await link.receive_within(4 * ANSWER_PATIENCE)

    def _trusts(self, peer: PeerId) -> bool:
        assert self._replica
        stranded = bool(self._status and self._status.missing)
        return self._roster.trusts(peer, self._replica.state, stranded)

    def _publish(self) -> None:
        roster, role = self._roster, self._role
        roster.swarm.announce(wire.encode(replace(role.about(), report=self._presenter.report)))
        status = RoomStatus(
            self.context.plan.room,
            _STAGES[self.state],
            self._since,
            roster.swarm.search(),
            leaving=self._leaving(),
            listed=self.context.lister.is_listing,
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
        others = (who for who in state.players if who.key not in (None, me))
        if self.state == "electing" or all(who.presence != "here" for who in others):
            return "table_is_kept" if state.hand else "room_closes"
        return "seat_is_freed" if state.stage == "lobby" else "bot_takes_seat"
