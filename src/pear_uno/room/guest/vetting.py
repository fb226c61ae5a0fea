"""A host's view is shown only if it hangs together. Whether it is true is the audit's question."""

from pear_uno.fsm.view import View, seats_exist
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
    state, seat, view = state.as_shown(), state.seat_of(me), sent.view
    if not (
        sent.phase in _PHASES[state.stage]
        and (view is None) == (sent.phase in ("lobby", "deal"))
        and all(seats_exist(event, len(state.players)) for event in sent.events)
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
    return (
        view.rules == state.options.rules
        and len(view.counts) == len(state.players)
        and (view.outcome is not None) == (state.stage == "revealed")
        and view.is_consistent()
    )
