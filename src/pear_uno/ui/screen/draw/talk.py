"""Table talk on the screen: speech bubbles at the seats, or lines where no bubble fits.

Whatever is said, it never covers a card, a seat or the prompt during a hand.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from pear_uno.fsm.rules import SeatNumber
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.model.talk import Remark
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, TextLine, fit, line_width, shorten, width, wrap
from pear_uno.ui.screen.paint.tones import BACKDROP, DARK, PANEL, TALK
from pear_uno.ui.words.talk import spoken

_NARROWEST = 8
_MOST_FOOT_ROWS = 4
_WIDTHS = (48, 36, 28, 22, 18, 15, 13, 11, 9, 7)
_MOST_ROWS = 4


class _Bubble(NamedTuple):
    box: Box
    lines: list[str]
    is_whole: bool
    tail: tuple[int, int, str] | None = None  # Its cell, and the arrow that points at the speaker.


def remarks(grid: Grid, me: Seat) -> list[Remark]:
    """The latest last."""
    shown = [] if me.preferences.muted else me.talk.remarks(grid.now)
    for remark in shown:
        if grid.now < remark.until:
            grid.redraw_at(remark.until)
    return shown


def remark_line(remark: Remark) -> TextLine:
    return [Span(f"{remark.talk.name}: {spoken(remark.talk)}", TALK)]


def draw_bubbles_round(
    grid: Grid,
    me: Seat,
    seats: Mapping[SeatNumber, Box],
    room: Box,
    keep_clear: Sequence[Box],
) -> None:
    """Beside the seats at the table. Where they compete for a place, the latest gets it."""
    taken = [*seats.values(), *keep_clear]
    for remark in reversed(remarks(grid, me)):
        if not (seat := _place_of(remark, me, seats)):
            continue
        if bubble := _beside(spoken(remark.talk), seat, room, tuple(taken)):
            _paint_bubble(grid, bubble)
            taken.append(bubble.box.inset(-1, -1))
        else:  # The log beside the table has the words.
            grid.recolour(seat.row(0), DARK, TALK)


def draw_bubbles_beside(grid: Grid, me: Seat, spaces: Mapping[SeatNumber, Box]) -> list[Remark]:
    """Each in the space to the right of its speaker. Gives those that would not fit there."""
    left_over = []
    for remark in remarks(grid, me):
        space = _place_of(remark, me, spaces)
        fits = space and space.w >= _NARROWEST
        if (
            space
            and fits
            and (bubble := _shaped(spoken(remark.talk), space.w - 1, space.h)).is_whole
        ):
            box = space.centred(bubble.box.w, bubble.box.h)._replace(x=space.x + 1)
            tail = space.x, space.y + (space.h - 1) // 2, "◀"
            _paint_bubble(grid, bubble._replace(box=box, tail=tail))
        else:
            left_over.append(remark)
    return left_over


def draw_bubble_under(grid: Grid, me: Seat, seat: SeatNumber, space: Box) -> bool:
    """In the space beneath a name. False if that player has nothing to say."""
    for remark in remarks(grid, me):
        if _place_of(remark, me, {seat: space}):
            bubble = _shaped(spoken(remark.talk), space.w, space.h - 1)
            box = space.centred(bubble.box.w, bubble.box.h)._replace(y=space.y + 1)
            _paint_bubble(
                grid, bubble._replace(box=box, tail=(space.x + space.w // 2, space.y, "▲"))
            )
            return True
    return False


def mark_speakers(grid: Grid, me: Seat, tags: Mapping[SeatNumber, Box]) -> TextLine:
    """With no room for bubbles, the name takes a bubble's colour. Gives the latest remark."""
    shown = remarks(grid, me)
    if shown and (tag := _place_of(shown[-1], me, tags)):
        grid.recolour(tag.split_columns(-4)[0], DARK, TALK)
    return remark_line(shown[-1]) if shown else []


def draw_banner_talk(grid: Grid, banner: Box, shown: Sequence[Remark]) -> None:
    """In the place of the big letters, which only repeat the headline."""
    lines = [line for remark in shown for line in wrap(remark_line(remark), banner.w, indent=1)]
    lines = lines[-banner.h :]
    grid.fill(Box(0, banner.y, grid.box.w, banner.h), BACKDROP)
    grid.lines(banner.centred(max(map(line_width, lines)), len(lines)), lines)


def draw_foot_talk(grid: Grid, room: Box, shown: Sequence[Remark]) -> None:
    """On the last row of `room`. Until they have been read, they take rows above it too."""
    unread = [remark for remark in shown if grid.now < remark.until]
    lines = [line for remark in unread for line in wrap(remark_line(remark), room.w, indent=1)]
    most = min(_MOST_FOOT_ROWS, room.h)
    if len(latest := wrap(remark_line(shown[-1]), room.w, indent=1)) > most and unread:
        lines = [*latest[: most - 1], fit([*latest[most - 1], Span("…", TALK)], room.w)]
    lines = lines[-most:] or [fit(remark_line(shown[-1]), room.w)]
    box = room.split_rows(-len(lines))[1]
    if len(lines) > 1:
        grid.fill(box, PANEL)
    grid.lines(box, lines, "centre" if len(lines) == 1 else "left")


def _place_of(remark: Remark, me: Seat, places: Mapping[SeatNumber, Box]) -> Box | None:
    """None for a watcher, or for a seat that is out of sight."""
    names = me.scene.state.names if me.scene else ()
    return places.get(names.index(remark.talk.name)) if remark.talk.name in names else None


def _shaped(text: str, w: int, h: int) -> _Bubble:
    """The smallest bubble that holds as much of the text as `w` by `h` cells can."""
    wrapped = wrap([Span(text)], w - 2)
    lines = ["".join(span.text for span in line) for line in wrapped[:h]]
    if len(wrapped) > h:
        lines[-1] = shorten(f"{lines[-1]}…", w - 2)
    widest = max(map(width, lines))
    return _Bubble(Box(0, 0, widest + 2, len(lines)), lines, len(wrapped) <= h)


@lru_cache(64)  # Cards fly at thirty frames a second, and the bubbles stay where they are.
def _beside(text: str, seat: Box, room: Box, taken: tuple[Box, ...]) -> _Bubble | None:
    """The bubble that shows most of the text without covering anything that is `taken`."""
    shapes = [_shaped(text, w, h) for h in range(1, _MOST_ROWS + 1) for w in _WIDTHS]
    shapes.sort(key=lambda shape: (not shape.is_whole, -_letters(shape), shape.box.h))
    for shape in shapes:
        for bubble in _places(shape, seat, room):
            boxes = [bubble.box, *([Box(*bubble.tail[:2], 1)] if bubble.tail else [])]
            is_free = not any(_overlap(own, other) for own in boxes for other in taken)
            if is_free and _contains(room, bubble.box):
                return bubble
    return None


def _paint_bubble(grid: Grid, bubble: _Bubble) -> None:
    grid.fill(bubble.box, TALK)
    grid.lines(bubble.box.inset(1), [[Span(line, DARK)] for line in bubble.lines])
    if bubble.tail:
        grid.text(*bubble.tail, TALK)


def _letters(shape: _Bubble) -> int:
    """Of those that show everything, none is better than another for its letters."""
    return 0 if shape.is_whole else sum(map(len, shape.lines))


def _places(shape: _Bubble, seat: Box, room: Box) -> Iterator[_Bubble]:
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
