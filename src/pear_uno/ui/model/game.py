"""One session, as far as its updates have told of it."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from pear_uno.fsm.cards import Card
from pear_uno.fsm.events import Event, Opened, Played
from pear_uno.fsm.rules import Seat
from pear_uno.swarm.status import LinkStatus, Search
from pear_uno.table.plans import Plan, RoomPlan
from pear_uno.table.updates import Notice, Result, Revised, RoomStatus, Said, Scene, Update
from pear_uno.text import counted
from pear_uno.ui.words.reasons import explain

FEED_LENGTH = 80
_PRESENCE = {"here": "is back", "away": "is away", "left": "left"}


class Happened(NamedTuple):
    """An event, with the names that its seats had then."""

    event: Event
    names: tuple[str, ...]
    you: Seat | None


News: TypeAlias = Happened | Said | Notice


class GameModel:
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
        self.shuffling = False  # The scores stay up until the next hand's cards are out.
        self.failed_audit = ""  # Until it is dismissed: a host could hide it by dealing at once.
        self._feed: deque[News] = deque(maxlen=FEED_LENGTH)

    @property
    def feed(self) -> list[News]:
        return [news for news in self._feed if not (self.muted and isinstance(news, Said))]

    @property
    def you(self) -> Seat | None:
        """Nobody is "you" on a shared keyboard, or to a watcher."""
        return self.scene.mine[0] if self.scene and len(self.scene.mine) == 1 else None

    @property
    def search(self) -> Search | None:
        """Hellos are heard on loopback too, which is no LAN."""
        search = self.status.search if self.status else None
        confined = self.room is not None and self.room.network.scope == "local"
        return search and replace(search, lan=search.lan and not confined)

    def link_to(self, name: str) -> LinkStatus | None:
        return dict(self.status.links).get(name) if self.status else None

    def take(self, update: Update, now: float) -> None:
        match update:
            case Scene(phase="deal") if self.scene and self.scene.phase == "scoring":
                self.shuffling = True
            case Scene():
                self._take_scene(update, now)
            case RoomStatus():
                self.status = update
            case (Result() as result) | Revised(result):
                self.result = result
                if result.audit == "failed":
                    self.failed_audit = f"A deal failed its audit: {explain(result.reason or '')}"
                    self._feed.append(Notice(self.failed_audit, warning=True))
            case Said() | Notice():
                self._feed.append(update)

    def _take_scene(self, scene: Scene, now: float) -> None:
        before, self.scene, self.scene_at = self.scene, scene, now
        self.shuffling = False
        if self.room and before:
            self._feed += map(Notice, _comings_and_goings(before, scene))
        elif self.room and self.room.hosting and scene.host is not None and not scene.in_charge:
            self._feed.append(Notice(f"{scene.players[scene.host].name} is now the host"))
        if scene.phase != "scoring":
            self.result = None
        elif not before or before.phase != "scoring":
            self.scored_at = now
        same_hand = before and before.state.hand == scene.state.hand
        new = scene.told - (before.told if before and same_hand else 0)
        if not same_hand or not scene.views:
            talk = [news for news in self._feed if not isinstance(news, Happened)]
            self._feed = deque(talk, FEED_LENGTH)
            self.pile.clear()
            self.last_play = None
        for event in scene.events[-new:] if new > 0 else ():
            self._feed.append(Happened(event, scene.state.names, self.you))
            if isinstance(event, Played | Opened):
                self.pile.append(event.card)
                self.last_play = (event.seat, now) if isinstance(event, Played) else None
        moves = self._covered(scene) - (self._covered(before) if before and same_hand else 0)
        if moves > 0:  # The feed has told of them as "You played".
            self._feed.append(Notice(f"A bot made {counted(moves, 'move')} for you", warning=True))

    def _covered(self, scene: Scene) -> int:
        return sum(made for seat, made in enumerate(scene.covered_moves) if seat == self.you)


def _comings_and_goings(before: Scene, scene: Scene) -> Iterator[str]:
    if before.host != scene.host:  # To a new host everyone is away for a moment.
        return
    was, now = ({who.key: who for who in one.players if who.key} for one in (before, scene))
    for key, player in now.items():
        if key not in was:
            yield f"{player.name} sat down"
        elif player.presence != was[key].presence:
            yield f"{player.name} {_PRESENCE[player.presence]}"
    for key, player in was.items():
        if key in scene.state.removed:
            yield f"{player.name} was removed"
        elif key not in now and player.presence != "left":
            yield f"{player.name} left"
    yield from (f"{name} is watching" for name in scene.watchers if name not in before.watchers)
