"""The game of UNO: every state and every transition.

A hand starts in `deal`, where a room agrees on its shuffle. From then on each state names the
kinds of move that are on offer in it. A move is checked against the cards before anything changes,
takes effect (see `effects`), and lands in `resolve`, which nobody ever sees: it leads straight on
to the state that the cards now call for. Its exits are tried in order, so a forgotten call
outranks a pending stack, and the stack is still there when the window closes.

A turn may have a second step. In `play_or_pass` the player has drawn a card that fits, or holds
another of the number that they played. In `naming` the wild on top has no colour yet.

The UNO window is three states, so that lag never decides a catch. In `uno_grace` only the player
who forgot may act, by calling. In `uno_catch` the others may catch them too. In `uno_window` play
may also go on. The chart has no clock: the table sends `time_up` when a wait is over.
"""

from dataclasses import dataclass, field
from typing import Any

from statemachine import State, StateChart

from pear_uno.fsm.effects import apply
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.legal import check
from pear_uno.fsm.record import Setup, Step

GRACE = 1.5  # Seconds from a forgotten call until it can be caught.
HOLD = 3.0  # Seconds from a forgotten call until the next turn action.

_MOVE: dict[str, Any] = {"validators": "is_legal", "on": "take_effect"}


@dataclass
class Model:
    setup: Setup | None = None
    hand: Hand | None = None
    steps: list[Step] = field(default_factory=list)
    state: str | None = None


class UnoChart(StateChart[Model]):
    allow_event_without_transition = False
    catch_errors_as_events = False

    lobby = State(initial=True, enter="clear")
    deal = State()
    turn = State()
    play_or_pass = State()
    naming = State()
    penalty_stack = State()
    uno_grace = State()
    uno_catch = State()
    uno_window = State()
    scoring = State()
    resolve = State()

    start = lobby.to(deal)
    dealt = deal.to(resolve, on="lay_out")
    clear_table = lobby.from_(deal, scoring)

    play = resolve.from_(turn, play_or_pass, penalty_stack, uno_window, **_MOVE)
    draw = resolve.from_(turn, penalty_stack, uno_window, **_MOVE)
    challenge = resolve.from_(penalty_stack, uno_window, **_MOVE)
    keep = resolve.from_(play_or_pass, uno_window, **_MOVE)
    name_colour = resolve.from_(naming, uno_window, **_MOVE)
    call = resolve.from_(uno_grace, uno_catch, uno_window, **_MOVE)
    catch = resolve.from_(uno_catch, uno_window, **_MOVE)
    time_up = uno_grace.to(uno_catch) | uno_catch.to(uno_window)

    resolve.to(scoring, cond="is_over")
    resolve.to(uno_grace, cond="is_exposed")
    resolve.to(penalty_stack, cond="is_stacked")
    resolve.to(naming, cond="lacks_colour")
    resolve.to(play_or_pass, cond="may_add_a_card")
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
        check(self.hand, step.seat, step.move)

    def take_effect(self, step: Step) -> None:
        apply(self.hand, step.seat, step.move)
        self.model.steps.append(step)

    def is_over(self) -> bool:
        return self.hand.outcome is not None

    def is_exposed(self) -> bool:
        return self.hand.exposed is not None

    def is_stacked(self) -> bool:
        return self.hand.pending > 0

    def lacks_colour(self) -> bool:
        return self.hand.naming is not None

    def may_add_a_card(self) -> bool:
        return self.hand.drawn is not None or self.hand.multiple
