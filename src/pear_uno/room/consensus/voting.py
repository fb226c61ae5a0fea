"""One round of Raft's election (Ongaro and Ousterhout, 2014, sections 5.2 and 5.4), both sides.

The candidate first asks whether a majority would vote for it, the pre-vote of Ongaro's thesis, and
only then raises its term. So a peer that comes back cannot disturb a table that is being played.
A vote brings the voter's share of the deck's key, and a majority of shares rebuilds the key.
"""

import math
from contextlib import closing, suppress

import trio

from pear_uno.room import wire
from pear_uno.room.consensus.replica import Replica, is_majority
from pear_uno.room.deal.deck_key import open_box, read_share, rebuild_key
from pear_uno.room.role import Context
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
        self._waiting_for: set[PeerId] = set()
        self._changed = Broadcast()
        deal = replica.state.deal
        own = read_share(context.identity, deal.shares.get(context.me), deal.commitment)
        self._shares = [own] if own else []

    async def run(self, peers: list[PeerId]) -> int | None:
        """Gives the term that we have won, or None."""
        replica, state = self._replica, self._state
        async with trio.open_nursery() as nursery:
            self._waiting_for = set(peers)
            for peer in peers:
                nursery.start_soon(self._canvass, peer)
            await self._changed.until(self._pre_vote_is_decided)
            if is_majority(state, self._promised) and replica.state is state:
                term = replica.term + 1
                replica.vote(term, self._context.me)
                await replica.persist()
                self._term = term
                self._changed.notify()
                await self._changed.until(self._vote_is_decided)
            nursery.cancel_scope.cancel()
        won = is_majority(state, self._voted) and replica.state is state
        return self._term if won and replica.term == self._term else None

    def _pre_vote_is_decided(self) -> bool:
        possible = self._promised | self._waiting_for
        return is_majority(self._state, self._promised) or not is_majority(self._state, possible)

    def _vote_is_decided(self) -> bool:
        deal = self._state.deal
        has_deck = not (self._state.in_hand and deal.box) or open_box(deal, self._replica.deck_key)
        return not self._waiting_for or (is_majority(self._state, self._voted) and bool(has_deck))

    async def _canvass(self, peer: PeerId) -> None:
        """Both questions go over one link, since a link through a relay takes seconds to open."""
        table, history, deal = self._replica.table, self._state.history, self._state.deal
        roster = self._context.roster
        with suppress(Unreachable, LinkClosed, Junk), closing(await roster.connect(peer)) as link:
            if (await self._ask(link, wire.AskVote(table, history))).granted:
                self._promised.add(peer)
                self._changed.notify()
                await self._changed.until(lambda: self._term)
                share = deal.shares.get(peer)
                asking = wire.AskVote(table, history, self._term, deal.commitment, share)
                self._count(peer, await self._ask(link, asking))
        self._waiting_for.remove(peer)
        self._changed.notify()

    async def _ask(self, link: MessageLink, asking: wire.AskVote) -> wire.Vote:
        link.send(asking)
        vote = await link.receive_within(ANSWER_PATIENCE)
        if not isinstance(vote, wire.Vote):
            raise Junk("an unexpected message")
        self._replica.see_term(vote.term)
        return vote

    def _count(self, peer: PeerId, vote: wire.Vote) -> None:
        if not vote.granted:
            return
        self._voted.add(peer)
        self._shares += [vote.share] if vote.share else []
        deal, replica = self._state.deal, self._replica
        if not open_box(deal, replica.deck_key):
            whole = vote.deck_key if open_box(deal, vote.deck_key) else None
            replica.deck_key = whole or rebuild_key(deal, self._shares)


class Voter:
    """It outlasts roles, since a paused host and its guests vote too."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._last_vote: tuple[PeerId | None, float] = None, -math.inf

    @property
    def refuses_pre_votes_until(self) -> float:
        return self._last_vote[1] + PRE_VOTE_HOLD

    async def answer(
        self, replica: Replica, candidate: PeerId, asked: wire.AskVote, would_vote: bool
    ) -> wire.Vote:
        # A peer with a working host does not even take note of the term.
        willing = would_vote and not replica.history.prevails_over(asked.history)
        if asked.term is None:
            free = (
                self._last_vote[0] == candidate
                or trio.current_time() >= self.refuses_pre_votes_until
            )
            return wire.Vote(replica.term, willing and free)
        if not (willing and replica.vote(asked.term, candidate)):
            return wire.Vote(replica.term, False)
        self._last_vote = candidate, trio.current_time()
        await replica.persist()
        share = read_share(self._context.identity, asked.share, asked.deal)
        return wire.Vote(asked.term, True, share=share, deck_key=replica.key_to_store)
