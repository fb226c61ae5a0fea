"""Publishers, homes and real processes for the release tests."""

import os
import random
import subprocess
import sys
from contextlib import contextmanager
from unittest import mock

from pear_uno.release import installer
from pear_uno.release.link import format_link
from pear_uno.release.manifest import (
    PIECE_SIZE,
    Manifest,
    hash_piece,
    open_release,
    sign,
    this_platform,
)
from pear_uno.release.store import Store
from pear_uno.swarm.keys import Identity
from tests.posix import WINDOWS

PEAR_UNO = [sys.executable, "-m", "pear_uno"]


def program(version, pieces=3):
    """A script that prints its version, padded to end partway through a piece."""
    head = f"#!/bin/sh\necho {version}\nexit\n".encode()
    return head + random.Random(version).randbytes(pieces * PIECE_SIZE - 1000)


def version_run(*command):
    if WINDOWS:  # It cannot run `program`, so this reads what that would print.
        return command[0].read_bytes().split()[2].decode()
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def split(data):
    return [data[start : start + PIECE_SIZE] for start in range(0, len(data), PIECE_SIZE)]


def at_home(folder):
    return mock.patch.dict(os.environ, PEAR_UNO_HOME=str(folder))


class Author:
    """A publisher, who unlike `stage` will sign anything."""

    def __init__(self):
        self.key = Identity(os.urandom(32))
        self.id = self.key.id
        self.link = format_link(self.id)

    def sign(self, version, data=None, **changes):
        data = data or program(version)
        hashes = b"".join(map(hash_piece, split(data)))
        fields = {"platform": this_platform(), "size": len(data), "hashes": hashes} | changes
        return sign(Manifest(version, **fields), self.key)

    def put(self, version, data=None, **changes):
        """Leaves a whole release in the current home's store."""
        data = data or program(version)
        release = open_release(self.sign(version, data, **changes), self.id)
        store = Store(self.id)
        store.begin(release)
        for index, piece in enumerate(split(data)):
            store.write(release, index, piece)
        store.finish(release)
        return release

    def install(self, version, target):
        return installer.install(self.id, self.put(version), target, agreed=False)


def stored_data(home, release):
    (path,) = home.glob(f"releases/*/{release.id}/data")
    return path


def change_a_byte(path, position=-1):
    data = bytearray(path.read_bytes())
    data[position] ^= 1
    path.write_bytes(data)


@contextmanager
def started(home, *arguments, program=PEAR_UNO):
    """A real process, with standard error mixed into its output."""
    with subprocess.Popen(
        [*program, *map(str, arguments)],
        env=os.environ | {"PEAR_UNO_HOME": str(home)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, words):
    said = []
    for line in process.stdout:
        if words in line:
            return line
        said.append(line)
    raise AssertionError(f"It ended without saying {words!r}: {said}")
