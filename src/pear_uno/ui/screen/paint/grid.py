"""One frame: its cells, what a click on each would mean, and when it goes out of date."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, TypeAlias

import urwid

from pear_uno.fsm.cards import ALL_COLOURS
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.spans import Span, TextLine, cells, fit, line_width, wrap
from pear_uno.ui.screen.paint.tones import BACKDROP, TEXT, Tone, in_shadow

# A key as urwid names it, or a click on the nth of some kind of thing: ("card", 3).
Press: TypeAlias = str | tuple[str, int]
Align: TypeAlias = Literal["left", "centre", "right"]

FRAME_SECONDS = 1 / 30


@dataclass(frozen=True)
class Look:
    """What the terminal can show, and how the player likes it."""

    colours: int = 256
    unicode: bool = True
    codes: bool = False
    motion: bool = True

    @property
    def rich(self) -> bool:
        """Shapes can be made of coloured half cells."""
        return self.unicode and self.colours >= 256


class Grid:
    def __init__(self, w: int, h: int, look: Look, now: float) -> None:
        self.box = Box(0, 0, w, h)
        self.look = look
        self.now = now
        self.stale_at = math.inf
        self.widgets: list[tuple[Box, urwid.Widget]] = []  # Laid over the cells, in this order.
        self.overflow: list[str] = []  # Text that did not fit, so that tests can find it.
        self.message_row = self.box.row(-2)  # Where a passing message would be least in the way.
        self.table_top = self.box  # Pickers are laid over it, and the hand lines up with it.
        self.wild_colours = ALL_COLOURS[:4]  # Those that wilds are printed with.
        self._chars = [[" "] * w for _ in range(h)]
        self._inks = [[TEXT] * w for _ in range(h)]
        self._papers = [[BACKDROP] * w for _ in range(h)]
        self._spots: list[tuple[Box, Press]] = []

    def text(self, x: int, y: int, text: str, ink: Tone = TEXT, paper: Tone | None = None) -> int:
        """Gives the column after it."""
        found = cells(text)
        self._put(x, y, found, ink, paper)
        return x + len(found)

    def write(self, box: Box, line: TextLine | Span, align: Align = "left") -> Box:
        """On the box's first row, shortened to fit. Gives the place that it took."""
        line = [line] if isinstance(line, Span) else line
        if (size := line_width(line)) > box.w:
            self.overflow.append("".join(span.text for span in line))
            line = fit(line, box.w)
            size = line_width(line)
        x = start = box.x + {"left": 0, "centre": (box.w - size) // 2, "right": box.w - size}[align]
        if box.h:
            for span in line:
                x = self.text(x, box.y, *span)
        return Box(start, box.y, size)

    def lines(self, box: Box, lines: Sequence[TextLine], align: Align = "left") -> Box:
        """As many as fit. Gives the part of the box that is left."""
        for number, line in enumerate(lines[: box.h]):
            self.write(box.row(number), line, align)
        self.overflow += ("".join(span.text for span in line) for line in lines[box.h :])
        return box.split_rows(len(lines))[1]

    def paragraph(self, box: Box, line: TextLine | Span, align: Align = "left") -> Box:
        return self.lines(box, wrap([line] if isinstance(line, Span) else line, box.w), align)

    def fill(self, box: Box, paper: Tone) -> None:
        blank = " " * box.w
        for y in range(box.y, box.bottom):
            self._put(box.x, y, blank, TEXT, paper)

    def recolour(self, box: Box, ink: Tone, paper: Tone) -> None:
        for y in range(box.y, box.bottom):
            self._put(box.x, y, self._chars[y][box.x : box.right], ink, paper)

    def frame(self, box: Box, ink: Tone, heavy: bool = False) -> None:
        nw, ne, sw, se, across, down = "┏┓┗┛━┃" if heavy else "╭╮╰╯─│"
        self._put(box.x, box.y, nw + across * (box.w - 2) + ne, ink, None)
        self._put(box.x, box.bottom - 1, sw + across * (box.w - 2) + se, ink, None)
        for y in range(box.y + 1, box.bottom - 1):
            self._put(box.x, y, down, ink, None)
            self._put(box.right - 1, y, down, ink, None)

    def place(self, box: Box, widget: urwid.Widget) -> None:
        """A box widget, which gets the clicks that fall on it."""
        self.widgets.append((box, widget))

    def spot(self, box: Box, key: Press) -> None:
        """A click in this box is that key."""
        self._spots.append((box, key))

    def key_at(self, x: int, y: int) -> Press | None:
        return next((key for box, key in reversed(self._spots) if box.holds(x, y)), None)

    def cover(self) -> None:
        """What has been drawn so far is only a background from now on."""
        self._spots.clear()
        self.widgets.clear()

    def dim(self) -> None:
        for row in (*self._inks, *self._papers):
            row[:] = map(in_shadow, row)

    def redraw_at(self, time: float) -> None:
        """Whatever moves or passes asks for its next frame, so a still screen draws none."""
        self.stale_at = min(self.stale_at, time)

    def progress(self, start: float, seconds: float) -> float:
        """Of something that moves, from 0 to 1. With less motion, it has already arrived."""
        if not self.look.motion or self.now >= start + seconds:
            return 1.0
        self.redraw_at(max(start, self.now + FRAME_SECONDS))
        return max(self.now - start, 0) / seconds

    def lasts(self, start: float, seconds: float) -> bool:
        """Whether something that stands still for `seconds` is still to be shown."""
        if showing := self.now < start + seconds:
            self.redraw_at(start + seconds)
        return showing

    def seconds_since(self, start: float) -> int:
        """For a clock on the screen, which is then kept running."""
        whole = max(math.floor(self.now - start), 0)
        self.redraw_at(start + whole + 1.001)
        return whole

    def seconds_until(self, end: float) -> int:
        whole = max(math.ceil(end - self.now), 0)
        if whole:
            self.redraw_at(end - whole + 1.001)
        return whole

    def runs(self, y: int, x: int = 0, stop: int | None = None) -> Iterator[tuple[str, Tone, Tone]]:
        """One row, or the columns from `x` to `stop`, as runs of text, ink and paper."""
        chars, inks, papers = self.cells(y)
        if stop is not None:
            chars = chars.copy()
            _split_at(chars, x)
            _split_at(chars, stop)
        for (ink, paper), run in groupby(zip(inks[x:stop], papers[x:stop], strict=True)):
            end = x + len(list(run))
            yield "".join(chars[x:end]), ink, paper
            x = end

    def cells(self, y: int) -> tuple[list[str], list[Tone], list[Tone]]:
        return self._chars[y], self._inks[y], self._papers[y]

    def _put(self, x: int, y: int, found: Sequence[str], ink: Tone, paper: Tone | None) -> None:
        """A frame calls this a thousand times, so the usual case calls nothing else."""
        _, _, w, h = self.box
        end = x + len(found)
        if end <= 0 or x >= w or not found or not 0 <= y < h:
            return
        if x < 0 or end > w:
            found, first, last = list(found), max(-x, 0), min(end, w) - x
            _split_at(found, first)
            _split_at(found, last)
            found, x, end = found[first:last], x + first, x + last
        chars = self._chars[y]
        if not chars[x] or (end < w and not chars[end]):
            _split_at(chars, x)
            _split_at(chars, end)
        chars[x:end] = found
        self._inks[y][x:end] = [ink] * (end - x)
        if paper:
            self._papers[y][x:end] = [paper] * (end - x)


def _split_at(chars: list[str], at: int) -> None:
    """Half of a wide character cannot be shown, so one that lies across `at` is blanked."""
    if at < len(chars) and not chars[at]:
        while not chars[at]:
            at -= 1
        chars[at] = " "
        while (at := at + 1) < len(chars) and not chars[at]:
            chars[at] = " "
