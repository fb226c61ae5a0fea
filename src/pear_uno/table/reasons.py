"""What a table refuses, and what can go wrong with its save."""

from pear_uno.errors import Reason

# Moves


class TooLate(Reason):
    """The move answers a state of the game that has passed."""


class GamePaused(Reason): ...


class MoveAlreadyHeld(Reason):
    """Another move of this seat is waiting for the UNO window."""


class BotsSeat(Reason): ...


class HintOnlyOnTurn(Reason): ...


class NotInTheGuide(Reason):
    """The rules allow it, but the guided hand is teaching something else."""


# Setting up


class HandInProgress(Reason): ...


class EverySeatTaken(Reason): ...


class NoTeams(Reason): ...


class OwnPartner(Reason): ...


class JumpInOnOneKeyboard(Reason): ...


class OnlyInARoom(Reason): ...


class OnlyOffline(Reason): ...


# Saves


class CannotSave(Reason):
    folder: str
    cause: str  # In the system's words.


class CannotReadSave(Reason):
    path: str
    cause: str


class SaveDamaged(Reason):
    path: str
    line: int


class SaveEndsEarly(Reason):
    """It opens as it was before the damaged line."""

    path: str
    line: int


class SaveBreaksRules(Reason):
    path: str


class SaveTooLarge(Reason):
    path: str
    megabytes: int


class SaveIsNewer(Reason):
    path: str


class CannotDelete(Reason):
    path: str
    cause: str


class NoGameInSave(Reason):
    path: str


class SaveOfARoom(Reason):
    """It was given to `resume`, but a room looks for its tables only in the folder of saves."""

    folder: str


class PasswordNeeded(Reason):
    room: str


class GameInUse(Reason): ...


class NothingToResume(Reason): ...


class NoFinishedHand(Reason):
    path: str | None = None
