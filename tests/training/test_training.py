from random import Random

import numpy as np
import pytest

from pear_uno.bots.hard.network import LAYER_SIZES, WEIGHTS, Network, stored_weights
from training import train
from training.learning import play
from training.model import Model


@pytest.mark.parametrize("name", sorted(path.stem for path in WEIGHTS.iterdir()))
def test_the_game_and_the_trainer_read_the_same_network(name):
    assert name in train.tables_by_network()
    stored = stored_weights(name)
    model, rng = Model.from_bytes(stored), Random(name)
    features = [rng.choice([0, True, rng.uniform(-1, 3)]) for _ in range(LAYER_SIZES[0])]
    preference, _ = model.signals(np.array([features], np.float32))[-1][0]
    assert Network(stored).preference(features) == pytest.approx(preference, abs=0.1)
    assert model.to_bytes() == stored


def test_a_game_without_weights_starts_from_those_of_classic():
    assert stored_weights("new-game-two") == stored_weights("classic-two")


def test_the_gradient_is_the_slope_of_the_outputs():
    rng = np.random.default_rng(0)
    model = Model([layer.astype(float) for layer in Model.untrained(rng).layers])
    features, push = rng.uniform(0, 1, (5, LAYER_SIZES[0])), rng.uniform(-1, 1, (5, 2))
    signals = model.signals(features)
    for layer, slopes in zip(model.layers, model.gradient(signals, push), strict=True):
        nudge = rng.normal(0, 1e-8, layer.shape)
        layer += nudge
        change = ((model.signals(features)[-1] - signals[-1]) * push).sum()
        layer -= nudge
        assert change == pytest.approx((slopes * nudge).sum(), rel=1e-3)


def test_an_untrained_model_learns_to_play_more_like_the_trained_one():
    trained = Model.from_bytes(stored_weights("pear-two"))
    turns, _ = play(trained, train.tables_by_network()["pear-two"], hands=40, seed=1)

    def agreement(model):
        picks = (model.signals(turn.features)[-1][:, 0].argmax() for turn in turns)
        return np.mean(
            [pick == turn.odds.argmax() for pick, turn in zip(picks, turns, strict=True)]
        )

    model = Model.untrained(np.random.default_rng(0))
    before = agreement(model)
    assert len(list(train.train(model, "pear-two", hands=1024, rate=0.005, seed=0, jobs=1))) == 4
    assert agreement(model) > before + 0.1
