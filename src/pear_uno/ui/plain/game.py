"""A game of UNO in the plain mode: it answers questions, and passes commands to the table."""

from collections.abc import Iterable

import trio
from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import parse_colour
from pear_uno.fsm.moves import Play, Uno, is_turn_action
from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.commands import Act, CarryOn, Command, GoOn, Quit, Reopen
from pear_uno.table.plans import Plan, RoomPlan
from pear_uno.table.updates import Scene, Update
from pear_uno.ui.lines.console import Console
from pear_uno.ui.lines.conversation import Conversation
from pear_uno.ui.lines.reading import command_for, split_speaker
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.model.news import News
from pear_uno.ui.model.stats import enters_lobby, figures_of, read_all_time, read_archive
from pear_uno.ui.model.waiting import PLAINER_AFTER, suggestion
from pear_uno.ui.plain import moves
from pear_uno.ui.plain.getting_in import copy_invitation, corrected_plan
from pear_uno.ui.plain.narrator import Narrator
from pear_uno.ui.plain.phrases import Phrase, read_phrase
from pear_uno.ui.plain.preferences import change_setting
from pear_uno.ui.plain.questions import QUESTIONS, answer
from pear_uno.ui.reasons import NotACommand, NotUnderstood
from pear_uno.ui.settings import load_settings
from pear_uno.ui.words import stats
from pear_uno.ui.words.plain import game, room
from pear_uno.ui.words.visits import leaving


class PlainGame(Conversation):
    def __init__(self, plan: Plan, console: Console) -> None:
        super().__init__(plan, console, GameModel(plan, trio.current_time()))
        self.model.reminds = load_settings()[0].remind
        self._narrator = Narrator(self.model, discreet=console.attended)
        self.next_plan: RoomPlan | None = None  # A correction, to be tried once this has ended.
        self._wild: Act | None = None  # Typed without a colour, which we asked for.
        self._calling: SeatNumber | None = None  # Who typed `uno` ahead of their play.

    async def run(self, nursery: trio.Nursery) -> None:
        nursery.start_soon(self._suggest_name)
        await super().run(nursery)

    def interrupt(self) -> None:
        self.next_plan = None
        super().interrupt()

    def render(self, update: Update, news: list[News]) -> Iterable[str]:
        self._follow_call()
        return self._narrator.lines(update, news)

    async def farewell(self) -> list[str]:
        scene, status = None if self.model.guided else self.model.scene, self.model.status
        standings = []
        if scene and scene.state.sheet:
            just_said = scene.phase == "scoring"
            standings = [*[game.scores(scene)] * (not just_said), *await self._all_time()]
        if status:
            return [*standings, f"{game.goodbye(None)} {leaving(status)}".rstrip()]
        return [*standings, game.goodbye(scene)]

    async def tell(self, update: Update) -> None:
        before = self.model.scene
        await super().tell(update)
        if self.model.room and isinstance(update, Scene) and enters_lobby(before, update):
            await self.console.write(await self._all_time())

    async def _all_time(self) -> list[str]:
        players = await read_all_time(self.model)
        return [stats.all_time_in_brief(players)] if players else []

    async def obey(self, line: str) -> None:
        seat, text = split_speaker(line, self.model.scene)
        phrase = read_phrase(text)
        if self._wild and phrase.verb == "colour" and phrase.words:
            act = self._wild
            colour = parse_colour(" ".join(phrase.words))
            await self._move(replace(act, move=replace(act.move, colour=colour)))
        elif phrase.verb == "go":
            await self._go_on()
        elif phrase.verb in ("language", "plain", "remind"):
            await self.console.write(change_setting(phrase))
            self.model.reminds = load_settings()[0].remind
        elif phrase.verb in ("password", "yes") or (phrase.verb == "room" and phrase.words):
            self.next_plan = await corrected_plan(self.console, self.model, phrase.verb, text)
            self.send(Quit())
        elif phrase.verb == "copy":
            await self.console.write([copy_invitation(self.model)])
        elif phrase.verb == "stats":
            plan = self.model.room
            figures = figures_of(await read_archive(), plan.room if plan else None)
            await self.console.write(stats.in_sentences(figures))
        elif phrase.verb == "turn" or (phrase.verb == "hint" and self._is_handing_over):
            await self.console.write(self._narrator.situation())
        elif phrase.verb in QUESTIONS and not (phrase.verb == "rules" and phrase.words):
            await self.console.write(answer(phrase.verb, self.model, self._asker(seat)))
        elif isinstance(command := self._command(phrase, seat), Act):
            await self._move(command)
        elif command:
            self.send(command)

    async def _suggest_name(self) -> None:
        await trio.sleep_until(self.model.began_at + PLAINER_AFTER)
        if not self.next_plan and (meant := suggestion(self.model, trio.current_time())):
            await self.console.write([room.did_you_mean(meant)])

    async def _go_on(self) -> None:
        """A bare Enter never makes a move."""
        if self.model.waits_for_call:
            self.send(GoOn())
        else:
            self._narrator.hand_over()
            await self.console.write(self._narrator.situation())

    @property
    def _is_handing_over(self) -> bool:
        """The next player has not taken the keyboard yet, so their cards must not be said."""
        return self.console.attended and self._narrator.awaited is not None

    def _asker(self, named: SeatNumber | None) -> SeatNumber | None:
        """On a shared keyboard, whoever had it last: the next player has to press Enter first."""
        if self._narrator.listener is None:
            self._narrator.hand_over()
        return self._narrator.listener if named is None else named

    def _command(self, phrase: Phrase, named: SeatNumber | None) -> Command | None:
        model = self.model
        asking = bool(model.status and model.status.saved)
        match phrase:
            case Phrase("quit", []):
                return Quit()
            case Phrase("carry on", []):
                return Reopen(carry_on=True) if asking else CarryOn()
            case Phrase("new", []):
                return Reopen(carry_on=False)
        seat = moves.speaker(phrase, model.scene) if named is None else named
        if model.scene and (view := model.view_of(seat)):
            phrase = moves.completed(phrase, view, model.scene.state.names)
        try:
            return command_for(seat, str(phrase), model.scene, model.hosts)
        except Refusal as refusal:
            if isinstance(refusal.reason, NotACommand):
                raise Refusal(NotUnderstood(refusal.reason.typed)) from None
            raise

    async def _move(self, act: Act) -> None:
        move, view = act.move, self.model.view_of(act.seat)
        self._wild = None
        if view is None:
            self.send(act)
        elif isinstance(move, Uno) and len(view.hand) == 2 and view.rules.calls:
            self._calling = act.seat
            await self.console.write([game.will_call()])
        elif moves.needs_colour(move, view):
            self._wild = act
            await self.console.write([game.which_colour()])
        else:
            if is_turn_action(move):
                await self._prepare_turn(on_turn=view.turn == act.seat)
            calls = isinstance(move, Play) and self._calling == act.seat
            self.send(replace(act, move=replace(move, uno=True)) if calls else act)

    async def _prepare_turn(self, on_turn: bool) -> None:
        # A script's next move means "go on". A person's must not land on cards they have not heard.
        if self.model.window_is_held and (on_turn or not self.console.attended):
            self.send(GoOn())
            await self.catch_up()
        if on_turn:
            self._narrator.hand_over()

    def _follow_call(self) -> None:
        """A call that was typed while the play was already on its way goes after it."""
        seat, view = self._calling, self.model.view_of(self._calling)
        if seat is not None and view and len(view.hand) != 2:
            self._calling = None
            if view.exposed == seat:
                self.send(Act(seat, Uno(), None))
