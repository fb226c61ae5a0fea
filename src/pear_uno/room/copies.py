"""Our copies of the room's tables: new ones, saved ones, and those that other peers bring.

Every log from another peer comes in through here, where `consensus/adoption.py` is asked about it.
"""

import math
import secrets
import time
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from pear_uno.errors import Failure
from pear_uno.room import reasons
from pear_uno.room.consensus import adoption
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.deal.deck_key import new_deck_key, seal_box, share_key
from pear_uno.room.presenter import Presenter
from pear_uno.room.roster import Roster
from pear_uno.room.wire import About, Junk, LinkClosed
from pear_uno.swarm.keys import Identity
from pear_uno.swarm.room_names import is_made_up
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.entries import Entry
from pear_uno.table.log.fold import InvalidEntry
from pear_uno.table.log.history import Era, History
from pear_uno.table.log.log import first_entry, state_after
from pear_uno.table.log.signatures import check_results
from pear_uno.table.log.state import Options, Player, RoomState, TableState
from pear_uno.table.plans import RoomPlan
from pear_uno.table.saves import store
from pear_uno.table.saves.format import FORMAT, Began, PeerState
from pear_uno.table.saves.saved_game import SavedGame
from pear_uno.table.seating import first_players
from pear_uno.text import shown_path


class Copies:
    def __init__(
        self,
        plan: RoomPlan,
        room_id: bytes,
        identity: Identity,
        roster: Roster,
        presenter: Presenter,
    ) -> None:
        self.saved: dict[bytes, Path] = {}  # By the table's id, the latest first.
        self.damaged = False  # Some save could not be read, so a guest's copy may be the latest.
        self.played_at = 0.0  # When the table that we opened last had been played at.
        # Our player's lobby gives way to a table that was played after this. None if they chose it.
        self.takes_up_after: float | None = math.inf
        self._was_listed = False  # On a LAN, so the room's name is no secret any more.
        self.given_up: set[bytes] = set()
        self.room_id = room_id
        self._plan, self._identity = plan, identity
        self._roster, self._presenter = roster, presenter

    # Our saves

    async def look_for_saves(self) -> None:
        found = await store.room_saves(self._identity.id, self._plan, self.room_id)
        self.saved, self.damaged = dict(found.tables), bool(found.problems)
        if found.other_password and self._plan.reopen != "never":
            mistyped = reasons.NoTableHasPassword(self._plan.room)
            if self._plan.hosting and self._plan.reopen == "always":
                raise Failure(mistyped)
            self._presenter.warn(mistyped)
        for problem in found.problems:
            self._presenter.warn(problem)

    async def read(self, table: bytes) -> SavedGame | None:
        """A bad save must not lock anyone out of the room."""
        try:
            saved = await store.read(self.saved[table]) if table in self.saved else None
        except Failure as failure:
            self._presenter.warn(failure.reason)
            self.damaged = True
            self.saved.pop(table, None)
            return None
        self._was_listed |= bool(saved and saved.state.room and saved.state.room.listed)
        return saved

    async def reopen(self, saved: SavedGame) -> Replica:
        if saved.damage:
            self._presenter.warn(saved.damage)
        save = await store.reopen(saved, self._presenter.warn_unsaved, self._plan.network)
        self.played_at = saved.played_at
        self._presenter.remember(saved.state)
        replica, state = Replica(saved.entries, save, saved.peer, self._identity.id), saved.state
        if state.in_hand and (exposed := state.deal.secrets):  # Format 1 stored them in the clear.
            replica.deck_key = key = new_deck_key()
            deal = replace(state.deal, box=seal_box(exposed, key), secrets=None, seed=None)
            history = replace(state.history, index=state.history.index - 1)
            replica.log.replace([first_entry(replace(state, deal=deal, history=history))])
        return replica

    def new(self, options: Options) -> Replica:
        me, table = self._identity.id, secrets.token_bytes(8)
        host = Player(self._plan.name, key=me, share_key=share_key(self._identity))
        era = Era(secrets.token_bytes(8), 0, 1, 1, 0, branch=True)
        players = first_players(options, [host], self._plan.bots)
        room = RoomState(me, (me,), listed=self._was_listed, id=table)
        state = TableState(options, players, room, History((era,)))
        return self.copied(table, [first_entry(state)])

    def copied(self, table: bytes, entries: Sequence[Entry]) -> Replica:
        began = Began.in_room(self._plan, table, key=self._identity.id, room_id=self.room_id)
        save = store.create(began, entries, self._presenter.warn_unsaved)
        self.played_at = time.time()
        return Replica(entries, save, PeerState(FORMAT), self._identity.id)

    async def give_up(self, replica: Replica) -> None:
        """We have gone to another table. One at which nothing was dealt is not worth keeping."""
        self.given_up.add(replica.table)
        await (replica.save.aclose() if replica.state.hand else replica.save.delete())

    # Other peers' logs

    def examine(self, entries: Sequence[Entry], replica: Replica | None = None) -> TableState:
        """The state that a peer's entries lead to. Raises `Junk`."""
        ours = replica.state if replica else None
        try:
            theirs = replica.state_with(entries) if replica else state_after(entries)
            if theirs.room is None or not adoption.is_plausible(theirs, ours):
                raise InvalidEntry
            check_results(theirs, ours)
        except InvalidEntry:
            raise Junk("an impossible log") from None
        return theirs

    def believes(self, peer: PeerId, theirs: TableState, ours: TableState) -> bool:
        return self._roster.knows(peer, ours) or adoption.is_vouched_for(peer, theirs, ours)

    def is_invited(self, peer: PeerId, is_listed: bool = False) -> bool:
        """Whether it need not knock: it is close by, or knew something that nobody can guess."""
        plan = self._plan
        is_secret = is_made_up(plan.room) and not (is_listed or self._was_listed or plan.listed)
        return peer in self._roster.near or bool(plan.password.strip()) or is_secret

    def outranks(self, peer: PeerId, theirs: TableState, ours: TableState) -> bool:
        """People who are playing together are not displaced by signers whom they do not know."""
        roster, me = self._roster, self._identity.id
        their_history, our_history = theirs.history, ours.history
        if roster.plays_with_friends(me, ours):
            their_history = adoption.credited_history(theirs, ours)
        if roster.plays_with_friends(peer, ours):
            our_history = adoption.credited_history(ours, theirs)
        return their_history.rank(roster.company_of(peer)) > our_history.rank(roster.company_of(me))

    def adopt(self, replica: Replica, entries: Sequence[Entry]) -> None:
        """For entries that have been examined. Our player is told what they cost."""
        match adoption.loss_from(replica.state_with(entries), replica.state, replica.table):
            case adoption.LostBranch(table):
                replica.save.keep_branch(table, self._tell_of_branch)
            case adoption.TookBack(moves):
                self._presenter.warn(reasons.MovesTakenBack(moves))
        replica.adopt(entries)
        self._roster.changed.notify()

    def _tell_of_branch(self, path: Path) -> None:
        self._presenter.warn(reasons.BranchKept(shown_path(path)))

    def from_host(
        self, host: PeerId, about: About, replica: Replica | None, entries: Sequence[Entry]
    ) -> Replica:
        """With the entries that a host welcomes us with. Raises `LinkClosed` if we refuse them."""
        theirs = self.examine(entries, replica)
        if theirs.host != host or not (person := theirs.person(host)):
            raise Junk("another host's log")
        if replica is None:
            return self.copied(about.table, entries)
        if not self._may_follow(host, theirs, replica):
            raise LinkClosed
        self.adopt(replica, entries)
        if (scene := self._presenter.scene) and scene.state.host != host:
            self._presenter.notify(reasons.NewHost(person.name))
        return replica

    def _may_follow(self, host: PeerId, theirs: TableState, replica: Replica) -> bool:
        """An honest host takes a better log from its guest, so we lose no result to a worse."""
        ours = replica.state
        loss = adoption.loss_from(theirs, ours, replica.table)
        if isinstance(loss, adoption.LostBranch) and not self.outranks(host, theirs, ours):
            return False
        return self.believes(host, theirs, ours) or (not loss and self.is_invited(host))
