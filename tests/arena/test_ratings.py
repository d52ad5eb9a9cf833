import tracemalloc
from itertools import combinations

import numpy as np
import pytest

from outflank.arena.contest import MAX_PLAYERS
from outflank.arena.ratings import fit_ratings
from tests.arena.odds import pair_odds


def test_tournament_intervals_cover_the_true_ratings():
    truth, rng, covered = np.array([-250, -50, 100, 200]), np.random.default_rng(3), []
    for _ in range(100):
        pairs = {
            (a, b): rng.multinomial(30, pair_odds(1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)), 0))
            for a in range(4)
            for b in range(a + 1, 4)
        }
        ratings = fit_ratings(4, pairs)
        covered += [r.low <= elo <= r.high for r, elo in zip(ratings, truth, strict=True)]
    assert 0.91 <= np.mean(covered) <= 0.98


def test_a_ladder_of_sweeps_gets_finite_ordered_ratings():
    sweeps = {(a, b): [0, 0, 0, 0, 50] for a in range(12) for b in range(a + 1, 12)}
    ratings = np.array(fit_ratings(12, sweeps))
    assert np.isfinite(ratings).all()
    assert (np.diff(ratings[:, 0]) < 0).all()
    assert ratings[:, 0].sum() == pytest.approx(0, abs=1e-3)


def test_the_largest_tournament_is_rated_in_little_memory():
    pairs = dict.fromkeys(combinations(range(MAX_PLAYERS), 2), (1, 0, 1, 0, 1))
    tracemalloc.start()
    try:
        fit_ratings(MAX_PLAYERS, pairs)
        assert tracemalloc.get_traced_memory()[1] < 200e6
    finally:
        tracemalloc.stop()
