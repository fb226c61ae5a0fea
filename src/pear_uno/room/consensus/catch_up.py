"""How peers that follow no common host come to share one log.

A host, or a peer that has none, announces an entry of its log. Whoever does not hold that entry
sends `Compare`, and gets the other's log back if it prevails (see `table/history.py`). Each side
only ever asks, so a peer's log is never replaced unless it chose to look.
"""

from collections.abc import Callable
from contextlib import closing, suppress

import trio

from pear_uno.room import wire
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.roster import Roster
from pear_uno.room.wire import ANSWER_PATIENCE, LOG_LIMIT, About, Junk, LinkClosed, MessageLink
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.transport.link import Unreachable
from pear_uno.table.log.entries import Entry
from pear_uno.table.log.history import History

ASK_AGAIN_AFTER = 4.0  # A branch that is being played may overtake ours.


async def fetch_log(
    roster: Roster, peer: PeerId, table: bytes, ours: History | None
) -> list[Entry]:
    """The peer's entries, or none if they are no better than ours or cannot be had."""
    with suppress(Unreachable, LinkClosed, Junk), closing(await roster.connect(peer)) as link:
        link.send(wire.Compare(table, ours))
        answer = await link.receive_within(ANSWER_PATIENCE, LOG_LIMIT)
        if isinstance(answer, wire.Copy):
            return answer.entries
    return []


def answer_compare(replica: Replica, link: MessageLink, asked: wire.Compare) -> None:
    better = asked.history is None or replica.history.prevails_over(asked.history)
    link.send(wire.Copy(replica.log.since_last_summary() if better else []))


class CatchUp:
    def __init__(
        self, roster: Roster, replica: Replica, worth_asking: Callable[[PeerId, About], bool]
    ) -> None:
        self._roster, self._replica, self._worth_asking = roster, replica, worth_asking
        self._asked: set[tuple[PeerId, bytes, int]] = set()
        self._answered: set[tuple[PeerId, bytes, int]] = set()

    @property
    def in_progress(self) -> bool:
        return bool(self._unknown_logs() - self._answered)

    async def find_better_log(self) -> list[Entry]:
        """Returns once some peer has given entries that should replace ours."""
        found: list[list[Entry]] = []
        self._asked = set()

        async def ask(log: tuple[PeerId, bytes, int]) -> None:
            replica = self._replica
            entries = await fetch_log(self._roster, log[0], replica.table, replica.history)
            with suppress(Junk):
                if replica.is_behind(entries):
                    found.append(entries)
                    nursery.cancel_scope.cancel()
                    return
            self._answered.add(log)
            self._roster.changed.notify()
            await trio.sleep(ASK_AGAIN_AFTER)
            self._asked.remove(log)
            self._roster.changed.notify()

        async with trio.open_nursery() as nursery:
            while True:
                for log in sorted(self._unknown_logs() - self._asked):
                    self._asked.add(log)
                    nursery.start_soon(ask, log)
                await self._roster.changed.wait()
        return found[0]

    def _unknown_logs(self) -> set[tuple[PeerId, bytes, int]]:
        return {
            (peer, about.era, about.index)
            for peer, about in self._roster.at(self._replica.table)
            if about.era and self._may_differ(about) and self._worth_asking(peer, about)
        }

    def _may_differ(self, about: About) -> bool:
        """A host announces only its first entry, and may have played on since our log left it."""
        history = self._replica.history
        still_hosting = about.role == "host" and about.era != history.era.id
        return still_hosting or not history.holds(about.era, about.index)
