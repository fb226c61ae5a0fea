"""The table that solo, hot-seat and rooms all play at.

It is synchronous and is told the time. Every change is saved, then numbered, then shown.
"""

import math
from typing import Protocol

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import Card
from pear_uno.fsm.game import Game
from pear_uno.fsm.legal import check
from pear_uno.fsm.moves import Catch, Move, Uno
from pear_uno.fsm.record import Record, Setup, Step
from pear_uno.fsm.rules import Seat
from pear_uno.fsm.view import View, view_of
from pear_uno.table.commands import Stamp
from pear_uno.table.journal import Dealt, Journal, Moved, Stood
from pear_uno.table.pace import BotMove, Waits, next_bot_move
from pear_uno.table.proof import Shares
from pear_uno.table.state import TableState
from pear_uno.table.updates import RECENT_EVENTS, Result, Scene

TOO_LATE = "Too late: the game has moved on"


class Audience(Protocol):
    def show(self, now: float) -> None:
        """The table has changed."""

    def refuse(self, seat: Seat, message: str) -> None:
        """A move that was held can no longer be made."""


class Table:
    def __init__(self, state: TableState, journal: Journal, audience: Audience, seq: int) -> None:
        self.state = state
        self.game = Game()
        self.seq = seq
        self.paused = False
        self.last_move_at = 0.0
        self._journal = journal
        self._audience = audience
        self._saved: TableState | None = None
        self._shown_at = 0.0
        self._waits = Waits(state.options.fast)
        self._held: dict[Seat, Move] = {}
        self._bot_move: BotMove | None = None

    @property
    def playing(self) -> bool:
        return self.game.phase not in ("lobby", "scoring")

    @property
    def holding(self) -> bool:
        return bool(self._held)

    @property
    def stamp(self) -> Stamp:
        return self.state.hand, self.game.hand.actions if self.game.hand else 0

    def restore(self, record: Record, now: float) -> None:
        list(self.game.replay(record))
        self._after_move(now)

    def update(self, state: TableState, now: float) -> None:
        self.state = state
        self._changed(now)

    def check_between_hands(self) -> None:
        if self.playing:
            raise Refusal("A hand is being played")

    def start(self, state: TableState, now: float) -> None:
        """Fix the seats and the dealer. `deal` follows once the seed is known."""
        self.game = Game()
        self.game.start()
        self.update(state, now)

    def deal(
        self, seed: bytes, now: float, top: tuple[Card, ...] = (), shares: Shares | None = None
    ) -> None:
        state = self.state
        assert state.dealer is not None
        setup = Setup(state.options.rules, state.names, state.dealer, seed, top)
        self.game.deal(setup)
        self._journal.write(Dealt(self.seq + 1, setup, shares))
        self._after_move(now)
        self._changed(now)

    def regroup(self, state: TableState, now: float) -> None:
        self.game.clear_table()
        self._saved = None
        self.update(state, now)

    def set_timer(self, seconds: int | None, now: float) -> None:
        self.last_move_at = now  # The turn under way gets the whole time.
        self.update(self.state.with_options(turn_timer=seconds), now)

    def pause(self, on: bool, now: float) -> None:
        self.paused = on
        self.last_move_at = now
        if self.game.hand and not on:
            self._waits.note(self.game.hand, now)  # Nobody is caught for the length of a pause.
        self._changed(now)

    def act(self, seat: Seat, move: Move, stamp: Stamp | None, now: float) -> None:
        """A person's move."""
        if self.paused:
            raise Refusal("The game is paused")
        if self.game.hand is None:
            raise Refusal("The cards have not been dealt yet")
        # A call may chase the play that it belongs to, before its sender has seen that play land.
        if stamp not in (None, self.stamp) and not isinstance(move, Uno):
            raise Refusal(TOO_LATE)
        early = now < self._waits.opens_at(seat, move)
        try:
            check(self.game.hand, seat, move)
            if early and isinstance(move, Catch):
                raise Refusal("Too early to catch")
        except Refusal:
            if isinstance(move, Catch):
                self._waits.miss(seat, now)
            raise
        if not early:
            self._make(Step(seat, move), now)
        elif self._held.setdefault(seat, move) != move:
            raise Refusal("Your move is made as soon as the others have had time to catch")

    def due(self) -> float:
        if self.paused:
            return math.inf
        held = [self._waits.opens_at(seat, move) for seat, move in self._held.items()]
        bot = self._bot_move.at if self._bot_move else math.inf
        return min(self._waits.next_opening(self._shown_at), bot, *held)

    def tick(self, now: float) -> None:
        """Do one thing that has fallen due."""
        if now < self.due():
            return
        for seat, move in self._held.items():
            if now >= self._waits.opens_at(seat, move):
                del self._held[seat]
                try:
                    self.act(seat, move, None, now)
                except Refusal as refusal:
                    self._audience.refuse(seat, str(refusal.reason))
                return
        if (bot := self._bot_move) and now >= bot.at:
            self._make(Step(bot.seat, bot.move, self.state.players[bot.seat].covered), now)
        else:
            self._changed(now)

    def scene(self, mine: tuple[Seat, ...]) -> Scene:
        scene = Scene(self.seq, self.game.phase, self.state, mine, paused=self.paused)
        if (hand := self.game.hand) is None:
            return scene
        return replace(
            scene,
            views=tuple(map(self._view, mine)) or (view_of(hand, None),),
            events=tuple(hand.events[-RECENT_EVENTS:]),
            told=len(hand.events),
            steps=len(self.game.steps),
            covered_moves=self.game.record.covered_moves,
        )

    def _view(self, seat: Seat) -> View:
        assert self.game.hand
        view = view_of(self.game.hand, seat)
        ready = (move for move in view.legal if self._waits.opens_at(seat, move) <= self._shown_at)
        return replace(view, legal=() if self.paused else tuple(ready))

    def _make(self, step: Step, now: float) -> None:
        stamp = self.stamp
        self.game.skip_waits()
        self.game.move(step)
        self._journal.write(Moved(self.seq + 1, step))
        self._after_move(now)
        self._changed(now)
        if self.stamp != stamp:
            while self._held:
                self._audience.refuse(self._held.popitem()[0], TOO_LATE)

    def _after_move(self, now: float) -> None:
        hand = self.game.hand
        assert hand
        self.last_move_at = now
        self._waits.note(hand, now)
        if hand.outcome and not self.state.scored:
            self.state = self.state.banked(hand.outcome.winner, hand.outcome.points)

    def _changed(self, now: float) -> None:
        self.seq += 1
        if self.state != self._saved:
            self._journal.write(Stood(self.seq, self.game.phase, self.state))
            self._saved = self.state
        self._shown_at = now
        self._audience.show(now)
        self._bot_move = self._plan_bots()

    def _plan_bots(self) -> BotMove | None:
        hand, options = self.game.hand, self.state.options
        if hand is None or hand.outcome:
            return None
        players = enumerate(self.state.players)
        bots = {seat: player.level or options.level for seat, player in players if player.bot}
        record, since = self.game.record, self.last_move_at
        return next_bot_move(hand, record, bots, self._waits, options.fast, since)


def result_of(scene: Scene) -> Result | None:
    outcome = scene.views[0].outcome if scene.views else None
    if outcome is None:
        return None
    return Result(scene.players[outcome.winner].name, outcome.points, scene.state.champion)
