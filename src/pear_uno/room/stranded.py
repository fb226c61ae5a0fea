"""A peer that has had no majority for a while asks its player: wait, or carry on with bots?"""

from collections.abc import Callable
from typing import NoReturn

import trio

from pear_uno.waiting import Broadcast

ASK_AFTER = 12.0  # With the 8 s that a silence takes to notice, it makes 20.


class Stranded:
    def __init__(self, changed: Broadcast, has_majority: Callable[[], bool]) -> None:
        self.asking = False
        self.carry_on = trio.Event()  # The answer, which may also come before the question.
        self._changed, self._has_majority = changed, has_majority

    async def watch(self) -> NoReturn:
        while True:
            await self._changed.until(lambda: not self._has_majority())
            with trio.move_on_after(ASK_AFTER):
                await self._changed.until(self._has_majority)
                continue
            self.asking = True
            self._changed.notify()
            await self._changed.until(self._has_majority)
            self.asking = False
            self._changed.notify()
