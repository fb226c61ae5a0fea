"""An input acts only on what the player has seen. Every key and click passes through here.

1. A held key is one press. A terminal sends no key-up, so a hold is known by its rhythm: one
   press, a delay of up to a second, and then a quick stream. A second press of the same key could
   be the start of that stream, so it waits a moment to see whether more follow.
2. An input that decides something is dropped if its page, or the situation on that page, had not
   been drawn when the input arrived.
3. The second half of a double press or double click is dropped, except where presses are meant
   to add up, as on a row that steps through its values.

A different key, and any key that only moves the cursor or types, never waits.
"""

import math
from collections.abc import AsyncIterator, Hashable, Iterable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import trio

from pear_uno.ui.screen.inputs import Click, Input, shortcut
from pear_uno.ui.screen.window import Page, ScreenFrame, Window

LONGEST_REPEAT_DELAY = 1.1
LONGEST_REPEAT_INTERVAL = 0.13
DOUBLE_PRESS = 0.25
DOUBLE_CLICK = 0.4
# The terminal has a frame a little before the thread that wrote it can report so.
_REPORTING_LAG = 0.1
_BACKLOG = 4096

# With Alt, these are shell keys in a text field. Any other is Esc and then a key of its own.
_ALT_KEYS = ("meta b", "meta f", "meta d", "meta backspace")


class _TimedInput(NamedTuple):
    event: Input
    time: float


class _Handled(NamedTuple):
    arrival: _TimedInput
    page: Page


class InputGate:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._send, self._arrivals = trio.open_memory_channel[_TimedInput](_BACKLOG)
        self._writing = trio.Lock()
        self._shown: dict[Page, tuple[Hashable, float]] = {}  # A situation, and since when.
        self._handled: _Handled | None = None

    def hear(self, events: Iterable[Input]) -> None:
        for event in events:
            with suppress(trio.WouldBlock):  # No person types that far ahead.
                self._send.send_nowait(_TimedInput(event, trio.current_time()))

    @asynccontextmanager
    async def showing(self, frame: ScreenFrame) -> AsyncIterator[None]:
        """Wraps the writing of a frame, to learn since when its situation has been on show."""
        async with self._writing:
            began = trio.current_time()
            yield
            shown = self._shown.get(frame.page)
            if not shown or shown[0] != frame.situation:
                shown = frame.situation, max(began, trio.current_time() - _REPORTING_LAG)
            if not frame.page.floats:  # No other page is in sight any more.
                self._shown.clear()
            self._shown[frame.page] = shown

    async def run(self) -> None:
        previous = _TimedInput("", -math.inf)
        ahead: _TimedInput | None = None
        held = False
        while True:
            arrival, ahead = ahead or await self._arrivals.receive(), None
            gap = self._gap(previous, arrival)
            held = gap < (DOUBLE_PRESS if held else LONGEST_REPEAT_INTERVAL)
            if not held and gap < LONGEST_REPEAT_DELAY:
                ahead = await self._next_by(arrival.time + LONGEST_REPEAT_INTERVAL)
                held = bool(ahead and self._gap(arrival, ahead) < LONGEST_REPEAT_INTERVAL)
            if not held:
                await self._pass_on(arrival)
            previous = arrival

    def _gap(self, first: _TimedInput, second: _TimedInput) -> float:
        """The time between two presses of one key that must not repeat, or else infinity."""
        key, page = second.event, self._window.top
        if isinstance(key, str) and key == first.event and page and not page.repeats(key):
            return second.time - first.time
        return math.inf

    async def _next_by(self, deadline: float) -> _TimedInput | None:
        try:
            return self._arrivals.receive_nowait()
        except trio.WouldBlock:
            with trio.move_on_at(deadline):
                return await self._arrivals.receive()
            return None

    async def _pass_on(self, arrival: _TimedInput) -> None:
        event, page = arrival.event, self._window.top
        is_alt = isinstance(event, str) and event.startswith("meta ")
        if is_alt and not (event in _ALT_KEYS and page and page.typing):
            self._handle(_TimedInput("esc", arrival.time))
            arrival = _TimedInput(str(event).removeprefix("meta "), arrival.time)
        if self._decides(arrival.event):
            async with self._writing:  # A frame that is on its way may already have been seen.
                if self._was_seen(arrival) and not self._is_double(arrival):
                    self._handle(arrival)
        else:
            self._handle(arrival)

    def _handle(self, arrival: _TimedInput) -> None:
        if page := self._window.top:
            self._handled = _Handled(arrival, page)
            self._window.handle(arrival.event)

    def _decides(self, event: Input) -> bool:
        if isinstance(event, str):
            return self._window.decides(shortcut(event))
        return isinstance(event, Click)

    def _was_seen(self, arrival: _TimedInput) -> bool:
        page, frame = self._window.top, self._window.frame
        if not page or not frame or page not in self._shown:
            return False
        if isinstance(arrival.event, Click) and frame.page is not page:
            return False
        situation, since = self._shown[page]
        is_current = situation == self._window.situation
        return is_current and since + page.reading_time <= arrival.time

    def _is_double(self, arrival: _TimedInput) -> bool:
        last, page = self._handled, self._window.top
        if not last or (last.page is page and last.page.presses_add_up):
            return False
        gap = arrival.time - last.arrival.time
        match last.arrival.event, arrival.event:
            case Click() as first, Click() as second:
                return gap < DOUBLE_CLICK and math.dist(first, second) < 2
        return gap < DOUBLE_PRESS and last.arrival.event == arrival.event
