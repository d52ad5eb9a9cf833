"""The optimiser, which moves weights about equally fast in every direction.

Gradients are whitened by their recent covariance: between the inputs of a matrix, as Shampoo does
on one side, and number by number in a vector, as RMSprop does.
"""

from collections.abc import Iterable

import numpy as np

from outflank.native.types import F32s

_FORGETTING = 0.01  # the latest gradient's part in the covariance
_DAMPING = 0.02
_STEPS_A_WHITENER = 10
_LONGEST_STEP = 2.0


def new_covariance(layer: F32s) -> F32s:
    """Return a layer's covariance before its first step. A vector's is only the diagonal."""
    return np.zeros([len(layer)] * layer.ndim, np.float32)


class Optimiser:
    """Steps some layers together. Each comes with its gradient and its covariance."""

    def __init__(self, layers: Iterable[tuple[F32s, F32s, F32s]]) -> None:
        self._layers = [tuple(map(_as_stack, layer)) for layer in layers]
        self._whiteners: list[F32s] = []
        self._steps = 0

    def step(self, rate: float) -> None:
        """Move each number by about `rate`, update the covariances and clear the gradients."""
        if not all(gradient.any() for _, gradient, _ in self._layers):
            return
        share = _FORGETTING if any(covariance.any() for *_, covariance in self._layers) else 1
        for _, gradient, covariance in self._layers:
            used = np.count_nonzero(gradient.any(axis=(0, 1)))
            covariance += (gradient @ gradient.swapaxes(1, 2) / used - covariance) * share
        if self._steps % _STEPS_A_WHITENER == 0:
            self._whiteners = [_inverse_root(covariance) for *_, covariance in self._layers]
        for (numbers, gradient, _), whitener in zip(self._layers, self._whiteners, strict=True):
            change = whitener @ gradient
            numbers -= rate * change / max(1, np.sqrt(np.mean(change**2)) / _LONGEST_STEP)
            gradient.fill(0)
        self._steps += 1


def _as_stack(layer: F32s) -> F32s:
    """View a layer as a stack of matrices, the rows of each of which are whitened together."""
    return layer[:, None, None] if layer.ndim == 1 else layer[None]


def _inverse_root(covariances: F32s) -> F32s:
    sizes, directions = np.linalg.eigh(covariances)
    # A direction that seldom has a gradient would leap when it does.
    scales = (sizes.clip(0) + _DAMPING * sizes.mean()) ** -0.5
    return (directions * scales[:, None]) @ directions.swapaxes(1, 2)
