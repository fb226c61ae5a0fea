"""How a new host takes up what it finds on the table, on the same evening or a later one.

A hand in play is locked until enough guests have brought their shares of the deck's key. A guest
gives its share only to a host that it has accepted, and has told its player about.

An old table first gathers: it shows a lobby, needs no majority, and keeps its voters. Play goes on
when the host deals, or by itself once the people of an unfinished hand are back.
"""

from contextlib import suppress

import trio
from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.room import reasons, wire
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.consensus.voting import is_majority
from pear_uno.room.deal.deck_key import open_box, read_share, rebuild_key
from pear_uno.room.host.absence import Absence
from pear_uno.room.host.dealer import Dealer
from pear_uno.room.host.guest_list import GuestList
from pear_uno.room.host.quorum import Quorum
from pear_uno.swarm.keys import Identity
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.deal_secrets import Secrets
from pear_uno.table.log.entries import Cleared, GatheringSet, Unseated
from pear_uno.table.log.fold import InvalidEntry
from pear_uno.table.log.state import Player, TableState
from pear_uno.table.seating import has_empty_seat, seats_after_watchers
from pear_uno.table.table import Table, restore_game


def usable_secrets(state: TableState, deck_key: bytes | None) -> Secrets | None:
    """Those of the hand in play, if the key opens them and they lead to where the log is."""
    if state.stage in ("playing", "scored") and (found := open_box(state.deal, deck_key)):
        with suppress(InvalidEntry):
            restore_game(state, found)
            return found
    return None


class Reopening:
    def __init__(
        self,
        replica: Replica,
        table: Table,
        guests: GuestList,
        quorum: Quorum,
        dealer: Dealer,
        absence: Absence,
    ) -> None:
        self._replica, self._table, self._guests = replica, table, guests
        self._quorum, self._dealer, self._absence = quorum, dealer, absence
        self._shares: dict[PeerId, str | None] = {}
        self._secrets: Secrets | None = None
        self._is_deal_held = False
        self._missed: set[PeerId] = set()  # The unfinished hand went on without them.

    async def run(self, identity: Identity) -> None:
        table, deal = self._table, self._table.state.deal
        if not table.is_locked:
            return
        own = read_share(identity, deal.shares.get(identity.id), deal.commitment)
        self.take_share(identity.id, wire.Share(own, self._replica.deck_key))
        if table.state.gathering:
            await self._gather()
            return
        await table.changed.until(lambda: self._secrets or self._no_share_is_to_come())
        if self._secrets:
            table.unlock(self._secrets)
        else:
            table.update(Cleared())
            with suppress(Refusal):
                self._dealer.request(again=True)

    async def _gather(self) -> None:
        table = self._table
        while table.is_locked:
            await table.changed.until(
                lambda: self._people_are_back() or self._is_deal_held or not table.is_locked
            )
            if table.is_locked and self._people_are_back():
                self._resume(waits_for_the_absent=True)
            elif table.is_locked:
                with trio.move_on_after(wire.ANSWER_PATIENCE):
                    await table.changed.until(lambda: not self._is_a_share_on_its_way())
                if table.is_locked:
                    with suppress(Refusal):
                        self.deal()
                self._is_deal_held = False

    def take_share(self, peer: PeerId, brought: wire.Share) -> None:
        table, state = self._table, self._table.state
        if self._secrets or not table.is_locked or state.seat_of(peer) is None:
            return
        self._shares[peer] = brought.share
        key = brought.deck_key
        if not open_box(state.deal, key):
            key = rebuild_key(state.deal, list(filter(None, self._shares.values())))
        if secrets := usable_secrets(state, key):
            self._secrets, self._replica.deck_key = secrets, key
            if state.gathering:
                table.update(GatheringSet(replace(state.gathering, deck_is_open=True)))
        table.changed.notify()

    # Commands

    def deal(self) -> None:
        """A new deal leaves out those who have not come this evening."""
        table, state = self._table, self._table.state
        if not state.gathering:
            self._dealer.request()
            missed, self._missed = self._missed, set()
            with suppress(Refusal):  # The rest may be too few, and then their bots play on.
                self._leave_out([who for who in self._absent() if who.key in missed])
        elif table.is_locked and self._secrets:
            self._resume(waits_for_the_absent=False)
        elif self._is_a_share_on_its_way() and not self._is_deal_held:
            self._is_deal_held = True  # It may save the hand.
            table.changed.notify()
        else:
            self._leave_out(self._absent())
            self.give_up_hand()
            self._stop_gathering()
            self._dealer.request(again=state.in_hand)

    def _leave_out(self, absent: list[Player]) -> None:
        table, state = self._table, self._table.state
        staying = replace(state, players=tuple(who for who in state.players if who not in absent))
        if (seats := seats_after_watchers(staying, len(self._guests.watching))) < 2:
            raise Refusal(reasons.NeedsTwoPlayers())
        state.options.rules.check_players(seats)
        for player in absent:
            self.give_up_hand()
            if table.state.stage != "lobby":
                table.append(Cleared())
            table.append(Unseated(table.state.names.index(player.name)))

    def give_up_hand(self) -> None:
        """An unfinished hand cannot go on with other seats or rules."""
        state = self._table.state
        if state.gathering and state.in_hand:
            self._table.update(
                Cleared(), GatheringSet(replace(state.gathering, deck_is_open=False))
            )

    def make_way_for_bot(self) -> None:
        """At a full table, a bot that the host asks for takes the seat of someone who is absent."""
        state = self._table.state
        if state.gathering and self._absent() and not has_empty_seat(state):
            self._table.append(Unseated(state.players.index(self._absent()[-1])))

    # Going on

    def _people_are_back(self) -> bool:
        state = self._table.state
        most_are = state.gathering and state.gathering.after_crash and self._has_majority()
        return bool(self._secrets and (most_are or not self._absent()))

    def _is_a_share_on_its_way(self) -> bool:
        expected = self._quorum.side & set(self._table.state.voters)
        is_wanted = self._table.is_locked and not self._secrets
        return is_wanted and not expected <= self._shares.keys()

    def _no_share_is_to_come(self) -> bool:
        return not self._is_a_share_on_its_way() and is_majority(self._table.state, self._shares)

    def _resume(self, waits_for_the_absent: bool) -> None:
        assert self._secrets
        for player in self._absent():
            assert player.key
            is_expected = waits_for_the_absent and player.peer in self._table.state.voters
            self._absence.missed(player.key, cover_now=not is_expected)
            self._missed.add(player.key)
        self._stop_gathering()
        self._table.unlock(self._secrets)

    def _stop_gathering(self) -> None:
        """Without most of the old voters, those who have come go on as a branch."""
        state = self._table.state
        if not self._has_majority():
            self._quorum.set_voters(tuple(key for key in state.peers if key in self._quorum.side))
        self._table.append(GatheringSet(None))

    def _has_majority(self) -> bool:
        return is_majority(self._table.state, self._quorum.side)

    def _absent(self) -> list[Player]:
        return [who for who in self._table.state.players if who.presence != "here"]
