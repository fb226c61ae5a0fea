"""Real rooms and the real swarm over a simulated network. Meant for a virtual clock."""

import secrets
from contextlib import contextmanager
from random import Random
from unittest import mock

import trio

from pear_uno.fsm.rules import make_rules
from pear_uno.home import home
from pear_uno.room.session import Room
from pear_uno.room.wire import VERSION
from pear_uno.swarm.keys import Identity, RoomKey
from pear_uno.swarm.network import Network
from pear_uno.table.commands import Deal
from pear_uno.table.log.state import Options
from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import Notice, Result
from tests.room.simulation.quick_swarm import QuickNet
from tests.room.tampering import Tamper
from tests.swarm.simnet import SimNet
from tests.table.terminals import Terminal

NAMES = ("ann", "bob", "cat", "dan", "eve", "fay")
KEY = RoomKey(bytes(64))
LAN = Network("lan", (), ())


@contextmanager
def seeded(seed):
    """Keys, cards and the order of tasks all follow the seed."""
    chance = Random(f"secrets {seed}")
    with (
        mock.patch.multiple(secrets, token_bytes=chance.randbytes, randbelow=chance.randrange),
        mock.patch.multiple(trio._core._run, _ALLOW_DETERMINISTIC_SCHEDULING=True, _r=Random(seed)),
    ):
        yield


class World:
    """Ann's command is `host` and everyone else's is `join`. Each has a machine of their own."""

    def __init__(self, nursery, net=None, room="aleph", bots=0, rules=None, **options):
        self.net = net or SimNet()
        self.terminals = {}
        self.tampers = {}
        self.network, self.password = LAN, ""
        self._nursery = nursery
        self._room, self._bots = room, bots
        self._options = Options(rules or make_rules("pear"), **{"fast": True, **options})

    def enter(self, name, machine=None, hosts=None, reopen="after_crash", table=None):
        hosting = self._options if hosts or (hosts is None and name == "ann") else None
        plan = RoomPlan(
            self._room, name, self.network, self.password, hosting, self._bots, reopen, table=table
        )
        machine = machine or name
        key = RoomKey(self.password.encode().ljust(64, b"\0"))
        tamper = self.tampers[machine] = Tamper()
        session = Room(plan, key, tamper.around(self.net.host(machine).open_swarm))
        self.terminals[machine] = Terminal(self._nursery, session)
        return self.terminals[machine]

    def stranger(self, name, version=VERSION, identity=None):
        """Someone who knows the room's name, and runs a program of their own."""
        return self.net.host(name).open_swarm(
            KEY, identity or Identity(bytes(32)), LAN, b"\xc1", version=version
        )

    async def seat(self, count):
        """In order, so that the line of succession is known."""
        for name in NAMES[:count]:
            await self.enter(name).until(lambda t: t.scene.seat is not None)
        return list(self.terminals.values())

    async def deal(self, count):
        players = await self.seat(count)
        players[0].send(Deal())
        for player in players:
            await player.until(lambda t: t.view)
        return players

    async def crash(self, name):
        self.net.host(name).crash()
        await self.terminals[name].cancel()


def quick_world(nursery, cards=4, seats=4, rules=None, **options):
    """With short hands and no packets, for tests that are not about the swarm."""
    rules = rules or make_rules("pear" if seats <= 4 else "classic", cards=cards)
    return World(nursery, QuickNet(), rules=rules, **options)


async def finish(*players):
    """Play the hand out. Gives each one's audit."""
    seen = [len(player.all(Result)) for player in players]
    for player in players:
        player.autoplay()
    for player, count in zip(players, seen, strict=True):
        await player.until(lambda t, count=count: len(t.all(Result)) > count)
    results = [player.all(Result)[-1] for player in players]
    assert len({(result.winner, result.points) for result in results}) == 1
    return [result.audit for result in results]


def totals(terminal):
    """By name, also of those whose points wait for them."""
    state = terminal.scene.state
    return {player.name: player.score for player in (*state.players, *state.former)}


def notices(terminal, kind):
    return [notice.reason for notice in terminal.all(Notice) if isinstance(notice.reason, kind)]


def saves_of(terminal):
    """The files of a player's seat key, for a test to spoil."""
    key = terminal.scene.players[terminal.scene.seat].key
    return sorted(home().glob(f"saves/*{key[:16]}*.jsonl"))


def host_of(terminal):
    host = terminal.scene.host
    return None if host is None else terminal.scene.state.names[host]
