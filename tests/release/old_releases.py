"""Released versions, taken from the repository's history."""

import subprocess
from pathlib import Path

from tests.posix import needs_posix

COMMITS = {"0.1.0": "ad107ca", "0.2.0": "d6cda54"}
ROOT = Path(__file__).resolve().parents[2]


def unpack_release(version, folder):
    needs_posix("git and tar")
    command = ["git", "archive", COMMITS[version], "src", "packaging"]
    archive = subprocess.check_output(command, cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder
