"""Lists the room on the LAN while our player wants that and is its host.

The wish is theirs alone, so no other host and no later evening has it. The log notes only that
the name has been told, after which newcomers from afar must knock.
"""

from functools import partial
from typing import NoReturn

from pear_uno.room.roster import Roster
from pear_uno.swarm.listing import Listing
from pear_uno.table.log.entries import Listed
from pear_uno.table.plans import RoomPlan
from pear_uno.table.table import Table
from pear_uno.waiting import first_of


class Lister:
    def __init__(self, plan: RoomPlan, roster: Roster) -> None:
        self.is_listing = False
        self._plan, self._roster = plan, roster
        self._wanted = plan.listed

    def switch(self, on: bool) -> None:
        self._wanted = on
        self._roster.changed.notify()

    async def run(self, table: Table) -> NoReturn:
        """For as long as we host that table."""
        changed = self._roster.changed
        while True:
            await changed.until(lambda: self._wanted)
            self.is_listing = True
            try:
                table.update(Listed())
                await first_of(
                    partial(self._roster.swarm.list_on_lan, partial(self._listing, table)),
                    partial(changed.until, lambda: not self._wanted),
                )
            finally:
                self.is_listing = False
                changed.notify()

    def _listing(self, table: Table) -> Listing:
        plan, people = self._plan, sum(not player.bot for player in table.state.players)
        return Listing(plan.room, plan.name, bool(plan.password.strip()), people)
