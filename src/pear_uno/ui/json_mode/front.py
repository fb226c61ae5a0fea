"""The JSON mode never asks: the command line says what to play, and each line is a command."""

import json
from dataclasses import replace

import trio

from pear_uno.errors import Refusal
from pear_uno.fsm.moves import Play
from pear_uno.table.plans import Plan
from pear_uno.table.updates import Notice, Scene
from pear_uno.ui.json_mode.writing import Transcript
from pear_uno.ui.launch import Launch
from pear_uno.ui.lines.console import Console
from pear_uno.ui.lines.conversation import Conversation
from pear_uno.ui.lines.typed import carry_out, read_move, split_speaker
from pear_uno.ui.model.keyboard import Change
from pear_uno.ui.model.offers import Choice
from pear_uno.ui.model.seat import Preferences
from pear_uno.ui.model.start import next_step, suggestion
from pear_uno.ui.reasons import DidYouMeanRoom, SpeakerNeeded


class JsonMode:
    def __init__(self, launch: Launch, console: Console | None = None) -> None:
        self._launch = replace(launch, front="json")
        self._console = console or Console()
        self._game: JsonGame | None = None

    async def run(self, nursery: trio.Nursery) -> None:
        plan = next_step(self._launch)
        assert isinstance(plan, Plan)
        game = self._game = JsonGame(plan, self._console)
        meant = suggestion(game.keyboard.seat, trio.current_time())
        for warning in self._launch.run_settings.problem, meant and DidYouMeanRoom(meant):
            if warning:
                game.keyboard.session.tell(Notice(warning, warning=True))
        await game.run()

    def interrupt(self) -> None:
        assert self._game
        self._game.quit()


class JsonGame(Conversation):
    def __init__(self, plan: Plan, console: Console) -> None:
        super().__init__(plan, console, Preferences())
        self._transcript = Transcript(self.keyboard)

    async def show(self, change: Change) -> None:
        is_outdated = isinstance(change.update, Scene) and await self._is_overtaken(change.update)
        await self.console.write(map(json.dumps, self._transcript.lines(change, is_outdated)))

    async def obey(self, line: str) -> None:
        if not line.strip():
            return
        seats = self.keyboard.seats
        speaker, text = split_speaker(line, seats)
        seat = speaker or seats[0]
        if text.strip().lower() == "quit":
            self.quit()
        elif self.keyboard.shared and not speaker:
            raise Refusal(SpeakerNeeded(tuple(seat.name or "" for seat in seats)))
        elif move := read_move(text, seat):
            way = seat.way_to_play(move) if isinstance(move, Play) else move
            seat.act(move if isinstance(way, Choice) else way)  # The table says what is missing.
        else:
            carry_out(text, seat, self.phones)

    async def _is_overtaken(self, scene: Scene) -> bool:
        """Without pauses a bot jumps in before any line is read, so nobody can answer the scene."""
        options, session = scene.state.options, self.keyboard.session
        if scene.in_room or not (options.fast and options.rules.jump_in):
            return False
        await session.settled()
        return session.updates.statistics().current_buffer_used > 0
