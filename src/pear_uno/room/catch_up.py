"""How peers that follow no common host come to share one log.

A host, or a peer that has none, announces an entry of its log. Whoever does not hold that entry
sends `Compare`, and gets the other's log back if it may rank higher. Each side only ever asks, so
a peer's log is never replaced unless it chose to look.
"""

from collections.abc import Callable
from contextlib import closing, suppress
from typing import NamedTuple, TypeAlias

import trio

from pear_uno.room import wire
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.role import Context
from pear_uno.room.roster import Roster
from pear_uno.room.wire import ANSWER_PATIENCE, LOG_LIMIT, About, Junk, LinkClosed, MessageLink
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.transport.link import Unreachable
from pear_uno.table.log.entries import Entry
from pear_uno.table.log.history import History
from pear_uno.table.log.state import TableState

ASK_AGAIN_AFTER = 4.0  # A branch that is being played may overtake ours.

_Announced: TypeAlias = tuple[PeerId, bytes, int]  # Whose log it is, and an era and index in it.


class BetterLog(NamedTuple):
    peer: PeerId
    entries: list[Entry]


async def fetch_log(
    roster: Roster, peer: PeerId, table: bytes, ours: History | None = None
) -> list[Entry]:
    """The peer's entries, or none if they are no better than ours or cannot be had."""
    with suppress(Unreachable, LinkClosed, Junk), closing(await roster.connect(peer)) as link:
        link.send(wire.Compare(table, ours))
        answer = await link.receive_within(ANSWER_PATIENCE, LOG_LIMIT)
        if isinstance(answer, wire.Copy):
            return answer.entries
    return []


def answer_compare(
    context: Context, replica: Replica, link: MessageLink, asked: wire.Compare
) -> None:
    ours = replica.history.rank(context.roster.company_of(context.me))
    may_be_better = asked.history is None or ours > asked.history.rank()
    link.send(wire.Copy(replica.log.since_last_summary() if may_be_better else []))


class CatchUp:
    def __init__(
        self,
        context: Context,
        replica: Replica,
        worth_asking: Callable[[PeerId, About], bool],
        known: Callable[[], TableState],
    ) -> None:
        """`known` gives the state whose people are believed."""
        self._roster, self._copies, self._replica = context.roster, context.copies, replica
        self._worth_asking, self._known = worth_asking, known
        self._asked: set[_Announced] = set()
        self._answered: set[_Announced] = set()

    @property
    def in_progress(self) -> bool:
        return bool(self._unknown_logs() - self._answered)

    def has_yet_to_ask(self, peer: PeerId) -> bool:
        about = self._roster.others.get(peer, About())
        is_answered = (peer, about.era, about.index) in self._answered
        return not is_answered and self._worth_asking(peer, about)

    async def find_better_log(self) -> BetterLog:
        """Returns once some peer has given entries that should replace ours."""
        found: list[BetterLog] = []
        self._asked = set()

        async def ask(announced: _Announced) -> None:
            peer, replica = announced[0], self._replica
            is_known = self._roster.knows(peer, self._known())
            ours = replica.history if is_known else None  # A stranger is told nothing.
            log = BetterLog(peer, await fetch_log(self._roster, peer, replica.table, ours))
            if self.is_better(log):
                found.append(log)
                nursery.cancel_scope.cancel()
                return
            self._answered.add(announced)
            self._roster.changed.notify()
            await trio.sleep(ASK_AGAIN_AFTER)
            self._asked.remove(announced)
            self._roster.changed.notify()

        async with trio.open_nursery() as nursery:
            while True:
                for announced in sorted(self._unknown_logs() - self._asked):
                    self._asked.add(announced)
                    nursery.start_soon(ask, announced)
                await self._roster.changed.wait()
        return found[0]

    def is_better(self, log: BetterLog) -> bool:
        copies, replica = self._copies, self._replica
        with suppress(Junk):
            theirs = copies.examine(log.entries, replica)
            return (
                theirs.history != replica.history
                and copies.outranks(log.peer, theirs, replica.state)
                and copies.believes(log.peer, theirs, self._known())
            )
        return False

    def _unknown_logs(self) -> set[_Announced]:
        return {
            (peer, about.era, about.index)
            for peer, about in self._roster.at(self._replica.table).items()
            if about.era and self._may_differ(about) and self._worth_asking(peer, about)
        }

    def _may_differ(self, about: About) -> bool:
        """A host announces only its first entry, and may have played on since our log left it."""
        history = self._replica.history
        still_hosting = about.role == "host" and about.era != history.era.id
        return still_hosting or not history.holds(about.era, about.index)
