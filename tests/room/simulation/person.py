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


class Player:
    """Someone on a phone has nothing more than this."""

    def __init__(self, evening, name):
        self.name = name
        self.terminals = []  # One for each run of the program.
        self.forgotten = 0  # So many of those runs ended with a disk that lost what was synced.
        self._evening, self._rng = evening, evening.rng

    @property
    def terminal(self):
        return self.terminals[-1]

    def sit_at(self, terminal):
        self.terminals.append(terminal)
        terminal.autoplay(self._choose)

    def try_again(self):
        """After a move that was refused."""
        self.terminal.autoplay(self._choose)

    def _choose(self, view):
        if self in self._evening.thinking:
            return None
        others = [move for move in view.legal if not is_turn_action(move) or view.turn != view.seat]
        if others and self._rng.random() < 0.5:
            return self._rng.choice(others)
        if view.turn == view.seat and view.legal and self._rng.random() < 0.1:
            return self._rng.choice(view.legal)
        return simple_move(view)


class Person(Player):
    def __init__(self, evening, name, home):
        super().__init__(evening, name)
        self.home = home
        self.program = self.backup = None
        self.phones = []
        self.pairs_asked_for = []
        self.around = lambda open_swarm: open_swarm

    @property
    def running(self):
        return self.program in self._evening.timeline.programs

    def start(self, hosts, reopen="always", table=None):
        evening = self._evening
        options = evening.options if hosts else None
        plan = RoomPlan("aleph", self.name, LAN, "", options, evening.bots, reopen, table=table)
        self.program = evening.timeline.start(partial(self._play, plan), str(self.home))

    def send(self, command):
        self.program.call(partial(self.terminal.send, command))

    async def quit(self):
        self.send(Quit())
        while self.running:
            await trio.sleep(0.1)

    async def kill(self, files=None):
        """Leaves the home as it is now, or as `files` has it."""
        files = self.files() if files is None else files
        self.program.kill()
        while self.running:
            await trio.sleep(0.001)
        self.restore(files)

    def files(self):
        paths = sorted(path for path in self.home.rglob("*") if path.is_file())
        return {path: path.read_bytes() for path in paths}

    def restore(self, files):
        """Their dates are all in a muddle afterwards, as after a copy."""
        now = self.files()
        for path in now.keys() - files.keys():
            path.unlink()
        for path, data in files.items():
            if now.get(path) != data:
                path.write_bytes(data)
            os.utime(path, (0, self._rng.randrange(2**30)))

    def forget(self):
        for player in self, *self.phones:
            player.forgotten = len(player.terminals)

    async def _play(self, plan):
        evening = self._evening
        address = f"10.0.0.{evening.people.index(self) + 1}"
        machine = Machine(evening.lan, self.name, address, self.program)
        room = Room(plan, KEY, self.around(partial(evening.open_swarm, machine)))
        async with trio.open_nursery() as nursery:
            self.sit_at(Terminal(nursery, room))
            self.terminal.on_scene = lambda scene: evening.on_scene(scene)
            for phone in self.phones:
                phone.sit_at(Terminal(nursery, room.seat(phone.name.encode(), phone.name)))
            nursery.start_soon(self._attend, self.terminal)
            await self.terminal.done.wait()
            nursery.cancel_scope.cancel()

    async def _attend(self, terminal):
        """What people do now and then: deal, answer the question, or try a refused move again."""
        evening, rng = self._evening, self._rng
        while True:
            await trio.sleep(1)
            scene = terminal.scene
            if terminal.status and terminal.status.missing:
                if evening.may_carry_on and (self in evening.eager or rng.random() < 0.1):
                    evening.counts["carried on"] += 1
                    terminal.send(CarryOn())
            elif scene:
                for player in self, *self.phones:
                    player.try_again()
                for name in scene.knocking:
                    terminal.send(Admit(name))
                if scene.state.hand < evening.eager.get(
                    self, evening.last_deal
                ) and evening.may_deal(scene):
                    self._deal_or_meddle(terminal, scene)

    def _deal_or_meddle(self, terminal, scene):
        rng, state = self._rng, scene.state
        if not state.gathering and rng.random() < 0.1:
            terminal.send(rng.choice([*MEDDLING, Cover(rng.choice(state.names))]))
        elif scene.in_charge:
            if scene.phase == "lobby" and scene.unfinished_hand != "same_cards":
                self._fill_seats(terminal, scene)
            terminal.send(Deal())

    def _fill_seats(self, terminal, scene):
        """With a bot more or fewer if the number is wrong, and now and then in new pairs."""
        state, seats = scene.state, len(scene.players) - len(scene.absent)
        bots = [player.name for player in state.players if player.level]
        if seats not in state.options.rules.player_counts:
            terminal.send(Remove(bots[-1]) if bots and seats > 4 else AddBot())
        elif state.options.rules.teams and not state.gathering and self._rng.random() < 0.1:
            self.pairs_asked_for.append(self._rng.sample(state.names, 2))
            terminal.send(Pair(*self.pairs_asked_for[-1]))
