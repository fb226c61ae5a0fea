"""Tunes the weights of `hard`, and rewrites src/pear_uno/bots/weights.py. Needs numpy.

The method is the natural policy gradient. The learner plays a round of hands, picking among its
sensible moves by a softmax of their scores. Whether it won is then regressed on how each pick's
features differed from those that it was expected to pick, and the coefficients are the step. The
regression also sees every hand's size and wilds, which soaks up much of the luck.
"""

import argparse
import math
import multiprocessing
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np

from pear_uno.bots import weights as weights_module
from pear_uno.bots.features import describe
from pear_uno.bots.levels import BOTS
from pear_uno.bots.reading import Reading
from pear_uno.bots.sim.play import ENTRANTS, play_out
from pear_uno.bots.strategy import sensible_moves, way_out
from pear_uno.fsm.cards import COLOUR
from pear_uno.fsm.deal import deal
from pear_uno.fsm.rules import make_rules
from pear_uno.fsm.shuffle import derive, seed_from

# Rules, players, and hands in a round. Among four players a choice matters less, so it takes more.
TABLES = [("classic", 2, 3500), ("classic", 4, 9000), ("pear", 2, 2500), ("pear", 4, 6500)]
RIVALS = ("random", "simple", "normal")  # Only `normal` challenges, which keeps bluffing in check.
ROUNDS = 14
FIRST_STEP, LAST_STEP = 40, 15
RIDGE = 0.002  # Per decision. It damps the features that a round says little about.


class Learner:
    def __init__(self):
        self.weights = {"four": -2, "colour_share": 1, "wait": -1}
        self.hand = None
        self.picks, self.positions, self.wins = [], [], []

    def __call__(self, view, events, rng):
        if move := way_out(view):
            return move
        moves = sensible_moves(view, events, rng)
        if len(moves) == 1:
            return moves[0]
        reading = Reading(view, events)
        options = [describe(view, reading, move) for move in moves]
        scores = [sum(self.weights.get(n, 0) * x for n, x in found.items()) for found in options]
        odds = [math.exp(score - max(scores)) for score in scores]
        [picked] = rng.choices(range(len(moves)), odds)
        surprise, total = dict(options[picked]), sum(odds)
        for found, odd in zip(options, odds, strict=True):
            for name, value in found.items():
                surprise[name] = surprise.get(name, 0) - value * odd / total
        self.picks.append(surprise)
        self.positions.append(position(self.hand))
        return moves[picked]

    def play(self, rules, players, rival, seed, number):
        self.hand = deal(rules, players, number % players, seed)
        bots = [BOTS["hard"]._replace(strategy=self), *[ENTRANTS[rival]] * (players - 1)]
        rng = Random(seed)
        play_out(self.hand, bots, lambda moves, seat: rng)
        self.wins += [self.hand.outcome.winner == 0] * (len(self.picks) - len(self.wins))

    def learn(self, step):
        names = sorted({name for pick in self.picks for name in pick})
        picks = np.array([[pick.get(name, 0) for name in names] for pick in self.picks])
        inputs = np.hstack([picks, self.positions])
        ridge = np.diag([RIDGE] * len(names) + [1e-6] * len(self.positions[0])) * len(inputs)
        fitted = np.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ np.array(self.wins, float))
        for name, gain in zip(names, fitted.tolist(), strict=False):
            # Rounded, so that the last bits of a linear algebra library change nothing.
            self.weights[name] = round(self.weights.get(name, 0) + step * gain, 2)
        self.picks, self.positions, self.wins = [], [], []


def position(hand):
    """Numbers that foretell the winner. They include secrets, so no bot ever sees them."""
    mine, *others = (
        (math.log(len(held)), 1 / len(held), sum(not COLOUR[card] for card in held) / len(held))
        for held in hand.hands
    )
    others.sort()
    lead = math.tanh(others[0][0] - mine[0])
    return [1, lead, *mine, *(number for other in others for number in other)]


def tune(name, players, hands, seed):
    learner, rivals = Learner(), cycle(RIVALS)
    for lap in range(ROUNDS):
        won = 0
        for number in range(hands):
            # The simulator's seeds are derived under another label, so none is met here.
            hand_seed = derive(seed_from(seed), "tune", name, players, lap, number)
            learner.play(make_rules(name), players, next(rivals), hand_seed, number)
            won += learner.hand.outcome.winner == 0
        learner.learn(FIRST_STEP + (LAST_STEP - FIRST_STEP) * lap / (ROUNDS - 1))
        print(f"{name}, {players} players, round {lap + 1}: won {won / hands:.1%}", flush=True)
    return learner.weights


def write(columns):
    rows = "".join(
        f'    "{name}": {tuple(column.get(name, 0) + 0.0 for column in columns)},\n'
        for name in sorted({name for column in columns for name in column})
    )
    path = Path(weights_module.__file__)
    head, _, rest = path.read_text().partition("= {\n")
    path.write_text(head + "= {\n" + rows + rest[rest.index("}\n") :])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    with multiprocessing.get_context("spawn").Pool() as pool:  # The tables share nothing.
        write(pool.starmap(tune, [(*table, seed) for table in TABLES], chunksize=1))


if __name__ == "__main__":
    main()
