"""The chart, spoken to in moves, views and refusals. Everything but the simulator plays here."""

from collections.abc import Iterator
from typing import Literal, TypeAlias, cast

from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm import moves
from pear_uno.fsm.chart import GRACE, HOLD, Model, UnoChart
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.illegal import NotDealt, TooEarlyToCatch, WaitForCatches
from pear_uno.fsm.legal import check
from pear_uno.fsm.moves import Move
from pear_uno.fsm.record import Record, Setup, Step
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View, view_of

Phase: TypeAlias = Literal["lobby", "deal", "turn", "penalty_stack", "uno_window", "scoring"]

_EVENTS = {
    moves.Play: "play",
    moves.Draw: "draw",
    moves.Challenge: "challenge",
    moves.Pass: "keep",
    moves.NameColour: "name_colour",
    moves.Uno: "call",
    moves.Catch: "catch",
}
_ON_OFFER = {
    state.id: {event.id for event in state.transitions.unique_events} for state in UnoChart.states
}
_WAITS: dict[str | None, float] = {"uno_grace": GRACE, "uno_catch": HOLD}
# To a player, these states are steps within one phase.
_PART_OF: dict[str | None, Phase] = {
    "uno_grace": "uno_window",
    "uno_catch": "uno_window",
    "play_or_pass": "turn",
    "naming": "turn",
}


class Game:
    def __init__(self) -> None:
        self._model = Model()
        self._chart = UnoChart(self._model)

    @property
    def phase(self) -> Phase:
        state = self._model.state
        return _PART_OF.get(state) or cast(Phase, state)

    @property
    def wait(self) -> float | None:
        """How many seconds after the last move `time_up` is due, if the chart waits for it."""
        return _WAITS.get(self._model.state)

    @property
    def hand(self) -> Hand | None:
        return self._model.hand

    @property
    def steps(self) -> list[Step]:
        return self._model.steps

    @property
    def record(self) -> Record:
        assert self._model.setup
        return Record(self._model.setup, tuple(self.steps))

    def offers(self, move: Move) -> bool:
        """Whether the present state takes this kind of move."""
        return _EVENTS[type(move)] in _ON_OFFER[self._model.state or ""]

    def view(self, seat: SeatNumber | None) -> View:
        view = view_of(self._chart.hand, seat)
        return replace(view, legal=tuple(filter(self.offers, view.legal)))

    def start(self) -> None:
        self._chart.send("start")

    def deal(self, setup: Setup) -> None:
        self._chart.send("dealt", setup=setup)

    def clear_table(self) -> None:
        self._chart.send("clear_table")

    def move(self, step: Step) -> None:
        """Raises `Refusal`, and changes nothing, unless the move is legal and on offer."""
        if self.offers(step.move):
            self._chart.send(_EVENTS[type(step.move)], step=step)
            return
        if self.hand is None:
            raise Refusal(NotDealt())
        check(self.hand, step.seat, step.move)
        raise Refusal(TooEarlyToCatch() if isinstance(step.move, moves.Catch) else WaitForCatches())

    def time_up(self) -> None:
        self._chart.send("time_up")

    def skip_waits(self) -> None:
        while self.wait:
            self.time_up()

    def replay(self, record: Record) -> Iterator[Hand]:
        """Play a record from the lobby, giving the one `Hand` as dealt and after each step.

        A false record raises `Refusal`.
        """
        self.start()
        self.deal(record.setup)
        yield self._chart.hand
        for step in record.steps:
            self.skip_waits()
            self.move(step)
            yield self._chart.hand


def replay(record: Record) -> Iterator[Hand]:
    return Game().replay(record)
