"""What has just happened at the table, and when: for a front end that shows it for a moment.

They follow the game and never hold it up. The scene is always the latest, and these lie over it.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from pear_uno.fsm import events
from pear_uno.fsm.cards import FACE
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.ui.model.news import Happened

FLIGHT_GAP = 0.09  # Between one card of a draw and the next.
MOST_IN_FLIGHT = 8

HitKind: TypeAlias = Literal[
    "skipped", "reversed", "stacked", "facing", "drew", "swapped", "caught", "bluffed", "honest"
]


class Flight(NamedTuple):
    """A card that moves face down."""

    source: SeatNumber | None  # None is the draw pile.
    target: SeatNumber
    start: float


class Hit(NamedTuple):
    """What a move did to one seat."""

    kind: HitKind
    start: float
    cards: int = 0  # How many it has to draw, if that is known.


class Announcement(NamedTuple):
    """News that is worth stopping to read: a penalty and its reason, a flip, a player put out."""

    news: Happened
    victim: SeatNumber | None
    start: float


class Moments:
    def __init__(self) -> None:
        self.last_play: tuple[SeatNumber, float] | None = None  # Who, and when.
        self.flights: list[Flight] = []
        self.hits: dict[SeatNumber, Hit] = {}
        self.announcement: Announcement | None = None
        self.flipped_at = -math.inf

    def take(self, happened: Sequence[Happened], view: View, now: float) -> None:
        """`view` shows the table after all that has `happened`."""
        playing = [seat for seat, count in enumerate(view.counts) if count]
        for news in happened:
            match news.event:
                case events.Played(seat, card):
                    self.last_play = seat, now
                    self.hits.pop(seat, None)
                    if view.pending and view.turn is not None:
                        added = view.pending > FACE[card].penalty
                        kind: HitKind = "stacked" if added else "facing"
                        self.hits[view.turn] = Hit(
                            kind, now, 0 if view.draw_until else view.pending
                        )
                case events.Drew() as drew:
                    self._take_draw(drew, news, now)
                case events.Skipped(seat):
                    self.hits[seat] = Hit("skipped", now)
                case events.SkippedEveryone(player):
                    self.hits |= {seat: Hit("skipped", now) for seat in playing if seat != player}
                case events.Reversed() if (played := news.last(events.Played)) and playing:
                    # It hits whoever would have been next.
                    self.hits[view.after(played.seat, -1)] = Hit("reversed", now)
                case events.Swapped(seat, other):
                    self._pass_hands({seat: other, other: seat}, now)
                case events.Rotated():
                    self._pass_hands({seat: view.after(seat) for seat in playing}, now)
                case events.Challenged(_, accused, guilty=False):
                    self.hits[accused] = Hit("honest", now)
                case events.Flipped():
                    self.flipped_at, self.last_play = now, None
                    self.announcement = Announcement(news, None, now)
                case events.Discarded() | events.Finished():
                    self.announcement = Announcement(news, None, now)
                case events.TurnedUp(seat):
                    self.announcement = Announcement(news, seat, now)
                case events.KnockedOut(seat):
                    self.hits.pop(seat, None)
                    self.announcement = Announcement(news, seat, now)

    def _take_draw(self, drew: events.Drew, news: Happened, now: float) -> None:
        self._fly([(None, drew.seat)], drew.count, now)
        if drew.reason == "turn" or not drew.count:
            return
        challenge = news.last(events.Challenged) if drew.reason == "challenge" else None
        kind: HitKind = "bluffed" if challenge and challenge.guilty else "drew"
        self.hits[drew.seat] = Hit("caught" if drew.reason == "caught" else kind, now, drew.count)
        if drew.reason != "roulette":  # The cards that were turned up say more.
            self.announcement = Announcement(news, drew.seat, now)

    def _pass_hands(self, takers: dict[SeatNumber, SeatNumber], now: float) -> None:
        self._fly(list(takers.items()), 3, now)
        self.hits |= dict.fromkeys(takers, Hit("swapped", now))

    def _fly(
        self, routes: Sequence[tuple[SeatNumber | None, SeatNumber]], cards: int, now: float
    ) -> None:
        self.flights = [
            Flight(source, target, now + number * FLIGHT_GAP)
            for number in range(min(cards, MOST_IN_FLIGHT))
            for source, target in routes
        ]
