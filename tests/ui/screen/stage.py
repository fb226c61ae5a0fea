"""The screen's pages in this process, with no terminal: real tables and rooms, or made-up ones."""

from dataclasses import replace as changed
from random import Random
from unittest.mock import patch

import trio
import trio.testing
from msgspec.structs import replace

from pear_uno.fsm.moves import Draw
from pear_uno.fsm.record import Step
from pear_uno.fsm.rules import make_rules, parse_deck
from pear_uno.room.session import Room
from pear_uno.swarm.network import Network
from pear_uno.swarm.status import LinkStatus, RelayStatus, Search
from pear_uno.table.log.state import Gathering, Options, Player, RoomState, TableState
from pear_uno.table.plans import OfflinePlan, RoomPlan
from pear_uno.table.updates import RoomStatus, Scene
from pear_uno.ui.launch import Launch
from pear_uno.ui.screen.inputs import Click
from pear_uno.ui.screen.pages.game import GamePage, play
from pear_uno.ui.screen.pages.menu import Menu
from pear_uno.ui.screen.paint.canvas import printable
from pear_uno.ui.screen.paint.grid import Look
from pear_uno.ui.screen.paint.spans import width
from pear_uno.ui.screen.window import Window
from tests.room.world import KEY, LAN
from tests.swarm.simnet import SimNet

LOCAL = Network("local")
SEARCH = Search(lan=True, dht="ready", relays_up=3, relays=5)
NO_RELAY = changed(SEARCH, relays_up=0, relay_trouble=RelayStatus("relay.example", "undelivered"))
LINK = LinkStatus("relayed", "relay", 0.142, "nos.lol")


class Stage:
    """Its keys go straight to the window, as if the player had looked before each."""

    def __init__(self, nursery, **flags):
        self.window = Window(changed(Launch("menu", LOCAL), **flags), nursery.start_soon)
        self.menu = Menu(self.window)
        self.window.open(self.menu)
        self.sent = []

    @property
    def game(self):
        """The page of the latest session."""
        games = [page for page in self.window.pages if isinstance(page, GamePage)]
        self._game = games[-1] if games else self._game
        return self._game

    @game.setter
    def game(self, page):
        self._game = page

    def frame(self, size=(80, 24), look=None):
        settings = self.window.settings
        return self.window.render(size, look or Look(256, True, settings.codes, settings.motion))

    def text(self, size=(80, 24), look=None):
        rows = self.frame(size, look).canvas.content()
        unicode = not look or look.unicode
        return "\n".join(
            "".join(printable(text, unicode).decode() for _, _, text in row) for row in rows
        ).replace("\N{NO-BREAK SPACE}", " ")

    async def press(self, *keys):
        for key in keys:
            if self.window.is_stale:
                self.frame()
            self.window.handle(key)
            await self.settle()

    async def settle(self):
        self.frame()
        await trio.testing.wait_all_tasks_blocked()

    async def click(self, text, size=(80, 24)):
        y, line = [row for row in enumerate(self.text(size).splitlines()) if text in row[1]][-1]
        self.window.handle(Click(width(line[: line.index(text)]), y))
        await self.settle()

    async def deal(self, people, bots=0, deck="", rules="classic", seed=1, fast=False, **more):
        target, level = more.pop("target", None), more.pop("level", "normal")
        options = Options(make_rules(rules, **more), target, level, fast=fast)
        play(self.window, OfflinePlan(tuple(people), bots, options, seed, parse_deck(deck)))
        self.game = self.window.pages[-1]
        await self.settle()

    def enter(self, net, name, hosting=None, machine=None, room="aleph"):
        """A real room, on a simulated network."""
        plan = RoomPlan(room, name, LAN, "", hosting)
        session = Room(plan, KEY, net.host(machine or name).open_swarm)
        with patch("pear_uno.ui.screen.pages.game.open_session", return_value=session):
            play(self.window, plan)
        self.game = self.window.pages[-1]

    async def until(self, *texts, within=5, size=(80, 24)):
        """Gives the first of them to be shown. Meant for a virtual clock."""
        window = self.window
        with trio.move_on_after(within):
            while True:
                shown = self.text(size)
                if found := next((text for text in texts if text in shown), None):
                    return found
                with trio.move_on_at(window.frame.grid.stale_at):
                    await window.changed.until(lambda: window.is_stale)
        raise AssertionError(f"Waited in vain for {texts}:\n{self.text(size)}")

    async def until_step(self, steps):
        with trio.fail_after(30):
            while self.scene.steps < steps:
                await trio.sleep(0.01)

    @property
    def scene(self):
        return self.seat.scene

    @property
    def seat(self):
        return self.game.keyboard.seat

    def take(self, update):
        if change := self.game.keyboard.take(update):
            self.game.follow(change)

    def enter_room(self, room="aleph", password="", hosting=None):
        """Its updates are given to `take`, and its commands land in `sent`."""
        self.game = GamePage(self.window, RoomPlan(room, "ann", LAN, password, hosting), self)
        self.window.open(self.game)

    def send(self, command):
        self.sent.append(command)

    def status(self, stage="connected", search=SEARCH, **fields):
        self.take(RoomStatus("aleph", stage, trio.current_time(), search, **fields))


class Friends:
    """Ann hosts. Each has a machine of their own."""

    def __init__(self, nursery):
        self.net = SimNet()
        self.nursery = nursery
        self.rules = make_rules("pear")

    def arrive(self, name):
        stage = Stage(self.nursery)
        stage.enter(self.net, name, Options(self.rules, fast=True) if name == "ann" else None)
        return stage

    async def seat(self, *names):
        stages = []
        for name in names:
            stages.append(self.arrive(name))
            await stages[-1].until("Friends join with")
        return stages

    async def deal(self, *names):
        stages = await self.seat(*names)
        await stages[0].press("enter")
        for stage in stages:
            await stage.until("to draw")
        return stages


async def play_until(condition, *stages):
    """Each plays the first card that fits."""
    with trio.fail_after(300):
        while not condition():
            for stage in stages:
                if stage.seat.my_turn and not condition():
                    stage.window.handle("enter" if stage.seat.playable else "d")
                    if stage.seat.choice:
                        stage.window.handle("enter")
            await trio.sleep(0.05)


async def finish(*stages):
    await play_until(lambda: all(stage.scene.phase == "scoring" for stage in stages), *stages)


def key_of(name):
    return Random(name).randbytes(32).hex()


def lobby(names, mine=0, bots=0, rules="pear", house=()):
    players = [Player(name, key=key_of(name)) for name in names]
    players += [Player(f"Bot {number}", level="normal") for number in range(bots)]
    options, host = Options(make_rules(rules, house)), key_of(names[0])
    return Scene(1, "lobby", TableState(options, tuple(players), RoomState(host, (host,))), mine)


def old_table(totals, absent, deck_is_open=None):
    """Its lobby on the next evening. Unless `deck_is_open` is None, it was left in mid-hand."""
    scene = lobby(list(totals), rules="pear" if len(totals) < 5 else "classic")
    players = tuple(
        replace(who, score=totals[who.name], presence="away" if who.name in absent else "here")
        for who in scene.players
    )
    room = replace(scene.state.room, gathering=Gathering(deck_is_open=bool(deck_is_open)))
    state = replace(scene.state, players=players, hand=3, room=room)
    if deck_is_open is not None:
        state = replace(state, deal=replace(state.deal, box=b"sealed"))
    return replace(scene, state=state)


def in_room(scene, covered=0, **fields):
    """A scene of an offline table, as the host of a room of people would see it."""
    players = tuple(Player(who.name, who.score, key=key_of(who.name)) for who in scene.players)
    state = replace(scene.state, players=players, room=RoomState(players[0].key, (players[0].key,)))
    deal = replace(state.deal, steps=(Step(1, Draw(), covered=True),) * covered)
    state = replace(state, deal=deal) if covered else state
    return replace(scene, state=state, **fields)
