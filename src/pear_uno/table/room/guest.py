"""The guest: it finds the host, passes moves on, shows what comes back, and checks it."""

import logging
import math

from pear_uno.errors import Failure, Refusal
from pear_uno.fsm.moves import is_turn_action
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.transport.link import Link
from pear_uno.table.commands import Act, Back, CarryOn, Choose, Command, Hint, Pause, Say
from pear_uno.table.room import wire
from pear_uno.table.room.allowance import for_chat, for_messages
from pear_uno.table.room.finder import Finder
from pear_uno.table.room.role import Change, Venue, reopening
from pear_uno.table.room.succession import Succession
from pear_uno.table.room.switchboard import Answered, Heard, News, Unlinked, Visited
from pear_uno.table.room.vetting import vetted
from pear_uno.table.room.witness import Witness
from pear_uno.table.updates import Notice, Refused, RoomStatus, Said, Scene
from pear_uno.text import chat_line, clean, clean_name

log = logging.getLogger(__name__)

REDIAL = 1.0


class Guest:
    def __init__(self, venue: Venue, scene: Scene | None, now: float) -> None:
        self._venue = venue
        self._since = now
        self._finder = Finder(venue)
        self._witness = Witness(venue)
        self._scene = scene
        self._succession = Succession(venue, scene, None, now, host_quit=False) if scene else None
        self._carry_on = False
        self._host: tuple[PeerId, float] | None = None  # Called or linked, and when it opened.
        self._link: Link | None = None
        self._seated = self._knocked = self._complained = False
        self._redial_at: float | None = None
        self._unanswered: wire.Propose | None = None
        self._messages, self._chat = for_messages(), for_chat()
        self._words_heard = for_messages(slack=4)

    @property
    def deaf(self) -> bool:
        """A hand's result comes before anything that follows the hand."""
        return self._witness.deliberating

    def obey(self, command: Command, now: float) -> None:
        match command:
            case Act(_, move, stamp) if self._scene and self._scene.mine:
                proposal = wire.Propose(move, stamp or self._scene.stamp)
                self._send(proposal, now)
                self._witness.sent(proposal)
                if is_turn_action(move):
                    self._unanswered = proposal
            case Act():
                raise Refusal("You have no seat yet")
            case Say(text):
                line = chat_line(text)
                if not self._chat.spend(now):
                    raise Refusal("You are chatting too fast")
                self._send(wire.Chat(line), now)
            case Back():
                self._send(wire.Return(), now)
            case Choose(key):
                self._finder.choose(key)
            case CarryOn() if self._succession and self._succession.missing:
                self._carry_on = True
            case CarryOn():
                raise Refusal("That is for the host to decide" if self._seated else "Not yet")
            case Pause() | Hint():
                raise Refusal("That works only offline")
            case _:
                raise Refusal("Only the host can do that")

    def hear(self, news: News, now: float) -> None:
        match news:
            case Answered(peer, link) if self._host and self._host[0] == peer and not self._link:
                if link:
                    self._link = link
                    link.send(wire.encode(wire.Hello(self._venue.plan.name)))
                else:
                    self._hang_up(now)
            case Answered(_, link) | Visited(link) if link:
                link.close()
            case Heard(link, data) if link is self._link:
                try:
                    self._read(wire.from_host(data), link, now)
                except wire.Junk as junk:
                    log.warning("dropped the host for %s", junk)
                    if not self._complained:
                        self._venue.tell(Notice(f"The host sent {junk}", warning=True))
                    self._complained = True
                    self._hang_up(now)
            case Unlinked(link) if link is self._link:
                self._hang_up(now)

    def due(self) -> float:
        succession = self._succession.due if self._succession else math.inf
        redial = math.inf if self._redial_at is None else self._redial_at
        return min(self._witness.due, self._finder.due, succession, redial)

    def tick(self, now: float) -> Change | None:
        venue = self._venue
        self._witness.review(now)
        if self._scene is None and venue.past and venue.is_awaited():
            return reopening(venue.past)
        self._call_host(now)
        if self._succession and not self.deaf:
            return self._succession.carry_on() if self._carry_on else self._succession.review(now)
        return None

    def about(self) -> wire.About:
        if self._scene is None:
            return wire.About()
        charter, lost = self._scene.state.room, self._succession
        if lost and lost.voting:
            return wire.About(
                charter.id, follows=charter.host, orphaned=True, progress=lost.progress
            )
        return wire.About(charter.id, follows=charter.host)

    def status(self) -> RoomStatus:
        room, search = self._venue.plan.room, self._venue.swarm.search()
        if self._seated and self._link and self._scene:
            host = self._scene.state.names[self._scene.host or 0]
            return RoomStatus(
                room, "connected", self._since, search, ((host, self._link.status()),)
            )
        if self._knocked:
            return RoomStatus(room, "knocking", self._since, search)
        if choices := self._finder.choices:
            return RoomStatus(room, "choosing", self._since, search, hosts=choices)
        if lost := self._succession:
            return RoomStatus(
                room,
                "reconnecting",
                lost.since,
                search,
                missing=lost.missing,
            )
        return RoomStatus(room, "connecting" if self._host else "looking", self._since, search)

    def say_goodbye(self) -> None:
        if self._link:
            self._link.send(wire.encode(wire.Bye()))

    def close(self) -> None:
        self._venue.switchboard.stop_dialling()
        self._witness.close()
        if self._link:
            self._link.close()

    def _send(self, message: wire.FromGuest, now: float) -> None:
        if not (self._link and self._seated):
            raise Refusal("Not connected to the host right now")
        if not self._messages.spend(now):
            raise Refusal("Too many commands at once")
        self._link.send(wire.encode(message))

    def _call_host(self, now: float) -> None:
        venue = self._venue
        if self._link and self._host:
            about = venue.hosts.get(self._host[0])
            if about is None or about.opened == self._host[1]:
                return
            self._hang_up(now)  # It was restarted: no need to wait for the old link to time out.
            self._redial_at = now
        peer = self._finder.find(self._scene.state if self._scene else None, now)
        if self._redial_at is not None and now < self._redial_at:
            return
        self._redial_at = None
        host = (peer, venue.hosts[peer].opened) if peer else None
        if host and host != self._host:
            self._host = host
            venue.switchboard.dial(host[0])

    def _hang_up(self, now: float, host_quit: bool = False) -> None:
        if self._link:
            self._link.close()
            self._witness.link_broke()
            if self._scene and self._seated:
                since = now if host_quit else self._link.last_heard
                opening = self._witness.opening
                self._succession = Succession(self._venue, self._scene, opening, since, host_quit)
        if host_quit and self._host:
            self._finder.forget(*self._host)
        self._redial_at = now if host_quit else now + REDIAL
        self._host = self._link = None
        self._seated = self._knocked = False

    def _read(self, message: wire.FromHost, link: Link, now: float) -> None:
        tell = self._venue.tell
        match message:
            case wire.Show():
                self._show(message, link, now)
            case wire.Decline() | wire.Chat() if not self._words_heard.spend(now):
                pass
            case wire.Decline(reason):
                self._unanswered = None
                tell(Refused(clean(reason) if isinstance(reason, str) else reason))
            case wire.Chat(text, name):
                tell(Said(clean_name(name), clean(text)))
            case wire.Knocked():
                self._knocked, self._succession = True, None
            case wire.Reject(reason):
                raise Failure(clean(reason))
            case wire.Bye():
                self._hang_up(now, host_quit=True)

    def _show(self, show: wire.Show, link: Link, now: float) -> None:
        scene, last = vetted(show.scene, link.peer, self._venue.me), self._scene
        if last and last.state.room.host != link.peer:
            self._venue.tell(Notice(f"{scene.state.names[scene.host or 0]} is now the host"))
        self._scene = self._witness.see(scene, show, link, now)
        self._venue.tell(self._scene)
        self._venue.close_past(scene.state)
        if self._unanswered and self._unanswered.stamp != scene.stamp:
            self._unanswered = None
        if self._unanswered and not self._seated:  # Lost with the last link; its stamp still holds.
            link.send(wire.encode(self._unanswered))
        if last and last.steps != scene.steps:
            self._messages.refund()
        self._seated, self._knocked, self._succession = True, False, None
