"""A host's view is shown only if it hangs together. Whether it is true is the audit's question."""

from msgspec import Struct

from pear_uno.fsm.rules import seat_fields
from pear_uno.fsm.view import View
from pear_uno.room.wire import Junk, SeatView
from pear_uno.swarm.status import PeerId
from pear_uno.table.log.state import TableState
from pear_uno.table.updates import Scene
from pear_uno.text import clean_name

_PHASES = {
    "lobby": ("lobby",),
    "shuffling": ("deal",),
    "playing": ("turn", "penalty_stack", "uno_window"),
    "scored": (),
    "revealed": ("scoring",),
}


def vetted_scene(state: TableState, sent: SeatView, me: PeerId) -> Scene:
    seat, view = state.seat_of(me), sent.view
    if not (
        sent.phase in _PHASES[state.stage]
        and (view is None) == (sent.phase in ("lobby", "deal"))
        and all(_seats_exist(event, len(state.players)) for event in sent.events)
        and all(ready < len(state.players) for ready in sent.ready)
        and (view is None or (view.seat == seat and _is_sound(view, state)))
    ):
        raise Junk("an impossible view")
    return Scene(
        seq=sent.seq,
        phase=sent.phase,
        state=state,
        seat=seat,
        view=view,
        events=sent.events,
        told=sent.told,
        countdown=sent.countdown,
        paused=sent.paused,
        watchers=tuple(map(clean_name, sent.watchers)),
        ready=sent.ready,
    )


def _is_sound(view: View, state: TableState) -> bool:
    seats, outcome, shown = len(state.players), view.outcome, view.shown
    piles = (
        view.fresh,
        view.legal,
        shown.cards if shown else (),
        *(outcome.leftovers if outcome else ()),
        *(seen.cards for seen in view.seen),
        view.partner.hand if view.partner else (),
    )
    parts = (view, outcome, shown, view.partner, *view.seen, *view.legal)
    return (
        view.rules == state.options.rules
        and len(view.counts) == seats
        and len(view.hand) == (0 if view.seat is None else view.counts[view.seat])
        and (outcome is not None) == (view.turn is None) == (state.stage == "revealed")
        and (outcome is None or len(outcome.leftovers) == seats)
        and len(view.called) <= seats
        and all(seat < seats for seat in view.called)
        and all(len(pile) <= 128 for pile in piles)
        and len(view.seen) <= seats
        and all(_seats_exist(part, seats) for part in parts if part)
    )


def _seats_exist(part: Struct, seats: int) -> bool:
    return all((getattr(part, field) or 0) < seats for field in seat_fields(type(part)))
