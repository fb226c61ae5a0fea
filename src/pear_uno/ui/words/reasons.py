"""From any reason to its sentence."""

from msgspec.structs import asdict

from pear_uno.errors import Reason
from pear_uno.ui.reasons import AuditFailed
from pear_uno.ui.words import (
    advice,
    command_line,
    network,
    phones,
    releases,
    room,
    rules,
    session,
    table,
)
from pear_uno.ui.words.language import _
from pear_uno.ui.words.sentence import Sentences

_SENTENCES: Sentences = {
    **advice.SENTENCES,
    **command_line.SENTENCES,
    **network.SENTENCES,
    **phones.SENTENCES,
    **releases.SENTENCES,
    **room.SENTENCES,
    **rules.SENTENCES,
    **session.SENTENCES,
    **table.SENTENCES,
    AuditFailed: lambda reason: _("A deal failed its audit: {why}").format(why=explain(reason.why)),
}


def explain(reason: Reason) -> str:
    sentence = _SENTENCES[type(reason)]
    return _(sentence).format_map(asdict(reason)) if isinstance(sentence, str) else sentence(reason)
