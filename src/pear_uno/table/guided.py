"""The guided hand: a real table with a stacked deck, at which both players follow a script.

Each of the learner's moves is a lesson. The hand is not saved, so it counts in no statistics.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, NoReturn, TypeAlias

import trio
from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.legal import check
from pear_uno.fsm.moves import Catch, Draw, Move, Pass, Play, Uno
from pear_uno.fsm.rules import make_rules, parse_deck
from pear_uno.table import reasons
from pear_uno.table.commands import Act, Command, Deal, HoldBots, Pause, Quit, SetPace
from pear_uno.table.log.entries import DealBegun, Dealt, Entry
from pear_uno.table.log.log import Log, first_entry
from pear_uno.table.log.state import Options, Player, TableState
from pear_uno.table.plans import GuidedPlan
from pear_uno.table.saves.file import SaveFile
from pear_uno.table.seating import first_players
from pear_uno.table.session import Session
from pear_uno.table.table import Table
from pear_uno.table.updates import result_of

Lesson: TypeAlias = Literal[
    "colour", "number", "draw", "keep", "catch", "stack", "wild", "call", "last_card"
]


class ScriptLine(NamedTuple):
    move: Move
    lesson: Lesson | None = None  # None for the bot's moves.


LEARNER, BOT = 0, 1
THINKING = 1.6
# The learner's cards, the bot's, the first card, and then the draw pile.
DECK = parse_deck("R3 G7 B12 Y8  R7 G1 G12 B5  R5  W14 R1 B2 G3 Y4 R6 B7 G8 Y9 R9 B1")
SCRIPT = (
    ScriptLine(Play("R3"), "colour"),
    ScriptLine(Play("R7")),
    ScriptLine(Play("G7"), "number"),
    ScriptLine(Play("G1")),
    ScriptLine(Draw(), "draw"),
    ScriptLine(Pass(), "keep"),
    ScriptLine(Play("G12")),
    ScriptLine(Catch(BOT), "catch"),
    ScriptLine(Play("B12"), "stack"),
    ScriptLine(Draw()),
    ScriptLine(Play("W14", "Y"), "wild"),
    ScriptLine(Uno(), "call"),
    ScriptLine(Draw()),
    ScriptLine(Play("Y8"), "last_card"),
)
LESSONS = tuple(line.lesson for line in SCRIPT if line.lesson)


class _NoSave(SaveFile):
    is_behind = False

    def __init__(self) -> None:
        pass

    def write(self, entries: Sequence[Entry]) -> None:
        pass


class GuidedHand(Session):
    def __init__(self, plan: GuidedPlan) -> None:
        super().__init__()
        self._plan = plan
        self._table: Table | None = None

    async def _run(self) -> None:
        options = Options(make_rules("pear", cards=4), fast=self._plan.fast)
        players = first_players(options, [Player(self._plan.name)], bots=1)
        log = Log([first_entry(TableState(options, players))], _NoSave())
        async with trio.open_nursery() as nursery:
            # The script waits for the call and the catch, so the UNO window needs no clock.
            table = self._table = Table(nursery, log, self._show, fast=True)
            table.append(DealBegun(BOT))
            table.deal(Dealt(bytes(32), DECK))
            nursery.start_soon(table.reveal_results, trio.lowlevel.checkpoint)
            nursery.start_soon(self._play_the_bot, table)
            await self._obey_until_quit()
            nursery.cancel_scope.cancel()

    async def _play_the_bot(self, table: Table) -> NoReturn:
        while True:
            with table.changed.cancel_on_change():
                line = _next_line(table)
                on_turn = line and not line.lesson and not table.paused
                await trio.sleep(THINKING * (not self._plan.fast) if on_turn else math.inf)
                assert line
                table.make(BOT, line.move)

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
