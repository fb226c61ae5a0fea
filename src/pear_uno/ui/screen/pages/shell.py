"""The pile of open pages, and what they all share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec
import trio

from pear_uno.errors import Failure, Refusal
from pear_uno.ui.launch import Launch
from pear_uno.ui.screen.paint.chrome import SMALLEST, paint_message, paint_too_small
from pear_uno.ui.screen.paint.grid import Grid, Key
from pear_uno.ui.settings import load_settings, remember
from pear_uno.ui.words.reasons import explain

MESSAGE_SECONDS = 5.0
WARNING_SECONDS = 10.0
PASTE_LIMIT = 256  # More than any field holds.

Task = Callable[[], Awaitable[None]]


class Page(ABC):
    floats = False  # Drawn over the page beneath, not instead of it.

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    @abstractmethod
    def draw(self, grid: Grid) -> None: ...

    @abstractmethod
    def press(self, key: Key) -> None:
        """Letters come in lower case unless `typing`. A `Refusal` is shown as a message."""

    @property
    def typing(self) -> bool:
        return False

    @property
    def outdated(self) -> bool:
        """What it was opened for has passed, so it closes by itself."""
        return False

    def tick(self, now: float) -> float:
        """Before each frame, for a page that moves by itself. Gives the time of its next move."""
        return math.inf

    def close(self) -> None:
        self.shell.close(self)


class _Message(NamedTuple):
    text: str
    warning: bool
    until: float
    fleeting: bool


class Shell:
    def __init__(self, launch: Launch, spawn: Callable[[Task], None]) -> None:
        self.launch = launch
        self.spawn = spawn
        self.pages: list[Page] = []
        self.changed = trio.Event()
        self.finished = trio.Event()
        self.failure: Failure | Refusal | None = None
        self.ringing = False
        self.hang_up: Callable[[], None] | None = None  # Ends the live session, if there is one.
        self._leaving = False
        self._message: _Message | None = None
        self.settings, warning = load_settings()
        if warning:
            self.say(explain(warning), warning=True, seconds=WARNING_SECONDS)

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self.changed.set()

    def close(self, page: Page) -> None:
        """With every page that was opened over it. The program ends with its last page."""
        if page in self.pages:
            del self.pages[self.pages.index(page) :]
        self.changed.set()

    def come_home(self, failure: Failure | Refusal | None = None) -> None:
        """A game is over: back to the menu, or out if the command line named the game."""
        self.hush()
        if self.launch.mode != "menu" or self._leaving:
            self.failure = failure
            self.finished.set()
            return
        del self.pages[1:]
        self.changed.set()
        if failure:
            self.say(explain(failure.reason), warning=True, seconds=math.inf)

    def interrupt(self) -> None:
        if self.hang_up and not self._leaving:
            self._leaving = True
            self.hang_up()
        else:
            self.finished.set()

    def say(self, text: str, warning: bool = False, seconds: float | None = None) -> None:
        """Until the next key, or for `seconds`. Without them, the next move also ends it."""
        until = trio.current_time() + (seconds or MESSAGE_SECONDS)
        self._message = _Message(text, warning, until, fleeting=seconds is None)
        self.changed.set()

    def hush(self) -> None:
        self._message = None

    def move_on(self) -> None:
        """A hint or a refusal may name a card, and is out of date once the game has moved."""
        if self._message and self._message.fleeting:
            self.hush()

    def ring(self) -> None:
        self.ringing = self.settings.bell

    def choose(self, **changes: Any) -> None:
        """Remember settings. What is chosen on screen outranks a flag from then on."""
        self.settings = msgspec.structs.replace(self.settings, **changes)
        flags: dict[str, Any] = {name: None for name in changes if hasattr(self.launch, name)}
        self.launch = replace(self.launch, **flags)
        if warning := remember(**changes):
            self.say(explain(warning), warning=True, seconds=WARNING_SECONDS)

    def press(self, key: Key) -> None:
        self.hush()
        if page := self._top():
            try:
                page.press(key.lower() if isinstance(key, str) and not page.typing else key)
            except (Refusal, Failure) as problem:
                self.say(explain(problem.reason), warning=True)
        self.changed.set()

    def paste(self, text: str) -> None:
        """Pasted text is only ever typing: it never plays a card or answers a question."""
        if (page := self._top()) and page.typing:
            for char in text[:PASTE_LIMIT]:
                self.press(char)

    def draw(self, grid: Grid) -> None:
        if not (top := self._top()):
            return
        grid.redraw_at(top.tick(grid.now))
        if grid.box.w < SMALLEST[0] or grid.box.h < SMALLEST[1]:
            paint_too_small(grid)
            return
        lowest = max((n for n, page in enumerate(self.pages) if not page.floats), default=0)
        for page in self.pages[lowest:]:
            grid.cover()
            page.draw(grid)
        if self._message and grid.now < self._message.until:
            paint_message(grid, self._message.text, self._message.warning)
            grid.redraw_at(self._message.until)

    def _top(self) -> Page | None:
        self.pages = [page for page in self.pages if not page.outdated]
        if not self.pages:
            self.finished.set()
        return self.pages[-1] if self.pages else None
