"""A game of UNO in the plain mode: it answers questions, and passes commands to the table."""

import math
from collections.abc import Iterable

import trio

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import COLOUR, parse_colour
from pear_uno.fsm.illegal import NotDealt
from pear_uno.fsm.moves import Catch, Move, NameColour, Play
from pear_uno.room.reasons import NothingAsked, Watching
from pear_uno.table.plans import Plan
from pear_uno.table.reasons import OnlyInARoom
from pear_uno.table.updates import Scene
from pear_uno.text import find_name
from pear_uno.ui.clipboard import copy_sequence, copy_to_system
from pear_uno.ui.invitation import join_line
from pear_uno.ui.launch import Launch
from pear_uno.ui.lines.console import Console
from pear_uno.ui.lines.conversation import Conversation
from pear_uno.ui.lines.typed import carry_out, read_move, scene_of, split_speaker
from pear_uno.ui.model.keyboard import Change
from pear_uno.ui.model.offers import WhichColour, WhichPlayer, colour_to_name, window_is_held
from pear_uno.ui.model.seat import Preferences, Seat
from pear_uno.ui.model.start import PLAINER_AFTER, ask_again, plan_to_correct, suggestion
from pear_uno.ui.model.stats import enters_lobby, read_all_time, read_figures
from pear_uno.ui.plain import answers, room
from pear_uno.ui.plain.narrator import Narrator, question_about
from pear_uno.ui.plain.phrases import Phrase, password_start, read_phrase
from pear_uno.ui.plain.settings import SETTINGS, change_setting
from pear_uno.ui.plain.start import agrees
from pear_uno.ui.reasons import NoCardNamed, NotACommand, NotUnderstood, TooLateToCorrect
from pear_uno.ui.words import stats
from pear_uno.ui.words.language import _
from pear_uno.ui.words.visits import leaving


class PlainGame(Conversation):
    def __init__(self, plan: Plan, console: Console, launch: Launch) -> None:
        settings = launch.settings
        super().__init__(plan, console, Preferences(remind=settings.remind, muted=settings.muted))
        self.correction: Launch | None = None  # Another room or password, to be tried next.
        self._launch = launch
        self._narrator = Narrator(self.keyboard)
        self._in_sight: Seat | None = None  # Whose cards may be on the terminal.

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._suggest_name)
            await super().run()
            nursery.cancel_scope.cancel()
        if not self.correction:
            await self.console.write(await self._farewell())

    # Output

    async def show(self, change: Change) -> None:
        await self._say(self._narrator.lines(change))
        if change.rings and self._launch.settings.bell:
            await self.console.ring()
        scene = change.update
        if isinstance(scene, Scene) and scene.in_room and enters_lobby(change.before, scene):
            await self._say(await self._all_time())

    async def _say(self, lines: Iterable[str]) -> None:
        """The terminal is wiped first if it holds cards that are now to be hidden."""
        lines, seat = list(lines), self.keyboard.seat
        was_in_sight, self._in_sight = self._in_sight, seat if seat.cards else None
        if was_in_sight not in (None, seat):
            await self.console.clear()
        await self.console.write(lines)

    async def _all_time(self) -> list[str]:
        players = await read_all_time(self.keyboard.holder)
        return [stats.all_time_in_brief(players)] if players else []

    async def _suggest_name(self) -> None:
        await trio.sleep(PLAINER_AFTER)
        if not self.correction and (meant := suggestion(self.keyboard.seat, math.inf)):
            text = _("Did you mean the room {room}? Type yes to try it.")
            await self._say([text.format(room=meant)])

    async def _farewell(self) -> list[str]:
        seat = self.keyboard.holder
        lines: list[str] = []
        scene = None if seat.guided else seat.scene
        if scene and scene.state.sheet:
            if scene.phase != "scoring" and not seat.ended:  # Else they have just been said.
                lines.append(answers.scores(scene))
            lines += await self._all_time()
        if seat.status and not seat.ended:
            return [*lines, f"{_('Goodbye.')} {leaving(seat.status)}".rstrip()]
        if scene and scene.phase != "scoring" and seat.is_saved and not seat.room:
            return [*lines, _("Goodbye. To carry this game on, run: pear-uno resume")]
        return [*lines, _("Goodbye.")]

    # Input

    async def obey(self, line: str) -> None:
        speaker, text = split_speaker(line, self.keyboard.seats)
        seat = speaker or self.keyboard.awaited or self.keyboard.holder
        if move := _swap_with(text, seat):
            await self._take_turn(move, seat)
            return
        match phrase := read_phrase(text, seat.scene.state.options.rules if seat.scene else None):
            case Phrase("colour" | "colour alone") if move := _move_with_colour(phrase, seat):
                await self._take_turn(move, seat)
            case Phrase("quit", []):
                self.quit()
            case Phrase("go"):
                await self._go_on()
            case Phrase("turn"):
                await self._say(self._narrator.situation())
            case Phrase("hand" | "backs" | "hint" | "colour alone") if self._is_hidden(seat):
                await self._say(self._why_hidden(seat))
            case Phrase("help"):
                await self._say(answers.commands(self.keyboard))
            case Phrase("stats"):
                await self._say(stats.in_sentences(await read_figures(seat)))
            case Phrase("copy"):
                await self._copy_invitation()
            case Phrase("end", []) if self.console.attended and "end_evening" in seat.offers:
                if await agrees(self.console, _("End the evening for everyone, yes or no?")):
                    seat.do("end_evening")
            case Phrase("phones", ["code"]):
                await self._show_code()
            case Phrase("password" | "yes") | Phrase("room", [_, *_]):
                await self._correct(phrase, text)
            case Phrase(verb) if verb in SETTINGS:
                await self._change_setting(phrase)
            case Phrase("rules", []) | Phrase("room" | "players" | "fingerprints" | "scores"):
                await self._say(_about_table(phrase.verb, seat))
            case Phrase("repeat" | "top" | "hand" | "backs" | "colour alone"):
                await self._say(_about_cards(phrase, seat))
            case Phrase("uno", []):
                await self._call(speaker)
            case Phrase("catch", []):
                (speaker or self.keyboard).catch()
            case _:
                await self._command(phrase, speaker, seat)

    def _is_hidden(self, seat: Seat) -> bool:
        """A script on a pipe plays every seat, and may hear them all."""
        return self.console.attended and seat is not self.keyboard.seat

    def _why_hidden(self, seat: Seat) -> list[str]:
        if not self.keyboard.seat.cards:
            return self._narrator.situation()
        return [_("{name}'s cards are said only on their own turn.").format(name=seat.name)]

    async def _go_on(self) -> None:
        """A bare Enter never makes a move."""
        keyboard = self.keyboard
        if keyboard.lingering:
            keyboard.hide()
            # The wipe takes the public moves too, and the next player has yet to read them.
            await self._say(answers.last_round(keyboard.seat, scene_of(keyboard.seat)))
        elif "go_on" in keyboard.offers:
            keyboard.holder.do("go_on")
            return
        else:
            keyboard.turn_up()
        await self._say(self._narrator.situation())

    async def _change_setting(self, phrase: Phrase) -> None:
        await self._say(change_setting(phrase, self._launch))
        for seat in self.keyboard.seats:
            seat.preferences.remind = self._launch.settings.remind
            seat.preferences.muted = self._launch.settings.muted

    # Moves

    async def _call(self, speaker: Seat | None) -> None:
        caller = speaker or self.keyboard.holder
        (speaker or self.keyboard).call()
        if caller.armed:
            text = _("You will call UNO with your next card.")
            if caller.shared:
                text = _("{name} will call UNO with the next card.")
            await self._say([text.format(name=caller.name)])

    async def _command(self, phrase: Phrase, speaker: Seat | None, seat: Seat) -> None:
        text = str(_completed(phrase, seat))
        match read_move(text, seat):
            case Catch(target):
                (speaker or self.keyboard).catch(target)
            case None:
                try:
                    carry_out(text, seat, self.phones)
                except Refusal as refusal:
                    if isinstance(refusal.reason, NotACommand):
                        raise Refusal(NotUnderstood(refusal.reason.typed)) from None
                    raise
            case move:
                await self._take_turn(move, seat)

    async def _take_turn(self, move: Move, seat: Seat) -> None:
        if seat is self.keyboard.awaited:
            self.keyboard.turn_up()
        jumps_in = isinstance(move, Play) and move.card in seat.playable and not seat.my_turn
        if not jumps_in:
            await self._end_waits(seat)
        if not isinstance(move, Play):
            seat.act(move)
            return
        seat.choose(move)
        if seat.choice and seat.scene:
            await self._say([question_about(seat.choice, seat.scene)])

    async def _end_waits(self, seat: Seat) -> None:
        """A script's move means "go on". A person's must not land on cards they have not heard."""
        scene = None
        while seat.scene is not scene and (scene := seat.scene) and window_is_held(scene):
            if seat.my_turn or not self.console.attended:
                seat.do("go_on")
                await self.keyboard.settled()

    # Getting friends in, and getting in

    async def _copy_invitation(self) -> None:
        if not (plan := self.keyboard.seat.room):
            raise Refusal(OnlyInARoom())
        line = join_line(plan)
        by_terminal = copy_sequence(line) if self.console.takes_escapes else ""
        if self.console.attended and await copy_to_system(line):
            text = _("Copied: {command}").format(command=line)
        elif by_terminal:
            text = _("Copied, if your terminal allows that: {command}").format(command=line)
        else:
            text = room.invitation(plan)
        await self._say([by_terminal + text])

    async def _show_code(self) -> None:
        """Only when asked for, since it is noise to a screen reader."""
        if not (self.phones.url and self.console.takes_escapes):
            self.phones.switch(on=True)  # It says the address.
        if self.console.takes_escapes:
            await self._say(map(_in_black_and_white, self.phones.qr_rows))

    async def _correct(self, phrase: Phrase, text: str) -> None:
        """For `room NAME`, `password`, and `yes` to a suggestion."""
        seat = self.keyboard.seat
        meant = suggestion(seat, now=math.inf)
        if phrase.verb == "yes" and not meant:
            raise Refusal(NothingAsked())
        if not (plan := plan_to_correct(seat)):
            raise Refusal(TooLateToCorrect() if seat.room else OnlyInARoom())
        question = ask_again(self._launch, plan)
        if phrase.verb == "password":
            password = text[password_start(text) :].strip()  # With its own spaces, which count.
            if not password and self.console.attended:
                asked = _("Type the room's password, or press Enter for none.")
                password = await self.console.ask(asked, secret=True)
            self.correction = question.answer(plan.room, password)
        else:
            name = meant if phrase.verb == "yes" else text.split(maxsplit=1)[1].strip()
            self.correction = question.answer(name or "", plan.password)
        self.quit()


def _about_table(question: str, seat: Seat) -> Iterable[str]:
    scene = scene_of(seat)
    match question:
        case "players":
            return answers.players(scene)
        case "scores":
            return [answers.scores(scene)]
        case "rules":
            options = scene.state.options
            return [answers.rules_in_force(options), *answers.rule_book(options.rules)]
        case "room" if seat.room and seat.status:
            return room.about(seat.room, seat, seat.status)
        case "fingerprints" if seat.room:
            return answers.fingerprints(scene, range(len(scene.players)))
    raise Refusal(OnlyInARoom())


def _about_cards(question: Phrase, seat: Seat) -> Iterable[str]:
    scene = scene_of(seat)
    if (view := scene.view) is None:
        raise Refusal(NotDealt())
    match question.verb:
        case "repeat":
            return answers.last_round(seat, scene)
        case "top":
            return [answers.top_card(view)]
        case _ if view.seat is None:
            raise Refusal(Watching())
        case "backs":
            return answers.backs(view, scene.state.names)
        case "hand":
            return [answers.own_cards(view), *answers.partners_cards(view, scene.state.names)]
    return [answers.own_cards_of(view, parse_colour(question.words[0]))]


def _completed(phrase: Phrase, seat: Seat) -> Phrase:
    match phrase:
        case Phrase("play", [] | ["uno"]) if "keep" in seat.offers and len(seat.playable) == 1:
            return Phrase("play", [*seat.playable, *phrase.words])
        case Phrase("play", words) if not (words and words[0] in COLOUR):
            raise Refusal(NoCardNamed())
        case Phrase("draw", [count]) if seat.view and count == str(seat.view.pending or 1):
            return Phrase("draw", [])
    return phrase


def _swap_with(text: str, seat: Seat) -> Move | None:
    """A name alone finishes the move that is waiting for one."""
    if isinstance(seat.choice, WhichPlayer) and seat.scene:
        chosen = find_name(text, seat.scene.state.names)
        return None if chosen is None else seat.choice.moves.get(chosen)
    return None


def _move_with_colour(phrase: Phrase, seat: Seat) -> Move | None:
    """A colour alone finishes the move that is waiting for one."""
    choice = seat.choice or colour_to_name(seat.moves)
    if not (isinstance(choice, WhichColour) and phrase.words):
        return None
    colour = parse_colour(" ".join(phrase.words))
    # If it is a colour of the other side, the table says so.
    return choice.moves.get(
        colour, Play(choice.card, colour) if choice.card else NameColour(colour)
    )


def _in_black_and_white(row: Iterable[tuple[bool, bool]]) -> str:
    """Each cell is two modules of a QR code. Scanners fail on a terminal's own colours."""
    shade = {True: 16, False: 231}
    cells = (
        f"\x1b[48;5;{shade[top]};38;5;{shade[bottom]}m{' ' if top == bottom else '▄'}"
        for top, bottom in row
    )
    return "".join(cells) + "\x1b[0m"
