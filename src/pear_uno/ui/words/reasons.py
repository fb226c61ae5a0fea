"""From any reason to its sentence."""

from pear_uno.errors import Reason
from pear_uno.ui.reasons import AuditFailed
from pear_uno.ui.words import advice, command_line, network, releases, room, rules, session, table
from pear_uno.ui.words.language import _

# Each knows some kinds of reason, and gives None for the others.
_EXPLAINERS = (
    rules.explain_illegal_move,
    rules.explain_bad_input,
    advice.explain_tournament,
    table.explain_table,
    room.explain_room_refusal,
    room.explain_room_failure,
    room.explain_room_notice,
    room.explain_audit,
    network.explain_network,
    session.explain_settings,
    session.explain_company,
    session.explain_start,
    session.explain_typing,
    session.explain_text,
    command_line.explain_command_line,
    releases.explain_publishing,
    releases.explain_seeding,
    releases.explain_search,
    releases.explain_installing,
)


def explain(reason: Reason) -> str:
    if isinstance(reason, AuditFailed):
        return _("A deal failed its audit: {why}").format(why=explain(reason.why))
    return next(filter(None, (explainer(reason) for explainer in _EXPLAINERS)))
