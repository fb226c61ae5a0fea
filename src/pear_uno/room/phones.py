"""People who play from a phone. Each is a seat of the peer that serves it, and never a peer.

A phone has a key, a seat and points. Its peer votes, shuffles, audits and signs for it, and carries
its messages to the host, which treats it as one more guest.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn, TypeAlias

import trio

from pear_uno.errors import Failure, Reason, Refusal
from pear_uno.fsm.moves import is_turn_action
from pear_uno.room import reasons, wire
from pear_uno.room.deal.audit import Auditor
from pear_uno.room.presenter import Presenter, knocking_status
from pear_uno.room.requests import Requests
from pear_uno.room.roster import Roster
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.swarm.status import PeerId
from pear_uno.table.commands import Act, Command, PlayerCommand
from pear_uno.table.log.deal_secrets import digest
from pear_uno.table.session import Session
from pear_uno.table.updates import Leaving, RoomStatus, Scene, Stage, Update, leaving_a_seat
from pear_uno.waiting import Broadcast, first_of

ToHost: TypeAlias = Callable[[wire.FromPhone], None]


def phone_key(peer: PeerId, tag: bytes) -> str:
    """The host makes it from the key that a link proved, so no peer can claim another's phone."""
    return digest(("pear-uno phone", peer, tag)).hex()


class PhoneSessions:
    """The phones that this peer serves, and their way to the host. It outlasts roles."""

    def __init__(self, roster: Roster, auditor: Auditor) -> None:
        self.roster, self.auditor = roster, auditor
        self.by_tag: dict[bytes, PhoneSession] = {}
        self.to_host: ToHost | None = None
        self.status = RoomStatus("", "looking", trio.current_time())  # The peer's own.
        self._arrivals = RateLimit(2 * wire.MAX_PHONES, 1.0)

    def add(self, phone: "PhoneSession") -> None:
        others = self.by_tag.keys() - {phone.tag}
        if len(others) >= wire.MAX_PHONES or not self._arrivals.spend(trio.current_time()):
            raise Failure(reasons.TooManyPhones())
        if old := self.by_tag.get(phone.tag):
            old.end()
        self.by_tag[phone.tag] = phone

    @contextmanager
    def linked(self, to_host: ToHost) -> Iterator[None]:
        """For as long as a role has a host."""
        self.to_host = to_host
        for phone in self.by_tag.values():
            phone.call_host()
        try:
            yield
        finally:
            self.to_host = None

    def take(self, envelope: wire.ToPhone) -> None:
        if phone := self.by_tag.get(envelope.tag):
            phone.take(envelope.message)

    def show(self, tag: bytes, scene: Scene) -> None:
        if phone := self.by_tag.get(tag):
            phone.show(scene)

    def tell(self, update: Update) -> None:
        """To each phone that has been let in."""
        for phone in self.by_tag.values():
            if phone.is_inside:
                phone.tell(update)

    def tell_status(self, status: RoomStatus) -> None:
        self.status = status
        for phone in self.by_tag.values():
            phone.tell_status()

    def close(self) -> None:
        for phone in self.by_tag.values():
            phone.end()


class PhoneSession(Session):
    """The session of one person on a phone: see `Room.seat`."""

    _phones: PhoneSessions
    _presenter: Presenter

    def __init__(
        self,
        tag: bytes,
        hello: wire.PhoneHello,
        until_open: Callable[[], Awaitable[PhoneSessions | None]],
    ) -> None:
        super().__init__()
        self.tag = tag
        self.is_inside = False
        self._hello, self._until_open = hello, until_open
        self._requests = Requests()
        self._changed = Broadcast()
        self._knocked: wire.Knocked | None = None
        self._status: RoomStatus | None = None
        self._rejection: Reason | None = None
        self._is_silent = self._is_away = self._has_ended = False

    def set_silent(self, silent: bool) -> None:
        """Phones lock between turns, so a silent one is away only once the table waits for it."""
        self._is_silent = silent
        self._changed.notify()

    async def _run(self) -> None:
        self.tell(RoomStatus("", "looking", trio.current_time()))
        if (phones := await self._until_open()) is None:
            return
        async with trio.open_nursery() as nursery:
            self._phones = phones
            self._presenter = Presenter(nursery, self, phones.roster, phones.auditor)
            phones.add(self)
            try:
                self.call_host()
                self.tell_status()
                await first_of(self._obey_until_quit, self._until_ended, self._come_and_go)
                self._send(wire.Bye())
            finally:
                self._send(wire.PhoneAway())  # The host ignores it after `Bye`.
                if phones.by_tag.get(self.tag) is self:
                    del phones.by_tag[self.tag]
            nursery.cancel_scope.cancel()
        if self._rejection:
            raise Failure(self._rejection)

    def _obey(self, command: Command) -> None:
        try:
            if not isinstance(command, PlayerCommand):
                raise Refusal(reasons.OnlyAtATerminal())
            if not self.is_inside:
                raise Refusal(reasons.NoSeatYet())
            if isinstance(command, Act):
                command = self._presenter.note_move(command)
            if self._phones.to_host and not self._is_away:
                self._send(self._requests.message_for(command))
            elif not (isinstance(command, Act) and is_turn_action(command.move)):
                raise Refusal(reasons.NotConnected())  # A turn action is kept for the next link.
        except Refusal as refusal:
            self._presenter.refuse(refusal.reason)

    def _is_ready(self) -> bool:
        return self.is_inside or self._knocked is not None

    # What its peer does with it

    def call_host(self) -> None:
        self._presenter.resend_move_on_next_scene()
        if not self._is_away:
            self._send(self._hello)

    def take(self, message: wire.Answer) -> None:
        match message:
            case wire.Knocked():
                self._knocked, self.is_inside = message, False
                self.tell_status()
            case wire.Reject(reason):
                self._rejection = reason
                self.end()
            case wire.Decline(reason):
                self._presenter.refuse(reason)

    def show(self, scene: Scene) -> None:
        before, self._knocked, self.is_inside = self._presenter.scene, None, True
        if before and scene.steps > before.steps:
            self._requests.refund()
        if before and before.state.host != scene.state.host and scene.host is not None:
            self._presenter.notify(reasons.NewHost(scene.players[scene.host].name))
        self.tell_status(scene)
        self._presenter.show(scene)
        self._changed.notify()

    def tell_status(self, scene: Scene | None = None) -> None:
        """It leaves out the room's name, with which the phone's owner could come in unasked."""
        peers, knocked = self._phones.status, self._knocked
        if knocked and self._phones.to_host:
            key = phone_key(self._phones.auditor.identity.id, self.tag)
            status = knocking_status(RoomStatus("", "knocking", peers.since), knocked, key)
        else:
            leaving = _leaving(scene or self._presenter.scene)
            status = RoomStatus("", self._stage(), peers.since, leaving=leaving)
        if status != self._status:
            self._status = status
            self.tell(status)

    def end(self) -> None:
        self._has_ended = True
        self._changed.notify()

    # Its own tasks

    async def _until_ended(self) -> None:
        await self._changed.until(lambda: self._has_ended)

    async def _come_and_go(self) -> NoReturn:
        while True:
            await self._changed.until(lambda: self._is_silent and self._holds_up_table())
            self._send(wire.PhoneAway())
            self._is_away = True
            await self._changed.until(lambda: not self._is_silent)
            self._is_away = False
            self.call_host()

    def _holds_up_table(self) -> bool:
        """A lobby does not count: its host can deal, and would otherwise deal without us."""
        scene = self._presenter.scene
        return bool(scene and scene.view and scene.awaited == (scene.seat,))

    def _stage(self) -> Stage:
        if not self.is_inside:
            return "looking" if self._phones.status.stage == "looking" else "connecting"
        return "connected" if self._phones.status.stage == "connected" else "reconnecting"

    def _send(self, message: wire.PhoneMessage) -> None:
        if self._phones.to_host and not self._has_ended:
            self._phones.to_host(wire.FromPhone(self.tag, message))


def _leaving(scene: Scene | None) -> Leaving:
    return leaving_a_seat(scene.state) if scene and scene.seat is not None else "nothing"
