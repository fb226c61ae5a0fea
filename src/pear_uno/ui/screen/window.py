"""The stack of open pages, what they all share, and the frame that shows them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import trio
import urwid

from pear_uno.errors import Problem
from pear_uno.ui.clipboard import copy_to_system
from pear_uno.ui.launch import Launch
from pear_uno.ui.screen.inputs import Click, Input, Paste, shortcut
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.canvas import GridWidget
from pear_uno.ui.screen.paint.chrome import SMALLEST, Tip, has_title_bar
from pear_uno.ui.screen.paint.grid import Grid, Look, Press
from pear_uno.ui.screen.paint.spans import Span, first_that_fits, line_width, width, wrap
from pear_uno.ui.screen.paint.tones import ALARM, BACKDROP, BRIGHT, DARK, GOLD, Tone
from pear_uno.ui.screen.widgets import FieldFull, place_text
from pear_uno.ui.settings import Settings, remember
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.reasons import explain
from pear_uno.waiting import Broadcast

if TYPE_CHECKING:
    from pear_uno.ui.model.seat import Seat

MESSAGE_SECONDS = 5.0
WARNING_SECONDS = 10.0
PASTE_LIMIT = 256  # More than any field holds.
CONFIRM = ("enter", " ")

_MOVEMENT = {"up", "down", "left", "right", "tab", "shift tab", "page up", "page down"}

Task: TypeAlias = Callable[[], Awaitable[None]]


class Alert(NamedTuple):
    """Something that needs attention whatever page is on top. It takes the title bar's place."""

    paper: Tone
    wordings: Sequence[str]  # The first that fits is shown.
    keys: Mapping[Tip, Callable[[], None]] = {}
    stale_at: float = math.inf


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
    def needs_letters(self) -> bool:
        """The keys of an alert could be taken for its own, so they do not work here."""
        return self.typing

    @property
    def alert(self) -> Alert | None:
        return None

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
        self.changed = Broadcast()
        self.is_stale = True  # Something has changed since the latest frame.
        self.finished = trio.Event()
        self.failure: Problem | None = None
        self.ringing = False
        self.to_copy = ""  # Goes to the terminal's clipboard with the next frame.
        self.leave_session: Callable[[], None] | None = None  # While a session is live.
        self.last_game: Seat | None = None  # Its standings are printed at the end.
        self.is_leaving = False  # The program ends as soon as the session has.
        self._message: _PassingMessage | None = None
        self._stored: dict[str, Any] = {}  # The settings that this run has asked to store.
        self._storing = trio.Lock()
        self._too_small: _TooSmall | None = None
        self._picture: GridWidget | None = None
        if problem := launch.run_settings.problem:
            self.warn(explain(problem))

    @property
    def settings(self) -> Settings:
        return self.launch.settings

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
        return _("Your move - pear-uno") if waiting else "pear-uno"

    @property
    def alert(self) -> Alert | None:
        """That of any open page, with the keys that the page on top leaves to it."""
        alert = next(filter(None, (page.alert for page in self.pages)), None)
        if not alert or not (top := self.top) or top is self._too_small:
            return None
        return alert._replace(keys={} if top.needs_letters else alert.keys)

    @property
    def situation(self) -> Hashable:
        top, alert = self.top, self.alert
        return top and top.situation, tuple(alert.wordings) if alert and alert.keys else None

    def decides(self, key: str) -> bool:
        top = self.top
        return bool(top and (top.decides(key) or self._alert_action(key)))

    def redraw(self) -> None:
        self.is_stale = True
        self.changed.notify()

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self.redraw()

    def close(self, page: Page) -> None:
        """With every page that was opened over it. The program ends with its last page."""
        if page in self.pages:
            del self.pages[self.pages.index(page) :]
        self.redraw()

    def end_game(self, failure: Problem | None = None) -> None:
        """Back to the menu, or out if the command line named the game."""
        self.clear_message()
        if self.launch.mode != "menu" or self.is_leaving:
            self.failure = failure
            self.finished.set()
            return
        del self.pages[1:]
        self.redraw()
        if failure:
            self.say(explain(failure.reason), warning=True, seconds=math.inf)

    def interrupt(self) -> None:
        if self.leave_session and not self.is_leaving:
            self.is_leaving = True
            self.leave_session()
        else:
            self.finished.set()

    def say(self, text: str, warning: bool = False, seconds: float | None = None) -> None:
        """Until the next key, or for `seconds`. Without them, the next move also ends it."""
        until = trio.current_time() + (seconds or MESSAGE_SECONDS)
        self._message = _PassingMessage(text, warning, until, fleeting=seconds is None)
        self.redraw()

    def warn(self, text: str) -> None:
        """Of something that the player did not just do, so it outlasts the next moves."""
        self.say(text, warning=True, seconds=WARNING_SECONDS)

    def clear_message(self) -> None:
        self._message = None

    def clear_fleeting_message(self) -> None:
        """A hint or a refusal may name a card, and is out of date once the game has moved."""
        if self._message and self._message.fleeting:
            self.clear_message()

    def ring(self) -> None:
        self.ringing = self.settings.bell

    def copy(self, text: str, is_in_sight: bool) -> None:
        """Through the terminal and through the system. Only the system says that it worked."""

        async def copy_and_report() -> None:
            told = _("If pasting gives nothing, select it with Shift, Option or Fn held")
            if await copy_to_system(text):
                told = _("Copied")
            self.say(told if is_in_sight else f"{told}:\n{text}", seconds=WARNING_SECONDS)

        self.to_copy = text
        self.redraw()
        self.spawn(copy_and_report)

    def change_settings(self, *, quietly: bool = False, **changes: Any) -> None:
        """They are remembered, and outrank a flag of the command line from now on."""
        self.launch.run_settings.change(changes, store=False)
        self.store_settings(quietly=quietly, **changes)

    def store_settings(self, *, quietly: bool, **changes: Any) -> None:
        """In a thread, since a slow disk must not hold up a room. `quietly`: with no warning."""

        async def store() -> None:
            with trio.CancelScope(shield=True):  # Quitting at once loses no change.
                async with self._storing:
                    # Tasks may start in any order, so each writes the latest values.
                    latest = {name: self._stored[name] for name in changes}
                    warning = await trio.to_thread.run_sync(partial(remember, **latest))
            if warning and not quietly:
                self.warn(explain(warning))

        self._stored |= changes
        self.spawn(store)

    def handle(self, event: Input) -> None:
        """An input that the gate has let through."""
        self.clear_message()
        self.redraw()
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
                    self._press(page, shortcut(event))
                case _:
                    told = _("{letter} does nothing here: the keys are the letters a to z")
                    self.say(told.format(letter=event))
        except FieldFull as full:
            told = ngettext(
                "This holds at most {count} character",
                "This holds at most {count} characters",
                full.limit,
            )
            self.say(told.format(count=full.limit), warning=True)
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
        if alert := self.alert:
            _draw_alert(grid, alert)
        if fits and self._message and grid.now < self._message.until:
            style = (BRIGHT, ALARM) if self._message.warning else (DARK, GOLD)
            place_text(grid, grid.message_row, self._message.text, style, "bottom")
            grid.redraw_at(self._message.until)
        self.frame = ScreenFrame(grid, self._compose(grid), top, self.situation)
        self.is_stale = False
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
            self._press(page, key)

    def _press(self, page: Page, key: Press) -> None:
        if action := self._alert_action(key):
            action()
        else:
            page.press(key)

    def _alert_action(self, key: Press) -> Callable[[], None] | None:
        keys = alert.keys if (alert := self.alert) else {}
        return next((action for tip, action in keys.items() if tip.key == key), None)


def yes_key() -> str:
    return pgettext("the key for yes", "y")


def _draw_alert(grid: Grid, alert: Alert) -> None:
    """At the top or the bottom, whichever a dialog or a text field leaves free.

    If no wording fits beside the keys, the last one gets rows of its own.
    """
    buttons = [(tip.key, tip.line(grid.look)) for tip in alert.keys]
    room = grid.box.w - 1 - sum(line_width(line) + 2 for _key, line in buttons)
    text = Span(first_that_fits(alert.wordings, room), BRIGHT if alert.paper is ALARM else DARK)
    lines = [[text]] if width(text.text) <= room else [*wrap([text], grid.box.w - 1), []]
    top, bottom = grid.box.split_rows(len(lines))[0], grid.box.split_rows(-len(lines))[1]
    places = (top, bottom) if has_title_bar(grid) else (bottom, top)
    taken = [place for place, _widget in grid.widgets]
    box = min(places, key=lambda place: sum(_rows_shared(place, one) for one in taken))
    grid.redraw_at(alert.stale_at)
    grid.fill(box, alert.paper)
    grid.spot(box, "")
    grid.lines(box.split_columns(1)[1], lines)
    row = box.row(-1)
    for key, line in reversed(buttons):
        row, button = row.split_columns(-line_width(line) - 2)
        grid.fill(button, DARK)
        grid.write(button, line, "centre")
        grid.spot(button, key)
    # A dialog that reaches this far ends short of it, and scrolls.
    grid.widgets = [(_clear_of(place, box), widget) for place, widget in grid.widgets]


def _rows_shared(one: Box, other: Box) -> int:
    return max(min(one.bottom, other.bottom) - max(one.y, other.y), 0)


def _clear_of(place: Box, bar: Box) -> Box:
    shared = _rows_shared(place, bar)
    return place._replace(y=place.y + shared if bar.y == 0 else place.y, h=place.h - shared)


class _TooSmall(Page):
    """Stands in for every other page while none would fit, so no key reaches an unseen one."""

    _asking = False

    def draw(self, grid: Grid) -> None:
        text = _("Too small: needs {needed}, has {size}. q quits.").format(
            needed="{}×{}".format(*SMALLEST), size=f"{grid.box.w}×{grid.box.h}"
        )
        if self._asking:
            text = _("Quit pear-uno? y yes, n no")
        place_text(grid, grid.box, text, (BRIGHT, BACKDROP), "middle")

    def press(self, key: Press) -> None:
        if self._asking and key in ("y", yes_key()):
            self.window.interrupt()
        self._asking = key == "q"
