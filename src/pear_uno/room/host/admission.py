"""Who gets a seat at the host's table, who watches, who must knock, and who stays out."""

import math
from functools import partial

import trio
from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.moves import find_seat
from pear_uno.room import reasons, wire
from pear_uno.room.host.guest_list import GuestList, PhoneGuest, Visitor
from pear_uno.room.role import Context
from pear_uno.table.log.entries import Admitted, Change, Cleared, OptionsSet, Removed, Unseated
from pear_uno.table.log.state import MAX_WATCHERS, Player
from pear_uno.table.seating import is_full, roomier_rules, seat_person
from pear_uno.table.table import Table
from pear_uno.text import unique_name
from pear_uno.waiting import first_of

KNOCK_PATIENCE = 60.0
MAX_KNOCKING = 8


class Admission:
    def __init__(self, table: Table, guests: GuestList, context: Context) -> None:
        self._table, self._guests, self._context = table, guests, context

    async def let_in(self, visitor: Visitor) -> bool:
        """Returns once they may come in, or have been turned away."""
        state = self._table.state
        if visitor.key in state.removed:
            visitor.drop(reasons.RemovedByHost())
        elif (seat := state.seat_of(visitor.key)) is not None:
            visitor.name = state.names[seat]
        else:
            others = (other.name for other in self._guests.everyone if other is not visitor)
            visitor.name = unique_name(visitor.name, [*state.names, *others])
            if not self._enter_if_allowed(visitor):
                await self._knock(visitor)
        return visitor.status != "dropped"

    def admit(self, name: str) -> None:
        visitor = _called(name, self._guests.knocking)
        if len(self._guests.watching) >= MAX_WATCHERS:
            raise Refusal(reasons.TooManyWatchers(MAX_WATCHERS))
        self._table.update(Admitted(visitor.key))

    def make_room(self, name: str) -> None:
        """Between hands. The new seats go to the watchers, and to those who may come in."""
        table, state = self._table, self._table.state
        visitor = _called(name, [*self._guests.knocking, *self._guests.watching])
        if not (rules := roomier_rules(state)):
            raise Refusal(reasons.ClassicWouldNotHelp())
        if state.stage != "lobby":
            table.append(Cleared())
        table.append(OptionsSet(replace(state.options, rules=rules)))
        if visitor.status == "knocking":
            table.append(Admitted(visitor.key))

    def remove(self, name: str) -> None:
        """A peer's phones go with it."""
        state, unseated = self._table.state, [*self._guests.knocking, *self._guests.watching]
        people: list[Player | Visitor] = [*state.players, *unseated]
        place = find_seat(name, [person.name for person in people])
        key = people[place].key
        phones = [who.key for who in state.players if key and who.served_by == key]
        if key == state.host:
            raise Refusal(reasons.CannotRemoveYourself())
        if state.stage == "shuffling" and (place < len(state.players) or phones):
            raise Refusal(reasons.WaitForTheCards())
        if key is None and state.stage != "lobby":
            raise Refusal(reasons.BotsLeaveInTheLobby())
        if key is None:
            self._table.append(Unseated(place))
        for each in filter(None, (*phones, key)):
            self._keep_out(each)

    def seat_watchers(self, most_seats: float = math.inf) -> None:
        """Only the lobby has seats to give, and the table passes through it between hands."""
        for watcher in self._guests.watching:
            self._table.append(*self._seating(watcher, len(self._table.state.players) < most_seats))

    def _keep_out(self, key: str) -> None:
        table = self._table
        if visitor := self._guests.get(key):
            knocked = visitor.status == "knocking"
            visitor.drop(reasons.NotLetIn() if knocked else reasons.RemovedByHost())
        if table.state.stage == "lobby" and (seat := table.state.seat_of(key)) is not None:
            table.append(Unseated(seat))
        table.append(Removed(key))

    def _seating(self, visitor: Visitor, may_add_seat: bool = True) -> list[Change]:
        state = self._table.state
        player = replace(visitor.player, name=visitor.name)
        return seat_person(state, player, may_add_seat) if state.stage == "lobby" else []

    def _enter_if_allowed(self, visitor: Visitor) -> bool:
        """Whether someone without a seat may come in now. If so, they take any that can be had."""
        state, seating = self._table.state, self._seating(visitor)
        is_known = visitor.key in state.admitted or state.person(visitor.key) is not None
        # A new name is a new key, so once anyone is removed, every newcomer is asked about.
        is_open = is_known or bool(seating and not state.removed and self._was_invited(visitor))
        if is_open and visitor.status != "dropped":
            self._table.append(*seating)
        return is_open

    def _was_invited(self, visitor: Visitor) -> bool:
        if isinstance(visitor, PhoneGuest) and not visitor.from_afar:
            return True
        room = self._table.state.room
        return self._context.copies.is_invited(visitor.key, is_listed=bool(room and room.listed))

    async def _knock(self, visitor: Visitor) -> None:
        """Until the host answers, or there is no more need to ask."""
        table = self._table
        if len(self._guests.knocking) >= MAX_KNOCKING:
            visitor.drop(reasons.TooManyKnocking())
            return
        if visitor.status == "dropped":
            return
        visitor.status = "knocking"
        host = table.state.name_of_peer(table.state.host or "")
        visitor.send(wire.Knocked(host, is_full(table.state)))
        table.update()
        with trio.move_on_after(KNOCK_PATIENCE):
            # The roster changes with the table, and also when a peer proves to be near.
            changed = self._context.roster.changed
            let_in = partial(changed.until, partial(self._enter_if_allowed, visitor))
            await first_of(let_in, visitor.until_gone)
            return
        if is_full(table.state):
            visitor.drop(reasons.RoomFull(len(table.state.players)))
        else:
            visitor.drop(reasons.KnockUnanswered(game_began=table.state.stage != "lobby"))


def _called(name: str, visitors: list[Visitor]) -> Visitor:
    return visitors[find_seat(name, [visitor.name for visitor in visitors])]
