"""One session, as far as its updates have told of it."""

from collections import deque
from dataclasses import replace

from pear_uno.errors import Reason
from pear_uno.fsm.cards import Card
from pear_uno.fsm.events import Opened, Played
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.room.reasons import NewHost
from pear_uno.swarm.status import LinkStatus, Search
from pear_uno.table.plans import GuidedPlan, Plan, RoomPlan
from pear_uno.table.saves.archive.stats import PlayerStats
from pear_uno.table.updates import (
    HostChoice,
    Notice,
    Result,
    Revised,
    RoomStatus,
    Scene,
    Talk,
    Update,
)
from pear_uno.ui.model.guide import GuideStep, guide_step
from pear_uno.ui.model.moments import Moments
from pear_uno.ui.model.news import Happened, News, company_news, happenings
from pear_uno.ui.model.talk import TalkModel
from pear_uno.ui.reasons import AuditFailed, BotMovedForYou

FEED_LENGTH = 80


class GameModel:
    def __init__(self, plan: Plan, now: float) -> None:
        self.room = plan if isinstance(plan, RoomPlan) else None
        self.guided = isinstance(plan, GuidedPlan)
        self.began_at = now
        self.scene: Scene | None = None
        self.scene_at = now
        self.scored_at = now  # When the scores came up.
        self.status: RoomStatus | None = None
        self.result: Result | None = None
        self.pile: deque[Card] = deque(maxlen=3)  # The last cards seen to go down, the top last.
        self.moments = Moments()
        self.reminds = False  # The player wants to be reminded to call.
        self.talk = TalkModel(now)
        self.all_time: list[PlayerStats] = []  # The room's, as of the last time in its lobby.
        self.muted = False
        self.shuffling = False  # The scores stay up until the next hand's cards are out.
        # Kept until it is dismissed: a host could hide it by dealing at once.
        self.failed_audit: Reason | None = None
        self._feed: deque[News] = deque(maxlen=FEED_LENGTH)

    @property
    def feed(self) -> list[News]:
        return [news for news in self._feed if not (self.muted and isinstance(news, Talk))]

    @property
    def you(self) -> SeatNumber | None:
        """Nobody is "you" on a shared keyboard, or to a watcher."""
        return self.scene.mine[0] if self.scene and len(self.scene.mine) == 1 else None

    @property
    def your_name(self) -> str | None:
        return self.scene.state.names[self.you] if self.scene and self.you is not None else None

    @property
    def lesson(self) -> GuideStep | None:
        return guide_step(self.scene) if self.guided and self.scene else None

    @property
    def search(self) -> Search | None:
        """Hellos are heard on loopback too, which is no LAN."""
        search = self.status.search if self.status else None
        confined = self.room is not None and self.room.network.scope == "local"
        return search and replace(search, lan=search.lan and not confined)

    @property
    def hosts(self) -> tuple[HostChoice, ...]:
        """Those to choose from."""
        return self.status.hosts if self.status else ()

    @property
    def window_is_held(self) -> bool:
        """Somebody forgot to call, and an untimed table keeps the UNO window open until `GoOn`."""
        scene = self.scene
        if not (scene and scene.views and scene.state.options.untimed):
            return False
        return scene.views[0].exposed is not None

    @property
    def waits_for_call(self) -> bool:
        """The window is held, and the next move is a bot's."""
        scene = self.scene
        return bool(scene and self.window_is_held and scene.views[0].turn not in scene.mine)

    def view_of(self, seat: SeatNumber | None) -> View | None:
        """None unless the seat is ours and has been dealt cards."""
        views = self.scene.views if self.scene and seat is not None else ()
        return next((view for view in views if view.seat == seat), None)

    def link_to(self, name: str) -> LinkStatus | None:
        return dict(self.status.links).get(name) if self.status else None

    def take(self, update: Update, now: float) -> list[News]:
        """Gives what the update adds to the feed."""
        news: list[News] = []
        self.talk.take(update, now)
        match update:
            case Scene(phase="deal") if self.scene and self.scene.phase == "scoring":
                self.shuffling = True
            case Scene():
                news = self._take_scene(update, now)
            case RoomStatus():
                self.status = update
            case (Result() as result) | Revised(result):
                self.result = result
                if result.audit == "failed" and result.reason:
                    self.failed_audit = AuditFailed(result.reason)
                    news = [Notice(self.failed_audit, warning=True)]
            case _ if isinstance(update, Talk | Notice):
                news = [update]
        self._feed += news
        return news

    def _take_scene(self, scene: Scene, now: float) -> list[News]:
        before, self.scene, self.scene_at = self.scene, scene, now
        self.shuffling = False
        if scene.phase != "scoring":
            self.result = None
        elif not (before and before.phase == "scoring"):
            self.scored_at = now
        earlier = before if before and before.state.hand == scene.state.hand else None
        if not earlier or not scene.views:
            self._clear_hand()
        unseen = scene.told - (earlier.told if earlier else 0)
        happened = happenings(scene.events, unseen, scene.state.names, self.you)
        for event, *_ in happened:
            if isinstance(event, Played | Opened):
                self.pile.append(event.card)
        # Whoever comes in on a hand has missed its moments, and without pauses there are none.
        if scene.views and (earlier or not scene.steps) and not scene.state.options.fast:
            self.moments.take(happened, scene.views[0], now)
        news: list[News] = [*map(Notice, self._company_news(before, scene)), *happened]
        moves = self._covered(scene) - (self._covered(earlier) if earlier else 0)
        if moves > 0:  # The feed has told of them as "You played".
            news.append(Notice(BotMovedForYou(moves), warning=True))
        return news

    def _clear_hand(self) -> None:
        talk = [news for news in self._feed if not isinstance(news, Happened)]
        self._feed = deque(talk, FEED_LENGTH)
        self.pile.clear()
        self.moments = Moments()

    def _company_news(self, before: Scene | None, scene: Scene) -> list[Reason]:
        if self.room and before:
            return list(company_news(before, scene))
        if self.room and self.room.hosting and scene.host is not None and not scene.in_charge:
            return [NewHost(scene.players[scene.host].name)]
        return []

    def _covered(self, scene: Scene) -> int:
        return sum(made for seat, made in enumerate(scene.covered_moves) if seat == self.you)
