"""A session played in lines. One task runs it, one takes lines, and one prints what it tells."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

import trio

from pear_uno.errors import Failure, Reason, Refusal
from pear_uno.table.commands import Command, Quit
from pear_uno.table.plans import Plan
from pear_uno.table.updates import Notice, Refused, Update
from pear_uno.ui.lines.console import LINE_LIMIT, Console
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.model.news import News
from pear_uno.ui.reasons import LineTooLong
from pear_uno.ui.sessions import open_session


class Conversation(ABC):
    def __init__(self, plan: Plan, console: Console, model: GameModel) -> None:
        self.console = console
        self.model = model
        self._session = open_session(plan)
        self._failure: Failure | None = None
        self._leaving = False
        self._printed = 0
        self._progress = trio.Event()

    @abstractmethod
    def render(self, update: Update, news: list[News]) -> Iterable[str]:
        """The lines for an update that the model has just taken, and found `news` in."""

    @abstractmethod
    async def obey(self, line: str) -> None:
        """Act on a line of input, or raise `Refusal`."""

    async def run(self, nursery: trio.Nursery) -> None:
        nursery.start_soon(self._play)
        nursery.start_soon(self._take_lines)
        async for update in self._session.updates:
            await self.tell(update)
            self._printed += 1
            self._progress.set()
            self._progress = trio.Event()
        if self._failure:  # Only now, so that its line comes last.
            raise self._failure

    async def tell(self, update: Update) -> None:
        news = self.model.take(update, trio.current_time())
        await self.console.write(self.render(update, news))

    def interrupt(self) -> None:
        self.send(Quit())

    def send(self, command: Command) -> None:
        self._leaving |= isinstance(command, Quit)
        self._session.send(command)

    def warn(self, reason: Reason) -> None:
        self._session.tell(Notice(reason, warning=True))

    async def catch_up(self) -> None:
        """Wait until all that was sent has been dealt with and printed."""
        await self._session.settled()
        while self._printed < self._session.updates_told:
            await self._progress.wait()

    async def _play(self) -> None:
        try:
            await self._session.run()
        except Failure as failure:
            self._failure = failure

    async def _take_lines(self) -> None:
        model = self.model
        while not self._leaving:
            line = await self.console.read() or "quit"
            # Offline, and for a host who has no guests yet, lines are taken strictly in order.
            alone = not (model.scene and model.status and model.status.links)
            if not model.room or (model.room.hosting and alone):
                await self.catch_up()
            try:
                if len(line) > LINE_LIMIT:
                    raise Refusal(LineTooLong(LINE_LIMIT))
                await self.obey(line)
            except Refusal as refusal:
                self._session.tell(Refused(refusal.reason))
