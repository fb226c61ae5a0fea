"""One device's session: the seats of the people who use it, and whose cards may be shown.

A front end draws `Keyboard.seat`. While nobody's cards may be shown, that is a seat which has been
told only what a watcher is told, so a front end cannot give a hand away.
"""

import math
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

import trio
from msgspec import structs

from pear_uno.errors import Problem
from pear_uno.fsm.chart import GRACE
from pear_uno.fsm.illegal import Illegal
from pear_uno.fsm.moves import Challenge, Draw
from pear_uno.fsm.rules import SeatNumber
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.table.commands import Command
from pear_uno.table.plans import Plan
from pear_uno.table.session import Session
from pear_uno.table.updates import NUDGE_AFTER, Hinted, Nudged, Refused, Scene, Update
from pear_uno.ui.model.news import News, new_knocks
from pear_uno.ui.model.offers import Action
from pear_uno.ui.model.seat import Preferences, Seat
from pear_uno.waiting import Broadcast

PASSING_TIME = 0.4  # Nobody hands a keyboard over faster, so the cards stay hidden this long.


class Change(NamedTuple):
    """One update, as `Keyboard.seat` got it."""

    update: Update
    news: list[News]
    before: Scene | None  # The scene that this seat had until then.
    rings: bool  # A turn, a nudge or a knock calls for the player's attention.


class Keyboard:
    def __init__(
        self, plan: Plan, session: Session, preferences: Preferences, attended: bool = True
    ) -> None:
        """Unless it is `attended` by people, the keyboard passes on by itself, as for a script."""
        self.session = session
        self.holder = Seat(plan, self.send, preferences)  # Who has the keyboard, or had it last.
        self.seats = [self.holder]  # Several in hot-seat, in seat order.
        self.face_up = True
        self.hidden_until = -math.inf
        self.hand_is_on_phone = False
        self.rang_at = -math.inf  # When a change last called for the player's attention.
        self._plan = plan
        self._attended = attended
        self._onlooker = Seat(plan, self.send, preferences, shared=True)
        self._scenes: list[Scene] = []  # Of one change, until each person's has come.
        self._nudges = RateLimit(1, NUDGE_AFTER / 2)  # An honest host keeps well within it.
        self._updates_shown = 0
        self._progress = Broadcast()

    async def run(self, show: Callable[[Change], Awaitable[None]]) -> None:
        """Until the session ends. If it fails, that is raised after its last update is shown."""
        problem: Problem | None = None

        async def run_session() -> None:
            nonlocal problem
            try:
                await self.session.run()
            except Problem as failure:
                problem = failure

        async with trio.open_nursery() as nursery:
            nursery.start_soon(run_session)
            async for update in self.session.updates:
                await self.session.until_saved()
                if change := self.take(update):
                    if change.rings:
                        self.rang_at = trio.current_time()
                    await show(change)
                self._updates_shown += 1
                self._progress.notify()
        if problem:
            raise problem

    async def settled(self) -> None:
        """Wait until all that was sent has been dealt with and shown."""
        await self.session.settled()
        await self._progress.until(lambda: self._updates_shown >= self.session.updates_told)

    def send(self, command: Command) -> None:
        self.session.send(command)

    # Who may look

    @property
    def seat(self) -> Seat:
        view = self.holder.view
        in_play = view is not None and view.turn is not None
        hidden = self.hand_is_on_phone or not self.face_up
        return self._onlooker if in_play and hidden else self.holder

    @property
    def shared(self) -> bool:
        return len(self.seats) > 1

    @property
    def awaited(self) -> Seat | None:
        """Who is to take the keyboard and turn their cards up."""
        on_turn = (seat for seat in self.seats if seat.my_turn)
        return None if self.face_up else next(on_turn, None)

    @property
    def lingering(self) -> bool:
        """The holder's turn is over, but they are still looking at their cards."""
        return self.shared and self.face_up and not self.holder.my_turn

    def hide(self) -> None:
        """Whoever is down to one card keeps the keyboard for as long as only they may act."""
        scene = self.holder.scene
        assert scene
        self.face_up = False
        self.holder.cancel_choice()
        if not scene.state.options.fast:
            wait = GRACE if len(self.holder.cards) == 1 else PASSING_TIME
            self.hidden_until = trio.current_time() + wait

    def turn_up(self) -> None:
        if (awaited := self.awaited) and trio.current_time() >= self.hidden_until:
            self.holder, self.face_up = awaited, True

    # What anyone at the keyboard may do

    @property
    def offers(self) -> set[Action]:
        """Those of `seat`, and what the people here may do without seeing any cards."""
        anyones = {"call", "catch", "pause", "skip_ahead", "go_on", "talk"}
        anyones |= {"manage_players", "end_evening"}
        others = (action for seat in self.seats for action in seat.offers if action in anyones)
        return {*self.seat.offers, *others}

    def do(self, action: Action) -> None:
        if action == "call":
            self.call()
        elif action == "catch":
            self.catch()
        else:
            self.seat.do(action)

    def call(self) -> None:
        """It is the holder's own call with two cards in sight, or else that of whoever forgot."""
        exposed = self._exposed()
        forgot = next((seat for seat in self.seats if seat.number == exposed), self.holder)
        if len(self.seat.cards) == 2 or exposed is None:
            self.holder.call()
        else:
            forgot.call()

    def catch(self, target: SeatNumber | None = None) -> None:
        """Made by somebody who is not on the target's side, if possible by whoever is on turn."""
        scene, caught = self.holder.scene, self._exposed() if target is None else target
        side = scene.state.side_of(caught) if scene and caught is not None else ()

        def unfitness(seat: Seat) -> tuple[bool, ...]:
            return seat.number in side, seat.number == caught, not seat.my_turn

        min(self.seats, key=unfitness).catch(target)

    def _exposed(self) -> SeatNumber | None:
        return self.holder.view.exposed if self.holder.view else None

    # Updates

    def take(self, update: Update) -> Change | None:
        """None for an update that is not to be shown, or not yet."""
        if isinstance(update, Scene):
            return self._take_scene(update)
        if isinstance(update, Hinted):  # It names a card.
            is_theirs = not self._attended or update.seat == self.seat.number
            return Change(update, [], self.seat.scene, False) if is_theirs else None
        news = {seat: seat.take(update) for seat in (*self.seats, self._onlooker)}[self.seat]
        if (
            self.hand_is_on_phone
            and isinstance(update, Refused)
            and isinstance(update.reason, Illegal)
        ):
            return None  # It may name a card, and only the phone is to show it.
        nudges = any(isinstance(item, Nudged) and self.holder.name in item.targets for item in news)
        rings = nudges and self._nudges.spend(trio.current_time())
        return Change(update, news, self.seat.scene, rings)

    def _take_scene(self, scene: Scene) -> Change | None:
        people = 1 if scene.in_room else sum(not player.bot for player in scene.players)
        self._scenes.append(scene)
        if len(self._scenes) < people:
            return None
        scenes, self._scenes = self._scenes, []
        if len(self.seats) < people:
            self._add_seats(people)

        before = {seat: seat.scene for seat in (*self.seats, self._onlooker)}
        was_on_turn, had_sent = self.holder.my_turn, self.holder.sent
        was_our_turn = any(seat.my_turn for seat in self.seats)
        given = dict(zip(before, (*scenes, _for_onlookers(scene)), strict=True))
        news = {seat: seat.take(own) for seat, own in given.items()}

        if self.shared:
            old = before[self.holder]
            # Whoever draws or challenges must see what came of it before the cards are hidden.
            is_looking = self._attended and isinstance(had_sent, Draw | Challenge)
            if not (old and old.view and old.state.hand == scene.state.hand):
                self.face_up = False
            elif was_on_turn and self.lingering and not is_looking:
                self.hide()
            if not self._attended and (awaited := self.awaited):
                self.holder, self.face_up = awaited, True

        turn_came = not was_our_turn and any(seat.my_turn for seat in self.seats)
        rings = turn_came or bool(new_knocks(before[self.holder], scene))
        return Change(given[self.seat], news[self.seat], before[self.seat], rings)

    def _add_seats(self, people: int) -> None:
        first = self.holder
        first.shared = True
        for _ in range(1, people):
            self.seats.append(Seat(self._plan, self.send, replace(first.preferences), shared=True))


def _for_onlookers(scene: Scene) -> Scene:
    return structs.replace(scene, seat=None, view=scene.view and scene.view.public())
