"""How people at two tables of one room come together. One of the two is always a lobby.

A host may open a table just before it hears of the room's own, or may have lost its save. Then its
lobby takes up the table that somebody else has. Or it chose to start anew, and they come to it.
Both sides decide which by `takes_up`, from the same two announcements.
"""

from contextlib import suppress

import trio

from pear_uno.errors import Failure
from pear_uno.room import reasons
from pear_uno.room.catch_up import fetch_log
from pear_uno.room.consensus.adoption import has_signed_with
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.role import Context
from pear_uno.room.wire import About, Junk
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.entries import Entry
from pear_uno.table.log.history import short_key
from pear_uno.text import clean_name

NEWLY_OPENED = 10.0
TAKE_UP_PATIENCE = 15.0


def takes_up(host: PeerId, lobby: About, other: About) -> bool:
    """Whether a host's lobby gives way to another table, at which that host has had a seat."""
    if lobby.takes_up_after is None or lobby.table == other.table:
        return False
    is_later = not other.played_at or other.played_at > lobby.takes_up_after
    return other.dealt and is_later and short_key(host) in other.people


async def until_lobby_gives_way(context: Context, replica: Replica) -> tuple[Replica, PeerId]:
    """For a host. Gives the table that it should go to, and who has it.

    If a table nearby was opened before ours and has no seat for us, this fails instead.
    """
    roster, copies, me = context.roster, context.copies, context.me
    new_until, refused = trio.current_time() + NEWLY_OPENED, set[tuple[PeerId, bytes]]()
    before = replica.state  # Whoever sits down in this lobby has no say in it.

    def prevails(peer: PeerId, about: About) -> bool:
        ours = roster.ours
        if about.table == replica.table or not about.era or (peer, about.era) in refused:
            return False
        if takes_up(me, ours, about):
            return True
        is_alone = not ours.dealt and roster.company_of(me).peers == 1
        came_first = len(about.people) > 1 or (about.opened, peer) < (ours.opened, me)
        if not (is_alone and (about.dealt or came_first)):
            return False
        if ours.takes_up_after is not None and not about.dealt and short_key(me) in about.people:
            return True
        is_hosted = about.role == "host" or about.opener
        if is_hosted and peer in roster.near and trio.current_time() < new_until:
            raise Failure(reasons.AlreadyHosted(context.plan.room, clean_name(about.name)))
        return False

    def first_to_prevail() -> tuple[PeerId, About] | None:
        return next((other for other in roster.others.items() if prevails(*other)), None)

    while True:
        await roster.changed.until(first_to_prevail)
        found = first_to_prevail()
        assert found
        peer, about = found
        if saved := await copies.read(about.table):
            if roster.knows(peer, saved.state) and prevails(peer, about):
                return await copies.reopen(saved), peer
        else:
            entries = await fetch_table(context, peer, about, roster.knows(peer, before))
            if entries and prevails(peer, about):
                return copies.copied(about.table, entries), peer
        refused.add((peer, about.era))


async def fetch_table(
    context: Context, peer: PeerId, about: About, is_known: bool = False
) -> list[Entry]:
    """The log of a table that we have no copy of. Empty if a stranger may have made it up."""
    entries = await fetch_log(context.roster, peer, about.table)
    with suppress(Junk):
        theirs = context.copies.examine(entries)
        if (
            is_known
            or context.copies.is_invited(peer)
            or has_signed_with(peer, [context.me], theirs)
        ):
            return entries
    return []


async def until_table_is_left(context: Context, replica: Replica) -> None:
    """For a peer with no host. Returns when it should go to a table that a friend has opened."""
    roster = context.roster

    def new_hosts() -> dict[PeerId, About]:
        """One whose key is gone is known by its name."""
        state = replica.state
        return {
            peer: about
            for peer, about in roster.others.items()
            if about.role == "host" and about.table != replica.table
            if state.person(peer) or about.name in state.names
        }

    def staying_hosts() -> list[About]:
        hosts = new_hosts().items()
        return [about for peer, about in hosts if not takes_up(peer, about, roster.ours)]

    def may_leave() -> bool:
        """People who are in the middle of an evening stay together, and follow no stranger."""
        is_playing = roster.ours.dealt and not roster.ours.played_at
        others = (peer for peer in roster.at(replica.table) if roster.knows(peer, replica.state))
        friends = (
            replica.state.person(peer) or context.copies.is_invited(peer) for peer in new_hosts()
        )
        return any(friends) and not (is_playing and any(others))

    while True:
        await roster.changed.until(new_hosts)
        with trio.move_on_after(TAKE_UP_PATIENCE):
            await roster.changed.until(lambda: staying_hosts() or not new_hosts())
        if host := next(iter(new_hosts().values()), None):
            if replica.state.hand:
                context.presenter.warn(reasons.NewTableOpened(clean_name(host.name)))
            await roster.changed.until(lambda: may_leave() or not new_hosts())
            if new_hosts():
                return
