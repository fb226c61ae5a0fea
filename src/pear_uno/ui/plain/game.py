"""A game of UNO in the plain mode: it answers questions, and passes commands to the table."""

from collections.abc import Iterable

import trio
from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import COLOUR
from pear_uno.fsm.moves import Pass, Play, Uno, is_turn_action
from pear_uno.fsm.rules import Seat
from pear_uno.fsm.view import View
from pear_uno.table.commands import Act, CarryOn, Command, GoOn, Quit, Reopen
from pear_uno.table.plans import Plan
from pear_uno.table.updates import Update
from pear_uno.ui.lines.console import Console
from pear_uno.ui.lines.conversation import Conversation
from pear_uno.ui.lines.reading import command_for, split_speaker
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.model.news import News
from pear_uno.ui.model.turn import turn_actions
from pear_uno.ui.plain.narrator import Narrator
from pear_uno.ui.plain.phrases import Phrase, colour_in, read_phrase
from pear_uno.ui.plain.preferences import change_setting
from pear_uno.ui.plain.questions import QUESTIONS, answer
from pear_uno.ui.reasons import NoCardNamed, NotACommand, NotUnderstood
from pear_uno.ui.words.plain import game, room


class PlainGame(Conversation):
    def __init__(self, plan: Plan, console: Console) -> None:
        super().__init__(plan, console, GameModel(plan, trio.current_time()))
        self._narrator = Narrator(self.model, discreet=console.attended)
        self._wild: tuple[Act, Play] | None = None  # Typed without a colour, which we asked for.
        self._calling: Seat | None = None  # Who typed `uno` ahead of their play.

    def render(self, update: Update, news: list[News]) -> Iterable[str]:
        view = self.model.view_of(self._calling)
        if view and len(view.hand) != 2:
            if (
                view.exposed is not None and view.exposed == self._calling
            ):  # The call was typed while the play was on its way.
                self.send(Act(view.exposed, Uno(), None))
            self._calling = None
        return self._narrator.lines(update, news)

    def farewell(self) -> list[str]:
        if self.model.status:
            return [" ".join([game.goodbye(None), *room.leaving(self.model.status)])]
        return [game.goodbye(self.model.scene)]

    async def obey(self, line: str) -> None:
        seat, text = split_speaker(line, self.model.scene)
        wild, self._wild = self._wild, None
        if wild and (colour := colour_in(text.split())):
            act, play = wild
            await self._move(replace(act, move=replace(play, colour=colour)))
            return
        phrase = read_phrase(text)
        if phrase.verb == "go":
            await self._go_on()
        elif phrase.verb in ("language", "plain"):
            await self.console.write(change_setting(phrase))
        elif phrase.verb == "turn":
            await self.console.write(self._narrator.situation())
        elif phrase.verb in QUESTIONS and not (phrase.verb == "rules" and phrase.words):
            await self.console.write(answer(phrase.verb, self.model, self._asker(seat)))
        elif isinstance(command := self._command(phrase, seat), Act):
            await self._move(command)
        elif command:
            self.send(command)

    async def _go_on(self) -> None:
        """A bare Enter never makes a move."""
        if self.model.waits_for_call:
            self.send(GoOn())
        else:
            self._narrator.hand_over()
            await self.console.write(self._narrator.situation())

    def _asker(self, named: Seat | None) -> Seat | None:
        """On a shared keyboard, whoever had it last: the next player has to press Enter first."""
        if self._narrator.listener is None:
            self._narrator.hand_over()
        return self._narrator.listener if named is None else named

    def _command(self, phrase: Phrase, named: Seat | None) -> Command | None:
        model = self.model
        asking = bool(model.status and model.status.saved)
        match phrase:
            case Phrase("quit", []):
                return Quit()
            case Phrase("carry on", []):
                return Reopen(carry_on=True) if asking else CarryOn()
            case Phrase("new", []):
                return Reopen(carry_on=False)
        seat = self._mover(phrase) if named is None else named
        try:
            return command_for(seat, str(self._completed(phrase, seat)), model.scene, model.hosts)
        except Refusal as refusal:
            if isinstance(refusal.reason, NotACommand):
                raise Refusal(NotUnderstood(refusal.reason.typed)) from None
            raise

    def _mover(self, phrase: Phrase) -> Seat | None:
        """On a shared keyboard, whose line it is when it does not say."""
        scene = self.model.scene
        if not (scene and scene.mine):
            return None
        turn, exposed = (scene.views[0].turn, scene.views[0].exposed) if scene.views else (0, None)
        if phrase.verb == "uno" and exposed in scene.mine:
            return exposed
        unfit = exposed if phrase.verb == "catch" else None
        return min(scene.mine, key=lambda seat: (seat == unfit, seat != turn))

    def _completed(self, phrase: Phrase, seat: Seat | None) -> Phrase:
        """A bare `play` means the card just drawn, and a bare `catch` whoever forgot to call."""
        scene, view = self.model.scene, self.model.view_of(seat)
        if phrase.verb == "play" and not (phrase.words and phrase.words[0] in COLOUR):
            if not (view and Pass() in turn_actions(view) and phrase.words in ([], ["uno"])):
                raise Refusal(NoCardNamed())
            drawn = next(move for move in turn_actions(view) if isinstance(move, Play))
            return Phrase("play", [drawn.card, *phrase.words])
        if view and phrase == ("draw", [str(view.pending or 1)]):
            return Phrase("draw", [])
        if phrase == ("catch", []) and scene and view and seat is not None:
            neighbour = (seat + 1) % len(view.counts)  # A wrong catch, which the table refuses.
            return Phrase(
                "catch", [scene.state.names[neighbour if view.exposed is None else view.exposed]]
            )
        return phrase

    async def _move(self, act: Act) -> None:
        move, view = act.move, self.model.view_of(act.seat)
        if view is None:
            self.send(act)
        elif isinstance(move, Uno) and len(view.hand) == 2 and view.rules.calls:
            self._calling = act.seat
            await self.console.write([game.will_call()])
        elif (
            isinstance(move, Play)
            and _lacks_colour(move)
            and Play(move.card, "R") in turn_actions(view)
        ):
            self._wild = act, move
            await self.console.write([game.which_colour()])
        else:
            if isinstance(move, Play) and self._calling == act.seat:
                act = replace(act, move=replace(move, uno=True))
            await self._send_move(act, view)

    async def _send_move(self, act: Act, view: View) -> None:
        # A script's next move means "go on". A person's must not land on cards they have not heard.
        heard = view.turn == act.seat or not self.console.attended
        if is_turn_action(act.move) and self.model.window_is_held and heard:
            self.send(GoOn())
            await self.catch_up()
        if is_turn_action(act.move) and view.turn == act.seat:
            self._narrator.hand_over()
        self.send(act)


def _lacks_colour(play: Play) -> bool:
    return not (COLOUR[play.card] or play.colour)
