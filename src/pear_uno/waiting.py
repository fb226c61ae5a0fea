"""How tasks wait for shared state to change."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import trio

T = TypeVar("T")


class Broadcast:
    """Whoever changes the state calls `notify`, which wakes every task that is waiting on it."""

    def __init__(self) -> None:
        self.count = 0  # Of changes so far.
        self._scopes: list[trio.CancelScope] = []

    def notify(self) -> None:
        self.count += 1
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

    async def until_it_lasts(self, condition: Callable[[], object], seconds: float) -> None:
        """Returns once `condition` has held for so long without a break."""
        while True:
            await self.until(condition)
            with trio.move_on_after(seconds):
                await self.until(lambda: not condition())
                continue
            return


async def first_of(*jobs: Callable[[], Awaitable[T]]) -> T:
    """Runs the jobs side by side. The first to return cancels the others, and gives the result."""
    results: list[T] = []

    async def run(job: Callable[[], Awaitable[T]]) -> None:
        results.append(await job())
        nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        for job in jobs:
            nursery.start_soon(run, job)
    return results[0]
