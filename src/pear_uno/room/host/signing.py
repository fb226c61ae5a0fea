"""The host's side of a signed result.

    host                                    each peer that is there
    AskToSign(the deal's secrets)    ->     audits the hand
                                     <-     Testify(a signature, or a signed objection)
    Revealed(the testimonies)        ->     checks them, and shows the result

It happens while the result is being stored, so it adds no wait. The result counts if most of the
peers have signed it, and is void if that can no longer happen.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NoReturn

import trio

from pear_uno.room import wire
from pear_uno.room.deal.audit import Auditor
from pear_uno.room.host.guest_list import GuestList, LinkedGuest
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.entries import Revealed
from pear_uno.table.log.fold import standing_after
from pear_uno.table.log.signatures import is_genuine
from pear_uno.table.log.state import Standing, Testimony
from pear_uno.table.table import Table
from pear_uno.waiting import first_of

PATIENCE = 20.0  # Then a peer whose answer is needed is dropped.
FOR_THE_REST = 3.0  # Once the outcome is certain.


class Signing:
    def __init__(self, table: Table, guests: GuestList, auditor: Auditor) -> None:
        self._table, self._guests, self._auditor = table, guests, auditor
        self._standing: Standing | None = None  # What has been asked about.
        self._asked: set[LinkedGuest] = set()
        self._testimonies: dict[PeerId, Testimony] = {}

    async def reveal_results(self, commit: Callable[[], Awaitable[object]]) -> NoReturn:
        """`commit` returns when a majority has stored the log."""
        while True:
            await self._table.changed.until(self._is_due)
            await first_of(self._ask_while_due, partial(self._reveal, commit))

    def take(self, peer: PeerId, testimony: Testimony) -> None:
        """A false one is ignored, since it may answer a question that has changed meanwhile."""
        standing = self._standing
        if standing and peer in standing.witnesses and is_genuine(peer, standing, testimony):
            self._testimonies[peer] = testimony
            self._table.changed.notify()

    def _is_due(self) -> bool:
        state = self._table.state
        return state.stage == "scored" and not (self._table.is_locked or state.gathering)

    async def _ask_while_due(self) -> None:
        """The standing names those who are there, so it changes if somebody comes or goes."""
        table, me = self._table, self._auditor.identity.id
        while self._is_due():
            assert table.secrets
            if (standing := standing_after(table.state)) != self._standing:
                self._standing, self._asked, self._testimonies = standing, set(), {}
            self._guests.send_entries()
            for guest in self._guests.inside:
                if guest.key in standing.witnesses and guest not in self._asked:
                    self._asked.add(guest)
                    guest.link.send(wire.AskToSign(table.secrets))
            if me not in self._testimonies:
                self.take(me, self._auditor.testify(table.state, table.secrets))
            await table.changed.wait()

    async def _reveal(self, commit: Callable[[], Awaitable[object]]) -> None:
        table = self._table
        await commit()
        while True:
            with trio.move_on_after(PATIENCE) as waiting:
                await table.changed.until(self._is_decided)
            if waiting.cancelled_caught:
                for guest in self._asked:
                    if guest.key not in self._testimonies:
                        guest.drop()
                continue
            with trio.move_on_after(FOR_THE_REST):
                await table.changed.until(self._all_have_answered)
            if self._is_decided():
                table.update(Revealed(table.secrets, dict(self._testimonies)))
                return

    def _is_decided(self) -> bool:
        standing, table = self._standing, self._table
        if table.paused or not self._is_due() or standing != standing_after(table.state):
            return False
        assert standing
        objections = sum(bool(said.objection) for said in self._testimonies.values())
        signed, could_sign = (
            len(self._testimonies) - objections,
            len(standing.witnesses) - objections,
        )
        return standing.is_majority(signed) or not standing.is_majority(could_sign)

    def _all_have_answered(self) -> bool:
        return self._testimonies.keys() >= set(self._table.state.peers_here)
