"""Where a replica comes from: a new table, another peer's entries, or a save."""

import dataclasses
import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from pear_uno.room.consensus.replica import Replica, checked_state
from pear_uno.room.deal.deck_key import new_deck_key, seal_box, share_key
from pear_uno.room.presenter import Presenter
from pear_uno.swarm.keys import Identity
from pear_uno.table.log.entries import Entry, Summary
from pear_uno.table.log.history import Era, History
from pear_uno.table.log.log import first_entry
from pear_uno.table.log.state import Options, Player, RoomState, TableState
from pear_uno.table.plans import RoomPlan
from pear_uno.table.saves import store
from pear_uno.table.saves.format import FORMAT, Began, PeerState, SaveKind
from pear_uno.table.saves.saved_game import SavedGame
from pear_uno.table.seating import first_players


class ReplicaMaker:
    def __init__(self, plan: RoomPlan, identity: Identity, presenter: Presenter) -> None:
        self._plan = plan
        self._identity = identity
        self._presenter = presenter

    def new(self, options: Options, table: bytes) -> Replica:
        me = self._identity.id
        host = Player(self._plan.name, key=me, share_key=share_key(self._identity))
        era = Era(secrets.token_bytes(8), 0, 1, 1, 0, branch=True)
        players = first_players(options, [host], self._plan.bots)
        state = TableState(options, players, RoomState(me, (me,), id=table), History((era,)))
        return self.copied(table, [first_entry(state)])

    def copied(self, table: bytes, entries: Sequence[Entry]) -> Replica:
        checked_state(entries)
        plan, me = self._plan, self._identity.id
        kind: SaveKind = "host" if plan.hosting else "guest"
        locked, scope = bool(plan.password), plan.network.scope
        began = Began(kind, table, room=plan.room, name=plan.name, password=locked, scope=scope)
        log = store.create_log(began, entries, self._presenter.warn_unsaved, me)
        return Replica(log, PeerState(FORMAT), me, self._presenter)

    def reopened(self, saved: SavedGame) -> Replica:
        deal, deck_key = saved.state.deal, saved.peer.deck_key
        if saved.state.in_hand and deal.secrets:  # Format 1 stored them in the clear.
            deck_key = new_deck_key()
            deal = replace(deal, box=seal_box(deal.secrets, deck_key), secrets=None, seed=None)
            (first,) = saved.entries
            assert isinstance(first.change, Summary)
            sealed = first_entry(replace(first.change.state, deal=deal))
            saved = dataclasses.replace(saved, entries=[sealed])
        log = store.reopen_log(saved, self._presenter.warn_unsaved, self._identity.id)
        replica = Replica(log, saved.peer, self._identity.id, self._presenter)
        replica.deck_key = deck_key
        self._presenter.remember(replica.state)
        return replica
