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
    played = counts.sum(axis=1)
    resampled = np.random.default_rng(0).gamma(counts, size=(RESAMPLES, *counts.shape))
    weights = np.concatenate([counts[None], resampled + np.finfo(float).tiny])
    scores = weights @ PAIR_SCORES / weights.sum(axis=2)
    strengths = _likeliest(players, list(pairs), played, scores.clip(1e-6, 1 - 1e-6))
    best, *others = strengths * ELO_PER_LOGIT
    low, high = np.percentile(others, [2.5, 97.5], axis=0)
    ends = np.stack([best, np.minimum(low, best), np.maximum(high, best)], axis=1)
    return [Rating(*row) for row in ends.tolist()]


def _likeliest(
    players: int,
    pairings: Sequence[tuple[int, int]],
    played: NDArray[np.float64],
    scores: NDArray[np.float64],
) -> NDArray[np.float64]:
    """Fit strengths, in logits and summing to zero, to each row of `scores` by Newton's method."""
    (first, second), each = np.array(pairings).T, np.arange(players)
    sides = np.eye(players)[first] - np.eye(players)[second]
    strengths = np.zeros((len(scores), players))
    for _ in range(100):
        expected = 1 / (1 + np.exp(-strengths @ sides.T))
        slope = (played * (scores - expected)) @ sides
        certainty = played * expected * (1 - expected)
        curvature = np.zeros((len(scores), players, players))
        curvature[:, first, second] = curvature[:, second, first] = -certainty
        curvature[:, each, each] = -curvature.sum(axis=2)
        # Only differences are determined. Adding one everywhere pins the sum to zero.
        step = np.linalg.solve(curvature + 1, slope[..., None])[..., 0]
        size = np.abs(step).max(axis=1, keepdims=True)
        strengths += step / np.maximum(size, 1)  # a longer step can overshoot
        if size.max() < 1e-6:
            break
    return strengths
