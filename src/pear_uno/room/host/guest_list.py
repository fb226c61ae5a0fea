"""Who is at the host's door or inside it, and what each link has been sent."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import trio

from pear_uno.room import wire
from pear_uno.room.phones import phone_key
from pear_uno.room.wire import Junk, LinkClosed, MessageLink
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.history import History
from pear_uno.table.log.log import Log
from pear_uno.table.log.state import MAX_WATCHERS, Player
from pear_uno.table.updates import Scene

BARRED_FOR = 30.0  # After junk or a flood.


class Visitor(ABC):
    """One person who has called the host, from a terminal or from a phone."""

    def __init__(self, player: Player) -> None:
        assert player.key
        self.key, self.name = player.key, player.name
        self.player = player  # As they would be seated.
        # A guest who is leaving stays linked until they are no longer a voter.
        self.status: Literal["arriving", "knocking", "inside", "leaving", "dropped"] = "arriving"
        self.messages, self.chat = wire.message_rate(slack=4), wire.chat_rate(slack=4)

    @abstractmethod
    def send(self, message: wire.Answer) -> None: ...

    @abstractmethod
    async def until_gone(self) -> None:
        """For someone who is knocking."""

    def drop(self, reason: wire.Rejection | None = None) -> None:
        """With a reason they give up. Without, they will call again. Their task then ends."""
        if reason and self.status != "dropped":
            self.send(wire.Reject(reason))
        self.status = "dropped"


class LinkedGuest(Visitor):
    def __init__(self, link: MessageLink, name: str, share_key: bytes) -> None:
        super().__init__(Player(name, key=link.peer, share_key=share_key))
        self.link = link
        self.sent = 0  # The index of the last entry.

    def send(self, message: wire.Answer) -> None:
        self.link.send(message)

    async def until_gone(self) -> None:
        """Someone who is knocking has nothing to say, so any message ends their wait too."""
        with suppress(LinkClosed, Junk):
            await self.link.receive()
        self.drop()

    def drop(self, reason: wire.Rejection | None = None) -> None:
        super().drop(reason)
        self.link.close()


class PhoneGuest(Visitor):
    def __init__(
        self,
        peer: PeerId,
        tag: bytes,
        hello: wire.PhoneHello,
        to_peer: Callable[[wire.ToPhone], None],
    ) -> None:
        super().__init__(Player(hello.name, key=phone_key(peer, tag), served_by=peer))
        self.peer, self.tag, self.from_afar = peer, tag, hello.from_afar
        self._to_peer = to_peer
        self._dropped = trio.Event()

    def send(self, message: wire.Answer) -> None:
        self._to_peer(wire.ToPhone(self.tag, message))

    async def until_gone(self) -> None:
        await self._dropped.wait()

    def drop(self, reason: wire.Rejection | None = None) -> None:
        super().drop(reason)
        self._dropped.set()


class GuestList:
    def __init__(self, log: Log) -> None:
        self._visitors: dict[str, Visitor] = {}
        self._log = log
        self._barred: dict[PeerId, float] = {}

    def add(self, visitor: Visitor) -> None:
        """A key's new call replaces its old one, which may not have timed out yet."""
        if old := self._visitors.get(visitor.key):
            self.drop_phones_of(old.key)
            old.drop()
        self._visitors[visitor.key] = visitor

    def remove(self, visitor: Visitor) -> bool:
        """False if a newer call has taken its place."""
        if self._visitors.get(visitor.key) is not visitor:
            return False
        self.drop_phones_of(visitor.key)
        del self._visitors[visitor.key]
        return True

    def get(self, key: str | None) -> Visitor | None:
        return self._visitors.get(key or "")

    def has(self, key: str | None) -> bool:
        return key in self._visitors

    def drop_all(self) -> None:
        for guest in self.linked.values():
            guest.drop()

    def drop_phones_of(self, peer: PeerId) -> None:
        for phone in self.phones_of(peer):
            phone.drop()

    def bar(self, key: PeerId) -> None:
        self._barred = {
            other: until for other, until in self._barred.items() if self.is_barred(other)
        }
        self._barred[key] = trio.current_time() + BARRED_FOR

    def is_barred(self, key: PeerId) -> bool:
        return key in self._barred and trio.current_time() < self._barred[key]

    # Peers

    @property
    def linked(self) -> dict[PeerId, LinkedGuest]:
        return {key: who for key, who in self._visitors.items() if isinstance(who, LinkedGuest)}

    @property
    def inside(self) -> list[LinkedGuest]:
        return [guest for guest in self.linked.values() if guest.status == "inside"]

    @property
    def following(self) -> list[LinkedGuest]:
        """Those who are sent the log."""
        return [guest for guest in self.linked.values() if guest.status in ("inside", "leaving")]

    def is_inside(self, key: PeerId | None) -> bool:
        return any(guest.key == key for guest in self.inside)

    # People

    @property
    def everyone(self) -> list[Visitor]:
        return [visitor for visitor in self._visitors.values() if visitor.status != "dropped"]

    @property
    def knocking(self) -> list[Visitor]:
        return [visitor for visitor in self.everyone if visitor.status == "knocking"]

    @property
    def watching(self) -> list[Visitor]:
        inside = (visitor for visitor in self.everyone if visitor.status == "inside")
        return [visitor for visitor in inside if self._log.state.seat_of(visitor.key) is None]

    def phones_of(self, peer: PeerId) -> list[PhoneGuest]:
        return [who for who in self.everyone if isinstance(who, PhoneGuest) and who.peer == peer]

    def phone_scenes(
        self, peer: PeerId, scene_for: Callable[[str], Scene | None]
    ) -> dict[bytes, Scene]:
        """By tag, for those that have been let in."""
        inside = (phone for phone in self.phones_of(peer) if phone.status == "inside")
        return {phone.tag: scene for phone in inside if (scene := scene_for(phone.key))}

    # Sending the log

    def welcome(self, guest: LinkedGuest, theirs: History | None) -> None:
        log, entries = self._log, None
        if theirs and log.history.holds(theirs.era.id, theirs.index):
            entries = log.entries_after(theirs.index)
        entries = log.since_last_summary() if entries is None else entries
        guest.link.send(wire.Welcome(entries))
        guest.status, guest.sent = "inside", log.history.index

    def send_entries(
        self, scene_for: Callable[[str], Scene | None] = lambda _: None, wants_ack: bool = False
    ) -> None:
        """One message for each link: the entries that it lacks, and its people's views."""
        log = self._log
        for guest in self.following:
            entries, scene = log.entries_after(guest.sent), scene_for(guest.key)
            assert entries is not None, "entries are sent before the log forgets them"
            asked = wants_ack and guest.key in log.state.voters
            if entries or scene or asked:
                view = _seat_view(scene, self.phone_scenes(guest.key, scene_for)) if scene else None
                guest.link.send(wire.Append(entries, view, asked))
                guest.sent = log.history.index


def _seat_view(scene: Scene, phones: dict[bytes, Scene]) -> wire.SeatView:
    return wire.SeatView(
        scene.seq,
        scene.phase,
        scene.view,
        scene.events,
        scene.told,
        scene.countdown,
        scene.paused,
        scene.watchers[:MAX_WATCHERS],  # Several can be admitted at once, and so pass the limit.
        scene.ready,
        {tag: theirs.view for tag, theirs in phones.items()},
    )
