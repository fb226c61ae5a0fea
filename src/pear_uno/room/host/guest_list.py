"""The host's links: who is let in, who is knocking, and what each has been sent."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

import trio

from pear_uno.room import wire
from pear_uno.room.wire import MessageLink
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.history import History
from pear_uno.table.log.log import Log
from pear_uno.table.log.state import MAX_WATCHERS
from pear_uno.table.updates import Scene

BARRED_FOR = 30.0  # After junk or a flood.


@dataclass(eq=False)
class LinkedGuest:
    link: MessageLink
    name: str
    share_key: bytes
    # A guest who is leaving stays linked until they are no longer a voter.
    status: Literal["arriving", "knocking", "inside", "leaving", "dropped"] = "arriving"
    sent: int = 0  # The index of the last entry.
    messages: RateLimit = field(default_factory=lambda: wire.message_rate(slack=4))
    chat: RateLimit = field(default_factory=lambda: wire.chat_rate(slack=4))

    @property
    def key(self) -> PeerId:
        return self.link.peer

    def drop(self, reason: wire.Rejection | None = None) -> None:
        """With a reason the guest gives up. Without, it will call again. Its task then ends."""
        if reason:
            self.link.send(wire.Reject(reason))
        self.status = "dropped"
        self.link.close()


class GuestList:
    def __init__(self, log: Log) -> None:
        self.linked: dict[PeerId, LinkedGuest] = {}
        self._log = log
        self._barred: dict[PeerId, float] = {}

    def add(self, guest: LinkedGuest) -> None:
        """A key's new link replaces its old one, which may not have timed out yet."""
        if old := self.linked.get(guest.key):
            old.drop()
        self.linked[guest.key] = guest

    def remove(self, guest: LinkedGuest) -> bool:
        """False if a newer link has taken its place."""
        return self.linked.get(guest.key) is guest and bool(self.linked.pop(guest.key))

    def drop_all(self) -> None:
        for guest in self.linked.values():
            guest.drop()

    def bar(self, key: PeerId) -> None:
        self._barred = {
            other: until for other, until in self._barred.items() if self.is_barred(other)
        }
        self._barred[key] = trio.current_time() + BARRED_FOR

    def is_barred(self, key: PeerId) -> bool:
        return key in self._barred and trio.current_time() < self._barred[key]

    @property
    def inside(self) -> list[LinkedGuest]:
        return list(self._those("inside"))

    @property
    def following(self) -> list[LinkedGuest]:
        """Those who are sent the log."""
        return list(self._those("inside", "leaving"))

    @property
    def knocking(self) -> list[LinkedGuest]:
        return list(self._those("knocking"))

    @property
    def watching(self) -> list[LinkedGuest]:
        return [guest for guest in self.inside if self._log.state.seat_of(guest.key) is None]

    def is_inside(self, key: PeerId | None) -> bool:
        return any(guest.key == key for guest in self.inside)

    def welcome(self, guest: LinkedGuest, theirs: History | None) -> None:
        log, entries = self._log, None
        if theirs and log.history.holds(theirs.era.id, theirs.index):
            entries = log.entries_after(theirs.index)
        entries = log.since_last_summary() if entries is None else entries
        guest.link.send(wire.Welcome(log.history.term, entries))
        guest.status, guest.sent = "inside", log.history.index

    def send_entries(
        self,
        scene_for: Callable[[PeerId], Scene | None] = lambda _: None,
        wants_ack: bool = False,
    ) -> None:
        """To each guest, the entries that it lacks, and its own view if there is one to show."""
        log = self._log
        for guest in self.following:
            entries, scene = log.entries_after(guest.sent), scene_for(guest.key)
            assert entries is not None, "entries are sent before the log forgets them"
            asked = wants_ack and guest.key in log.state.voters
            if entries or scene or asked:
                guest.link.send(wire.Append(entries, _seat_view(scene) if scene else None, asked))
                guest.sent = log.history.index

    def _those(self, *statuses: str) -> Iterator[LinkedGuest]:
        return (guest for guest in self.linked.values() if guest.status in statuses)


def _seat_view(scene: Scene) -> wire.SeatView:
    view = scene.view
    return wire.SeatView(
        scene.seq,
        scene.phase,
        view,
        scene.events,
        scene.told,
        scene.countdown,
        scene.paused,
        scene.watchers[:MAX_WATCHERS],  # Several can be admitted at once, and so pass the limit.
        scene.ready,
    )
