"""One person: their home folder, the program that they run, and all that it ever showed them."""

import os
from functools import partial

import trio

from pear_uno.fsm.moves import is_turn_action
from pear_uno.room.session import Room
from pear_uno.table.commands import (
    AddBot,
    Admit,
    Back,
    CarryOn,
    Cover,
    Deal,
    Pair,
    Quit,
    Regroup,
    Remove,
    SetTimer,
)
from pear_uno.table.plans import RoomPlan
from tests.room.simulation.lan import Machine
from tests.room.world import KEY, LAN
from tests.table.terminals import Terminal, simple_move

MEDDLING = (Back(), Regroup(), SetTimer(5), SetTimer(None))


class Person:
    def __init__(self, evening, name, home):
        self.name, self.home = name, home
        self.program = None
        self.terminals = []  # One for each run of the program.
        self.pairs_asked_for = []
        self.forgotten = 0  # So many of those runs ended with a disk that lost what was synced.
        self._evening, self._rng = evening, evening.rng

    @property
    def terminal(self):
        return self.terminals[-1]

    @property
    def running(self):
        return self.program in self._evening.timeline.programs

    def start(self, hosts):
        self.program = self._evening.timeline.start(partial(self._play, hosts), str(self.home))

    async def quit(self):
        self.program.call(partial(self.terminal.send, Quit()))
        while self.running:
            await trio.sleep(0.1)

    async def kill(self, files=None):
        """Leaves the home as it is now, or as `files` has it."""
        files = self.files() if files is None else files
        self.program.kill()
        while self.running:
            await trio.sleep(0.001)
        for path, (data, _) in self.files().items():
            if path not in files:
                path.unlink()
            elif data != files[path][0]:
                path.write_bytes(files[path][0])
        for path, (data, changed) in files.items():
            if not path.exists():
                path.write_bytes(data)
            os.utime(path, ns=(changed, changed))

    def files(self):
        paths = sorted(path for path in self.home.rglob("*") if path.is_file())
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}

    async def _play(self, hosts):
        evening = self._evening
        address = f"10.0.0.{evening.people.index(self) + 1}"
        machine = Machine(evening.lan, self.name, address, self.program)
        options = evening.options if hosts else None
        plan = RoomPlan("aleph", self.name, LAN, "", options, evening.bots, "always")
        async with trio.open_nursery() as nursery:
            terminal = Terminal(nursery, Room(plan, KEY, partial(evening.open_swarm, machine)))
            terminal.on_scene = lambda scene: evening.on_scene(scene)
            self.terminals.append(terminal)
            terminal.autoplay(self._choose)
            nursery.start_soon(self._attend, terminal)
            await terminal.done.wait()
            nursery.cancel_scope.cancel()

    def _choose(self, view):
        others = [move for move in view.legal if not is_turn_action(move) or view.turn != view.seat]
        if others and self._rng.random() < 0.5:
            return self._rng.choice(others)
        if view.turn == view.seat and view.legal and self._rng.random() < 0.1:
            return self._rng.choice(view.legal)
        return simple_move(view)

    async def _attend(self, terminal):
        """What people do now and then: deal, answer the question, or try a refused move again."""
        evening, rng = self._evening, self._rng
        while True:
            await trio.sleep(1)
            scene = terminal.scene
            if terminal.status and terminal.status.missing:
                if evening.may_carry_on and rng.random() < 0.1:
                    evening.counts["carried on"] += 1
                    terminal.send(CarryOn())
            elif scene:
                terminal.autoplay(self._choose)
                for name in scene.knocking:
                    terminal.send(Admit(name))
                everyone = sum(bool(player.key) for player in scene.players) == len(evening.people)
                dealing = scene.state.hand < evening.last_deal
                if dealing and rng.random() < 0.1:
                    terminal.send(rng.choice([*MEDDLING, Cover(rng.choice(scene.state.names))]))
                elif dealing and scene.in_charge and (everyone or scene.state.hand):
                    if scene.state.options.rules.teams and scene.phase == "lobby":
                        self._make_pairs(terminal, scene.state)
                    terminal.send(Deal())

    def _make_pairs(self, terminal, state):
        """With a bot more or fewer if the number is wrong, and now and then in a new way."""
        bots = [player.name for player in state.players if player.level]
        if not state.can_deal:
            terminal.send(Remove(bots[-1]) if bots and len(state.players) > 4 else AddBot())
        elif self._rng.random() < 0.1:
            self.pairs_asked_for.append(self._rng.sample(state.names, 2))
            terminal.send(Pair(*self.pairs_asked_for[-1]))
