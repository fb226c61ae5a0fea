"""Who gets a seat at the host's table, who watches, and who stays out."""

import math
from contextlib import suppress
from functools import partial

import trio
from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.moves import find_seat
from pear_uno.room import reasons, wire
from pear_uno.room.host.guest_list import GuestList, LinkedGuest
from pear_uno.room.role import first_of
from pear_uno.room.wire import Junk, LinkClosed
from pear_uno.table.log.entries import Admitted, Cleared, OptionsSet, Removed, Unseated
from pear_uno.table.log.state import MAX_WATCHERS, Player
from pear_uno.table.seating import is_full, roomier_rules, seat_person
from pear_uno.table.table import Table
from pear_uno.text import find_name, unique_name

KNOCK_PATIENCE = 60.0
MAX_KNOCKING = 8


class Admission:
    def __init__(self, table: Table, guests: GuestList) -> None:
        self._table, self._guests = table, guests

    async def let_in(self, guest: LinkedGuest) -> bool:
        """Returns once the guest may come in, or has been turned away."""
        state = self._table.state
        if guest.key in state.removed:
            guest.drop(reasons.RemovedByHost())
        elif (seat := state.seat_of(guest.key)) is not None:
            guest.name = state.names[seat]
        else:
            others = (other.name for other in self._guests.linked.values() if other is not guest)
            guest.name = unique_name(guest.name, [*state.names, *others])
            if not self._enter_if_allowed(guest):
                await self._knock(guest)
        return guest.status != "dropped"

    def admit(self, name: str) -> None:
        guest = _called(name, self._guests.knocking)
        if len(self._guests.watching) >= MAX_WATCHERS:
            raise Refusal(reasons.TooManyWatchers(MAX_WATCHERS))
        self._table.append(Admitted(guest.key))
        self._table.changed.notify()

    def make_room(self, name: str) -> None:
        """Between hands. The new seats go to the watchers, and to those who are knocking."""
        table, state = self._table, self._table.state
        guest = _called(name, [*self._guests.knocking, *self._guests.watching])
        if not (rules := roomier_rules(state)):
            raise Refusal(reasons.ClassicWouldNotHelp())
        if state.stage != "lobby":
            table.append(Cleared())
        table.append(OptionsSet(replace(state.options, rules=rules)))
        if guest.status == "knocking":
            table.append(Admitted(guest.key))

    def remove(self, name: str) -> None:
        table, state = self._table, self._table.state
        seat = find_name(name, state.names)
        if seat is None:
            guest = _called(name, [*self._guests.knocking, *self._guests.watching])
            guest.drop(
                reasons.NotLetIn() if guest.status == "knocking" else reasons.RemovedByHost()
            )
            table.append(Removed(guest.key))
            return
        key = state.players[seat].key
        if key == state.host:
            raise Refusal(reasons.CannotRemoveYourself())
        if state.stage == "shuffling":
            raise Refusal(reasons.WaitForTheCards())
        if key is None and state.stage != "lobby":
            raise Refusal(reasons.BotsLeaveInTheLobby())
        if key in self._guests.linked:
            self._guests.linked[key].drop(reasons.RemovedByHost())
        if state.stage == "lobby":
            table.append(Unseated(seat))
        if key:
            table.append(Removed(key))

    def seat_watchers(self, most_seats: float = math.inf) -> None:
        """Only the lobby has seats to give, and the table passes through it between hands."""
        if self._table.state.stage == "lobby":
            for watcher in self._guests.watching:
                state = self._table.state
                may_add_seat = len(state.players) < most_seats
                self._table.append(*seat_person(state, _as_player(watcher), may_add_seat))

    def _enter_if_allowed(self, guest: LinkedGuest) -> bool:
        """Whether a newcomer may come in now. If so, they take any seat that can be had."""
        state = self._table.state
        seating = seat_person(state, _as_player(guest)) if state.stage == "lobby" else []
        # A new name is a new key, so once anyone is removed, every newcomer is asked about.
        is_open = guest.key in state.admitted or bool(seating and not state.removed)
        if is_open and guest.status != "dropped":
            self._table.append(*seating)
        return is_open

    async def _knock(self, guest: LinkedGuest) -> None:
        """Until the host answers, or a seat in the lobby comes free."""
        table = self._table
        if len(self._guests.knocking) >= MAX_KNOCKING:
            guest.drop(reasons.TooManyKnocking())
            return
        guest.status = "knocking"
        guest.link.send(wire.Knocked(is_full(table.state)))
        table.update()
        with trio.move_on_after(KNOCK_PATIENCE):
            let_in = partial(table.changed.until, partial(self._enter_if_allowed, guest))
            await first_of(let_in, partial(_until_gone, guest))
            return
        if is_full(table.state):
            guest.drop(reasons.RoomFull(len(table.state.players)))
        else:
            guest.drop(reasons.KnockUnanswered(game_began=table.state.stage != "lobby"))


async def _until_gone(guest: LinkedGuest) -> None:
    """Someone who is knocking has nothing to say, so any message ends their wait too."""
    with suppress(LinkClosed, Junk):
        await guest.link.receive()
    guest.drop()


def _as_player(guest: LinkedGuest) -> Player:
    return Player(guest.name, key=guest.key, share_key=guest.share_key)


def _called(name: str, guests: list[LinkedGuest]) -> LinkedGuest:
    return guests[find_seat(name, [guest.name for guest in guests])]
