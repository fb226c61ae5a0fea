"""Trains one of the networks of `hard`, and writes its file in src/pear_uno/bots/hard/weights/.

    python -m training.train flip-two --hands 100000

Measure it afterwards with `pear-uno sim`, whose hands the trainer has not met.
"""

import argparse
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from pear_uno.bots.hard.network import WEIGHTS, network_name, stored_weights
from pear_uno.fsm.rules import RULES_NAMES, make_rules
from training.learning import Table, Turn, learn, play
from training.model import Adam, Model

HANDS_PER_TASK, TASKS_PER_ROUND = 32, 8  # The model learns after each round.
HANDS_PER_ROUND = HANDS_PER_TASK * TASKS_PER_ROUND


def tables_by_network() -> dict[str, list[Table]]:
    """What each network is trained on: mostly four players, and now and then another number."""
    tables: dict[str, list[Table]] = {}
    for name in RULES_NAMES:
        for rules in (make_rules(name), make_rules(name, ["teams"])):
            for players in rules.player_counts:
                times = 20 if players == 4 else 1
                tables.setdefault(network_name(rules, players), []).extend(
                    [(rules, players)] * times
                )
    return tables


def train(
    model: Model, name: str, hands: int, rate: float, seed: int, jobs: int
) -> Iterator[float]:
    """Changes the model round by round, and gives the share of each round's hands that it won.

    The rate of learning falls to nothing by the end.
    """
    rng, adam, rounds = Random(seed), Adam(model), max(hands // HANDS_PER_ROUND, 1)
    task = partial(play, model, tables_by_network()[name], HANDS_PER_TASK)
    with ExitStack() as stack:
        mapped: Callable[..., Iterator[tuple[list[Turn], int]]] = map
        if jobs > 1:
            mapped = stack.enter_context(ProcessPoolExecutor(jobs)).map
        for done in range(rounds):
            played = list(mapped(task, [rng.getrandbits(64) for _ in range(TASKS_PER_ROUND)]))
            turns = [turn for turns, _ in played for turn in turns]
            learn(model, adam, turns, rate * (1 - done / rounds), rng)
            yield sum(won for _, won in played) / HANDS_PER_ROUND


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("network", choices=tables_by_network())
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--rate", type=float, default=0.001, help="of learning, at the start")
    parser.add_argument("--untrained", action="store_true", help="do not start from the weights")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    parser.add_argument("--to", type=Path, default=WEIGHTS, help="the folder to write in")
    options = parser.parse_args()
    name = options.network
    if options.untrained:
        model = Model.untrained(np.random.default_rng(options.seed))
    else:
        model = Model.from_bytes(stored_weights(name))
    options.to.mkdir(parents=True, exist_ok=True)
    shares = []
    for share in train(model, name, options.hands, options.rate, options.seed, options.jobs):
        shares.append(share)
        if len(shares) % 40 == 0:
            hands = len(shares) * HANDS_PER_ROUND
            print(f"{name}: {hands:,} hands, winning {np.mean(shares[-40:]):.1%}", flush=True)
    (options.to / f"{name}.bin").write_bytes(model.to_bytes())


if __name__ == "__main__":
    main()
