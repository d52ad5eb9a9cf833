"""A copy of the weights that learns from league games, with a step after each few."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from outflank.core.files.arrays import Arrays
from outflank.native.types import F32s
from outflank.stratego.engine.features.belief import BeliefFeatures
from outflank.stratego.engine.features.rows import as_rows
from outflank.stratego.engine.mlp import plus_linear
from outflank.stratego.engine.numbering import RANK_COUNT
from outflank.stratego.engine.weights import Layer, Weights, stored_rows
from outflank.stratego.setup import Setup
from outflank.stratego.training.gradients import Gradients, Metrics
from outflank.stratego.training.league import League
from outflank.stratego.training.optimiser import Optimiser, new_covariance

GAMES_A_STEP = 32
RATES = {
    "belief_network": 2e-3,
    "policy_network": 3e-3,
    "value_network": 1.5e-3,
    "term_scales": 6e-3,
    "classic_merits": 6e-4,
    "barrage_merits": 3e-3,
    "duel_merits": 3e-3,
}
"""How far a step moves each part, at the start of a run."""

_RATE_DECAY = 1.3  # the rates hold until this times the part left is 1, then fall with it
_EARLY_DEPTHS, _LATE_DEPTHS = (1,), (1, 1, 2, 3)
_DEEPENING = 0.6  # from here on some learners search deeper, so that the policy suits that


@dataclass
class Replica:
    """Weights that are being learned, and the optimiser's covariance for each layer."""

    weights: Weights
    covariances: dict[str, F32s]

    @classmethod
    def of(cls, weights: Weights) -> Self:
        layers = weights.layers().items()
        return cls(weights, {name: new_covariance(layer.numbers) for name, layer in layers})

    @classmethod
    def new(cls, seed: int) -> Self:
        """Return the handcrafted weights, made to trust the setup mixture and ready to learn."""
        rng, weights = np.random.default_rng(seed), Weights.untrained()
        trust = BeliefFeatures.array(RANK_COUNT)
        trust["piece"]["mixture"] = 1.5 * np.eye(RANK_COUNT)
        weights.belief_network[:] = plus_linear(weights.belief_network, as_rows(trust))
        for network in (weights.belief_network, weights.policy_network, weights.value_network):
            network["to_hidden"] = rng.normal(0, 0.15, network["to_hidden"].shape)
            network["from_hidden"] = rng.normal(0, 0.02, network["from_hidden"].shape)
        return cls.of(weights)

    @classmethod
    def mean(cls, replicas: Sequence[Self]) -> Self:
        mean, layers = cls.of(Weights.zeros()), [it.weights.layers() for it in replicas]
        for name, layer in mean.weights.layers().items():
            layer.numbers[:] = np.mean([it[name].numbers for it in layers], axis=0)
            mean.covariances[name][:] = np.mean([it.covariances[name] for it in replicas], axis=0)
        return mean

    def as_arrays(self) -> dict[str, NDArray[Any]]:
        arrays = self.weights.as_arrays()
        for name, layer in self.weights.layers().items():
            cells = _cells(np.arange(layer.used), layer)
            arrays[f"{name}.covariance"] = self.covariances[name][cells]
        return arrays

    @classmethod
    def from_arrays(cls, stored: Arrays) -> Self:
        replica = cls.of(Weights.from_arrays(stored))
        for name, layer in replica.weights.layers().items():
            cells = _cells(stored_rows(stored, layer), layer)
            replica.covariances[name][cells] = stored[f"{name}.covariance"]
        return replica

    def optimiser(self, part: str, gradient: Weights) -> Optimiser:
        """Return an optimiser that moves one part of the weights against that of `gradient`."""
        gradients = gradient.layers()
        return Optimiser(
            (layer.numbers, gradients[name].numbers, self.covariances[name])
            for name, layer in self.weights.layers().items()
            if layer.part == part
        )


class Job(NamedTuple):
    """Some games for one copy of a replica to play and learn from."""

    replica: Replica
    human: Sequence[Setup]
    games: int
    progress: float
    """The part of the run that is done."""
    seed: tuple[int, ...]
    rate: float = 1.0
    """What the `RATES` are multiplied by."""


def train_replica(job: Job) -> tuple[Replica, Metrics]:
    """Return what a copy of the replica becomes, and how it did."""
    replica, metrics = deepcopy(job.replica), Metrics()
    depths = _EARLY_DEPTHS if job.progress < _DEEPENING else _LATE_DEPTHS
    league = League(replica.weights, job.human, depths, np.random.default_rng(job.seed))
    gradients = Gradients(replica.weights)
    optimisers = {part: replica.optimiser(part, gradients.total) for part in RATES}
    rate_scale = job.rate * min(1.0, _RATE_DECAY * (1 - job.progress))
    with threadpool_limits(1):  # the other cores have replicas of their own
        for played in range(1, job.games + 1):
            metrics = metrics.plus(gradients.add(*league.play()))
            if played % GAMES_A_STEP == 0 or played == job.games:
                for part, optimiser in optimisers.items():
                    optimiser.step(rate_scale * RATES[part])
    return replica, metrics


def _cells(rows: NDArray[np.intp], layer: Layer) -> tuple[NDArray[np.intp], ...]:
    """Index the part of a layer's covariance that concerns some of its rows."""
    return np.ix_(*[rows] * layer.numbers.ndim)
