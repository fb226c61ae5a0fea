"""What every role is given, and what each must offer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from pear_uno.errors import Refusal
from pear_uno.room.chart import RoomChart
from pear_uno.room.lister import Lister
from pear_uno.room.phones import Phones
from pear_uno.room.presenter import Presenter
from pear_uno.room.reasons import NotConnected, NothingAsked
from pear_uno.room.roster import Roster
from pear_uno.room.wire import About, Hello, MessageLink
from pear_uno.swarm.keys import Identity
from pear_uno.swarm.status import PeerId
from pear_uno.table.commands import CarryOn, Choose, Command, Reopen
from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import RoomStatus
from pear_uno.waiting import first_of as first_of  # TEMPORARY

# One of the chart's events with its arguments, ready to be sent.
NextEvent: TypeAlias = Callable[[], object]


@dataclass(frozen=True)
class Context:
    plan: RoomPlan
    identity: Identity
    roster: Roster
    presenter: Presenter
    phones: Phones
    lister: Lister
    chart: RoomChart

    @property
    def me(self) -> PeerId:
        return self.identity.id


@dataclass(frozen=True)
class Takeover:
    """What makes a peer the host of a table that had another."""

    term: int
    branch_voters: tuple[PeerId, ...] = ()  # Those who go on without a majority, if any do.
    lost_host: PeerId | None = None  # One that we were following until now.


class Role:
    @property
    def is_busy(self) -> bool:
        """A command is still being carried out, and waits for no other peer."""
        return False

    async def run(self) -> NextEvent:
        raise NotImplementedError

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
