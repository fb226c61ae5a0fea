"""One person at a table: what their updates have told them, and the commands that they send."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

import trio

from pear_uno.errors import Reason, Refusal
from pear_uno.fsm.cards import Card, Colour
from pear_uno.fsm.events import Opened, Played
from pear_uno.fsm.moves import Catch, Challenge, Draw, Move, Pass, Play, Uno, is_turn_action
from pear_uno.fsm.rules import House, RulesName, SeatNumber, make_rules, switch_game
from pear_uno.fsm.view import View
from pear_uno.room.reasons import NewHost, NoSeatYet, NothingAsked, Watching
from pear_uno.swarm.status import LinkStatus, Search
from pear_uno.table import commands
from pear_uno.table.commands import Act, Command
from pear_uno.table.guided import GuideStep, guide_step
from pear_uno.table.plans import GuidedPlan, Plan, RoomPlan
from pear_uno.table.reasons import CannotSave
from pear_uno.table.saves.archive.stats import PlayerStats
from pear_uno.table.updates import (
    Ended,
    Notice,
    Refused,
    Result,
    Revised,
    RoomStatus,
    Scene,
    Talk,
    Update,
)
from pear_uno.ui.model import offers
from pear_uno.ui.model.moments import Moments
from pear_uno.ui.model.news import Happened, News, company_news, happenings
from pear_uno.ui.model.offers import Action, Choice, Question, Wait
from pear_uno.ui.model.talk import TalkModel
from pear_uno.ui.reasons import AuditFailed, BotMovedForYou
from pear_uno.waiting import Broadcast

FEED_LENGTH = 80
PACES = {"slow": 1.75, "normal": 1.0, "quick": 0.5}  # Times as long as the bots usually take.

_MOVES: dict[Action, Move] = {"draw": Draw(), "keep": Pass(), "challenge": Challenge()}
_COMMANDS: dict[Action, Command] = {
    "take_seat_back": commands.Back(),
    "go_on": commands.GoOn(),
    "skip_ahead": commands.SkipAhead(),
    "deal": commands.Deal(),
    "ready": commands.Ready(),
    "not_ready": commands.Ready(on=False),
    "add_bot": commands.AddBot(),
    "open_lobby": commands.Regroup(),
    "end_evening": commands.EndEvening(),
    "nudge": commands.Nudge(),
    "replace_host": commands.ReplaceHost(),
}


@dataclass
class Preferences:
    language: str | None = None  # None is the language of the run.
    remind: bool = False  # To call UNO.
    muted: bool = False  # No chat, reactions or nudges.


class Seat:
    def __init__(
        self,
        plan: Plan,
        send: Callable[[Command], None],
        preferences: Preferences,
        shared: bool = False,
    ) -> None:
        """`shared`: other people read the same terminal, so nobody is "you"."""
        now = trio.current_time()
        self.send = send
        self.preferences = preferences
        self.shared = shared
        self.changed = Broadcast()
        self.room = plan if isinstance(plan, RoomPlan) else None
        self.guided = isinstance(plan, GuidedPlan)

        # What has been told.
        self.began_at = now
        self.scene: Scene | None = None
        self.scene_at = now
        self.scored_at = now  # When the scores came up.
        self.status: RoomStatus | None = None
        self.result: Result | None = None
        self.ended: Ended | None = None  # The host has ended the evening.
        self.pile: deque[Card] = deque(maxlen=3)  # The last cards seen to go down, the top last.
        self.moments = Moments()
        self.talk = TalkModel(now)
        self.all_time: list[PlayerStats] = []  # The room's, as of the last time in its lobby.
        self.is_saved = True  # No write has failed.
        self.shuffling = False  # The scores stay up until the next hand's cards are out.
        # Kept until it is dismissed: a host could hide it by dealing at once.
        self.failed_audit: Reason | None = None
        self.news_told = 0  # So far, which shows how many at the end of the feed are new.
        self._feed: deque[News] = deque(maxlen=FEED_LENGTH)

        # The move that is being made.
        self.choice: Choice | None = None  # What the chosen card still needs.
        self.armed = False  # The next play calls UNO.
        self.sent: Move | None = None  # A turn action that has not come back yet.
        self.refusal: tuple[Reason, float] | None = None  # The latest, and when it came.

    # What this person knows

    @property
    def number(self) -> SeatNumber | None:
        """None for a watcher."""
        return self.scene.seat if self.scene else None

    @property
    def name(self) -> str | None:
        scene = self.scene
        return scene.players[scene.seat].name if scene and scene.seat is not None else None

    @property
    def you(self) -> SeatNumber | None:
        return None if self.shared else self.number

    @property
    def view(self) -> View | None:
        return self.scene.view if self.scene else None

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.view.hand if self.view else ()

    @property
    def feed(self) -> list[News]:
        return self._unmuted(self._feed)

    @property
    def lesson(self) -> GuideStep | None:
        return guide_step(self.scene) if self.guided and self.scene else None

    @property
    def search(self) -> Search | None:
        """Hellos are heard on loopback too, which is no LAN."""
        search = self.status.search if self.status else None
        confined = self.room is not None and self.room.network.scope == "local"
        return search and replace(search, lan=search.lan and not confined)

    def link_to(self, name: str) -> LinkStatus | None:
        return dict(self.status.links).get(name) if self.status else None

    # What they may do

    @property
    def my_turn(self) -> bool:
        return self.view is not None and self.number is not None and self.view.turn == self.number

    @property
    def moves(self) -> tuple[Move, ...]:
        """Turn actions, even while a pause or the UNO window holds them back."""
        return self.view.turn_moves if self.view else ()

    @property
    def playable(self) -> set[Card]:
        return {move.card for move in self.moves if isinstance(move, Play)}

    @property
    def offers(self) -> set[Action]:
        scene, status = self.scene, self.status
        if scene is None:
            return set()
        offered = set(offers.actions_in_hand(scene, self.moves))
        if not self.shuffling:
            offered.update(offers.actions_between_hands(scene))
        if status:
            offered.update(offers.actions_in_room(scene, status))
        if "talk" in offered and trio.current_time() >= self.talk.next_nudge_at:
            offered.add("nudge")
        return offered

    @property
    def wait(self) -> Wait:
        scene, view = self.scene, self.view
        if scene is None:
            return Wait("search")
        if self.status and self.status.stage == "reconnecting":
            return Wait("reconnection")
        if self.shuffling:
            return Wait("shuffle")
        return Wait(
            offers.wait_in(scene, self.moves, has_sent=self.sent is not None),
            scene.players[view.turn].name if view and view.turn is not None else "",
            None if scene.countdown is None else self.scene_at + scene.countdown,
        )

    @property
    def question(self) -> Question | None:
        return offers.question_in(self.scene, self.status)

    @property
    def needs_reminder(self) -> bool:
        """They asked for it, and are about to play down to one card or have just done so."""
        is_wanted = self.preferences.remind and not (self.armed or self.guided)
        return is_wanted and self.view is not None and self.view.call_is_due

    # Commands

    def do(self, action: Action) -> None:
        """For an action that needs nothing more. If it is not on offer, the table says why."""
        match action:
            case "call":
                self.call()
            case "catch":
                self.catch()
            case "hint":
                self.send(commands.Hint(self._own_number()))
            case "name_colour":
                self._set_choice(offers.colour_to_name(self.moves))
            case _ if action in _MOVES:
                self.act(_MOVES[action])
            case _:
                self.send(_COMMANDS[action])

    def way_to_play(self, play: Play) -> Move | Choice:
        return offers.way_to_play(play, self.moves, is_last_card=len(self.cards) == 1)

    def choose(self, play: Play) -> None:
        """Plays the card, or opens the `choice` that has to come first."""
        way = offers.colour_to_name(self.moves) or self.way_to_play(play)
        if isinstance(way, Choice):
            self._set_choice(way)
        else:
            self.act(way)

    def answer(self, chosen: Colour | SeatNumber) -> None:
        ways = self.choice.moves.items() if self.choice else ()
        if (move := next((move for key, move in ways if key == chosen), None)) is None:
            raise Refusal(NothingAsked())
        self.act(move)

    def cancel_choice(self) -> None:
        self._set_choice(None)

    def act(self, move: Move) -> None:
        number = self._own_number()
        assert self.scene
        if isinstance(move, Play) and self.armed:
            move = Play(move.card, move.colour, move.target, uno=True)
        if is_turn_action(move):
            self.sent = self.sent or move
            self._set_choice(None)
        self.send(Act(number, move, self.scene.stamp))

    def call(self) -> None:
        """Before a play it goes with that play. It chases one that is already on its way."""
        view = self.view
        chasing = isinstance(self.sent, Play) and view and view.exposed is None
        if view and _could_need_call(view) and not chasing:
            self.armed = True
            self.changed.notify()
        else:
            self.act(Uno())

    def catch(self, target: SeatNumber | None = None) -> None:
        """With nobody to catch it is sent all the same, and costs what a wrong catch costs."""
        number, view = self._own_number(), self.view
        if target is None and view and view.exposed not in (None, number):
            target = view.exposed
        if target is None:
            assert self.scene
            target = (number + 1) % len(self.scene.players)
        self.act(Catch(target))

    def change_rules(
        self,
        name: RulesName | None = None,
        house: Iterable[House] | None = None,
        cards: int | None = None,
        target: int | Literal["same"] | None = "same",
    ) -> None:
        """Whatever is not given stays as it was chosen, if the game allows that."""
        options = self._own_scene().state.options
        kept = switch_game(options.rules, name).rules if name else options.rules
        rules = make_rules(kept.name, kept.house if house is None else house, cards or kept.cards)
        self.send(commands.SetRules(rules, options.target if target == "same" else target))

    def set_target(self, target: int | None) -> None:
        self.change_rules(target=target)

    def set_pace(self, pace: str) -> None:
        self.send(commands.SetPace(PACES[pace]))

    def _own_scene(self) -> Scene:
        if self.scene is None:
            raise Refusal(NoSeatYet())
        return self.scene

    def _own_number(self) -> SeatNumber:
        if (number := self._own_scene().seat) is None:
            raise Refusal(Watching())
        return number

    def _set_choice(self, choice: Choice | None) -> None:
        self.choice = choice
        self.changed.notify()

    # Updates

    def take(self, update: Update) -> list[News]:
        """Gives what the update adds to the feed."""
        now = trio.current_time()
        news: list[News] = []
        self.talk.take(update, now)
        match update:
            case Scene(phase="deal") if self.scene and self.scene.phase == "scoring":
                self.shuffling = True
            case Scene():
                before, self.scene, self.scene_at = self.scene, update, now
                self._follow_move(before, update)
                news = self._take_scene(before, update, now)
            case Ended():
                self.ended = update
            case RoomStatus():
                self.status = update
            case Refused(reason):
                self.sent, self.refusal = None, (reason, now)
            case (Result() as result) | Revised(result):
                self.result = result
                if result.audit == "failed" and result.reason:
                    self.failed_audit = AuditFailed(result.reason)
                    news = [Notice(self.failed_audit, warning=True)]
            case _ if isinstance(update, Talk | Notice):
                news = [update]
        if isinstance(update, Notice) and isinstance(update.reason, CannotSave):
            self.is_saved = False
        self._feed += news
        news = self._unmuted(news)
        self.news_told += len(news)
        self.changed.notify()
        return news

    def _unmuted(self, news: Iterable[News]) -> list[News]:
        return [item for item in news if not (self.preferences.muted and isinstance(item, Talk))]

    def _follow_move(self, before: Scene | None, scene: Scene) -> None:
        view, old = scene.view, before.view if before else None
        if not (before and before.stamp == scene.stamp and old and view and old.hand == view.hand):
            self.choice = None  # The same answer could now be another move.
        if not (before and before.stamp == scene.stamp):
            self.sent = None
        if self.armed and not (view and view.turn is not None and _could_need_call(view)):
            self.armed = False
            if view and view.exposed == scene.seat:  # They called while the play was being held.
                self.act(Uno())

    def _take_scene(self, before: Scene | None, scene: Scene, now: float) -> list[News]:
        self.shuffling = False
        if scene.phase != "scoring":
            self.result = None
        elif not (before and before.phase == "scoring"):
            self.scored_at = now
        earlier = before if before and before.state.hand == scene.state.hand else None
        if not earlier or not scene.view:
            self._clear_hand()
        unseen = scene.told - (earlier.told if earlier else 0)
        happened = happenings(scene.events, unseen, scene.state.names, self.you)
        for event, *_ in happened:
            if isinstance(event, Played | Opened):
                self.pile.append(event.card)
        # Whoever comes in on a hand has missed its moments, and without pauses there are none.
        if (
            scene.view
            and ((earlier and earlier.view) or not scene.steps)
            and not scene.state.options.fast
        ):
            self.moments.take(happened, scene.view, now)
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


def _could_need_call(view: View) -> bool:
    """One play could leave this hand with one card."""
    return view.rules.calls and any(len(view.hand_after(card)) == 1 for card in view.hand)
