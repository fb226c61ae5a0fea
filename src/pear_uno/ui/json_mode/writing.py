"""From updates to lines of output."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from msgspec.structs import asdict

from pear_uno.errors import Reason
from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import format_move
from pear_uno.fsm.rules import seat_fields
from pear_uno.fsm.view import View
from pear_uno.swarm.status import LinkStatus, fingerprint
from pear_uno.table.log.state import Player
from pear_uno.table.pairs import named_pairs
from pear_uno.table.plans import RoomPlan
from pear_uno.table.seating import is_full
from pear_uno.table.updates import (
    Hinted,
    Notice,
    Nudged,
    Reacted,
    Refused,
    Result,
    Revised,
    RoomStatus,
    Said,
    Scene,
    Update,
)
from pear_uno.ui.model.news import Happened, News, changed, new_knocks, newly_shown
from pear_uno.ui.words.advice import explain_advice
from pear_uno.ui.words.obstacles import explain_obstacle
from pear_uno.ui.words.reasons import explain

Line: TypeAlias = dict[str, Any]


class Transcript:
    """Remembers the last scene and status, since some lines come only when something changed."""

    def __init__(self, room: RoomPlan | None) -> None:
        self._scene: Scene | None = None
        self._status: RoomStatus | None = None
        self._paths: dict[str, str] = {}
        self._room = room.room if room else None
        self._name = room.name if room else ""

    def lines(self, update: Update, news: list[News]) -> Iterator[Line]:
        match update:
            case Scene():
                yield from self._scene_lines(update, self._scene, news)
                self._scene = update
            case RoomStatus():
                yield from self._status_lines(update, self._status)
                self._status = update
            case Result():
                yield from self._result_lines(update)
            case Revised(result):
                yield {
                    "type": "audit",
                    "audit": result.audit,
                    **_explained("reason", result.reason),
                }
            case Refused(reason):
                yield {"type": "error", **_explained("message", reason)}
            case Notice(reason, warning):
                yield {"type": "warning" if warning else "notice", **_explained("message", reason)}
            case Said(name, text):
                yield {"type": "chat", "from": name, "text": text}
            case Reacted(name, reaction):
                yield {"type": "reaction", "from": name, "reaction": reaction}
            case Nudged(name, targets):
                yield {"type": "nudge", "from": name, "to": targets}
            case Hinted(move=move, why=why) if self._scene:
                names = self._scene.state.names
                advice = explain_advice(why, names)
                yield {"type": "hint", "move": format_move(move, names), "why": advice}

    def _scene_lines(self, scene: Scene, last: Scene | None, news: list[News]) -> Iterator[Line]:
        names = scene.state.names
        if self._room and not (last and last.state.names == names):
            yield {"type": "lobby", "room": self._room, "players": names}
        for name in new_knocks(last, scene):
            yield {"type": "knock", "name": name, "full": is_full(scene.state)}
        events = [_event(item.event, names) for item in news if isinstance(item, Happened)]
        for view in scene.views or [None]:
            seat = view.seat if view else next(iter(scene.mine), None)
            you = self._name if seat is None else names[seat]
            if view and (shown := newly_shown(last, scene, view)):
                accused, cards, guilty = names[shown.seat], shown.cards, shown.guilty
                yield {
                    "type": "shown",
                    "you": you,
                    "player": accused,
                    "hand": cards,
                    "guilty": guilty,
                }
            yield {**_view(scene, view, you), "events": events}

    def _status_lines(self, status: RoomStatus, last: RoomStatus | None) -> Iterator[Line]:
        new = changed(last, status)
        if "stage" in new:
            yield {"type": "status", "room": status.room, "stage": status.stage}
        if "hosts" in new and status.hosts:
            hosts = [{"name": h.name, "fingerprint": fingerprint(h.key)} for h in status.hosts]
            yield {"type": "hosts", "hosts": hosts}
        if "missing" in new and status.missing:
            yield {"type": "question", "missing": status.missing, "answers": ["wait", "carry on"]}
        if "obstacle" in new and status.obstacle:
            message = explain_obstacle(status.obstacle)
            yield {"type": "warning", "message": message, "code": status.obstacle}
        if "listed" in new:
            yield {"type": "listed", "listed": status.listed}
        if "objectors" in new:
            yield {"type": "objectors", "names": status.objectors}
        if new & {"leaving", "heir"}:
            yield {"type": "leaving", "outcome": status.leaving, "heir": status.heir}
        for peer, link in status.links:
            if self._paths.get(peer) != link.path:
                yield {"type": "link", "peer": peer, "path": link.path, "via": _via(link)}
        self._paths = {peer: link.path for peer, link in status.links}

    def _result_lines(self, result: Result) -> Iterator[Line]:
        line: Line = {"type": "result", "winner": result.winner, "points": result.points}
        winners = {"winners": result.winners} if result.partner else {}
        line |= winners
        if result.audit:
            line["audit"] = result.audit
        yield line | _explained("reason", result.reason)
        if result.champion and self._scene:
            scores = {player.name: player.score for player in self._scene.players}
            yield {"type": "match", "winner": result.champion, "scores": scores, **winners}


def _explained(field: str, reason: Reason | None) -> Line:
    return {field: explain(reason), "code": reason.code} if reason else {}


def _view(scene: Scene, view: View | None, you: str) -> Line:
    state, names = scene.state, scene.state.names
    partner = view.partner if view else None
    legal = [format_move(move, names) for move in view.legal] if view else []
    if scene.phase in ("lobby", "scoring") and scene.in_charge and not scene.paused:
        legal += ["deal"] if state.can_deal else []
    return {
        "type": "view",
        "seq": scene.seq,
        "you": you,
        "phase": scene.phase,
        "turn": names[view.turn] if view and view.turn is not None else None,
        "top": view.top if view else None,
        "colour": view.colour if view else None,
        "pending": view.pending if view else 0,
        "hand": view.hand if view else (),
        "draw_pile": view.draw_pile if view else len(state.options.rules.deck),
        "discard_pile": view.discard_pile if view else 0,
        "players": [
            _player(player, view.counts[seat] if view else 0)
            for seat, player in enumerate(scene.players)
        ],
        "legal": legal,
        "direction": view.direction if view else 1,
        "rules": state.options.rules.name,
        "house": state.options.rules.house,
        "to": state.options.target,
        **({"pairs": named_pairs(state)} if state.options.rules.teams else {}),
        **({"partner": {"name": names[partner.seat], "hand": partner.hand}} if partner else {}),
        **(_room_fields(scene) if scene.in_room else {}),
    }


def _player(player: Player, cards: int) -> Line:
    return {"name": player.name, "cards": cards, "bot": player.bot, "score": player.score}


def _room_fields(scene: Scene) -> Line:
    names = scene.state.names
    return {
        "host": None if scene.host is None else names[scene.host],
        "away": [player.name for player in scene.players if player.presence != "here"],
        "watchers": scene.watchers,
        "ready": [names[seat] for seat in scene.ready],
        "paused": scene.paused,
        "countdown": None if scene.countdown is None else round(scene.countdown, 1),
        "abandoned": scene.state.abandoned,
        "covered_moves": {names[seat]: n for seat, n in enumerate(scene.covered_moves) if n},
    }


def _event(event: Event, names: tuple[str, ...]) -> Line:
    fields = asdict(event)
    seats = {field: names[fields[field]] for field in seat_fields(type(event))}
    return {"event": type(event).__name__.lower(), **fields, **seats}


def _via(link: LinkStatus) -> str:
    """Programs match these words, so they are the same in every language."""
    words = {"machine": "this machine", "lan": "LAN", "player": "another player"}
    return f"relay {link.relay}" if link.via == "relay" else words.get(link.via, link.via)
