"""A session in this process, with a stand-in for the front end. Meant for a virtual clock."""

import trio

from pear_uno.errors import Failure
from pear_uno.fsm.moves import Play, is_turn_action, parse_move
from pear_uno.table.commands import Act, Quit
from pear_uno.table.updates import Refused, RoomStatus, Scene
from pear_uno.ui.words.reasons import explain


def simple_move(view):
    """The first move that is listed, with the call."""
    move = next(filter(is_turn_action, view.legal), None) if view.turn == view.seat else None
    return Play(move.card, move.colour, move.target, uno=True) if isinstance(move, Play) else move


def _more_follow(update):
    """In hot-seat, one change brings a scene for each person."""
    if not isinstance(update, Scene) or update.in_room:
        return False
    return any(not player.bot for player in update.players[update.seat + 1 :])


class Terminal:
    def __init__(self, nursery, session):
        self.session = session
        self.updates = []
        self.scene = self.status = self.failure = self.policy = None
        self.views = {}  # The latest of each seat. In hot-seat there are several.
        self.on_scene = lambda _: None
        self.done = trio.Event()
        self._scope = trio.CancelScope()
        self._news = trio.Event()
        self._answered = None
        nursery.start_soon(self._run)
        nursery.start_soon(self._follow)

    @property
    def view(self):
        return self.scene.view if self.scene else None

    def all(self, kind):
        return [update for update in self.updates if isinstance(update, kind)]

    def player(self, name):
        return self.scene.players[self.scene.state.names.index(name)]

    def send(self, command):
        self.session.send(command)

    def act(self, line):
        name, move = line.split(": ")
        names = self.scene.state.names
        self.send(Act(names.index(name), parse_move(move, names), self.scene.stamp))

    def autoplay(self, policy=simple_move):
        self.policy, self._answered = policy, None
        self._answer()

    async def until(self, condition, within=600):
        """Gives the seconds that it took."""
        began = trio.current_time()
        with trio.move_on_after(within):
            while not (self.scene and condition(self)) and not self.done.is_set():
                await self._news.wait()
        assert self.scene and condition(self), (self.failure, self.status, self.all(Refused)[-3:])
        return trio.current_time() - began

    async def next(self, kind, within=600):
        seen = len(self.all(kind))
        await self.until(lambda _: len(self.all(kind)) > seen, within)
        return self.all(kind)[seen]

    async def refusal(self):
        return explain((await self.next(Refused)).reason)

    async def quit(self):
        self.send(Quit())
        await self.done.wait()

    async def cancel(self):
        self._scope.cancel()
        await self.done.wait()

    async def _run(self):
        with self._scope:
            try:
                await self.session.run()
            except Failure as failure:
                self.failure = explain(failure.reason)

    async def _follow(self):
        async for update in self.session.updates:
            self.updates.append(update)
            if isinstance(update, Scene):
                self.scene, self.views[update.seat] = update, update.view
                self.on_scene(update)
            elif isinstance(update, RoomStatus):
                self.status = update
                if update.stage != "connected":
                    self._answered = None
            if not _more_follow(update):
                self._answer()
                self._news.set()
                self._news = trio.Event()
        self.done.set()
        self._news.set()

    def _answer(self):
        scene = self.scene
        if not (self.policy and scene) or (self.status and self.status.stage != "connected"):
            return
        views = [scene.view] if scene.in_room else self.views.values()
        for view in views if self._answered != scene.seq else ():
            if view and view.seat is not None and (move := self.policy(view)):
                self._answered = scene.seq
                self.send(Act(view.seat, move, scene.stamp))
