"""Sentences for what a room refuses or tells, and for what an audit finds."""

from pear_uno.room import reasons
from pear_uno.ui.words.language import N_, _, ngettext
from pear_uno.ui.words.sentence import Sentences


def _knock_unanswered(reason: reasons.KnockUnanswered) -> str:
    match reason:
        case reasons.KnockUnanswered(True):
            return _("The game has begun, and the host did not answer in a minute; try again")
        case reasons.KnockUnanswered():
            return _("The host did not answer in a minute; try again")


def _you_are_host(reason: reasons.YouAreHost) -> str:
    match reason:
        case reasons.YouAreHost(True):
            return _("You are now the host: the hand is dealt again")
        case reasons.YouAreHost():
            return _("You are now the host")


def _totals_changed(reason: reasons.TotalsChanged) -> str:
    if not reason.signers:
        return _("The totals have changed by results that you did not see")
    return ngettext(
        "You missed {count} hand. The totals are signed by {names}",
        "You missed {count} hands. The totals are signed by {names}",
        reason.hands,
    ).format(count=reason.hands, names=", ".join(reason.signers))


def _objected(reason: reasons.Objected) -> str:
    return {
        "deck": _("{name} objects: the deck was not shuffled from everyone's shares"),
        "left_out": _("{name} objects: they were left out of the shuffle"),
        "record": _("{name} objects: the host's record breaks the rules"),
        "cards": _("{name} objects: they were shown false cards or moves"),
        "move": _("{name} objects: the host made a move in their name"),
        "totals": _("{name} objects: the totals do not add up"),
    }[reason.finding].format(name=reason.name)


SENTENCES: Sentences = {
    reasons.NotLetInYet: N_("You have not been let in yet"),
    reasons.NotConnected: N_("Not connected to the host right now"),
    reasons.NoSeatYet: N_("You have no seat yet"),
    reasons.Watching: N_("You are watching"),
    reasons.OnlyTheHost: N_("Only the host can do that"),
    reasons.HostDecides: N_("That is for the host to decide"),
    reasons.NothingAsked: N_("Nothing is being asked"),
    reasons.NoSuchHost: N_("That host is not there"),
    reasons.ChattingTooFast: N_("You are chatting too fast"),
    reasons.NobodyToNudge: N_("The table is not waiting for anyone else"),
    reasons.TooSoonToNudge: N_("Give them {seconds} s before you nudge"),
    reasons.OnlyBetweenHands: N_("That can be done only between hands"),
    reasons.ClassicWouldNotHelp: N_("The classic rules would not give anyone a seat"),
    reasons.TooManyCommands: N_("Too many commands at once"),
    reasons.TooFewHere: N_("Too few are here: wait for them, or carry on with bots"),
    reasons.NeedsTwoPlayers: N_("A hand needs two players: wait for a friend, or add a bot"),
    reasons.OnlyInTheLobby: N_("Rules, bots and pairs change in the lobby, between hands"),
    reasons.NotScoredYet: N_("The lobby opens again once a hand is scored"),
    reasons.AlreadyCovered: N_("A bot plays that seat already"),
    reasons.CannotRemoveYourself: N_(
        "You can't remove yourself; quit, and the next player becomes host"
    ),
    reasons.WaitForTheCards: N_("Wait until the cards are dealt"),
    reasons.BotsLeaveInTheLobby: N_("Bots leave only in the lobby"),
    reasons.TooManyWatchers: N_("At most {most} can watch"),
    reasons.CannotReplaceYourself: N_("You are the host; quit, and the next player becomes host"),
    reasons.OnlyAtATerminal: N_("That can be done only at a terminal"),
    reasons.RoomFull: N_(
        "The room is full: all {seats} seats are taken, and the host did not answer your knock"
    ),
    reasons.TooManyKnocking: N_("Too many people are knocking at this room; try again in a minute"),
    reasons.NotLetIn: N_("The host did not let you in"),
    reasons.KnockUnanswered: _knock_unanswered,
    reasons.RemovedByHost: N_("The host removed you from this room"),
    reasons.SeatTakenElsewhere: N_(
        "Your seat is now being played from another computer, which has a copy of your key;"
        " to play here too, use another name"
    ),
    reasons.TooManyPhones: N_("Too many phones are joining through this computer"),
    reasons.EveryoneLeft: N_("Everyone has left the table"),
    reasons.AlreadyHosted: N_(
        "'{room}' is already hosted on this machine or network, by {host}: join it, "
        "or choose another name"
    ),
    reasons.OtherVersion: N_(
        "'{room}' is on another version of pear-uno, which cannot play with this one:"
        " both of you should update"
    ),
    reasons.KeyDamaged: N_(
        "The seat key {path} is damaged or from a newer pear-uno; put back a copy of it to "
        "keep your seat, or move it away to play as a new player"
    ),
    reasons.NewHost: N_("{name} is now the host"),
    reasons.YouAreHost: _you_are_host,
    reasons.TableCarriedOn: N_(
        "The table is as you left it, rules too; quit and host again for a new one"
    ),
    reasons.NoTableHasPassword: N_(
        "No saved table of '{room}' has that password: check it, or start a new table with --new"
    ),
    reasons.TableTakenUp: N_("{name} has brought a later copy of the table, with these totals"),
    reasons.NewTableOpened: N_(
        "{name} has opened another table. The last one is kept, with its totals"
    ),
    reasons.NoTableToCarryOn: N_(
        "No table of this room is saved here, so this is a new one, unless a guest brings the last"
    ),
    reasons.HandResumed: N_("The unfinished hand goes on, with the same cards"),
    reasons.HandDealtAgain: N_("The unfinished hand is given up for a new deal. The totals stand"),
    reasons.ResultNotStored: N_("Too few disks could store this result, so a crash may lose it"),
    reasons.DealAbandoned: N_("A deal was abandoned before it was scored"),
    reasons.MovesTakenBack: lambda reason: ngettext(
        "The last move was taken back: it did not reach the new host",
        "The last {count} moves were taken back: they did not reach the new host",
        reason.count,
    ).format(count=reason.count),
    reasons.BranchKept: N_(
        "Play went on in two places, and you have rejoined the other game. Yours is kept as {path}"
    ),
    reasons.TotalsChanged: _totals_changed,
    reasons.Objected: _objected,
    reasons.HandIsVoid: N_("Too few players signed this result, so the hand scores nothing"),
    reasons.WantsNewHost: N_("{name} asks for another host"),
    reasons.HostSentJunk: N_("The host sent a message that makes no sense"),
    reasons.PeerOfOtherVersion: N_("Someone here has another version of pear-uno, and can't join"),
    reasons.MissedPartOfHand: N_("You missed part of this hand"),
    reasons.DeckNotFromSecrets: N_("The deck was not shuffled from everyone's shares"),
    reasons.LeftOutOfShuffle: N_("The host left your share out of the shuffle"),
    reasons.RecordBreaksRules: N_("The host's record breaks the rules"),
    reasons.ShownFalseCards: N_("You were shown cards or moves that the record does not give"),
    reasons.MoveForged: N_("The host made a move in your name"),
    reasons.TotalsWrong: N_("The totals do not add up"),
    reasons.FailedElsewhere: N_("It failed {name}'s check"),
    reasons.OtherRecord: N_("{name} was given another record of the hand"),
}
