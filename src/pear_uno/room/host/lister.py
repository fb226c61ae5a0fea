"""Lists the room on the LAN while our player wants that and is its host.

The wish is theirs alone. It is not logged or saved, so no other host and no later evening has it.
"""

from typing import NoReturn

from pear_uno.errors import Refusal
from pear_uno.room.reasons import OnlyTheHost
from pear_uno.room.role import Context, first_of
from pear_uno.swarm.listing import Listing


class Lister:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._wanted = context.plan.listed

    @property
    def is_listing(self) -> bool:
        return self._wanted and self._is_host

    def switch(self, on: bool) -> None:
        if not self._is_host:
            raise Refusal(OnlyTheHost())
        self._wanted = on

    async def run(self) -> NoReturn:
        roster = self._context.roster
        while True:
            await roster.changed.until(lambda: self.is_listing)
            await first_of(
                lambda: roster.swarm.list_on_lan(self._listing),
                lambda: roster.changed.until(lambda: not self.is_listing),
            )

    @property
    def _is_host(self) -> bool:
        return self._context.chart.model.state in ("leading", "paused")

    def _listing(self) -> Listing:
        plan, scene = self._context.plan, self._context.presenter.scene
        people = sum(not player.bot for player in scene.players) if scene else 1
        return Listing(plan.room, plan.name, bool(plan.password.strip()), people)
