"""What publishing, seeding, fetching and installing refuse or tell."""

from typing import Literal, TypeAlias

from pear_uno.errors import Reason

# How something differs from what the publisher signed, or from what was asked for.
Flaw: TypeAlias = Literal[
    "unsigned_release", "unsigned_data", "bad_name_or_size", "malformed", "unasked"
]


# Links and publishing


class PearRuntimeLink(Reason):
    scheme: str


class NotAReleaseLink(Reason):
    scheme: str


class LinkMistyped(Reason): ...


class NotAVersion(Reason):
    typed: str


class NotAPlatform(Reason):
    typed: str


class BadReleaseSize(Reason):
    mebibytes: int
    size: int


class ChangedWhileStaged(Reason):
    path: str


class TooManyPlatforms(Reason):
    most: int


class AlreadyStaged(Reason):
    version: str
    platform: str


class PublisherKeyDamaged(Reason):
    path: str


# Seeding


class BadListenAddress(Reason):
    typed: str


class NothingToSeed(Reason): ...


class Listening(Reason):
    url: str


class ListeningEverywhere(Reason):
    url: str
    port: int


class FollowingLink(Reason):
    link: str


class Seeding(Reason):
    version: str
    platform: str


class CannotStoreRelease(Reason):
    cause: str


class NoLongerOffered(Reason):
    version: str
    platform: str


# Why a search for a release came to nothing


class SeederLied(Reason):
    flaw: Flaw


class DownloadUnfinished(Reason):
    version: str
    platform: str


class OnlyOlderOffered(Reason):
    version: str
    platform: str
    floor: str


class SeederOfOtherVersion(Reason): ...


class SeederOutOfReach(Reason): ...


class OnlyOtherPlatforms(Reason):
    platform: str
    others: str


class SeederSilent(Reason): ...


class NoSeeder(Reason): ...


# Installing and updating


class AnotherIsInstalling(Reason): ...


class TargetIsFolder(Reason):
    path: str


class NotInstalledByUs(Reason):
    path: str


class FromOtherPublisher(Reason):
    path: str


class NoInstalledBinary(Reason): ...


class InstalledByPip(Reason): ...


class BinaryChanged(Reason):
    path: str
    link: str


class NoUpdateHere(Reason):
    current: str


class NoPreviousVersion(Reason): ...


class OlderThanInstalled(Reason):
    version: str
    platform: str
    current: str


class WrongPlatform(Reason):
    version: str
    platform: str
    ours: str


class CopyDamaged(Reason):
    version: str
    platform: str


class CannotUpdate(Reason):
    cause: str


class Updated(Reason):
    version: str
