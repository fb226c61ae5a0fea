"""The rows of a form, and the text that is typed into one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pear_uno.errors import Refusal
from pear_uno.text import clean

T = TypeVar("T")


class Field:
    """One line of typing. Text that was only offered gives way to the first letter typed."""

    def __init__(self, text: str = "", *, limit: int, blank: str = "", secret: bool = False):
        self.text = text
        self.caret = len(text)
        self.offered = bool(text)
        self.blank = blank  # Shown, faintly, while it is empty.
        self.secret = secret
        self._limit = limit

    def edit(self, key: str) -> None:
        before, after = self.text[: self.caret], self.text[self.caret :]
        match key:
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "ctrl a":
                before, after = "", self.text
            case "end" | "ctrl e":
                before, after = self.text, ""
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "ctrl u":
                before = ""
            case _ if len(key) == 1 and (key == " " or clean(key)):
                before = "" if self.offered else before
                if len(before + after) >= self._limit:
                    raise Refusal(f"This holds at most {self._limit} characters")
                before += key
            case _:
                return
        self.text, self.caret, self.offered = before + after, len(before), False


@dataclass(frozen=True)
class Row:
    label: str
    act: Callable[[], None] | None = None  # Enter.
    note: str = ""  # Explains it while it is chosen.
    value: str = ""
    step: Callable[[int], None] | None = None  # Left and right.
    field: Field | None = None
    key: str = ""  # Picks it at once.


def choice(
    label: str,
    values: Sequence[T],
    value: T,
    change: Callable[[T], None],
    note: str = "",
    show: Callable[[T], str] = str,
) -> Row:
    """A row that steps round its values."""

    def step(by: int) -> None:
        place = values.index(value) + by if value in values else 0
        change(values[place % len(values)])

    return Row(label, lambda: step(1), note, show(value), step)


def switch(label: str, on: bool, change: Callable[[bool], None], note: str = "") -> Row:
    return choice(label, (False, True), on, change, note, lambda on: "on" if on else "off")
