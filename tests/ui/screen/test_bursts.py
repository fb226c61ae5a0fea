"""Bursts of keys and clicks at the whole screen, on a slow terminal and a virtual clock."""

import contextlib
import os
from random import Random
from unittest.mock import patch

import pytest
import trio

from pear_uno.fsm.moves import is_turn_action
from pear_uno.fsm.rules import parse_deck
from pear_uno.table.commands import Act
from pear_uno.table.updates import Scene
from pear_uno.ui.launch import Launch
from pear_uno.ui.screen.inputs import Click
from pear_uno.ui.screen.screen import Screen
from pear_uno.ui.sessions import open_session
from tests.ui.screen.stage import LOCAL

SEEDS = range(int(os.environ.get("SCREEN_SEEDS", "4")))  # More, for a longer hunt.
KEYS = [*["enter"] * 6, " ", *"dddkxrgu", "left", "right", "down", "esc"]
SLACK = 0.1  # The end of a write is known only this exactly.


class Recorder:
    """Stands in for the terminal, and stands between the screen and its session."""

    colours, unicode = 256, True
    opened = contextlib.nullcontext

    def __init__(self, write_time=lambda: 0.002):
        self.frames, self.inputs, self.moves = [], [], []
        self._write_time = write_time

    async def recover_after_stops(self, redraw):
        pass

    def size(self):
        return 80, 24

    async def listen(self, heard, redraw):
        self._heard = heard
        await trio.sleep_forever()

    async def show(self, canvas, title, ring, to_copy):
        began = trio.current_time()
        await trio.sleep(self._write_time())
        shown_at = max(began, trio.current_time() - SLACK)
        self.frames.append((shown_at, b"\n".join(canvas.text).decode()))

    def type(self, *events):
        self.inputs += [trio.current_time()] * len(events)
        self._heard(events)

    def open_session(self, plan):
        self._session = open_session(plan)
        self.run, self.updates = self._session.run, self
        return self

    def __aiter__(self):
        return self

    async def __anext__(self):
        update = await anext(self._session.updates)
        if isinstance(update, Scene):
            self._scene = update
        return update

    def send(self, command):
        on_turn = isinstance(command, Act) and command.seat == self._scene.view.turn
        if on_turn and is_turn_action(command.move):
            self.moves.append((trio.current_time(), command, self._scene))
        self._session.send(command)

    @contextlib.asynccontextmanager
    async def running(self, mode, **flags):
        screen = Screen(Launch(mode, LOCAL, rules="classic", fast=True, **flags), None)
        with (
            patch("pear_uno.ui.screen.screen.Display", return_value=self),
            patch("pear_uno.ui.screen.pages.game.open_session", self.open_session),
        ):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(screen.run, nursery)
                await trio.sleep(2)
                yield self
                nursery.cancel_scope.cancel()


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_move_is_made_on_a_frame_that_was_not_yet_shown(seed, autojump_clock):
    rng = Random(seed)
    recorder = Recorder(lambda: rng.choice([0.002, 0.002, 0.3, 1.5]))
    async with recorder.running("hotseat", names=("ann", "bob"), seed=seed) as term:
        for _ in range(120):
            for _ in range(rng.randint(1, 6)):
                click = Click(rng.randrange(60), rng.choice([6, 17, 17, 17, 23]))
                term.type(*[click if rng.random() < 0.3 else rng.choice(KEYS)] * rng.randint(1, 2))
                await trio.sleep(rng.choice([0, 0, 0, 0.001, 0.03, 0.15]))
            await trio.sleep(rng.choice([0.3, 2, 4]))

    assert len(term.moves) > 10
    for made_at, act, scene in term.moves:
        view = scene.view
        turn = f"▶ {scene.players[act.seat].name}"
        signs = [turn, "━▲━", f" {view.draw_pile} to draw", f" {view.discard_pile} played"]
        shown = [at for at, text in term.frames if all(sign in text for sign in signs)]
        assert shown and any(shown[0] <= arrived <= made_at for arrived in term.inputs), act


@pytest.mark.parametrize("delay", [0.15, 0.25, 0.4, 0.5, 0.66, 1.0])
@pytest.mark.parametrize("interval", [0.01, 0.033, 0.1])
async def test_a_held_key_is_one_press(delay, interval, autojump_clock):
    async with Recorder().running("solo", name="ann", bots=1, seed=1) as term:
        term.type("d")
        await trio.sleep(delay)
        for _ in range(30):
            term.type("d")
            await trio.sleep(interval)
        await trio.sleep(2)
    assert len(term.moves) == 1


@pytest.mark.parametrize(
    ("keys", "pause", "longest_wait"),
    [(["enter", " "] * 2, 0.02, 0), (["enter"] * 4, 0.3, 0.13), (["enter"] * 4, 1.2, 0)],
)
async def test_a_quick_player_is_hardly_kept_waiting(keys, pause, longest_wait, autojump_clock):
    deck = parse_deck("R10 R10 R11 R11 R12 R12  B1 B2 B3 B4 B5 B6  R9")
    async with Recorder().running("solo", name="ann", bots=1, cards=6, deck=deck) as term:
        for key in keys:
            term.type(key)
            await trio.sleep(pause)
        await trio.sleep(1)
    waits = [made[0] - typed for made, typed in zip(term.moves, term.inputs, strict=True)]
    assert max(waits) == pytest.approx(longest_wait, abs=0.005)
