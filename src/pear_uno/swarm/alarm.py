"""How synchronous code wakes the task that owns some piece of state."""

import math

import trio


class Alarm:
    """For one task. It rings at the earliest time set since it last rang, so no call is lost."""

    def __init__(self) -> None:
        self._at = math.inf
        self._scope: trio.CancelScope | None = None

    def set(self, at: float = -math.inf) -> None:
        if at < self._at:
            self._at = at
            if self._scope:
                self._scope.deadline = at

    async def wait(self) -> None:
        try:
            with trio.CancelScope(deadline=self._at) as self._scope:
                await trio.sleep_forever()
        finally:
            self._scope = None
        self._at = math.inf
