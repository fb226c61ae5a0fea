"""The host: it keeps the table, takes everyone's moves in order, and shows each their own scene."""

import logging
import time
from typing import cast

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.illegal import Illegal
from pear_uno.fsm.moves import Move, find_seat
from pear_uno.fsm.rules import Seat
from pear_uno.table import commands, seating
from pear_uno.table.commands import Command, Stamp
from pear_uno.table.journal import Closed, Journal
from pear_uno.table.room import wire
from pear_uno.table.room.absence import Absence, excusing, missing
from pear_uno.table.room.allowance import for_chat
from pear_uno.table.room.dealer import Dealer
from pear_uno.table.room.door import Door, Visitor
from pear_uno.table.room.reception import Reception
from pear_uno.table.room.rivals import Rivals
from pear_uno.table.room.role import Change, Lead, Venue
from pear_uno.table.room.switchboard import Answered, Heard, News, Unlinked, Visited
from pear_uno.table.state import TableState
from pear_uno.table.table import Table
from pear_uno.table.updates import Notice, Refused, RoomStatus, Said, Scene
from pear_uno.text import chat_line

log = logging.getLogger(__name__)


class Host:
    deaf = False

    def __init__(self, venue: Venue, lead: Lead, now: float) -> None:
        self._venue = venue
        self._since = now
        self._opened = time.time()
        self._warned_of_version = False
        self._chat = for_chat()
        if lead.path:
            self._journal = Journal(lead.path, venue.warn_unsaved, None)
        else:
            self._journal = venue.new_journal("host")
        self._table = table = Table(lead.state, self._journal, self, lead.seq)
        self._door = Door()
        self._absence = Absence(table)
        self._reception = Reception(table, self._door, self._absence)
        self._rivals = Rivals(venue, table, self._opened, now)
        self._dealer = Dealer(venue, table, self._door, self._reception)
        if lead.notice:
            venue.tell(Notice(lead.notice))
        self._dealer.begin(lead, self._journal, now)

    @property
    def _state(self) -> TableState:
        return self._table.state

    @property
    def _seat(self) -> Seat:
        seat = self._state.seat_of(self._venue.me)
        assert seat is not None
        return seat

    def obey(self, command: Command, now: float) -> None:
        table, state = self._table, self._state
        match command:
            case commands.Act(_, move, stamp):
                self._act(self._seat, move, stamp, now)
            case commands.Say() if not self._chat.spend(now):
                raise Refusal("You are chatting too fast")
            case commands.Say(text):
                self._say(state.names[self._seat], text)
            case commands.Back():
                self._take_back(self._seat, now)
            case commands.Deal():
                self._dealer.request()
            case commands.AddBot(level):
                table.update(seating.with_bot(self._lobby(), level or state.options.level), now)
            case commands.SetRules(rules, target):
                table.update(seating.with_rules(self._lobby(), rules, target), now)
            case commands.Regroup():
                self._dealer.regroup(now)
            case commands.SetTimer(seconds):
                table.set_timer(seconds, now)
            case commands.Remove(name):
                self._reception.remove(name, now)
            case commands.Admit(name):
                self._reception.admit(name, now)
            case commands.Cover(name):
                self._absence.cover(find_seat(name, state.names), now)
            case commands.CarryOn() if missing(state):
                table.update(excusing(state, missing(state)), now)
            case commands.CarryOn() | commands.Choose():
                raise Refusal("Nothing is being asked")
            case _:
                raise Refusal("That works only offline")

    def hear(self, news: News, now: float) -> None:
        match news:
            case Visited(link):
                self._door.open(link, self._state, now)
            case Heard(link, data) if visitor := self._door.at(link):
                try:
                    if not visitor.messages.spend(now):
                        raise wire.Junk("a flood")
                    self._read(visitor, wire.from_guest(data), now)
                except Refusal as refusal:
                    visitor.send(wire.Decline(cast(Illegal | str, refusal.reason)))
                except wire.Junk as junk:
                    log.warning("dropped a guest for %s", junk)
                    self._door.bar(visitor, now)
                    self._reception.depart(visitor, now)
            case Unlinked(link) if visitor := self._door.at(link):
                self._reception.depart(visitor, now)
            case Answered(_, link) if link:
                link.close()

    def due(self) -> float:
        return min(part.due() for part in (self._table, self._door, self._absence, self._dealer))

    def tick(self, now: float) -> Change | None:
        if change := self._rivals.review(now):
            self._journal.write(Closed())
            return change
        if self._venue.other_version and not self._warned_of_version:
            self._warned_of_version = True
            self._venue.tell(Notice("Someone here has another version of pear-uno, and can't join"))
        self._reception.expire(now)
        self._table.tick(now)
        self._dealer.review(now)
        self._absence.review(now)
        return None

    def about(self) -> wire.About:
        state = self._state
        return wire.About(
            table=state.room.id,
            term=state.room.term,
            hosting=True,
            name=state.names[self._seat],
            opened=self._opened,
            dealt=state.hand > 0,
            seats=tuple(wire.short(player.key) for player in state.players if player.key),
        )

    def status(self) -> RoomStatus:
        absent = missing(self._state) if self._table.paused else []
        return RoomStatus(
            self._venue.plan.room,
            "connected",
            self._since,
            self._venue.swarm.search(),
            links=tuple((visitor.name, visitor.link.status()) for visitor in self._door.inside),
            missing=tuple(player.name for player in absent),
        )

    def say_goodbye(self) -> None:
        self._journal.write(Closed())
        for visitor in self._door.visitors.values():
            visitor.send(wire.Bye())

    def close(self) -> None:
        self._journal.close()
        for visitor in list(self._door.visitors.values()):
            self._door.shut(visitor)

    def show(self, now: float) -> None:
        proof = self._dealer.pledge, self._dealer.opening, self._dealer.seals
        for visitor in self._door.inside:
            scene = self._scene(self._state.seat_of(visitor.key), now)
            visitor.send(wire.Show(scene, *proof))
        knocking = tuple(visitor.name for visitor in self._door.knocking)
        self._venue.tell(replace(self._scene(self._seat, now), knocking=knocking))

    def refuse(self, seat: Seat, message: str) -> None:
        if seat == self._seat:
            self._venue.tell(Refused(message))
        elif visitor := self._door.visitors.get(self._state.players[seat].key or ""):
            visitor.send(wire.Decline(message))

    def _scene(self, seat: Seat | None, now: float) -> Scene:
        deadline = self._absence.deadline()
        return replace(
            self._table.scene(() if seat is None else (seat,)),
            countdown=None if deadline is None else max(deadline - now, 0.0),
            watchers=tuple(visitor.name for visitor in self._door.watching(self._state)),
        )

    def _read(self, visitor: Visitor, message: wire.FromGuest, now: float) -> None:
        seat = self._state.seat_of(visitor.key)
        match message:
            case wire.Bye():
                self._reception.depart(visitor, now, on_purpose=True)
            case wire.Hello(name) if not visitor.name:
                self._reception.arrive(visitor, name, now)
            case _ if not visitor.inside:
                raise wire.Junk("talking before it was let in")
            case wire.Chat(text) if visitor.chat.spend(now):
                self._say(visitor.name, text)
            case wire.Chat() | wire.Hello():
                raise wire.Junk("repeating itself")
            case _ if seat is None:
                raise Refusal("You are watching")
            case wire.Propose(move, stamp):
                self._act(seat, move, stamp, now)
                visitor.messages.refund()
            case wire.Seal(seal):
                self._dealer.add_seal(seat, seal)
            case wire.Reveal(share):
                self._dealer.add_share(seat, share)
            case wire.Return():
                self._take_back(seat, now)

    def _act(self, seat: Seat, move: Move, stamp: Stamp | None, now: float) -> None:
        self._take_back(seat, now)
        self._table.act(seat, move, stamp, now)

    def _take_back(self, seat: Seat, now: float) -> None:
        if self._state.players[seat].covered:
            self._absence.returned(seat, now)

    def _say(self, name: str, text: str) -> None:
        line = chat_line(text)
        self._venue.tell(Said(name, line))
        for visitor in self._door.inside:
            visitor.send(wire.Chat(line, name))

    def _lobby(self) -> TableState:
        if self._table.game.phase != "lobby":
            raise Refusal("Rules and bots change in the lobby, between hands")
        return self._state
