"""One rating a player from all the matches of a tournament: the Bradley-Terry model."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from outflank.arena.elo import PAIR_SCORES

ELO_PER_LOGIT = 400 / math.log(10)
RESAMPLES = 400


class Rating(NamedTuple):
    """Elo above the mean of the field, with a 95% interval."""

    elo: float
    low: float
    high: float


def fit_ratings(players: int, pairs: Mapping[tuple[int, int], Sequence[int]]) -> list[Rating]:
    """Rate `players` players, given the pair counts (see `elo`) of each `(first, second)`.

    Each player gets one imaginary pair, spread evenly over its opponents and the five results,
    which keeps an unbeaten player's rating finite. Intervals come from a Bayesian bootstrap of
    the pairs.
    """
    counts = np.array(list(pairs.values())) + 1 / (len(PAIR_SCORES) * (players - 1))
    sides = np.zeros((len(pairs), players))
    for row, (first, second) in zip(sides, pairs, strict=True):
        row[first], row[second] = 1, -1

    played = counts.sum(axis=1)
    resampled = np.random.default_rng(0).gamma(counts, size=(RESAMPLES, *counts.shape))
    weights = np.concatenate([counts[None], resampled + np.finfo(float).tiny])
    scores = weights @ PAIR_SCORES / weights.sum(axis=2)
    best, *others = _likeliest(sides, played, scores.clip(1e-6, 1 - 1e-6)) * ELO_PER_LOGIT
    low, high = np.percentile(others, [2.5, 97.5], axis=0)
    ends = np.stack([best, np.minimum(low, best), np.maximum(high, best)], axis=1)
    return [Rating(*row) for row in ends.tolist()]


def _likeliest(
    sides: NDArray[np.float64], played: NDArray[np.float64], scores: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Fit strengths, in logits and summing to zero, to each row of `scores` by Newton's method."""
    strengths = np.zeros((len(scores), sides.shape[1]))
    for _ in range(100):
        expected = 1 / (1 + np.exp(-strengths @ sides.T))
        slope = (played * (scores - expected)) @ sides
        curvature = (sides.T * (played * expected * (1 - expected))[:, None]) @ sides
        # Only differences are determined. Adding one everywhere pins the sum to zero.
        step = np.linalg.solve(curvature + 1, slope[..., None])[..., 0]
        size = np.abs(step).max(axis=1, keepdims=True)
        strengths += step / np.maximum(size, 1)  # a longer step can overshoot
        if size.max() < 1e-6:
            break
    return strengths
