"""The JSON mode never asks: it fills in what the command line left open, and plays."""

import json
from collections.abc import Iterable
from dataclasses import replace

from pear_uno.errors import Refusal
from pear_uno.swarm.room_names import make_room_name
from pear_uno.table.updates import Update
from pear_uno.ui.json_mode.writing import Transcript
from pear_uno.ui.launch import Launch
from pear_uno.ui.lines.console import Console
from pear_uno.ui.lines.conversation import Conversation
from pear_uno.ui.lines.planning import make_plan, own_name, room_to_reopen
from pear_uno.ui.lines.reading import parse_command
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.model.news import News
from pear_uno.ui.model.waiting import suggestion
from pear_uno.ui.reasons import DidYouMeanRoom, PlayersNotNamed
from pear_uno.ui.settings import Settings, load_settings


class JsonMode(Conversation):
    def __init__(self, launch: Launch) -> None:
        settings, problem = load_settings()
        # What was last picked in the menu never changes a script's game.
        plan = make_plan(_filled_in(launch, settings), Settings(), reopen="after_crash")
        super().__init__(plan, Console(), GameModel(plan, now=0))
        self._transcript = Transcript(self.model.room)
        if problem:
            self.warn(problem)
        if meant := suggestion(self.model, now=0):
            self.warn(DidYouMeanRoom(meant))

    def render(self, update: Update, news: list[News]) -> Iterable[str]:
        return map(json.dumps, self._transcript.lines(update, news))

    async def obey(self, line: str) -> None:
        if command := parse_command(line, self.model.scene, self.model.hosts):
            self.send(command)


def _filled_in(launch: Launch, settings: Settings) -> Launch:
    if launch.mode == "hotseat" and not launch.names:
        raise Refusal(PlayersNotNamed())
    if launch.mode in ("hotseat", "resume"):
        return launch
    name = launch.name or own_name(settings)
    if launch.mode == "host" and launch.room is None:
        saved = room_to_reopen(launch, after_crash=launch.reopen is None)
        if saved and saved.password == bool(launch.password):  # A script cannot be asked for it.
            return replace(launch, room=saved.room, name=saved.name)
        return replace(launch, room=make_room_name(), name=name)
    return replace(launch, name=name)
