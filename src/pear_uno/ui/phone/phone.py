"""One phone: its seat, what it has open, and what each tap on it means."""

import math
from typing import Literal, TypeAlias

import msgspec
import trio

from pear_uno.errors import Reason, Refusal
from pear_uno.fsm.cards import Card, Colour
from pear_uno.fsm.hand import Evidence
from pear_uno.fsm.moves import Play
from pear_uno.fsm.rules import SeatNumber
from pear_uno.room.reasons import NotLetIn, RemovedByHost
from pear_uno.swarm.rate_limit import RateLimit
from pear_uno.table import commands
from pear_uno.table.reasons import TooLate
from pear_uno.table.updates import Refused
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.offers import Action
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.reasons import SeatNotGiven
from pear_uno.waiting import Broadcast

REQUEST_BURST, REQUEST_INTERVAL = 200, 0.02
SILENCE = 12.0  # Seconds without a poll, after which a phone is taken to be locked or gone.

Sheet: TypeAlias = Literal["menu", "chat", "rules", "scores", "players", "leave"]
# fmt: off
_ACTIONS: tuple[Action, ...] = (
    "name_colour", "draw", "keep", "challenge", "call", "catch", "take_seat_back",
    "deal", "ready", "not_ready", "nudge",
)
# fmt: on
_NEEDS_CURRENT_STAMP = ("play", "colour", "target", "draw", "keep", "challenge", "catch")


class Phone:
    def __init__(self, tag: str, name: str) -> None:
        self.tag, self.name = tag, name
        self.keyboard: Keyboard | None = None  # None until it has been given its seat.
        self.check = ""  # While it asks for a seat back: the number that the terminal shows too.
        self.farewell: Reason | None = None  # Why it has no seat any more.
        self.wants_seat = True
        self.sheet: Sheet | None = None
        self.evidence_seen: Evidence | None = None  # From a challenge, and since closed.
        self.sound = True
        self.changed = Broadcast()
        self.requests = RateLimit(REQUEST_BURST, REQUEST_INTERVAL)
        self.polled = Broadcast()
        self.polled_at = -math.inf
        self.is_up_to_date = False

    @property
    def seat(self) -> Seat | None:
        return self.keyboard.holder if self.keyboard else None

    @property
    def is_turned_away(self) -> bool:
        """Asking again for the same seat would not help."""
        return isinstance(self.farewell, NotLetIn | RemovedByHost | SeatNotGiven)

    @property
    def revision(self) -> tuple[int, ...]:
        """It differs whenever the page may. Moments and countdowns go by the clock."""
        return self.changed.count, (self.seat or self).changed.count, int(trio.current_time())

    @property
    def has_polled_lately(self) -> bool:
        return trio.current_time() < self.polled_at + SILENCE

    def note_poll(self) -> None:
        self.polled_at = trio.current_time()
        self.polled.notify()

    async def wait_for_change(self) -> None:
        """For a poll that has seen the newest frame. A countdown changes every second."""
        self.is_up_to_date = True
        self.polled.notify()
        seat = self.seat
        with trio.move_on_after(1 if seat and seat.wait.deadline else math.inf):
            with (seat or self).changed.cancel_on_change():
                await self.changed.wait()

    def tap(self, value: str, stamp: str) -> None:
        """`stamp` was on the page when the finger landed. Junk raises `ValueError`."""
        verb, _, rest = value.partition(" ")
        if verb == "open":
            self.sheet = msgspec.convert(rest, Sheet)
        elif verb in ("sit", "leave"):
            self.wants_seat, self.sheet = verb == "sit", None
        elif verb == "sound":
            self.sound = not self.sound
        elif self.keyboard:
            seat = self.keyboard.holder
            try:
                if verb in _NEEDS_CURRENT_STAMP and stamp != stamp_of(seat):
                    raise Refusal(TooLate())
                self._tap_seat(seat, verb, rest)
            except Refusal as refusal:
                seat.take(Refused(refusal.reason))
        self.changed.notify()

    def _tap_seat(self, seat: Seat, verb: str, rest: str) -> None:
        match verb:
            case "play":
                seat.choose(Play(msgspec.convert(rest, Card)))
            case "colour":
                seat.answer(msgspec.convert(rest, Colour))
            case "target":
                seat.answer(msgspec.convert(rest, SeatNumber, strict=False))
            case "close":
                self.sheet = seat.failed_audit = None
                self.evidence_seen = seat.view.shown if seat.view else None
                seat.cancel_choice()
            case "say":
                seat.send(commands.Say(rest))
            case "react":
                seat.send(commands.React(msgspec.convert(rest, commands.Reaction)))
                self.sheet = None
            case "mute":
                seat.preferences.muted = not seat.preferences.muted
            case "remind":
                seat.preferences.remind = not seat.preferences.remind
            case action if action in _ACTIONS:
                seat.do(action)
            case _:
                raise ValueError(verb)


def stamp_of(seat: Seat | None) -> str:
    return ".".join(map(str, seat.scene.stamp)) if seat and seat.scene else "0"
