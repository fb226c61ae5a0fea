"""Looking for a table: which one to join among those that are announced, or whether to open one."""

import math
from functools import partial
from typing import NoReturn

import trio
from msgspec.structs import replace

from pear_uno.errors import Failure, Refusal
from pear_uno.room import reasons
from pear_uno.room.guest.knocking import HostCall
from pear_uno.room.other_tables import fetch_table, takes_up
from pear_uno.room.role import Context, NextEvent, Role
from pear_uno.room.roster import about_table
from pear_uno.room.wire import About, Junk, LinkClosed
from pear_uno.swarm.status import Obstacle, PeerId
from pear_uno.swarm.transport.link import Unreachable
from pear_uno.table.commands import Choose, Command, Reopen
from pear_uno.table.log.history import short_key
from pear_uno.table.log.state import Options
from pear_uno.table.saves import store
from pear_uno.table.saves.saved_game import SavedGame
from pear_uno.table.updates import HostChoice, RoomStatus
from pear_uno.text import clean_name
from pear_uno.waiting import first_of

LOOK_NEAR = 0.4  # How long a host listens before it opens a table: for one on this machine or LAN,
LOOK_FAR = 3.0  # and for its own going on far away.
NAMESAKE_WAIT = 0.25  # After the first far host is heard, for others and for a near one.
VERSION_WAIT = 4.0  # After a peer of another version is heard, for a host of ours.
REDIAL = 1.0
WELCOME_WAIT = 20.0  # A host that takes links for so long and lets nobody in is reported.
MAX_CHOICES = 9


class TableSearch(Role):
    def __init__(self, context: Context) -> None:
        self._context, self._copies = context, context.copies
        self._roster, self._changed = context.roster, context.roster.changed
        self._latest: SavedGame | None = None  # The last table at which we were dealt cards.
        self._asking: SavedGame | None = None
        self._carry_on: bool | None = None
        self._choices: tuple[HostChoice, ...] = ()
        self._chosen: PeerId | None = None
        self._calling_since: float | None = None
        self._obstacle: Obstacle | None = None

    async def run(self) -> NextEvent:
        await self._copies.look_for_saves()
        self._latest = await self._last_table(dealt=True)
        self._changed.notify()
        options = None if self._copies.given_up else self._context.plan.hosting
        if options and (event := await self._host(options)):
            return event
        return await first_of(self._join, self._fail_on_other_version)

    def obey(self, command: Command) -> None:
        match command:
            case Reopen(carry_on) if self._asking:
                self._carry_on = carry_on
            case Choose(key) if self._choices:
                if key not in (choice.key for choice in self._choices):
                    raise Refusal(reasons.NoSuchHost())
                self._chosen = key
            case _:
                super().obey(command)

    def describe(self, status: RoomStatus) -> RoomStatus:
        if saved := self._asking:
            return replace(status, stage="asking", saved=saved.summary)
        if self._choices:
            return replace(status, stage="choosing", hosts=self._choices)
        if self._calling_since is not None:
            return replace(status, stage="connecting", obstacle=self._obstacle)
        obstacle = status.search.obstacle if status.search else None
        return replace(status, obstacle=obstacle, has_played_here=bool(self._copies.saved))

    # What is announced

    def _live_tables(self) -> dict[PeerId, About]:
        """Each host, and each peer that waits for a host at a table of ours."""
        return {
            peer: about
            for peer, about in self._roster.others.items()
            if about.role == "host" or (about.role == "electing" and self._is_ours(about))
            if about.table not in self._copies.given_up or about.role == "host"
        }

    def _is_ours(self, about: About) -> bool:
        return about.table in self._copies.saved or short_key(self._context.me) in about.people

    # Hosting

    async def _host(self, options: Options) -> NextEvent | None:
        """None if a table of ours is being played at, so that we should join it instead."""
        plan, copies, chart = self._context.plan, self._copies, self._context.chart
        reaches_far = plan.network.dht or plan.network.relays
        with trio.move_on_after(LOOK_FAR if copies.saved and reaches_far else LOOK_NEAR):
            await self._changed.until(self._ours_is_live)
        saved = await self._table_to_carry_on()
        if saved and plan.reopen == "ask" and not self._ours_is_live():
            self._fail_if_hosted_nearby()
            self._asking = saved
            self._changed.notify()
            await self._changed.until(lambda: self._carry_on is not None or self._ours_is_live())
            self._asking = None
        if self._carry_on is False:
            saved = None
        elif self._ours_is_live():
            return None
        self._fail_if_hosted_nearby()
        copies.takes_up_after = self._takes_up_after(saved)
        if saved:
            return partial(chart.find_table, replica=await copies.reopen(saved))
        if plan.reopen == "always":
            self._context.presenter.notify(reasons.NoTableToCarryOn())
        if (last := await self._last_table(dealt=False)) and not last.state.hand:
            await store.discard(copies.saved.pop(last.table))
        return partial(chart.open_table, replica=copies.new(options))

    def _ours_is_live(self) -> bool:
        plan = self._context.plan
        return plan.reopen != "never" and any(
            about.table in self._copies.saved or (about.role == "host" and self._is_ours(about))
            for about in self._live_tables().values()
            if plan.table in (None, about.table)
        )

    async def _table_to_carry_on(self) -> SavedGame | None:
        plan, latest = self._context.plan, self._latest
        if plan.table:
            return await self._copies.read(plan.table)
        match plan.reopen:
            case "after_crash":
                last = await self._last_table(dealt=False)
                return last if last and last.state.hand and not last.peer.quit else None
            case "ask":
                return latest if latest and latest.unfinished else None
        return latest if plan.reopen == "always" else None

    def _takes_up_after(self, saved: SavedGame | None) -> float | None:
        """A guest's later copy replaces the table that we open, unless our player chose ours."""
        plan, latest = self._context.plan, self._latest
        picked_older = saved and latest and saved.table != latest.table
        if plan.reopen == "never" or self._carry_on is False or picked_older:
            return None
        if latest and not (saved or self._copies.damaged) and plan.reopen == "after_crash":
            return math.inf  # A script that has quit starts anew, unless its table is in play.
        return latest.played_at if latest else 0.0

    def _fail_if_hosted_nearby(self) -> None:
        for peer, about in self._roster.others.items():
            if peer in self._roster.near and (about.role == "host" or about.opener):
                raise Failure(
                    reasons.AlreadyHosted(self._context.plan.room, clean_name(about.name))
                )

    # Joining

    async def _join(self) -> NextEvent:
        while True:
            await self._changed.until(self._live_tables)
            sure_at = trio.current_time() + (0 if self._preferred() else NAMESAKE_WAIT)
            while (peer := self._pick()) is None and self._choices:
                await self._changed.wait()
            if peer is None:
                continue
            if self._calling_since is None:
                self._calling_since = trio.current_time()
            self._changed.notify()
            outdated = partial(self._until_outdated, peer, sure_at)
            if event := await first_of(partial(self._go_to, peer, sure_at), outdated):
                return event
            if peer not in self._live_tables():
                self._calling_since = self._obstacle = None
            self._changed.notify()

    async def _until_outdated(self, peer: PeerId, sure_at: float) -> None:
        with trio.move_on_at(sure_at):
            await self._changed.until(lambda: self._pick() != peer)
            return
        await self._changed.until(lambda: peer not in self._live_tables())

    def _preferred(self) -> list[PeerId]:
        """A host nearby, or one of a table of ours, is joined without asking."""
        live = self._live_tables()
        hosts = [peer for peer, about in live.items() if about.role == "host"]
        near = [peer for peer in hosts if peer in self._roster.near]
        ours = [peer for peer in hosts if self._is_ours(live[peer])]
        waiting = [peer for peer in live if peer not in hosts]
        return [peer for peer in near if peer in ours] or near or ours or waiting

    def _pick(self) -> PeerId | None:
        """None if there is nobody, or our player must choose."""
        live = self._live_tables()
        peers = [self._chosen] if self._chosen in live else self._preferred() or list(live)
        ranked = sorted(peers, key=lambda peer: (live[peer].term, peer))
        one_for_each_table = sorted({live[peer].table: peer for peer in ranked}.values())
        choices = [HostChoice(peer, clean_name(live[peer].name)) for peer in one_for_each_table]
        if (wanted := tuple(choices[:MAX_CHOICES]) if len(choices) > 1 else ()) != self._choices:
            self._choices = wanted
            self._changed.notify()
        return choices[0].key if len(choices) == 1 else None

    async def _go_to(self, peer: PeerId, sure_at: float) -> NextEvent | None:
        chart, about = self._context.chart, self._roster.others.get(peer)
        if about is None:
            return None
        copies = self._copies
        try:
            if saved := self._later_table(peer, about) or await copies.read(about.table):
                return partial(chart.find_table, replica=await copies.reopen(saved))
            if about.role == "host":
                return await HostCall(self._context, peer, None).knock(not_before=sure_at)
            if entries := await fetch_table(self._context, peer, about):
                return partial(chart.find_table, replica=copies.copied(about.table, entries))
            copies.given_up.add(about.table)  # We will join it once it has a host.
        except Unreachable as unreachable:
            self._obstacle = unreachable.obstacle
            self._changed.notify()
        except (LinkClosed, Junk):
            assert self._calling_since is not None
            if trio.current_time() > self._calling_since + WELCOME_WAIT:
                self._obstacle = "no_answer"
                self._changed.notify()
        await trio.sleep(REDIAL)
        return None

    def _later_table(self, peer: PeerId, about: About) -> SavedGame | None:
        """Ours, if that host's lobby would take it up. If it would not, our player is told."""
        latest = self._latest
        if not (latest and latest.unfinished and about.role == "host"):
            return None
        if latest.table == about.table or latest.table in self._copies.given_up:
            return None
        ours = about_table(About(latest.table, played_at=latest.played_at), latest.state)
        if takes_up(peer, about, ours):
            return latest
        self._latest = None
        self._context.presenter.notify(reasons.NewTableOpened(clean_name(about.name)))
        return None

    async def _fail_on_other_version(self) -> NoReturn:
        await self._changed.until_it_lasts(
            lambda: self._roster.other_version and not self._live_tables(), VERSION_WAIT
        )
        raise Failure(reasons.OtherVersion(self._context.plan.room))

    # Our saves

    async def _last_table(self, dealt: bool) -> SavedGame | None:
        """A watcher has a copy too, but has no seat to host it from."""
        for table in list(self._copies.saved):
            saved = await self._copies.read(table)
            if saved and saved.has_seat and (saved.state.hand or not dealt):
                return saved
        return None
