"""10,000 hands in simulated rooms of 2 to 6 peers, judged by the room's promises.

`python -m bench.evenings HANDS FIRST_SEED` runs another number, or other seeds, on all cores. A
story is several evenings of one table. One that fails prints its seed, and repeats exactly from it.
"""

import logging
import os
import sys
import tempfile
import time
import traceback
from collections import Counter
from itertools import count
from multiprocessing import Pool

from bench.sizes import sized
from tests.room.simulation.evening import run_evening

HANDS_IN_A_STORY = sized(12, 1)
REAL_SWARM_EVERY = 4  # It takes several times the CPU of its stand-in.
LIAR_EVERY = 7


def story(seed):
    logging.disable(logging.WARNING)
    real_swarm, began = seed % REAL_SWARM_EVERY == 0, time.process_time()
    with tempfile.TemporaryDirectory() as home:
        os.environ["PEAR_UNO_HOME"] = home
        try:
            counts = run_evening(seed, HANDS_IN_A_STORY, real_swarm, liar=seed % LIAR_EVERY == 0)
        except Exception:
            print(f"seed {seed} failed:\n{traceback.format_exc(limit=-3)}", flush=True)
            return Counter({"stories that failed": 1})
    counts["hands on the real swarm"] = counts["hands"] if real_swarm else 0
    return counts + Counter({"stories": 1, "seconds of CPU": time.process_time() - began})


def main(hands=sized(10_000, 1), first_seed=1001):  # noqa: B008
    total, seeds, batch = Counter(), count(first_seed), sized(20, 1)
    with Pool() as pool:
        while total["hands"] < hands and total["stories that failed"] < 10:
            total += sum(pool.map(story, [next(seeds) for _ in range(batch)], 1), Counter())
            print(f"{total['hands']} hands so far", file=sys.stderr, flush=True)
    for name in sorted({*total, "stories that failed"}):
        print(f"{name}: {total[name]:.0f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
