"""The host's links, and whether each belongs to a player, a watcher or a stranger."""

import math
from dataclasses import dataclass, field

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.moves import find_seat
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.transport.link import Link
from pear_uno.table.room.allowance import for_chat, for_messages
from pear_uno.table.room.wire import FromHost, Reject, encode
from pear_uno.table.seating import with_person
from pear_uno.table.state import MAX_WATCHERS, TableState
from pear_uno.text import unique_name

MAX_STRANGERS = 8  # Linked, but neither seated nor watching.
HELLO_PATIENCE = 20.0
KNOCK_PATIENCE = 60.0
BARRED_FOR = 30.0  # After junk or a flood.
REMOVED = "The host removed you from this room"


@dataclass
class Visitor:
    link: Link
    deadline: float  # By which it must be let in.
    name: str = ""  # Empty until its hello.
    messages: RateLimit = field(default_factory=lambda: for_messages(slack=4))
    chat: RateLimit = field(default_factory=lambda: for_chat(slack=4))

    @property
    def key(self) -> PeerId:
        return self.link.peer

    @property
    def inside(self) -> bool:
        return self.deadline == math.inf

    def let_in(self) -> None:
        self.deadline = math.inf

    def send(self, message: FromHost) -> None:
        self.link.send(encode(message))


class Door:
    def __init__(self) -> None:
        self.visitors: dict[PeerId, Visitor] = {}
        self._barred: dict[PeerId, float] = {}

    @property
    def inside(self) -> list[Visitor]:
        return [visitor for visitor in self.visitors.values() if visitor.inside]

    @property
    def knocking(self) -> list[Visitor]:
        return [v for v in self.visitors.values() if v.name and not v.inside]

    def watching(self, state: TableState) -> list[Visitor]:
        return [visitor for visitor in self.inside if state.seat_of(visitor.key) is None]

    def open(self, link: Link, state: TableState, now: float) -> None:
        """A key's new link replaces its old one, which may not have timed out yet."""
        self._barred = {key: until for key, until in self._barred.items() if until > now}
        if old := self.visitors.pop(link.peer, None):
            old.link.close()
        known = state.seat_of(link.peer) is not None or link.peer in state.room.admitted
        crowded = len(self.visitors) - len(self.inside) >= MAX_STRANGERS
        self.visitors[link.peer] = visitor = Visitor(link, now + HELLO_PATIENCE)
        if link.peer in state.room.removed:
            self.shut(visitor, REMOVED)
        elif link.peer in self._barred:
            self.shut(visitor)
        elif crowded and not known:
            self.shut(visitor, "Too many people are knocking at this room; try again in a minute")

    def at(self, link: Link) -> Visitor | None:
        visitor = self.visitors.get(link.peer)
        return visitor if visitor and visitor.link is link else None

    def greet(self, visitor: Visitor, name: str, state: TableState) -> None:
        taken = [*state.names, *(other.name for other in self.visitors.values())]
        visitor.name = unique_name(name, taken)

    def called(self, name: str, among: list[Visitor]) -> Visitor:
        return among[find_seat(name, [visitor.name for visitor in among])]

    def shut(self, visitor: Visitor, reason: str | None = None) -> None:
        """With a reason the guest gives up. Without, it will try again."""
        if reason:
            visitor.send(Reject(reason))
        visitor.link.close()
        del self.visitors[visitor.key]

    def bar(self, visitor: Visitor, now: float) -> None:
        self._barred[visitor.key] = now + BARRED_FOR

    def admit(self, visitor: Visitor, state: TableState) -> TableState:
        watchers = [watcher.key for watcher in self.watching(state)]
        if len(watchers) >= MAX_WATCHERS:
            raise Refusal(f"At most {MAX_WATCHERS} can watch")
        visitor.let_in()
        return replace(state, charter=replace(state.room, admitted=(*watchers, visitor.key)))

    def seat_watchers(self, state: TableState) -> TableState:
        for watcher in self.watching(state):
            state = with_person(state, watcher.name, watcher.key) or state
        unseated = tuple(key for key in state.room.admitted if state.seat_of(key) is None)
        return replace(state, charter=replace(state.room, admitted=unseated))

    def due(self) -> float:
        return min((visitor.deadline for visitor in self.visitors.values()), default=math.inf)

    def overdue(self, now: float) -> list[Visitor]:
        return [visitor for visitor in self.visitors.values() if visitor.deadline <= now]
