"""One session, as far as its updates have told of it."""

import math
from collections import deque
from typing import NamedTuple, TypeAlias

from pear_uno.fsm.cards import Card
from pear_uno.fsm.events import Event, Opened, Played
from pear_uno.fsm.rules import Seat
from pear_uno.swarm.status import LinkStatus
from pear_uno.table.plans import Plan, RoomPlan
from pear_uno.table.updates import Notice, Result, Revised, RoomStatus, Said, Scene, Update

FEED_LENGTH = 80


class Happened(NamedTuple):
    """An event, with the names that its seats had then."""

    event: Event
    names: tuple[str, ...]
    you: Seat | None


News: TypeAlias = Happened | Said | Notice


class Sitting:
    def __init__(self, plan: Plan, now: float) -> None:
        self.room = plan if isinstance(plan, RoomPlan) else None
        self.began_at = now
        self.scene: Scene | None = None
        self.scene_at = now
        self.scored_at = -math.inf
        self.status: RoomStatus | None = None
        self.result: Result | None = None
        self.pile: deque[Card] = deque(maxlen=3)  # The last cards seen to go down, the top last.
        self.last_play: tuple[Seat, float] | None = None  # Who, and when.
        self.muted = False
        self._feed: deque[News] = deque(maxlen=FEED_LENGTH)

    @property
    def feed(self) -> list[News]:
        return [news for news in self._feed if not (self.muted and isinstance(news, Said))]

    @property
    def you(self) -> Seat | None:
        """Nobody is "you" on a shared keyboard, or to a watcher."""
        return self.scene.mine[0] if self.scene and len(self.scene.mine) == 1 else None

    def link_to(self, name: str) -> LinkStatus | None:
        return dict(self.status.links).get(name) if self.status else None

    def take(self, update: Update, now: float) -> None:
        match update:
            case Scene():
                self._take_scene(update, now)
            case RoomStatus():
                self.status = update
            case Result():
                self.result = update
            case Revised(result):
                self.result = result
                self._feed.append(Notice(f"The last deal failed its audit: {result.reason}", True))
            case Said() | Notice():
                self._feed.append(update)

    def _take_scene(self, scene: Scene, now: float) -> None:
        before, self.scene, self.scene_at = self.scene, scene, now
        if scene.phase != "scoring":
            self.result = None
        elif not before or before.phase != "scoring":
            self.scored_at = now
        same_hand = before and before.standing.hand == scene.standing.hand
        new = scene.told - (before.told if before and same_hand else 0)
        if not same_hand or not scene.views:
            talk = [news for news in self._feed if not isinstance(news, Happened)]
            self._feed = deque(talk, FEED_LENGTH)
            self.pile.clear()
        for event in scene.events[-new:] if new > 0 else ():
            self._feed.append(Happened(event, scene.standing.names, self.you))
            if isinstance(event, Played | Opened):
                self.pile.append(event.card)
                self.last_play = (event.seat, now) if isinstance(event, Played) else None
