"""What the plain mode says: each piece of news once, and then what the table is waiting for."""

from collections.abc import Iterator

from pear_uno.fsm.events import Drew, Rotated, Swapped
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.table.pairs import named_pairs
from pear_uno.table.updates import (
    Hinted,
    Notice,
    Nudged,
    Reacted,
    Refused,
    Result,
    RoomStatus,
    Said,
    Scene,
    Update,
)
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.model.news import Happened, News, newly_shown
from pear_uno.ui.model.turn import call_is_due, turn_actions
from pear_uno.ui.plain.company import company_lines, invitation_to_be_ready, offer_of_seat
from pear_uno.ui.plain.connection import connection_news
from pear_uno.ui.words import lessons, talk, teams
from pear_uno.ui.words.events import describe
from pear_uno.ui.words.hints import hint
from pear_uno.ui.words.plain import game, room
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import with_stop


def tell(news: News) -> str:
    match news:
        case Said() | Reacted():
            return game.said(news.name, talk.spoken(news))
        case Nudged():
            return with_stop(talk.nudged(news))
        case Notice(reason):
            return with_stop(explain(reason))
        case _:
            return with_stop(str(describe(news)))


class Narrator:
    def __init__(self, model: GameModel, discreet: bool) -> None:
        """`discreet`: on a shared keyboard, say no cards until their owner has pressed Enter."""
        self._model = model
        self._discreet = discreet
        self.listener: SeatNumber | None = None  # Whose cards may be said aloud.
        self._scene: Scene | None = None
        self._status: RoomStatus | None = None
        self._prompted: object = None

    @property
    def awaited(self) -> SeatNumber | None:
        """On a shared keyboard: who is on turn, but has not taken the keyboard yet."""
        scene = self._model.scene
        turn = scene.views[0].turn if scene and scene.views else None
        return turn if scene and turn in scene.mine and turn != self.listener else None

    def hand_over(self) -> None:
        if self.awaited is not None:
            self.listener = self.awaited

    def lines(self, update: Update, news: list[News]) -> Iterator[str]:
        match update:
            case Scene() if update is self._model.scene:
                yield from self._scene_lines(update, self._scene, news)
                self._scene = update
            case RoomStatus():
                yield from self._status_lines(update, self._status)
                self._status = update
            case Result() if self._scene:
                yield from self._result_lines(update, self._scene, news)
            case Refused(reason):
                yield with_stop(explain(reason))
            case Nudged(_, targets) if self._model.your_name in targets:
                yield with_stop(talk.nudged(update, self._model.your_name))
                yield from self.situation()
            case Hinted(move=move, why=why) if self._scene:
                yield hint(move, why, self._scene.state.names)
            case _:
                yield from map(tell, news)

    def situation(self) -> list[str]:
        """What the table is waiting for, whether or not that has been said before."""
        scene, status = self._model.scene, self._model.status
        trouble = list(self._status_lines(status, None)) if status else []
        if scene and scene.phase in ("lobby", "scoring"):
            return [*trouble, self._next_deal(scene), *invitation_to_be_ready(scene)]
        return [*trouble, *self._prompt(scene, name_bots=True)] if scene else trouble

    def _scene_lines(self, scene: Scene, before: Scene | None, news: list[News]) -> Iterator[str]:
        dealt = bool(scene.views) and not (
            before and before.views and before.state.hand == scene.state.hand
        )
        if len(scene.mine) == 1:
            self.listener = scene.mine[0]
        elif dealt:
            self.listener = None
        yield from self._setting(scene, before)
        if dealt and scene.phase != "scoring":
            yield game.new_hand(scene)
        view = self._model.view_of(self.listener)
        for item in news:
            if view and _is_own_draw(item) and view.fresh:
                yield game.you_drew(view.fresh)
            else:
                yield tell(item)
        if view:
            yield from self._secrets(view, scene, before, news, dealt)
        if before and scene.views and not dealt:
            yield from self._last_cards(scene, before)
        yield from company_lines(before, scene)
        if _is_covered(scene) and not (before and _is_covered(before)):
            yield room.covered()
        if not self._discreet:
            self.hand_over()
        yield from self._new_prompt(scene, before)

    def _setting(self, scene: Scene, before: Scene | None) -> Iterator[str]:
        """Where we are, with whom, and by which rules."""
        plan = self._model.room
        if plan and not (before and bool(before.mine) == bool(scene.mine)):
            yield room.welcome(plan, scene)
        if plan and not before and scene.in_charge:
            yield room.invitation(plan)
        if not (before and before.state.options == scene.state.options):
            yield game.rules_in_force(scene.state.options)
        if scene.phase == "lobby" and not (before and _bots(before) == _bots(scene)):
            yield room.seated(scene)
        pairs = named_pairs(scene.state)
        if pairs and not (before and named_pairs(before.state) == pairs):
            yield teams.pairs(pairs)
            if scene.phase == "lobby" and scene.in_charge:
                yield teams.how_to_pair()

    def _secrets(
        self, view: View, scene: Scene, before: Scene | None, news: list[News], dealt: bool
    ) -> Iterator[str]:
        events = [item.event for item in news if isinstance(item, Happened)]
        swaps = [event for event in events if isinstance(event, Swapped)]
        side = scene.state.side_of(view.seat or 0)
        moved = any(isinstance(event, Rotated) for event in events) or any(
            swap.seat in side or swap.other in side for swap in swaps
        )
        drew = any(isinstance(event, Drew) and event.seat == view.seat for event in events)
        if shown := newly_shown(before, scene, view):
            yield game.shown_cards(shown, scene.state.names)
        if (dealt or moved) and not view.outcome:
            yield from game.own_side(view, scene.state.names)
        elif drew and view.fresh and not any(map(_is_own_draw, news)):
            yield game.drawn_cards(view.fresh)
        drawers = {event.seat for event in events if isinstance(event, Drew) and event.count}
        if view.partner and view.partner.seat in drawers and not (dealt or moved or view.outcome):
            yield game.their_cards(scene.state.names[view.partner.seat], view.partner.hand)

    def _last_cards(self, scene: Scene, before: Scene) -> Iterator[str]:
        counts = zip(before.views[0].counts, scene.views[0].counts, strict=True)
        for seat, (had, has) in enumerate(counts):
            if has == 1 and had != 1:
                name = None if seat == self._model.you else scene.state.names[seat]
                yield game.one_card_left(name)

    def _new_prompt(self, scene: Scene, before: Scene | None) -> Iterator[str]:
        if scene.phase in ("lobby", "scoring"):
            position: object = game.next_deal(scene)
            just_ended = scene.phase == "scoring" and not (before and before.phase == "scoring")
            lines = [game.next_deal(scene), *invitation_to_be_ready(scene)]
            lines = [] if just_ended else lines  # Then they follow the result.
        else:
            lines = self._prompt(scene, name_bots=False)
            position = scene.stamp, lines[:1], scene.countdown is None
        if position != self._prompted:
            self._prompted = position
            yield from lines

    def _prompt(self, scene: Scene, name_bots: bool) -> list[str]:
        if not scene.views or (turn := scene.views[0].turn) is None:
            return []
        if scene.paused:
            return [game.paused()]
        player, view = scene.players[turn], self._model.view_of(self.listener)
        if view and (step := self._model.lesson):
            return [] if step.done else lessons.spoken(step, scene, game.top_card(view))
        due = view and self._model.reminds and call_is_due(view)
        reminder = [game.reminder(len(view.hand))] if view and due else []
        clock = [] if scene.countdown is None else [game.countdown(scene.countdown)]
        if self.awaited is not None:
            return [game.hand_over(player.name)]
        if view and view.seat == turn:
            name = player.name if len(scene.mine) > 1 else None
            partner = game.partners_cards(view, scene.state.names) if name else []
            return [game.your_turn(view, turn_actions(view), name), *partner, *reminder, *clock]
        jump = [game.may_jump_in(view)] if view and turn_actions(view) else []
        jump += reminder
        if self._model.waits_for_call:
            return [*jump, game.go_on()]
        if player.bot and not name_bots:  # Its move follows at once.
            return jump if scene.in_room else []
        return [game.their_turn(player.name), *jump, *clock]

    def _result_lines(self, result: Result, scene: Scene, news: list[News]) -> Iterator[str]:
        you = self._model.your_name
        yield game.winners(result.winners, you, result.points)
        yield from game.audit(result)
        yield from map(tell, news)
        yield game.scores(scene)
        if result.champion:
            yield game.champions(result.winners, you)
            yield from game.podium(scene.state)
        if scene.phase == "scoring":
            yield self._next_deal(scene)
            yield from invitation_to_be_ready(scene)
            yield from offer_of_seat(scene)

    def _next_deal(self, scene: Scene) -> str:
        return lessons.GuideWords().finished_typed if self._model.guided else game.next_deal(scene)

    def _status_lines(self, status: RoomStatus, before: RoomStatus | None) -> Iterator[str]:
        return connection_news(status, before, bool(self._model.room and self._model.room.hosting))


def _is_own_draw(news: News) -> bool:
    """The reader drew on their turn, so one sentence can name the card too."""
    match news:
        case Happened(Drew(seat, reason="turn"), you=you):
            return seat == you
    return False


def _bots(scene: Scene) -> list[str]:
    return [player.name for player in scene.players if player.level]


def _is_covered(scene: Scene) -> bool:
    return any(scene.players[seat].covered for seat in scene.mine)
