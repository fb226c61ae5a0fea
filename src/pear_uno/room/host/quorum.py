"""The host's majority: whether it has one, what it holds, and who the voters are.

An entry is committed once a majority of the voters have it on disk, and then every later host has
it too. The voters change one at a time, each change waiting until the last is committed.
"""

from collections.abc import Callable, Iterator
from typing import NoReturn

import trio

from pear_uno.room.consensus.replica import Replica
from pear_uno.room.consensus.voting import is_majority, voter_changes
from pear_uno.room.deal.deck_key import share_holders, shares_needed, split_key
from pear_uno.room.host.guest_list import GuestList, LinkedGuest
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.entries import NotStored, VotersSet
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
        # The last index that each peer has acknowledged, and the last that it has on its disk.
        self._held: dict[PeerId, int] = {}
        self._stored: dict[PeerId, int] = {}
        # A new host may not change the voters until its own first entry is committed.
        self._last_change = replica.history.index
        self._voters_before: tuple[Key, ...] = ()
        self._is_frozen = False

    @property
    def side(self) -> set[PeerId]:
        """Those who are linked, or are about to be."""
        players = self._table.state.players
        here = {
            who.key for who in players if who.key and who.presence == "here" and not who.served_by
        }
        dropped = {key for key, guest in self._guests.linked.items() if guest.status == "dropped"}
        return {self._me, *here, *(guest.key for guest in self._guests.following)} - dropped

    @property
    def all_have_linked(self) -> bool:
        return self.side <= self._linked()

    @property
    def is_settled(self) -> bool:
        is_open = not self._table.is_locked
        return is_open and self._is_committed(self._last_change) and not any(self._wanted_changes())

    def acknowledged(self, guest: LinkedGuest, index: int, stored: bool) -> None:
        self._note(guest.key, min(index, guest.sent), stored)

    def release(self, guest: LinkedGuest) -> None:
        """Hangs up on a guest who has quit, once its acknowledgements are no longer needed."""
        table = self._table

        async def drop_when_no_voter() -> None:
            await table.changed.until(
                lambda: guest.key not in table.state.voters or table.state.gathering
            )
            self._guests.send_entries()
            guest.drop()

        self._nursery.start_soon(drop_when_no_voter)

    async def commit(self) -> None:
        """Returns when all that is in the log now is committed, as far as the disks allow."""
        table, index = self._table, self._replica.history.index
        is_for_result = table.state.stage == "scored"
        self._guests.send_entries(wants_ack=True)
        self._note(self._me, index, await self._replica.persist())
        await table.changed.until(lambda: self._is_committed(index))
        is_news = is_for_result and table.state.stage == "scored" and not table.state.deal.unstored
        if is_news and not self._is_with_majority(self._stored, index):
            table.append(NotStored())

    async def keep_voters(self, on_majority: Callable[[bool], None]) -> NoReturn:
        """The voters are the seated people who have not quit. Without most of them, we pause."""
        table = self._table
        await table.changed.until(lambda: not table.state.gathering)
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
        self._voters_before = () if state.gathering else state.voters
        self._last_change = self._replica.history.index
        self._nursery.start_soon(self.commit)
        self._table.changed.notify()

    def freeze(self) -> None:
        """We change the voters no more."""
        self._is_frozen = True

    async def _change_voters(self, voters: tuple[Key, ...]) -> None:
        if voters == (self._me,) and self._table.state.in_hand:
            await self._replica.persist(whole_key=True)
        if voters == self._next_change():
            self.set_voters(voters)

    def _next_change(self) -> tuple[Key, ...] | None:
        """A change may be undone before it is committed, as when a new voter leaves at once."""
        if self._is_frozen or self._table.is_locked:  # New voters need new shares of the key.
            return None
        may_change = self._is_committed(self._last_change)
        allowed = (
            voters
            for voters in self._wanted_changes()
            if may_change or set(voters) == set(self._voters_before)
        )
        return next(allowed, None)

    def _wanted_changes(self) -> Iterator[tuple[Key, ...]]:
        state, voters = self._table.state, self._table.state.voters
        yield from voter_changes(state, [self._me, *(guest.key for guest in self._guests.inside)])
        holders = share_holders(state, voters).keys()
        shareable = state.in_hand and state.deal.box and len(holders) >= shares_needed(voters)
        if shareable and holders - state.deal.shares.keys():
            yield voters

    def _linked(self) -> set[PeerId]:
        return {self._me, *(guest.key for guest in self._guests.following)}

    def _note(self, peer: PeerId, index: int, stored: bool) -> None:
        self._held[peer] = max(index, self._held.get(peer, 0))
        if stored:
            self._stored[peer] = max(index, self._stored.get(peer, 0))
        self._table.changed.notify()

    def _is_committed(self, index: int) -> bool:
        """Play never stops for bad disks: once all have answered, a majority's memory will do."""
        if self._is_with_majority(self._stored, index):
            return True
        asked = self._linked().intersection(self._table.state.voters)
        all_have_answered = all(self._held.get(peer, 0) >= index for peer in asked)
        return all_have_answered and self._is_with_majority(self._held, index)

    def _is_with_majority(self, indexes: dict[PeerId, int], index: int) -> bool:
        holders = [peer for peer, last in indexes.items() if last >= index]
        return is_majority(self._table.state, holders)
