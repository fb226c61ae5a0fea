"""The guided hand's lesson: in the side panel, or in two rows above the hand."""

from pear_uno.table.guided import BOT, Lesson
from pear_uno.table.updates import Scene
from pear_uno.ui.model.guide import GuideStep
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import paint_meter, paint_panel
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, wrap
from pear_uno.ui.screen.paint.tones import DARK, GOLD, MUTED, PEAR, TEXT
from pear_uno.ui.words.lessons import GuideWords, LessonWords, lesson_words

_TALLEST = 12
_KEYS: dict[Lesson, str] = {"draw": "d", "keep": "k", "catch": "c", "call": "u"}


def lesson_key(step: GuideStep) -> str | None:
    return None if step.done else _KEYS.get(step.lesson, "enter")


def instruction(scene: Scene, step: GuideStep) -> str:
    return "" if step.done else _words(scene, step).press


def draw_lesson_panel(grid: Grid, box: Box, scene: Scene, step: GuideStep) -> None:
    words, title = _words(scene, step), GuideWords().step.format(number=step.number, of=step.of)
    inside = paint_panel(grid, box.centred(box.w, _TALLEST), title, GOLD)
    inside, foot = inside.split_rows(-1)
    paint_meter(grid, foot, (step.number - 1 + step.done) / step.of, GOLD)
    heading = Span(f"✓ {words.title}", PEAR) if step.done else Span(words.title, GOLD)
    inside = grid.paragraph(inside, heading)
    rule = wrap([Span(words.rule, MUTED if step.done else TEXT)], inside.w)
    grid.lines(inside.split_rows(inside.h > len(rule))[1], rule)


def draw_lesson_rows(grid: Grid, box: Box, scene: Scene, step: GuideStep) -> None:
    if not step.done:
        grid.fill(box, GOLD)
        grid.paragraph(box, Span(_words(scene, step).brief, DARK), "centre")


def _words(scene: Scene, step: GuideStep) -> LessonWords:
    return lesson_words(step.lesson, scene.players[BOT].name)
