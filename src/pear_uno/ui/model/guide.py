"""Where the learner is in the guided hand."""

from typing import NamedTuple

from pear_uno.table.guided import LESSONS, SCRIPT, Lesson
from pear_uno.table.updates import Scene


class GuideStep(NamedTuple):
    lesson: Lesson
    number: int
    of: int
    done: bool  # Its move has been made, and the bot is on turn.


def guide_step(scene: Scene) -> GuideStep:
    reached = [line.lesson for line in SCRIPT[: scene.steps + 1] if line.lesson]
    waiting = scene.steps < len(SCRIPT) and SCRIPT[scene.steps].lesson
    return GuideStep(reached[-1], len(reached), len(LESSONS), done=not waiting)
