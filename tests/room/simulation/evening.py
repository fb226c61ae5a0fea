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

from pear_uno.fsm.rules import HOUSE_RULES, make_rules
from pear_uno.swarm.swarm import open_swarm_on
from pear_uno.table.log.state import Options
from pear_uno.table.updates import Scene
from tests.room.simulation import promises
from tests.room.simulation.lan import Lan
from tests.room.simulation.person import Person
from tests.room.simulation.quick_swarm import open_quick_swarm
from tests.room.simulation.timeline import Timeline
from tests.room.world import NAMES, seeded
from tests.virtual_time import threads_inline

ONE_TABLE_WITHIN = 20
NEW_HOST_WITHIN = 12
LENGTHS = (0, 2, 7, 12, 25, 50, 120)


def run_evening(seed, hands, real_swarm, house=()):
    """Gives counts of what happened. A broken promise is an AssertionError.

    The seed picks house rules to go with those in `house`.
    """
    evening = Evening(seed, hands, real_swarm, house)
    with (
        seeded(seed),
        threads_inline(seconds=0.005),
        mock.patch.object(time, "time", lambda: 2e9 + evening.timeline.now),
        mock.patch.object(os, "fsync", evening.note_sync),
        mock.patch.dict(os.environ),
    ):
        try:
            evening.timeline.run(evening.run)
            evening.judge()
        except BaseException as error:
            error.add_note(evening.describe())
            raise
    return evening.counts


class Evening:
    def __init__(self, seed, hands, real_swarm, wanted):
        self.open_swarm = open_swarm_on if real_swarm else open_quick_swarm
        self.rng = rng = Random(seed)
        self.timeline = Timeline()
        self.counts = Counter()
        self.last_deal = 0  # The host deals until this many hands have been dealt.
        self.may_carry_on = False
        self.on_scene = lambda _: None
        self._hands, self._full_size = hands, seed % 5 == 0
        self._story, self._searches, self._synced = [], [], {}
        # With no branches and honest disks, the promises have no exceptions at all.
        self._strict = rng.random() < 0.5
        delay = (0.002, rng.choice([0.01, 0.01, 0.1, 0.3]))
        self.lan = Lan(rng, rng.choice([0, 0, 0.05, 0.15]), rng.choice([0, 0.1]), delay)
        homes = Path(os.environ["PEAR_UNO_HOME"])
        self.people = [Person(self, name, homes / name) for name in NAMES[: rng.randint(2, 6)]]
        name = rng.choice(["pear", "classic"]) if len(self.people) <= 4 else "classic"
        self.bots = rng.randint(0, max(4 - len(self.people), 0))
        house = [rule for rule in HOUSE_RULES if rng.random() < 0.2 and rule != "draw-to-match"]
        house += wanted
        if "teams" in house:
            self.bots = max(4 - len(self.people), len(self.people) % 2)
        rules = make_rules(name, house, None if self._full_size else rng.randint(1, 3))
        self.options = Options(
            rules, rng.choice([None, None, 10_000, 150]), fast=rng.random() < 0.7
        )

    def note_sync(self, descriptor):
        status = os.fstat(descriptor)
        self._synced[status.st_ino] = status.st_size

    async def run(self):
        for person in self.people:
            person.start(hosts=person.name == "ann")
        await self._settle(self.people, 60)
        if self.rng.random() < 0.4:
            await self._trouble()
        while self._dealt() < self._hands:
            await self._play_a_while()
            self._search_folders()
            await self._trouble()
        self.last_deal = 0
        await self._until(self._at_rest, 3000, "the last hand does not end")

    def judge(self):
        people = self.people
        promises.no_card_is_lost(people)
        self.counts["deals that kept the pairs"] = promises.pairs_stay_pairs(people)
        self.counts += promises.no_honest_host_fails(people)
        promises.no_folder_held_a_live_deck(people, self._searches)
        self.counts["results in kept branches"] = promises.nothing_scored_is_lost(
            people, branches_possible=not self._strict
        )
        if self._strict:
            promises.the_hand_goes_on(people)
        results = {promises.result_in(scene) for scene, _, _ in promises.shown(people, Scene)}
        self.counts["hands"] = len(results - {None})
        self.counts["hands of full size"] = self.counts["hands"] * self._full_size
        self.counts["folder searches"] = len(self._searches)

    def describe(self):
        lines = [f"strict {self._strict}, loss {self.lan.loss}, delay {self.lan.delay}"]
        lines += [*self._story[-8:], f"{self.timeline.now:.1f} s: the end"]
        for person in self.people:
            scene, status = person.terminal.scene, person.terminal.status
            lines.append(
                f"{person.name}: {person.terminal.failure or status.stage} {status.missing}"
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
        deadline = trio.current_time() + 5000
        while not (woken.is_set() or any(reached(who.terminal.scene) for who in self.people)):
            assert not self.timeline.errors and trio.current_time() < deadline, "play has stopped"
            with trio.move_on_after(10):
                await woken.wait()
        self.on_scene = lambda _: None
        await trio.sleep(rng.uniform(0, 2 * self.lan.delay[1]))

    # Faults

    async def _trouble(self):
        """One fault or several at once. Then all is mended, and the table must be one again."""
        rng, people = self.rng, self.people
        self.may_carry_on = not self._strict
        victims = rng.sample(people, rng.choice([1, 1, 1, 2, rng.randint(1, len(people))]))
        hosts = [person for person in people if person.terminal.scene.in_charge]
        kind = rng.choice(["host", "host", "some", "some", "split", "night"])
        if kind == "night":
            await self._stop_for_the_night()
        elif kind == "host" and hosts:
            await self._lose_the_host(hosts[0])
        else:
            async with trio.open_nursery() as nursery:
                if kind == "split":
                    nursery.start_soon(self._split)
                # Somebody stays, since `join` opens no table. A night covers the other case.
                for victim in victims[kind == "split" : len(people) - 1]:
                    nursery.start_soon(self._stop_one, victim, rng.choice(LENGTHS))
        self.may_carry_on = False
        await self._settle(people, ONE_TABLE_WITHIN)

    async def _lose_the_host(self, host):
        others = [person for person in self.people if person is not host]
        seated = [player for player in host.terminal.scene.players if player.key]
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

    async def _stop_one(self, person, length, task_status=trio.TASK_STATUS_IGNORED):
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
            await self._stop(person)
            task_status.started()
            await trio.sleep(length)
            self._start(person, hosts=person.name == "ann")

    async def _stop(self, person):
        kinds = ["kill", "quit", "power cut"] + ["full disk", "lost tail"] * (not self._strict)
        kind, files = self.rng.choice(kinds), person.files()
        if kind == "full disk":
            await trio.sleep(self.rng.choice([1, 5, 20]))
        self._tell(kind, person.name)
        if kind == "quit":
            await person.quit()
            return
        for path, (data, changed) in files.items():
            if path.suffix == ".jsonl" and kind in ("power cut", "lost tail"):
                synced = self._synced.get(path.stat().st_ino, 0)
                least = synced if kind == "power cut" else max(len(data) - 3000, 0)
                files[path] = data[: self.rng.randint(min(least, len(data)), len(data))], changed
        if kind in ("full disk", "lost tail"):
            person.forgotten = len(person.terminals)
        await person.kill(files)

    async def _stop_for_the_night(self):
        """Everyone stops, in any order. They come back in another, and any of them may host."""
        rng = self.rng
        self._tell("night", "")
        players = [
            p
            for p in self.people
            if p.terminal.scene.seat is not None and p.terminal.scene.state.hand
        ]
        for person in rng.sample(self.people, len(self.people)):
            await self._stop(person)
            await trio.sleep(rng.choice([0, 0.1, 2, 15]))
        await trio.sleep(3600)
        able = [person for person in players if not person.forgotten]
        opener = rng.choice(able or players or self.people)
        for person in rng.sample(self.people, len(self.people)):
            self._start(person, hosts=person is opener)
            await trio.sleep(rng.choice([0, 0.1, 2, 25]))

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
        return promises.at_one_table(people)

    async def _until(self, condition, within, what):
        deadline = trio.current_time() + within
        while not condition():
            assert not self.timeline.errors
            assert trio.current_time() < deadline, what
            await trio.sleep(0.25)

    def _dealt(self):
        scenes = [person.terminal.scene for person in self.people]
        return max(scene.state.hand for scene in scenes)

    def _at_rest(self):
        scenes = [person.terminal.scene for person in self.people]
        between_hands = scenes[0].phase in ("lobby", "scoring")
        return between_hands and len({(scene.seq, scene.players) for scene in scenes}) == 1

    def _search_folders(self):
        """Only where nobody can have played alone: one person's table stores its key whole."""
        scenes = [person.terminal.scene for person in self.people]
        hands = {(scene.state.hand, scene.phase in ("turn", "penalty_stack")) for scene in scenes}
        if self._strict and hands == {(scenes[0].state.hand, True)} and all(s.mine for s in scenes):
            self._searches.append((scenes[0], promises.secrets_in_folders(self.people)))
