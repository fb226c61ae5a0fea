"""One task owns the table and reads one channel. Front ends see only this class."""

import logging
import math
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Generic, TypeVar

import trio

from pear_uno.errors import Refusal, ungrouped
from pear_uno.home import home
from pear_uno.table.commands import Command, Quit
from pear_uno.table.updates import Notice, Refused, Update
from pear_uno.text import clean

log = logging.getLogger(__name__)

News = TypeVar("News")


class Session(ABC, Generic[News]):
    """`News` is what else may arrive in the channel, beside the front end's commands."""

    def __init__(self) -> None:
        self._post, self._inbox = trio.open_memory_channel[Command | News](math.inf)
        self._tell, self.updates = trio.open_memory_channel[Update](math.inf)
        self._settled = trio.Event()
        self._warned = False
        self.updates_told = 0

    def send(self, command: Command | News) -> None:
        if self._settled.is_set():
            self._settled = trio.Event()
        self._post.send_nowait(command)

    async def settled(self) -> None:
        """Wait until all that was sent has been dealt with."""
        await self._settled.wait()

    async def run(self) -> None:
        """Returns after `Quit`, or raises `Failure`. Either way `updates` then ends."""
        with self._tell, ungrouped():
            await self._run()

    def tell(self, update: Update) -> None:
        self.updates_told += 1
        with suppress(trio.ClosedResourceError):  # The session is over.
            self._tell.send_nowait(update)

    def warn_unsaved(self, error: OSError) -> None:
        log.warning("cannot write: %s", error)
        if not self._warned:
            self._warned = True
            cause = f"Can't write to {clean(str(home()))} ({error.strerror})"
            self.tell(Notice(f"{cause}: play goes on, but is not saved", warning=True))

    async def _serve(self) -> None:
        """Take what arrives and what falls due, one at a time, until `Quit`."""
        while True:
            if not self._inbox.statistics().current_buffer_used and not self._busy():
                self._settled.set()
            with trio.move_on_at(self._due()):
                item = await self._inbox.receive()
                if isinstance(item, Quit):
                    return
                try:
                    self._handle(item)
                except Refusal as refusal:
                    self.tell(Refused(refusal.reason))
            self._tick()

    def _busy(self) -> bool:
        return False

    @abstractmethod
    async def _run(self) -> None: ...

    @abstractmethod
    def _handle(self, item: Command | News) -> None: ...

    @abstractmethod
    def _due(self) -> float: ...

    @abstractmethod
    def _tick(self) -> None: ...
