"""What the front ends refuse, and what they notice by themselves."""

from pear_uno.errors import Reason

# Settings


class SettingsNewer(Reason):
    path: str


class SettingsDamaged(Reason):
    path: str
    cause: str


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


class IsWatching(Reason):
    name: str


# Play


class BotMovedForYou(Reason):
    moves: int


class AuditFailed(Reason):
    why: Reason | str
