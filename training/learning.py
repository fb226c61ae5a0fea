"""Plays hands with a model, and learns from them by actor-critic.

The learner picks among its moves by a softmax of their preferences. The chance of winning after a
move is fitted by TD(lambda). A move's preference is raised by how much better its chance is than
the average of the moves on offer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from pear_uno.bots.hard.decision import Decision
from pear_uno.bots.hard.network import network_name
from pear_uno.bots.levels import BOTS
from pear_uno.bots.position import players_in
from pear_uno.bots.sim.play import ENTRANTS, play_out
from pear_uno.fsm.deal import deal
from pear_uno.fsm.events import Event
from pear_uno.fsm.moves import Move
from pear_uno.fsm.rules import Rules, SeatNumber
from pear_uno.fsm.view import View
from training.model import Adam, Floats, Model

# Only `normal` and the learner challenge, which keeps bluffing in check.
RIVALS = {"normal": 5, "random": 2, "simple": 1, "itself": 2}
LAMBDA = 0.7
EXPLORATION = 0.04  # So that the chances of poor moves are learned too.
POLICY_WEIGHT = 3  # Against that of the chance of winning.
ENTROPY = 0.003  # Keeps the odds of the moves from settling too soon.
RESTRAINT = 0.1  # Keeps them near the odds that the hands were played with.
PASSES, TURNS_PER_STEP = 2, 512  # Playing costs far more than learning, so each turn is used twice.

Table = tuple[Rules, int]  # And the number of players.


@dataclass
class Turn:
    """A choice that the model made. Each array has one row for each move on offer."""

    seat: SeatNumber
    features: Floats
    odds: Floats
    chances: Floats
    picked: int
    result: float = 0  # The lambda-return: how the hand went from here, from 0 to 1.

    def advantages(self) -> Floats:
        """The model's chances, corrected by the result in a way that is right on average."""
        advantages, picked = self.chances.copy(), self.picked
        advantages[picked] += (self.result - self.chances[picked]) / _tried(self.odds)[picked]
        return advantages


def _tried(odds: Floats) -> Floats:
    """How often each move is played."""
    return odds * np.float32(1 - EXPLORATION) + np.float32(EXPLORATION / len(odds))


def _chance(log_odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chances


class _Learner:
    """`hard`, with the model in place of one of its networks. It keeps the turns of one hand."""

    def __init__(self, model: Model, name: str) -> None:
        self._model, self._name = model, name
        self.turns: list[Turn] = []

    def __call__(self, view: View, events: Sequence[Event], rng: Random) -> Move:
        in_training = network_name(view.rules, players_in(view)) == self._name
        decision = Decision(view, events, in_training)
        if len(decision.shortlist) < 2 or not in_training:
            return decision.move(rng.random())
        features = np.array([each.numbers() for each in decision.features().values()], np.float32)
        preferences, log_odds = self._model.signals(features)[-1].T
        odds = np.exp(np.maximum(preferences - preferences.max(), -20))
        odds /= odds.sum()
        [picked] = rng.choices(range(len(odds)), _tried(odds).tolist())
        assert view.seat is not None
        self.turns.append(Turn(view.seat, features, odds, _chance(log_odds), picked))
        return decision.shortlist[picked]

    def look_back(self, winners: Sequence[SeatNumber]) -> None:
        results = dict.fromkeys(winners, 1.0)
        for turn in reversed(self.turns):
            turn.result = results.get(turn.seat, 0.0)
            surprise = turn.result - turn.chances[turn.picked]
            results[turn.seat] = float(turn.odds @ turn.chances + LAMBDA * surprise)


def play(model: Model, tables: Sequence[Table], hands: int, seed: int) -> tuple[list[Turn], int]:
    """The turns of that many hands, and how many of the hands the learner's seat won."""
    rng, turns, won = Random(seed), [], 0
    for _ in range(hands):
        rules, players = rng.choice(tables)
        learner = _Learner(model, network_name(rules, players))
        ours = BOTS["hard"]._replace(strategy=learner)
        [rival] = rng.choices(list(RIVALS), list(RIVALS.values()))
        side = rules.side_of(0, players)
        bots = [ours if seat in side else ENTRANTS.get(rival, ours) for seat in range(players)]
        hand = deal(rules, players, rng.randrange(players), rng.randbytes(32))
        play_out(hand, bots, lambda moves, seat: rng)
        assert hand.outcome
        learner.look_back(hand.outcome.winners)
        turns += learner.turns
        won += 0 in hand.outcome.winners
    return turns, won


def learn(model: Model, adam: Adam, turns: list[Turn], rate: float, rng: Random) -> None:
    for _ in range(PASSES):
        rng.shuffle(turns)
        for start in range(0, len(turns), TURNS_PER_STEP):
            adam.step(_gradient(model, turns[start : start + TURNS_PER_STEP]), rate)


def _gradient(model: Model, turns: list[Turn]) -> list[Floats]:
    sizes = [len(turn.odds) for turn in turns]
    starts = np.cumsum([0, *sizes[:-1]])

    def over_turn(combine: np.ufunc, values: Floats) -> Floats:
        """For each move, the values of all the moves of its turn, combined."""
        return np.repeat(combine.reduceat(values, starts), sizes)

    signals = model.signals(np.concatenate([turn.features for turn in turns]))
    preferences, log_odds = signals[-1].T
    odds = np.exp(np.maximum(preferences - over_turn(np.maximum, preferences), -20))
    odds /= over_turn(np.add, odds)
    worth = np.concatenate([turn.advantages() for turn in turns]) - ENTROPY * np.log(odds)
    played_with = np.concatenate([turn.odds for turn in turns])

    push = np.zeros_like(signals[-1])
    gain = odds * (worth - over_turn(np.add, odds * worth))
    push[:, 0] = POLICY_WEIGHT * (gain + RESTRAINT * (played_with - odds))
    picked = starts + [turn.picked for turn in turns]
    push[picked, 1] = [turn.result for turn in turns] - _chance(log_odds[picked])
    return model.gradient(signals, push)
