"""A game of War, as far as it has been shown."""

import secrets
from collections.abc import Callable, Iterator, Sequence

from pear_uno.fsm.shuffle import seed_from
from pear_uno.fsm.war import Round, play_war
from pear_uno.text import unique_name
from pear_uno.ui.model.auto_play import AutoPlay

SPEEDS = (0.5, 1, 2, 5, 10, 25)  # Rounds a second.
WAR_PAUSE = 3  # A round with a war stays up this many times as long.


class WarGame:
    def __init__(self, names: tuple[str, str], rounds: Iterator[Round]) -> None:
        self.names = names
        self.shown: list[Round] = []
        self.auto = AutoPlay(SPEEDS, 2)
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
                await self.auto.wait(WAR_PAUSE if self.shown[-1].flips[1:] else 1)


def new_war(wanted: Sequence[str], seed: int | None) -> WarGame:
    first = unique_name(wanted[0], (), blank="player 1")
    names = first, unique_name(wanted[1], [first], blank="player 2")
    chance = secrets.token_bytes(32) if seed is None else seed_from(seed)
    return WarGame(names, play_war(names, chance))
