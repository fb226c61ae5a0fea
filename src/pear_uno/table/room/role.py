"""What host and guest have in common, and how one gives way to the other."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeAlias

from msgspec.structs import replace

from pear_uno.swarm.keys import Identity
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.swarm import Swarm
from pear_uno.table.commands import Command
from pear_uno.table.journal import Began, Closed, Journal, Kind, Saved
from pear_uno.table.plans import RoomPlan
from pear_uno.table.proof import Opening
from pear_uno.table.room.absence import alone, present
from pear_uno.table.room.switchboard import News, Switchboard
from pear_uno.table.room.wire import About, Ballot, encode, read_about
from pear_uno.table.saves import new_path
from pear_uno.table.state import TableState
from pear_uno.table.updates import RoomStatus, Scene, Update

UNSAVED_CHANGES = 100  # Scenes that change nothing worth saving still take a number.
MAX_TERMS_MISSED = 1000  # So that nobody can use up the numbers.


@dataclass
class Venue:
    """This terminal's place in the room, whichever role it has."""

    plan: RoomPlan
    identity: Identity
    swarm: Swarm
    switchboard: Switchboard
    tell: Callable[[Update], None]
    warn_unsaved: Callable[[OSError], None]
    past: Saved | None  # When this key last hosted.
    ballot: Ballot | None = None  # Others may still need it after we have changed roles.
    others: dict[PeerId, About] = field(default_factory=dict)
    near: set[PeerId] = field(default_factory=set)
    other_version: bool = False  # Somebody here speaks another protocol.

    @property
    def me(self) -> PeerId:
        return self.identity.id

    @property
    def hosts(self) -> dict[PeerId, About]:
        return {peer: about for peer, about in self.others.items() if about.hosting}

    def look_around(self) -> None:
        peers = self.swarm.peers()
        self.others = {peer.id: read_about(peer.about) for peer in peers if peer.compatible}
        self.near = {peer.id for peer in peers if peer.near}
        self.other_version = len(self.others) < len(peers)

    def announce(self, about: About) -> None:
        self.swarm.announce(encode(replace(about, ballot=self.ballot)))

    def new_journal(self, kind: Kind) -> Journal:
        plan = self.plan
        began = Began(kind, room=plan.room, name=plan.name, password=bool(plan.password))
        return Journal(new_path(kind, self.me), self.warn_unsaved, began)

    def carries_on(self, host: PeerId, state: TableState) -> bool:
        """Only somebody from our table can carry it on, or a later arrival whom they follow."""
        claim, charter = self.others[host], state.room
        if claim.table != charter.id or claim.term > charter.term + MAX_TERMS_MISSED:
            return False
        followers = [peer for peer, about in self.others.items() if about.follows == host]
        seated = any(state.seat_of(peer) is not None for peer in (host, *followers))
        return seated or host in charter.admitted

    def hosted(self, table: bytes) -> bool:
        return self.past is not None and self.past.state.room.id == table

    def close_past(self, state: TableState) -> None:
        """Our last table has gone on under another host, so its save must never be reopened."""
        if self.past and not self.past.closed and self.hosted(state.room.id):
            self.past.closed = True
            with closing(Journal(self.past.path, self.warn_unsaved, None)) as journal:
                journal.write(Closed())

    def is_awaited(self) -> bool:
        """Guests still wait at the table that we hosted last, and it has no other host."""
        charter = self.past.state.charter if self.past and not self.past.closed else None
        there = [about for about in self.others.values() if charter and about.table == charter.id]
        awaited = any(about.follows == self.me for about in there)
        return awaited and not any(about.hosting for about in there)


@dataclass(frozen=True)
class Lead:
    """Become the host: of a new table, a saved one, or one whose host is gone."""

    state: TableState
    seq: int = 0
    hand: Opening | None = None  # The hand on the table.
    redeal: bool = False  # Or a hand was under way, and only its host knew the cards.
    followers: frozenset[PeerId] = frozenset()
    path: Path | None = None  # The save to carry on.
    notice: str = ""


@dataclass(frozen=True)
class Follow:
    """Become a guest."""

    scene: Scene | None = None  # A former host's last, which names the host to follow.


Change: TypeAlias = Lead | Follow


def reopening(saved: Saved) -> Lead:
    record, state = saved.current(), saved.state
    hand = Opening(saved.shares, record) if record and saved.shares else None
    return Lead(
        alone(state, state.room.host),
        saved.seq + UNSAVED_CHANGES,
        hand,
        redeal=hand is None and saved.phase != "lobby",
        followers=frozenset(present(state)),
        path=saved.path,
        notice="The table is as you left it, rules too; quit and host again for a new one",
    )


class Role(Protocol):
    """Synchronous, and told the time. A command that it cannot carry out raises `Refusal`."""

    @property
    def deaf(self) -> bool:
        """Messages must wait for now."""

    def obey(self, command: Command, now: float) -> None: ...

    def hear(self, news: News, now: float) -> None: ...

    def due(self) -> float: ...

    def tick(self, now: float) -> Change | None:
        """Runs after everything that arrives, and when `due`."""

    def about(self) -> About: ...

    def status(self) -> RoomStatus: ...

    def say_goodbye(self) -> None: ...

    def close(self) -> None: ...
