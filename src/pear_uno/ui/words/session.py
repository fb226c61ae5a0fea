"""Sentences for what the front ends refuse or notice."""

from pear_uno import text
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


def explain_start(reason: Reason) -> str | None:
    match reason:
        case reasons.NeedsTerminal():
            return _(
                "The screen needs a terminal. For pipes and scripts, add --json or --plain to a"
                " command"
            )
        case reasons.PlayersNotNamed():
            return _("With --json, name the players: pear-uno hotseat ann bob --json")
        case reasons.DidYouMeanRoom(room):
            return _("Did you mean the room {room}?").format(room=room)
    return None


def explain_typing(reason: Reason) -> str | None:
    match reason:
        case reasons.LineTooLong(most):
            return _("A line has at most {most} characters").format(most=most)
        case reasons.NotACommand(typed):
            return _(
                "'{typed}' is not a command; try deal, play R5, draw, pass, challenge,"
                " colour G, uno, catch NAME, say TEXT or quit"
            ).format(typed=typed)
        case reasons.NotUnderstood(typed):
            return _("'{typed}' is not a command; type help to hear them").format(typed=typed)
        case reasons.NoCardNamed():
            return _("Name a card, as in: play red 5, play blue skip, or play wild green")
        case reasons.SpeakerNeeded(names):
            return _("Start the line with 'NAME: ', where NAME is one of {names}").format(
                names=", ".join(names)
            )
        case reasons.BadTimer(shortest, longest):
            return _("The timer takes {shortest} to {longest} seconds, or 'off'").format(
                shortest=shortest, longest=longest
            )
        case reasons.PairTakesTwoNames():
            return _("After pair, name two of the players")
        case reasons.BadHostNumber(hosts):
            return _("Choose a host from 1 to {hosts}").format(hosts=hosts)
        case reasons.NothingToChoose():
            return _("There is nothing to choose")
        case reasons.BadRulesName():
            return _("The rules are pear or classic, then any house rules")
        case reasons.UnknownLanguage(known):
            return _("The languages are {known}").format(known=", ".join(known))
        case reasons.OnOrOff():
            return _("That setting takes on or off")
        case reasons.ListOnOrOff():
            return _("Type list on, or list off")
        case reasons.NotAReaction():
            return _("The reactions are nice, ouch, haha, wow, sorry and gg")
        case reasons.TooLateToCorrect():
            return _("The room and the password can change only until you have met someone")
    return None


def explain_text(reason: Reason) -> str | None:
    match reason:
        case text.RoomNeedsName():
            return _("The room needs a name")
        case text.RoomNameTooLong(most):
            return _("A room name has at most {most} characters").format(most=most)
        case text.RoomNameUnprintable():
            return _("A room name cannot hold control characters")
        case text.ChatTooLong(most):
            return _("A chat line has at most {most} characters").format(most=most)
        case text.NothingToSay():
            return _("There is nothing to say")
    return None
