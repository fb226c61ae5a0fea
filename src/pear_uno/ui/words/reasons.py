"""From any reason to its sentence."""

from pear_uno.errors import Reason
from pear_uno.ui.words import room, rules, table

# Each knows some kinds of reason, and gives None for the others.
_EXPLAINERS = (
    rules.explain_illegal_move,
    rules.explain_bad_input,
    table.explain_table,
    room.explain_room_refusal,
    room.explain_room_failure,
    room.explain_room_notice,
    room.explain_audit,
)


def explain(reason: Reason | str) -> str:
    if isinstance(reason, str):
        return reason
    return next(filter(None, (explainer(reason) for explainer in _EXPLAINERS)))
