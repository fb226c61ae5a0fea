"""The host's role: its tasks, and the ways in which it ends.

Our player may quit or end the evening (`succession.py`). Or we see a better log, or another table
that our lobby should give way to; or our player carries on without a majority, as a new branch.
"""

import time
from contextlib import suppress
from functools import partial
from typing import NoReturn

import trio
from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.room import reasons, wire
from pear_uno.room.catch_up import CatchUp
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.consensus.voting import absent_voters
from pear_uno.room.host.guest_list import LinkedGuest
from pear_uno.room.host.hosted_table import HostedTable
from pear_uno.room.host.serving import serve_guest, serve_own_phones
from pear_uno.room.host.succession import begin_era, end_evening, hand_over, heir_of
from pear_uno.room.other_tables import until_lobby_gives_way
from pear_uno.room.requests import Requests
from pear_uno.room.role import Context, NextEvent, Role, Stranded, Takeover
from pear_uno.room.roster import about_table
from pear_uno.room.wire import About, MessageLink
from pear_uno.swarm.status import PeerId
from pear_uno.table import commands
from pear_uno.table.commands import Command
from pear_uno.table.log.state import TableState
from pear_uno.table.updates import RoomStatus
from pear_uno.waiting import first_of


class Host(Role):
    """The role of the peer that orders the log."""

    def __init__(self, context: Context, replica: Replica, takeover: Takeover | None) -> None:
        """With no `takeover`, the table is a new one of our own."""
        self._context, self._replica, self._takeover = context, replica, takeover
        self._presenter = context.presenter
        self._before = replica.state
        self._secrets = begin_era(context, replica, takeover) if takeover else None
        self._opened = time.time()
        self._requests = Requests()
        self._stranded = Stranded(context.roster.changed, lambda: not self._is_paused)
        self._running: tuple[trio.Nursery, HostedTable] | None = None
        self._handing_over = trio.CancelScope()
        self._ending = trio.Event()
        self._catch_up = CatchUp(context, replica, self._is_worth_asking, self._known_people)

    @property
    def is_busy(self) -> bool:
        if self._running is None or self._is_paused:
            return False
        _, hosted = self._running
        return hosted.dealer.requested and not hosted.guests.linked

    async def run(self) -> NextEvent:
        async with trio.open_nursery() as nursery:
            hosted = HostedTable(nursery, self._context, self._replica, self._secrets)
            self._running = nursery, hosted
            try:
                self._take_over(hosted)
                nursery.start_soon(hosted.reopening.run, self._context.identity)
                nursery.start_soon(hosted.play)
                nursery.start_soon(serve_own_phones, hosted)
                nursery.start_soon(hosted.quorum.keep_voters, self._note_majority)
                nursery.start_soon(self._watch_for_sleep, hosted)
                nursery.start_soon(self._stranded.watch)
                return await first_of(
                    self._yield_to_better_log,
                    self._yield_to_other_table,
                    partial(self._end_evening, hosted),
                    partial(self._branch, hosted),
                )
            finally:
                self._running = None
                self._handing_over.cancel()
                nursery.cancel_scope.cancel()
                hosted.guests.drop_all()

    def greet(self, link: MessageLink, hello: wire.Hello) -> None:
        if self._running is None:
            link.close()
            return
        nursery, hosted = self._running
        if (
            hosted.is_stopped
            or hosted.guests.is_barred(link.peer)
            or self._may_be_ahead(link.peer, hello)
        ):
            link.close()
            return
        guest = LinkedGuest(link, hello.name, hello.share_key)
        hosted.guests.add(guest)
        nursery.start_soon(serve_guest, hosted, guest, hello)

    def obey(self, command: Command) -> None:
        if self._running is None:
            raise Refusal(reasons.NotConnected())
        (_, hosted), me = self._running, self._context.me
        match command:
            case _ if isinstance(command, commands.PlayerCommand):
                hosted.take(me, self._requests.message_for(command), self._presenter.refuse)
                self._requests.refund()  # Only our talk is limited, since it costs the guests.
            case commands.CarryOn() if self._is_paused:
                self._stranded.carry_on.set()
            case commands.EndEvening():
                self._ending.set()
            case commands.ReplaceHost():
                raise Refusal(reasons.CannotReplaceYourself())
            case _ if isinstance(command, commands.HostCommand):
                hosted.obey(command)
            case _:
                super().obey(command)

    async def leave(self) -> None:
        if self._running:
            with self._handing_over:
                await hand_over(self._running[1])

    def about(self) -> About:
        state, copies = self._replica.state, self._context.copies
        is_undealt = bool(state.gathering or not state.hand)
        about = About(
            self._replica.table,
            "host",
            would_vote=self._is_paused,
            index=state.history.era.index,
            name=self._context.plan.name,
            opener=bool(state.gathering),
            opened=self._opened,
            played_at=copies.played_at if state.gathering else 0.0,
            takes_up_after=copies.takes_up_after if is_undealt else None,
        )
        return about_table(about, state)

    def describe(self, status: RoomStatus) -> RoomStatus:
        if self._running is None:
            return status
        (_, hosted), replica = self._running, self._replica
        heir, objectors = heir_of(hosted), self._context.roster.objectors(replica.history.era.id)
        return replace(
            status,
            links=tuple((guest.name, guest.link.link.status()) for guest in hosted.guests.inside),
            missing=absent_voters(replica.state, hosted.quorum.side)
            if self._stranded.asking
            else (),
            heir=heir.name if heir else None,
            objectors=replica.state.names_of(objectors),
        )

    @property
    def _is_paused(self) -> bool:
        return self._context.chart.model.state == "paused"

    def _note_majority(self, has_one: bool) -> None:
        chart = self._context.chart
        (chart.regain_majority if has_one else chart.lose_majority)()
        self._presenter.changed.notify()

    def _take_over(self, hosted: HostedTable) -> None:
        takeover, state, before = self._takeover, self._replica.state, self._before
        if takeover and not state.gathering:
            left_behind = set(before.voters) - set(state.voters)
            hosted.absence.note_who_is_absent(
                self._context.roster.others, {takeover.lost_host, *left_behind}
            )
            if state.abandoned > before.abandoned:
                with suppress(Refusal):
                    hosted.dealer.request(again=True)
        if takeover and takeover.lost_host:
            self._presenter.notify(reasons.YouAreHost(hosted.dealer.requested))
        elif (
            state.hand
            and self._presenter.scene is None
            and self._context.plan.reopen == "after_crash"
        ):
            self._presenter.notify(reasons.TableCarriedOn())
        if not hosted.dealer.requested:
            hosted.reseat_and_show()

    async def _watch_for_sleep(self, hosted: HostedTable) -> NoReturn:
        """A machine that slept has heard nobody, though trio's clock may not show it."""
        roster = self._context.roster
        while True:
            await roster.changed.until_different(lambda: roster.swarm.wakings)
            hosted.guests.drop_all()

    # Other logs

    def _may_be_ahead(self, peer: PeerId, hello: wire.Hello) -> bool:
        """If so we look at the guest's log first, and it calls again."""
        ours = self._replica.history.rank(self._context.roster.company_of(self._context.me))
        is_better = hello.history and hello.history.rank() > ours
        return bool(is_better) and self._catch_up.has_yet_to_ask(peer)

    def _is_worth_asking(self, peer: PeerId, _: About) -> bool:
        roster = self._context.roster
        is_playing = roster.company_of(self._context.me).is_playing
        return roster.knows(peer, self._known_people()) or not is_playing

    def _known_people(self) -> TableState:
        """Somebody who has only just sat down in an old table's lobby has no say in its past."""
        return self._before if self._replica.state.gathering else self._replica.state

    # The ways in which the role ends

    async def _yield_to_better_log(self) -> NextEvent:
        log = await self._catch_up.find_better_log()
        return partial(self._context.chart.step_down, better_log=log)

    async def _yield_to_other_table(self) -> NextEvent:
        replica, peer = await until_lobby_gives_way(self._context, self._replica)
        return partial(self._context.chart.find_table, replica=replica, brought_by=peer)

    async def _end_evening(self, hosted: HostedTable) -> NextEvent:
        await self._ending.wait()
        await end_evening(hosted)
        return partial(self._context.chart.end_evening)

    async def _branch(self, hosted: HostedTable) -> NextEvent:
        await self._stranded.carry_on.wait()
        seated = (key for key in hosted.quorum.side if hosted.table.state.seat_of(key) is not None)
        takeover = Takeover(self._replica.term, branch_voters=tuple(sorted(seated)))
        return partial(self._context.chart.carry_on, takeover=takeover)
