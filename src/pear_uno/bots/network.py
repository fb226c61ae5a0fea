"""The small neural network that judges a move for `hard`. bench/tune_bots.py trains it."""

import math
import struct
from base64 import b64decode
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, pairwise
from operator import mul
from typing import NamedTuple

from pear_uno.bots.features import NAMES
from pear_uno.fsm.rules import Rules

LAYER_SIZES = (len(NAMES), 64, 32, 2)
ONE = 1024  # Weights and signals are whole numbers, in which this stands for 1.
_OFFSET = 1 << 31


class Judgement(NamedTuple):
    preference: float  # Only its order among the moves of one turn matters.
    chance: float  # Of winning the hand, against the rivals that the network was trained on.


class _Layer:
    """A matrix product without numpy.

    All the weights that leave one input are packed into one long integer, 32 bits to each, so one
    multiplication serves every output. That is about ten times as fast as a loop.
    """

    def __init__(self, inputs: int, outputs: int, weights: Iterator[int]) -> None:
        self._rows = [_pack(islice(weights, outputs)) for _ in range(inputs)]
        # The offset keeps each sum positive, so that none borrows from its neighbour.
        self._biases = _pack(bias * ONE + _OFFSET for bias in islice(weights, outputs))
        self._sums = struct.Struct(f"<{outputs}I")

    def __call__(self, signals: Sequence[int]) -> list[int]:
        packed: int = sum(map(mul, self._rows, signals), self._biases)
        sums = self._sums.unpack(packed.to_bytes(self._sums.size, "little"))
        return [(total - _OFFSET) // ONE for total in sums]


def _pack(numbers: Iterator[int]) -> int:
    return sum(number << 32 * place for place, number in enumerate(numbers))


class NeuralNetwork:
    def __init__(self, encoded: str) -> None:
        """Base64 of 16-bit numbers: for each layer, its weights by input and then its biases."""
        weights = (weight for (weight,) in struct.iter_unpack("<h", b64decode(encoded)))
        *self._hidden, self._last = [_Layer(*sizes, weights) for sizes in pairwise(LAYER_SIZES)]

    def judge(self, features: Sequence[float]) -> Judgement:
        signals = [round(feature * ONE) for feature in features]
        for layer in self._hidden:
            signals = [signal if signal > 0 else 0 for signal in layer(signals)]
        preference, log_odds = self._last(signals)
        return Judgement(preference / ONE, (1 + math.tanh(log_odds / ONE / 2)) / 2)


def network_for(rules: Rules, players: int) -> NeuralNetwork:
    return _load("teams" if rules.teams else f"{rules.name}-{'two' if players == 2 else 'more'}")


@cache
def _load(name: str) -> NeuralNetwork:
    from pear_uno.bots.weights import WEIGHTS  # Large, and most commands never need it.

    return NeuralNetwork(WEIGHTS[name])
