"""What a front end holds: commands go in, and updates come out.

A scene is for one person, and holds nobody else's cards and no seed. In hot-seat, each change
brings one scene for each person, in seat order.
"""

import logging
import math
from abc import ABC, abstractmethod
from contextlib import suppress

import trio
from msgspec.structs import replace

from pear_uno.errors import Reason, Refusal, ungrouped
from pear_uno.home import home
from pear_uno.table.commands import Command, Quit
from pear_uno.table.reasons import CannotSave
from pear_uno.table.updates import Notice, Refused, Scene, Update
from pear_uno.text import shown_path
from pear_uno.waiting import Broadcast

log = logging.getLogger(__name__)


class Session(ABC):
    def __init__(self) -> None:
        # The channels have no bound, so that a change to the table never has to wait half made.
        # Whoever reads from the network limits the rate instead.
        self._send_command, self._commands = trio.open_memory_channel[Command](math.inf)
        self._send_update, self.updates = trio.open_memory_channel[Update](math.inf)
        self.updates_told = 0
        self._unanswered = 0
        self._progress = Broadcast()
        self._warned = False
        self._is_over = False

    def send(self, command: Command) -> None:
        self._unanswered += 1
        self._send_command.send_nowait(command)

    async def settled(self) -> None:
        """Wait until all that was sent has been dealt with."""
        await self._progress.until(
            lambda: self._is_over or (not self._unanswered and self._is_ready())
        )

    async def until_saved(self) -> None:  # noqa: B027
        """Awaited before an update is shown, where no other copy would survive a kill."""

    async def run(self) -> None:
        """Returns after `Quit`, or raises `Failure`. Either way `updates` then ends."""
        try:
            with self._send_update, ungrouped():
                await self._run()
        finally:
            self._is_over = True
            self._progress.notify()

    def tell(self, update: Update) -> None:
        if isinstance(update, Scene):
            update = replace(update, state=update.state.without_seed())
        self.updates_told += 1
        self._progress.notify()
        with suppress(trio.ClosedResourceError):  # The session is over.
            self._send_update.send_nowait(update)

    def refuse(self, reason: Reason) -> None:
        self.tell(Refused(reason))

    def warn_unsaved(self, error: OSError) -> None:
        if not self._warned:
            self._warned = True
            log.warning("cannot write: %s", error)
            self.tell(Notice(CannotSave(shown_path(home()), str(error.strerror)), warning=True))

    async def _obey_until_quit(self) -> None:
        async for command in self._commands:
            if isinstance(command, Quit):
                return
            try:
                self._obey(command)
            except Refusal as refusal:
                self.refuse(refusal.reason)
            self._unanswered -= 1
            self._progress.notify()

    @abstractmethod
    async def _run(self) -> None: ...

    @abstractmethod
    def _obey(self, command: Command) -> None:
        """Raises `Refusal` for a command that cannot be carried out."""

    @abstractmethod
    def _is_ready(self) -> bool:
        """Nothing more is about to happen without a command."""
