"""An evening of real rooms on a bad network, with crashes, quits and splits, all from one seed."""

import re
from collections import Counter
from random import Random
from unittest import mock

import msgspec
import trio
import trio.testing

from pear_uno.fsm.moves import is_turn_action
from pear_uno.fsm.rules import HOUSE_RULES, make_rules
from pear_uno.table.commands import Admit, Back, CarryOn, Cover, Deal, Regroup, SetTimer
from pear_uno.table.room import wire
from pear_uno.table.room.door import Visitor
from pear_uno.table.room.host import Host
from pear_uno.table.updates import Notice, Result, Revised, Scene
from tests.swarm.simnet import SimNet
from tests.table.room.world import NAMES, World, seeded
from tests.table.terminals import simple_move

CARD = re.compile(rb'"([RYGBW]\d\d?)"')
MEDDLING = (Back(), Regroup(), SetTimer(5), SetTimer(None))


def run_evening(seed, hands):
    """Gives counts of what happened."""
    evening = _Evening(seed, hands)
    with seeded(seed), mock.patch.object(Host, "show", evening.watch(Host.show)):
        trio.run(evening.run, clock=trio.testing.MockClock(autojump_threshold=0))
    return evening.counts


class _Evening:
    def __init__(self, seed, hands):
        self.seed, self.hands = seed, hands
        self.rng = Random(seed)
        self.counts = Counter()
        self.scored = set()
        self.everyone = []
        self.story = []
        self.calm = False

    async def run(self):
        rng = self.rng
        delay = (0.002, rng.choice([0.01, 0.1, 0.3]))
        net = SimNet(self.seed, rng.choice([0, 0.05, 0.15]), rng.choice([0, 0.1]), delay)
        house = [rule for rule in HOUSE_RULES if rng.random() < 0.2 and rule != "draw-to-match"]
        rules = make_rules(rng.choice(["pear", "classic"]), house, rng.randint(1, 3))
        self.names = NAMES[: rng.randint(2, 4)]
        async with trio.open_nursery() as nursery:
            bots = rng.randint(0, 4 - len(self.names))
            self.world = World(
                nursery, net, f"room {self.seed}", bots, rules, fast=rng.random() < 0.7
            )
            for name in self.names:
                self.enter(name)
            nursery.start_soon(self.attend)
            await self.until(lambda: self.scored)
            while len(self.scored) < self.hands:
                assert trio.current_time() < 600 * self.hands, self.describe()  # Every game ends.
                await trio.sleep(rng.expovariate(1 / 12))
                await self.fault()
            self.calm = True
            await self.until(self.agreed)
            self.check()
            nursery.cancel_scope.cancel()

    def enter(self, name):
        terminal = self.world.enter(name)
        terminal.autoplay(self.choose)
        self.everyone.append(terminal)

    def choose(self, view):
        others = [move for move in view.legal if not is_turn_action(move) or view.turn != view.seat]
        if others and self.rng.random() < 0.5:
            return self.rng.choice(others)
        if view.turn == view.seat and view.legal and self.rng.random() < 0.2:
            return self.rng.choice(view.legal)
        return simple_move(view)

    async def attend(self):
        """What people do now and then: deal, answer the question, or try a refused move again."""
        while True:
            await trio.sleep(1)
            for name, terminal in list(self.world.terminals.items()):
                scene = terminal.scene
                if terminal.failure:
                    assert "already hosted" in terminal.failure or "let you in" in terminal.failure
                    self.enter(name)
                elif terminal.status and terminal.status.missing:
                    if self.rng.random() < 0.03:
                        self.counts["carried on"] += 1
                        terminal.send(CarryOn())
                elif scene and not terminal.done.is_set():
                    terminal.autoplay(self.choose)
                    for guest in scene.knocking:
                        terminal.send(Admit(guest))
                    full = sum(bool(player.key) for player in scene.players) == len(self.names)
                    again = scene.phase == "scoring" and not self.calm
                    if not self.calm and self.rng.random() < 0.1:
                        terminal.send(
                            self.rng.choice([*MEDDLING, Cover(self.rng.choice(self.names))])
                        )
                    elif scene.in_charge and (again or (scene.phase == "lobby" and full)):
                        terminal.send(Deal())

    async def fault(self):
        rng, world = self.rng, self.world
        kind = rng.choice(["crash", "crash", "quit", "split"])
        self.counts[kind] += 1
        name, length = rng.choice(self.names), rng.choice([0, 2, 12, 25, 50])
        self.story.append(f"{trio.current_time():.0f} s: {kind} of {name} for {length} s")
        if kind == "split":
            side = set(rng.sample(self.names, rng.randint(1, len(self.names) - 1)))
            world.net.partition(side, set(self.names) - side)
            await trio.sleep(length)
            world.net.heal()
        else:
            await (world.crash(name) if kind == "crash" else world.terminals[name].quit())
            await trio.sleep(length)
            if not world.terminals[name].failure and world.terminals[name].done.is_set():
                self.enter(name)

    async def until(self, condition):
        deadline = trio.current_time() + 900
        while not condition():
            assert trio.current_time() < deadline, self.describe()
            await trio.sleep(1)

    def describe(self):
        lines = list(self.story[-6:])
        for name, terminal in self.world.terminals.items():
            scene, status = terminal.scene, terminal.status
            lines.append(f"{name}: {terminal.failure or status.stage} {status.missing}")
            if scene:
                room, seats = scene.state.room, [(p.name, p.presence) for p in scene.players]
                lines.append(
                    f"  {scene.phase} {room.id.hex()} term {room.term} {scene.host} {seats}"
                )
        return "\n".join(lines)

    def agreed(self):
        """Everyone is connected to one table, and sees the same finished hand."""
        terminals = self.world.terminals.values()
        if not all(t.scene and t.status.stage == "connected" and t.view for t in terminals):
            return False
        seen = {
            (t.scene.seq, t.scene.players, t.scene.state.room, t.view.outcome) for t in terminals
        }
        return len(seen) == 1 and seen.pop()[-1] is not None

    def check(self):
        public = {}
        for terminal in self.everyone:
            assert not terminal.all(Revised)
            assert not [notice for notice in terminal.all(Notice) if "host sent" in notice.text]
            for result in terminal.all(Result):
                assert result.audit != "failed", result
                self.counts[result.audit] += 1
            for scene in terminal.all(Scene):
                for view in scene.views:
                    total = sum(view.counts) + view.draw_pile + view.discard_pile
                    assert total == len(view.rules.deck)
                    key = scene.state.room, scene.state.hand, scene.seq
                    seen = view.counts, view.top, view.turn, view.pending, scene.players
                    assert public.setdefault(key, seen) == seen
        self.counts["hands"] = len(self.scored)
        self.counts["hosts"] = len({(room.id, room.term) for room, _, _ in public})

    def watch(self, show):
        """Holds every message of a host against the cards as they really lie."""

        def watched(host, now):
            game = host._table.game
            if game.hand:
                cards = sum(game.hand.hands, game.hand.draw_pile + game.hand.discards)
                assert sorted(cards) == sorted(game.hand.rules.deck)
            if game.phase == "scoring":
                self.scored.add(game.record.setup.seed)

            def send(visitor, message):
                if game.phase != "scoring":
                    _check_secrets(host, visitor.key, message)
                visitor.link.send(wire.encode(message))

            honest, Visitor.send = Visitor.send, send
            try:
                show(host, now)
            finally:
                Visitor.send = honest

        return watched


def _check_secrets(host, key, message):
    hand, shares = host._table.game.hand, host._dealer._shares
    known = set()
    if hand:
        seat = host._table.state.seat_of(key)
        known = {getattr(event, "card", None) for event in hand.events}
        known |= set(hand.hands[seat] if seat is not None else ())
        known |= set(hand.shown[seat].cards if seat in hand.shown else ())
    assert {card.decode() for card in CARD.findall(msgspec.json.encode(message))} <= known
    data = wire.encode(message)
    assert not shares or (shares.secret not in data and shares.seed not in data)
