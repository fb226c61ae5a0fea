"""One script of play through every front end: all send the same commands and show the same facts.

Each file in `drivers/` has a class `Driver`, which does what a player would do in one front end.
The player is always ann, at a table with bob and cat.

    FACTS                           for each fact below, a regular expression that shows it
    async open(nursery, plan, session)    starts the front end on this session
    text()                          all that the player can read just now
    async play(card), draw(), call(), catch(name)
    async choose_host(number), set_game(name), set_timer(seconds)

A front end that can never host, or look for one, leaves the last three out.
"""

import importlib
import re
from pathlib import Path

import pytest
import trio
from msgspec.structs import replace

from pear_uno.fsm.game import Game
from pear_uno.fsm.moves import Catch, Draw, Pass, Play
from pear_uno.fsm.record import Setup, Step
from pear_uno.fsm.rules import make_rules, parse_deck
from pear_uno.room.reasons import TotalsWrong
from pear_uno.swarm.network import Network
from pear_uno.table.commands import Act, Choose, SetRules, SetTimer
from pear_uno.table.log.state import DealState, Options, Player, RoomState, TableState
from pear_uno.table.plans import RoomPlan
from pear_uno.table.session import Session
from pear_uno.table.table import scene_of
from pear_uno.table.updates import HostChoice, Revised, RoomStatus, result_of

ANN, BOB, CAT = range(3)
NAMES = ("ann", "bob", "cat")
KEYS = tuple(letter * 64 for letter in "abc")
DRIVERS = sorted(path.stem for path in Path(__file__).with_name("drivers").glob("*.py"))


class ScriptedRoom(Session):
    """It keeps what ann sends. Her moves, and those of the script, go into a real game."""

    def __init__(self, driver, options, host):
        super().__init__()
        self.driver = driver
        self.game = Game()
        players = tuple(Player(name, key=key) for name, key in zip(NAMES, KEYS, strict=True))
        self.state = TableState(options, players, RoomState(KEYS[host], KEYS))
        self._sent = []

    async def _run(self):
        await self._obey_until_quit()

    def _is_ready(self):
        return True

    def _obey(self, command):
        self._sent.append(command)
        if isinstance(command, Act):
            self.move(command.seat, command.move)
            self.show()

    def deal(self, deck=""):
        self.game.start()
        self.game.deal(Setup(self.state.options.rules, NAMES, CAT, bytes(32), parse_deck(deck)))
        self.state = replace(self.state, stage="playing", hand=1, dealer=CAT)

    def move(self, seat, move):
        self.game.move(Step(seat, move))
        self.game.skip_waits()
        stage = "revealed" if self.game.hand.outcome else "playing"
        self.state = replace(self.state, stage=stage, deal=DealState(tuple(self.game.steps)))

    def show(self, **fields):
        self.tell(scene := replace(scene_of(self.state, self.game, ANN), **fields))
        if result := result_of(scene):
            self.result = replace(result, audit="verified")
            self.tell(self.result)

    def status(self, stage, **fields):
        self.tell(RoomStatus("aleph", stage, trio.current_time(), **fields))

    async def sent(self):
        """Since the last time."""
        await trio.sleep(1)
        sent, self._sent = self._sent, []
        return sent

    async def shows(self, fact):
        await trio.sleep(1)
        return bool(re.search(self.driver.FACTS[fact], self.driver.text()))


@pytest.fixture(params=DRIVERS)
def enter(request, nursery):
    async def enter(rules, host=BOB, needs=None, connected=True):
        driver = importlib.import_module(f"tests.ui.drivers.{request.param}").Driver()
        if needs and not hasattr(driver, needs):
            pytest.skip(f"this front end has no {needs}")
        room = ScriptedRoom(driver, Options(rules), host)
        hosting = room.state.options if host == ANN else None
        await driver.open(nursery, RoomPlan("aleph", "ann", Network("local"), "", hosting), room)
        if connected:
            room.status("connected")
        return room, driver

    return enter


async def test_a_catch_and_a_call(enter, autojump_clock):
    room, ann = await enter(make_rules("classic", cards=2))
    room.deal("R1 R2  R3 G4  R5 G6  R9 Y1 Y2 Y3")
    room.show()
    assert await room.shows("holds Red 1 and Red 2")
    await ann.call()
    assert await room.sent() == []
    await ann.play("R1")
    assert await room.sent() == [Act(ANN, Play("R1", uno=True), (1, 0))]
    room.move(BOB, Play("R3"))
    room.show()
    assert not await room.shows("ann caught bob")
    await ann.catch("bob")
    assert await room.sent() == [Act(ANN, Catch(BOB), (1, 2))]
    assert await room.shows("ann caught bob")


async def test_a_jump_in(enter, autojump_clock):
    room, ann = await enter(make_rules("classic", ["jump-in"], cards=4))
    room.deal("R1 R3 B7 B8  R3 G4 G5 G7  Y5 Y6 Y7 Y8  R9")
    room.move(ANN, Play("R1"))
    room.show()
    assert not await room.shows("ann may jump in")
    room.move(BOB, Play("R3"))
    room.show()
    assert await room.shows("ann may jump in") and not await room.shows("ann jumped in")
    await ann.play("R3")
    assert await room.sent() == [Act(ANN, Play("R3"), (1, 2))]
    assert await room.shows("ann jumped in")


async def test_a_blocked_hand_and_its_revised_audit(enter, autojump_clock):
    room, ann = await enter(make_rules("pear", cards=20))
    room.deal()
    hand = room.game.hand
    while hand.draw_pile or hand.drawn or hand.turn != ANN:
        room.move(hand.turn, Pass() if hand.drawn else Draw())
    room.show()
    assert not await room.shows("blocked")
    stamp = (1, hand.actions)
    await ann.draw()
    assert await room.sent() == [Act(ANN, Draw(), stamp)]
    while not hand.outcome:
        room.move(hand.turn, Draw())
        room.show()
    assert await room.shows("blocked") and not await room.shows("audit failed")
    room.tell(Revised(replace(room.result, audit="failed", reason=TotalsWrong())))
    assert await room.shows("audit failed")


async def test_the_timer(enter, autojump_clock):
    room, _ = await enter(make_rules("classic"))
    room.deal("R1 R2 R3 R4 R5 R6 R7  G1 G2 G3 G4 G5 G6 G7  B1 B2 B3 B4 B5 B6 B7  R9")
    room.show()
    assert not await room.shows("8 or 9 seconds left")
    room.show(countdown=9.0)
    assert await room.shows("8 or 9 seconds left")


async def test_choosing_a_host(enter, autojump_clock):
    room, ann = await enter(make_rules("pear"), needs="choose_host", connected=False)
    room.status("looking")
    assert not await room.shows("hosts bob and cat")
    room.status("choosing", hosts=(HostChoice(KEYS[BOB], "bob"), HostChoice(KEYS[CAT], "cat")))
    assert await room.shows("hosts bob and cat")
    await ann.choose_host(2)
    assert await room.sent() == [Choose(KEYS[CAT])]


async def test_changing_the_rules_keeps_what_was_chosen(enter, autojump_clock):
    room, ann = await enter(make_rules("pear", ["no-call"], 3), host=ANN, needs="set_game")
    room.show()
    assert not await room.shows("classic with 3 cards")
    await ann.set_game("classic")
    assert await room.sent() == [SetRules(make_rules("classic", ["no-call"], 3), None)]
    await ann.set_timer(10)
    assert await room.sent() == [SetTimer(10)]


async def test_a_guest_is_shown_the_new_rules(enter, autojump_clock):
    room, _ = await enter(make_rules("pear", cards=3))
    room.show()
    assert not await room.shows("classic with 3 cards")
    room.state = replace(room.state, options=Options(make_rules("classic", cards=3)))
    room.show()
    assert await room.shows("classic with 3 cards")
