"""What every role is given, and what each must offer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn, TypeAlias

import trio

from pear_uno.errors import Refusal
from pear_uno.room.chart import RoomChart
from pear_uno.room.copies import Copies
from pear_uno.room.lister import Lister
from pear_uno.room.phones import PhoneSessions
from pear_uno.room.presenter import Presenter
from pear_uno.room.reasons import NotConnected, NothingAsked
from pear_uno.room.roster import Roster
from pear_uno.room.wire import About, Hello, MessageLink
from pear_uno.swarm.keys import Identity
from pear_uno.swarm.status import PeerId
from pear_uno.table.commands import CarryOn, Choose, Command, Reopen
from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import RoomStatus
from pear_uno.waiting import Broadcast

ASK_AFTER = 12.0  # With the 8 s that a silence takes to notice, it makes 20.

# One of the chart's events with its arguments, ready to be sent.
NextEvent: TypeAlias = Callable[[], object]


@dataclass(frozen=True)
class Context:
    plan: RoomPlan
    identity: Identity
    roster: Roster
    presenter: Presenter
    phones: PhoneSessions
    lister: Lister
    copies: Copies
    chart: RoomChart

    @property
    def me(self) -> PeerId:
        return self.identity.id


@dataclass(frozen=True)
class Takeover:
    """What makes a peer the host of a table that had another."""

    term: int
    lost_host: PeerId | None = None  # One that we were following until now.
    branch_voters: tuple[PeerId, ...] = ()  # Those who go on without a majority, if any do.
    gathers: bool = False  # It opens an old table, which takes no majority.


class Role:
    @property
    def is_busy(self) -> bool:
        """A command is still being carried out, and waits for no other peer."""
        return False

    async def run(self) -> NextEvent:
        return await trio.sleep_forever()

    def obey(self, command: Command) -> None:
        """Raises `Refusal` for a command that cannot be carried out in this role."""
        is_answer = isinstance(command, CarryOn | Choose | Reopen)
        raise Refusal(NothingAsked() if is_answer else NotConnected())

    def greet(self, link: MessageLink, hello: Hello) -> None:
        """Somebody takes us for the host."""
        link.close()

    async def leave(self) -> None:
        """Our player has quit. `run` is still running, and is cancelled when this returns."""

    def about(self) -> About:
        """What the room is told of us."""
        return About()

    def describe(self, status: RoomStatus) -> RoomStatus:
        """Adds what only this role knows to what our player is told."""
        return status


class Stranded:
    """A peer that has had no majority for a while asks its player: wait, or carry on with bots?"""

    def __init__(self, changed: Broadcast, has_majority: Callable[[], bool]) -> None:
        self.asking = False
        self.carry_on = trio.Event()  # The answer, which may also come before the question.
        self._changed, self._has_majority = changed, has_majority

    async def watch(self) -> NoReturn:
        while True:
            await self._changed.until_it_lasts(lambda: not self._has_majority(), ASK_AFTER)
            self.asking = True
            self._changed.notify()
            await self._changed.until(self._has_majority)
            self.asking = False
            self._changed.notify()
