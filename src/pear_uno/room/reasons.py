"""What a room refuses or tells its players, and what an audit can find."""

from pear_uno.errors import Reason
from pear_uno.table.log.state import Finding

# Refused commands


class NotLetInYet(Reason): ...


class NotConnected(Reason): ...


class NoSeatYet(Reason): ...


class Watching(Reason): ...


class OnlyTheHost(Reason): ...


class HostDecides(Reason): ...


class NothingAsked(Reason): ...


class NoSuchHost(Reason): ...


class ChattingTooFast(Reason): ...


class NobodyToNudge(Reason): ...


class TooSoonToNudge(Reason):
    seconds: int


class OnlyBetweenHands(Reason): ...


class ClassicWouldNotHelp(Reason): ...


class TooManyCommands(Reason): ...


class TooFewHere(Reason): ...


class NeedsTwoPlayers(Reason): ...


class OnlyInTheLobby(Reason): ...


class NotScoredYet(Reason): ...


class AlreadyCovered(Reason): ...


class CannotRemoveYourself(Reason): ...


class WaitForTheCards(Reason): ...


class BotsLeaveInTheLobby(Reason): ...


class TooManyWatchers(Reason):
    most: int


class CannotReplaceYourself(Reason): ...


class OnlyAtATerminal(Reason): ...


# Why a player is turned away, or cannot go on


class RoomFull(Reason):
    seats: int


class TooManyKnocking(Reason): ...


class NotLetIn(Reason): ...


class KnockUnanswered(Reason):
    game_began: bool


class RemovedByHost(Reason): ...


class SeatTakenElsewhere(Reason):
    """Another copy of the program has come with the same key."""


class TooManyPhones(Reason): ...


class EveryoneLeft(Reason): ...


class AlreadyHosted(Reason):
    room: str
    host: str


class OtherVersion(Reason):
    room: str


class NoTableHasPassword(Reason):
    """The room has saved tables, all under other passwords."""

    room: str


class KeyDamaged(Reason):
    path: str


# Notices


class NewHost(Reason):
    name: str


class YouAreHost(Reason):
    dealt_again: bool


class TableCarriedOn(Reason): ...


class NoTableToCarryOn(Reason): ...


class TableTakenUp(Reason):
    name: str  # Who brought it.


class NewTableOpened(Reason):
    name: str  # Its host.


class HandResumed(Reason): ...


class HandDealtAgain(Reason): ...


class ResultNotStored(Reason): ...


class DealAbandoned(Reason): ...


class MovesTakenBack(Reason):
    count: int


class BranchKept(Reason):
    """Play went on in two places, and the other side's game won. Ours is saved at `path`."""

    path: str


class TotalsChanged(Reason):
    """By results that our player was not shown, and so could not audit."""

    hands: int
    signers: tuple[str, ...]  # Of the totals as they are now.


class Objected(Reason):
    name: str
    finding: Finding


class HandIsVoid(Reason): ...


class WantsNewHost(Reason):
    name: str


class HostSentJunk(Reason): ...


class PeerOfOtherVersion(Reason): ...


# What an audit found


class MissedPartOfHand(Reason): ...


class DeckNotFromSecrets(Reason): ...


class LeftOutOfShuffle(Reason): ...


class RecordBreaksRules(Reason): ...


class ShownFalseCards(Reason): ...


class MoveForged(Reason): ...


class TotalsWrong(Reason): ...


class FailedElsewhere(Reason):
    name: str


class OtherRecord(Reason):
    name: str
