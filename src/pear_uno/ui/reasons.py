"""What the front ends refuse, and what they notice by themselves."""

from pear_uno.errors import Reason
from pear_uno.fsm.rules import Rules

# Settings


class SettingsNewer(Reason):
    path: str


class SettingsDamaged(Reason):
    path: str
    cause: str


class BadSetting(Reason):
    key: str
    value: str | None = None  # None if there is no such setting.
    alike: str | None = None  # The setting that may have been meant.


class SettingsIgnored(Reason):
    path: str
    ignored: tuple[BadSetting, ...]


class CannotSaveSettings(Reason):
    cause: str


# Comings and goings


class SatDown(Reason):
    name: str


class CameBack(Reason):
    name: str


class WentAway(Reason):
    name: str


class Left(Reason):
    name: str


class WasRemoved(Reason):
    name: str


class StoppedKnocking(Reason):
    name: str


class IsWatching(Reason):
    name: str


# Play


class RulesChanged(Reason):
    before: Rules
    rules: Rules


class BotMovedForYou(Reason):
    moves: int


class AuditFailed(Reason):
    why: Reason


# Starting


class NeedsTerminal(Reason): ...


class PlayersNotNamed(Reason): ...


class DidYouMeanRoom(Reason):
    room: str


# Typed commands


class LineTooLong(Reason):
    most: int


class NotACommand(Reason):
    typed: str


class NotUnderstood(Reason):
    """The plain mode's `NotACommand`: it has a `help` to point to."""

    typed: str


class NoCardNamed(Reason): ...


class SpeakerNeeded(Reason):
    """In hot-seat, a line must say whose it is."""

    names: tuple[str, ...]


class BadTimer(Reason):
    shortest: int
    longest: int


class BadNumber(Reason):
    least: int
    most: int


class BadPace(Reason): ...


class BotsOneAtATime(Reason): ...


class NotAPhonesCommand(Reason): ...


class PairTakesTwoNames(Reason): ...


class BadHostNumber(Reason):
    hosts: int


class NothingToChoose(Reason): ...


class BadRulesName(Reason): ...


class UnknownLanguage(Reason):
    known: tuple[str, ...]


class OnOrOff(Reason): ...


class ListOnOrOff(Reason): ...


class NotAReaction(Reason): ...


class TooLateToCorrect(Reason): ...


# Phones


class PhonesOn(Reason):
    url: str
    tunnel_target: str | None


class PhonesOff(Reason): ...


class PlayedOnPhones(Reason):
    names: tuple[str, ...]


class NoPhoneYet(Reason):
    tunnel_target: str | None
    is_loopback: bool


class PhoneAsksForSeat(Reason):
    name: str
    check: str  # A number, which the phone shows too.
    is_own_hand: bool  # The seat is that of the player at the terminal.


class HandIsOnPhone(Reason): ...


class HandIsBack(Reason): ...


class HandIsNotOnPhone(Reason): ...


class CannotServePhones(Reason):
    address: str
    cause: str


class BadPhoneUrl(Reason):
    typed: str


class SeatAlreadyAskedFor(Reason):
    name: str


class SeatIsElsewhere(Reason):
    name: str
    server: str  # Whose computer has served that phone.


class SeatNotGiven(Reason):
    name: str


class SeatMovedAway(Reason): ...


class YouLeft(Reason): ...


class ComputerLeft(Reason): ...


# The command line


class BadUsage(Reason):
    message: str
    command: str


class Crashed(Reason):
    log: str


class OptionBeforeCommand(Reason):
    option: str
    command: str


class OptionOnlyOffline(Reason):
    option: str


class BlankName(Reason): ...


class WarTakesTwoNames(Reason): ...


class LeftAlone(Reason):
    path: str


class NoBundledLibraries(Reason): ...


class DownloadInterrupted(Reason): ...


class FileError(Reason):
    cause: str
