"""How tasks wait for shared state to change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import trio


class Broadcast:
    """Whoever changes the state calls `notify`, which wakes every task that is waiting on it."""

    def __init__(self) -> None:
        self._scopes: list[trio.CancelScope] = []

    def notify(self) -> None:
        for scope in self._scopes:
            scope.cancel()

    @contextmanager
    def cancel_on_change(self) -> Iterator[trio.CancelScope]:
        """For work that a change would make out of date."""
        with trio.CancelScope() as scope:
            self._scopes.append(scope)
            try:
                yield scope
            finally:
                self._scopes.remove(scope)

    async def wait(self) -> None:
        with self.cancel_on_change():
            await trio.sleep_forever()

    async def until_different(self, get: Callable[[], object]) -> None:
        before = get()
        await self.until(lambda: get() != before)

    async def until(self, condition: Callable[[], object]) -> None:
        """No other task runs between the last check of `condition` and the return."""
        await trio.lowlevel.checkpoint()
        while not condition():
            await self.wait()
