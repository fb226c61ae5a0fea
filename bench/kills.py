"""A game is killed at 200 random points, and must lose no move that it had shown."""

import os
import tempfile
from pathlib import Path
from random import Random

from bench.sizes import sized
from tests.table.kills import kill_and_resume

KILLS = sized(200, 1)

if __name__ == "__main__":
    os.environ["PEAR_UNO_NETWORK"] = "local"
    with tempfile.TemporaryDirectory() as folder:
        shown = kill_and_resume(Path(folder), KILLS, Random(1))
    print(f"{KILLS} kills, {shown} views shown, none lost or changed")
