"""The hand-derived gradient, against small changes in a plain twin of the network."""

import numpy as np
import pytest

from outflank.native.kernels import kernel
from outflank.othello.champion.eval.network import DISC
from outflank.othello.training import fitting
from outflank.othello.training.fitting import Model, Scratch, _find_rows, _learn
from outflank.othello.training.selfplay import Sample
from tests.othello.champion.plain import output_layer
from tests.othello.games import random_board

RATE = 1e-3
RATES = {
    "rows": 1,
    "mobility": fitting._BIAS_RATE,
    "biases": fitting._BIAS_RATE,
    "outputs": fitting._OUTPUT_RATE,
    "dense": fitting._DENSE_RATE,
    "dense_biases": fitting._BIAS_RATE,
    "dense_outputs": fitting._OUTPUT_RATE,
    "tempo": 1,
}


@kernel
def learn(model: Model, scratch: Scratch, sample: Sample) -> float:
    _find_rows(scratch, 0, sample.own, sample.other)
    return _learn(model, scratch, 0, sample, RATE)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_a_step_follows_the_gradient_of_the_squared_error(seed):
    rng, model, sample = np.random.default_rng(seed), Model.new(), Sample.new()
    for name in RATES:
        model[name] = rng.normal(0, 0.1 if name == "rows" else 0.3, model[name].shape)
    model["biases"][:, 0, :4] = 3  # which saturates those inputs of the dense layer
    before = {name: model[name].astype(float) for name in RATES}
    board = random_board(seed, 20 + 20 * seed)

    def predict(net):
        limits = (-127 / 48, 127 / 48), lambda inputs: np.minimum(inputs, 4 * 127 / 48)
        return output_layer(net, *board.position().split(), *limits) + net["tempo"][board.empties]

    sample.own, sample.other = board.bitboards
    sample.label = round(DISC * (predict(before) + 5 - 10 * seed))
    error = predict(before) - sample.label / DISC
    assert learn(model, Scratch.new(), sample) == pytest.approx(error, abs=1e-3)

    for name, rate in RATES.items():
        gradient = (before[name] - model[name]) / (RATE * rate)
        nudge = 1e-7 * rng.normal(size=gradient.shape)
        change = error * (predict(before | {name: before[name] + nudge}) - predict(before))
        tolerance = 5e-3 * 1e-7 * np.linalg.norm(gradient)
        assert change != 0
        assert (gradient * nudge).sum() == pytest.approx(change, abs=tolerance), name
