"""Games that are stepped through or left to play themselves: War, and replays of finished hands."""

import secrets
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import trio

from pear_uno.fsm.cards import Card, in_order
from pear_uno.fsm.game import replay
from pear_uno.fsm.record import Record, Step
from pear_uno.fsm.shuffle import seed_from
from pear_uno.fsm.view import View, view_of
from pear_uno.fsm.war import Round, play_war
from pear_uno.ui.model.news import Happened, happenings

if TYPE_CHECKING:  # War needs neither the bots nor the saves.
    from pear_uno.bots.advice.hints import Advice
    from pear_uno.table.saves.saved_game import FinishedHand

LONG_STEP = 3  # A round with a war, or a move with advice, stays up this many times as long.

Job: TypeAlias = Callable[[], Awaitable[None]]


class AutoPlay:
    def __init__(self, speeds: Sequence[float], speed: float) -> None:
        """Speeds are in steps a second."""
        self.speed = speed
        self.speeds = speeds
        self._playing: trio.CancelScope | None = None

    @property
    def running(self) -> bool:
        return self._playing is not None

    def start(self, spawn: Callable[[Job], None], play: Job) -> None:
        self.stop()
        playing = self._playing = trio.CancelScope()

        async def run() -> None:
            with playing:
                await trio.lowlevel.checkpoint()  # It may have been stopped before it began.
                await play()
                self.stop()

        spawn(run)

    def stop(self) -> None:
        if self._playing:
            self._playing.cancel()
            self._playing = None

    def change_speed(self, by: int) -> None:
        place = self.speeds.index(self.speed) + by
        self.speed = self.speeds[max(0, min(place, len(self.speeds) - 1))]

    async def wait(self, steps: int = 1) -> None:
        await trio.sleep(steps / self.speed)


class WarGame:
    def __init__(self, names: tuple[str, str], rounds: Iterator[Round]) -> None:
        self.names = names
        self.shown: list[Round] = []
        self.auto = AutoPlay((0.5, 1, 2, 5, 10, 25), 2)
        self._rounds = rounds

    @property
    def latest(self) -> Round | None:
        return self.shown[-1] if self.shown else None

    @property
    def over(self) -> bool:
        return bool(self.latest and self.latest.last)

    def step(self) -> None:
        if not self.over:
            self.shown.append(next(self._rounds))

    def skip_to_end(self) -> None:
        self.shown += self._rounds

    async def play_to_end(self, show: Callable[[], None]) -> None:
        while not self.over:
            self.step()
            show()
            if not self.over:
                await self.auto.wait(LONG_STEP if self.shown[-1].flips[1:] else 1)


def new_war(players: Sequence[str], seed: int | None) -> WarGame:
    names = players[0], players[1]
    chance = secrets.token_bytes(32) if seed is None else seed_from(seed)
    return WarGame(names, play_war(names, chance))


class ReplayStep(NamedTuple):
    view: View
    hands: tuple[tuple[Card, ...], ...]
    news: list[Happened]  # What led to it from the moment before.
    step: Step | None  # The move that did. None for the deal.
    advice: "Advice | None"  # What `hard` would have done instead.


class Replay:
    def __init__(self, hands: list["FinishedHand"]) -> None:
        self.hands = hands
        self.auto = AutoPlay((0.5, 1, 2, 4, 8), 1)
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
            await self.auto.wait(LONG_STEP if self.moment.advice else 1)
            self.go_to(self.move + 1)
            show()

    def turn_to(self, hand: int) -> None:
        from pear_uno.bots.advice.hints import review

        record, told = self.hands[hand % len(self.hands)].record, 0  # It may be found damaged.
        self.hand, self.move = hand % len(self.hands), 0
        self.moments: list[ReplayStep] = []
        advice = dict(review(record))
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
