"""What a person may do just now, what the table is waiting for, and what they are being asked.

Nothing here differs when somebody has forgotten to call, since that would be a reminder.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from pear_uno.fsm.cards import Card, Colour
from pear_uno.fsm.moves import Challenge, Draw, Move, NameColour, Pass, Play
from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.seating import has_empty_seat, is_full, roomier_rules
from pear_uno.table.updates import HostChoice, RoomStatus, SavedTable, Scene

# fmt: off
Action: TypeAlias = Literal[
    "play", "name_colour", "draw", "keep", "challenge", "call", "catch", "take_seat_back",
    "hint", "pause", "skip_ahead", "go_on",
    "deal", "ready", "not_ready", "add_bot", "change_rules", "pair", "open_lobby",
    "talk", "nudge", "manage_players", "make_room", "replace_host", "end_evening",
]
# fmt: on

WaitKind: TypeAlias = Literal[
    "search",  # There is no table yet.
    "reconnection",
    "pause",
    # Between hands.
    "players",  # The rules cannot deal to this many.
    "our_deal",
    "our_ready",
    "hosts_deal",
    "shuffle",
    # On our turn.
    "covered",  # A bot is playing for us.
    "sent",  # Our move is on its way.
    "colour",
    "penalty",
    "drawn_card",  # Play it or keep it. Under `multiples`: play another, or end the turn.
    "draw",  # Nothing fits.
    "play",
    # On somebody else's.
    "jump_in",
    "go_on",  # An untimed table keeps the UNO window open until we say so.
    "countdown",
    "covering_bot",
    "absent_player",
    "other_player",
]


class Wait(NamedTuple):
    kind: WaitKind
    name: str = ""  # Of whoever is on turn.
    deadline: float | None = None  # When a bot takes the turn, by trio's clock.


class WhichColour(NamedTuple):
    card: Card | None  # None if no card goes with the colour.
    moves: dict[Colour, Move]


class WhichPlayer(NamedTuple):
    """To swap hands with."""

    card: Card
    moves: dict[SeatNumber, Move]


class WhichHost(NamedTuple):
    hosts: tuple[HostChoice, ...]


class ReopenTable(NamedTuple):
    saved: SavedTable


class GoOnWithout(NamedTuple):
    missing: tuple[str, ...]


class LetIn(NamedTuple):
    name: str
    table_is_full: bool  # Letting them in makes them a watcher,
    may_make_room: bool  # unless we switch to rules with more seats.


Choice: TypeAlias = WhichColour | WhichPlayer
Question: TypeAlias = WhichHost | ReopenTable | GoOnWithout | LetIn


def way_to_play(wanted: Play, moves: Sequence[Move], is_last_card: bool) -> Move | Choice:
    """Fills in the only possibility, or asks. If the card does not fit, the table says why."""
    ways = [move for move in moves if isinstance(move, Play) and move.card == wanted.card]
    ways = [Play(way.card, way.colour, way.target, wanted.uno) for way in ways]
    if len(ways) == 1 and is_last_card and not wanted.colour:
        return ways[0]  # A last card swaps no hands, whoever was named.
    if not ways or wanted.colour or wanted.target is not None:
        return wanted
    if len(ways) == 1:
        return ways[0]
    if ways[0].colour:
        return WhichColour(wanted.card, {way.colour: way for way in ways if way.colour})
    return WhichPlayer(wanted.card, {way.target: way for way in ways if way.target is not None})


def colour_to_name(moves: Sequence[Move]) -> WhichColour | None:
    named: dict[Colour, Move] = {
        move.colour: move for move in moves if isinstance(move, NameColour)
    }
    return WhichColour(None, named) if named else None


def seatless(scene: Scene) -> str | None:
    """The first knocker or watcher whom we could seat right now with `MakeRoom`."""
    possible = scene.in_charge and not scene.state.in_hand and roomier_rules(scene.state)
    return next(iter(scene.knocking + scene.watchers), None) if possible else None


def window_is_held(scene: Scene) -> bool:
    """An untimed table waits for `GoOn` when somebody forgot to call, or we could jump in."""
    view = scene.view
    if not (view and scene.state.options.untimed):
        return False
    return view.exposed is not None or (view.turn != scene.seat and bool(view.turn_moves))


def question_in(scene: Scene | None, status: RoomStatus | None) -> Question | None:
    if status and status.hosts:
        return WhichHost(status.hosts)
    if status and status.saved:
        return ReopenTable(status.saved)
    if status and status.missing:
        return GoOnWithout(status.missing)
    if scene and scene.knocking and scene.in_charge:
        return LetIn(scene.knocking[0], is_full(scene.state), seatless(scene) is not None)
    return None


def actions_in_hand(scene: Scene, moves: Sequence[Move]) -> Iterator[Action]:
    view = scene.view
    if view is None or view.turn is None or scene.seat is None:
        return
    kinds: dict[type[Move], Action] = {
        Play: "play",
        NameColour: "name_colour",
        Draw: "draw",
        Pass: "keep",
        Challenge: "challenge",
    }
    if not scene.paused:
        yield from (kinds[type(move)] for move in moves)
    if view.rules.calls and view.hand:
        yield "call"
        if silent_seats(scene):
            yield "catch"
    if scene.players[scene.seat].covered:
        yield "take_seat_back"
    if not scene.in_room:
        yield "pause"
        if view.turn == scene.seat:
            yield "hint"
        elif scene.players[view.turn].bot and window_is_held(scene):
            yield "go_on"
        elif scene.players[view.turn].bot and not scene.state.options.fast:
            yield "skip_ahead"


def actions_between_hands(scene: Scene) -> Iterator[Action]:
    if scene.state.in_hand:
        return
    if scene.in_charge and scene.state.can_deal and not scene.paused:
        yield "deal"
    if scene.in_room and scene.seat is not None:
        yield "not_ready" if scene.seat in scene.ready else "ready"
    if scene.in_room and scene.in_charge and scene.phase == "scoring":
        yield "open_lobby"
    if scene.in_room and scene.in_charge and scene.phase == "lobby":
        yield "change_rules"
        if has_empty_seat(scene.state):
            yield "add_bot"
        if scene.state.options.rules.teams:
            yield "pair"


def actions_in_room(scene: Scene, status: RoomStatus) -> Iterator[Action]:
    if status.stage == "connected":
        yield "talk"
    if seatless(scene):
        yield "make_room"
    if scene.in_charge:
        yield from ("manage_players", "end_evening")
    elif scene.seat is not None and scene.players[scene.seat].name not in status.objectors:
        yield "replace_host"


def silent_seats(scene: Scene) -> list[SeatNumber]:
    """The others who hold one card and were not heard to call, which anyone can see."""
    view = scene.view
    counts = enumerate(view.counts if view else ())
    called = (*(view.called if view else ()), scene.seat)
    return [seat for seat, count in counts if count == 1 and seat not in called]


def wait_in(scene: Scene, moves: Sequence[Move], has_sent: bool) -> WaitKind:
    view = scene.view
    if scene.paused:
        return "pause"
    if view is None or view.turn is None:
        return _wait_between_hands(scene)
    if scene.seat is not None and scene.players[scene.seat].covered:
        return "covered"
    can_play = any(isinstance(move, Play) for move in moves)
    if view.turn != scene.seat:
        return "jump_in" if can_play else _wait_for_another(scene, view.turn)
    if has_sent:
        return "sent"
    if colour_to_name(moves):
        return "colour"
    if view.pending:
        return "penalty"
    if view.drawn or view.multiple:
        return "drawn_card"
    return "play" if can_play else "draw"


def _wait_between_hands(scene: Scene) -> WaitKind:
    if scene.phase == "deal":
        return "shuffle"
    if scene.in_charge:
        return "our_deal" if scene.state.can_deal else "players"
    return "our_ready" if scene.seat in scene.awaited else "hosts_deal"


def _wait_for_another(scene: Scene, turn: SeatNumber) -> WaitKind:
    player = scene.players[turn]
    if player.bot and window_is_held(scene):
        return "go_on"
    if scene.countdown is not None:
        return "countdown"
    if player.covered:
        return "covering_bot"
    return "other_player" if player.presence == "here" else "absent_player"
