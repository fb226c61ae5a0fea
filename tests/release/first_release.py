"""Version 0.1.0, taken from the repository's history."""

import subprocess
from pathlib import Path

from tests.posix import needs_posix

COMMIT = "ad107ca"
ROOT = Path(__file__).resolve().parents[2]


def unpack_first_release(folder):
    needs_posix("git and tar")
    archive = subprocess.check_output(["git", "archive", COMMIT, "src", "packaging"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder
