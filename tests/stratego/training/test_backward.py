import numpy as np
import pytest

from outflank.stratego.engine.mlp import OUTPUTS, Accumulator, Network
from outflank.stratego.engine.weights import Weights
from outflank.stratego.training.backward import backward, predict
from outflank.stratego.training.replica import Replica

INPUTS = 20


def random_network(rng):
    return rng.normal(0, 0.3, Network.dtype.itemsize // 4).astype(np.float32)


def as_network(numbers):
    return numbers.view(Network.dtype)[0]


def sparse_rows(rng, count):
    return (rng.normal(size=(count, INPUTS)) * (rng.random((count, INPUTS)) < 0.5)).astype("f4")


def by_matrices(numbers, rows):
    network, rows = as_network(numbers), rows.astype(float)
    hidden = np.maximum(rows @ network.to_hidden[:INPUTS], 0)
    return rows @ network.direct[:INPUTS] + hidden @ network.from_hidden.T


def first_outputs(numbers, rows):
    firsts = np.empty(len(rows), np.float32)
    predict(as_network(numbers), Accumulator.new(), rows, firsts)
    return firsts


@pytest.mark.parametrize("seed", range(3))
def test_a_network_responds_as_its_matrices_do(seed):
    rng = np.random.default_rng(seed)
    numbers, rows = random_network(rng), sparse_rows(rng, 9)
    assert first_outputs(numbers, rows) == pytest.approx(by_matrices(numbers, rows)[:, 0], abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_matches_a_small_change_in_the_weights(seed):
    rng = np.random.default_rng(seed)
    numbers, rows = random_network(rng), sparse_rows(rng, 9)
    errors, gradient = rng.normal(size=(9, OUTPUTS)).astype("f4"), np.zeros_like(numbers)
    backward(as_network(numbers), as_network(gradient), Accumulator.new(), rows, errors)

    nudged = numbers + 1e-4 * random_network(rng)
    change = ((by_matrices(nudged, rows) - by_matrices(numbers, rows)) * errors).sum()
    assert gradient @ (nudged - numbers) == pytest.approx(change, rel=0.02)


def test_steps_teach_a_network_what_no_linear_model_could_learn():
    rng, replica, gradient = np.random.default_rng(0), Replica.new(seed=0), Weights.zeros()
    network, optimiser = replica.weights.value_network, replica.optimiser("value_network", gradient)
    errors = np.zeros((200, OUTPUTS), np.float32)
    for step in range(100):
        rows = sparse_rows(rng, 200)
        errors[:, 0] = first_outputs(network, rows) - np.abs(rows[:, 0])
        backward(network[0], gradient.value_network[0], Accumulator.new(), rows, errors)
        optimiser.step(0.03 * (1 - step / 100))
    assert errors[:, 0].std() < 0.5 * np.abs(rows[:, 0]).std()
