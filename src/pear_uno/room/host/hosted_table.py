"""The table at its host, with the parts that only a room needs, and the commands that it takes.

Data flows one way. A command, a guest's message or a timer proposes changes. The table appends
them to the log, `_show` sends them on, and the tasks that wait on `table.changed` wake.
"""

import math
from collections.abc import Callable
from typing import TypeAlias

import trio
from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.moves import find_seat
from pear_uno.fsm.rules import SeatNumber
from pear_uno.room import reasons, wire
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.host.absence import Absence
from pear_uno.room.host.admission import Admission
from pear_uno.room.host.dealer import Dealer
from pear_uno.room.host.guest_list import GuestList
from pear_uno.room.host.quorum import Quorum
from pear_uno.room.host.ready import Readiness
from pear_uno.room.host.reopening import Reopening
from pear_uno.room.host.signing import Signing
from pear_uno.room.presenter import talk_of
from pear_uno.room.role import Context
from pear_uno.swarm.status import PeerId, fingerprint
from pear_uno.table import commands
from pear_uno.table.bot_turns import play_bots
from pear_uno.table.commands import HostCommand
from pear_uno.table.log.deal_secrets import Secrets
from pear_uno.table.log.entries import Cleared, Covered, OptionsSet
from pear_uno.table.seating import pair_up, seat_bot
from pear_uno.table.table import Refuse, Table
from pear_uno.table.updates import NUDGE_AFTER, Scene
from pear_uno.text import clean

GUESTS_FIRST = 2.0  # A new host's bots wait so long for the guests to link.

_NeedsLobby: TypeAlias = (
    commands.AddBot | commands.Pair | commands.SetRules | commands.Regroup | commands.MakeRoom
)


class HostedTable:
    def __init__(
        self, nursery: trio.Nursery, context: Context, replica: Replica, secrets: Secrets | None
    ) -> None:
        self.nursery, self.replica, self.me = nursery, replica, context.me
        self.phones = context.phones
        self.guests = guests = GuestList(replica.log)
        self.table = table = Table(nursery, replica.log, self._show, secrets)
        self.admission = Admission(table, guests, context)
        self.absence = Absence(nursery, table, guests)
        self.quorum = Quorum(nursery, replica, table, guests, context.me)
        self.dealer = Dealer(replica, table, guests, self.admission, context.identity)
        self.signing = Signing(table, guests, context.presenter.auditor)
        self.reopening = Reopening(replica, table, guests, self.quorum, self.dealer, self.absence)
        self.readiness = Readiness(table, self.reopening.deal)
        self._presenter, self._lister = context.presenter, context.lister
        self._nudged_at = -math.inf
        self._play = trio.CancelScope()

    async def play(self) -> None:
        """Everything that moves the game on by itself, until `stop_play`."""
        table = self.table
        with self._play:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self.dealer.deal_when_asked, self._presenter.refuse)
                nursery.start_soon(self.readiness.deal_when_all_are, self._presenter.refuse)
                nursery.start_soon(self.signing.reveal_results, self.quorum.commit)
                nursery.start_soon(self._lister.run, table)
                await table.changed.until(lambda: not table.is_locked)
                nursery.start_soon(table.time_uno_window)
                nursery.start_soon(table.time_turns)
                with trio.move_on_after(GUESTS_FIRST):
                    await table.changed.until(lambda: self.quorum.all_have_linked)
                await play_bots(table)

    def stop_play(self) -> None:
        """Our player is leaving, and is shown nothing more."""
        self._play.cancel()
        self.guests.drop_phones_of(self.me)

    @property
    def is_stopped(self) -> bool:
        return self._play.cancel_called

    # What anyone at the table may do

    def take(self, key: PeerId, request: wire.Request, refuse: Refuse) -> None:
        """Raises `Refusal`. A move that the UNO window holds back may be `refuse`d later."""
        match request:
            case wire.Propose(move, stamp):
                self.table.act(self._claim_seat(key), move, stamp, refuse)
            case wire.Return():
                self._claim_seat(key)
            case wire.ReadyMessage(on):
                self.readiness.mark(key, on)
            case wire.NudgeMessage():
                self._pass_on(key, wire.NudgeMessage(targets=self._nudge(key)))
            case wire.Chat(text) if not clean(text):
                pass
            case _:
                self._pass_on(key, request)

    def _claim_seat(self, key: PeerId) -> SeatNumber:
        """Gives this person's seat. If a bot was playing it, it is theirs again."""
        state = self.table.state
        if (seat := state.seat_of(key)) is None:
            raise Refusal(reasons.Watching())
        if state.players[seat].covered:
            self.table.update(Covered(seat, False))
        return seat

    def _pass_on(self, speaker: PeerId, message: wire.TalkMessage) -> None:
        """Once for each link. A peer passes it on to its phones."""
        state = self.table.state
        seat = state.seat_of(speaker)
        person = self.guests.get(speaker) if seat is None else state.players[seat]
        message = replace(message, name=person.name if person else "")
        self._presenter.tell(talk_of(message))
        self.phones.tell(talk_of(message))
        for guest in self.guests.inside:
            guest.link.send(message)

    def _nudge(self, speaker: PeerId) -> tuple[str, ...]:
        """Gives whom it is for. One cooldown serves everyone, so that nudges do not pile up."""
        scene, now = self._scenes()(speaker), trio.current_time()
        if scene and scene.seat is None:
            raise Refusal(reasons.Watching())
        if not (scene and scene.to_nudge):
            raise Refusal(reasons.NobodyToNudge())
        if now < max(self.table.last_move_at, self._nudged_at) + NUDGE_AFTER:
            raise Refusal(reasons.TooSoonToNudge(round(NUDGE_AFTER)))
        self._nudged_at = now
        return tuple(scene.players[slow].name for slow in scene.to_nudge)

    # What only the host's player may do

    def obey(self, command: HostCommand) -> None:
        if isinstance(command, _NeedsLobby):
            self.reopening.give_up_hand()
        table, state = self.table, self.table.state
        match command:
            case commands.Deal():
                self.reopening.deal()
            case commands.Regroup() if state.gathering:
                self.reseat_and_show()
            case commands.AddBot() | commands.Pair() | commands.SetRules() if (
                state.stage != "lobby"
            ):
                raise Refusal(reasons.OnlyInTheLobby())
            case commands.AddBot(level):
                self.readiness.forget(self.me)  # Or the first of several bots would start the deal.
                self.reopening.make_way_for_bot()
                table.update(seat_bot(table.state, level or state.options.level))
            case commands.Pair(one, other):
                table.update(pair_up(state, one, other))
            case commands.SetRules(rules, target):
                rules.check_room_for(max(len(state.players), 2))
                table.append(OptionsSet(replace(state.options, rules=rules, target=target)))
                self.reseat_and_show()
            case commands.Regroup():
                if state.stage != "revealed":
                    raise Refusal(reasons.NotScoredYet())
                table.append(Cleared())
                self.reseat_and_show()
            case commands.SetTimer(seconds):
                table.restart_clocks(OptionsSet(replace(state.options, turn_timer=seconds)))
            case commands.Admit(name):
                self.admission.admit(name)
            case commands.MakeRoom(name):
                if state.in_hand:
                    raise Refusal(reasons.OnlyBetweenHands())
                self.admission.make_room(name)
                self.reseat_and_show()
            case commands.Remove(name):
                self.admission.remove(name)
                self.reseat_and_show()
            case commands.ListRoom(on):
                self._lister.switch(on)
            case commands.Cover(name):
                if state.players[seat := find_seat(name, state.names)].bot:
                    raise Refusal(reasons.AlreadyCovered())
                table.update(Covered(seat, True))

    # Showing the table

    def reseat_and_show(self) -> None:
        """After people have come or gone. Seats change hands only in the lobby."""
        if not self.dealer.requested:
            self.absence.free_seats()
        self.admission.seat_watchers()
        self.table.update()

    def _show(self) -> None:
        guests, scene_for = self.guests, self._scenes()
        guests.send_entries(scene_for)
        self._presenter.changed.notify()  # Those who are knocking wait on it.
        if not self.is_stopped and (scene := scene_for(self.me)):
            words = {visitor.name: fingerprint(visitor.key) for visitor in guests.knocking}
            self._presenter.show(replace(scene, knocking=tuple(words), check_words=words))
            for tag, theirs in guests.phone_scenes(self.me, scene_for).items():
                self.phones.show(tag, theirs)

    def _scenes(self) -> Callable[[str], Scene | None]:
        """By key. What everyone is shown alike is worked out once."""
        table = self.table
        if (public := table.scene(None)) is None:
            return lambda _: None
        deadline = min(self.absence.turn_deadline(), table.turn_deadline())
        shared = replace(
            public,
            countdown=max(deadline - trio.current_time(), 0.0) if deadline < math.inf else None,
            watchers=tuple(guest.name for guest in self.guests.watching),
            ready=self.readiness.seats,
        )

        def scene_for(key: str) -> Scene:
            seat = table.state.seat_of(key)
            return replace(shared, seat=seat, view=shared.view and table.view(seat))

        return scene_for
