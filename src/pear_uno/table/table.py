"""The one owner of a hand in play: offline, or on a room's host.

A move goes through the chart, into the log, and is then shown. Each of those steps is synchronous,
so no other task ever sees the table half changed. What takes time is a task that waits on
`changed`: the UNO window and the turn timer here, and the bots in `bot_turns.py`.
"""

import math
from collections.abc import Awaitable, Callable
from typing import TypeAlias

import trio
from msgspec.structs import replace

from pear_uno.errors import Reason, Refusal
from pear_uno.fsm.game import Game
from pear_uno.fsm.illegal import NotDealt, TooEarlyToCatch, WaitForCatches
from pear_uno.fsm.legal import check
from pear_uno.fsm.moves import Catch, Move, Uno
from pear_uno.fsm.record import Step
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.table.commands import Stamp
from pear_uno.table.log.deal_secrets import Secrets
from pear_uno.table.log.entries import (
    Change,
    Cleared,
    Covered,
    DealBegun,
    Dealt,
    MatchWon,
    Moved,
    Revealed,
    Scored,
)
from pear_uno.table.log.fold import InvalidEntry
from pear_uno.table.log.log import Log
from pear_uno.table.log.state import TableState
from pear_uno.table.reasons import GamePaused, MoveAlreadyHeld, TooLate
from pear_uno.table.updates import RECENT_EVENTS, Scene
from pear_uno.waiting import Broadcast

MISS_PAUSE = 1.0  # An early or wrong catch costs this long without catching.
SEQ_PER_HOST = 1_000_000  # Each host numbers its scenes above all those of the hosts before it.

Refuse: TypeAlias = Callable[[Reason], None]


def restore_game(state: TableState, secrets: Secrets | None = None) -> Game:
    """The chart, brought to where `state` is. Raises `InvalidEntry` if no game leads there."""
    game, seed = Game(), secrets.seed if secrets else state.deal.seed
    if state.stage == "shuffling":
        game.start()
    elif state.stage != "lobby":
        if seed is None:
            raise InvalidEntry
        try:
            *_, hand = game.replay(state.record(seed))
        except Refusal:
            raise InvalidEntry from None
        if state.stage != "playing" and hand.outcome is None:
            raise InvalidEntry
    return game


def scene_of(state: TableState, game: Game, seat: SeatNumber | None) -> Scene:
    seq = state.history.era.number * SEQ_PER_HOST + state.history.index
    if state.gathering:
        return Scene(seq, "lobby", state.as_shown(), seat)
    if game.hand is None:
        return Scene(seq, game.phase, state, seat)
    view, events = game.view(seat), game.hand.events
    return Scene(seq, game.phase, state, seat, view, tuple(events[-RECENT_EVENTS:]), len(events))


class Table:
    def __init__(
        self,
        nursery: trio.Nursery,
        log: Log,
        on_change: Callable[[], None],
        secrets: Secrets | None = None,
        fast: bool | None = None,
    ) -> None:
        """`on_change` shows the table. A room's hand in play is locked without its `secrets`."""
        self.log = log
        sealed = log.state.in_hand and log.state.room and not secrets
        self.game = Game() if sealed else restore_game(log.state, secrets)
        self.changed = Broadcast()
        self.fast = log.state.options.fast if fast is None else fast
        self.paused = False
        self.last_move_at = trio.current_time()
        self._nursery = nursery
        self._on_change = on_change
        self.secrets = secrets
        self._held: dict[SeatNumber, tuple[Move, Stamp, Refuse]] = {}
        self._missed: set[SeatNumber] = set()
        self._shown_index = self._unlogged = 0
        self.log.append(*self._after_move())

    @property
    def state(self) -> TableState:
        return self.log.state

    @property
    def stamp(self) -> Stamp:
        return self.state.hand, self.game.hand.actions if self.game.hand else 0

    @property
    def is_locked(self) -> bool:
        """A new host has a hand in its log, and has not yet unlocked or cleared it."""
        return self.state.in_hand and self.game.phase == "lobby"

    @property
    def holding(self) -> bool:
        return bool(self._held)

    # Changing the table

    def append(self, *changes: Change) -> None:
        """Log changes without showing them yet."""
        self.log.append(*changes)
        for change in changes:
            if isinstance(change, DealBegun):
                self.game.start()
            elif isinstance(change, Cleared) and self.game.phase != "lobby":
                self.game.clear_table()

    def update(self, *changes: Change) -> None:
        """Log changes, if there are any, and show the table."""
        self.append(*changes)
        self._unlogged += self._shown_index == self.log.history.index
        self._shown_index = self.log.history.index
        self._on_change()
        self.changed.notify()

    def deal(self, dealt: Dealt, secrets: Secrets | None = None) -> None:
        self.secrets = secrets
        self.append(dealt)
        self.game.deal(self.state.record(secrets.seed if secrets else dealt.seed or b"").setup)
        self.update(*self._after_move())

    def unlock(self, secrets: Secrets) -> None:
        self.secrets, self.game = secrets, restore_game(self.state, secrets)
        self.update(*self._after_move())

    def pause(self, on: bool) -> None:
        self.paused = on
        self.restart_clocks()

    def restart_clocks(self, *changes: Change) -> None:
        """Give the turn under way, and the UNO window, their whole time again."""
        self.last_move_at = trio.current_time()
        self.update(*changes)

    def act(self, seat: SeatNumber, move: Move, stamp: Stamp | None, refuse: Refuse) -> None:
        """A person's move. One that the UNO window holds back is made later, or `refuse`d."""
        if self.paused or self.is_locked:
            raise Refusal(GamePaused())
        if self.game.hand is None:
            raise Refusal(NotDealt())
        # A call may chase the play that it belongs to, before its sender has seen that play land.
        if stamp not in (None, self.stamp) and not isinstance(move, Uno):
            raise Refusal(TooLate())
        if isinstance(move, Catch):
            self._catch(seat, move)
            return
        try:
            self.make(seat, move)
        except Refusal as refusal:
            if not isinstance(refusal.reason, WaitForCatches):
                raise
            if self._held.setdefault(seat, (move, self.stamp, refuse))[0] != move:
                raise Refusal(MoveAlreadyHeld()) from None

    def make(self, seat: SeatNumber, move: Move) -> None:
        step = Step(seat, move, self.state.players[seat].covered)
        self.game.move(step)
        self.update(Moved(step), *self._after_move())
        self._release_held_moves()

    # Tasks

    async def time_uno_window(self) -> None:
        while True:
            with self.changed.cancel_on_change():
                if self.paused or self.game.wait is None:
                    await trio.sleep_forever()
                await trio.sleep_until(self.last_move_at + (self.game.wait or 0))
                self.game.time_up()
                if not self._release_held_moves():
                    self.update()

    def turn_deadline(self) -> float:
        """When the turn timer takes the turn that is being waited for."""
        state, hand = self.state, self.game.hand
        if not (state.options.turn_timer and hand and state.stage == "playing") or self.paused:
            return math.inf
        player = state.players[hand.turn]
        if player.bot or player.presence != "here":
            return math.inf
        return self.last_move_at + state.options.turn_timer

    async def time_turns(self) -> None:
        """A bot takes one turn for a person who is too slow, and gives the seat back."""
        while True:
            with self.changed.cancel_on_change() as waiting:
                await trio.sleep_until(self.turn_deadline())
            if not waiting.cancelled_caught:
                await self._cover_one_turn()

    async def _cover_one_turn(self) -> None:
        hand, stamp = self.game.hand, self.stamp
        assert hand
        seat = hand.turn
        key = self.state.players[seat].key

        def still_covered() -> bool:
            return self.state.seat_of(key) == seat and self.state.players[seat].covered

        def same_turn() -> bool:
            has_more_to_do = hand.drawn or hand.multiple or hand.naming == "uncovered"
            return self.stamp == stamp or (hand.turn == seat and bool(has_more_to_do))

        self.update(Covered(seat, True))
        await self.changed.until(lambda: not (still_covered() and same_turn()))
        if still_covered() and self.state.players[seat].presence == "here":
            self.update(Covered(seat, False))

    async def reveal_results(self, commit: Callable[[], Awaitable[object]]) -> None:
        """Offline, a result is shown once `commit` has saved it. A room has `host/signing.py`."""
        while True:
            await self.changed.until(lambda: self.state.stage == "scored")
            await commit()
            self.update(Revealed())

    # Showing it

    def scene(self, seat: SeatNumber | None) -> Scene | None:
        """None while a result is waiting to be safe, or a new host is opening the deck."""
        if (self.state.stage == "scored" or self.is_locked) and not self.state.gathering:
            return None
        scene = scene_of(self.state, self.game, seat)
        view = scene.view and self._as_offered(scene.view)
        return replace(scene, seq=scene.seq + self._unlogged, view=view, paused=self.paused)

    def view(self, seat: SeatNumber | None) -> View:
        return self._as_offered(self.game.view(seat))

    def _as_offered(self, view: View) -> View:
        if self.paused:
            return replace(view, legal=())
        if view.seat in self._missed:
            return replace(view, legal=tuple(m for m in view.legal if not isinstance(m, Catch)))
        return view

    def _after_move(self) -> list[Change]:
        """Restarts the clocks, and gives the entries that end the hand, if it has ended."""
        state, hand = self.state, self.game.hand
        self.last_move_at = trio.current_time()
        if self.fast:
            self.game.skip_waits()
        if not (hand and hand.outcome and state.stage == "playing"):
            return []
        winners, points, target = hand.outcome.winners, hand.outcome.points, state.options.target
        if target and any(state.players[seat].score + points >= target for seat in winners):
            return [Scored(winners, points), MatchWon(winners)]
        return [Scored(winners, points)]

    def _catch(self, seat: SeatNumber, catch: Catch) -> None:
        assert self.game.hand
        if seat in self._missed:
            check(self.game.hand, seat, catch)
            raise Refusal(TooEarlyToCatch())
        try:
            self.make(seat, catch)
        except Refusal:
            if not self.fast:
                self._missed.add(seat)
                self._nursery.start_soon(self._allow_catches_again, seat)
            raise

    async def _allow_catches_again(self, seat: SeatNumber) -> None:
        await trio.sleep(MISS_PAUSE)
        self._missed.remove(seat)
        if self.game.phase == "uno_window":
            self.update()

    def _release_held_moves(self) -> bool:
        """Tries each held move again. True if one was made."""
        held, self._held, before = self._held, {}, len(self.game.steps)
        for seat, (move, stamp, refuse) in held.items():
            try:
                self.act(seat, move, stamp, refuse)
            except Refusal as refusal:
                refuse(refusal.reason)
        return len(self.game.steps) > before
