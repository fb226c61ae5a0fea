"""Table talk: reactions, nudges, and who is ready."""

from collections.abc import Sequence

from pear_uno.table.commands import Reaction
from pear_uno.table.updates import Nudged, Reacted, Said, Talk
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.sentence import all_of


def reaction_words(reaction: Reaction) -> str:
    return {
        "nice": pgettext("reaction", "Nice!"),
        "ouch": pgettext("reaction", "Ouch!"),
        "haha": pgettext("reaction", "Ha ha!"),
        "wow": pgettext("reaction", "Wow!"),
        "sorry": pgettext("reaction", "Sorry!"),
        "gg": pgettext("reaction", "Good game!"),
    }[reaction]


def spoken(talk: Talk) -> str:
    """Only chat has words of its own. The rest is read in the reader's language."""
    match talk:
        case Said(_name, text):
            return text
        case Reacted(_name, reaction):
            return reaction_words(reaction)
        case Nudged(_name, targets):
            return _("Come on, {names}!").format(names=all_of(targets))


def nudged(nudge: Nudged, you: str | None = None) -> str:
    if you in nudge.targets:
        return _("{name} nudges you: the table is waiting").format(name=nudge.name)
    return _("{name} nudges {names}").format(name=nudge.name, names=all_of(nudge.targets))


def deal_waits_for(names: Sequence[str]) -> str:
    return ngettext(
        "The deal comes when {names} is ready.",
        "The deal comes when {names} are ready.",
        len(names),
    ).format(names=all_of(names))
