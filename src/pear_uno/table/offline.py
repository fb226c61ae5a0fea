"""Solo and hot-seat: the table with nobody else connected."""

import secrets
from random import Random
from typing import Never

import trio

from pear_uno.bots.levels import take_turn
from pear_uno.errors import Failure, Refusal
from pear_uno.fsm.rules import Seat
from pear_uno.fsm.shuffle import derive, pick, seed_from
from pear_uno.fsm.view import view_of
from pear_uno.table import saves
from pear_uno.table.commands import Act, Command, Deal, Hint, Pause, Say
from pear_uno.table.journal import Began, Journal, Saved
from pear_uno.table.plans import OfflinePlan, ResumePlan
from pear_uno.table.seating import new_state
from pear_uno.table.session import Session
from pear_uno.table.state import Player
from pear_uno.table.table import Table, result_of
from pear_uno.table.updates import Hinted, Refused, Said
from pear_uno.text import chat_line


def new_game(plan: OfflinePlan) -> "Offline":
    rules = plan.options.rules
    rules.check_players(len(plan.people) + plan.bots)
    rules.check_cards(plan.deck)
    if len(plan.people) > 1 and "jump-in" in rules.house:
        raise Refusal("The jump-in rule can't be played on one keyboard")
    state = new_state(plan.options, [Player(name) for name in plan.people], plan.bots)
    seed = secrets.token_bytes(32) if plan.seed is None else seed_from(plan.seed)
    began = Began("offline", seed, plan.deck)
    return Offline(Saved(saves.new_path("offline"), began, state, 0, "lobby"))


def resumed_game(plan: ResumePlan) -> "Offline":
    saved = saves.last_unfinished()
    if saved is None:
        raise Failure("There is no unfinished game to resume")
    saved.state = saved.state.with_options(fast=plan.fast)
    return Offline(saved)


class Offline(Session[Never]):
    def __init__(self, saved: Saved) -> None:
        super().__init__()
        self._saved = saved
        self._record = saved.current()
        self._mine = tuple(seat for seat, who in enumerate(saved.state.players) if not who.bot)
        self._reported = 0

    async def _run(self) -> None:
        saved, now = self._saved, trio.current_time()
        journal = Journal(saved.path, self.warn_unsaved, None if saved.seq else saved.began)
        try:
            # A resumed game is shown again under the number that it had.
            self._table = Table(saved.state, journal, self, saved.seq - bool(self._record))
            if self._record:
                self._table.restore(self._record, now)
                self._table.update(self._table.state, now)
            else:
                if saved.phase == "deal":
                    self._table.game.start()
                self._deal(now)
            await self._serve()
        finally:
            journal.close()
            saves.prune()

    def show(self, now: float) -> None:
        scene = self._table.scene(self._mine)
        if scene.phase != "deal":  # With no shares to wait for, it is over at once.
            self.tell(scene)
        if (result := result_of(scene)) and self._reported != scene.state.hand:
            self._reported = scene.state.hand
            self.tell(result)

    def refuse(self, seat: Seat, message: str) -> None:
        self.tell(Refused(message))

    def _handle(self, item: Command) -> None:
        table, now = self._table, trio.current_time()
        match item:
            case Act(seat, move, stamp) if seat in self._mine:
                table.act(seat, move, stamp, now)
            case Act():
                raise Refusal("A bot plays that seat")
            case Deal():
                table.check_between_hands()
                self._deal(now)
            case Pause(on):
                table.pause(on, now)
            case Hint(seat):
                self._hint(seat)
            case Say(text, speaker):
                name = table.state.names[self._mine[0] if speaker is None else speaker]
                self.tell(Said(name, chat_line(text)))
            case _:
                raise Refusal("That works only in a room")

    def _due(self) -> float:
        return self._table.due()

    def _tick(self) -> None:
        self._table.tick(trio.current_time())

    def _busy(self) -> bool:
        return self._table.holding or self._table.due() <= trio.current_time()

    def _deal(self, now: float) -> None:
        table, began = self._table, self._saved.began
        assert began.seed
        if table.game.phase != "deal":
            seats = len(table.state.players)
            dealer = seats - 1 if began.deck else pick(began.seed, "dealer", seats)
            table.start(table.state.for_next_hand(dealer), now)
        number = table.state.hand
        table.deal(derive(began.seed, "hand", number), now, began.deck if number == 1 else ())

    def _hint(self, seat: Seat) -> None:
        hand = self._table.game.hand
        if hand is None or hand.outcome or hand.turn != seat or seat not in self._mine:
            raise Refusal("Hints come on your turn")
        move = take_turn("hard", view_of(hand, seat), hand.events, Random(hand.actions))
        self.tell(Hinted(move))
