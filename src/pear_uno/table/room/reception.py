"""People coming and going at the host's table: who gets a seat, who watches, who stays out."""

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.table.room.absence import Absence
from pear_uno.table.room.door import KNOCK_PATIENCE, REMOVED, Door, Visitor
from pear_uno.table.room.wire import Knocked
from pear_uno.table.seating import with_person, without
from pear_uno.table.state import MAX_REMOVED, MAX_WATCHERS, TableState
from pear_uno.table.table import Table
from pear_uno.text import counted, find_name


class Reception:
    def __init__(self, table: Table, door: Door, absence: Absence) -> None:
        self._table = table
        self._door = door
        self._absence = absence

    def arrive(self, visitor: Visitor, name: str, now: float) -> None:
        table, state = self._table, self._table.state
        if (seat := state.seat_of(visitor.key)) is not None:
            visitor.name = state.names[seat]
            visitor.let_in()
            self._absence.returned(seat, now)
            return
        self._door.greet(visitor, name, state)
        in_lobby = table.game.phase == "lobby"
        seated = with_person(state, visitor.name, visitor.key)
        if visitor.key in state.room.admitted:
            visitor.let_in()
            self._update(state, now)
        elif in_lobby and seated is None:
            seats = counted(len(state.players), "seat")
            self._door.shut(visitor, f"The room is full: all {seats} are taken")
        # A new name is a new key, so once anyone has been removed, every newcomer is asked about.
        elif in_lobby and seated and not state.room.removed:
            visitor.let_in()
            table.update(seated, now)
        elif len(self._door.knocking) > MAX_WATCHERS:
            self._door.shut(visitor, "Too many people are knocking at this room")
        else:
            visitor.deadline = now + KNOCK_PATIENCE
            visitor.send(Knocked())
            table.update(state, now)

    def depart(self, visitor: Visitor, now: float, on_purpose: bool = False) -> None:
        """Its link is shut, or about to be."""
        table, state = self._table, self._table.state
        seat = state.seat_of(visitor.key)
        if self._door.at(visitor.link):
            self._door.shut(visitor)
        if seat is None:
            if visitor.name:
                table.update(state, now)
        elif table.game.phase == "lobby" and (on_purpose or not state.players[seat].score):
            table.update(without(state, seat), now)
        elif on_purpose:
            self._absence.quit(seat, now)
        elif state.players[seat].presence == "here":
            self._absence.fell_silent(seat, visitor.link.last_heard, now)

    def expire(self, now: float) -> None:
        for visitor in self._door.overdue(now):
            if visitor.name:
                self._door.shut(visitor, "The game has begun, and the host did not let you in")
            self.depart(visitor, now)

    def admit(self, name: str, now: float) -> None:
        door = self._door
        self._update(door.admit(door.called(name, door.knocking), self._table.state), now)

    def remove(self, name: str, now: float) -> None:
        table, state, door = self._table, self._table.state, self._door
        seat = find_name(name, state.names)
        if seat is None:
            visitor = door.called(name, [*door.knocking, *door.watching(state)])
            door.shut(visitor, REMOVED if visitor.inside else "The host did not let you in")
            table.update(_banning(state, visitor.key), now)
            return
        key = state.players[seat].key
        if key == state.room.host:
            raise Refusal("You can't remove yourself; quit, and the next player becomes host")
        if table.game.phase == "deal":
            raise Refusal("Wait until the cards are dealt")
        if table.game.phase == "lobby":
            state = without(state, seat)
        elif key is None:
            raise Refusal("Bots leave only in the lobby")
        else:  # The cards stay in play, so a bot keeps the seat.
            bot = {"key": None, "level": state.options.level, "presence": "here"}
            state = state.with_player(seat, **bot, covered=False, excused=False)
        if key in door.visitors:
            door.shut(door.visitors[key], REMOVED)
        self._update(_banning(state, key) if key else state, now)

    def _update(self, state: TableState, now: float) -> None:
        in_lobby = self._table.game.phase == "lobby"
        self._table.update(self._door.seat_watchers(state) if in_lobby else state, now)


def _banning(state: TableState, key: str) -> TableState:
    charter = state.room
    admitted = tuple(other for other in charter.admitted if other != key)
    removed = (*charter.removed, key)[-MAX_REMOVED:]
    return replace(state, charter=replace(charter, admitted=admitted, removed=removed))
