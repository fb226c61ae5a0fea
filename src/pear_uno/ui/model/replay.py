"""Finished hands, opened at any move, with a mark where `hard` would have played otherwise."""

from collections.abc import Callable
from typing import NamedTuple

from pear_uno.bots.advice import Advice, review
from pear_uno.fsm.cards import Card, in_order
from pear_uno.fsm.game import replay
from pear_uno.fsm.record import Record, Step
from pear_uno.fsm.view import View, view_of
from pear_uno.table.saves.saved_game import FinishedHand
from pear_uno.ui.model.auto_play import AutoPlay
from pear_uno.ui.model.news import Happened, happenings

SPEEDS = (0.5, 1, 2, 4, 8)  # Of auto-play, in moves a second.
MARK_PAUSE = 3  # A marked move stays up this many times as long, for its advice to be read.


class ReplayStep(NamedTuple):
    view: View
    hands: tuple[tuple[Card, ...], ...]
    news: list[Happened]  # What led to it from the moment before.
    step: Step | None  # The move that did. None for the deal.
    advice: Advice | None  # What `hard` would have done instead.


class Replay:
    def __init__(self, hands: list[FinishedHand]) -> None:
        self.hands = hands
        self.auto = AutoPlay(SPEEDS, 1)
        self.turn_to(len(hands) - 1)

    @property
    def record(self) -> Record:
        return self.hands[self.hand].record

    @property
    def moment(self) -> ReplayStep:
        return self.moments[self.move]

    @property
    def marked(self) -> list[int]:
        """The moves that have advice."""
        return [move for move, moment in enumerate(self.moments) if moment.advice]

    async def play_to_end(self, show: Callable[[], None]) -> None:
        """At the finish, it starts again from the deal."""
        self.go_to(0 if self.moment.view.outcome else self.move + 1)
        show()
        while not self.moment.view.outcome:
            await self.auto.wait(MARK_PAUSE if self.moment.advice else 1)
            self.go_to(self.move + 1)
            show()

    def turn_to(self, hand: int) -> None:
        self.hand, self.move = hand % len(self.hands), 0
        self.moments: list[ReplayStep] = []
        record, told = self.record, 0
        advice = dict(review(record, self.hands[self.hand].in_match))
        for move, (step, state) in enumerate(
            zip((None, *record.steps), replay(record), strict=True)
        ):
            hands = tuple(map(in_order, state.hands))
            news = happenings(state.events, len(state.events) - told, record.setup.names, None)
            view = view_of(state, None)
            self.moments.append(ReplayStep(view, hands, news, step, advice.get(move - 1)))
            told = len(state.events)

    def go_to(self, move: int) -> None:
        self.move = max(0, min(move, len(self.moments) - 1))

    def go_to_next_mark(self) -> None:
        """After the last comes the first."""
        marked = self.marked
        self.move = min(marked, key=lambda move: (move <= self.move, move), default=self.move)
