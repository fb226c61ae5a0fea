"""Looking for a table: which one to join among those that are announced, or whether to open one."""

import secrets
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NoReturn

import trio
from msgspec.structs import replace

from pear_uno.errors import Failure, Refusal
from pear_uno.room import reasons
from pear_uno.room.consensus.catch_up import fetch_log
from pear_uno.room.guest.knocking import HostCall
from pear_uno.room.replica_maker import ReplicaMaker
from pear_uno.room.role import Context, NextEvent, Role, first_of
from pear_uno.room.wire import About, Junk, LinkClosed
from pear_uno.swarm.status import Obstacle, PeerId
from pear_uno.swarm.transport.link import Unreachable
from pear_uno.table.commands import Choose, Command, Reopen
from pear_uno.table.log.history import short_key
from pear_uno.table.log.state import Options
from pear_uno.table.saves import store
from pear_uno.table.saves.file import delete_save
from pear_uno.table.saves.saved_game import SavedGame, read_save
from pear_uno.table.updates import HostChoice, RoomStatus
from pear_uno.text import clean_name

LOOK_NEAR = 0.4  # How long a host listens before it opens a table: for one on this machine or LAN,
LOOK_FAR = 3.0  # and for its own going on far away.
NAMESAKE_WAIT = 0.25  # After the first far host is heard, for others and for a near one.
VERSION_WAIT = 4.0  # After a peer of another version is heard, for a host of ours.
REDIAL = 1.0
WELCOME_WAIT = 20.0  # A host that takes links for so long and lets nobody in is reported.
MAX_CHOICES = 9


class TableSearch(Role):
    def __init__(self, context: Context) -> None:
        self._context = context
        self._roster, self._changed = context.roster, context.roster.changed
        self._maker = ReplicaMaker(context.plan, context.identity, context.presenter)
        self._copies: dict[bytes, Path] = {}  # Our saves of this room's tables, the latest first.
        self._asking: SavedGame | None = None
        self._carry_on: bool | None = None
        self._choices: tuple[HostChoice, ...] = ()
        self._chosen: PeerId | None = None
        self._calling_since: float | None = None
        self._obstacle: Obstacle | None = None

    async def run(self) -> NextEvent:
        self._copies = store.room_tables(self._context.me, self._warn_of_damage)
        self._changed.notify()
        if (options := self._context.plan.hosting) and (event := await self._host(options)):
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
        return replace(status, obstacle=obstacle, has_played_here=bool(self._copies))

    # What is announced

    def _live_tables(self) -> dict[PeerId, About]:
        """Each host, and each peer that waits for a host at a table of ours."""
        return {
            peer: about
            for peer, about in self._roster.others.items()
            if about.role == "host" or (about.role == "electing" and self._is_ours(about))
        }

    def _is_ours(self, about: About) -> bool:
        return about.table in self._copies or short_key(self._context.me) in about.people

    # Hosting

    async def _host(self, options: Options) -> NextEvent | None:
        """None if a table of ours is being played at, so that we should join it instead."""
        plan = self._context.plan

        def ours_is_live() -> bool:
            return plan.reopen != "never" and any(map(self._is_ours, self._live_tables().values()))

        reaches_far = plan.network.dht or plan.network.relays
        with trio.move_on_after(LOOK_FAR if self._copies and reaches_far else LOOK_NEAR):
            await self._changed.until(ours_is_live)
        saved = None if ours_is_live() else self._table_to_carry_on()
        if saved and plan.reopen == "ask":
            self._fail_if_hosted_nearby()
            self._asking = saved
            self._changed.notify()
            await self._changed.until(lambda: self._carry_on is not None or ours_is_live())
            self._asking = None
        if ours_is_live() and self._carry_on is not False:
            return None
        self._fail_if_hosted_nearby()
        if saved and self._carry_on is not False:
            replica = self._maker.reopened(saved)
            replica.opener = True
            return partial(self._context.chart.find_table, replica=replica)
        anew = plan.reopen == "never" or self._carry_on is False
        replica = self._maker.new(options, self._id_for_new_table(anew))
        replica.yields_to_old_tables = not anew
        return partial(self._context.chart.open_table, replica=replica)

    def _table_to_carry_on(self) -> SavedGame | None:
        reopen, me = self._context.plan.reopen, self._context.me
        # A watcher has a copy too, but has no seat to host it from.
        sat_at = (saved for saved in self._saved_tables() if saved.state.person(me))
        if reopen == "after_crash":
            last = next(sat_at, None)
            return last if last and last.state.hand and not last.peer.quit else None
        last = next((saved for saved in sat_at if saved.state.hand), None)
        wanted = last and (reopen == "always" or (reopen == "ask" and last.unfinished))
        return last if wanted else None

    def _id_for_new_table(self, anew: bool) -> bytes:
        """If we last saw a lobby, the others may have played on. With its id, they can tell us."""
        last = next(self._saved_tables(), None)
        if last is None or last.state.hand:
            return secrets.token_bytes(8)
        delete_save(last.path)  # It holds no hand.
        left_for_good = last.peer.quit and self._context.plan.reopen == "after_crash"
        return secrets.token_bytes(8) if anew or left_for_good else last.began.table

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
            if not self._preferred():
                await trio.sleep(NAMESAKE_WAIT)
            while (peer := self._pick()) is None and self._choices:
                await self._changed.wait()
            if peer is None:
                continue
            if self._calling_since is None:
                self._calling_since = trio.current_time()
            self._changed.notify()
            gone = partial(self._until_gone, peer)
            if event := await first_of(partial(self._go_to, peer), gone):
                return event
            if peer not in self._live_tables():
                self._calling_since = self._obstacle = None
            self._changed.notify()

    async def _until_gone(self, peer: PeerId) -> None:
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

    async def _go_to(self, peer: PeerId) -> NextEvent | None:
        chart, about = self._context.chart, self._roster.others.get(peer)
        if about is None:
            return None
        self._roster.choose(peer)
        try:
            if about.table in self._copies and (saved := self._read(self._copies[about.table])):
                return partial(chart.find_table, replica=self._maker.reopened(saved))
            if about.role == "host":
                return await HostCall(self._context, peer, None).knock()
            if entries := await fetch_log(self._roster, peer, about.table, None):
                return partial(chart.find_table, replica=self._maker.copied(about.table, entries))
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

    async def _fail_on_other_version(self) -> NoReturn:
        def only_others() -> bool:
            return self._roster.other_version and not self._live_tables()

        while True:
            await self._changed.until(only_others)
            with trio.move_on_after(VERSION_WAIT):
                await self._changed.until(lambda: not only_others())
                continue
            raise Failure(reasons.OtherVersion(self._context.plan.room))

    # Our saves

    def _saved_tables(self) -> Iterator[SavedGame]:
        return filter(None, map(self._read, list(self._copies.values())))

    def _read(self, path: Path) -> SavedGame | None:
        """A bad save must not lock anyone out of the room."""
        try:
            return read_save(path)
        except Failure as failure:
            self._warn_of_damage(failure)
            self._copies = {table: other for table, other in self._copies.items() if other != path}
            return None

    def _warn_of_damage(self, failure: Failure) -> None:
        self._context.presenter.warn(failure.reason)
