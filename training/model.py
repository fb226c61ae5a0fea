"""The network of bots/hard/network.py in floating point, with its gradient."""

from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pear_uno.bots.hard.network import LAYER_SIZES, ONE

Floats: TypeAlias = NDArray[np.float32]

_SHAPES = [(inputs + 1, outputs) for inputs, outputs in pairwise(LAYER_SIZES)]
_WEIGHT_DECAY = 0.01


class Model:
    def __init__(self, layers: list[Floats]) -> None:
        self.layers = layers  # The last row of each holds its biases.

    @classmethod
    def untrained(cls, rng: np.random.Generator) -> "Model":
        return cls([rng.uniform(-0.15, 0.15, shape).astype(np.float32) for shape in _SHAPES])

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Model":
        weights = np.frombuffer(stored, "<i2").astype(np.float32) / np.float32(ONE)
        ends = np.cumsum([rows * columns for rows, columns in _SHAPES])
        parts = np.split(weights, ends[:-1])
        return cls([part.reshape(shape) for part, shape in zip(parts, _SHAPES, strict=True)])

    def to_bytes(self) -> bytes:
        weights = np.concatenate([layer.ravel() for layer in self.layers])
        return np.rint(weights * ONE).astype("<i2").tobytes()

    def signals(self, features: Floats) -> list[Floats]:
        """What goes into each layer, and then the outputs. Each has one row for each move."""
        signals = [features]
        for layer in self.layers:
            sums = signals[-1] @ layer[:-1] + layer[-1]
            signals.append(sums if layer is self.layers[-1] else np.maximum(sums, 0))
        return signals

    def gradient(self, signals: list[Floats], push: Floats) -> list[Floats]:
        """Of the sum of the outputs times `push`, for each layer."""
        slopes = []
        for layer, inputs in zip(reversed(self.layers), reversed(signals[:-1]), strict=True):
            slopes.append(np.vstack([inputs.T @ push, push.sum(axis=0)]))
            push = (push @ layer[:-1].T) * (inputs > 0)
        return slopes[::-1]


class Adam:
    """Climbs a gradient, by the method of Kingma and Ba, with weight decay."""

    def __init__(self, model: Model) -> None:
        self._layers, self._steps = model.layers, 0
        self._means = [np.zeros_like(layer) for layer in model.layers]
        self._squares = [np.zeros_like(layer) for layer in model.layers]

    def step(self, slopes: list[Floats], rate: float) -> None:
        self._steps += 1
        each = zip(self._layers, slopes, self._means, self._squares, strict=True)
        for layer, slope, mean, square in each:
            mean += 0.1 * (slope - mean)
            square += 0.005 * (slope * slope - square)
            spread = np.sqrt(square / (1 - 0.995**self._steps)) + 1e-4
            layer += rate * (mean / spread - _WEIGHT_DECAY * layer)
