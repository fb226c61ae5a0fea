"""Sentences for what a table refuses, and for trouble with saves."""

import shlex

from pear_uno.errors import Reason
from pear_uno.table import reasons
from pear_uno.ui.words.language import _


def explain_table(reason: Reason) -> str | None:
    match reason:
        case reasons.TooLate():
            return _("Too late: the game has moved on")
        case reasons.GamePaused():
            return _("The game is paused")
        case reasons.MoveAlreadyHeld():
            return _("Your move is made as soon as the others have had time to catch")
        case reasons.BotsSeat():
            return _("A bot plays that seat")
        case reasons.HintOnlyOnTurn():
            return _("Hints come on your turn")
        case reasons.NotInTheGuide():
            return _("Not in this lesson: follow the guide")
        case reasons.HandInProgress():
            return _("A hand is being played")
        case reasons.EverySeatTaken():
            return _("Every seat is taken")
        case reasons.NoTeams():
            return _("There are pairs only under the house rule teams")
        case reasons.OwnPartner():
            return _("A pair is two different players")
        case reasons.JumpInOnOneKeyboard():
            return _("The jump-in rule can't be played on one keyboard")
        case reasons.OnlyInARoom():
            return _("That works only in a room")
        case reasons.OnlyOffline():
            return _("That works only offline")
        case reasons.CannotSave(folder, cause):
            return _("Can't write to {folder} ({cause}): play goes on, but is not saved").format(
                folder=folder, cause=cause
            )
        case reasons.CannotReadSave(path, cause):
            return _("Can't read {path}: {cause}").format(path=path, cause=cause)
        case reasons.SaveDamaged(path, line):
            return _("{path} is damaged (line {line} cannot be read); it was left as it is").format(
                path=path, line=line
            )
        case reasons.SaveBreaksRules(path):
            return _("{path} is damaged (its moves break the rules); it was left as it is").format(
                path=path
            )
        case reasons.SaveTooLarge(path, megabytes):
            return _(
                "{path} is damaged (it is larger than {megabytes} MB); it was left as it is"
            ).format(path=path, megabytes=megabytes)
        case reasons.SaveIsNewer(path):
            return _("{path} was saved by a newer pear-uno: update to open it").format(path=path)
        case reasons.CannotDelete(path, cause):
            return _("Can't delete {path}: {cause}").format(path=path, cause=cause)
        case reasons.NoGameInSave(path):
            return _("{path} holds no game").format(path=path)
        case reasons.SaveOfARoom(room):
            return _(
                "That game was played in a room. To carry on its latest table, run: {command}"
            ).format(command=shlex.join(["pear-uno", "host", room]))
        case reasons.GameInUse():
            return _("Another copy of pear-uno is playing this game")
        case reasons.NothingToResume():
            return _("There is no unfinished game to resume")
        case reasons.NoFinishedHand(None):
            return _("No hand has been finished yet")
        case reasons.NoFinishedHand(path):
            return _("{path} holds no finished hand").format(path=path)
    return None
