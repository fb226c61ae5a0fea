"""Sentences for what the front ends refuse or notice."""

from pear_uno import text
from pear_uno.fsm.rules import Switch
from pear_uno.ui import reasons
from pear_uno.ui.words.language import N_, _, ngettext
from pear_uno.ui.words.manual import game_name, what_changes
from pear_uno.ui.words.sentence import Sentences


def _rules_changed(reason: reasons.RulesChanged) -> str:
    game = _("The game is now {game}.").format(game=game_name(reason.rules.name))
    return " ".join([game, *what_changes(Switch(reason.before, reason.rules))])


SENTENCES: Sentences = {
    reasons.SettingsNewer: N_("{path} is from a newer pear-uno; it is neither used nor changed"),
    reasons.SettingsDamaged: N_("{path} is damaged ({cause}); it is neither used nor changed"),
    reasons.CannotSaveSettings: N_("Can't save the settings ({cause})"),
    reasons.SatDown: N_("{name} sat down"),
    reasons.CameBack: N_("{name} is back"),
    reasons.WentAway: N_("{name} is away"),
    reasons.Left: N_("{name} left"),
    reasons.WasRemoved: N_("{name} was removed"),
    reasons.StoppedKnocking: N_("{name} has stopped knocking"),
    reasons.IsWatching: N_("{name} is watching"),
    reasons.RulesChanged: _rules_changed,
    reasons.BotMovedForYou: lambda reason: ngettext(
        "A bot made {moves} move for you", "A bot made {moves} moves for you", reason.moves
    ).format(moves=reason.moves),
    reasons.NeedsTerminal: N_(
        "The screen needs a terminal. For pipes and scripts, add --json or --plain to a command"
    ),
    reasons.PlayersNotNamed: N_("With --json, name the players: pear-uno hotseat ann bob --json"),
    reasons.DidYouMeanRoom: N_("Did you mean the room {room}?"),
    reasons.LineTooLong: N_("A line has at most {most} characters"),
    reasons.NotACommand: N_(
        "'{typed}' is not a command; try deal, play R5, draw, pass, challenge,"
        " colour G, uno, catch NAME, say TEXT or quit"
    ),
    reasons.NotUnderstood: N_("'{typed}' is not a command; type help to hear them"),
    reasons.NoCardNamed: N_("Name a card, as in: play red 5, play blue skip, or play wild green"),
    reasons.SpeakerNeeded: lambda reason: _(
        "Start the line with 'NAME: ', where NAME is one of {names}"
    ).format(names=", ".join(reason.names)),
    reasons.BadTimer: N_("The timer takes {shortest} to {longest} seconds, or 'off'"),
    reasons.BadNumber: N_("That takes a number from {least} to {most}"),
    reasons.BadPace: N_("The pace is slow, normal or quick"),
    reasons.BotsOneAtATime: N_("In a room, add each bot with its level, as in: bot hard"),
    reasons.NotAPhonesCommand: N_("After phones, type on, off, next, allow, deny or back"),
    reasons.PairTakesTwoNames: N_("After pair, name two of the players"),
    reasons.BadHostNumber: N_("Choose a host from 1 to {hosts}"),
    reasons.NothingToChoose: N_("There is nothing to choose"),
    reasons.BadRulesName: N_(
        "Name a game: pear, classic, flip or no-mercy. House rules may follow"
    ),
    reasons.UnknownLanguage: lambda reason: _("The languages are {known}").format(
        known=", ".join(reason.known)
    ),
    reasons.OnOrOff: N_("That setting takes on or off"),
    reasons.ListOnOrOff: N_("Type list on, or list off"),
    reasons.NotAReaction: N_("The reactions are nice, ouch, haha, wow, sorry and gg"),
    reasons.TooLateToCorrect: N_(
        "The room and the password can change only until you have met someone"
    ),
    text.RoomNeedsName: N_("The room needs a name"),
    text.RoomNameTooLong: N_("A room name has at most {most} characters"),
    text.RoomNameUnprintable: N_("A room name cannot hold control characters"),
    text.ChatTooLong: N_("A chat line has at most {most} characters"),
    text.NothingToSay: N_("There is nothing to say"),
}
