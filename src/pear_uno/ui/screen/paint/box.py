"""Rectangles of cells."""

from typing import NamedTuple


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int = 1

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, x: int, y: int = 0) -> "Box":
        return Box(self.x + x, self.y + y, max(self.w - 2 * x, 0), max(self.h - 2 * y, 0))

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.x + x, self.y + y, self.w, self.h)

    def centred(self, w: int, h: int) -> "Box":
        """A box in the middle of this one, and no larger."""
        w, h = min(w, self.w), min(h, self.h)
        return Box(self.x + (self.w - w) // 2, self.y + (self.h - h) // 2, w, h)

    def in_line_with(self, other: "Box", w: int) -> "Box":
        """A part of this box, as nearly beneath the middle of the other as it can be."""
        w = min(w, self.w)
        x = max(self.x, min(other.x + (other.w - w) // 2, self.right - w))
        return Box(x, self.y, w, self.h)

    def row(self, number: int) -> "Box":
        """Negative numbers count from the bottom."""
        return Box(self.x, (self.bottom if number < 0 else self.y) + number, self.w)

    def split_rows(self, at: int) -> tuple["Box", "Box"]:
        """The rows before `at` and the rest, as slicing a list would give."""
        h = len(range(self.h)[:at])
        return Box(self.x, self.y, self.w, h), Box(self.x, self.y + h, self.w, self.h - h)

    def split_columns(self, at: int) -> tuple["Box", "Box"]:
        w = len(range(self.w)[:at])
        return Box(self.x, self.y, w, self.h), Box(self.x + w, self.y, self.w - w, self.h)


def visible_range(count: int, room: int, focus: int) -> range:
    """The items to show when only `room` of them fit: those around `focus`."""
    first = max(0, min(focus - room // 2, count - room))
    return range(first, min(first + room, count))


def along(source: Box, target: Box, share: float, w: int, h: int) -> Box:
    """A box on its way from the middle of one to the middle of the other. It slows as it lands."""
    left = (1 - share) ** 2
    x, y = target.x + (target.w - w) / 2, target.y + (target.h - h) / 2
    from_x, from_y = source.x + (source.w - w) / 2, source.y + (source.h - h) / 2
    return Box(round(x + (from_x - x) * left), round(y + (from_y - y) * left), w, h)
