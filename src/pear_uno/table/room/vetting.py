"""A host's scene is shown only if it hangs together. Whether it is true is the audit's question."""

from msgspec import Struct
from msgspec.structs import replace

from pear_uno.errors import Refusal
from pear_uno.fsm.rules import seat_fields
from pear_uno.fsm.view import View
from pear_uno.swarm.status import PeerId
from pear_uno.table.room.wire import Junk
from pear_uno.table.tidy import tidy_names, tidy_state
from pear_uno.table.updates import Scene

_COUNT_LIMIT = 2**40  # An heir counts on from these numbers, and must still be able to save them.


def vetted(scene: Scene, host: PeerId, me: PeerId) -> Scene:
    state, seats = scene.state, len(scene.players)
    keys = [player.key for player in scene.players if player.key]
    seat = state.seat_of(me)
    try:
        state.options.rules.check_players(max(seats, 2))
    except Refusal:
        raise Junk("impossible rules") from None
    if not (
        state.charter
        and state.charter.host == host
        and host in keys
        and max(scene.seq, state.hand, state.abandoned, state.room.term) < _COUNT_LIMIT
        and all(player.score < _COUNT_LIMIT for player in scene.players)
        and len(keys) == len(set(keys))
        and all((player.key is None) != (player.level is None) for player in scene.players)
        and scene.mine == (() if seat is None else (seat,))
        and (scene.phase == "lobby" or seats > 1)
        and len(scene.views) == (scene.phase not in ("lobby", "deal"))
        and len(scene.covered_moves) == seats * len(scene.views)
        and all(_seats_exist(part, seats) for part in (state, *scene.events))
        and all(view.seat == seat and _is_sound(view, scene) for view in scene.views)
    ):
        raise Junk("an impossible scene")
    watchers = tidy_names(scene.watchers)
    return replace(scene, state=tidy_state(state), watchers=watchers, knocking=())


def _is_sound(view: View, scene: Scene) -> bool:
    seats, outcome, shown = len(scene.players), view.outcome, view.shown
    piles = (
        view.fresh,
        view.legal,
        shown.cards if shown else (),
        *(outcome.leftovers if outcome else ()),
    )
    return (
        view.rules == scene.state.options.rules
        and len(view.counts) == seats
        and len(view.hand) == (0 if view.seat is None else view.counts[view.seat])
        and (outcome is not None) == (view.turn is None) == (scene.phase == "scoring")
        and (outcome is None or len(outcome.leftovers) == seats)
        and len(view.called) <= seats
        and all(seat < seats for seat in view.called)
        and all(len(pile) <= 128 for pile in piles)
        and all(_seats_exist(part, seats) for part in (view, outcome, shown, *view.legal) if part)
    )


def _seats_exist(part: Struct, seats: int) -> bool:
    return all((getattr(part, field) or 0) < seats for field in seat_fields(type(part)))
