"""From updates to lines of output."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from msgspec.structs import asdict

from pear_uno.errors import Reason
from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import Move, format_move, is_turn_action
from pear_uno.fsm.rules import SeatNumber, seat_fields
from pear_uno.room.reasons import NotConnected
from pear_uno.swarm.status import LinkStatus, fingerprint
from pear_uno.table.commands import Stamp
from pear_uno.table.log.pairs import named_pairs
from pear_uno.table.reasons import GamePaused
from pear_uno.table.seating import is_full
from pear_uno.table.updates import (
    Ended,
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
    Talk,
)
from pear_uno.ui.model.keyboard import Change, Keyboard
from pear_uno.ui.model.news import Happened, News, changed, new_knocks, newly_shown
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.reasons import PhoneAsksForSeat, PhonesOff, PhonesOn
from pear_uno.ui.words.advice import explain_advice
from pear_uno.ui.words.network import explain_obstacle
from pear_uno.ui.words.reasons import explain

Line: TypeAlias = dict[str, Any]


class Transcript:
    """Remembers what it has written, since some lines come only when something changed."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._scenes: dict[Seat, Scene] = {}
        self._asked: dict[Seat, Stamp] = {}  # The last turn that each seat was given choices for.
        self._status: RoomStatus | None = None
        self._paths: dict[str, str] = {}

    def lines(self, change: Change, is_outdated: bool = False) -> Iterator[Line]:
        """`is_outdated`: the table has moved on from this scene already."""
        scene = self._keyboard.holder.scene
        match change.update:
            case Scene() as new:
                for seat in self._keyboard.seats:
                    own = seat.scene if self._keyboard.shared else new
                    assert own
                    yield from self._scene_lines(seat, own, change.news, is_outdated)
            case RoomStatus() as status:
                yield from self._status_lines(status, self._status)
                self._status = status
            case Result() as result if scene:
                yield from _result_lines(result, scene)
            case Revised(result):
                yield {"type": "audit", "audit": result.audit} | _explained("reason", result.reason)
            case Refused(reason):
                if isinstance(reason, GamePaused | NotConnected):  # The turn is still to be made.
                    self._asked.clear()
                yield {"type": "error", **_explained("message", reason)}
            case Ended(host, totals, in_hand):
                yield {"type": "ended", "host": host, "scores": dict(totals), "in_hand": in_hand}
            case Notice(PhonesOn(url, tunnel_target)):
                yield {"type": "phones", "url": url, "tunnel_target": tunnel_target}
            case Notice(PhonesOff()):
                yield {"type": "phones", "url": None, "tunnel_target": None}
            case Notice(PhoneAsksForSeat(name, check, is_own_hand)):
                yield {"type": "claim", "name": name, "check": check, "own_hand": is_own_hand}
            case Notice(reason, warning):
                yield {"type": "warning" if warning else "notice", **_explained("message", reason)}
            case Hinted(move=move, why=why) if scene:
                names = scene.state.names
                advice = explain_advice(why, names)
                yield {"type": "hint", "move": format_move(move, names), "why": advice}
            case _:
                yield from (_talk(item) for item in change.news if isinstance(item, Talk))

    def _scene_lines(
        self, seat: Seat, scene: Scene, news: list[News], is_outdated: bool
    ) -> Iterator[Line]:
        last, self._scenes[seat] = self._scenes.get(seat), scene
        names, view = scene.state.names, scene.view
        if seat.room and not (last and last.state.names == names):
            yield {"type": "lobby", "room": seat.room.room, "players": names}
        for name in new_knocks(last, scene):
            words = scene.check_words.get(name)
            yield {"type": "knock", "name": name, "full": is_full(scene.state), "words": words}
        you = seat.room.name if scene.seat is None and seat.room else names[scene.seat or 0]
        if view and (shown := newly_shown(last, scene, view)):
            cards = {"player": names[shown.seat], "hand": shown.cards, "guilty": shown.guilty}
            yield {"type": "shown", "you": you, **cards}
        legal = [format_move(move, names) for move in view.legal] if view else []
        if "deal" in seat.offers:
            legal.append("deal")
        choices = [] if is_outdated else self._choices(seat, scene)
        yield _view(scene, you) | {
            "legal": legal,
            "choices": [format_move(move, names) for move in choices],
            "events": [_event(item.event, names) for item in news if isinstance(item, Happened)],
        }

    def _choices(self, seat: Seat, scene: Scene) -> list[Move]:
        """A turn can have several views. Only the first that can be answered has choices."""
        is_new = seat.my_turn and self._asked.get(seat) != scene.stamp
        moves = list(filter(is_turn_action, scene.view.legal)) if scene.view and is_new else []
        if moves:
            self._asked[seat] = scene.stamp
        return moves

    def _status_lines(self, status: RoomStatus, last: RoomStatus | None) -> Iterator[Line]:
        new = changed(last, status)
        if "stage" in new:
            line = {"type": "status", "room": status.room, "stage": status.stage}
            if status.stage == "knocking":
                line |= {"host": status.host, "words": status.check_words}
            yield line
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


def _result_lines(result: Result, scene: Scene) -> Iterator[Line]:
    winners = {"winners": result.winners} if result.partner else {}
    line: Line = {"type": "result", "winner": result.winner, "points": result.points, **winners}
    if scene.view and scene.view.outcome and scene.view.outcome.blocked:
        line["blocked"] = True
    if result.places:
        line["places"] = result.places
    if result.void:
        line["void"] = True
    if result.audit:
        line["audit"] = result.audit
    yield line | _explained("reason", result.reason)
    if result.champion:
        scores = {player.name: player.score for player in scene.players}
        yield {"type": "match", "winner": result.champion, "scores": scores, **winners}


def _talk(talk: Talk) -> Line:
    match talk:
        case Said(name, text):
            return {"type": "chat", "from": name, "text": text}
        case Reacted(name, reaction):
            return {"type": "reaction", "from": name, "reaction": reaction}
        case Nudged(name, targets):
            return {"type": "nudge", "from": name, "to": targets}


def _explained(field: str, reason: Reason | None) -> Line:
    return {field: explain(reason), "code": reason.code} if reason else {}


def _view(scene: Scene, you: str) -> Line:
    state, view, names = scene.state, scene.view, scene.state.names
    rules = state.options.rules
    line: Line = {
        "type": "view",
        "seq": scene.seq,
        "you": you,
        "phase": scene.phase,
        "turn": names[view.turn] if view and view.turn is not None else None,
        "top": view.top if view else None,
        "colour": view.colour if view else None,
        "pending": view.pending if view else 0,
        "hand": view.hand if view else (),
        "draw_pile": view.draw_pile if view else len(rules.deck),
        "discard_pile": view.discard_pile if view else 0,
        "players": [_player(scene, seat) for seat in range(len(names))],
        "direction": view.direction if view else 1,
        "rules": rules.name,
        "house": rules.house,
        "cards": rules.cards,
        "to": state.options.target,
    }
    if rules.teams:
        line["pairs"] = named_pairs(state)
    if rules.two_sided:
        line["side"] = view.side if view else "light"
        line["draw_back"] = view.draw_back if view else None
    if view and view.draw_until:
        line["draw_until"] = view.draw_until
    if view and view.partner:
        line["partner"] = {"name": names[view.partner.seat], "hand": view.partner.hand}
    if view and view.outcome:
        line["leftovers"] = dict(zip(names, view.outcome.leftovers, strict=True))
    return line | _room_fields(scene) if scene.in_room else line


def _player(scene: Scene, seat: SeatNumber) -> Line:
    player, view = scene.players[seat], scene.view
    cards = view.counts[seat] if view else 0
    line: Line = {"name": player.name, "cards": cards, "bot": player.bot, "score": player.score}
    if view and view.backs and seat != view.seat:
        line["backs"] = view.backs[seat]
    if scene.state.options.rules.edition.out_at:
        line["out"] = bool(view and seat in view.out)
    return line


def _room_fields(scene: Scene) -> Line:
    names = scene.state.names
    return {
        "host": None if scene.host is None else names[scene.host],
        "away": [player.name for player in scene.players if player.presence != "here"],
        "unfinished_hand": scene.unfinished_hand,
        "watchers": scene.watchers,
        "ready": [names[seat] for seat in scene.ready],
        "paused": scene.paused,
        "countdown": None if scene.countdown is None else round(scene.countdown, 1),
        "timer": scene.state.options.turn_timer,
        "abandoned": scene.state.abandoned,
        "covered_moves": {names[seat]: n for seat, n in enumerate(scene.covered_moves) if n},
    }


def _event(event: Event, names: tuple[str, ...]) -> Line:
    fields = asdict(event)
    seats = {field: names[fields[field]] for field in seat_fields(type(event))}
    return {"event": event.code, **fields, **seats}


def _via(link: LinkStatus) -> str:
    """Programs match these words, so they are the same in every language."""
    words = {"machine": "this machine", "lan": "LAN", "player": "another player"}
    return f"relay {link.relay}" if link.via == "relay" else words.get(link.via, link.via)
