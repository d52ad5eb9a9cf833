"""Gradient descent, for networks and for any other flat array of numbers."""

from typing import Annotated

import numpy as np

from outflank.native.intrinsics import pointer
from outflank.native.kernels import kernel
from outflank.native.types import F32s
from outflank.native.vectors import load, spread, store, where_positive
from outflank.stratego.engine.network import (
    HIDDEN,
    OUTPUTS,
    Network,
    Response,
    activity,
    output,
    respond,
)
from outflank.stratego.engine.weights import Numbers, as_network

Inputs = Annotated[F32s, "rows", "inputs"]
Outputs = Annotated[F32s, "rows", OUTPUTS]

_FORGETTING = 0.01  # the latest gradient's part in the covariance
_DAMPING = 0.02
_STEPS_A_WHITENER = 10
_LONGEST_STEP = 2.0


def wired(numbers: Numbers, rng: np.random.Generator) -> Numbers:
    """Return a copy of a linear network whose hidden layer is ready to learn, and says little."""
    network = as_network(copy := numbers.copy())
    network["inward"] = rng.normal(0, 0.15, network["inward"].shape)
    network["outward"] = rng.normal(0, 0.02, network["outward"].shape)
    return copy


@kernel
def predict(network: Network, response: Response, rows: Inputs, firsts: F32s) -> None:
    """Write the first output for each row."""
    for row in range(len(rows)):
        respond(network, response, pointer(rows[row], 0), rows.shape[1])
        firsts[row] = output(network, response, 0)


@kernel
def blame(
    network: Network, gradient: Network, response: Response, rows: Inputs, errors: Outputs
) -> None:
    """Add to `gradient` what each weight has to do with each row's errors."""
    for row in range(len(rows)):
        respond(network, response, pointer(rows[row], 0), rows.shape[1])
        active = activity(response)
        shares = spread(0, active)  # of the error, for each hidden unit
        for which in range(OUTPUTS):
            if errors[row, which]:
                part, at = spread(errors[row, which], active), HIDDEN * which
                place = pointer(gradient.outward, at)
                store(place, load(place, HIDDEN) + part * active)
                shares += part * load(pointer(network.outward, at), HIDDEN)
        shares, error = where_positive(active, shares), load(pointer(errors[row], 0), OUTPUTS)
        for slot in range(response.count):
            index = response.heard[slot]
            place = pointer(gradient.direct, OUTPUTS * index)
            store(place, load(place, OUTPUTS) + spread(rows[row, index], error) * error)
            place = pointer(gradient.inward, HIDDEN * index)
            store(place, load(place, HIDDEN) + spread(rows[row, index], shares) * shares)


class Stepper:
    """Moves an array against its gradients, about equally fast in every direction.

    The gradients are whitened by their recent covariance: between the inputs of each layer of a
    network, as Shampoo does on one side, and number by number in any other array, as RMSprop does.
    """

    def __init__(self, numbers: Numbers, spreads: Numbers | None = None) -> None:
        self.gradient = np.zeros_like(numbers)
        """What has been gathered since the last step."""
        self._layers = list(zip(_layers(numbers), _layers(self.gradient), strict=True))
        shapes = [(*layer.shape[:-1], layer.shape[-2]) for layer, _ in self._layers]
        sizes = np.cumsum([np.prod(shape) for shape in shapes])
        self.spreads = np.zeros(sizes[-1], np.float32) if spreads is None else spreads
        """The covariances, flat, to carry on from another time."""
        self._spreads = list(map(np.reshape, np.split(self.spreads, sizes[:-1]), shapes))
        self._whiteners: list[Numbers] = []
        self._steps = 0

    def step(self, rate: float) -> None:
        """Move each number by about `rate`, and clear the gradient."""
        if not all(gradient.any() for _, gradient in self._layers):
            return
        share = _FORGETTING if self.spreads.any() else 1
        for (_, gradient), covariance in zip(self._layers, self._spreads, strict=True):
            used = np.count_nonzero(gradient.any(axis=(0, 1)))
            covariance += (gradient @ gradient.swapaxes(1, 2) / used - covariance) * share
        if self._steps % _STEPS_A_WHITENER == 0:
            self._whiteners = list(map(_inverse_root, self._spreads))
        for (numbers, gradient), whitener in zip(self._layers, self._whiteners, strict=True):
            change = whitener @ gradient
            numbers -= rate * change / max(1, np.sqrt(np.mean(change**2)) / _LONGEST_STEP)
        self.gradient.fill(0)
        self._steps += 1


def _layers(numbers: Numbers) -> list[Numbers]:
    """Return views of an array as stacks of matrices, whose rows are whitened together."""
    if numbers.nbytes != Network.dtype.itemsize:
        return [numbers.reshape(-1, 1, 1)]
    network = as_network(numbers)
    return [network.direct[None], network.inward[None], network.outward.T[None]]


def _inverse_root(spreads: Numbers) -> Numbers:
    sizes, directions = np.linalg.eigh(spreads)
    # A direction that seldom has a gradient would leap when it does.
    scales = (sizes.clip(0) + _DAMPING * sizes.mean()) ** -0.5
    return (directions * scales[:, None]) @ directions.swapaxes(1, 2)
