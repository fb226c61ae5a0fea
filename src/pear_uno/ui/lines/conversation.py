"""A session played in lines. One task takes lines, while another prints what the session tells."""

from abc import ABC, abstractmethod

import trio

from pear_uno.errors import Refusal
from pear_uno.table.commands import Quit
from pear_uno.table.plans import Plan
from pear_uno.ui.lines.console import LINE_LIMIT, Console
from pear_uno.ui.model.keyboard import Change, Keyboard
from pear_uno.ui.model.seat import Preferences
from pear_uno.ui.model.start import open_session
from pear_uno.ui.phone.phones import Phones
from pear_uno.ui.reasons import LineTooLong


class Conversation(ABC):
    def __init__(self, plan: Plan, console: Console, preferences: Preferences) -> None:
        self.console = console
        self.keyboard = Keyboard(plan, open_session(plan), preferences, console.attended)
        self.phones = Phones(self.keyboard)
        self._reading = trio.CancelScope()

    @abstractmethod
    async def show(self, change: Change) -> None: ...

    @abstractmethod
    async def obey(self, line: str) -> None:
        """Act on a line of input, or raise `Refusal`."""

    async def run(self) -> None:
        async with self.phones.serving(), trio.open_nursery() as nursery:
            nursery.start_soon(self._take_lines)
            await self.keyboard.run(self.show)
            nursery.cancel_scope.cancel()

    def quit(self) -> None:
        self._reading.cancel()
        self.keyboard.send(Quit())

    async def _take_lines(self) -> None:
        with self._reading:
            while True:
                line = await self.console.read()
                if self._takes_lines_in_order():
                    await self.keyboard.settled()
                try:
                    if line is None:
                        raise EOFError
                    if len(line) > LINE_LIMIT:
                        raise Refusal(LineTooLong(LINE_LIMIT))
                    await self.obey(line)
                except EOFError:
                    self.quit()
                except Refusal as refusal:
                    self.keyboard.session.refuse(refusal.reason)

    def _takes_lines_in_order(self) -> bool:
        """Offline, and for a host with no guests yet, a line waits for the last one's effects."""
        seat = self.keyboard.holder
        has_company = seat.scene and seat.status and seat.status.links
        return not seat.room or bool(seat.room.hosting and not has_company)
