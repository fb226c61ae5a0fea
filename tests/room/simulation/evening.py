"""An evening in one room, with every fault that the room promises to survive, from one seed.

The programs and their files are the real ones, and with `real_swarm` so are their packets.
"""

import os
import time
from collections import Counter
from pathlib import Path
from random import Random
from unittest import mock

import trio

from pear_uno.fsm.rules import HOUSE_RULES, RULES_NAMES, make_rules
from pear_uno.swarm.swarm import open_swarm_on
from pear_uno.table.commands import EndEvening
from pear_uno.table.log.state import Options
from pear_uno.table.updates import Ended
from tests.room.simulation import promises
from tests.room.simulation.lan import Lan
from tests.room.simulation.liar import Liar
from tests.room.simulation.person import Person, Player
from tests.room.simulation.quick_swarm import open_quick_swarm
from tests.room.simulation.timeline import Timeline
from tests.room.world import NAMES, seeded
from tests.virtual_time import threads_inline

ONE_TABLE_WITHIN = 20
NEW_HOST_WITHIN = 12
LOBBY_WITHIN = 2
RECOVERS_FROM_LIES_WITHIN = 120  # A peer that sent junk is ignored for 30 s at a time.
LENGTHS = (0, 2, 7, 12, 25, 50, 120)


def run_evening(seed, hands, real_swarm, house=(), liar=False):
    """Gives counts of what happened. A broken promise is an AssertionError.

    The seed picks house rules to go with those in `house`.
    """
    evening = Evening(seed, hands, real_swarm, house, liar)
    with (
        seeded(seed),
        threads_inline(seconds=0.005),
        mock.patch.object(time, "time", lambda: 2e9 + evening.timeline.now),
        mock.patch.object(time, "time_ns", lambda: int(time.time() * 1e9)),
        mock.patch.object(os, "fsync", evening.note_sync),
        mock.patch.dict(os.environ),
    ):
        try:
            evening.timeline.run(evening.run)
        except BaseException as error:
            error.add_note(evening.describe())
            raise
    return evening.counts


class Evening:
    def __init__(self, seed, hands, real_swarm, wanted, has_liar):
        self.open_swarm = open_swarm_on if real_swarm else open_quick_swarm
        self.rng = rng = Random(seed)
        self.timeline = Timeline()
        self.counts = Counter()
        self.last_deal = 0  # The host deals until this many hands have been dealt.
        self.may_carry_on = False
        self.eager = {}  # People who carry on at once, and how far they deal.
        self.thinking = set()  # People who do not move for now.
        self.on_scene = lambda _: None
        self._hands, self._full_size = hands, seed % 5 == 0
        self._story, self._searches, self._synced = [], [], {}
        # With no branches and honest disks, the promises have no exceptions at all.
        self._strict = rng.random() < 0.4 and not has_liar
        delay = (0.002, rng.choice([0.01, 0.01, 0.1, 0.3]))
        self.lan = Lan(rng, rng.choice([0, 0, 0.05, 0.15]), rng.choice([0, 0.1]), delay)
        homes = Path(os.environ["PEAR_UNO_HOME"])
        names = NAMES[: rng.randint(3 if has_liar else 2, 6)]
        self.people = [Person(self, name, homes / name) for name in names]
        self._here = self.people  # Those who have come this evening.
        for number in range(rng.choice([0, 0, 0, 1, 2])):
            rng.choice(self.people).phones.append(Player(self, f"phone {number}"))
        self._liar = Liar(rng, self.counts) if has_liar else None
        self._cheat = rng.choice(self.people) if has_liar else None
        if has_liar:
            self._cheat.around = self._liar.around
        seats = len(_with_phones(self.people))
        name = rng.choice(
            [
                name
                for name in RULES_NAMES
                if make_rules(name).max_players >= seats + 1 or seats <= 4
            ]
        )
        name = "classic" if wanted else name
        self.bots = rng.randint(0, max(4 - seats, 0))
        house = list(wanted)
        for rule in (
            rule for rule in HOUSE_RULES if rule != "draw-to-match" and rng.random() < 0.2
        ):
            if make_rules(name, house).availability(rule) == "available":
                house.append(rule)
        if "teams" in house:
            self.bots = max(4 - seats, seats % 2)
        rules = make_rules(name, house, None if self._full_size else rng.randint(1, 3))
        self.options = Options(
            rules, rng.choice([None, None, 10_000, 150]), fast=rng.random() < 0.7
        )

    def note_sync(self, descriptor):
        status = os.fstat(descriptor)
        self._synced[status.st_ino] = status.st_size

    def may_deal(self, scene):
        """People wait for those whom they expect, before the first deal of an evening."""
        if scene.state.hand and not scene.state.gathering:
            return True
        here = {who.name for who in scene.players if who.presence == "here"} | {*scene.watchers}
        return here >= {player.name for player in _with_phones(self._here)}

    async def run(self):
        for person in self.people:
            person.start(hosts=person.name == "ann")
        await self._settle(self.people, 60)
        if self.rng.random() < 0.4 and not self._liar:
            await self._trouble()
        while self._dealt() < self._hands:
            await self._play_a_while()
            self._search_folders()
            self.rng.choice(self.people).backup = None
            for person in self.people:
                person.backup = person.backup or person.files()
            await (self._tell_lies() if self._liar else self._trouble())
        await self._finish_the_hand()
        self._judge()
        if self.rng.random() < 0.3 and not self._liar:
            await self._start_anew_and_go_back()

    def _judge(self):
        people = [person for person in self.people if person is not self._cheat]
        players = _with_phones(people)
        promises.no_result_is_forged(players, self.people)
        promises.fewer_never_overrule_more(people)
        self.counts["results in kept branches"] = promises.nothing_scored_is_lost(
            people, branches_possible=not self._strict
        )
        if not self._liar:
            promises.no_card_is_lost(players)
            self.counts["deals that kept the pairs"] = promises.pairs_stay_pairs(people)
            self.counts += promises.no_honest_host_fails(players)
        if self._strict:
            promises.the_hand_goes_on(people)
            promises.no_folder_held_a_live_deck(people, self._searches)
            promises.nobody_who_has_sat_knocks(players)
        hands = len({promises.result_in(scene) for scene in promises.scenes(people)} - {None})
        self.counts["hands"] = self.counts[f"hands of {self.options.rules.name}"] = hands
        self.counts["hands of full size"] = hands if self._full_size else 0
        self.counts["hands with phones"] = hands if len(players) > len(people) else 0
        self.counts["hands with a liar"] = hands if self._liar else 0
        self.counts["folder searches"] = len(self._searches)

    def describe(self):
        lines = [f"strict {self._strict}, loss {self.lan.loss}, delay {self.lan.delay}"]
        lines += [*self._story[-14:], f"{self.timeline.now:.1f} s: the end"]
        for person in self.people:
            scene, status = person.terminal.scene, person.terminal.status
            lines.append(
                f"{person.name}: {person.terminal.failure or status.stage} {status.missing}"
                f" {'lies' if person is self._cheat else ''}"
            )
            if scene:
                seats = [(player.name, player.presence, player.score) for player in scene.players]
                lines.append(f"  hand {scene.state.hand} {scene.phase}, host {scene.host}, {seats}")
        return "\n".join(lines)

    async def _play_a_while(self):
        """Until some moment in the next hand or two: in its deal, its play, or at its scores."""
        rng = self.rng
        hand, moves = self._dealt() + rng.choice([1, 1, 2, 3]), rng.choice([-1, 0, 2, 5, 12, 1000])
        self.last_deal = hand + rng.choice([0, 0, 1, 2])

        def reached(scene):
            far_enough = scene.steps > moves or scene.phase in ("scoring", "lobby")
            return scene.state.hand > hand or (scene.state.hand == hand and far_enough)

        # Polling would cost more than the play itself, so each person's program wakes this one.
        woken, main = trio.Event(), self.timeline.current
        self.on_scene = lambda scene: reached(scene) and main.call(woken.set)
        deadline = trio.current_time() + 2000
        while not (woken.is_set() or any(reached(who.terminal.scene) for who in self._here)):
            assert not self.timeline.errors and trio.current_time() < deadline, "play has stopped"
            with trio.move_on_after(10):
                await woken.wait()
        self.on_scene = lambda _: None
        await trio.sleep(rng.uniform(0, 2 * self.lan.delay[1]))

    async def _finish_the_hand(self):
        self.last_deal = 0
        await self._until(self._at_rest, 2000, "the last hand does not end")

    # Faults

    async def _trouble(self):
        """One fault or several at once. Then all is mended, and the table must be one again."""
        rng, people = self.rng, self.people
        self.may_carry_on = not self._strict
        victims = rng.sample(people, rng.choice([1, 1, 1, 2, rng.randint(1, len(people))]))
        hosts = [person for person in people if person.terminal.scene.in_charge]
        kind = rng.choice(["host", "host", "some", "some", "split", "night", "night"])
        if not self._strict and len(people) > 2 and self._dealt() and rng.random() < 0.25:
            kind = "branch"
        is_only_split = kind == "branch" or (kind == "split" and len(victims) == 1)
        if kind == "branch":
            await self._play_apart()
        elif kind == "night":
            await self._stop_for_the_night()
            await self._meet_again()
        elif kind == "host" and hosts:
            await self._lose_the_host(hosts[0])
        else:
            async with trio.open_nursery() as nursery:
                if kind == "split":
                    nursery.start_soon(self._split)
                # Somebody stays, since `join` opens no table. A night covers the other case.
                for victim in victims[1 if kind == "split" else 0 : len(people) - 1]:
                    nursery.start_soon(self._stop_one, victim, rng.choice(LENGTHS))
        self.may_carry_on = False
        in_play = promises.largest_hand_in_play(people) if is_only_split else None
        await self._settle(people, ONE_TABLE_WITHIN)
        self.thinking = set()
        if in_play:
            promises.the_hand_was_not_displaced(people, *in_play)
            self.counts["hands in play that met a branch"] += 1

    async def _tell_lies(self):
        self._liar.rate = self.rng.choice([0.02, 0.1, 0.5])
        self._tell("times of lying", f"{self._cheat.name}, at a rate of {self._liar.rate}")
        self.last_deal += 1
        victim = self.rng.choice(self.people)
        await self._stop_one(victim, self.rng.choice([0, 12]), kinds=("kill", "quit"))
        await trio.sleep(self.rng.choice([5, 40]))
        self._liar.rate = 0
        # What it announced last may be a lie, and stays until its program is restarted.
        await self._cheat.kill()
        self._start(self._cheat, hosts=False)
        await self._settle(self.people, RECOVERS_FROM_LIES_WITHIN)

    async def _lose_the_host(self, host):
        others = [person for person in self.people if person is not host]
        seated = host.terminal.scene.state.peers
        async with trio.open_nursery() as nursery:
            await trio.sleep(3)  # For the last of those who came back to become a voter.
            await nursery.start(self._stop_one, host, 30)
            if len(seated) == len(self.people) > 2:
                clean = not self.lan.loss and self.lan.delay[1] < 0.2
                await self._settle(others, NEW_HOST_WITHIN if clean else ONE_TABLE_WITHIN + 8)
                self.counts["hosts replaced in time"] += 1

    async def _split(self):
        length = self.rng.choice(LENGTHS)
        self.lan.side = {person.name: self.rng.randrange(3) // 2 for person in self.people}
        self._tell("split", f"{self.lan.side} for {length} s")
        await trio.sleep(length)
        self.lan.side = {}

    async def _play_apart(self):
        """A few are cut off and carry on eagerly. The rest finish their hand, or sit and think."""
        rng, people = self.rng, self.people
        few = rng.sample(people, rng.randint(1, (len(people) - 1) // 2))
        self.lan.side = {person.name: person in few for person in people}
        self._tell("branches of a few", str([person.name for person in few]))
        self.eager, self.last_deal = dict.fromkeys(few, self._dealt() + 3), 0
        self.thinking = {*people} - {*few} if rng.random() < 0.5 else set()
        await trio.sleep(90)
        self.lan.side, self.eager = {}, {}

    async def _stop_one(self, person, length, kinds=None, task_status=trio.TASK_STATUS_IGNORED):
        await trio.sleep(self.rng.choice([0, 0, 0.05, 3, 9]))
        if self.rng.random() < 0.4:
            clock_moves = self.rng.random() < 0.5
            self._tell("freeze" if clock_moves else "sleep", f"{person.name} for {length} s")
            person.program.freeze()
            self.lan.asleep |= set() if clock_moves else {person.name}
            task_status.started()
            await trio.sleep(length)
            self.lan.asleep -= {person.name}
            person.program.thaw(clock_moves)
        else:
            await self._stop(person, kinds)
            task_status.started()
            await trio.sleep(length)
            self._start(person, hosts=person.name == "ann")

    async def _stop(self, person, kinds=None):
        bad_disks = () if self._strict else ("full disk", "lost tail")
        kind, files = (
            self.rng.choice(kinds or ("kill", "quit", "power cut", *bad_disks)),
            person.files(),
        )
        if kind == "full disk":
            await trio.sleep(self.rng.choice([1, 5, 20]))
        self._tell(kind, person.name)
        if kind == "quit":
            await person.quit()
            return
        for path, data in files.items():
            if path.suffix == ".jsonl" and kind in ("power cut", "lost tail") and path.exists():
                synced = self._synced.get(path.stat().st_ino, 0)
                least = synced if kind == "power cut" else max(len(data) - 3000, 0)
                files[path] = data[: self.rng.randint(min(least, len(data)), len(data))]
        if kind in bad_disks:
            person.forget()
        await person.kill(files)

    # Nights

    async def _stop_for_the_night(self):
        """The host ends the evening, or everyone stops in any order."""
        rng, hosts = self.rng, [who for who in self.people if who.terminal.scene.in_charge]
        if hosts and rng.random() < 0.4:
            self._tell("evenings ended by the host", hosts[0].name)
            hosts[0].send(EndEvening())
            await self._until(lambda: not any(who.running for who in self.people), 15, "the end")
            for player in _with_phones(self.people):
                assert isinstance(player.terminal.updates[-1], Ended), player.name
        else:
            self._tell("evenings that people left", "")
            for person in rng.sample(self.people, len(self.people)):
                await self._stop(person)
                await trio.sleep(rng.choice([0, 0.1, 2, 15]))
        await trio.sleep(3600)

    async def _meet_again(self):
        """Any of them opens the table. Some may stay away for a few hands, or have lost files."""
        rng, people = self.rng, self.people
        able = [who for who in people if self._has_played(who) and not who.forgotten]
        opener = rng.choice(able or [who for who in people if self._has_played(who)] or people)
        guests = rng.sample([who for who in people if who is not opener], len(people) - 1)
        if not self._strict and len(able) == len(people) and rng.random() < 0.4:
            self._spoil_files(rng.choice([opener, opener, *guests]))
        late = []
        if not self._strict and opener in able and not opener.forgotten and rng.random() < 0.6:
            late = guests[rng.randrange(len(guests)) :]
        self._here = [who for who in people if who not in late]
        self.may_carry_on, self.last_deal = False, self.last_deal if rng.random() < 0.5 else 0
        early = rng.randint(0, len(self._here) - 1)
        for person in guests[:early]:
            self._start(person, hosts=False)
        for person in opener, *guests[early : len(self._here) - 1]:
            self._start(person, hosts=person is opener)
            await trio.sleep(0.01)
            within = LOBBY_WITHIN if person is opener and not early else ONE_TABLE_WITHIN
            await self._until(lambda who=person: promises.is_at_the_table(who), within, "promise 6")
            await trio.sleep(rng.choice([0, 0.1, 2, 25]))
        if late:
            self._tell("evenings that some missed", str([who.name for who in late]))
            await self._settle(self._here, ONE_TABLE_WITHIN)
            await self._play_a_while()
            self._here = people
            for person in late:
                self._start(person, hosts=False)

    def _spoil_files(self, person):
        if person.backup and self.rng.random() < 0.6:
            self._tell("backups restored", person.name)
            person.restore(person.backup)
        else:
            self._tell("saves ruined", person.name)
            files = person.files().items()
            person.restore(
                {path: data[:200] if path.suffix == ".jsonl" else data for path, data in files}
            )
        person.forget()

    async def _start_anew_and_go_back(self):
        """A new table loses nothing: on a later evening the old one is there, with its totals."""
        people, old = self.people, self.people[0].terminal.scene.state
        hosts = [person for person in people if self._has_played(person)]
        for reopen, table in ("never", None), ("always", old.room.id):
            self._tell("tables started anew" if reopen == "never" else "older tables reopened", "")
            for person in people:
                await person.quit()
            await trio.sleep(3600)
            host = self.rng.choice(hosts)
            for person in people:
                person.start(person is host, reopen, table if person is host else None)
            await self._settle(people, 2 * ONE_TABLE_WITHIN)
            state = host.terminal.scene.state
            assert state.sheet == (old.sheet if table else ()), "promise 6: the wrong table"
            if table is None:
                await self._play_a_while()
                await self._finish_the_hand()

    def _has_played(self, person):
        dealt = (
            scene for scene in promises.scenes([person]) if scene.view and scene.seat is not None
        )
        return any(scene.state.sheet for scene in dealt)

    def _start(self, person, hosts):
        self._story.append(f"{self.timeline.now:.1f} s: {person.name} starts, hosts: {hosts}")
        person.start(hosts)

    def _tell(self, kind, details):
        self.counts[kind] += 1
        self._story.append(f"{self.timeline.now:.1f} s: {kind} {details}")

    # Watching

    async def _settle(self, people, within):
        await trio.sleep(0.5)
        await self._until(lambda: self._at_one_table(people), within - 0.5, "promise 2")

    def _at_one_table(self, people):
        for person in people:
            assert not person.terminal.failure, person.terminal.failure
        return promises.at_one_table(_with_phones(people))

    async def _until(self, condition, within, what):
        deadline = trio.current_time() + within
        while not condition():
            assert not self.timeline.errors
            assert trio.current_time() < deadline, what
            await trio.sleep(0.25)

    def _dealt(self):
        scenes = [person.terminal.scene for person in self._here]
        return max(scene.state.hand for scene in scenes)

    def _at_rest(self):
        scenes = [person.terminal.scene for person in self.people]
        between_hands = scenes[0].phase in ("lobby", "scoring")
        return between_hands and len({(scene.seq, scene.players) for scene in scenes}) == 1

    def _search_folders(self):
        """Only where nobody can have played alone: one person's table stores its key whole."""
        scenes = [person.terminal.scene for person in self.people]
        hands = {(scene.state.hand, scene.phase in ("turn", "penalty_stack")) for scene in scenes}
        is_everyone_seated = all(scene.seat is not None for scene in scenes)
        if self._strict and hands == {(scenes[0].state.hand, True)} and is_everyone_seated:
            self._searches.append((scenes[0], promises.secrets_in_folders(self.people)))


def _with_phones(people):
    return [player for person in people for player in (person, *person.phones)]
