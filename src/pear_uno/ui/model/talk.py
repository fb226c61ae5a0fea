"""What each person said last, and since when the table has been waiting."""

import math
from typing import NamedTuple

from pear_uno.table.updates import NUDGE_AFTER, Nudged, Said, Scene, Talk, Update

GLANCE = 4.0  # Seconds for which anything that is said stays in sight,
LETTERS_A_SECOND = 15  # and a longer line gets the time to read it as well.
MAX_SPEAKERS = 18  # A full table, and its watchers.


class Remark(NamedTuple):
    talk: Talk
    until: float


class TalkModel:
    def __init__(self, now: float) -> None:
        self._remarks: list[Remark] = []  # One for each speaker, the latest last.
        self._scene: Scene | None = None
        self._scored_at = math.inf
        self._quiet_since = now

    def remarks(self, now: float) -> list[Remark]:
        """Those to show. At the scores they stay, with what was said as the hand ended."""
        return [remark for remark in self._remarks if min(now, self._scored_at) < remark.until]

    @property
    def next_nudge_at(self) -> float:
        """The host keeps the same clock, and starts it a little before we do."""
        return self._quiet_since + NUDGE_AFTER if self._scene and self._scene.to_nudge else math.inf

    def take(self, update: Update, now: float) -> None:
        if isinstance(update, Talk):
            letters = len(update.text) if isinstance(update, Said) else 0
            others = [old for old in self._remarks if old.talk.name != update.name]
            new = Remark(update, now + GLANCE + letters / LETTERS_A_SECOND)
            self._remarks = [*others, new][-MAX_SPEAKERS:]
            if isinstance(update, Nudged):
                self._quiet_since = now
        elif isinstance(update, Scene):
            before, self._scene = self._scene, update
            self._scored_at = min(self._scored_at, now) if update.phase == "scoring" else math.inf
            if not before or _position(before) != _position(update):
                self._quiet_since = now


def _position(scene: Scene) -> tuple[int, str, int]:
    return scene.state.hand, scene.state.stage, scene.steps
