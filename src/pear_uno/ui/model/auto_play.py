"""Auto-play: a task that moves a game of War or a replay on, at a speed that the player sets."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

import trio

Job: TypeAlias = Callable[[], Awaitable[None]]


class AutoPlay:
    def __init__(self, speeds: Sequence[float], speed: float) -> None:
        """Speeds are in steps a second."""
        self.speed = speed
        self._speeds = speeds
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
        place = self._speeds.index(self.speed) + by
        self.speed = self._speeds[max(0, min(place, len(self._speeds) - 1))]

    async def wait(self, steps: int = 1) -> None:
        await trio.sleep(steps / self.speed)
