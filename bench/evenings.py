"""10,000 hands in simulated rooms of 2 to 6, judged by the room's five promises.

`python -m bench.evenings HANDS FIRST_SEED` runs another number, or other seeds. A failed evening
prints its seed, and repeats exactly from it.
"""

import os
import sys
import tempfile
import time
import traceback
from collections import Counter

from tests.room.simulation.evening import run_evening

HANDS_AN_EVENING = 12
# The real swarm takes about ten times the CPU of its stand-in.
REAL_SWARM_EVERY = 29


def evening(seed):
    real_swarm = seed % REAL_SWARM_EVERY == 0
    with tempfile.TemporaryDirectory() as home:
        os.environ["PEAR_UNO_HOME"] = home
        try:
            counts = run_evening(seed, HANDS_AN_EVENING, real_swarm)
        except Exception:
            print(f"seed {seed} failed:\n{traceback.format_exc(limit=-3)}", flush=True)
            return Counter({"failed evenings": 1})
    return counts + Counter(
        {"evenings": 1, "hands on the real swarm": counts["hands"] * real_swarm}
    )


def main(hands=10_000, seed=1000):
    began, total = time.process_time(), Counter()
    while total["hands"] < hands and total["failed evenings"] < 10:
        total += evening(seed)
        seed += 1
        if seed % 50 == 0:
            print(f"{total['hands']} hands, up to seed {seed}", flush=True)
    print(", ".join(f"{name}: {count}" for name, count in sorted(total.items())))
    print(f"the five promises: {'missed' if total['failed evenings'] else 'met'}")
    print(f"in {time.process_time() - began:.0f} s of CPU")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
