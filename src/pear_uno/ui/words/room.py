"""Sentences for what a room refuses or tells, and for what an audit finds."""

from pear_uno.errors import Reason
from pear_uno.room import reasons
from pear_uno.ui.words.language import _, ngettext


def explain_room_refusal(reason: Reason) -> str | None:
    match reason:
        case reasons.NotConnected():
            return _("Not connected to the host right now")
        case reasons.NoSeatYet():
            return _("You have no seat yet")
        case reasons.Watching():
            return _("You are watching")
        case reasons.OnlyTheHost():
            return _("Only the host can do that")
        case reasons.HostDecides():
            return _("That is for the host to decide")
        case reasons.NothingAsked():
            return _("Nothing is being asked")
        case reasons.NoSuchHost():
            return _("That host is not there")
        case reasons.ChattingTooFast():
            return _("You are chatting too fast")
        case reasons.NobodyToNudge():
            return _("The table is not waiting for anyone else")
        case reasons.TooSoonToNudge(seconds):
            return _("Give them {seconds} s before you nudge").format(seconds=seconds)
        case reasons.OnlyBetweenHands():
            return _("That can be done only between hands")
        case reasons.ClassicWouldNotHelp():
            return _("The classic rules would not give anyone a seat")
        case reasons.TooManyCommands():
            return _("Too many commands at once")
        case reasons.TooFewHere():
            return _("Too few are here: wait for them, or carry on with bots")
        case reasons.NeedsTwoPlayers():
            return _("A hand needs two players: wait for a friend, or add a bot")
        case reasons.OnlyInTheLobby():
            return _("Rules, bots and pairs change in the lobby, between hands")
        case reasons.NotScoredYet():
            return _("The lobby opens again once a hand is scored")
        case reasons.AlreadyCovered():
            return _("A bot plays that seat already")
        case reasons.CannotRemoveYourself():
            return _("You can't remove yourself; quit, and the next player becomes host")
        case reasons.WaitForTheCards():
            return _("Wait until the cards are dealt")
        case reasons.BotsLeaveInTheLobby():
            return _("Bots leave only in the lobby")
        case reasons.TooManyWatchers(most):
            return _("At most {most} can watch").format(most=most)
        case reasons.CannotReplaceYourself():
            return _("You are the host; quit, and the next player becomes host")
    return None


def explain_room_failure(reason: Reason) -> str | None:
    match reason:
        case reasons.RoomFull(seats):
            return _(
                "The room is full: all {seats} seats are taken, and the host did not answer your"
                " knock"
            ).format(seats=seats)
        case reasons.TooManyKnocking():
            return _("Too many people are knocking at this room; try again in a minute")
        case reasons.NotLetIn():
            return _("The host did not let you in")
        case reasons.KnockUnanswered(True):
            return _("The game has begun, and the host did not let you in")
        case reasons.KnockUnanswered():
            return _("The host did not let you in within a minute")
        case reasons.RemovedByHost():
            return _("The host removed you from this room")
        case reasons.EveryoneLeft():
            return _("Everyone has left the table")
        case reasons.AlreadyHosted(room, host):
            return _(
                "'{room}' is already hosted on this machine or network, by {host}: join it, "
                "or choose another name"
            ).format(room=room, host=host)
        case reasons.OtherVersion(room):
            return _(
                "'{room}' is on another version of pear-uno, which cannot play with this one:"
                " both of you should update"
            ).format(room=room)
        case reasons.KeyDamaged(path):
            return _(
                "The seat key {path} is damaged or from a newer pear-uno; move it away to "
                "play as a new player"
            ).format(path=path)
    return None


def explain_room_notice(reason: Reason) -> str | None:
    match reason:
        case reasons.NewHost(name):
            return _("{name} is now the host").format(name=name)
        case reasons.YouAreHost(True):
            return _("You are now the host: the hand is dealt again")
        case reasons.YouAreHost():
            return _("You are now the host")
        case reasons.TableCarriedOn():
            return _("The table is as you left it, rules too; quit and host again for a new one")
        case reasons.DealAbandoned():
            return _("A deal was abandoned before it was scored")
        case reasons.MovesTakenBack(count):
            return ngettext(
                "The last move was taken back: it did not reach the new host",
                "The last {count} moves were taken back: they did not reach the new host",
                count,
            ).format(count=count)
        case reasons.BranchKept(path):
            return _(
                "Play went on in two places, and you have rejoined the other game. Yours is "
                "kept as {path}"
            ).format(path=path)
        case reasons.TotalsChanged():
            return _("The totals have changed by results that you did not see")
        case reasons.WantsNewHost(name):
            return _("{name} asks for another host").format(name=name)
        case reasons.HostSentJunk():
            return _("The host sent a message that makes no sense")
        case reasons.PeerOfOtherVersion():
            return _("Someone here has another version of pear-uno, and can't join")
    return None


def explain_audit(reason: Reason) -> str | None:
    match reason:
        case reasons.MissedPartOfHand():
            return _("You missed part of this hand")
        case reasons.DeckNotFromSecrets():
            return _("The deck was not shuffled from everyone's shares")
        case reasons.LeftOutOfShuffle():
            return _("The host left your share out of the shuffle")
        case reasons.RecordBreaksRules():
            return _("The host's record breaks the rules")
        case reasons.ShownFalseCards():
            return _("You were shown cards or moves that the record does not give")
        case reasons.MoveForged():
            return _("The host made a move in your name")
        case reasons.TotalsWrong():
            return _("The totals do not add up")
        case reasons.FailedElsewhere(name):
            return _("It failed {name}'s check").format(name=name)
        case reasons.OtherRecord(name):
            return _("{name} was given another record of the hand").format(name=name)
    return None
