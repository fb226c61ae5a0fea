"""Many hands on all cores, and what they prove. The result depends on the seed alone."""

import math
import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.pool import Pool
from statistics import NormalDist

from msgspec import Struct

from pear_uno.bots.sim.play import ENTRANTS, play_numbered
from pear_uno.bots.sim.reasons import NoSuchBot
from pear_uno.errors import Refusal
from pear_uno.fsm.rules import Rules
from pear_uno.text import clean

BATCH = 100  # Hands that a worker plays between reports.
MOST_JOBS = 60 if sys.platform == "win32" else 256  # Windows waits on at most 63 handles.
_Z = NormalDist().inv_cdf(0.975)


class Placing(Struct, frozen=True):
    """`wins` are the hands that the bot won. The rate and its 95% interval are for one seat."""

    bot: str
    seats: int
    wins: int
    win_rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Tournament:
    rules: Rules
    lineup: tuple[str, ...]  # In order round the table.
    hands: int
    seed: int

    def __post_init__(self) -> None:
        for name in self.lineup:
            if name not in ENTRANTS:
                raise Refusal(NoSuchBot(clean(name, 20), tuple(ENTRANTS)))
        self.rules.check_players(len(self.lineup))

    def run(
        self, jobs: int | None = None, progress: Callable[[int], object] = lambda hands: None
    ) -> list[Placing]:
        """The bots in the order of the line-up. `progress` is told of each batch of hands."""
        starts = range(0, self.hands, BATCH)
        wins: Counter[str] = Counter()
        with _mapper(min(jobs or os.cpu_count() or 1, len(starts), MOST_JOBS)) as mapped:
            for batch in mapped(self._play_batch, starts):
                wins.update(bot for winners in batch for bot in winners)
                progress(len(batch))
        return [self._place(bot, seats, wins[bot]) for bot, seats in Counter(self.lineup).items()]

    def _play_batch(self, start: int) -> list[set[str]]:
        """The bots that won each hand."""
        bots, winners = [ENTRANTS[name] for name in self.lineup], []
        for number in range(start, min(start + BATCH, self.hands)):
            outcome = play_numbered(self.rules, bots, self.seed, number).outcome
            assert outcome
            winners.append({self.lineup[seat] for seat in outcome.winners})
        return winners

    def _place(self, bot: str, seats: int, wins: int) -> Placing:
        players = len(self.lineup)
        own = (seat for seat in range(players) if self.lineup[seat] == bot)
        sides = len({min(self.rules.side_of(seat, players)) for seat in own})
        low, high = interval(wins, self.hands)
        return Placing(bot, seats, wins, wins / self.hands / sides, low / sides, high / sides)


def interval(wins: int, hands: int) -> tuple[float, float]:
    """Wilson's 95% interval, which also holds for few hands and for rates near 0 or 1."""
    middle = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (hands - wins) / hands + _Z**2 / 4)
    scale = hands + _Z**2
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)


@contextmanager
def _mapper(jobs: int) -> Iterator[Callable[..., Iterator[list[set[str]]]]]:
    if jobs == 1:
        yield map
    else:
        with _start_pool(jobs) as pool:
            yield pool.imap_unordered


def _start_pool(jobs: int) -> Pool:
    """Ctrl-C reaches the workers too. They ignore it from birth, and the pool ends them."""
    ignore = (signal.SIGINT, signal.SIG_IGN)
    before = signal.signal(*ignore)
    try:
        return multiprocessing.get_context("spawn").Pool(jobs, signal.signal, ignore)
    finally:
        signal.signal(signal.SIGINT, before)
