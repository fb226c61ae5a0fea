"""What a publisher signs, and the one gate through which a release becomes trusted."""

import hashlib
import platform
import re
import sysconfig
from dataclasses import dataclass
from typing import Annotated

import msgspec
from packaging.version import InvalidVersion, Version

from pear_uno.errors import Refusal
from pear_uno.release import reasons
from pear_uno.release.link import Publisher
from pear_uno.swarm.keys import Identity, verify

PIECE_SIZE = 128 * 1024
SIZE_LIMIT = 512 * 1024 * 1024  # The hashes of this much still fit in one message.
PLATFORM_LIMIT = 16
NAME_LIMIT = 40
CONTEXT = b"pear-uno release 1\n"  # So that nothing else signed by the key reads as a release.

_HASH_SIZE = 32
_SIGNATURE_SIZE = 64
_ALIASES = {
    "darwin": "macos",
    "mac": "macos",
    "win": "windows",
    "win32": "windows",
    "amd64": "x86_64",
    "x64": "x86_64",
    "aarch64": "arm64",
}


class Untrusted(Exception):
    """Something that a seeder or the disk gave us is not what the publisher signed."""

    def __init__(self, flaw: reasons.Flaw) -> None:
        super().__init__(flaw)
        self.flaw = flaw


class Manifest(msgspec.Struct, frozen=True):
    version: str
    platform: str
    size: Annotated[int, msgspec.Meta(gt=0, le=SIZE_LIMIT)]
    hashes: bytes  # The SHA-256 of each piece, end to end.


@dataclass(frozen=True)
class Release:
    """A manifest that passed `open_release`."""

    id: str  # A hash, and the only name that reaches the disk.
    version: Version
    platform: str
    size: int
    hashes: bytes
    signed: bytes

    def __str__(self) -> str:
        return f"{self.version} for {self.platform}"

    @property
    def pieces(self) -> range:
        return range(-(-self.size // PIECE_SIZE))

    def piece_size(self, index: int) -> int:
        return min(PIECE_SIZE, self.size - index * PIECE_SIZE)

    def matches(self, index: int, data: bytes) -> bool:
        expected = self.hashes[index * _HASH_SIZE : (index + 1) * _HASH_SIZE]
        return len(data) == self.piece_size(index) and hash_piece(data) == expected


def hash_piece(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def sign(manifest: Manifest, identity: Identity) -> bytes:
    body = msgspec.msgpack.encode(manifest)
    return identity.sign(CONTEXT + body) + body


def open_release(signed: bytes, publisher: Publisher) -> Release:
    signature, body = signed[:_SIGNATURE_SIZE], signed[_SIGNATURE_SIZE:]
    if not verify(publisher, CONTEXT + body, signature):
        raise Untrusted("unsigned_release")
    try:
        manifest = msgspec.msgpack.decode(body, type=Manifest)
        release = Release(
            hashlib.sha256(body).hexdigest()[:32],
            parse_version(manifest.version),
            parse_platform(manifest.platform),
            manifest.size,
            manifest.hashes,
            signed,
        )
    except (ValueError, RecursionError, Refusal) as error:
        raise Untrusted("bad_name_or_size") from error
    if len(release.hashes) != len(release.pieces) * _HASH_SIZE:
        raise Untrusted("bad_name_or_size")
    return release


def parse_version(text: str) -> Version:
    try:
        if len(text.strip()) <= NAME_LIMIT:
            return Version(text)
    except InvalidVersion:
        pass
    raise Refusal(reasons.NotAVersion(text[:NAME_LIMIT]))


def parse_platform(text: str) -> str:
    """Each system has its own word for the same processor, so all of them lead to one name."""
    name = text.strip().lower().replace("x86-64", "x86_64")
    if len(name) > NAME_LIMIT or not re.fullmatch(r"[a-z0-9_]+(-[a-z0-9_]+)*", name):
        raise Refusal(reasons.NotAPlatform(text[:NAME_LIMIT]))
    return "-".join(_ALIASES.get(word, word) for word in name.split("-"))


def this_platform() -> str:
    if sysconfig.get_platform() == "win-amd64":  # Even on Arm, which emulates it.
        return "windows-x86_64"
    return parse_platform(f"{platform.system()}-{platform.machine()}")
