"""A peer that has a table and no host. It does several things at once, until it has a host again.

It calls any host that the table has. It catches up from peers whose logs are ahead. Once a
majority has no host, it stands for election when its turn comes. And without a majority, it asks
its player whether to wait, or to carry on with bots, which starts a branch.
"""

import math
import secrets
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import NoReturn

import trio
from msgspec.structs import replace

from pear_uno.fsm.moves import is_turn_action
from pear_uno.room.consensus.catch_up import CatchUp
from pear_uno.room.consensus.replica import Replica, absent_voters, is_majority
from pear_uno.room.consensus.voting import Campaign, Voter
from pear_uno.room.guest.knocking import HostCall
from pear_uno.room.role import Context, NextEvent, Role, Takeover, first_of
from pear_uno.room.stranded import Stranded
from pear_uno.room.wire import About, Junk, LinkClosed
from pear_uno.swarm.status import Obstacle, PeerId
from pear_uno.swarm.transport.link import Unreachable
from pear_uno.table.commands import Act, CarryOn, Command
from pear_uno.table.log.fold import InvalidEntry
from pear_uno.table.seating import people_after, seat_person
from pear_uno.table.table import restore_game, scene_of
from pear_uno.table.updates import RoomStatus

REDIAL = 1.0
TURN_NEAR, TURN_FAR = 3.0, 8.0  # How long each candidate in line has, before the next stands.
SHOW_SAVE_AFTER = 1.0


class Election(Role):
    def __init__(
        self, context: Context, replica: Replica, voter: Voter, lost_host: PeerId | None
    ) -> None:
        self._context, self._replica, self._voter = context, replica, voter
        self._roster, self._changed = context.roster, context.roster.changed
        self._lost_host = lost_host
        self._catch_up = CatchUp(context.roster, replica, self._is_worth_asking)
        self._stranded = Stranded(context.roster.changed, self._has_majority)
        self._obstacle: Obstacle | None = None
        self._failed_calls: Counter[PeerId] = Counter()

    async def run(self) -> NextEvent:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._stranded.watch)
            if self._context.presenter.scene is None:
                nursery.start_soon(self._show_saved_table)
            # `_keep_up` never returns. It is among these so that it stops the moment that one of
            # them does, and cannot swap the log with which we have just been elected.
            event = await first_of(
                self._rejoin, self._stand, self._branch, self._leave_lobby, self._keep_up
            )
            nursery.cancel_scope.cancel()
        return event

    def obey(self, command: Command) -> None:
        match command:
            case CarryOn() if self._may_host() and not self._has_majority():
                self._stranded.carry_on.set()
            case Act(move=move) if is_turn_action(move):
                pass  # The room keeps it, and sends it to the next host.
            case _:
                super().obey(command)

    def about(self) -> About:
        replica = self._replica
        return replace(
            replica.about(replica.history.index),
            role="electing",
            would_vote=True,
            name=self._context.plan.name,
            opener=replica.opener,
        )

    def describe(self, status: RoomStatus) -> RoomStatus:
        asked = self._stranded.asking and self._may_host()
        arriving = self._context.presenter.scene is None and self._best_host()
        return replace(
            status,
            stage="connecting" if arriving else "reconnecting",
            missing=absent_voters(self._replica.state, self._side()) if asked else (),
            obstacle=self._obstacle if self._best_host() else None,
        )

    # Who is here

    def _trusts(self, peer: PeerId) -> bool:
        return self._roster.trusts(peer, self._replica.state, self._stranded.asking)

    def _peers(self) -> dict[PeerId, About]:
        at_table = self._roster.at(self._replica.table)
        return {peer: about for peer, about in at_table if self._trusts(peer)}

    def _side(self) -> list[PeerId]:
        """Those who would vote for a new host."""
        return [
            self._context.me,
            *(peer for peer, about in self._peers().items() if about.would_vote),
        ]

    def _has_majority(self) -> bool:
        return is_majority(self._replica.state, self._side())

    def _best_host(self) -> tuple[PeerId, bytes] | None:
        """With its era, since a host that has been elected again must be called again."""
        ranked = [
            (self._failed_calls[peer], -about.term, peer, about.era)
            for peer, about in self._peers().items()
            if about.role == "host" and not self._roster.shuns(peer)
        ]
        return min(ranked)[2:] if ranked else None

    def _may_host(self) -> bool:
        state, me = self._replica.state, self._context.me
        if state.seat_of(me) is not None:
            return True
        former = state.person(me)
        return bool(former and state.stage == "lobby" and seat_person(state, former))

    # Finding a host

    async def _rejoin(self) -> NextEvent:
        while True:
            with trio.move_on_after(REDIAL):  # A host stops being shunned without any news.
                await self._changed.until(self._best_host)
            if host := self._best_host():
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
        except (LinkClosed, Junk):
            pass
        await trio.sleep(REDIAL)
        self._failed_calls[host] += 1
        return None

    def _is_worth_asking(self, peer: PeerId, about: About) -> bool:
        return about.role == "electing" and self._trusts(peer)

    async def _keep_up(self) -> NoReturn:
        while True:
            entries = await self._catch_up.find_better_log()
            with suppress(Junk):
                if self._replica.is_behind(entries):
                    self._replica.adopt(entries)

    async def _leave_lobby(self) -> NextEvent:
        """A table that was never dealt at is given up for one that any of its people has opened."""

        def moved() -> bool:
            state, others = self._replica.state, self._roster.others.items()
            return not state.hand and any(
                about.role == "host" and about.table != self._replica.table and state.person(peer)
                for peer, about in others
            )

        await self._changed.until(moved)
        return partial(self._context.chart.give_up_table)

    # Standing for election

    async def _stand(self) -> NextEvent:
        while True:
            await self._wait_for_turn()
            if term := await Campaign(self._context, self._replica).run(self._side()[1:]):
                takeover = Takeover(term, lost_host=self._lost_host)
                return partial(self._context.chart.win, takeover=takeover)
            # A random wait parts two candidates who each took it to be their turn.
            await trio.sleep(0.5 + secrets.randbelow(1000) / 1000)

    async def _wait_for_turn(self) -> None:
        since = math.inf  # From when a majority has had no host.
        while True:
            able = self._may_host() and self._has_majority()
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
        openers += [me] * self._replica.opener
        line = [
            *sorted(openers),
            state.room.heir or state.host,
            *people_after(state, state.host),
            me,
        ]
        # A host that has just restarted is here before it has found its table again.
        here = {*peers, *({state.host} & self._roster.others.keys())}
        ahead = {
            key
            for key in line[: line.index(me)]
            if key and key in here and not self._roster.shuns(key)
        }
        if host := self._best_host():
            ahead.add(host[0])
        # Somebody may yet prove to have heard more of the last host's moves than we did.
        unheard = any(
            not (about.would_vote or about.role == "host")
            for peer, about in peers.items()
            if peer in state.voters
        )
        return len(ahead) + (unheard or self._catch_up.in_progress)

    # Without a majority

    async def _branch(self) -> NextEvent:
        await self._stranded.carry_on.wait()
        state, me = self._replica.state, self._context.me
        voters = tuple(key for key in self._side() if key == me or state.seat_of(key) is not None)
        takeover = Takeover(self._replica.term, voters, self._lost_host)
        return partial(self._context.chart.carry_on, takeover=takeover)

    async def _show_saved_table(self) -> None:
        """While we wait for the others. A hand in play cannot be shown until its deck is open."""
        await trio.sleep(SHOW_SAVE_AFTER)
        while True:
            await self._changed.until(lambda: not (self._best_host() or self._has_majority()))
            with suppress(InvalidEntry):
                self._show_alone()
            await self._changed.until_different(lambda: self._replica.history)

    def _show_alone(self) -> None:
        state, me = self._replica.state, self._context.me
        if state.in_hand or state.room is None:
            return
        players = tuple(
            replace(who, presence="here" if who.key in (None, me) else "away", covered=False)
            for who in state.players
        )
        state = replace(state, players=players, room=replace(state.room, host=None))
        seat = state.seat_of(me)
        scene = scene_of(state, restore_game(state), seat)
        self._context.presenter.show(replace(scene, paused=True))
