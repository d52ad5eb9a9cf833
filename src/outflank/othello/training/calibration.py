"""Measure how far shallow searches stray from deep ones, which tells ProbCut what to trust.

Only modest depths can be measured in bulk, so a smooth model is fitted to them and extended.
"""

import numpy as np
from numpy.typing import NDArray

from outflank.othello.champion.engine import MEGABYTE, Engine
from outflank.othello.champion.eval.network import DISC, PHASES
from outflank.othello.champion.search.probcut import EXACT, probe_depth
from outflank.othello.champion.search.pvs import aspiration_search
from outflank.othello.champion.weights import Weights
from outflank.othello.training.selfplay import Samples, evaluate_position

_DEEPEST = 8
_SOLVED_FROM = 18
_CLOSE = 20 * DISC
"""Lopsided positions stray further, but nothing turns on their precise score."""


def calibrate(weights: Weights, samples: Samples) -> None:
    """Set a network's deviations from searches of the given positions."""
    empties, shallow, deep, error = np.array(_observe(weights, samples)).T
    coefficients = _fit_gamma(_terms(empties, shallow, deep), np.abs(error))

    empties, deep = np.indices((PHASES, PHASES))
    probes = np.vectorize(probe_depth)(deep)
    for predictor, shallow in enumerate((np.zeros_like(deep), probes)):
        mean_error = np.exp(_terms(empties, shallow, deep) @ coefficients)
        deviation = mean_error * np.sqrt(np.pi / 2)
        weights["deviations"][0, :, :, predictor] = deviation.clip(DISC / 2, 16 * DISC)


def _observe(weights: Weights, samples: Samples) -> list[tuple[int, int, int, int]]:
    """Return empties, a shallow depth, a deeper one, and the difference in their scores."""
    close = samples[abs(samples["label"]) < _CLOSE]
    rows = []
    for own, other in (close if len(close) else samples)[["own", "other"]].tolist():
        engine = Engine(weights)  # with a new table, which knows no deep score
        worker = engine.ready_worker(MEGABYTE)
        worker.selectivity = worker.midgame_selectivity = EXACT
        empties = 64 - (own | other).bit_count()
        scores = {0: evaluate_position(worker, own, other)}
        guess = scores[0]
        for depth in range(1, min(_DEEPEST + 1, empties)):
            guess = scores[depth] = aspiration_search(worker, own, other, depth, guess)
        if empties <= _SOLVED_FROM:
            scores[empties] = aspiration_search(worker, own, other, empties, guess)
        rows += [
            (empties, shallow, deep, scores[deep] - scores[shallow])
            for deep in scores
            for shallow in range(min(deep, _DEEPEST - 1))
            if shallow == 0 or (deep - shallow) % 2 == 0
        ]
    return rows


def _terms(
    empties: NDArray[np.int64], shallow: NDArray[np.int64], deep: NDArray[np.int64]
) -> NDArray[np.float64]:
    """Return the quantities in which the logarithm of the error is taken to be linear."""
    phase = empties / 30 - 1
    gap = np.maximum(deep - shallow, 1)
    terms = [np.ones_like(phase), phase, phase**2, phase**3, np.log1p(shallow), gap**-0.5]
    return np.stack([*terms, phase * np.log1p(shallow)], axis=-1)


def _fit_gamma(terms: NDArray[np.float64], errors: NDArray[np.float64]) -> NDArray[np.float64]:
    """Fit `errors ≈ exp(terms @ coefficients)`: a gamma regression, by iterated least squares."""
    coefficients = np.zeros(terms.shape[1])
    coefficients[0] = np.log(errors.mean() + 1)
    for _ in range(30):
        coefficients += (
            np.linalg.lstsq(terms, (errors + 1) / np.exp(terms @ coefficients) - 1)[0] / 2
        )
    return coefficients
