"""Sentences for what the front ends refuse or notice."""

from pear_uno.errors import Reason
from pear_uno.ui import reasons
from pear_uno.ui.words.language import _, ngettext


def explain_settings(reason: Reason) -> str | None:
    match reason:
        case reasons.SettingsNewer(path):
            return _("{path} is from a newer pear-uno; it is neither used nor changed").format(
                path=path
            )
        case reasons.SettingsDamaged(path, cause):
            return _("{path} is damaged ({cause}); it is neither used nor changed").format(
                path=path, cause=cause
            )
        case reasons.CannotSaveSettings(cause):
            return _("Can't save the settings ({cause})").format(cause=cause)
    return None


def explain_company(reason: Reason) -> str | None:
    match reason:
        case reasons.SatDown(name):
            return _("{name} sat down").format(name=name)
        case reasons.CameBack(name):
            return _("{name} is back").format(name=name)
        case reasons.WentAway(name):
            return _("{name} is away").format(name=name)
        case reasons.Left(name):
            return _("{name} left").format(name=name)
        case reasons.WasRemoved(name):
            return _("{name} was removed").format(name=name)
        case reasons.IsWatching(name):
            return _("{name} is watching").format(name=name)
        case reasons.BotMovedForYou(moves):
            return ngettext(
                "A bot made {moves} move for you", "A bot made {moves} moves for you", moves
            ).format(moves=moves)
    return None
