"""The host's majority: whether it has one, what it holds, and who the voters are.

An entry is committed once a majority of the voters have it on disk, and then every later host has
it too. The voters change one at a time, each change waiting until the last is committed, so that
any two majorities share a voter (Ongaro's thesis, section 4.1).
"""

from collections.abc import Callable, Iterator
from typing import NoReturn

import trio

from pear_uno.room.consensus.replica import Replica, is_majority
from pear_uno.room.deal.deck_key import share_holders, shares_needed, split_key
from pear_uno.room.host.guest_list import GuestList, LinkedGuest
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.entries import VotersSet
from pear_uno.table.log.state import Key, TableState
from pear_uno.table.table import Table


def voters_entry(state: TableState, voters: tuple[Key, ...], deck_key: bytes | None) -> VotersSet:
    """With new shares of the deck's key, if a hand is being played."""
    live = deck_key and state.in_hand and state.deal.box
    return VotersSet(voters, split_key(deck_key, state, voters) if deck_key and live else None)


class Quorum:
    def __init__(
        self, nursery: trio.Nursery, replica: Replica, table: Table, guests: GuestList, me: PeerId
    ) -> None:
        self._nursery, self._replica, self._table, self._guests = nursery, replica, table, guests
        self._me = me
        self._on_disk: dict[PeerId, int] = {}  # The last index that each voter has acknowledged.
        # A new host may not change the voters until its own first entry is committed.
        self._last_change = replica.history.index
        self._voters_before: tuple[Key, ...] = ()

    @property
    def side(self) -> set[PeerId]:
        """Those who are linked, or are about to be."""
        here = {who.key for who in self._table.state.players if who.key and who.presence == "here"}
        dropped = {key for key, guest in self._guests.linked.items() if guest.status == "dropped"}
        return {self._me, *here, *(guest.key for guest in self._guests.following)} - dropped

    @property
    def is_settled(self) -> bool:
        return self._is_committed(self._last_change) and not any(self._wanted_changes())

    def acknowledged(self, guest: LinkedGuest, index: int) -> None:
        self._on_disk[guest.key] = min(index, guest.sent)
        self._table.changed.notify()

    def release(self, guest: LinkedGuest) -> None:
        """Hangs up on a guest who has quit, once its acknowledgements are no longer needed."""

        async def drop_when_no_voter() -> None:
            await self._table.changed.until(lambda: guest.key not in self._table.state.voters)
            self._guests.send_entries()
            guest.drop()

        self._nursery.start_soon(drop_when_no_voter)

    async def commit(self) -> None:
        """Returns when all that is in the log now is committed."""
        index = self._replica.history.index
        self._guests.send_entries(wants_ack=True)
        await self._replica.persist()
        self._on_disk[self._me] = max(index, self._on_disk.get(self._me, 0))
        self._table.changed.notify()
        await self._table.changed.until(lambda: self._is_committed(index))

    async def keep_voters(self, on_majority: Callable[[bool], None]) -> NoReturn:
        """The voters are the seated people who have not quit. Without most of them, we pause."""
        table = self._table
        self._nursery.start_soon(self.commit)
        while True:
            if voters := self._next_change():
                await self._change_voters(voters)
            elif table.paused == is_majority(table.state, self.side):
                on_majority(table.paused)
                table.pause(not table.paused)
            else:
                await table.changed.wait()

    def set_voters(self, voters: tuple[Key, ...]) -> None:
        state = self._table.state
        self._table.append(voters_entry(state, voters, self._replica.deck_key))
        self._voters_before, self._last_change = state.voters, self._replica.history.index
        self._nursery.start_soon(self.commit)
        self._table.changed.notify()

    async def _change_voters(self, voters: tuple[Key, ...]) -> None:
        if voters == (self._me,) and self._table.state.in_hand:
            await self._replica.persist(whole_key=True)
        if voters == self._next_change():
            self.set_voters(voters)

    def _next_change(self) -> tuple[Key, ...] | None:
        """A change may be undone before it is committed, as when a new voter leaves at once."""
        may_change = self._is_committed(self._last_change)
        allowed = (
            voters
            for voters in self._wanted_changes()
            if may_change or set(voters) == set(self._voters_before)
        )
        return next(allowed, None)

    def _wanted_changes(self) -> Iterator[tuple[Key, ...]]:
        state, voters = self._table.state, self._table.state.voters
        staying = [who.key for who in state.players if who.key and who.presence != "left"]
        for key in staying:
            if key not in voters and (key == self._me or self._guests.is_inside(key)):
                yield (*voters, key)
        for key in voters:
            if key not in staying and key != self._me:
                yield tuple(other for other in voters if other != key)
        holders = share_holders(state, voters).keys()
        shareable = state.in_hand and state.deal.box and len(holders) >= shares_needed(voters)
        if shareable and holders - state.deal.shares.keys():
            yield voters

    def _is_committed(self, index: int) -> bool:
        holders = [key for key, on_disk in self._on_disk.items() if on_disk >= index]
        return is_majority(self._table.state, holders)
