import shutil
import struct
from base64 import b64decode
from itertools import islice, pairwise
from random import Random

import pytest

from bench import tune_bots
from pear_uno.bots.network import LAYER_SIZES, ONE, NeuralNetwork
from pear_uno.bots.weights import WEIGHTS


def plainly(encoded, signals):
    """The network in floating point, without the packing. Every weight must be used."""
    weights = (weight / ONE for (weight,) in struct.iter_unpack("<h", b64decode(encoded)))
    for inputs, outputs in pairwise(LAYER_SIZES):
        *rows, sums = [list(islice(weights, outputs)) for _ in range(inputs + 1)]
        for signal, row in zip(signals, rows, strict=True):
            sums = [total + signal * weight for total, weight in zip(sums, row, strict=True)]
        signals = [max(0, total) for total in sums]
    assert not list(weights)
    return sums


@pytest.mark.parametrize("table", tune_bots.TABLES)
def test_packed_arithmetic_gives_what_a_plain_loop_does(table):
    rng = Random(table)
    features = [rng.uniform(-1, 3) for _ in range(LAYER_SIZES[0])]
    preference, _ = plainly(WEIGHTS[table], features)
    assert NeuralNetwork(WEIGHTS[table]).judge(features).preference == pytest.approx(
        preference, abs=0.1
    )


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_trainer_plays_by_the_same_rules_and_sees_the_same_features(tmp_path):
    trainer = tune_bots.build(tmp_path, flags=())
    for table in tune_bots.TABLES:
        assert tune_bots.compare(trainer, table) > 100
