"""A game of War, as far as it has been shown."""

import math
import secrets
from collections.abc import Iterator, Sequence

from pear_uno.fsm.shuffle import seed_from
from pear_uno.fsm.war import Round, play_war
from pear_uno.text import unique_name

SPEEDS = (0.5, 1, 2, 5, 10, 25)  # Rounds a second.
WAR_PAUSE = 3  # A round with a war stays up this many times as long.


class WarGame:
    def __init__(self, names: tuple[str, str], rounds: Iterator[Round]) -> None:
        self.names = names
        self.shown: list[Round] = []
        self.speed: float = SPEEDS[2]
        self.next_at = math.inf
        self._rounds = rounds

    @property
    def latest(self) -> Round | None:
        return self.shown[-1] if self.shown else None

    @property
    def over(self) -> bool:
        return bool(self.latest and self.latest.last)

    @property
    def running(self) -> bool:
        return self.next_at < math.inf

    def step(self) -> None:
        self.next_at = math.inf
        if not self.over:
            self.shown.append(next(self._rounds))

    def skip_to_end(self) -> None:
        self.next_at = math.inf
        self.shown += self._rounds

    def start_or_stop(self, now: float) -> None:
        self.next_at = math.inf if self.running or self.over else now

    def change_speed(self, by: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + by, len(SPEEDS) - 1))]

    def tick(self, now: float) -> float:
        if now >= self.next_at:
            self.step()
            if not self.over:
                self.next_at = now + (WAR_PAUSE if self.shown[-1].flips[1:] else 1) / self.speed
        return self.next_at


def new_war(wanted: Sequence[str], seed: int | None) -> WarGame:
    first = unique_name(wanted[0], (), blank="player 1")
    names = first, unique_name(wanted[1], [first], blank="player 2")
    chance = secrets.token_bytes(32) if seed is None else seed_from(seed)
    return WarGame(names, play_war(names, chance))
