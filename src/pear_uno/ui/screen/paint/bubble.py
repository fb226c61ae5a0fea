"""A speech bubble, in whatever space is free beside a seat."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, shorten, width, wrap
from pear_uno.ui.screen.paint.tones import DARK, TALK

_WIDTHS = (48, 36, 28, 22, 18, 15, 13, 11, 9, 7)
_MOST_ROWS = 4


class Bubble(NamedTuple):
    box: Box
    lines: list[str]
    is_whole: bool
    tail: tuple[int, int, str] | None = None  # Its cell, and the arrow that points at the speaker.


def shaped(text: str, w: int, h: int) -> Bubble:
    """The smallest bubble that holds as much of the text as `w` by `h` cells can."""
    wrapped = wrap([Span(text)], w - 2)
    lines = ["".join(span.text for span in line) for line in wrapped[:h]]
    if len(wrapped) > h:
        lines[-1] = shorten(f"{lines[-1]}…", w - 2)
    widest = max(map(width, lines))
    return Bubble(Box(0, 0, widest + 2, len(lines)), lines, len(wrapped) <= h)


@lru_cache(64)  # Cards fly at thirty frames a second, and the bubbles stay where they are.
def beside(text: str, seat: Box, room: Box, taken: tuple[Box, ...]) -> Bubble | None:
    """The bubble that shows most of the text without covering anything that is `taken`."""
    shapes = [shaped(text, w, h) for h in range(1, _MOST_ROWS + 1) for w in _WIDTHS]
    shapes.sort(key=lambda shape: (not shape.is_whole, -_letters(shape), shape.box.h))
    for shape in shapes:
        for bubble in _places(shape, seat, room):
            boxes = [bubble.box, *([Box(*bubble.tail[:2], 1)] if bubble.tail else [])]
            is_free = not any(_overlap(own, other) for own in boxes for other in taken)
            if is_free and _contains(room, bubble.box):
                return bubble
    return None


def paint_bubble(grid: Grid, bubble: Bubble) -> None:
    grid.fill(bubble.box, TALK)
    grid.lines(bubble.box.inset(1), [[Span(line, DARK)] for line in bubble.lines])
    if bubble.tail:
        grid.text(*bubble.tail, TALK)


def _letters(shape: Bubble) -> int:
    """Of those that show everything, none is better than another for its letters."""
    return 0 if shape.is_whole else sum(map(len, shape.lines))


def _places(shape: Bubble, seat: Box, room: Box) -> Iterator[Bubble]:
    """To the right and the left of the seat, and then above and below it."""
    _, _, w, h = shape.box
    y = max(room.y, min(seat.y, room.bottom - h))
    yield shape._replace(box=Box(seat.right + 1, y, w, h), tail=(seat.right, seat.y, "◀"))
    yield shape._replace(box=Box(seat.x - w - 1, y, w, h), tail=(seat.x - 1, seat.y, "▶"))
    for x in (seat.x, seat.right - w):
        middle = (max(x, seat.x) + min(x + w, seat.right)) // 2
        yield shape._replace(box=Box(x, seat.bottom + 1, w, h), tail=(middle, seat.bottom, "▲"))
        yield shape._replace(box=Box(x, seat.y - h - 1, w, h), tail=(middle, seat.y - 1, "▼"))


def _contains(outer: Box, inner: Box) -> bool:
    return outer.holds(inner.x, inner.y) and outer.holds(inner.right - 1, inner.bottom - 1)


def _overlap(one: Box, other: Box) -> bool:
    across = one.x < other.right and other.x < one.right
    return across and one.y < other.bottom and other.y < one.bottom
