"""What each person said last, and since when the table has been waiting."""

import math
from typing import NamedTuple

from pear_uno.table.updates import NUDGE_AFTER, Nudged, Reacted, Said, Scene, Update

GLANCE = 4.0  # Seconds for which anything that is said stays in sight,
LETTERS_A_SECOND = 15  # and a longer line gets the time to read it as well.


class Remark(NamedTuple):
    talk: Said | Reacted
    until: float


class TalkModel:
    def __init__(self, now: float) -> None:
        self.nudge: tuple[Nudged, float] | None = None  # One that is unanswered, and when it came.
        self._remarks: dict[str, Remark] = {}  # By speaker, the latest last.
        self._scene: Scene | None = None
        self._quiet_since = now

    def remarks(self, now: float) -> list[Remark]:
        return [remark for remark in self._remarks.values() if now < remark.until]

    @property
    def next_nudge_at(self) -> float:
        """The host keeps the same clock, and starts it a little before we do."""
        return self._quiet_since + NUDGE_AFTER if self._scene and self._scene.to_nudge else math.inf

    def take(self, update: Update, now: float) -> None:
        match update:
            case Said() | Reacted():
                letters = len(update.text) if isinstance(update, Said) else 0
                others = (old for old in self.remarks(now) if old.talk.name != update.name)
                remarks = [*others, Remark(update, now + GLANCE + letters / LETTERS_A_SECOND)]
                self._remarks = {remark.talk.name: remark for remark in remarks}
            case Nudged():
                self.nudge, self._quiet_since = (update, now), now
            case Scene():
                before, self._scene = self._scene, update
                if not before or (before.stamp, before.steps) != (update.stamp, update.steps):
                    self.nudge, self._quiet_since = None, now
