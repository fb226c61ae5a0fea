"""The host: it orders the table's entries, and sends each guest those that it lacks.

Data flows one way. A command, a guest's message or a timer proposes changes; the table appends
them to the log; `_show` sends them on; and the tasks that wait on `table.changed` wake.
"""

import logging
import math
import time
from contextlib import closing, suppress
from functools import partial
from typing import NoReturn, get_args

import trio
from msgspec.structs import replace

from pear_uno.errors import Reason, Refusal
from pear_uno.fsm.moves import Move, find_seat
from pear_uno.room import reasons, wire
from pear_uno.room.absence import Absence
from pear_uno.room.admission import Admission
from pear_uno.room.catch_up import CatchUp
from pear_uno.room.deal import Dealer
from pear_uno.room.election import ASK_AFTER
from pear_uno.room.guest_list import GuestList, LinkedGuest
from pear_uno.room.quorum import Quorum
from pear_uno.room.replica import Replica, absent_voters
from pear_uno.room.role import Context, Mandate, NextEvent, Role, first_of
from pear_uno.room.takeover import begin_era, until_namesake_prevails
from pear_uno.room.wire import About, Junk, LinkClosed, MessageLink
from pear_uno.swarm.status import PeerId
from pear_uno.table import commands
from pear_uno.table.bot_turns import play_bots
from pear_uno.table.commands import Command, Stamp
from pear_uno.table.entries import Arrived, Cleared, Covered, HeirNamed, OptionsSet, Unseated
from pear_uno.table.seating import people_after, seat_bot
from pear_uno.table.state import TableState
from pear_uno.table.table import Refuse, Table
from pear_uno.table.turn_timer import time_turns, turn_deadline
from pear_uno.table.updates import RoomStatus, Scene
from pear_uno.text import chat_line, clean

log = logging.getLogger(__name__)

GUESTS_FIRST = 2.0  # A new host's bots wait so long for the guests to link.
HAND_OVER_PATIENCE = 3.0


class Host(Role):
    def __init__(self, context: Context, replica: Replica, mandate: Mandate | None) -> None:
        """With no `mandate`, the table is a new one of our own."""
        self._context, self._replica, self._mandate = context, replica, mandate
        self._presenter = context.presenter
        self._before = replica.state
        self._secrets = begin_era(context, replica, mandate) if mandate else None
        self._guests = GuestList(replica.log)
        self._opened = time.time()
        self._chat = wire.chat_rate()
        self._nursery: trio.Nursery | None = None  # Set while our tasks run.
        self._play = trio.CancelScope()
        self._stranded = self._leaving = False
        self._carry_on = trio.Event()
        replica.opener = False

    async def run(self) -> NextEvent:
        try:
            async with trio.open_nursery() as nursery:
                self._set_up(nursery)
                nursery.start_soon(self._keep_the_game_going)
                nursery.start_soon(self._quorum.keep_voters, self._note_majority)
                nursery.start_soon(self._quorum.watch_for_sleep)
                nursery.start_soon(self._ask_when_stranded)
                event = await first_of(
                    self._yield_to_higher_term,
                    self._yield_to_better_log,
                    self._yield_to_namesake,
                    self._branch,
                )
                self._nursery = None
                nursery.cancel_scope.cancel()
        finally:
            self._nursery = None
            for guest in self._guests.linked.values():
                guest.drop()
        return event

    def greet(self, link: MessageLink, hello: wire.Hello) -> None:
        if self._nursery and not (self._leaving or self._context.roster.shuns(link.peer)):
            guest = LinkedGuest(link, hello.name, hello.share_key)
            self._guests.add(guest)
            self._nursery.start_soon(self._serve, guest, hello)
        else:
            link.close()

    def about(self) -> About:
        replica = self._replica
        return replace(
            replica.about(replica.history.era.index),
            role="host",
            would_vote=self._context.chart.paused.is_active,
            name=self._context.plan.name,
            opened=self._opened,
        )

    def describe(self, status: RoomStatus) -> RoomStatus:
        state, heir = self._state, self._heir()
        others = self._context.roster.at(self._replica.table)
        objectors = (
            state.person(key) for key, about in others if about.objects_to == state.history.era.id
        )
        return replace(
            status,
            links=tuple((guest.name, guest.link.link.status()) for guest in self._guests.inside),
            missing=absent_voters(state, self._quorum.side) if self._stranded else (),
            heir=heir.name if heir else None,
            objectors=tuple(person.name for person in objectors if person),
        )

    @property
    def _state(self) -> TableState:
        return self._replica.state

    # Starting

    def _set_up(self, nursery: trio.Nursery) -> None:
        replica, guests = self._replica, self._guests
        self._nursery = nursery
        self._table = table = Table(nursery, replica.log, self._show, self._secrets)
        self._admission = Admission(table, guests)
        self._absence = Absence(nursery, table, guests)
        self._quorum = Quorum(nursery, replica, table, guests, self._context.me)
        self._dealer = Dealer(replica, table, guests, self._admission.seat_watchers)
        if self._mandate:
            self._take_over(self._mandate)
        table.update()

    def _take_over(self, mandate: Mandate) -> None:
        state, before = self._state, self._before
        left_behind = set(before.voters) - set(state.voters)
        self._absence.take_stock(self._context.roster.others, {mandate.lost_host, *left_behind})
        self._absence.free_seats()
        deal_again = state.abandoned > before.abandoned
        if deal_again:
            with suppress(Refusal):
                self._dealer.request(again=True)
        if mandate.lost_host:
            self._presenter.notify(reasons.YouAreHost(deal_again))
        elif state.hand and not mandate.branch_voters:
            self._presenter.notify(reasons.TableCarriedOn())

    async def _keep_the_game_going(self) -> None:
        table, presenter = self._table, self._presenter

        def all_have_linked() -> bool:
            return self._quorum.side <= {self._context.me, *self._guests.linked}

        with self._play:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(table.reveal_results, self._quorum.commit)
                nursery.start_soon(self._dealer.deal_when_asked, presenter)
                nursery.start_soon(table.time_uno_window)
                nursery.start_soon(time_turns, table)
                with trio.move_on_after(GUESTS_FIRST):
                    await table.changed.until(all_have_linked)
                await play_bots(table)

    # Showing the table

    def _show(self) -> None:
        self._guests.send_entries(self._scene_for)
        if not self._leaving and (scene := self._scene_for(self._context.me)):
            knocking = tuple(guest.name for guest in self._guests.knocking)
            self._presenter.show(replace(scene, knocking=knocking))

    def _scene_for(self, key: PeerId) -> Scene | None:
        seat = self._state.seat_of(key)
        if (scene := self._table.scene(() if seat is None else (seat,))) is None:
            return None
        deadline = min(self._absence.turn_deadline(), turn_deadline(self._table))
        return replace(
            scene,
            countdown=max(deadline - trio.current_time(), 0.0) if deadline < math.inf else None,
            watchers=tuple(guest.name for guest in self._guests.watching),
        )

    # Our own player's commands

    def obey(self, command: Command) -> None:
        if self._nursery is None:
            raise Refusal(reasons.NotConnected())
        table, state, me = self._table, self._state, self._context.me
        match command:
            case commands.Act(_, move, stamp):
                self._act(me, move, stamp, self._presenter.refuse)
            case commands.Say(text):
                line = chat_line(text)
                if not self._chat.spend(trio.current_time()):
                    raise Refusal(reasons.ChattingTooFast())
                self._say(state.names[state.seat_of(me) or 0], line)
            case commands.Back():
                self._take_back(me)
            case commands.Deal():
                self._dealer.request()
            case commands.AddBot() | commands.SetRules() if state.stage != "lobby":
                raise Refusal(reasons.OnlyInTheLobby())
            case commands.AddBot(level):
                table.update(seat_bot(state, level or state.options.level))
            case commands.SetRules(rules, target):
                rules.check_room_for(max(len(state.players), 2))
                table.append(OptionsSet(replace(state.options, rules=rules, target=target)))
                self._tidy_lobby()
            case commands.Regroup() if state.stage != "revealed" or self._presenter.awaits_reports:
                raise Refusal(reasons.NotScoredYet())
            case commands.Regroup():
                table.append(Cleared())
                self._tidy_lobby()
            case commands.SetTimer(seconds):
                table.restart_clocks(OptionsSet(replace(state.options, turn_timer=seconds)))
            case commands.Remove(name):
                self._admission.remove(name)
            case commands.Admit(name):
                self._admission.admit(name)
            case commands.Cover(name):
                if state.players[seat := find_seat(name, state.names)].bot:
                    raise Refusal(reasons.AlreadyCovered())
                table.update(Covered(seat, True))
            case commands.CarryOn() if table.paused:
                self._carry_on.set()
            case commands.ReplaceHost():
                raise Refusal(reasons.CannotReplaceYourself())
            case _:
                super().obey(command)

    def _act(self, key: PeerId, move: Move, stamp: Stamp | None, refuse: Refuse) -> None:
        if (seat := self._state.seat_of(key)) is None:
            raise Refusal(reasons.Watching())
        self._take_back(key)
        self._table.act(seat, move, stamp, refuse)

    def _take_back(self, key: PeerId) -> None:
        seat = self._state.seat_of(key)
        if seat is not None and self._state.players[seat].covered:
            self._table.update(Covered(seat, False))

    def _say(self, name: str, line: str) -> None:
        self._presenter.chat(name, line)
        for guest in self._guests.inside:
            guest.link.send(wire.Chat(line, name))

    def _tidy_lobby(self) -> None:
        self._absence.free_seats()
        self._admission.seat_watchers()
        self._table.update()

    # One task for each guest

    async def _serve(self, guest: LinkedGuest, hello: wire.Hello) -> None:
        with closing(guest.link), suppress(LinkClosed):
            try:
                if await self._admission.let_in(guest) and not self._is_ahead_of_us(hello):
                    self._welcome(guest, hello)
                    await self._listen(guest)
            except Junk as junk:
                log.warning("Dropped a guest for %s", junk)
                self._context.roster.shun(guest.key)
        await trio.lowlevel.checkpoint_if_cancelled()
        if self._guests.remove(guest):
            person = self._state.person(guest.key)
            if person and person.presence == "here":
                self._absence.went_away(guest.key, guest.link.link.last_heard)
            self._tidy_lobby()

    def _is_ahead_of_us(self, hello: wire.Hello) -> bool:
        """If so, we are about to step down or to take its log, and it will then call again."""
        replica = self._replica
        replica.see_term(hello.term)
        better_log = hello.history and hello.history.prevails_over(replica.history)
        return bool(better_log) or replica.term > replica.history.term

    def _welcome(self, guest: LinkedGuest, hello: wire.Hello) -> None:
        if (seat := self._state.seat_of(guest.key)) is not None:
            self._table.append(Arrived(seat, hello.share_key))
        self._guests.welcome(guest, hello.history)
        self._tidy_lobby()

    async def _listen(self, guest: LinkedGuest) -> NoReturn:
        def decline(reason: Reason) -> None:
            assert isinstance(reason, get_args(wire.Declinable))
            guest.link.send(wire.Decline(reason))

        while True:
            message = await guest.link.receive()
            await trio.lowlevel.checkpoint_if_cancelled()
            if guest.status == "dropped":
                raise LinkClosed
            if not guest.messages.spend(trio.current_time()):
                raise Junk("a flood")
            try:
                self._read(guest, message, decline)
            except Refusal as refusal:
                decline(refusal.reason)

    def _read(self, guest: LinkedGuest, message: wire.Message, decline: Refuse) -> None:
        seat = self._state.seat_of(guest.key)
        match message:
            case wire.Ack(index):
                self._quorum.acknowledged(guest, index)
                guest.messages.refund()
            case wire.Ping():
                guest.link.send(message)
            case _ if guest.status == "leaving":
                pass
            case wire.Propose(move, stamp):
                self._act(guest.key, move, stamp, decline)
                guest.messages.refund()  # So that a quick script is never too quick.
            case wire.Commit() | wire.Reveal() if seat is not None:
                self._dealer.take(seat, message)
            case wire.Return():
                self._take_back(guest.key)
            case wire.Chat(text) if guest.chat.spend(trio.current_time()) and clean(text):
                self._say(guest.name, clean(text))
            case wire.Bye():
                guest.status = "leaving"
                self._absence.quit(guest.key)
                self._tidy_lobby()
                self._quorum.release(guest)
            case _:
                raise Junk("an unexpected message")

    # Losing the majority, and ceasing to be the host

    def _note_majority(self, has_one: bool) -> None:
        chart = self._context.chart
        (chart.regain_majority if has_one else chart.lose_majority)()
        self._presenter.changed.notify()

    async def _ask_when_stranded(self) -> NoReturn:
        table = self._table
        while True:
            await table.changed.until(lambda: table.paused)
            with trio.move_on_after(ASK_AFTER):
                await table.changed.until(lambda: not table.paused)
            self._stranded = table.paused
            self._presenter.changed.notify()
            await table.changed.until(lambda: not table.paused)
            self._stranded = False
            self._presenter.changed.notify()

    async def _branch(self) -> NextEvent:
        await self._carry_on.wait()
        seated = (key for key in self._quorum.side if self._state.seat_of(key) is not None)
        mandate = Mandate(self._replica.term, tuple(sorted(seated)))
        return partial(self._context.chart.carry_on, mandate=mandate)

    async def _yield_to_higher_term(self) -> NextEvent:
        replica = self._replica
        await self._presenter.changed.until(lambda: replica.term > replica.history.term)
        return partial(self._context.chart.step_down)

    async def _yield_to_better_log(self) -> NextEvent:
        roster = self._context.roster

        def worth_asking(peer: PeerId, _: About) -> bool:
            return roster.trusts(peer, self._state, self._stranded)

        entries = await CatchUp(roster, self._replica, worth_asking).find_better_log()
        return partial(self._context.chart.step_down, better_log=entries)

    async def _yield_to_namesake(self) -> NextEvent:
        await until_namesake_prevails(self._context, self._replica, self._opened)
        return partial(self._context.chart.give_up_table)

    def _heir(self) -> LinkedGuest | None:
        linked = (
            self._guests.linked.get(key) for key in people_after(self._state, self._context.me)
        )
        return next((guest for guest in linked if guest and guest.status == "inside"), None)

    async def leave(self) -> None:
        """We name an heir, give it the deck's key, and take ourselves off the voters."""
        if self._nursery is None:
            return
        table, me = self._table, self._context.me
        self._leaving = True
        self._play.cancel()
        self._absence.quit(me)
        with trio.move_on_after(HAND_OVER_PATIENCE):
            await table.changed.until(lambda: self._quorum.is_settled or not self._heir())
        if self._nursery is None or (heir := self._heir()) is None:
            self._guests.send_entries()
            return
        if self._replica.deck_key and self._state.in_hand:
            heir.link.send(wire.HandOver(self._replica.deck_key))
        seat = self._state.seat_of(me) or 0
        table.append(HeirNamed(heir.key), *[Unseated(seat)] * (self._state.stage == "lobby"))
        if self._quorum.is_settled:
            self._quorum.set_voters(tuple(voter for voter in self._state.voters if voter != me))
        with trio.move_on_after(HAND_OVER_PATIENCE):
            await self._quorum.commit()
