"""10,000 hands of the real table and swarm, with loss, reordering, splits and crashes.

`python -m bench.chaos HANDS FIRST_SEED` runs another number, or other seeds.
"""

import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.room.simulation.evening import run_evening

HANDS_AN_EVENING = 20


def evening(seed):
    with tempfile.TemporaryDirectory() as home:
        os.environ["PEAR_UNO_HOME"] = home
        try:
            return run_evening(seed, HANDS_AN_EVENING)
        except Exception:
            print(f"seed {seed} failed:\n{traceback.format_exc()}", flush=True)
            return Counter({"failed evenings": 1})


def main(hands=10_000, seed=1000):
    began, total = time.monotonic(), Counter()
    with ProcessPoolExecutor() as pool:
        while total["hands"] < hands and total["failed evenings"] < 10:
            total = sum(pool.map(evening, range(seed, seed + 10)), total)
            total["evenings"] += 10
            seed += 10
    print(", ".join(f"{name}: {count}" for name, count in sorted(total.items())))
    verdict = "missed" if total["failed evenings"] else "met"
    print(f"every game ended and agreed, with no card lost or leaked: {verdict}")
    print(f"in {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
