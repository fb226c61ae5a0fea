"""One round of an election on the wire, from both sides. `consensus/voting.py` has its rules.

The candidate first asks whether a majority would vote for it, and only then raises its term
(Ongaro's thesis, section 4.2.3). A peer that hears a working host says no, and takes no note of the
term. So nobody can disturb a table that is being played at.
"""

import math
from contextlib import closing, suppress

import trio

from pear_uno.room import wire
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.consensus.voting import is_fit_to_host, is_majority
from pear_uno.room.role import Context
from pear_uno.room.roster import Roster
from pear_uno.room.wire import ANSWER_PATIENCE, Junk, LinkClosed, MessageLink
from pear_uno.swarm.status import PeerId
from pear_uno.swarm.transport.link import Unreachable
from pear_uno.waiting import Broadcast

# After a vote: time for the winner to announce itself, before the next may stand.
PRE_VOTE_HOLD = 3.0


class Campaign:
    def __init__(self, context: Context, replica: Replica) -> None:
        self._context, self._replica = context, replica
        self._state = replica.state
        self._term: int | None = None
        self._promised = {context.me}  # Those who would vote for us.
        self._voted = {context.me}
        self._stored: set[PeerId] = set()  # Those whose vote is on their disk.
        self._waiting_for: set[PeerId] = set()
        self._changed = Broadcast()

    async def run(self, peers: list[PeerId]) -> int | None:
        """Gives the term that we have won, or None."""
        replica, state, me = self._replica, self._state, self._context.me
        async with trio.open_nursery() as nursery:
            self._waiting_for = set(peers)
            for peer in peers:
                nursery.start_soon(self._canvass, peer)
            await self._changed.until(self._pre_vote_is_decided)
            may_stand = is_majority(state, self._promised) and replica.state is state
            if may_stand and replica.vote(term := replica.term + 1, me):
                if await replica.persist():
                    self._stored.add(me)
                self._term = term
                self._changed.notify()
                # Votes that are not stored count only if no others come.
                await self._changed.until(
                    lambda: is_majority(state, self._stored) or not self._waiting_for
                )
            nursery.cancel_scope.cancel()
        won = is_majority(state, self._voted) and replica.state is state
        return self._term if won and replica.term == self._term else None

    def _pre_vote_is_decided(self) -> bool:
        possible = self._promised | self._waiting_for
        return is_majority(self._state, self._promised) or not is_majority(self._state, possible)

    async def _canvass(self, peer: PeerId) -> None:
        """Both questions go over one link, since a link through a relay takes seconds to open."""
        roster = self._context.roster
        with suppress(Unreachable, LinkClosed, Junk), closing(await roster.connect(peer)) as link:
            if (await self._ask(link, None)).granted:
                self._promised.add(peer)
                self._changed.notify()
                await self._changed.until(lambda: self._term)
                if (vote := await self._ask(link, self._term)).granted:
                    self._voted.add(peer)
                    if vote.stored:
                        self._stored.add(peer)
        self._waiting_for.remove(peer)
        self._changed.notify()

    async def _ask(self, link: MessageLink, term: int | None) -> wire.Vote:
        link.send(wire.AskVote(self._replica.table, self._state.history, term))
        vote = await link.receive_within(ANSWER_PATIENCE)
        if not isinstance(vote, wire.Vote):
            raise Junk("an unexpected message")
        self._replica.see_term(vote.term)
        return vote


class Voter:
    """It outlasts roles, since a paused host and its guests vote too."""

    def __init__(self, roster: Roster) -> None:
        self.voted = Broadcast()
        self.refuses_pre_votes_until = -math.inf
        self._roster = roster
        self._last_choice: PeerId | None = None

    def end_election(self) -> None:
        """It has had its winner, so the next need not wait."""
        self._last_choice, self.refuses_pre_votes_until = None, -math.inf

    async def answer(self, replica: Replica, link: MessageLink, asked: wire.AskVote) -> None:
        candidate = link.peer
        is_free = (
            self._last_choice == candidate or trio.current_time() >= self.refuses_pre_votes_until
        )
        promised = asked.term is None and is_free and self._is_willing(replica, candidate, asked)
        link.send(wire.Vote(replica.term, promised))
        if not promised:
            return
        # The candidate asks again once a majority has answered its pre-vote.
        again = await link.receive_within(4 * ANSWER_PATIENCE)
        if not (isinstance(again, wire.AskVote) and again.term):
            raise Junk("an unexpected message")
        if not (
            self._is_willing(replica, candidate, again) and replica.vote(again.term, candidate)
        ):
            link.send(wire.Vote(replica.term, False))
            return
        # A candidate that keeps winning and never takes office must not hold the others off.
        if candidate != self._last_choice:
            self.refuses_pre_votes_until = trio.current_time() + PRE_VOTE_HOLD
        self._last_choice = candidate
        self.voted.notify()
        self._roster.changed.notify()
        link.send(wire.Vote(again.term, True, stored=await replica.persist()))

    def _is_willing(self, replica: Replica, candidate: PeerId, asked: wire.AskVote) -> bool:
        return (
            self._roster.ours.would_vote
            and not self._roster.shuns(candidate)
            and is_fit_to_host(candidate, asked.history, replica.state)
        )
