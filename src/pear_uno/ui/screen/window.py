"""The stack of open pages, what they all share, and the frame that shows them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import msgspec
import trio
import urwid

from pear_uno.errors import Problem
from pear_uno.ui.launch import Launch
from pear_uno.ui.screen.inputs import Click, Input, Paste, shortcut
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.canvas import GridWidget
from pear_uno.ui.screen.paint.chrome import SMALLEST
from pear_uno.ui.screen.paint.grid import Grid, Look, Press
from pear_uno.ui.screen.paint.tones import ALARM, BACKDROP, BRIGHT, DARK, GOLD
from pear_uno.ui.screen.widgets import FieldFull, place_text
from pear_uno.ui.settings import load_settings, remember
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.screen.menus import WindowWords

if TYPE_CHECKING:
    from pear_uno.ui.model.game import GameModel

MESSAGE_SECONDS = 5.0
WARNING_SECONDS = 10.0
PASTE_LIMIT = 256  # More than any field holds.
CONFIRM = ("enter", " ")

_MOVEMENT = {"up", "down", "left", "right", "tab", "shift tab", "page up", "page down"}

Task: TypeAlias = Callable[[], Awaitable[None]]


class Page(ABC):
    floats = False  # It is drawn over the page beneath, not instead of it.

    def __init__(self, window: "Window") -> None:
        self.window = window

    @abstractmethod
    def draw(self, grid: Grid) -> None: ...

    @abstractmethod
    def press(self, key: Press) -> None:
        """Letters come as Latin lower case unless `typing`. A `Refusal` is shown as a message."""

    @property
    def typing(self) -> bool:
        return False

    @property
    def situation(self) -> Hashable:
        """What a deciding key would act on. The player must have been shown it: see `gate`."""
        return None

    @property
    def reading_time(self) -> float:
        """Seconds for which the situation must have been on show."""
        return 0.0

    def decides(self, key: str) -> bool:
        """The key acts on the situation, so it cannot be typed ahead of the frame."""
        return key in CONFIRM and not self.typing

    def repeats(self, key: str) -> bool:
        """Holding the key presses it again and again."""
        return key in _MOVEMENT or (self.typing and key not in ("enter", "esc"))

    @property
    def presses_add_up(self) -> bool:
        """Two quick presses here mean two steps, and are no slip of the finger."""
        return False

    @property
    def awaits_player(self) -> bool:
        """A game cannot go on until this player acts."""
        return False

    @property
    def outdated(self) -> bool:
        """What it was opened for has passed, so it closes by itself."""
        return False

    def before_frame(self) -> None:  # noqa: B027
        """Called while this page is on top, before each frame is drawn."""

    def close(self) -> None:
        self.window.close(self)


@dataclass(frozen=True)
class ScreenFrame:
    grid: Grid
    canvas: urwid.Canvas
    page: Page  # The one on top.
    situation: Hashable


class _PassingMessage(NamedTuple):
    text: str
    warning: bool
    until: float
    fleeting: bool


class Window:
    def __init__(self, launch: Launch, spawn: Callable[[Task], None]) -> None:
        self.launch = launch
        self.spawn = spawn
        self.pages: list[Page] = []
        self.frame: ScreenFrame | None = None  # The latest.
        self.changed = trio.Event()
        self.finished = trio.Event()
        self.failure: Problem | None = None
        self.ringing = False
        self.to_copy = ""  # Goes to the terminal's clipboard with the next frame.
        self.leave_session: Callable[[], None] | None = None  # While a session is live.
        self.last_game: GameModel | None = None  # Its standings are printed at the end.
        self._leaving = False
        self._message: _PassingMessage | None = None
        self._too_small: _TooSmall | None = None
        self._picture: GridWidget | None = None
        self.settings, warning = load_settings()
        if warning:
            self.say(explain(warning), warning=True, seconds=WARNING_SECONDS)

    @property
    def top(self) -> Page | None:
        """The page that gets the keys."""
        self.pages = [page for page in self.pages if not page.outdated]
        if not self.pages:
            self.finished.set()
            return None
        return self._too_small or self.pages[-1]

    @property
    def title(self) -> str:
        """For the terminal's own title, which shows in a tab or a task bar."""
        waiting = any(page.awaits_player for page in self.pages)
        return WindowWords().your_move if waiting else "pear-uno"

    def redraw(self) -> None:
        self.changed.set()

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self.changed.set()

    def close(self, page: Page) -> None:
        """With every page that was opened over it. The program ends with its last page."""
        if page in self.pages:
            del self.pages[self.pages.index(page) :]
        self.changed.set()

    def end_game(self, failure: Problem | None = None) -> None:
        """Back to the menu, or out if the command line named the game."""
        self.clear_message()
        if self.launch.mode != "menu" or self._leaving:
            self.failure = failure
            self.finished.set()
            return
        del self.pages[1:]
        self.changed.set()
        if failure:
            self.say(explain(failure.reason), warning=True, seconds=math.inf)

    def interrupt(self) -> None:
        if self.leave_session and not self._leaving:
            self._leaving = True
            self.leave_session()
        else:
            self.finished.set()

    def say(self, text: str, warning: bool = False, seconds: float | None = None) -> None:
        """Until the next key, or for `seconds`. Without them, the next move also ends it."""
        until = trio.current_time() + (seconds or MESSAGE_SECONDS)
        self._message = _PassingMessage(text, warning, until, fleeting=seconds is None)
        self.changed.set()

    def clear_message(self) -> None:
        self._message = None

    def clear_fleeting_message(self) -> None:
        """A hint or a refusal may name a card, and is out of date once the game has moved."""
        if self._message and self._message.fleeting:
            self.clear_message()

    def ring(self) -> None:
        self.ringing = self.settings.bell

    def copy(self, text: str) -> None:
        self.to_copy = text
        self.changed.set()

    def change_settings(self, **changes: Any) -> None:
        """They are remembered, and outrank a flag of the command line from now on."""
        self.settings = msgspec.structs.replace(self.settings, **changes)
        flags: dict[str, Any] = {name: None for name in changes if hasattr(self.launch, name)}
        self.launch = replace(self.launch, **flags)
        if warning := remember(**changes):
            self.say(explain(warning), warning=True, seconds=WARNING_SECONDS)

    def handle(self, event: Input) -> None:
        """An input that the gate has let through."""
        self.clear_message()
        self.changed.set()
        if not (page := self.top):
            return
        try:
            match event:
                case Click():
                    self._click(page, event)
                case Paste(text):  # It is only ever typing, and never plays a card or answers.
                    for char in text[:PASTE_LIMIT] if page.typing else "":
                        page.press(char)
                case str() if page.typing:
                    page.press(event)
                case str() if shortcut(event).isascii() or not event.isalpha():
                    page.press(shortcut(event))
                case _:
                    self.say(WindowWords().unknown_letter(event))
        except FieldFull as full:
            self.say(WindowWords().field_is_full(full.limit), warning=True)
        except Problem as problem:
            self.say(explain(problem.reason), warning=True)

    def render(self, size: tuple[int, int], look: Look) -> ScreenFrame | None:
        """None once the last page has closed."""
        fits = size[0] >= SMALLEST[0] and size[1] >= SMALLEST[1]
        self._too_small = None if fits else self._too_small or _TooSmall(self)
        grid = Grid(*size, look, trio.current_time())
        if top := self.top:
            top.before_frame()
        if not (top := self.top):  # Asked again, since that can open a page.
            return None
        if top.floats:
            next(page for page in reversed(self.pages) if not page.floats).draw(grid)
            grid.cover()
        top.draw(grid)
        if fits and self._message and grid.now < self._message.until:
            style = (BRIGHT, ALARM) if self._message.warning else (DARK, GOLD)
            place_text(grid, grid.message_row, self._message.text, style, "bottom")
            grid.redraw_at(self._message.until)
        self.frame = ScreenFrame(grid, self._compose(grid), top, top.situation)
        return self.frame

    def _compose(self, grid: Grid) -> urwid.Canvas:
        self._picture = GridWidget(grid, self._picture)
        canvas = self._picture.render((grid.box.w, grid.box.h))
        for box, widget in grid.widgets:
            over = urwid.CompositeCanvas(widget.render((box.w, box.h), focus=True))
            canvas = urwid.CanvasOverlay(over, canvas, box.x, box.y)
        return canvas

    def _click(self, page: Page, click: Click) -> None:
        if not self.frame:
            return
        for box, widget in reversed(self.frame.grid.widgets):
            if box.holds(*click) and widget.selectable():
                x, y = click.x - box.x, click.y - box.y
                widget.mouse_event((box.w, box.h), "mouse press", 1, x, y, True)
                return
        if key := self.frame.grid.key_at(*click):
            page.press(key)


class _TooSmall(Page):
    """Stands in for every other page while none would fit, so no key reaches an unseen one."""

    _asking = False

    def draw(self, grid: Grid) -> None:
        words, size = WindowWords(), (grid.box.w, grid.box.h)
        text = words.quit_question if self._asking else words.too_small(SMALLEST, size)
        place_text(grid, Box(0, 0, *size), text, (BRIGHT, BACKDROP), "middle")

    def press(self, key: Press) -> None:
        if self._asking and key in ("y", WindowWords().yes_key):
            self.window.interrupt()
        self._asking = key == "q"
