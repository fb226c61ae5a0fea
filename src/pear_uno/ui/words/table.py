"""Sentences for what a table refuses, and for trouble with saves."""

from pear_uno.table import reasons
from pear_uno.ui.words.language import N_, _
from pear_uno.ui.words.sentence import Sentences


def _no_finished_hand(reason: reasons.NoFinishedHand) -> str:
    match reason:
        case reasons.NoFinishedHand(None):
            return _("No hand has been finished yet")
        case reasons.NoFinishedHand(path):
            return _("{path} holds no finished hand").format(path=path)


SENTENCES: Sentences = {
    reasons.TooLate: N_("Too late: the game has moved on"),
    reasons.GamePaused: N_("The game is paused"),
    reasons.MoveAlreadyHeld: N_("Your move is made as soon as the others have had time to catch"),
    reasons.BotsSeat: N_("A bot plays that seat"),
    reasons.HintOnlyOnTurn: N_("Hints come on your turn"),
    reasons.NotInTheGuide: N_("Not in this lesson: follow the guide"),
    reasons.HandInProgress: N_("A hand is being played"),
    reasons.EverySeatTaken: N_("Every seat is taken"),
    reasons.NoTeams: N_("There are pairs only under the house rule teams"),
    reasons.OwnPartner: N_("A pair is two different players"),
    reasons.JumpInOnOneKeyboard: N_("The jump-in rule can't be played on one keyboard"),
    reasons.OnlyInARoom: N_("That works only in a room"),
    reasons.OnlyOffline: N_("That works only offline"),
    reasons.CannotSave: N_("Can't write to {folder} ({cause}): play goes on, but is not saved"),
    reasons.CannotReadSave: N_("Can't read {path}: {cause}"),
    reasons.SaveDamaged: N_("{path} is damaged (line {line} cannot be read); it was left as it is"),
    reasons.SaveEndsEarly: N_(
        "{path} is damaged from line {line} on, so the game goes on from just before it"
    ),
    reasons.SaveBreaksRules: N_(
        "{path} is damaged (its moves break the rules); it was left as it is"
    ),
    reasons.SaveTooLarge: N_(
        "{path} is damaged (it is larger than {megabytes} MB); it was left as it is"
    ),
    reasons.SaveIsNewer: N_("{path} was saved by a newer pear-uno: update to open it"),
    reasons.CannotDelete: N_("Can't delete {path}: {cause}"),
    reasons.NoGameInSave: N_("{path} holds no game"),
    reasons.SaveOfARoom: N_("That game was played in a room. To carry it on, put it in {folder}"),
    reasons.PasswordNeeded: N_(
        "The room {room} needs its real password: give it with --password or PEAR_UNO_PASSWORD"
    ),
    reasons.GameInUse: N_("Another copy of pear-uno is playing this game"),
    reasons.NothingToResume: N_("There is no unfinished game to resume"),
    reasons.NoFinishedHand: _no_finished_hand,
}
