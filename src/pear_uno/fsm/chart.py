"""The game of UNO: every phase and every transition.

A hand starts in `deal`, where a room gathers the shares of its seed. From then on each phase
names the kinds of move that it accepts. A move is checked before anything changes, takes effect
(see `effects`), and lands in `resolve`, which nobody ever sees: it leads straight on to the phase
that the cards now call for. Its four exits are tried in order, so a lapse outranks a pending
stack, and the stack is still there when the window closes.

The chart has no clock. How long the UNO window holds a move back is in `window`.
"""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias, cast

from statemachine import State, StateChart
from statemachine.exceptions import TransitionNotAllowed

from pear_uno.errors import Refusal
from pear_uno.fsm import moves
from pear_uno.fsm.effects import apply
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.record import Record, Setup, Step

Phase: TypeAlias = Literal["lobby", "deal", "turn", "penalty_stack", "uno_window", "scoring"]


@dataclass
class _Model:
    setup: Setup | None = None
    hand: Hand | None = None
    steps: list[Step] = field(default_factory=list)
    state: str | None = None


class UnoChart(StateChart[_Model]):
    allow_event_without_transition = False
    catch_errors_as_events = False

    lobby = State(initial=True, enter="clear")
    deal = State(enter="clear")
    turn = State()
    penalty_stack = State()
    uno_window = State()
    scoring = State()
    resolve = State(enter="take_effect")

    start = deal.from_(lobby, deal, scoring)
    dealt = deal.to(turn, on="lay_out")
    regroup = scoring.to(lobby)

    play = resolve.from_(turn, penalty_stack, uno_window, validators="is_legal")
    draw = resolve.from_(turn, penalty_stack, uno_window, validators="is_legal")
    challenge = resolve.from_(penalty_stack, uno_window, validators="is_legal")
    keep = turn.to(resolve, validators="is_legal")
    name_colour = turn.to(resolve, validators="is_legal")
    call = uno_window.to(resolve, validators="is_legal")
    catch = uno_window.to(resolve, validators="is_legal")

    resolve.to(scoring, cond="is_over")
    resolve.to(uno_window, cond="is_exposed")
    resolve.to(penalty_stack, cond="is_stacked")
    resolve.to(turn)

    @property
    def hand(self) -> Hand:
        assert self.model.hand
        return self.model.hand

    def clear(self) -> None:
        self.model.setup, self.model.hand, self.model.steps = None, None, []

    def lay_out(self, setup: Setup) -> None:
        self.model.setup, self.model.hand = setup, setup.deal()

    def is_legal(self, step: Step) -> None:
        step.check(self.hand)

    def take_effect(self, step: Step) -> None:
        apply(self.hand, step.seat, step.move)
        self.model.steps.append(step)

    def is_over(self) -> bool:
        return self.hand.outcome is not None

    def is_exposed(self) -> bool:
        return self.hand.exposed is not None

    def is_stacked(self) -> bool:
        return self.hand.pending > 0


_EVENTS = {
    moves.Play: "play",
    moves.Draw: "draw",
    moves.Challenge: "challenge",
    moves.Pass: "keep",
    moves.NameColour: "name_colour",
    moves.Uno: "call",
    moves.Catch: "catch",
}


class Game:
    """The chart, spoken to in moves and refusals."""

    def __init__(self) -> None:
        self._chart = UnoChart(_Model())

    @property
    def phase(self) -> Phase:
        return cast(Phase, self._chart.model.state)

    @property
    def hand(self) -> Hand | None:
        return self._chart.model.hand

    @property
    def steps(self) -> list[Step]:
        return self._chart.model.steps

    @property
    def record(self) -> Record:
        assert self._chart.model.setup
        return Record(self._chart.model.setup, tuple(self.steps))

    def start(self) -> None:
        self._chart.send("start")

    def regroup(self) -> None:
        self._chart.send("regroup")

    def deal(self, setup: Setup) -> None:
        self._chart.send("dealt", setup=setup)

    def move(self, step: Step) -> None:
        try:
            self._chart.send(_EVENTS[type(step.move)], step=step)
        except TransitionNotAllowed:
            if self.hand is None:
                raise Refusal("The cards have not been dealt yet") from None
            step.check(self.hand)
            raise
