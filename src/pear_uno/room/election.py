"""A peer that has a table and no host. It does several things at once, until it has a host again.

It calls any host that the table has. It catches up from peers whose logs are ahead. Once a
majority has no host, it stands for election when its turn comes. Without a majority, it asks its
player whether to wait, or to carry on with bots, which starts a branch. An old table that our
player reopens needs no election, since nothing is played at it until its host says so.
"""

import math
import secrets
from collections import Counter
from functools import partial
from typing import NoReturn

import trio
from msgspec.structs import replace

from pear_uno.fsm.moves import is_turn_action
from pear_uno.room.campaign import Campaign, Voter
from pear_uno.room.catch_up import CatchUp
from pear_uno.room.consensus.replica import Replica
from pear_uno.room.consensus.voting import absent_voters, is_majority
from pear_uno.room.guest.knocking import HostCall
from pear_uno.room.other_tables import until_table_is_left
from pear_uno.room.role import Context, NextEvent, Role, Stranded, Takeover
from pear_uno.room.roster import about_table
from pear_uno.room.wire import About, Junk, LinkClosed
from pear_uno.swarm.status import Obstacle, PeerId
from pear_uno.swarm.transport.link import Unreachable
from pear_uno.table.commands import Act, CarryOn, Command
from pear_uno.table.seating import people_after
from pear_uno.table.updates import RoomStatus
from pear_uno.waiting import first_of

REDIAL = 1.0
TURN_NEAR, TURN_FAR = 3.0, 8.0  # How long each candidate in line has, before the next stands.


class Election(Role):
    def __init__(
        self,
        context: Context,
        replica: Replica,
        voter: Voter,
        lost_host: PeerId | None,
        reopens: bool,
    ) -> None:
        """`reopens` is for a host that has just taken up a copy from an earlier evening."""
        self._context, self._replica, self._voter = context, replica, voter
        self._roster, self._changed = context.roster, context.roster.changed
        self._lost_host, self._reopens = lost_host, reopens
        scene = context.presenter.scene
        self._has_played = bool(scene and not scene.state.gathering and not reopens)
        self._is_opener = reopens or bool(context.plan.hosting and not self._has_played)
        self._catch_up = CatchUp(context, replica, self._is_worth_asking, lambda: replica.state)
        self._stranded = Stranded(self._changed, lambda: self._gathers() or self._has_majority())
        self._obstacle: Obstacle | None = None
        replica.is_doubted |= bool(lost_host and self._roster.shuns(lost_host))
        self._failed_calls: Counter[PeerId] = Counter()

    async def run(self) -> NextEvent:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._stranded.watch)
            nursery.start_soon(self._roster.wake_when_shunning_ends)
            # `_keep_up` never returns. It is among these so that it stops the moment that one of
            # them does, and cannot swap the log with which we have just been elected.
            event = await first_of(
                self._rejoin, self._stand, self._branch, self._move_on, self._keep_up
            )
            nursery.cancel_scope.cancel()
        return event

    def obey(self, command: Command) -> None:
        match command:
            case CarryOn() if self._is_seated() and not self._has_majority():
                self._stranded.carry_on.set()
            case Act(move=move) if is_turn_action(move):
                pass  # The room keeps it, and sends it to the next host.
            case _:
                super().obey(command)

    def about(self) -> About:
        about = About(
            self._replica.table,
            "electing",
            would_vote=True,
            index=self._replica.history.index,
            name=self._context.plan.name if self._is_opener else "",
            opener=self._is_opener,
            played_at=0.0 if self._has_played else self._context.copies.played_at,
        )
        return about_table(about, self._replica.state)

    def describe(self, status: RoomStatus) -> RoomStatus:
        asked = self._stranded.asking and self._is_seated()
        return replace(
            status,
            stage="reconnecting" if self._context.presenter.scene or asked else "connecting",
            missing=absent_voters(self._replica.state, self._side()) if asked else (),
            obstacle=self._obstacle if self._best_host() else None,
        )

    # Who is here

    def _peers(self) -> dict[PeerId, About]:
        at_table, state = self._roster.at(self._replica.table), self._replica.state
        return {peer: about for peer, about in at_table.items() if self._roster.knows(peer, state)}

    def _side(self) -> list[PeerId]:
        """Those who would vote for a new host."""
        others = (peer for peer, about in self._peers().items() if about.would_vote)
        return [self._context.me, *others]

    def _has_majority(self) -> bool:
        return is_majority(self._replica.state, self._side())

    def _is_seated(self) -> bool:
        return self._context.me in self._replica.state.peers

    def _is_under_way(self) -> bool:
        """Somebody here has been playing, and has not just brought a save."""
        others = self._peers().values()
        return self._has_played or any(about.would_vote and not about.played_at for about in others)

    # Finding a host

    def _best_host(self) -> tuple[PeerId, bytes] | None:
        """With its era, since a host that has been elected again must be called again.

        One that we do not know may have sat down while we were away. It is our last resort.
        """
        roster, hosts = self._roster, self._known_hosts()
        if not (hosts or self._can_host()):
            hosts = self._hosts_among(roster.at(self._replica.table))
        ranked = [
            (self._failed_calls[peer], -roster.company_of(peer).peers, -about.term, peer, about.era)
            for peer, about in hosts.items()
        ]
        return min(ranked)[3:] if ranked else None

    def _known_hosts(self) -> dict[PeerId, About]:
        return self._hosts_among(self._peers())

    def _hosts_among(self, peers: dict[PeerId, About]) -> dict[PeerId, About]:
        return {
            peer: about
            for peer, about in peers.items()
            if about.role == "host"
            and not (self._roster.shuns(peer) or self._has_quit(peer, about))
        }

    def _has_quit(self, host: PeerId, about: About) -> bool:
        """Its announcement outlasts its last entries."""
        person = self._replica.state.person(host)
        is_same_era = about.role == "host" and about.era == self._replica.history.era.id
        return bool(is_same_era and person and person.presence == "left")

    async def _rejoin(self) -> NextEvent:
        while True:
            await self._changed.until(self._best_host)
            host = self._best_host()
            assert host
            moved_on = partial(self._until_best_host_is_not, host)
            if event := await first_of(partial(self._call, host[0]), moved_on):
                return event

    async def _until_best_host_is_not(self, host: tuple[PeerId, bytes]) -> None:
        await self._changed.until(lambda: self._best_host() != host)

    async def _call(self, host: PeerId) -> NextEvent | None:
        try:
            if host in self._roster.others:
                return await HostCall(self._context, host, self._replica).knock()
        except Unreachable as unreachable:
            self._obstacle = unreachable.obstacle
            self._changed.notify()
        except Junk:
            self._replica.is_doubted = True
        except LinkClosed:
            pass
        await trio.sleep(REDIAL)
        self._failed_calls[host] += 1
        return None

    def _is_worth_asking(self, peer: PeerId, about: About) -> bool:
        """While there is a host, it does the comparing."""
        return about.role == "electing" and not self._known_hosts()

    async def _keep_up(self) -> NoReturn:
        while True:
            log = await self._catch_up.find_better_log()
            if not self._known_hosts() and self._catch_up.is_better(log):
                self._context.copies.adopt(self._replica, log.entries)

    async def _move_on(self) -> NextEvent:
        await until_table_is_left(self._context, self._replica)
        return partial(self._context.chart.give_up_table)

    # Becoming the host

    def _gathers(self) -> bool:
        """Whether we would open a lobby, in place of standing for election."""
        state = self._replica.state
        assert state.room
        if state.person(self._context.me) is None:
            return False
        if self._is_opener:
            return bool(
                self._reopens or state.gathering or state.room.ended or not self._may_stand()
            )
        if state.gathering and self._context.presenter.scene:
            return True
        # Most of us have brought our saves for somebody who has gone again.
        has_host = any(about.role == "host" for about in self._roster.others.values())
        return self._has_majority() and not (has_host or self._is_under_way())

    def _may_stand(self) -> bool:
        return self._is_seated() and self._has_majority() and self._is_under_way()

    def _can_host(self) -> bool:
        return self._gathers() or self._may_stand()

    async def _stand(self) -> NextEvent:
        chart = self._context.chart
        while True:
            await self._wait_for_turn()
            if self._gathers():
                return partial(chart.reopen, takeover=self._reopening())
            if term := await Campaign(self._context, self._replica).run(self._side()[1:]):
                return partial(chart.win, takeover=Takeover(term, self._lost_host))
            # A random wait parts two candidates who each took it to be their turn.
            await trio.sleep(0.5 + secrets.randbelow(1000) / 1000)

    async def _wait_for_turn(self) -> None:
        since = math.inf  # From when we could have become the host.
        while True:
            able = self._can_host() and not (self._gathers() and self._known_hosts())
            since = min(since, trio.current_time()) if able else math.inf
            all_near = self._roster.near >= self._peers().keys()
            turn = since + self._place_in_line() * (TURN_NEAR if all_near else TURN_FAR)
            with self._changed.cancel_on_change():
                await trio.sleep_until(max(turn, self._voter.refuses_pre_votes_until))
                return

    def _place_in_line(self) -> int:
        """First whoever opened the table, then the heir or the last host, then round the table."""
        state, me, peers = self._replica.state, self._context.me, self._peers()
        assert state.room
        openers = [peer for peer, about in peers.items() if about.opener]
        if self._is_opener:
            openers.append(me)
        line = [
            *sorted(openers),
            state.room.heir or state.host,
            *people_after(state, state.host),
            me,
        ]
        # A host that has just restarted is here before it has found its table again.
        here = {*peers, *({state.host} & self._roster.others.keys())}
        here -= {peer for peer, about in peers.items() if self._has_quit(peer, about)}
        ahead = {key for key in line[: line.index(me)] if key and key in here}
        place = sum(not self._roster.shuns(key) for key in ahead)
        if self._gathers():
            return place  # A lobby takes up a later copy whenever it comes.
        if (host := self._best_host()) and host[0] not in ahead:
            place += 1
        # Somebody may yet prove to have heard more of the last host's moves than we did.
        unheard = any(
            not (about.would_vote or about.role == "host")
            for peer, about in peers.items()
            if peer in state.voters
        )
        return place + 1 if unheard or self._catch_up.in_progress else place

    async def _branch(self) -> NextEvent:
        await self._stranded.carry_on.wait()
        if not self._is_under_way():
            return partial(self._context.chart.reopen, takeover=self._reopening())
        state, me = self._replica.state, self._context.me
        voters = tuple(key for key in self._side() if key == me or key in state.peers)
        takeover = Takeover(self._replica.term, self._lost_host, voters)
        return partial(self._context.chart.carry_on, takeover=takeover)

    def _reopening(self) -> Takeover:
        return Takeover(self._replica.term + 1, self._lost_host, gathers=True)
