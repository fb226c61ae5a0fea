"""What the host of a lobby does about another table in a room of the same name."""

import trio

from pear_uno.errors import Failure
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.reasons import AlreadyHosted
from pear_uno.room.role import Context
from pear_uno.room.wire import About
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.history import short_key
from pear_uno.text import clean_name

NEWLY_OPENED = 10.0


async def until_namesake_prevails(context: Context, replica: Replica, opened: float) -> None:
    """Returns if we should leave our lobby for another table of this room that seats us all.

    That happens when a host opens a table just before it hears of one that is there already. If the
    other is a stranger's and nearby, this fails instead. If it is far away, it is ignored.
    """
    roster, new_until = context.roster, trio.current_time() + NEWLY_OPENED

    def prevails(peer: PeerId, about: About) -> bool:
        state = replica.state
        if state.hand or about.table == replica.table or not about.era:
            return False
        here = {short_key(who.key) for who in state.players if who.key and who.presence == "here"}
        came_first = len(about.people) > 1 or (about.opened, peer) < (opened, context.me)
        if not (about.dealt or (len(here) == 1 and came_first)):
            return False
        if replica.yields_to_old_tables and here <= set(about.people):
            return True
        is_new = len(here) == 1 and trio.current_time() < new_until
        if is_new and peer in roster.near and (about.role == "host" or about.opener):
            raise Failure(AlreadyHosted(context.plan.room, clean_name(about.name)))
        return False

    await roster.changed.until(lambda: any(prevails(*other) for other in roster.others.items()))
