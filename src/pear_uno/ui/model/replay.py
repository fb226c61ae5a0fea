"""Finished hands, opened at any move."""

from typing import NamedTuple

from pear_uno.fsm.cards import Card, in_order
from pear_uno.fsm.game import replay
from pear_uno.fsm.record import Record
from pear_uno.fsm.view import View, view_of
from pear_uno.ui.model.news import Happened, happenings


class Moment(NamedTuple):
    view: View
    hands: tuple[tuple[Card, ...], ...]
    news: list[Happened]  # What led to it from the moment before.


class Replay:
    def __init__(self, records: list[Record]) -> None:
        self.records = records
        self.turn_to(len(records) - 1)

    @property
    def record(self) -> Record:
        return self.records[self.hand]

    @property
    def moment(self) -> Moment:
        return self.moments[self.move]

    def turn_to(self, hand: int) -> None:
        self.hand, self.move = hand % len(self.records), 0
        self.moments: list[Moment] = []
        told = 0
        for state in replay(self.record):
            hands = tuple(map(in_order, state.hands))
            news = happenings(state.events, len(state.events) - told, self.record.setup.names, None)
            self.moments.append(Moment(view_of(state, None), hands, news))
            told = len(state.events)

    def go_to(self, move: int) -> None:
        self.move = max(0, min(move, len(self.moments) - 1))
