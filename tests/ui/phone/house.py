"""Laptops and phones in this process: real rooms and the real server, on networks in memory."""

import math
import socket
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from urllib.parse import urlsplit

import trio
import trio.testing

from pear_uno.fsm.rules import make_rules
from pear_uno.room.session import Room
from pear_uno.table.commands import Act, Deal, Quit
from pear_uno.table.log.state import Options
from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import Notice, Scene
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.seat import Preferences
from pear_uno.ui.phone.phones import Phones
from pear_uno.waiting import Broadcast
from tests.room.world import KEY, LAN
from tests.swarm.simnet import SimNet
from tests.table.terminals import simple_move
from tests.ui.phone.browser import Browser

ROOM = "secret-room-name"


class Wifi:
    def __init__(self):
        self._ports = {}

    def listen(self, address, port):
        while (address, port) in self._ports:
            port += 1
        self._ports[address, port], arrivals = trio.open_memory_channel(math.inf)

        def close():
            if self._ports.pop((address, port), None):
                arrivals.close()

        return _Listener(
            arrivals, SimpleNamespace(getsockname=lambda: (address, port), close=close)
        )

    async def connect(self, place, source="192.168.1.50", pair=trio.testing.memory_stream_pair):
        await trio.lowlevel.checkpoint()
        if place not in self._ports:
            raise ConnectionRefusedError
        ours, theirs = pair()
        ours.socket = SimpleNamespace(
            close=lambda: (ours.send_stream.close(), ours.receive_stream.close())
        )
        theirs.socket = SimpleNamespace(
            family=socket.AF_INET, getpeername=lambda: (source, 1), getsockname=lambda: place
        )
        self._ports[place].send_nowait(theirs)
        return ours


class _Listener(trio.abc.Listener):
    def __init__(self, arrivals, socket):
        self._arrivals, self.socket = arrivals, socket

    async def accept(self):
        return await self._arrivals.receive()

    async def aclose(self):
        self._arrivals.close()


class Laptop:
    """A front end that shows nothing, and plays by itself if it is told to."""

    def __init__(self, plan, machine):
        self.keyboard = Keyboard(plan, Room(plan, KEY, machine.open_swarm), Preferences())
        self.phones = Phones(self.keyboard)
        self.shown = []
        self.autoplays = False
        self._machine, self._changed = machine, Broadcast()
        self._scope, self._done = trio.CancelScope(), trio.Event()

    @property
    def scene(self):
        return self.keyboard.holder.scene

    @property
    def place(self):
        parts = urlsplit(self.phones.tunnel_target or self.phones.url)
        return parts.hostname, parts.port

    def player(self, name):
        return next((player for player in self.scene.players if player.name == name), None)

    def notices(self, kind):
        reasons = (update.reason for update in self.shown if isinstance(update, Notice))
        return [reason for reason in reasons if isinstance(reason, kind)]

    async def run(self):
        with self._scope:
            async with self.phones.serving():
                await self.keyboard.run(self._show)
        self._done.set()

    async def until(self, condition, within=600):
        with trio.move_on_after(within):
            await self._changed.until(lambda: self.scene and condition())
        assert self.scene and condition(), self.shown[-3:]

    async def deal(self, *browsers):
        self.keyboard.send(Deal())
        for browser in browsers:
            await browser.until(lambda page: page.cards())

    async def stop(self, command=Quit()):  # noqa: B008
        self.keyboard.send(command)
        with trio.fail_after(60):
            await self._done.wait()

    async def crash(self):
        self._machine.crash()
        self._scope.cancel()
        await self._done.wait()

    def autoplay(self):
        self.autoplays = True
        if (view := self.scene.view) and (move := simple_move(view)):
            self.keyboard.send(Act(view.seat, move, self.scene.stamp))

    async def _show(self, change):
        self.shown.append(change.update)
        if self.autoplays and isinstance(change.update, Scene):
            self.autoplay()
        self._changed.notify()


class House:
    """Ann's command is `host` and everyone else's is `join`."""

    def __init__(self, nursery):
        self.nursery, self.wifi, self.net = nursery, Wifi(), SimNet()

    async def laptop(self, name="ann", rules=None, fast=True, **changes):
        hosting = Options(rules or make_rules("pear", cards=3), fast=fast)
        plan = RoomPlan(ROOM, name, LAN, "", hosting if name == "ann" else None, phones=True)
        laptop = Laptop(replace(plan, **changes), self.net.host(name))
        self.nursery.start_soon(laptop.run)
        await laptop.until(lambda: laptop.scene.seat is not None)
        return laptop

    def browser(self, laptop, **options):
        return Browser(laptop.phones.url, partial(self.wifi.connect, laptop.place), **options)

    async def phone(self, laptop, name, **options):
        browser = await self.browser(laptop, **options).join(self.nursery, name)
        await browser.until(lambda page: "ready" in page.taps)
        return browser
