"""The guided hand: a real table with a stacked deck, at which everyone follows a script.

Each of the learner's moves is a lesson. The hand is not saved, so it counts in no statistics.
"""

from typing import Literal, NamedTuple, NoReturn, TypeAlias

import trio
from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.legal import check
from pear_uno.fsm.moves import Catch, Challenge, Draw, Move, Pass, Play, Uno
from pear_uno.fsm.rules import make_rules, parse_deck
from pear_uno.table import reasons
from pear_uno.table.commands import Act, Command, Deal, HoldBots, Pause, Quit, SetPace
from pear_uno.table.log.entries import DealBegun, Dealt
from pear_uno.table.log.log import Log, first_entry
from pear_uno.table.log.state import Options, Player, TableState
from pear_uno.table.plans import GuidedPlan
from pear_uno.table.seating import first_players
from pear_uno.table.session import Session
from pear_uno.table.table import Table
from pear_uno.table.updates import Scene, result_of

Lesson: TypeAlias = Literal[
    "colour",
    "number",
    "draw",
    "keep",
    "challenge",
    "reverse",
    "skip",
    "catch",
    "stack",
    "wild",
    "call",
    "last_card",
]


class ScriptLine(NamedTuple):
    move: Move
    lesson: Lesson | None = None  # None for a bot's move.


LEARNER, LEFT, RIGHT = 0, 1, 2
THINKING = 1.4
DECK = parse_deck(
    "R3 G7 Y11 Y10 B12 Y8"  # The learner's cards,
    " R9 G4 B1 Y5 Y12 B5  R7 G1 W14 B2 Y2 B6"  # the two bots',
    " R5"  # the first card,
    " W14 R1 G2 B3 R4 G5 R6 B7 G8 R8 B9 G3 R2 B4 G6 G9"  # and the draw pile.
)
SCRIPT = (
    ScriptLine(Play("R3"), "colour"),
    ScriptLine(Play("R9")),
    ScriptLine(Play("R7")),
    ScriptLine(Play("G7"), "number"),
    ScriptLine(Play("G4")),
    ScriptLine(Play("G1")),
    ScriptLine(Draw(), "draw"),
    ScriptLine(Pass(), "keep"),
    ScriptLine(Play("B1")),
    ScriptLine(Play("W14", "Y")),
    ScriptLine(Challenge(), "challenge"),
    ScriptLine(Play("Y11"), "reverse"),
    ScriptLine(Play("Y2")),
    ScriptLine(Play("Y5")),
    ScriptLine(Play("Y10"), "skip"),
    ScriptLine(Play("Y12")),
    ScriptLine(Catch(LEFT), "catch"),
    ScriptLine(Play("B12"), "stack"),
    ScriptLine(Draw()),
    ScriptLine(Play("B5")),
    ScriptLine(Play("W14", "Y"), "wild"),
    ScriptLine(Uno(), "call"),
    ScriptLine(Draw()),
    ScriptLine(Draw()),
    ScriptLine(Play("Y8"), "last_card"),
)


class GuideStep(NamedTuple):
    """Where the learner is."""

    lesson: Lesson
    move: Move
    rival: str  # The bot that the lesson speaks of.
    number: int
    of: int
    done: bool  # Its move has been made, and a bot is on turn.


def guide_step(scene: Scene) -> GuideStep:
    lessons = [(at, move, lesson) for at, (move, lesson) in enumerate(SCRIPT) if lesson]
    reached = [line for line in lessons if line[0] <= scene.steps]
    at, move, lesson = reached[-1]
    rival = scene.players[move.target if isinstance(move, Catch) else RIGHT].name
    return GuideStep(lesson, move, rival, len(reached), len(lessons), done=at < scene.steps)


class GuidedHand(Session):
    def __init__(self, plan: GuidedPlan) -> None:
        super().__init__()
        self._plan = plan
        self._table: Table | None = None

    async def _run(self) -> None:
        options = Options(make_rules("classic", ["stacking"], cards=6), fast=self._plan.fast)
        players = first_players(options, [Player(self._plan.name)], bots=2)
        log = Log([first_entry(TableState(options, players))], write=lambda _: None)
        async with trio.open_nursery() as nursery:
            # The script waits for the call and the catch, so the UNO window needs no clock.
            table = self._table = Table(nursery, log, self._show, fast=True)
            table.append(DealBegun(RIGHT))
            table.deal(Dealt(bytes(32), DECK))
            nursery.start_soon(table.reveal_results, trio.lowlevel.checkpoint)
            nursery.start_soon(self._play_the_bots, table)
            await self._obey_until_quit()
            nursery.cancel_scope.cancel()

    async def _play_the_bots(self, table: Table) -> NoReturn:
        while True:
            with table.changed.cancel_on_change():
                line = _next_line(table)
                if not line or line.lesson or table.paused:
                    await trio.sleep_forever()
                await trio.sleep(0 if self._plan.fast else THINKING)
                assert table.game.hand
                table.make(table.game.hand.turn, line.move)

    def _obey(self, command: Command) -> None:
        table = self._table
        assert table
        match command:
            case Act(_, Play(uno=True) as play, stamp):  # The script has the call as its own move.
                self._obey(Act(LEARNER, replace(play, uno=False), stamp))
                if table.game.view(LEARNER).exposed == LEARNER:
                    table.make(LEARNER, Uno())
            case Act(_, move, stamp) if table.game.hand:
                check(table.game.hand, LEARNER, move)
                line = _next_line(table)
                if not (line and line.lesson and line.move == move):
                    raise Refusal(reasons.NotInTheGuide())
                table.act(LEARNER, move, stamp, self.refuse)
            case Pause(on):
                table.pause(on)
            case Deal() if not table.state.in_hand:
                self.send(Quit())
            case SetPace() | HoldBots():
                pass  # The script has its own pace.
            case _:
                raise Refusal(reasons.NotInTheGuide())

    def _is_ready(self) -> bool:
        table = self._table
        if table is None or table.state.stage == "scored":
            return False
        line = _next_line(table)
        return line is None or line.lesson is not None

    def _show(self) -> None:
        if scene := self._table and self._table.scene(LEARNER):
            self.tell(scene)
            if result := result_of(scene):
                self.tell(result)


def _next_line(table: Table) -> ScriptLine | None:
    return next(iter(SCRIPT[len(table.game.steps) :]), None)
