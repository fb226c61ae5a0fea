"""The small neural network that weighs a move for `hard`. training/train.py makes its weights.

A file in weights/ is little-endian 16-bit numbers: for each layer, its weights by input and then
its biases. The first output is the preference for the move. The second, the log odds of winning
after it, serves only in training.
"""

import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, islice, pairwise, repeat
from math import floor
from operator import mul
from pathlib import Path

from pear_uno.bots.hard.features import NAMES
from pear_uno.fsm.rules import Rules

WEIGHTS = Path(__file__).with_name("weights")
LAYER_SIZES = (len(NAMES), 64, 32, 2)
_FRACTION = 10  # Bits.
ONE = 1 << _FRACTION  # Weights and signals are whole numbers, in which this stands for 1.
_SIGN = 31  # The bit of a sum that is set if the sum is not negative.


class _HiddenLayer:
    """A matrix product and a ReLU without numpy.

    All the weights that leave one input are packed into one long integer, 32 bits to each, so one
    multiplication serves every output. That is about ten times as fast as a loop.
    """

    def __init__(self, inputs: int, outputs: int, weights: Iterator[int]) -> None:
        self._rows = [_pack(islice(weights, outputs)) for _ in range(inputs)]
        # The sign bit keeps each sum positive, so that none borrows from its neighbour.
        # The half makes it round to the nearest.
        self._biases = _pack(
            bias * ONE + ONE // 2 + (1 << _SIGN) for bias in islice(weights, outputs)
        )
        self._lowest_bits = _pack([1] * outputs)
        self._outputs = struct.Struct(f"<{outputs}I")

    def __call__(self, inputs: Sequence[float], signals: Iterable[int]) -> tuple[int, ...]:
        """Most inputs are zero and add nothing. `signals` are the others, as whole numbers."""
        sums: int = sum(map(mul, compress(self._rows, inputs), signals), self._biases)
        positive = (sums >> _SIGN & self._lowest_bits) * ((1 << _SIGN - _FRACTION) - 1)
        outputs = sums >> _FRACTION & positive
        return self._outputs.unpack(outputs.to_bytes(self._outputs.size, "little"))


def _pack(numbers: Iterable[int]) -> int:
    return sum(number << 32 * place for place, number in enumerate(numbers))


class Network:
    def __init__(self, stored: bytes) -> None:
        weights = iter(struct.unpack(f"<{len(stored) // 2}h", stored))
        *hidden, (_, outputs) = pairwise(LAYER_SIZES)
        self._first, self._second = [_HiddenLayer(*sizes, weights) for sizes in hidden]
        *self._preference, self._bias = islice(weights, 0, None, outputs)

    def preference(self, features: Sequence[float]) -> float:
        """Only its order among the moves of one turn matters."""
        scaled = map(floor, map(mul, filter(None, features), repeat(float(ONE))))
        wide = self._first(features, scaled)
        narrow = self._second(wide, filter(None, wide))
        total: int = sum(map(mul, self._preference, narrow), self._bias * ONE)
        return total / ONE**2


def network_name(rules: Rules, players: int) -> str:
    """`players` are those still in."""
    table = "two" if players == 2 else "teams" if rules.teams else "more"
    return f"{rules.name}-{table}"


@cache
def is_trained(name: str) -> bool:
    return (WEIGHTS / f"{name}.bin").exists()


def stored_weights(name: str) -> bytes:
    """A game that has no weights of its own plays with those of `classic`."""
    stem = name if is_trained(name) else f"classic-{name.split('-')[-1]}"
    return (WEIGHTS / f"{stem}.bin").read_bytes()


@cache
def network(name: str) -> Network:
    return Network(stored_weights(name))
