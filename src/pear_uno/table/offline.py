"""Solo and hot-seat: a table with no room."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from functools import partial

import trio
from msgspec.structs import replace

from pear_uno.bots.advice.hints import hint
from pear_uno.errors import Refusal
from pear_uno.fsm.legal import legal_moves
from pear_uno.fsm.moves import is_turn_action
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.shuffle import derive, pick, seed_from
from pear_uno.fsm.view import view_of
from pear_uno.table import reasons
from pear_uno.table.bot_turns import BotPace, next_bot_move, play_bots
from pear_uno.table.commands import (
    Act,
    Command,
    Deal,
    GoOn,
    Hint,
    HoldBots,
    Pause,
    Say,
    SetPace,
    SkipAhead,
)
from pear_uno.table.log.entries import Cleared, DealBegun, Dealt, Entry
from pear_uno.table.log.log import Log, first_entry
from pear_uno.table.log.state import Options, Player, TableState
from pear_uno.table.plans import OfflinePlan, ResumePlan
from pear_uno.table.saves import store
from pear_uno.table.saves.archive.opening import game_to_resume, last_game_to_resume
from pear_uno.table.saves.format import Began
from pear_uno.table.seating import first_players, next_dealer
from pear_uno.table.session import Session
from pear_uno.table.table import Table
from pear_uno.table.updates import Hinted, Notice, Said, result_of
from pear_uno.text import chat_line


def new_game(plan: OfflinePlan) -> "Offline":
    rules = plan.options.rules
    rules.check_players(len(plan.people) + plan.bots)
    rules.check_cards(plan.deck)
    if len(plan.people) > 1 and rules.jump_in:
        raise Refusal(reasons.JumpInOnOneKeyboard())
    players = first_players(plan.options, [Player(name) for name in plan.people], plan.bots)
    entries = [first_entry(TableState(plan.options, players))]
    seed = secrets.token_bytes(32) if plan.seed is None else seed_from(plan.seed)
    began = Began("offline", secrets.token_bytes(8), seed, plan.deck)

    async def create(on_error: store.OnError) -> store.Save:
        return store.create(began, entries, on_error)

    return Offline(entries, create, plan.options)


def resumed_game(plan: ResumePlan) -> "Offline":
    saved, problems = (game_to_resume(plan.file), []) if plan.file else last_game_to_resume()
    options = replace(saved.state.options, fast=plan.fast, untimed=plan.untimed)
    game = Offline(saved.entries, partial(store.reopen, saved), options)
    for reason in filter(None, [*problems, saved.damage]):
        game.tell(Notice(reason, warning=True))
    return game


class Offline(Session):
    def __init__(
        self,
        entries: list[Entry],
        open_save: Callable[[store.OnError], Awaitable[store.Save]],
        options: Options,
    ) -> None:
        super().__init__()
        self._entries, self._open_save = entries, open_save
        self._save: store.Save | None = None
        self._options = options
        self._table: Table | None = None
        self._mine: tuple[SeatNumber, ...] = ()
        self._pace = BotPace()
        self._reported = 0  # The last hand whose result was told.
        self._gone_on_at: tuple[int, int] | None = None  # The hand and move of the last `GoOn`.

    async def until_saved(self) -> None:
        if self._save:
            await self._save.flush()

    async def _run(self) -> None:
        save = self._save = await self._open_save(self.warn_unsaved)
        log = Log(self._entries, save.write)
        self._mine = tuple(seat for seat, who in enumerate(log.state.players) if not who.bot)
        async with aclosing(save), trio.open_nursery() as nursery:
            table = self._table = Table(nursery, log, self._show, fast=self._options.fast)
            if table.game.hand:
                table.update()
            else:
                self._deal(table)
            nursery.start_soon(save.keep_syncing)
            nursery.start_soon(table.time_uno_window)
            nursery.start_soon(table.reveal_results, save.sync)
            nursery.start_soon(play_bots, table, self._waits_for_player, lambda: self._pace)
            await self._obey_until_quit()
            nursery.cancel_scope.cancel()

    def _obey(self, command: Command) -> None:
        table = self._table
        assert table
        match command:
            case Act(seat, move, stamp) if seat in self._mine:
                table.act(seat, move, stamp, self.refuse)
            case Act():
                raise Refusal(reasons.BotsSeat())
            case Deal() if table.state.in_hand:
                raise Refusal(reasons.HandInProgress())
            case Deal():
                table.append(Cleared())
                self._deal(table)
            case Pause(on):
                table.pause(on)
            case GoOn():
                self._gone_on_at = table.state.hand, len(table.game.steps)
                table.changed.notify()
            case SkipAhead():
                self._pace = replace(self._pace, skipping=not self._has_a_move(table))
                table.changed.notify()
            case SetPace(thinking):
                self._pace = replace(self._pace, thinking=thinking)
                table.changed.notify()
            case HoldBots(seconds):
                self._pace = replace(self._pace, held_until=trio.current_time() + seconds)
                table.changed.notify()
            case Hint(seat):
                self._hint(table, seat)
            case Say(text, speaker):
                name = table.state.names[self._mine[0] if speaker is None else speaker]
                self.tell(Said(name, chat_line(text)))
            case _:
                raise Refusal(reasons.OnlyInARoom())

    def _is_ready(self) -> bool:
        table = self._table
        if table is None or table.holding or table.state.stage == "scored":
            return False
        return not self._options.fast or self._waits_for_player() or not next_bot_move(table)

    def _waits_for_player(self) -> bool:
        table = self._table
        assert table
        gone_on = self._gone_on_at == (table.state.hand, len(table.game.steps))
        if gone_on or not self._options.untimed:
            return False
        return table.game.phase == "uno_window" or self._has_a_move(table)

    def _has_a_move(self, table: Table) -> bool:
        """A person is on turn or can jump in, or the hand is over."""
        hand = table.game.hand
        if hand is None or hand.outcome:
            return True
        return any(is_turn_action(move) for seat in self._mine for move in legal_moves(hand, seat))

    def _show(self) -> None:
        assert self._table
        if self._pace.skipping and self._has_a_move(self._table):
            self._pace = replace(self._pace, skipping=False)
        for seat in self._mine:
            if (scene := self._table.scene(seat)) is None:
                return
            # Whether there are pauses is a matter of this run, so the log may say otherwise.
            self.tell(replace(scene, state=replace(scene.state, options=self._options)))
        if scene and (result := result_of(scene)) and self._reported != scene.state.hand:
            self._reported = scene.state.hand
            self.tell(result)

    def _deal(self, table: Table) -> None:
        assert self._save
        began = self._save.began
        assert began.seed
        if table.state.stage == "lobby":
            seats = len(table.state.players)
            first = seats - 1 if began.deck else pick(began.seed, "dealer", seats)
            table.append(DealBegun(next_dealer(table.state, first)))
        number = table.state.hand
        table.deal(Dealt(derive(began.seed, "hand", number), began.deck if number == 1 else ()))

    def _hint(self, table: Table, seat: SeatNumber) -> None:
        hand = table.game.hand
        if hand is None or hand.outcome or hand.turn != seat or seat not in self._mine:
            raise Refusal(reasons.HintOnlyOnTurn())
        advice = hint(view_of(hand, seat), hand.events)
        self.tell(Hinted(seat, advice.move, advice.reason))
